"""Choose the days of publication and of the last change among the dates that a page declares and shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from lxml.html import HtmlElement

from ..class_words import words_of
from ..length import text_length
from ..patterns import lazy_pattern
from . import date_words as words
from . import vocabulary
from .dates import find_dates, may_be_today, normalize, read_date
from .lines import PROSE_WIDTH, Line, Zone
from .strings import GAP, gapped_text
from .surroundings import Surroundings

DAY_LENGTH = len("2024-03-09")
_LABEL_REACH = 32
_MAX_WIDTH_BESIDE = 45  # with more text than this in its element, a date is part of a sentence
_LEAST_SCORE = 1.0
_ZONE_SCORES = {Zone.BELOW: 3.0, Zone.ABOVE: 2.5, Zone.END: 1.6}
_COST_OF_A_LINE = {Zone.BELOW: 0.1, Zone.ABOVE: 0.4, Zone.END: 0.12}
_COST_OUTSIDE = 2.2
_WORTH_OF_MARK = 1.0
_WORTH_OF_LABEL = 2.0

_LABEL = lazy_pattern(
    rf"(?P<modified>(?:{words.MODIFIED_LABEL})(?:日|时间|時間|日期|\w*\s(?:date|vom))?)"
    rf"|(?P<other>{words.OTHER_DATE_LABEL})(?:时间|時間|日期|'s date)?|(?P<published>{words.PUBLISHED_LABEL})",
    re.IGNORECASE,
)
_LABEL_AFTER = lazy_pattern(
    r"\s?\(?(?:(?P<modified>更新|수정|updated\))|(?P<published>公開|配信|投稿|掲載|发布))(?!\w*\s?:)"
)
_ABOUT_THIS_POST = lazy_pattern(rf"(?:{words.ABOUT_THIS_POST})\b", re.IGNORECASE)
_DATELINE = lazy_pattern(rf"\(?(?:[^\W\d][\w./ -]{{1,30}}[,(]\s?(?:den |le |\()?)?|(?i:{words.PRESS_RELEASE})")
_DATELINE_END = lazy_pattern(r"\)?\s?(?:[.:–—|-]|/PR|\t|\()|\)")
_DIGIT_OR_MONTH = lazy_pattern(r"[\d月]")
_DATE_ATTRIBUTES = ("datetime", "content", "data-datetime", "data-date", "data-timestamp", "title")


@dataclass(frozen=True, slots=True)
class Dates:
    published: str | None = None
    modified: str | None = None
    is_marked: bool = False  # the markup says that `published` is a date of the article


@dataclass(frozen=True, slots=True)
class _Sighting:
    iso: str
    kind: str | None  # "published", "modified" or "other"; None if nothing says
    is_marked: bool


def best_declared(values: Iterable[str], language: str | None) -> str | None:
    """The first value that is a date, or a later one that tells the same day more exactly."""
    best: str | None = None
    for value in islice(dict.fromkeys(values), 10):
        iso = read_date(value, language)
        if iso and (best is None or (len(best) <= DAY_LENGTH < len(iso) and iso.startswith(best))):
            best = iso
        if best and len(best) > DAY_LENGTH:
            break
    return best


def marked_dates(around: Surroundings, language: str | None) -> Dates:
    """The dates in the article's microdata and RDFa."""

    def first(*names: str) -> str | None:
        elements = (element for wanted in names for name, element in around.properties if name == wanted)
        return next(filter(None, (_date_of(element, language) for element in elements)), None)

    return Dates(first("datepublished", "issued", "datecreated", "created"), first("datemodified", "modified"))


def shown_dates(lines: list[Line], around: Surroundings, language: str | None) -> Dates:
    """The dates that a reader sees in these lines."""
    best: dict[bool, tuple[float, _Sighting]] = {}
    previous = ""
    for line in lines:
        for sighting in _sightings(line, previous, around, language):
            is_modified, score = sighting.kind == "modified", _score(sighting, line, around)
            if score > (best[is_modified][0] if is_modified in best else _LEAST_SCORE):
                best[is_modified] = score, sighting
        previous = line.text if line.zone is not Zone.ABOVE and len(line.text) < _LABEL_REACH else ""
    published, modified = (best[is_modified][1] if is_modified in best else None for is_modified in (False, True))
    return Dates(
        published.iso if published else None,
        modified.iso if modified else None,
        bool(published and published.is_marked),
    )


def dates_in_elements(line: Line, around: Surroundings, language: str | None) -> list[str]:
    """The dates that a line marks up, but for those of a change or an event."""
    sightings = _in_elements(line, normalize(line.text), "", around, language)
    return [each.iso for each in sightings if each.kind in (None, "published")]


def dates_in_text(text: str, language: str | None) -> Iterator[tuple[str, str]]:
    """The dates in a text, but for those of a change or an event, each after the words that lead up to it."""
    text, start = normalize(text), 0
    for found in find_dates(text, language):
        before, start = text[start : found.start], found.end
        if found.iso and _kind(before, text[found.end :]) in (None, "published"):
            yield before, found.iso


