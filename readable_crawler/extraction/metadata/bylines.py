"""Find the names that a page shows or marks up as its authors', and describe the words beside each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from ..class_words import words_of
from ..length import text_length
from ..patterns import lazy_pattern
from . import byline_words as words
from . import vocabulary
from .dates import find_dates, normalize
from .lines import PARAGRAPH_LENGTH
from .names import Byline, begins_with_given_name, read_byline
from .places import Places
from .ranking import Features
from .site_names import SiteNames
from .strings import CJK, GAP

SHOWN_BYLINE_FEATURES = """
    is_property is_marked is_author_link is_list labelled explicitly_labelled label_above is_bare is_copyright
    begins_clause after_date text_before words_after in_sentence share_of_line date_beside role_beside
"""
_MAX_LEAD_IN = 95  # characters before "by", as in "Posted on 3 May 2024 by"
_CREDIT_REACH = 25
_PARAGRAPH_EDGE = 40
_MOST_BYLINES = 10
_MOST_MARKED_ELEMENTS = 60  # in one that holds a byline
_LINES_BETWEEN_AUTHORS = 4

_BY = lazy_pattern(rf"(?<![\w-])(?:(?P<label>{words.LABEL})|{words.BY})", re.IGNORECASE)
_BY_HINT = lazy_pattern(words.BY_HINT)
_BARE_LABEL = lazy_pattern(rf"{words.ABOUT_AUTHOR}|{words.LABEL}|{words.BY}|{words.CJK_LABEL}", re.IGNORECASE)
_CJK_LABEL = lazy_pattern(words.CJK_LABEL)
_CJK_NAME_THEN_ROLE = lazy_pattern(words.CJK_NAME_THEN_ROLE)
_IN_BRACKETS = lazy_pattern(r"[(【\[]([^()【】\[\]]{2,30})[)】\]]")
_OTHER_CREDIT = lazy_pattern(words.OTHER_CREDIT)
_ROLE = lazy_pattern(words.ROLES)
_AUTHOR_PATH = lazy_pattern(vocabulary.AUTHOR_PATH)
_AUTHOR_PROBES = ("/aut", "/writer", "/journalist", "/reporter", "/by")
_TOPIC_URL = lazy_pattern(rf"{vocabulary.TAG_URL}|/(?:topics?|themen|thema|category)/")
_CONTACT = lazy_pattern(vocabulary.CONTACT_LINE)
_ENDS_A_CLAUSE = lazy_pattern(r"(?:^|[\t|·•/,.–—-]\s?|(?:post|article|story) (?:was|is) )$")
_PART_BREAK = lazy_pattern(r"\t|\s?[|·•]\s?|\s[–—/-]\s")
_LIKE_A_NAME = lazy_pattern(
    r"[^\W\da-z][\w.'’-]*(?: (?:[a-z]{2,3} ){0,2}[^\W\da-z][\w.'’-]*){1,4}(?:$| ?[,(/&]| (?:and|und|et|y) )"
)
_COPYRIGHT_HINT = lazy_pattern(r"©|\(c\)|copyright")
_COPYRIGHT = lazy_pattern(r"(?:©|\([cC]\)|[cC]opyright)[\s\d,©–-]*(?:by )?(?=[A-Z])")
_CREDIT_BREAK = lazy_pattern(r"[|·•\d]")
_DATE_OR_TIME = lazy_pattern(r"\d{4}|\d:\d\d|\d\.\d\d?\.\d")


@dataclass(frozen=True, slots=True)
class ShownByline:
    byline: Byline
    element: int
    line: int
    features: Features


class ShownBylines:
    def __init__(self, places: Places, site: SiteNames) -> None:
        self._places, self._lines, self._outline = places, places.lines, places.lines.outline
        self._site = site

    def at_headline(self) -> list[ShownByline]:
        """The labelled bylines right below the headline."""
        near = self._lines.span(self._lines.below, self._lines.below + 4)
        return self._merged([*self._labelled(near)]) if near else []

    def anywhere(self) -> list[ShownByline]:
        lines = self._lines
        if not lines.reach:
            return []
        beside = {
            *lines.span(lines.top - 1, lines.top),
            *lines.span(lines.below, lines.below + 4),
            *lines.span(max(lines.below, lines.text_start - 2), lines.text_start),
            *lines.span(max(lines.below, lines.text_end - 1), lines.text_end + 3),
        }
        marked = list(self._marked(lines.reach))
        unmarked = [*self._labelled(*lines.ends), *self._bare(sorted(beside)), *self._owners()]
        return self._merged([*marked, *self._lists(marked), *unmarked])

    def _merged(self, found: list[ShownByline]) -> list[ShownByline]:
        """One for each list of names in a line, with all the evidence for it."""
        merged: dict[tuple[int, str], ShownByline] = {}
        for each in found:
            if each.byline.names and not self._is_credited_otherwise(each):
                first = merged.setdefault((each.line, str(each.byline)), each)
                first.features.update(each.features | first.features)
        for each in merged.values():
            above, text, below = (self._lines[each.line + step].text[:PARAGRAPH_LENGTH].lower() for step in (-1, 0, 1))
            each.features.update(
                share_of_line=len(str(each.byline)) / (len(text) + 1),
                in_sentence=self._lines[each.line].text.endswith((".", "。", "!", "?")),
                date_beside=2 * bool(_DATE_OR_TIME.search(text)) or bool(_DATE_OR_TIME.search(f"{above} {below}")),
                role_beside=bool(_ROLE.search(f"{text} {below[:_PARAGRAPH_EDGE]}")),
            )
        return sorted(merged.values(), key=lambda each: each.line)

    def _is_credited_otherwise(self, found: ShownByline) -> bool:
        """Whether "Photo", "Reviewed by" or the like stands before the name, or it is a value in a table."""
        text, above = self._lines[found.line].text, self._lines[found.line - 1].text.lower()
        position = text.find(found.byline.names[0])
        if position == 0 and len(above) < _CREDIT_REACH and above.endswith(("by", "von", "par", "por", ":")):
            return bool(_OTHER_CREDIT.search(above))
        is_cell = "table" in self._places.regions(found.element)  # such as a book's author in a list of books
        return is_cell or (
            found.features.keys().isdisjoint(("labelled", "is_copyright")) and _follows_credit(text, position)
        )

    def _marked(self, span: range) -> Iterator[ShownByline]:
        """The names in elements that are marked as an author's, line by line."""
        outline, places, elements = self._outline, self._places, self._lines.elements_in(span)
        links = places.links(elements, "author", *_AUTHOR_PROBES)
        evidence = {
            "is_property": {each for each, name in places.properties.items() if name == "author" and each in elements},
            "is_author_link": {each for each in links if _is_author_link(outline.elements[each])},
            "is_marked": set(filter(self._may_hold_name, places.marked(elements, "author"))),
        }
        by_line = defaultdict(list)
        for each in sorted(set().union(*evidence.values()) - self._lines.frames)[:400]:
            if outline.stop[each] - each <= _MOST_MARKED_ELEMENTS:
                by_line[self._lines.first_in(each)].append(each)
        nearest = sorted(by_line, key=self._lines.distance)
        own = (line for line in nearest if not places.is_excluded(by_line[line][-1], line))
        for line in sorted(islice(own, _MOST_BYLINES)):
            inner = by_line[line][:12]
            byline, element = self._named_in_line(line, inner, evidence["is_property"] | evidence["is_author_link"])
            if byline.names:
                features: Features = {name: 1 for name, those in evidence.items() if not those.isdisjoint(inner)}
                yield ShownByline(byline, element, line, features)

    def _named_in_line(self, line: int, marked: list[int], certain: set[int]) -> tuple[Byline, int]:
        """The names in a line's marked elements, and the first element that gives one."""
        text, byline, first = self._lines[line].text, Byline(), len(self._outline.elements)
        for each in reversed(marked):
            if self._outline.stop[each] <= first:  # an element is read only if nothing inside it gave a name
                found = self._named_by(each, certain=each in certain)
                if found.names and not _follows_credit(text, text.find(found.names[0])):
                    found.add(byline)
                    byline, first = found, each
        return byline, first

    def _lists(self, marked: list[ShownByline]) -> list[ShownByline]:
        """Names with the same markup in nearby lines, joined into one byline."""
        lists: dict[tuple[str, int], ShownByline] = {}
        for each in marked:
            markup = self._outline.classes[each.element], int(self._outline.depth[each.element])
            earlier = lists.get(markup)
            if earlier and each.line - earlier.line <= _LINES_BETWEEN_AUTHORS * len(earlier.byline.names):
                together = Byline(list(earlier.byline.people), list(earlier.byline.groups))
                together.add(each.byline)
                lists[markup] = ShownByline(together, earlier.element, earlier.line, each.features | {"is_list": 1})
            elif not earlier or "is_list" not in earlier.features:
                lists[markup] = each
        return [each for each in lists.values() if "is_list" in each.features and len(each.byline.names) > 1]

    def _may_hold_name(self, element: int) -> bool:
        return words_of(self._outline.elements[element]).isdisjoint(vocabulary.NOT_NAME_WORDS)

    def _named_by(self, number: int, *, certain: bool) -> Byline:
        """The names in an author's element: those marked within it, else the start of its text."""
        elements = self._outline.elements
        element, found = elements[number], Byline()
        if content := element.get("content"):
            return read_byline(content, self._site)
        text = self._lines.text_of(number)
        inner = range(number + 1, self._outline.stop[number])
        parts = [
            each for each in inner if words_of(elements[each]) & vocabulary.NAME_PART_WORDS and not len(elements[each])
        ]
        if len(parts) == 2:  # a given name and a family name
            found = read_byline(" ".join(map(self._lines.text_of, parts)), self._site, certain=False)
            if found.people:
                return found
        for each in inner:
            is_name = elements[each].get("itemprop") == "name" or words_of(elements[each]) & vocabulary.NAME_WORDS
            if is_name and "excluded" not in self._places.regions(each):
                name = elements[each].get("content") or self._lines.text_of(each)
                if not _follows_credit(text, text.find(name)):
                    found.add(read_byline(name, self._site, certain=not found.people))
        # A byline's element holds dates and sections too.
        certain = (certain or "byline" not in words_of(element)) and len(text) <= _MAX_LEAD_IN and not found.names
        whole = read_byline(text, self._site, certain=certain, is_person=element.get("rel") == "author")
        found = whole if not found.names or (found.people and set(found.people) < set(whole.people)) else found
        return Byline(groups=found.names) if "Organization" in element.get("itemtype", "") else found

    def _labelled(self, *spans: range) -> Iterator[ShownByline]:
        """The names after "By", "作者：" and their like."""
        lines = self._lines
        found = {line for span in spans for line in lines.matching(span, _BY_HINT)}
        found.update([line + 1 for line in found if lines.lengths[line] < _CREDIT_REACH])
        for number in sorted(found.difference(range(lines.top, lines.below)), key=lines.distance)[: 2 * _MOST_BYLINES]:
            line = lines[number]
            if not line.text:
                continue
            above = lines[number - 1].text if lines.lengths[number - 1] < _CREDIT_REACH else ""
            # A label and its name may stand in two blocks, as in a definition list.
            has_label_above = bool(above and _BARE_LABEL.fullmatch(above + GAP))
            text = f"{above}{GAP}{line.text}" if has_label_above else line.text
            for byline, position, features in self._after_labels(text):
                element = line.holders[0] if has_label_above else line.holder_at(position, text)
                if not self._places.is_excluded(element, number):
                    yield ShownByline(
                        byline, element, number, features | {"labelled": 1, "label_above": has_label_above}
                    )

    def _after_labels(self, text: str) -> Iterator[tuple[Byline, int, Features]]:
        if not text.isascii() and CJK.search(text) and (byline := self._labelled_in_cjk(normalize(text))).names:
            yield byline, max(0, text.find(byline.names[0])), {"explicitly_labelled": 1, "begins_clause": 1}
        if len(text) > 2 * PARAGRAPH_LENGTH:
            return
        for by in _BY.finditer(text, 0, _MAX_LEAD_IN):
            before, rest = text[: by.start()], text[by.end() :]
            dates = find_dates(before, None)
            is_after_date = bool(dates) and len(before) - dates[-1].end < len(" Uhr ")
            begins_clause = bool(_ENDS_A_CLAUSE.search(before))
            is_explicit = bool(by["label"]) or len(by[0].split()) > 1
            if not rest or _follows_credit(text, by.start()) or not (is_after_date or begins_clause or is_explicit):
                continue
            if by["label"] and ":" not in by[0] and (not begins_clause or by[0][0].islower()):
                continue  # a word such as "text" at the end of an element
            word_count = len(rest.partition(GAP)[0].split())
            is_one_word = word_count == 1 and (GAP in by[0] or not rest[0].islower())
            is_in_prose = rest[0].islower() and not begins_clause and not is_one_word  # "were written by users"
            certain = (is_explicit and not is_in_prose) or is_after_date or is_one_word
            byline = read_byline(rest, self._site, certain=certain, is_person=True)
            features = {"explicitly_labelled": is_explicit, "begins_clause": begins_clause, "after_date": is_after_date}
            yield byline, by.end(), {**features, "text_before": len(before), "words_after": word_count}

    def _labelled_in_cjk(self, text: str) -> Byline:
        if text_length(text) > PARAGRAPH_LENGTH or "。" in text:
            # A paragraph may open or close with its reporter's name, in brackets.
            text = " ".join(_IN_BRACKETS.findall(f"{text[:_PARAGRAPH_EDGE]} {text[-_PARAGRAPH_EDGE:]}"))
        found = Byline()
        for match in _CJK_NAME_THEN_ROLE.finditer(text):
            if not _OTHER_CREDIT.search(text[: match.start()][-4:]):
                found.add(read_byline(match[match.lastindex or 0], self._site))
        label = _CJK_LABEL.search(text)
        return read_byline(text[label.end() :], self._site) if label and not found.people else found

    def _bare(self, lines: list[int]) -> Iterator[ShownByline]:
        """A full name without a label or markup: one with a common given name, or one beside the date."""
        for number in (each for each in lines if self._lines.lengths[each] <= _MAX_LEAD_IN):
            line = self._lines[number]
            for part in _PART_BREAK.split(line.text)[:6]:
                is_name = _LIKE_A_NAME.match(part) and part[0].isupper()
                if is_name and (
                    begins_with_given_name(part)
                    or (number <= self._lines.text_start and _DATE_OR_TIME.search(line.text))
                ):
                    position = line.text.find(part)
                    element = line.holder_at(position, line.text)
                    if not (self._places.is_excluded(element, number) or self._is_topic_or_contact(element, number)):
                        byline = read_byline(part, self._site, certain=False)
                        yield ShownByline(byline, element, number, {"is_bare": 1, "text_before": position})

    def _is_topic_or_contact(self, element: int, line: int) -> bool:
        link = self._lines.link_around(element)
        if link is not None and _TOPIC_URL.search(link.get("href", "")):
            return True
        around = (self._lines[line + step].text[:_PARAGRAPH_EDGE].lower() for step in (-1, 1, 2, 3))
        return line > self._lines.text_start and any(map(_CONTACT.match, around))

    def _owners(self) -> Iterator[ShownByline]:
        """The people in the copyright notice at the page's end."""
        for number in self._lines.matching(self._lines.span(len(self._lines) - 6, len(self._lines)), _COPYRIGHT_HINT):
            line = self._lines[number]
            if len(line.text) <= PARAGRAPH_LENGTH and (notice := _COPYRIGHT.search(line.text)):
                people = read_byline(line.text[notice.end() :].partition(". ")[0], self._site, certain=False).people
                if people and begins_with_given_name(people[0]):
                    yield ShownByline(Byline(people[:1]), line.holders[0], number, {"is_copyright": 1})


def _is_author_link(link: HtmlElement) -> bool:
    return "author" in link.get("rel", "") or bool(_AUTHOR_PATH.search(link.get("href", "")))


def _follows_credit(text: str, position: int) -> bool:
    """Whether "Photo", "Reviewed" or the like stands just before this position."""
    before = text[max(0, position - _CREDIT_REACH) : max(0, position)].lower()
    return bool(before and _OTHER_CREDIT.search(_CREDIT_BREAK.split(before)[-1]))
