"""Find a page's posts by their repeated structure.

Any kind of element that may occur once in each post, such as the author's link, divides the page into regions. The
best division is the one whose regions each have a speaker or a date, and prose in the same kind of element.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np

from .bodies import find_bodies, find_unwrapped_body
from .markers import Markers
from .parts import Part
from .spans import Span

_MOST_DIVISIONS = 150  # tried on one page, those with the most regions first
_MOST_SIZES = 6
_FEW_POSTS = 3
_UNWRAPPED_WEIGHT = 0.6  # almost any division has some prose after a link or a date
_LONE_WEIGHT = 0.3
_MOSTLY = 0.75
_LONG_POST = 900  # more prose than this adds nothing to a division's score
_MOST_LONE_POSTS = 8


@dataclass(frozen=True, slots=True)
class Post:
    region: Span  # the whole post, without the replies nested in it
    body: Span
    depth: int  # in the tree; comparable among the posts of one group


class _Division(NamedTuple):
    regions: tuple[Span, ...]
    depths: tuple[int, ...]
    are_alike: bool  # the regions begin with the same kind of element
    are_comments: bool


def find_post_groups(markers: Markers) -> list[list[Post]]:
    """The likeliest ways to read the page as posts, best first."""
    scored = []
    for division in _finalists(markers):
        bodies, weight = find_bodies(markers, division.regions), 1.0
        if not (is_wrapped := bool(bodies)) and division.are_alike:
            bodies, weight = [find_unwrapped_body(markers, region) for region in division.regions], _UNWRAPPED_WEIGHT
        posts = [Post(*each) for each in zip(division.regions, bodies, division.depths, strict=False) if each[1]]
        posts = [post for post in posts if post.body.stop > markers.headline.start] or posts
        if 2 * sum(post.body.total(markers.prose_before) > 0 for post in posts) >= len(posts) > 0:
            looks = Counter(markers.outline.classes[markers.outline.owner[post.body.start]] for post in posts)
            weight *= (max(looks.values()) / len(posts)) ** 0.5 if is_wrapped else 1
            weight *= (len(posts) / len(division.regions)) ** 0.25 * (_LONE_WEIGHT if len(posts) == 1 else 1)
            scored.append((weight * _score(markers, [(post.region, post.body) for post in posts]), posts))
    return [
        posts
        for score, posts in sorted(
            scored, key=lambda each: (-each[0], each[1][0].region.stop - each[1][0].region.start)
        )
        if score
    ]


def _finalists(markers: Markers) -> list[_Division]:
    """The divisions that score best before their bodies are known. Those of one size mostly find the same posts."""
    divisions = {each.regions: each for each in sorted(_divisions(markers), key=lambda each: each.are_alike)}
    rough = {regions: _score(markers, [(each, each) for each in regions]) for regions in divisions}
    alike: defaultdict[tuple[int, bool], list[_Division]] = defaultdict(list)
    for regions in sorted(filter(rough.__getitem__, rough), key=rough.__getitem__, reverse=True):
        alike[len(regions), divisions[regions].are_comments].append(divisions[regions])
    lone = [*alike.pop((1, True), []), *alike.pop((1, False), [])]
    # Few regions fit a page in many ways.
    best = [same[: 2 if size > _FEW_POSTS else 4] for (size, _), same in alike.items()]
    return [*chain.from_iterable(best[:_MOST_SIZES]), *lone]


def _score(markers: Markers, posts: list[tuple[Span, Span]]) -> float:
    """Many posts count for more than long ones, and a post needs a speaker or a date."""
    score = 0.0
    for region, body in posts:
        has_speaker, has_date = region.total(markers.speakers_before) > 0, region.total(markers.dates_before) > 0
        score += (0.6 * has_speaker + 0.4 * has_date) * sqrt(min(body.total(markers.matter_before), _LONG_POST))
    return score


def _divisions(markers: Markers) -> Iterator[_Division]:
    outline = markers.outline
    is_named = markers.has(Part.POST | Part.BODY)
    may_divide = is_named | markers.is_speaker
    may_divide[outline.owner[markers.is_date]] = True
    may_divide[[number for number, name in outline.by_attribute["id"].items() if name[-1:].isdigit()]] = True
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for number in (may_divide & ~markers.in_signature & ~markers.in_aside).nonzero()[0].tolist():
        for shape in markers.shapes(number):
            alike[shape].append(number)
    repeated = dict.fromkeys(tuple(numbers) for numbers in alike.values() if len(numbers) > 1)
    for numbers in sorted(repeated, key=len, reverse=True)[:_MOST_DIVISIONS]:
        yield _divide(markers, numbers, widen=True)
        if all(markers.parts[number] & Part.POST and markers.parts[number] & Part.COMMENT for number in numbers):
            yield _divide(markers, numbers, widen=False)  # or the only comment under an answer would take it in
    # Nothing repeats where there is only one post, so it has to be named as one.
    lone = markers.has(Part.POST) & ~markers.in_aside & (outline.count_in(markers.is_speaker) > 0)
    lone &= outline.closes > markers.headline.start
    for number in np.flatnonzero(lone)[:_MOST_LONE_POSTS].tolist():
        yield _Division((markers.span(number),), (0,), True, bool(markers.in_comments[number]))


def _divide(markers: Markers, numbers: tuple[int, ...], *, widen: bool) -> _Division:
    """Each region begins with the largest element around one of `numbers` that holds no other.

    It runs on through that element's siblings, since a post may have no wrapper: a <dt> and its <dd>, or two rows.
    """
    opens, closes, parent = markers.opens, markers.closes, markers.parent
    tops = []
    for place, top in enumerate(numbers):
        before = opens[numbers[place - 1]] if place else -1
        after = opens[numbers[place + 1]] if place + 1 < len(numbers) else closes[0] + 1
        while widen and top and before < opens[parent[top]] and closes[parent[top]] < after:
            top = parent[top]
        tops.append(top)
    starts = [*(opens[top] for top in tops), closes[0]]
    regions = [Span(opens[top], min(closes[parent[top]], stop)) for top, stop in zip(tops, starts[1:], strict=True)]
    # What ends above the headline is a banner or a menu, unless the wrong heading was taken for the headline.
    above = sum(region.stop <= markers.headline.start for region in regions)
    above = above if 2 * above <= len(regions) else 0
    shapes = Counter(shape for top in tops[above:] for shape in markers.shapes(top))
    # A post with replies nested in it has no wrapper to itself.
    are_items = all(markers.is_item[markers.ancestors(number, 2)].any() for number in numbers)
    are_alike = are_items or max(shapes.values()) >= _MOSTLY * (len(tops) - above)
    return _Division(
        tuple(regions[above:]),
        tuple(markers.outline.depth[list(numbers[above:])].tolist()),
        are_alike,
        bool(markers.in_comments[list(numbers)].all()),
    )
