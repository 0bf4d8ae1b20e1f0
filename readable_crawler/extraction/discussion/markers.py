"""Mark the parts that posts are made of: speakers, dates, buttons and signatures, and the prose that is left."""

from bisect import bisect_left
from collections import Counter, defaultdict

import numpy as np
from lxml.html import HtmlElement

from ..arrays import Flags, Ints, running
from ..class_words import LONGEST_ATTRIBUTE
from ..element_text import fold, short_text
from ..length import text_length
from ..outline import Outline
from ..patterns import lazy_pattern
from ..tags import BREAKING, TEXTLESS
from ..visibility import Hidden, find_hidden
from . import words
from .parts import AROUND_BODY, Part, read_parts
from .spans import NOTHING, Span

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LONGEST_LABEL = 80  # a longer run of text is prose, even with a date in it
DATE_OR_TIME = lazy_pattern(words.DATE_OR_TIME)
EDIT_NOTE = lazy_pattern(words.EDIT_NOTE)
PROFILE_LINK = lazy_pattern(words.PROFILE_LINK)

_PICTURE_LENGTH = 20  # a picture counts as this much prose
_MOST_CLASSES = 6
_PARAGRAPH_TAGS = ("p", "ul", "ol", "li", "b", "strong", "em", "i", *HEADINGS)
_LONGEST_FORM = 600
_CONTROL = lazy_pattern(rf"\W*{words.CONTROL_LABEL}\W*")
_MOST_WRAPPERS = 12
_MAY_BE_DATE = lazy_pattern(r"\d|ago$|^vor |^il y|^hace |前$|назад$")  # spares most labels the slow pattern
_COUNTER = lazy_pattern(r"[\s#]*\d[\d\s.,/]*[kK]?")  # of views, votes or posts
_COMMENTS_HEADING = lazy_pattern(words.COMMENTS_HEADING)
_DIGITS = lazy_pattern(r"\d+")


def is_date_label(text: str) -> bool:
    """Whether a run of text is short and gives a date or a time, such as "3 May 2020" or "2 hours ago"."""
    return len(text) <= LONGEST_LABEL and bool(_MAY_BE_DATE.search(text) and DATE_OR_TIME.search(text.lower()))


def _is_edit_note(text: str) -> bool:
    return bool(EDIT_NOTE.match(text)) and (is_date_label(text) or (" by " in text and len(text) < LONGEST_LABEL))


def comment_headings(outline: Outline, numbers: range) -> list[int]:
    """The headings such as "3 comments" among these elements."""
    texts = {each: short_text(outline.elements[each]) for each in outline.places(*HEADINGS[1:]) if each in numbers}
    return [number for number, text in texts.items() if _COMMENTS_HEADING.search(fold(text))]


