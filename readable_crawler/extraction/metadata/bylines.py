"""The bylines that a page shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise

from lxml.html import HtmlElement

from ..class_words import words_of
from ..length import text_length
from ..patterns import lazy_pattern
from . import byline_words as words
from . import vocabulary
from .dates import find_dates, normalize
from .lines import PROSE_WIDTH, Line, Zone
from .names import Byline, begins_with_given_name, is_full_name, read_byline, site_owner_in
from .site_names import SiteNames
from .strings import CJK, GAP, gapped_text, is_small, texts_with, tokens
from .surroundings import Surroundings

_MAX_LEAD_IN = 70  # characters before "by", as in "Posted on 3 May 2024 by"
_LINES_NEAR = 12  # further from the headline, a bare "By" begins a sentence or a teaser
_LINES_BESIDE = 3  # where a name needs no label
_CREDIT_REACH = 25
_SENTENCE_WORDS = 6
_PARAGRAPH_EDGE = 40
_MOST_MARKS = 30
_MOST_MENTIONS = 2  # in paragraphs, as in a note on the author; more make a person the subject

_BY = lazy_pattern(rf"(?<![\w-])(?:(?P<label>{words.LABEL})|{words.BY})", re.IGNORECASE)
_BY_HINT = lazy_pattern(words.BY_HINT)
_BARE_LABEL = lazy_pattern(rf"{words.ABOUT_AUTHOR}|{words.LABEL}|{words.BY}|{words.CJK_LABEL}", re.IGNORECASE)
_CJK_LABEL = lazy_pattern(words.CJK_LABEL)
_CJK_NAME_THEN_ROLE = lazy_pattern(words.CJK_NAME_THEN_ROLE)
_IN_BRACKETS = lazy_pattern(r"[(【\[]([^()【】\[\]]{2,30})[)】\]]")
_OTHER_CREDIT = lazy_pattern(words.OTHER_CREDIT, re.IGNORECASE)
_AUTHOR_PATH = lazy_pattern(vocabulary.AUTHOR_PATH, re.IGNORECASE)
_ENDS_A_PART = lazy_pattern(r"(?:^|[\t|·•/,.–—-]\s?|(?:post|article|story) (?:was|is) )$")
_PART_BREAK = lazy_pattern(r"\t|\s?[|·•]\s?|\s[–—/-]\s")
_NAME_WORD = lazy_pattern(r"\w{2,}(?:[-'’]\w+)*(?![\w.])")  # neither a title nor an initial
_NAMES_OWNER = lazy_pattern(rf"(?:^\s*(?:{words.BY}|{words.LABEL})|(?:©|copyright)[\s\d–-]*)$", re.IGNORECASE)
_CREDIT_BREAK = lazy_pattern(r"[|·•\d]")


class ShownBylines:
    def __init__(self, around: Surroundings, site: SiteNames) -> None:
        self._around = around
        self._site = site
        self._credited: set[str] = set()  # reviewers and photographers, whose boxes look like an author's

    def in_properties(self) -> Byline:
        """The authors in the article's microdata and RDFa."""
        found = Byline()
        elements = [element for name, element in self._around.properties if name in ("author", "creator")]
        for element in elements:
            # Later items, such as the works that a paper cites, have authors of their own.
            if _item_of(element) is _item_of(elements[0]):
                byline = self._named_by(element, certain=True)
                is_firm = "Organization" in element.get("itemtype", "")
                found.add(Byline(groups=byline.people + byline.groups) if is_firm else byline)
        return found

    def right_below_headline(self) -> Byline:
        lines = self._in_lines(self._with_labels(self._around.first_lines))
        return next((byline for line, byline in lines if byline.people and not line.links_to_story), Byline())

    def near_headline(self) -> Iterator[Byline]:
        lines = self._with_labels(line for line in self._around.opening if _is_near(line))
        ranked = sorted(lines, key=lambda each: each[0].distance * (1 + (each[0].zone is Zone.ABOVE)))
        return (byline for _, byline in self._in_lines(ranked))

    def further_away(self) -> Iterator[Byline]:
        lines = [line for line in (*self._around.opening, *self._around.closing) if not _is_near(line)]
        return (byline for line, byline in self._in_lines(self._with_labels(lines)) if not line.links_to_story)

    def unlabelled(self, title: str) -> Byline:
        """A name that stands alone at the headline or signs the text, and is not the story's subject."""
        opening = self._around.opening
        lines = [*opening, *self._around.signature_lines]
        story = " ".join([title, *(line.text for line in opening if len(line.text) > PROSE_WIDTH / 2)])
        for previous, line in pairwise([Line(Zone.BELOW), *lines]):
            is_beside = line.distance <= (_LINES_BESIDE if line.zone is Zone.BELOW else 1) and not line.is_outside
            if not is_beside or len(line.text) > _MAX_LEAD_IN or _is_credit_label(previous.text):
                continue
            for part in filter(begins_with_given_name, _PART_BREAK.split(line.text)):
                people = read_byline(part, self._site, certain=False).people
                is_name = (
                    people and len(_NAME_WORD.findall(people[0])) <= 3 and not self._is_subject(people[0], line, story)
                )
                if is_name and not _follows_credit(line.text, line.text.find(part)):
                    return Byline(people=people)
        return Byline()

    def full_name(self, first_name: str) -> str | None:
        """The longer name in a byline or a copyright line, or the one that the host spells."""
        pattern = lazy_pattern(rf"\b{first_name} (\w[\w-]+)")
        found: set[str] = set()
        for holder, text in texts_with(self._around.outline, f"{first_name} "):
            if (match := pattern.search(text)) and is_full_name(match[0]):
                is_marked = text.strip() == match[0] and not words_of(holder).isdisjoint(vocabulary.OWN_NAME_WORDS)
                is_credited = is_marked or _NAMES_OWNER.search(text[: match.start()][-_CREDIT_REACH:])
                if self._site.host_contains(match[1]) or (is_credited and not self._around.is_in_comments(holder)):
                    found.add(match[0])
        if len(found) == 1:
            return found.pop()
        bylines = chain([self.in_properties()], self.near_headline(), self.further_away())
        return next((name for byline in bylines for name in byline.people if pattern.match(name)), None)

    def _is_subject(self, name: str, line: Line, opening: str) -> bool:
        surname = name.split()[-1]
        paragraphs = (each for each in self._around.text.splitlines() if len(each) > PROSE_WIDTH / 2)
        may_be_topic = line.holder is not None and line.holder.tag == "a"
        is_mentioned = sum(surname in each for each in paragraphs) > (0 if may_be_topic else _MOST_MENTIONS)
        return (is_mentioned and not self._site.host_contains(surname)) or not tokens(surname).isdisjoint(
            tokens(opening)
        )

    def elsewhere(self) -> Byline:
        """The person in the article's author elements, wherever they stand, if all of them name the same."""
        found = Byline()
        for line in self._around.elsewhere("author"):
            found.add(self._marked(line))
        return Byline(people=found.people if len(found.people) == 1 and is_full_name(found.people[0]) else [])

    def _with_labels(self, lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
        """Each line and its text. A label and its name may stand in two blocks, as in a definition list."""
        previous = ""
        for line in lines:
            label, previous = previous if line.zone is not Zone.ABOVE else "", line.text
            if _is_credit_label(label):
                self._credited.add(line.text.partition(GAP)[0])
            elif len(label) < _PARAGRAPH_EDGE and _BARE_LABEL.fullmatch(label + GAP):
                yield line, f"{label}{GAP}{line.text}"
            else:
                yield line, line.text

    def _in_lines(self, lines: Iterable[tuple[Line, str]]) -> Iterator[tuple[Line, Byline]]:
        for line, text in lines:
            labelled, marked = self._labelled(text, line), self._marked(line)
            is_richer = len(marked.people) > len(labelled.people) and all(map(is_full_name, marked.people))
            for byline in (marked, labelled) if is_richer else (labelled, marked):
                if byline.people or byline.groups:
                    yield line, byline
                    break

    def _marked(self, line: Line) -> Byline:
        """The names in the elements of a line that are marked as an author's."""
        found = Byline()
        for element, classes in line.elements[:_MOST_MARKS]:
            is_link = _is_author_link(element)
            if not is_link and classes.isdisjoint(vocabulary.AUTHOR_WORDS):
                continue
            if self._around.holds_article(element) or not classes.isdisjoint(vocabulary.NOT_NAME_WORDS):
                continue
            # A byline's element holds dates and sections too.
            byline = self._named_by(element, certain=is_link or "byline" not in classes)
            names = byline.people + byline.groups
            if names and names[0] not in self._credited and not _follows_credit(line.text, line.text.find(names[0])):
                found.add(byline)
        return found

    def _named_by(self, element: HtmlElement, *, certain: bool) -> Byline:
        """The names in an author's element: those marked within it, else the start of its text."""
        if content := element.get("content"):
            return read_byline(content, self._site)
        if not is_small(element):
            return Byline()
        text = gapped_text(element)
        found = Byline()
        for inner in islice(element.iter(), 1, None):
            is_name = inner.get("itemprop") == "name" or not words_of(inner).isdisjoint(vocabulary.NAME_WORDS)
            if (is_name or _is_author_link(inner)) and self._around.is_own(inner, within=element):
                name = inner.get("content") or gapped_text(inner)
                if not _follows_credit(text, text.find(name)):
                    found.add(read_byline(name, self._site, certain=not found.people))
        if found.people or found.groups:
            whole = read_byline(text, self._site, certain=False)
            return whole if set(found.people) < set(whole.people) and found.people else found
        return read_byline(text, self._site, certain=certain and len(text) <= _MAX_LEAD_IN)

    def _labelled(self, text: str, line: Line) -> Byline:
        """The names after "By", "作者：" and their like."""
        if not text.isascii() and CJK.search(text) and (byline := self._labelled_in_cjk(normalize(text))).people:
            return byline
        if len(text) > 2 * PROSE_WIDTH or not _BY_HINT.search(text[: _MAX_LEAD_IN + _CREDIT_REACH].lower()):
            return Byline()
        for by in _BY.finditer(text, 0, _MAX_LEAD_IN + _CREDIT_REACH):
            before, rest = text[: by.start()], text[by.end() :]
            dates = find_dates(before, None)
            is_after_date = bool(dates) and len(before) - dates[-1].end < len(" Uhr ")
            if _follows_credit(text, by.start()) or not (is_after_date or _ENDS_A_PART.search(before)):
                continue
            is_explicit = bool(by["label"]) or len(by[0].split()) > 1
            word_count = len(rest.partition(GAP)[0].split())
            is_sentence = rest.endswith((".", "?", "!")) and word_count > _SENTENCE_WORDS
            is_one_word = word_count == 1 and (GAP in by[0] or not rest[0].islower())
            is_astray = line.is_outside or (before and not _is_near(line) and not is_after_date)
            is_heading = line.holder is not None and line.holder.tag in ("h2", "h3") and line.distance > 1
            if is_explicit or not (is_sentence or is_astray or is_heading):
                certain = is_explicit or is_after_date or (_is_near(line) and is_one_word)
                byline = read_byline(rest, self._site, certain=certain)
                if byline.people or byline.groups:
                    return replace(byline, is_labelled=True)
                if _is_near(line) and (owner := site_owner_in(rest, self._site)).people:
                    return owner
        return Byline()

    def _labelled_in_cjk(self, text: str) -> Byline:
        if text_length(text) > PROSE_WIDTH or "。" in text:
            # A paragraph may open or close with its reporter's name, in brackets.
            text = " ".join(_IN_BRACKETS.findall(f"{text[:_PARAGRAPH_EDGE]} {text[-_PARAGRAPH_EDGE:]}"))
        found = Byline()
        for match in _CJK_NAME_THEN_ROLE.finditer(text):
            if not _OTHER_CREDIT.search(text[: match.start()][-4:]):
                found.add(read_byline(match[match.lastindex or 0], self._site))
        label = _CJK_LABEL.search(text)
        return read_byline(text[label.end() :], self._site) if label and not found.people else found


def _is_near(line: Line) -> bool:
    return line.zone is not Zone.END and line.distance < _LINES_NEAR and not line.is_outside


def _item_of(element: HtmlElement) -> HtmlElement | None:
    return next((each for each in element.iterancestors() if each.get("itemscope") is not None), None)


def _is_author_link(element: HtmlElement) -> bool:
    if element.tag != "a":
        return False
    return "author" in element.get("rel", "") or bool(_AUTHOR_PATH.search(element.get("href", "")))


def _is_credit_label(text: str) -> bool:
    return len(text) < _CREDIT_REACH and text.lower().endswith(("by", "von", ":")) and bool(_OTHER_CREDIT.search(text))


def _follows_credit(text: str, position: int) -> bool:
    """Whether "Photo", "Reviewed" or the like stands just before this position."""
    before = text[max(0, position - _CREDIT_REACH) : max(0, position)]
    return bool(_OTHER_CREDIT.search(_CREDIT_BREAK.split(before)[-1]))
