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
from .markers import DATE_OR_TIME, EDIT_NOTE, HEADINGS, Markers
from .parts import Part
from .posts import Post

_LONGEST_NAME = 60
_MOST_RUNS = 80  # of one post's header and user card
_EVENTS_A_LINE = 8  # a date's day, year and time may each have an element
_NAMED = 2  # points, from which the markup itself names a text as a speaker
_LEVELS = 3  # of ancestors that may name a run of text
_PUNCTUATION = " \t\n\r\xa0:：,，·•|»«-–—/"
_EMPHASIS = frozenset({"a", "b", "strong", "h4", "h5", "h6", "dt"})
_DATE_ATTRIBUTES = ("datetime", "title", "data-time", "data-timestamp", "data-date", "content")
_NAME_ATTRIBUTES = ("data-author", "data-username", "author")

_OTHER_EVENT = lazy_pattern(words.OTHER_EVENT)
_BEFORE_NAME = lazy_pattern(rf"^(?:#?\d+[.:：]?\s+[:：]?)?(?:{words.BEFORE_NAME}(?:\s*[:：]\s*|\s+|$))?", re.IGNORECASE)
_NAME_LABEL = lazy_pattern(rf"{words.BEFORE_NAME}(?:\s*[:：]|\s|$)")
_AFTER_NAME = lazy_pattern(rf"(?:(?:^|[\s,]+|(?<=[^\x00-\u2fff])){words.AFTER_NAME})+$", re.IGNORECASE)
_ADDRESS = lazy_pattern(r"\s*<[^<>]*(?:@| at )[^<>]*>?$")
_COUNT = lazy_pattern(r"[\d.,]+k? [a-z]+|level \d+")  # "60 replies"
_NUMBERING = lazy_pattern(r"(?i)\W*(?:no\.|post )?[\d\W]*(?:(?<=\d)[km])?[楼樓#]?|re:.*")


class _Name(NamedTuple):
    points: float
    text: str
    shape: str  # of its element


def read_speakers(markers: Markers, posts: list[Post]) -> list[str | None]:
    """Each post's speaker. A name usually stands in the same kind of element in all posts, and differs among them."""
    candidates = [_names(markers, post) for post in posts]
    uses = Counter(text for names in candidates for text in {name.text for name in names})
    constant = {text for text, count in uses.items() if count == len(posts) > 1}
    # Such a text is a label, unless one person wrote all the posts.
    candidates = [
        [
            n._replace(points=n.points - 1) if n.text in constant else n
            for n in names
            if n.text not in constant or n.points >= _NAMED
        ]
        for names in candidates
    ]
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
    """The date nearest to the body, as ISO 8601. "Two hours ago" gives none, unless an attribute has the exact time."""
    outline, start = markers.outline, post.body.start
    events = [event for event in _outside_body(post) if markers.is_date[event]][:_MOST_RUNS]
    events = [event for event in events if not _is_other_event(markers, event)]
    for event in sorted(events, key=lambda each: (_is_in(markers, each, Part.CARD), each > start, abs(each - start))):
        holders = [outline.elements[number] for number in markers.ancestors(int(outline.owner[event]), 1)]
        values = [holder.get(name, "") for holder in holders for name in _DATE_ATTRIBUTES]
        stop = min(event + _EVENTS_A_LINE, post.body.start if event < post.body.start else post.region.stop)
        first = _previous_run(markers, event)
        first = first if first is not None and markers.is_date[first] and first >= post.region.start else event
        line = " ".join(outline.pieces[first if not _is_other_event(markers, first) else event : stop])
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
    tags = {outline.elements[each].tag for each in chain[:2]}
    if not points and not tags.isdisjoint(HEADINGS[:3]) and not markers.in_comments[chain[0]]:
        return 0
    if not points and _follows_label(markers, event):
        points = _NAMED
    points += 0.75 if not tags.isdisjoint(_EMPHASIS) or "bold" in outline.classes[chain[0]] else 0.25
    return points / 4 if points > _NAMED and _is_editor(markers, chain) else points


def _follows_label(markers: Markers, event: int) -> bool:
    """Whether a text begins with words such as "Posted by", or stands right after them."""
    before = _previous_run(markers, event)
    is_after = before is not None and _NAME_LABEL.fullmatch(_label(markers, before).strip())
    return bool(is_after or _NAME_LABEL.match(_label(markers, event)))


def _previous_run(markers: Markers, event: int) -> int | None:
    return next((each for each in range(event - 1, max(0, event - _EVENTS_A_LINE), -1) if markers.length[each]), None)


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
    before = _previous_run(markers, event)
    labels = [
        _label(markers, each) for each in ([event] if before is None or markers.is_date[before] else [before, event])
    ]
    return any(_OTHER_EVENT.match(label) or EDIT_NOTE.match(label) for label in labels)