class Markers:
    """A page's elements and runs of text, sorted by their part in a post. Ranges are of the outline's events."""

    def __init__(self, outline: Outline, headline: HtmlElement | None, anchors: list[HtmlElement]) -> None:
        """`anchors` hold the text that the content model chose."""
        self.outline = outline
        self.opens: list[int] = outline.opens.tolist()
        self.closes: list[int] = outline.closes.tolist()
        self.parent: list[int] = outline.parent.tolist()
        self.depth: list[int] = outline.depth.tolist()
        title = outline.numbers.get(headline, 0) if headline is not None else 0
        self.headline = self.span(title) if title else NOTHING
        self.parts = read_parts(outline)
        # The names of the article's own wrappers say nothing about what follows it.
        apart = (outline.opens > outline.opens[title]) | (outline.stop <= title)
        self.in_comments, self.in_replies, self.in_aside = (
            outline.under((self.has(part) & apart).nonzero()[0]) for part in (Part.COMMENT, Part.REPLY, Part.ASIDE)
        )
        self.comment_headings = comment_headings(outline, range(title + 1, len(outline.tag)))
        self.among_comments = self.in_comments.copy()
        self.among_comments[min(self.comment_headings, default=len(outline.tag)) :] = True
        self.length = np.zeros_like(outline.size)  # of each event's text
        runs = outline.size.nonzero()[0]
        texts = [outline.pieces[event].strip() for event in runs.tolist()]
        self.length[runs] = list(map(text_length, texts))
        self._mark_controls(runs, texts)

        self.quoted = outline.under(self._quotes())
        self.is_profile_link = self._profile_links()
        self.in_signature = outline.under(self._signatures())
        small = self._without_prose()
        is_speaker = (self.has(Part.USERNAME | Part.SPEAKER) & small | self.is_profile_link) & ~self.quoted
        self.is_speaker = is_speaker & ~self.in_signature & (self.total(self.length) > 0)
        self.is_date = self._dates(runs, texts)  # for each event

        clutter = self.is_speaker | self.in_signature | (self.has(AROUND_BODY) & small & ~self.quoted)
        self.in_clutter = outline.under(np.concatenate((np.flatnonzero(clutter | self._hidden()), self._reply_forms())))
        self.is_clutter = self.in_clutter[outline.owner] | self.is_date | self._repeated(runs, texts)  # for each event
        is_item = self.has(Part.POST) | self.is_tag("li")
        self.near_item = is_item | is_item[outline.parent] | is_item[outline.parent[outline.parent]]
        self.links = outline.of_tag("a")
        in_link = outline.under(self.links)
        self.prose = self.length * ~(self.is_clutter | in_link[outline.owner])  # for each event
        pictures = outline.of_tag("img", "video", "audio", "iframe")
        pictures = pictures[~self.in_clutter[pictures]]

        with_pictures = self.prose.copy()
        with_pictures[outline.opens[pictures]] = _PICTURE_LENGTH
        speakers = np.zeros_like(self.length)
        speakers[outline.opens[self.is_speaker]] = 1
        # Running totals, so that any range is measured by one subtraction.
        self.prose_before: list[int] = running(self.prose).tolist()
        self.matter_before: list[int] = running(with_pictures).tolist()
        self.clutter_before: list[int] = running(self.length * self.is_clutter).tolist()
        self.speakers_before: list[int] = running(speakers).tolist()
        self.dates_before: list[int] = running(self.is_date).tolist()
        self.marks_before: list[int] = running(speakers + self.is_date).tolist()  # speakers and dates
        self.block = outline.nearest(BREAKING[outline.tag])[outline.owner]  # for each event
        self.chosen_before: list[int] = running(self.prose * np.isin(self.block, outline.number(anchors))).tolist()
        is_paragraph = self.is_tag(*_PARAGRAPH_TAGS) & np.array([not each for each in outline.classes])
        is_named = self.has(Part.BODY | Part.POST)
        may_hold_body = ~(self.in_clutter | in_link | is_paragraph | TEXTLESS[outline.tag])
        self.containers = np.flatnonzero(may_hold_body & (is_named | (self.total(with_pictures) > 0)))
        self.named_bodies = set(self.has(Part.BODY).nonzero()[0].tolist())
        self.twins = self._twins()
        self._shapes: dict[int, tuple[str, ...]] = {}

    def has(self, parts: int) -> Flags:
        found: Flags = self.parts & parts != 0
        return found

    def span(self, number: int) -> Span:
        return Span(self.opens[number], self.closes[number])

    def within(self, span: Span, numbers: Ints) -> list[int]:
        """Those of the elements, given in order, that open within a span."""
        first, last = bisect_left(self.opens, span.start), bisect_left(self.opens, span.stop)
        found: list[int] = numbers[numbers.searchsorted(first) : numbers.searchsorted(last)].tolist()
        return found

    def total(self, values: Ints) -> Ints:
        """For each element, the sum over its events."""
        sums = running(values)
        found: Ints = sums[self.outline.closes] - sums[self.outline.opens]
        return found

    def ancestors(self, number: int, most: int) -> list[int]:
        """An element and its nearest ancestors."""
        chain = [number]
        while len(chain) <= most and chain[-1]:
            chain.append(self.parent[chain[-1]])
        return chain

    def wrappers(self, event: int, top: int) -> list[int]:
        """The elements around an event, from the innermost up to `top`."""
        chain = self.ancestors(int(self.outline.owner[event]), _MOST_WRAPPERS)
        return [number for number in chain if number >= top]

    def shapes(self, number: int) -> tuple[str, ...]:
        """Names that an element shares with its counterparts in other posts: its tag with each class, or its path."""
        if number not in self._shapes:
            element = self.outline.elements[number]
            names = self.outline.classes[number][:LONGEST_ATTRIBUTE].split()[:_MOST_CLASSES]
            names += [f"{name}={element.get(name)}" for name in ("id", "itemprop") if element.get(name)]
            found = [f"{element.tag!s}.{_DIGITS.sub('', name)}" for name in names]
            if not self.outline.classes[number]:
                chain = self.ancestors(number, 2)
                named = next((place for place, each in enumerate(chain) if self.outline.classes[each]), len(chain))
                found.append("<".join(map(self._first_shape, chain[: named + 1])))
            self._shapes[number] = tuple(dict.fromkeys(found))
        return self._shapes[number]

    def _twins(self) -> dict[int, list[int]]:
        """For each container with prose, the siblings before and after it that have the same tag and class."""
        outline, twins = self.outline, defaultdict(list)
        last: dict[tuple[int, object, str], int] = {}
        for number in self.containers[self.total(self.prose)[self.containers] > 0].tolist():
            key = (self.parent[number], outline.elements[number].tag, outline.classes[number])
            if key in last:
                twins[number].append(last[key])
                twins[last[key]].append(number)
            last[key] = number
        return twins

    def _first_shape(self, number: int) -> str:
        first = self.outline.classes[number][:LONGEST_ATTRIBUTE].lstrip().partition(" ")[0]
        tag = str(self.outline.elements[number].tag).replace("ol", "ul")  # replies are often in the other kind of list
        return f"{tag}.{first.rstrip('0123456789')}"

    def _mark_controls(self, runs: Ints, texts: list[str]) -> None:
        """Some have no class: a link that says "Reply", a note "Last edited by Ann on 3 May 2020"."""
        outline = self.outline
        for owner, text in zip(outline.owner[runs].tolist(), texts, strict=True):
            if len(text) > LONGEST_LABEL:
                continue
            element, text = outline.elements[owner], text.lower()
            if (element.tag == "a" and _CONTROL.fullmatch(text)) or (
                EDIT_NOTE.match(text) and _is_edit_note(short_text(element).lower())
            ):
                self.parts[owner] |= Part.CONTROL

    def _quotes(self) -> Ints:
        """Some forums use <blockquote> for the body of a post."""
        is_quote = self.has(Part.QUOTE)
        is_quote[self.outline.of_tag("blockquote", "pre", "code")] = True
        return np.flatnonzero(is_quote & (self.has(Part.QUOTE) | ~self.has(Part.POST | Part.BODY)))

    def _reply_forms(self) -> Ints:
        """A form with dates in it wraps the posts themselves, for a moderator or a framework."""
        forms = self.is_tag("form") & (self.outline.count_in(self.is_tag("textarea")) > 0)
        return np.flatnonzero(
            forms & (self.total(self.is_date.astype(np.int64)) == 0) & (self.total(self.length) < _LONGEST_FORM)
        )

    def _signatures(self) -> Ints:
        """Some sites call the card with the author's name and the date a signature."""
        named = self.has(Part.SIGNATURE)
        return np.flatnonzero(named & (self.outline.count_in(self.has(Part.USERNAME | Part.SPEAKER)) == 0))

    def _profile_links(self) -> Flags:
        found = np.zeros(len(self.parts), dtype=bool)
        for number, href in zip(self.outline.places("a"), self.outline.hrefs, strict=True):
            if href and PROFILE_LINK.search(href[:300].lower()):
                beside = self.length[[self.opens[number] - 1, self.closes[number]]]
                found[number] = beside.max() <= LONGEST_LABEL  # or it is a mention within a sentence
        return found

    def _without_prose(self) -> Flags:
        """The elements with only short runs of text and no body, unlike a wrapper that is called `user-posts`."""
        bodies = self.has(Part.BODY) & (self.outline.count_in(self.is_tag("p")) > 0)
        long_runs = self.total((self.length > LONGEST_LABEL).astype(np.int64))
        found: Flags = long_runs + self.outline.count_in(bodies) == 0
        return found

    def is_tag(self, *tags: str) -> Flags:
        found = np.zeros(len(self.parts), dtype=bool)
        found[self.outline.of_tag(*tags)] = True
        return found

    def _hidden(self) -> Flags:
        """Hidden posts are only folded, but other hidden parts are menus and forms."""
        found = np.zeros(len(self.parts), dtype=bool)
        shown = (Hidden.ARIA_HIDDEN, Hidden.TRANSPARENT)
        found[[number for number, reason in find_hidden(self.outline) if reason not in shown]] = True
        found &= self.outline.count_in(self.has(Part.BODY)) == 0
        return found | self.is_tag("head")

    def _dates(self, runs: Ints, texts: list[str]) -> Flags:
        found = np.zeros(len(self.length), dtype=bool)
        found[runs] = list(map(is_date_label, texts))
        found[self.outline.opens[self.outline.of_tag("time", "relative-time")]] = True
        return found & ~(self.quoted | self.in_signature)[self.outline.owner]

    def _repeated(self, runs: Ints, texts: list[str]) -> Flags:
        """The same words in the same kind of element belong to the template or a signature, as do bare numbers."""
        classes, owners = self.outline.classes, self.outline.owner[runs]
        places = zip(owners.tolist(), self.outline.parent[owners].tolist(), strict=True)
        keys = [(text, classes[owner], classes[parent]) for text, (owner, parent) in zip(texts, places, strict=True)]
        counts = Counter(keys)
        found = np.zeros(len(self.length), dtype=bool)
        found[runs] = [counts[key] > 1 or bool(_COUNTER.fullmatch(key[0][:LONGEST_LABEL])) for key in keys]
        is_body = self.has(Part.BODY) & BREAKING[self.outline.tag]
        in_body = is_body | (is_body[self.outline.parent] & self.is_tag("p"))  # where many say only "Thanks!"
        return found & ~(self.quoted | in_body)[self.outline.owner]
