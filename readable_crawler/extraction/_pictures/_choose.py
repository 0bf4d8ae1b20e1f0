"""Which of a page's pictures belong to its content."""

from collections.abc import Sequence

from lxml.html import HtmlElement

from .._article import Removal
from .._describe import removal
from .._document import Document
from .._findings import Declared, Picture
from .._options import ExtractOptions
from ._captions import find_captions, find_unnamed_caption
from ._clutter import Judge, is_small
from ._layout import Kind, Layout
from ._marks import GALLERY, HIDDEN
from ._placement import Placement
from ._replacement import write_pictures
from ._shots import Shot, read_shot
from ._twins import without_ornaments, without_twins


def choose_pictures(
    document: Document,
    declared: Declared,
    anchors: Sequence[HtmlElement],
    container: HtmlElement,
    options: ExtractOptions,
    *,
    whole: bool = False,
    removals: list[Removal] | None = None,
) -> list[Picture]:
    """The content pictures in reading order.

    `anchors` hold the kept text. With `whole` they are roots that a user or a site extractor chose, so every real
    picture in them is taken, and none outside.
    """
    layout = Layout(document.root, anchors, declared.title_element, is_whole=whole)
    if whole:
        faults: dict[HtmlElement, str] = {}
        found = _all_in(anchors, layout, options, faults)
    else:
        placement = Placement(layout, Judge(document, declared, layout, options), container)
        found, faults = placement.choose(), placement.faults
    shots = without_twins(found, layout)
    if not whole:
        shots = without_ornaments(shots) if options.remove_small_images else shots
        for shot in shots:
            if not shot.captions and not shot.is_inline:
                shot.captions = find_unnamed_caption(shot, layout)
    if removals is not None:
        reasons = {shot.image: "repeated picture" for shot in found} | faults
        removals += _explain(layout, {shot.image for shot in shots}, reasons)
    return write_pictures(shots, layout)


def _all_in(
    roots: Sequence[HtmlElement], layout: Layout, options: ExtractOptions, faults: dict[HtmlElement, str]
) -> list[Shot]:
    shots = []
    inside = {element for root in roots for element in root.iter()}
    place = 0
    for stop in layout.stops:
        place += stop.kind is not Kind.IMAGE
        if stop.kind is Kind.IMAGE and stop.element in inside and (shot := read_shot(stop.element)):
            around = layout.marks_around(shot.image)
            shot.place = place
            shot.captions = [] if shot.is_inline else [each for each in find_captions(shot, layout) if each in inside]
            if options.remove_small_images and is_small(shot):
                faults[shot.image] = "small image"
            elif options.remove_hidden_elements and around & HIDDEN and not around & GALLERY:
                faults[shot.image] = "hidden picture"
            else:
                shots.append(shot)
    return shots


def _explain(layout: Layout, kept: set[HtmlElement], reasons: dict[HtmlElement, str]) -> list[Removal]:
    images = (stop.element for stop in layout.stops if stop.kind is Kind.IMAGE and stop.element not in kept)
    return [
        removal(image, reasons.get(image, "picture away from the content"), shot.url)
        for image in images
        if (shot := read_shot(image))
    ]
