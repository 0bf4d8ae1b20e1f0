"""Find a page's posts by their repeated structure.

Any kind of element that may occur once in each post, such as the author's link, divides the page into regions. The
best division is the one whose regions each have a speaker or a date, and prose in the same kind of element.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from .bodies import find_bodies, find_unwrapped_body
from .markers import Markers
from .parts import Part
from .spans import Span

_MOST_DIVISIONS = 150  # tried on one page, those with the most regions first
_MOST_TRIES = 20
_FEW_POSTS = 3
_UNNAMED_WEIGHT = 0.75  # for bodies that no class calls a body or a post
_UNWRAPPED_WEIGHT = 0.4  # almost any division has some prose after a link or a date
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


@dataclass(frozen=True, slots=True)
class PostGroups:
    posts: list[list[Post]]  # best first
    teasers: list[list[Post]]


def find_post_groups(markers: Markers, are_teasers: Callable[[list[Post]], bool]) -> PostGroups:
    """The best reading of each sort: several posts or a single one, among comments or not."""
    divisions = {each.regions: each for each in sorted(_divisions(markers), key=lambda each: each.are_alike)}
    # A division cannot score higher than it would if its bodies were its whole regions.
    bounds = {regions: _score(markers, [(each, each) for each in regions]) for regions in divisions}
    best: dict[tuple[bool, bool], tuple[float, list[Post]]] = {}
    tries: Counter[tuple[bool, int]] = Counter()
    teasers = []
    for regions in sorted(bounds, key=lambda each: (-bounds[each], each[0].stop - each[0].start)):
        division, size = divisions[regions], len(regions)
        sort = (division.are_comments, size == 1)
        if bounds[regions] <= best.get(sort, (0, []))[0] or tries.total() >= _MOST_TRIES:
            continue
        # Divisions of one size mostly find the same posts, though few regions fit a page in many ways.
        if tries[division.are_comments, size] >= (2 if size > _FEW_POSTS else 4):
            continue
        tries[division.are_comments, size] += 1
        score, posts = _read_posts(markers, division)
        if score > best.get(sort, (0, []))[0] and (len(posts) == 1) == (size == 1):
            if are_teasers(posts):
                teasers.append(posts)
            else:
                best[sort] = score, posts
    ranked = sorted(best.values(), key=lambda each: (len(each[1]) == 1, -each[0]))
    return PostGroups([posts for _, posts in ranked], teasers)


def _read_posts(markers: Markers, division: _Division) -> tuple[float, list[Post]]:
    """The regions that have a body, and their score."""
    outline, bodies = markers.outline, find_bodies(markers, division.regions)
    if bodies:
        classes = Counter(outline.classes[outline.owner[body.start]] for body in bodies if body)
        weight = (max(classes.values()) / classes.total()) ** 0.5
        is_named = any(markers.parts[outline.owner[body.start]] & (Part.BODY | Part.POST) for body in bodies if body)
        weight *= 1 if is_named else _UNNAMED_WEIGHT
        if len(classes) > 1 and len(bodies) <= _FEW_POSTS and not division.are_alike:
            return 0, []
    elif division.are_alike:
        bodies = [find_unwrapped_body(markers, region) for region in division.regions]
        weight = _UNNAMED_WEIGHT if division.are_comments else _UNWRAPPED_WEIGHT
    else:
        return 0, []
    posts = [Post(*each) for each in zip(division.regions, bodies, division.depths, strict=True) if each[1]]
    posts = [post for post in posts if post.body.stop > markers.headline.start] or posts
    if not posts or 2 * sum(post.body.total(markers.prose_before) > 0 for post in posts) < len(posts):
        return 0, []
    weight *= (len(posts) / len(bodies)) ** 0.25
    return weight * _score(markers, [(post.region, post.body) for post in posts]), posts


def _score(markers: Markers, posts: list[tuple[Span, Span]]) -> float:
    """Many posts count for more than long ones, and a post needs a speaker or a date."""
    speakers, dates, matter = markers.speakers_before, markers.dates_before, markers.matter_before
    score = 0.0
    for (start, stop), body in posts:
        header = 0.6 * (speakers[stop] > speakers[start]) + 0.4 * (dates[stop] > dates[start])
        score += header * sqrt(min(matter[body.stop] - matter[body.start], _LONG_POST))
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
    is_dated_comment = markers.in_comments & (markers.total(markers.is_date.astype(np.int64)) > 0)
    has_header = is_dated_comment | (outline.count_in(markers.is_speaker) > 0)
    lone = markers.has(Part.POST) & ~markers.in_aside & has_header
    lone &= outline.closes > markers.headline.start
    for among in (markers.among_comments, ~markers.among_comments):
        for number in np.flatnonzero(lone & among)[:_MOST_LONE_POSTS].tolist():
            yield _Division((markers.span(number),), (0,), True, bool(markers.among_comments[number]))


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
    are_items = bool(markers.near_item[list(numbers)].all())
    are_alike = are_items or max(shapes.values()) >= _MOSTLY * (len(tops) - above)
    # Names within one paragraph are a sentence about people.
    are_alike &= not any(markers.outline.elements[parent[top]].tag == "p" for top in tops[1:])
    return _Division(
        tuple(regions[above:]),
        tuple(markers.outline.depth[list(numbers[above:])].tolist()),
        are_alike,
        bool(markers.among_comments[tops].mean() >= _MOSTLY),
    )
