"""Read who wrote a post, and when, from the text around its body."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..length import text_length
from ..metadata.dates import find_dates, normalize, read_date
from ..patterns import lazy_pattern
from . import words
from .markers import DATE_OR_TIME, EDIT_NOTE, Markers
from .parts import Part
from .posts import Post

_LONGEST_NAME = 60
_MOST_RUNS = 80  # of one post's header and user card
_EVENTS_A_DATE = 8  # its day, year and time may each have an element
_NAMED = 2  # points, from which the markup itself names a text as a speaker
_LEVELS = 3  # of ancestors that may name a run of text
_PUNCTUATION = " \t\n\r\xa0:：,，·•|»«-–—/"
_EMPHASIS = frozenset({"a", "b", "strong", "h2", "h3", "h4", "h5", "h6", "dt"})
_DATE_ATTRIBUTES = ("datetime", "title", "data-time", "data-timestamp", "data-date", "content")
_NAME_ATTRIBUTES = ("data-author", "data-username", "author")

_OTHER_EVENT = lazy_pattern(words.OTHER_EVENT)
_BEFORE_NAME = lazy_pattern(rf"^(?:#?\d+[.:：]?\s+[:：]?)?(?:{words.BEFORE_NAME}(?:\s*[:：]\s*|\s+|$))?", re.IGNORECASE)
_AFTER_NAME = lazy_pattern(rf"(?:(?:^|[\s,]+|(?<=[^\x00-\u2fff])){words.AFTER_NAME})+$", re.IGNORECASE)
_ADDRESS = lazy_pattern(r"\s*<[^<>]*(?:@| at )[^<>]*>?$")
_COUNT = lazy_pattern(r"[\d.,]+k? [a-z]+")  # "60 replies"
_NUMBERING = lazy_pattern(r"(?i)\W*(?:no\.|post )?[\d\W]*(?:(?<=\d)[km])?[楼樓#]?|re:.*")


class _Name(NamedTuple):
    points: float
    text: str
    shape: str  # of its element


def read_speakers(markers: Markers, posts: list[Post]) -> list[str | None]:
    """Each post's speaker. A name usually stands in the same kind of element in all posts, and differs among them."""
    candidates = [_names(markers, post) for post in posts]
    uses = Counter(text for names in candidates for text in {name.text for name in names})
    if len(posts) > 1:
        candidates = [[n for n in names if n.points >= _NAMED or uses[n.text] < len(posts)] for names in candidates]
    votes = Counter(max(names, key=lambda name: name.points).shape for names in candidates if names)
    speakers = []
    for post, names in zip(posts, candidates, strict=True):
        best = max(names, key=lambda name: name.points + 2 * votes[name.shape] / len(posts), default=None)
        declared = None if best and best.points >= _NAMED else _declared_speaker(markers, post)
        speakers.append(declared or (best.text if best else None))
    return speakers


def _names(markers: Markers, post: Post) -> list[_Name]:
    names = []
    for event in islice((event for event in _outside_body(post) if markers.length[event]), _MOST_RUNS):
        if (points := _points_as_name(markers, event)) and (text := _name_in(markers.outline.pieces[event])):
            names.append(_Name(points, text, markers.shapes(int(markers.outline.owner[event]))[0]))
    return names


def _declared_speaker(markers: Markers, post: Post) -> str | None:
    wrappers = markers.wrappers(post.body.start, int(markers.outline.element[post.region.start]))
    values = (markers.outline.elements[each].get(name, "").strip() for each in wrappers for name in _NAME_ATTRIBUTES)
    return next((value for value in values if 0 < len(value) <= _LONGEST_NAME and not value.isdigit()), None)


