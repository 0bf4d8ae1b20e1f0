"""Find the dates that a page shows or marks up, and describe the words beside each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..length import text_length
from ..patterns import lazy_pattern
from . import date_words as words
from .dates import DAY_LENGTH, find_dates, may_be_today, normalize, read_date
from .lines import PARAGRAPH_LENGTH
from .places import Places
from .ranking import Features
from .strings import GAP

SHOWN_DATE_FEATURES = """
    is_property is_time_tag is_marked labelled surely_labelled unknown_label about_post is_dateline leads_headline
    is_permalink words_before text_before text_after in_sentence dates_in_line
"""
_LABEL_REACH = 32
_BEFORE_THE_WEB = "1990"  # an earlier date beside the text is that of its subject
_MOST_DATES = 10
_MOST_MARKED_ELEMENTS = 12  # in one that holds a date

_LABEL = lazy_pattern(
    rf"(?P<modified>(?:{words.MODIFIED_LABEL})(?:日|时间|時間|日期|\w*\s(?:date|vom))?)"
    rf"|(?P<other>{words.OTHER_DATE_LABEL})(?:时间|時間|日期|'s date)?|(?P<published>{words.PUBLISHED_LABEL})"
)
_LABEL_AFTER = lazy_pattern(
    r"\s?\(?(?:(?P<modified>更新|수정|updated\))|(?P<published>公開|配信|投稿|掲載|发布))(?!\w*\s?:)"
)
_FACT_LABEL = lazy_pattern(words.FACT_LABEL)
_SURE_LABEL = lazy_pattern(words.SURE_PUBLISHED_LABEL)
_ABOUT_THIS_POST = lazy_pattern(rf"\b(?:{words.ABOUT_THIS_POST})\b")
_DATELINE = lazy_pattern(rf"\(?[^\W\d][\w./ -]{{1,30}}[,(]\s?(?:den |le |\()?|{words.PRESS_RELEASE}")
_DATELINE_END = lazy_pattern(r"\)?\s?(?:[.:–—|-]|/PR|\t|\()|\)")
_CLAUSE_BREAK = lazy_pattern(r"[\t|·•,:.–—-]")
_MAY_BE_DATE = lazy_pattern(r"\d(?:\d{3}|\s?[-/.]\s?\w{1,3}\s?[-/.]\s?\d|\s?[月월])|年.{1,3}月")
_NOT_A_LABEL = lazy_pattern(r"[\d©]")
_YEAR = lazy_pattern(r"\d{4}")
_DATE_ATTRIBUTES = ("datetime", "content", "data-datetime", "data-date", "data-timestamp", "data-time", "title")


@dataclass(frozen=True, slots=True)
class ShownDate:
    iso: str
    kind: str | None  # "published", "modified" or "other"; None if nothing says
    element: int
    line: int
    features: Features


class ShownDates:
    def __init__(self, places: Places, language: str | None, title: str) -> None:
        self._places, self._lines, self._outline = places, places.lines, places.lines.outline
        self._language = language
        self._title = title

    def at_headline(self) -> list[ShownDate]:
        span = self._lines.span(self._lines.top - 1, self._lines.below + 5)
        if not span:
            return []
        return self._gather(self._lines.matching(span, _MAY_BE_DATE), self._tagged(self._lines.elements_in(span)))

    def anywhere(self) -> list[ShownDate]:
        lines = self._lines
        if not lines.reach:
            return []
        found = lines.containing(lines.reach, "20").union(*(lines.matching(end, _MAY_BE_DATE) for end in lines.ends))
        marked = self._places.marked(lines.elements_in(lines.reach), "date", "modified")
        return self._gather(found, {*marked, *self._tagged(range(len(self._outline.elements)))})

    def _tagged(self, elements: range) -> set[int]:
        properties = (each for each, name in self._places.properties.items() if name != "author")
        return set(filter(elements.__contains__, (*properties, *self._outline.places("time", "relative-time"))))

    def _gather(self, lines: Iterable[int], marked: set[int]) -> list[ShownDate]:
        """The dates in these lines and elements that are nearest to the headline or the end, one a day and line."""
        lines = sorted(filter(self._may_show_date, lines), key=self._lines.distance)[:_MOST_DATES]
        # The innermost first, since it says most exactly what the date is.
        placed = [(each, self._lines.first_in(each)) for each in sorted(marked, reverse=True)]
        placed.sort(key=lambda each: self._lines.distance(each[1]))
        own = (each for each in placed[: 3 * _MOST_DATES] if not self._places.is_excluded(*each))
        in_markup = (self._in_element(*each) for each in islice(own, _MOST_DATES))
        found = sorted(filter(None, in_markup), key=lambda date: ("is_property" not in date.features, not date.kind))
        days = {(date.line, date.iso[:DAY_LENGTH]) for date in found}
        found += [date for line in lines for date in self._in_line(line) if (line, date.iso[:DAY_LENGTH]) not in days]
        unique: dict[tuple[int, str, bool], ShownDate] = {}
        changes = {(date.line, date.iso[:DAY_LENGTH]) for date in found if date.kind in ("modified", "other")}
        for date in found:
            # As in "5 May 2024 - updated 5 May 2024", a line may give the same day twice.
            is_its_own = "is_time_tag" in date.features or date.features.get("dates_in_line", 0) > 1
            if date.kind or is_its_own or (date.line, date.iso[:DAY_LENGTH]) not in changes:
                unique.setdefault((date.line, date.iso[:DAY_LENGTH], date.kind == "modified"), date)
        dates = (
            date
            for date in unique.values()
            if date.kind != "other" and not self._is_masthead(date) and not self._is_other_storys(date)
        )
        dates = (date for date in dates if date.iso >= _BEFORE_THE_WEB or "is_property" in date.features)
        return sorted(dates, key=lambda date: (date.line, date.element))

    def _may_show_date(self, line: int) -> bool:
        """Of the paragraphs, only the first may open with a dateline."""
        return bool(self._lines.lengths[line] <= PARAGRAPH_LENGTH or line <= self._lines.text_start + 1)

    def _is_masthead(self, date: ShownDate) -> bool:
        """Whether an unlabelled date above the article is the day on which the page was served."""
        if date.kind or date.line >= self._lines.top:
            return False
        is_outside = self._places.levels_outside(date.element)
        # Above the article's own element, only a <time> or a blog's heading for the day may be its date.
        if is_outside and "is_time_tag" not in date.features and not self._places.is_in_heading(date.element):
            return True
        return bool(is_outside or self._outline.depth[self._lines.article] <= 1) and may_be_today(date.iso)

    def _is_other_storys(self, date: ShownDate) -> bool:
        """Whether a date in a sidebar follows a link that is not the article's own."""
        if "side" not in self._places.regions(date.element) or date.features.get("is_permalink"):
            return False
        first = next(iter(self._lines[date.line].holders), date.element)
        return bool(self._places.levels_outside(date.element)) and self._lines.link_around(first) is not None

    def _in_element(self, number: int, line: int) -> ShownDate | None:
        element, hints = self._outline.elements[number], self._places.hints(number)
        if self._outline.stop[number] - number > _MOST_MARKED_ELEMENTS:
            return None
        own = normalize(self._lines.text_of(number))
        in_text = find_dates(own, self._language)[:1] if len(own) <= PARAGRAPH_LENGTH else []
        values = (read_date(value, self._language) for value in map(element.get, _DATE_ATTRIBUTES) if value)
        iso = next((iso for iso in values if iso and len(iso) >= DAY_LENGTH), in_text[0].iso if in_text else None)
        if not iso:
            return None
        outer_before, is_in_line, after = normalize(self._lines[line].text).partition(own or "\0")
        before = (outer_before if is_in_line else "") + (own[: in_text[0].start] if in_text else own)
        after = (own[in_text[0].end :] if in_text else "") + after
        kind, features = self._context(before, after, line) if own else (None, {})
        if name := self._places.properties.get(number):
            kind, features["is_property"] = name, 1
        elif "published" in hints or element.get("pubdate") is not None:
            kind = kind or "published"
        # Many themes add hAtom's `updated` to the one date that they show.
        elif "modified" in hints and not ("date" in hints and "updated" in self._outline.classes[number].split()):
            kind = kind or "modified"
        features["is_marked"] = 1
        if element.tag == "time":
            features["is_time_tag"] = 1
        return ShownDate(iso, kind, number, line, features)

    def _in_line(self, number: int) -> Iterator[ShownDate]:
        line = self._lines[number]
        text = line.text if len(line.text) <= 2 * PARAGRAPH_LENGTH else line.text[:PARAGRAPH_LENGTH]
        text, start, labels_follow = normalize(text), 0, False
        dates = find_dates(text, self._language)
        for found in dates:
            before, after = text[start : found.start], text[found.end :]
            if not start:  # as in "2024.03.09 更新"
                labels_follow = bool(_LABEL_AFTER.match(after)) and not _LABEL.search(before.lower())
            start, element = found.end, line.holder_at(found.start, text)
            if found.iso and not self._places.is_excluded(element, number):
                kind, features = self._context(GAP if labels_follow else before, after, number)
                if (
                    len(line.text) > PARAGRAPH_LENGTH
                    and features["text_after"] > _LABEL_REACH
                    and not features["is_dateline"]
                ):
                    continue  # it is part of a paragraph's sentence
                features["dates_in_line"] = len(dates)
                if self._lines.top <= number < self._lines.below and self._title and found.iso[:4] in self._title:
                    # In the title, a date is the story's subject, unless it leads it in figures: "14.06.2021 - Gauge".
                    if found.start or any(map(str.isalpha, text[: found.end])):
                        continue
                    features["leads_headline"] = 1
                yield ShownDate(found.iso, kind, element, number, features)

    def _context(self, before: str, after: str, line: int) -> tuple[str | None, Features]:
        """What the words beside a date say that it is, and their description."""
        label = before = before.lower()
        if not before:  # the label may have a line of its own, as in a definition list
            above = self._lines[line - 1].text
            is_label = len(above) < _LABEL_REACH and line != self._lines.below and not _NOT_A_LABEL.search(above)
            label = above.lower() if is_label else ""
        label = _YEAR.split(label[-_LABEL_REACH:])[-1]
        match: re.Match[str] | None = [None, *_LABEL.finditer(label)][-1] or _LABEL_AFTER.match(after)
        kind = match.lastgroup if match else None
        beside = (self._lines[line + step].text for step in (-3, -2, -1, 1, 2) if line + step >= self._lines.below)
        # A date with a label of its own, among other such facts.
        is_fact = (label.rstrip().endswith(":") or (kind and not before)) and kind != "modified"
        if is_fact and any(_FACT_LABEL.match(text[:_LABEL_REACH].lower()) for text in beside):
            kind = "other"
        clause = _CLAUSE_BREAK.split(before)[-1].split()
        return kind, {
            "labelled": kind == "published",
            "surely_labelled": kind == "published" and bool(_SURE_LABEL.search(label)),
            "unknown_label": not kind and label.rstrip().endswith(":"),
            "about_post": bool(_ABOUT_THIS_POST.search(before)),
            "is_dateline": bool(_DATELINE.fullmatch(before) and _DATELINE_END.match(after)),
            "is_permalink": bool(self._title) and self._lines[line].text.startswith(self._title + GAP),
            "words_before": len(clause),
            "text_before": text_length(before.rpartition(GAP)[2]),
            "text_after": text_length(after.partition(GAP)[0]),
            "in_sentence": self._lines[line].text.endswith((".", "。", "!", "?")),
        }
