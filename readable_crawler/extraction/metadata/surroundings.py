"""The places where a byline or a date may stand: around the headline, and at the article's end."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, islice, pairwise, takewhile

from lxml.html import HtmlElement

from ..class_words import words_of
from ..findings import Content
from ..length import text_length
from ..outline import Outline
from ..patterns import lazy_pattern
from . import vocabulary
from .foreign import is_foreign
from .lines import PROSE_WIDTH, YEAR, Line, LineReader, Zone, line_of
from .strings import GAP, gapped_text, is_small, texts_with

_FIRST_LINES = 3
_LINES_ABOVE = 4
_LINES_BELOW = 16
_PARAGRAPHS_BELOW = 2  # a standfirst may come before the byline
_LINES_BEFORE_END = 4
_LINES_AFTER_END = 10
_LINES_BEFORE_MARK = 2
_LABEL_LENGTH = 20
_MOST_MARKED = 40

_WANTED_PROPERTY = lazy_pattern(
    r"(?<![a-z])(author|creator|datepublished|datecreated|created|issued|datemodified|modified)$"
)
_AFTERWORD = lazy_pattern(vocabulary.AFTERWORD_HEADING, re.IGNORECASE)
_CONTACT = lazy_pattern(vocabulary.CONTACT_LINE, re.IGNORECASE)


class Surroundings:
    """Each part is read only when it is asked for, since most pages declare all that is needed."""

    def __init__(self, outline: Outline, headline: HtmlElement | None, content: Content) -> None:
        self._headline = headline
        self.outline = outline
        self.text = content.text
        self._anchors = content.anchors
        self._first = content.anchors[0] if content.anchors else content.container
        self._start = self._first if headline is None else headline
        middle = content.anchors[len(content.anchors) // 2] if content.anchors else self._first
        around_text = set(middle.iterancestors())
        # The class names of what holds the headline or the text say nothing about the rest that it holds.
        self._spine = around_text | {*self._start.iterancestors(), *self._first.iterancestors()}
        self.article = next((each for each in self._start.iterancestors() if each in around_text), outline.elements[0])
        # Not a method, since a cycle through the reader would keep the whole page in memory.
        self._is_foreign = partial(is_foreign, self._spine)
        self._reader = LineReader(self.article, self._is_foreign)
        self._below = self._reader.read(self._start, Zone.BELOW, forward=True, inside=headline is None)

    def holds_article(self, element: HtmlElement) -> bool:
        return element in self._spine

    @cached_property
    def properties(self) -> list[tuple[str, HtmlElement]]:
        """The article's own microdata and RDFa properties for authors and dates, by lower-case name."""
        around = reversed([self.article, *self.article.iterancestors()])
        item = next((each for each in around if each.get("itemscope") is not None), self._scope)
        wanted = chain(self._properties_in(item, "itemprop"), self._properties_in(self._scope, "property"))
        return [(name, element) for name, element in islice(wanted, _MOST_MARKED) if self.is_own(element)]

    def _properties_in(self, scope: HtmlElement, attribute: str) -> Iterator[tuple[str, HtmlElement]]:
        inside = self.outline.inside(scope)
        for number, value in self.outline.by_attribute[attribute].items():
            for name in value[:200].lower().split() if number in inside else ():
                if wanted := _WANTED_PROPERTY.search(name):
                    yield wanted[1], self.outline.elements[number]

    @cached_property
    def first_lines(self) -> list[Line]:
        """The few lines right below the headline."""
        return list(islice(self._below, _FIRST_LINES))

    @cached_property
    def opening(self) -> list[Line]:
        """The lines from the headline into the text, then those above the headline."""
        below = list(self.first_lines)
        paragraphs = sum(text_length(line.text) > PROSE_WIDTH for line in below)
        while paragraphs <= _PARAGRAPHS_BELOW and len(below) < _LINES_BELOW and (line := next(self._below, None)):
            if paragraphs and _ends_article(line):
                break
            below.append(line)
            paragraphs += text_length(line.text) > PROSE_WIDTH
        above = self._lines(self._start, Zone.ABOVE, _LINES_ABOVE, forward=False)
        if self._headline is not None and is_small(self._headline):
            above.append(line_of(self._headline.iterdescendants(), Zone.ABOVE))
        return [*below, *above]

    @cached_property
    def closing(self) -> list[Line]:
        """The lines around the text's end, and those before its start if that is far from the headline."""
        if not self._anchors:
            return []
        last = self._anchors[-1]
        lines = self._lines(last, Zone.END, _LINES_BEFORE_END, forward=False, inside=True)
        if any(map(_ends_article, lines)):
            lines = [*takewhile(lambda line: not _ends_article(line), reversed(lines))][::-1]
        else:
            after = self._lines(last, Zone.END, _LINES_AFTER_END, forward=True)
            lines += takewhile(lambda line: not _ends_article(line), after)
        if self._headline is not None and not any(text_length(line.text) > PROSE_WIDTH for line in self.opening):
            lines += self._lines(self._first, Zone.END, _LINES_BEFORE_END, forward=False)
        return lines

    @cached_property
    def signature_lines(self) -> list[Line]:
        """The text's last line and the next one, unless they link to its topics or give someone's contact details."""
        if any(_CONTACT.match(line.text) for line in self.closing if line.distance <= _LINES_BEFORE_MARK):
            return []
        lines = (line for line in self.closing if not line.distance and line.holder is not None)
        return [line for line in lines if not any(element.tag == "a" for element, _ in line.elements)]

    def heading_of_text(self) -> HtmlElement | None:
        """The `h1` or `h2` that the text begins with, or that stands just above it."""
        lines = self._lines(self._first, Zone.ABOVE, _LINES_ABOVE, forward=False)
        holders = (self._first, *(line.holder for line in lines if not line.links_to_story))
        return next((each for each in holders if each is not None and each.tag in ("h1", "h2")), None)

    def line_after(self, element: HtmlElement) -> Line:
        """The rest of an element's line."""
        line = self._lines(element, Zone.ELSEWHERE, 1, forward=True)[0]
        return line if (element.tail or "").strip() else Line(Zone.ELSEWHERE)

    def first_post_lines(self) -> list[Line]:
        """The lines below the headline of a thread, whose first post may be marked up as a comment."""
        reader = LineReader(self.article, lambda each, words: self._is_foreign(each, words - vocabulary.COMMENT_WORDS))
        lines = islice(reader.read(self._start, Zone.BELOW, forward=True), _FIRST_LINES)
        return list(takewhile(lambda line: text_length(line.text) <= PROSE_WIDTH, lines))

    def own_lines_with_years(self) -> Iterator[Line]:
        """The page's short lines that may hold a date, up to the comments, and outside sidebars and teasers."""
        for holder, text in texts_with(self.outline, "20"):
            if len(text) > PROSE_WIDTH or not YEAR.search(text) or not self.is_own(holder):
                continue
            block = next(each for each in (holder, *holder.iterancestors()) if each.tag not in vocabulary.INLINE_TAGS)
            if self._is_foreign(holder, words_of(holder)) or not is_small(block):
                continue
            before = self._lines(block, Zone.ELSEWHERE, _LINES_BEFORE_END, forward=False)
            if any(map(_ends_article, before)):
                return
            own = self._lines(block, Zone.ELSEWHERE, 1, forward=True, inside=True)
            if not any(each.links_to_story for each in (*before[:_LINES_BEFORE_MARK], *own)):
                yield line_of((), Zone.ELSEWHERE, gapped_text(block))

    def is_in_comments(self, element: HtmlElement) -> bool:
        around = (each for each in (element, *element.iterancestors()) if each not in self._spine)
        return any(not words_of(each).isdisjoint(vocabulary.COMMENT_WORDS) for each in around)

    def elsewhere(self, word: str, *tags: str) -> Iterator[Line]:
        """The small elements anywhere in the article that have one of `tags`, or `word` in their class."""
        if self._scope.tag in ("html", "body"):
            return
        inside, classes = self.outline.inside(self._scope), self.outline.classes
        numbers = [*filter(inside.__contains__, self.outline.places(*tags)), *[n for n in inside if word in classes[n]]]
        for element in map(self.outline.elements.__getitem__, numbers[:_MOST_MARKED]):
            if is_small(element) and not self._is_foreign(element, words_of(element)) and self.is_own(element):
                before = self._lines(element, Zone.ELSEWHERE, _LINES_BEFORE_MARK, forward=False)
                if any(map(_ends_article, before)):
                    return
                if not any(line.links_to_story for line in before):
                    label = before[0].text[-_LABEL_LENGTH:]
                    yield line_of(element.iter(), Zone.ELSEWHERE, f"{label}{GAP}{gapped_text(element)}")

    @cached_property
    def _scope(self) -> HtmlElement:
        return next(self.article.iterancestors("article"), self.article)

    def _lines(self, start: HtmlElement, zone: Zone, most: int, *, forward: bool, inside: bool = False) -> list[Line]:
        lines = list(islice(self._reader.read(start, zone, forward=forward, inside=inside), most))
        # A teaser's name and date follow its headline.
        for earlier, later in reversed(list(pairwise(lines if forward else lines[::-1]))):
            later.links_to_story |= earlier.links_to_story and (forward or later.is_outside)
        return lines

    def is_own(self, element: HtmlElement, within: HtmlElement | None = None) -> bool:
        """Whether nothing foreign stands between an element and the article, or `within`."""
        for each in element.iterancestors():
            if each in self._spine or each is within:
                break
            if self._is_foreign(each, words_of(each)):
                return False
        return True


def _ends_article(line: Line) -> bool:
    """Whether this is the heading of the comments or of other stories."""
    is_heading = line.holder is not None and line.holder.tag in ("h2", "h3", "h4", "h5")
    return is_heading and bool(_AFTERWORD.match(line.text))
