"""Find the body in each post: what the speaker wrote, without the header, the user card and the signature."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..tags import BREAKING
from .markers import LONGEST_LABEL, Markers
from .parts import Part
from .spans import NOTHING, Span

_LEAST_FIT = 0.4
_CLUTTER_PENALTY = 0.7
_NAMED_BONUS = 0.3
_LEAST_SHARE = 0.1


def find_bodies(markers: Markers, regions: Sequence[Span]) -> list[Span]:
    """The element of one shape that holds the prose of each region, or `NOTHING`. Empty if there is no such shape."""
    candidates: defaultdict[str, dict[int, tuple[float, Span]]] = defaultdict(dict)
    unfit: set[str] = set()
    for place, region in enumerate(regions):
        for number in _possible_bodies(markers, region):
            rated = (fit(markers, number, region), markers.span(number))
            if any(region.holds(markers.opens[twin]) for twin in markers.twins.get(number, ())):
                unfit.update(markers.shapes(number))  # one of several paragraphs
            for shape in markers.shapes(number):
                candidates[shape][place] = max(rated, candidates[shape].get(place, rated))
    posts = sum(bool(region.total(markers.matter_before) and _marker_count(markers, region)) for region in regions)
    unfit.update(
        shape for shape, found in candidates.items() if _are_whole_posts(markers, [body for _, body in found.values()])
    )
    fits = {shape: sum(each for each, _ in found.values()) for shape, found in candidates.items() if shape not in unfit}
    best = max(fits, key=fits.__getitem__, default=None)
    if best is None or fits[best] < _LEAST_FIT * posts:
        return []
    return [candidates[best].get(place, (0, NOTHING))[1] for place in range(len(regions))]


def _are_whole_posts(markers: Markers, bodies: list[Span]) -> bool:
    """Whether most have a speaker and a date in them. Some themes call a whole comment its body."""
    return 2 * sum(
        bool(each.total(markers.speakers_before) and each.total(markers.dates_before)) for each in bodies
    ) > len(bodies)


def fit(markers: Markers, number: int, region: Span) -> float:
    """About 1 for an element that has all of a region's prose and none of its clutter. The innermost such one wins."""
    body = markers.span(number)
    prose = (body.total(markers.matter_before) + 1) / (region.total(markers.matter_before) + 1)
    clutter = body.total(markers.clutter_before) / (region.total(markers.clutter_before) + 1)
    bonus = _NAMED_BONUS * bool(markers.parts[number] & Part.BODY) * (prose > _LEAST_SHARE)
    header = _marker_count(markers, body) / (_marker_count(markers, region) + 1)
    return prose - _CLUTTER_PENALTY * (clutter + header / 2) + bonus + int(markers.outline.depth[number]) / 1000


def _possible_bodies(markers: Markers, region: Span) -> Iterator[int]:
    """The elements that lie within a region, hold some of its prose, and leave its speaker or its date outside."""
    count, least = _marker_count(markers, region), _LEAST_SHARE * region.total(markers.matter_before)
    opens, closes, matter = markers.opens, markers.closes, markers.matter_before
    for number in markers.within(region, markers.containers) if count else ():
        if closes[number] > region.stop:
            continue
        is_large = matter[closes[number]] - matter[opens[number]] > least
        if (is_large or markers.parts[number] & Part.BODY) and _marker_count(markers, markers.span(number)) < count:
            yield number


def _marker_count(markers: Markers, span: Span) -> int:
    speakers, dates = markers.speakers_before, markers.dates_before
    return speakers[span.stop] - speakers[span.start] + dates[span.stop] - dates[span.start]


def find_unwrapped_body(markers: Markers, region: Span) -> Span:
    """The body of a post that has no element for it: from the line after its header to the last prose."""
    outline, matter = markers.outline, markers.matter_before
    top = int(outline.element[region.start])
    wrapper = Span(region.start, min(region.stop, markers.closes[top]))
    if BREAKING[outline.tag[top]] and wrapper.total(matter) > LONGEST_LABEL / 8 and _has_blocks(markers, top):
        region = wrapper
    if not _marker_count(markers, region) or not region.total(matter):
        return NOTHING
    start = region.start
    for event in range(region.start, region.stop):
        before = matter[event] - matter[region.start]
        if before > LONGEST_LABEL or before >= matter[region.stop] - matter[event]:
            break
        if markers.length[event] and markers.is_clutter[event]:
            start = event + 1
    stop = next(event for event in range(region.stop, region.start, -1) if matter[event - 1] < matter[region.stop])
    while stop < region.stop and not _ends_body(markers, stop):
        stop += 1
    body = Span(start, stop)
    return body if _marker_count(markers, body) < _marker_count(markers, region) else NOTHING


def _has_blocks(markers: Markers, number: int) -> bool:
    outline = markers.outline
    descendants = outline.tag[number + 1 : outline.stop[number]]
    return outline.elements[number].tag not in ("tr", "dt") and bool(BREAKING[descendants].any())


def _ends_body(markers: Markers, event: int) -> bool:
    """Links and repeated words after the last prose belong to it only within the same line."""
    number = markers.outline.element[event]
    return bool(markers.in_clutter[number] or BREAKING[markers.outline.tag[number]])