def _score(sighting: _Sighting, line: Line, around: Surroundings) -> float:
    is_at_headline = line.zone is not Zone.END and line.distance <= 1 and not line.is_outside
    is_teaser = line.links_to_story and not is_at_headline and (line.is_outside or not sighting.kind)
    if sighting.kind == "other" or is_teaser:
        return 0
    may_be_masthead = line.is_outside or (line.zone is Zone.ABOVE and around.article.tag == "body")
    if may_be_masthead and not sighting.kind and may_be_today(sighting.iso):
        return 0
    # Above the article, only a blog's heading for the day is likely to be its date.
    if line.is_outside and line.zone is Zone.ABOVE and not sighting.kind and not _is_dated_heading(line):
        return 0
    score = _ZONE_SCORES[line.zone] - _COST_OF_A_LINE[line.zone] * line.distance - _COST_OUTSIDE * line.is_outside
    return score + _WORTH_OF_LABEL * bool(sighting.kind) + _WORTH_OF_MARK * sighting.is_marked


def _is_dated_heading(line: Line) -> bool:
    return any(element.tag in ("time", "h2", "h3", "h4") for element, _ in line.elements)


def _date_of(element: HtmlElement, language: str | None) -> str | None:
    values = [*filter(None, map(element.get, _DATE_ATTRIBUTES)), gapped_text(element)]
    return next((iso for value in values if (iso := read_date(value, language)) and len(iso) >= DAY_LENGTH), None)


def _sightings(line: Line, previous: str, around: Surroundings, language: str | None) -> Iterator[_Sighting]:
    if text_length(line.text) > 2 * PROSE_WIDTH:
        line = replace(line, text=line.text[: PROSE_WIDTH + 1], elements=[])  # a paragraph may open with a dateline
    if not line.elements and not _DIGIT_OR_MONTH.search(line.text):
        return
    text = normalize(line.text)
    previous = "" if any(map(str.isdigit, previous)) else previous
    in_elements = list(_in_elements(line, text, previous, around, language)) if line.elements else []
    yield from in_elements
    start, labels_follow = 0, False  # as in "2024.03.09 更新"
    for found in find_dates(text, language):
        before, after = text[start : found.start], text[found.end :]
        labels_follow = labels_follow or (not start and not _LABEL.search(before) and bool(_LABEL_AFTER.match(after)))
        kind = _kind("" if labels_follow else before if start or before.strip() else previous, after)
        is_dateline = not start and _DATELINE.fullmatch(before) and _DATELINE_END.match(after)
        start = found.end
        if not found.iso or any(each.iso[:DAY_LENGTH] == found.iso[:DAY_LENGTH] for each in in_elements):
            continue
        beside = before.rpartition(GAP)[2] + after.partition(GAP)[0]
        is_short = text_length(text) <= PROSE_WIDTH
        is_apart = text_length(beside) <= _MAX_WIDTH_BESIDE and (is_short or not beside.strip())
        has_separators = is_short and (kind or re.search(r"[|·•:]", beside)) and not _is_sentence(before, kind)
        if (is_apart and not _is_sentence(before, kind)) or has_separators or (is_dateline and line.zone is Zone.BELOW):
            holder_words = words_of(line.holder) if line.holder is not None else frozenset()
            yield _Sighting(found.iso, kind, not holder_words.isdisjoint(vocabulary.BYLINE_AREA_WORDS))


def _is_sentence(before: str, kind: str | None) -> bool:
    """Whether running words lead up to a date, as in "The fair opens on"."""
    lead = re.split(r"[\t|·•,:.–—-]", before)[-1].split()
    return len(lead) > (4 if kind else 2) and lead[-1].islower() and not _ABOUT_THIS_POST.match(" ".join(lead))


def _in_elements(
    line: Line, text: str, previous: str, around: Surroundings, language: str | None
) -> Iterator[_Sighting]:
    """The dates of a line's `time` elements, and of those whose class names a date."""
    seen: set[str] = set()
    for element, names in sorted(line.elements, key=lambda each: each[0].tag != "time"):
        is_published = not names.isdisjoint(vocabulary.PUBLISHED_WORDS) or element.get("pubdate") is not None
        is_modified = not is_published and not names.isdisjoint(vocabulary.MODIFIED_WORDS)
        is_date = is_modified or element.tag in vocabulary.TIME_TAGS or not names.isdisjoint(vocabulary.DATE_WORDS)
        if not is_date or around.holds_article(element):
            continue
        own = normalize(gapped_text(element))
        found = find_dates(own, language)
        iso = _date_of(element, language)
        if not iso or iso[:DAY_LENGTH] in seen:
            continue
        seen.add(iso[:DAY_LENGTH])
        outer_before, is_in_line, outer_after = text.partition(own) if own else ("", "", "")
        before = (outer_before if is_in_line else "") + (own[: found[0].start] if found else own)
        after = own[found[0].end :] if found else ""
        kind = _kind(before if before.strip() else previous, after + outer_after)
        if kind is None and is_modified and (names.isdisjoint(vocabulary.DATE_WORDS) or "updated" not in names):
            kind = "modified"  # but many themes add hAtom's `updated` to the one date that they show
        yield _Sighting(iso, kind or ("published" if is_published else None), True)


def _kind(before: str, after: str) -> str | None:
    """What the words beside a date say that it is."""
    before = re.split(r"\d{4}", before[-_LABEL_REACH:])[-1]
    labels = list(_LABEL.finditer(before))
    label = labels[-1] if labels else _LABEL_AFTER.match(after)
    return label.lastgroup if label else None