def read_post_date(markers: Markers, post: Post, language: str | None) -> str | None:
    """The date as ISO 8601. "Two hours ago" gives none, unless an attribute has the exact time."""
    outline = markers.outline
    events = [event for event in _outside_body(post) if markers.is_date[event]][:_MOST_RUNS]
    events = [event for event in events if not _is_other_event(markers, event)]
    for event in sorted(events, key=lambda event: _is_in(markers, event, Part.CARD)):
        holders = [outline.elements[number] for number in markers.ancestors(int(outline.owner[event]), 1)]
        values = [holder.get(name, "") for holder in holders for name in _DATE_ATTRIBUTES]
        stop = min(event + _EVENTS_A_DATE, post.body.start if event < post.body.start else post.region.stop)
        line = " ".join(outline.pieces[event:stop])
        for value in filter(None, [*values, line]):
            if len(found := read_date(value, language) or "") >= len("2000-01-01"):
                return found
    return None


def _outside_body(post: Post) -> Iterator[int]:
    yield from range(post.region.start, post.body.start)
    yield from range(post.body.stop, post.region.stop)


def _points_as_name(markers: Markers, event: int) -> float:
    """Classes and profile links name a speaker. Without them, only its place and its emphasis suggest it."""
    outline = markers.outline
    chain = markers.ancestors(int(outline.owner[event]), _LEVELS)
    if markers.in_signature[chain[0]] or markers.quoted[chain[0]] or markers.headline.holds(event):
        return 0
    if markers.length[event] == 1 or markers.length[event] > 2 * _LONGEST_NAME:
        return 0  # a single letter stands in for an avatar
    if _COUNT.fullmatch(outline.pieces[event].strip()):
        return 0
    points = 0.0
    for number in chain:
        parts = int(markers.parts[number])
        is_name = parts & Part.USERNAME or markers.is_profile_link[number]
        if not points and parts & (Part.NOT_A_NAME | Part.CONTROL) and not is_name:
            return 0
        if markers.is_speaker[number]:
            points = max(points, 2 * _NAMED if is_name else _NAMED)
    points += (
        0.5 * any(outline.elements[each].tag in _EMPHASIS or "bold" in outline.classes[each] for each in chain[:2])
        + 0.25
    )
    return points / 4 if points > _NAMED and _is_editor(markers, chain) else points


def _is_editor(markers: Markers, chain: list[int]) -> bool:
    """Whether a name stands in a small box that begins with "Edited"."""
    for span in map(markers.span, chain):
        first = next((event for event in range(*span)[:_MOST_RUNS] if markers.length[event]), span.start)
        if not span.total(markers.prose_before) > _LONGEST_NAME and EDIT_NOTE.match(_label(markers, first)):
            return True
    return False


def _label(markers: Markers, event: int) -> str:
    return markers.outline.pieces[event].lstrip()[:_LONGEST_NAME].lower().lstrip("(")


def _name_in(text: str) -> str | None:
    """A name without the words around it, as in "Posted by Ann on 3 May 2020"."""
    text = " ".join(text[: 4 * _LONGEST_NAME].split())
    if found := DATE_OR_TIME.search(text.lower()):
        plain = normalize(text)
        dates = find_dates(plain, None)
        text = plain[: dates[0].start] if dates else text[: found.start()].rpartition(" ")[0].rstrip("0123456789")
    text = _BEFORE_NAME.sub("", text.strip(_PUNCTUATION)).strip(_PUNCTUATION)
    text = _ADDRESS.sub("", _AFTER_NAME.sub("", text).strip(_PUNCTUATION))
    return None if text_length(text) > _LONGEST_NAME or _NUMBERING.fullmatch(text) else text


def _is_in(markers: Markers, event: int, parts: int) -> bool:
    chain = markers.ancestors(int(markers.outline.owner[event]), _LEVELS)
    return any(markers.parts[number] & parts for number in chain)


def _is_other_event(markers: Markers, event: int) -> bool:
    """Whether a date follows a label such as "Joined" or "Last edited"."""
    before = [each for each in range(max(0, event - 8), event) if markers.length[each]][-1:]
    labels = [_label(markers, each) for each in (*before, event) if each == event or not markers.is_date[each]]
    return any(_OTHER_EVENT.match(label) or EDIT_NOTE.match(label) for label in labels)
