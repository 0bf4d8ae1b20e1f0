"""Find a thread's question or first post where its markup differs from that of the replies."""

import numpy as np

from .bodies import rate_bodies
from .headers import read_post_date, read_speakers
from .markers import Markers
from .parts import Part
from .posts import Post
from .spans import Span

_SHORTEST = 15
_MOST_OF_IT = 0.7


def opening_post(markers: Markers, posts: list[Post]) -> Post | None:
    """The post between the headline and the first of the repeated posts, if there is one."""
    first = posts[0]
    region = Span(markers.headline.stop, first.region.start)
    holder = markers.outline.owner[first.body.start]
    are_replies = bool(markers.in_comments[holder] or markers.in_replies[holder])
    body = _body(markers, region, by_name=are_replies and bool(markers.headline)) if region else None
    if not body:
        return None
    # Its header may stand above the headline, within the same wrapper.
    wrappers = [each for each in markers.wrappers(body.start, 0) if markers.closes[each] <= region.stop]
    post = Post(Span(min([region.start, *map(markers.opens.__getitem__, wrappers)]), region.stop), body, 0)
    # The text may also be a notice or a summary, under a line that says who started the thread and when.
    date = read_post_date(markers, post, None)
    if date and "T" in date and date == read_post_date(markers, first, None):
        return None
    has_header = (
        len(posts) > 1 and post.region.total(markers.speakers_before) and post.region.total(markers.dates_before)
    )
    return (
        post
        if are_replies or (has_header and read_speakers(markers, [post]) != read_speakers(markers, [first]))
        else None
    )


def _body(markers: Markers, region: Span, *, by_name: bool) -> Span | None:
    """The element that fits best among those that the model chose or, with `by_name`, that are named as a body."""
    numbers = []
    for number in range(*markers.outline.opens.searchsorted(region)):
        span = markers.span(number)
        prose = span.total(markers.prose_before)
        if prose >= _SHORTEST and span.stop <= region.stop and not markers.in_aside[number]:
            is_named = by_name and markers.parts[number] & Part.BODY
            if is_named or 2 * span.total(markers.chosen_before) > prose:
                numbers.append(number)
    best = markers.span(max(rate_bodies(markers, numbers, region))[1]) if numbers else None
    chosen = region.total(markers.chosen_before)
    if chosen < _SHORTEST or (best and best.total(markers.chosen_before) >= _MOST_OF_IT * chosen):
        return best
    # Its paragraphs have no wrapper.
    events = region.start + np.flatnonzero(np.diff(markers.chosen_before[region.start : region.stop + 1]))
    first, last = markers.block[events[[0, -1]]].tolist()
    start, stop = markers.opens[first], markers.closes[last]
    return Span(
        start if start >= region.start else int(events[0]), stop if stop <= region.stop else int(events[-1]) + 1
    )
