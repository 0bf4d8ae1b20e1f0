"""Read the date of publication from the data in a page's scripts, where it is plainly this page's."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ..outline import Outline
from ..patterns import lazy_pattern
from . import vocabulary
from .dates import DAY_LENGTH, read_date

_MOST_KEYS = 60
_OBJECT_REACH = 50_000  # characters to either side of a date
_KEY_REACH = 30
_PROBE_LENGTH, _LEAST_PROBE_LENGTH = 40, 4

_KEY_PARTS = ("ublish", "ublicat", "ubDate", "ub_date", "ubTime", "Posted", "ostedAt", "ostDate")
_KEY_END = lazy_pattern(r"\w{0,24}(?=\\?[\"']?\s?[:=]\s{0,2}(?:\\?[\"']([^\"'\\]{8,40})|(1\d{9,12})\b))")
_KEY_START = lazy_pattern(r"\w*$")
_PUBLISHED_NAME = lazy_pattern(vocabulary.PUBLISHED_NAME)
_TITLE_KEY = lazy_pattern(r"\b(?:title|headline)\\?[\"']?\s?:")
_PLAIN_DATE = lazy_pattern(r"\bdate\\?[\"']?\s?:\s?\\?[\"']([^\"'\\]{8,40})")
_BRACE = lazy_pattern(r"[{}]")


def date_in_scripts(outline: Outline, title: str, url: str | None, language: str | None) -> str | None:
    """The date in the object that has the page's title or slug; else in objects without a title, if they agree."""
    slug = (url or "").partition("?")[0].rstrip("/").rpartition("/")[2]
    start = title[:_PROBE_LENGTH]
    probes = [
        probe
        for probe in (start, json.dumps(start)[1:-1], slug if "-" in slug else "")
        if len(probe) > _LEAST_PROBE_LENGTH
    ]
    scripts = [each.text for each in outline.tagged("script") if each.text and "ld+json" not in each.get("type", "")]
    own, untitled = [], []
    for script, position, value in islice(_labelled_values(scripts), _MOST_KEYS):
        if (iso := read_date(value, language)) and len(iso) >= DAY_LENGTH:
            around = _object_around(script, position)
            if any(probe in around for probe in probes):
                own.append((len(around), iso))
            elif not _TITLE_KEY.search(around):
                untitled.append(iso)
    if own:
        return min(own)[1]  # the innermost object
    if not untitled and len(start) > _LEAST_PROBE_LENGTH:  # a plain `date` counts only right beside the title
        around = next((_object_around(each, each.find(start)) for each in scripts if start in each), "")
        values = _PLAIN_DATE.findall(around) if len(_TITLE_KEY.findall(around)) == 1 else []
        untitled = [iso for value in values[:_MOST_KEYS] if len(iso := read_date(value, language) or "") >= DAY_LENGTH]
    return untitled[0] if len({iso[:DAY_LENGTH] for iso in untitled}) == 1 else None


def _labelled_values(scripts: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """The script, position and value of each key such as `publishedAt`."""
    for script in scripts:
        for part in _KEY_PARTS:  # a search for a literal is many times faster than one for a pattern
            for found in islice(re.finditer(part, script), 5 * _MOST_KEYS) if part in script else ():
                if end := _KEY_END.match(script, found.start()):
                    start = _KEY_START.findall(script[max(0, found.start() - _KEY_REACH) : found.start()])[0]
                    if _PUBLISHED_NAME.search((start + end[0]).lower()):
                        yield script, found.start(), end[1] or end[2]


def _object_around(script: str, position: int) -> str:
    before, after = script[max(0, position - _OBJECT_REACH) : position], script[position : position + _OBJECT_REACH]
    return before[len(before) - _until_unmatched(before[::-1], "{") :] + after[: _until_unmatched(after, "}")]


def _until_unmatched(text: str, closing: str) -> int:
    depth = 0
    for brace in islice(_BRACE.finditer(text), 400):
        depth += -1 if brace[0] == closing else 1
        if depth < 0:
            return brace.start()
    return len(text)
