"""Find the body in each post: what the speaker wrote, without the header, the user card and the signature."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..tags import BREAKING
from .markers import LONGEST_LABEL, Markers
from .spans import NOTHING, Span

_LEAST_FIT = 0.4
_CLUTTER_PENALTY = 0.7
_NAMED_BONUS = 0.3
_LEAST_SHARE = 0.1


def find_bodies(markers: Markers, regions: Sequence[Span]) -> list[Span]:
    """The element of one shape that holds the prose of each region, or `NOTHING`. Empty if there is no such shape."""
    candidates: defaultdict[str, dict[int, tuple[float, int]]] = defaultdict(dict)
    unfit: set[str] = set()
    for place, region in enumerate(regions):
        for rated in rate_bodies(markers, _possible_bodies(markers, region), region):
            shapes, twins = markers.shapes(rated[1]), markers.twins.get(rated[1])
            if twins and any(region.holds(markers.opens[twin]) for twin in twins):
                unfit.update(shapes)  # one of several paragraphs
            for shape in shapes:
                found = candidates[shape]
                if place not in found or rated > found[place]:
                    found[place] = rated
    posts = sum(bool(region.total(markers.matter_before) and region.total(markers.marks_before)) for region in regions)
    fits = {shape: sum(each for each, _ in found.values()) for shape, found in candidates.items() if shape not in unfit}
    for shape in sorted(fits, key=fits.__getitem__, reverse=True):
        if fits[shape] < _LEAST_FIT * posts:
            break
        bodies = {place: markers.span(number) for place, (_, number) in candidates[shape].items()}
        if not _are_whole_posts(markers, list(bodies.values())):
            return [bodies.get(place, NOTHING) for place in range(len(regions))]
    return []


def _are_whole_posts(markers: Markers, bodies: list[Span]) -> bool:
    """Whether most have a speaker and a date in them. Some themes call a whole comment its body."""
    return 2 * sum(
        bool(each.total(markers.speakers_before) and each.total(markers.dates_before)) for each in bodies
    ) > len(bodies)


def rate_bodies(markers: Markers, numbers: Iterable[int], region: Span) -> Iterator[tuple[float, int]]:
    """Each element after its fit: about 1 with all of a region's prose and none of its clutter. The innermost wins."""
    matter, clutters, marks = markers.matter_before, markers.clutter_before, markers.marks_before
    all_matter, all_clutter, all_marks = region.total(matter) + 1, region.total(clutters) + 1, region.total(marks) + 1
    for number in numbers:
        start, stop = markers.opens[number], markers.closes[number]
        prose = (matter[stop] - matter[start] + 1) / all_matter
        clutter = (clutters[stop] - clutters[start]) / all_clutter
        header = (marks[stop] - marks[start]) / all_marks
        bonus = _NAMED_BONUS if prose > _LEAST_SHARE and number in markers.named_bodies else 0
        yield prose - _CLUTTER_PENALTY * (clutter + header / 2) + bonus + markers.depth[number] / 1000, number


def _possible_bodies(markers: Markers, region: Span) -> list[int]:
    """The elements that lie within a region, hold some of its prose, and leave its speaker or its date outside."""
    opens, closes, matter, marks = markers.opens, markers.closes, markers.matter_before, markers.marks_before
    count, least = region.total(marks), _LEAST_SHARE * region.total(matter)
    return [
        number
        for number in (markers.within(region, markers.containers) if count else ())
        if (matter[closes[number]] - matter[opens[number]] > least or number in markers.named_bodies)
        and closes[number] <= region.stop
        and marks[closes[number]] - marks[opens[number]] < count
    ]


def find_unwrapped_body(markers: Markers, region: Span) -> Span:
    """The body of a post that has no element for it: from the line after its header to the last prose."""
    outline, matter = markers.outline, markers.matter_before
    top = int(outline.element[region.start])
    wrapper = Span(region.start, min(region.stop, markers.closes[top]))
    if BREAKING[outline.tag[top]] and wrapper.total(matter) > LONGEST_LABEL / 8 and _has_blocks(markers, top):
        region = wrapper
    if not region.total(markers.marks_before) or not region.total(matter):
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
    return body if body.total(markers.marks_before) < region.total(markers.marks_before) else NOTHING


def _has_blocks(markers: Markers, number: int) -> bool:
    outline = markers.outline
    descendants = outline.tag[number + 1 : outline.stop[number]]
    return outline.elements[number].tag not in ("tr", "dt") and bool(BREAKING[descendants].any())


def _ends_body(markers: Markers, event: int) -> bool:
    """Links and repeated words after the last prose belong to it only within the same line."""
    number = markers.outline.element[event]
    return bool(markers.in_clutter[number] or BREAKING[markers.outline.tag[number]])
