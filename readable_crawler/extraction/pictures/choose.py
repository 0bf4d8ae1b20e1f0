"""Which of a page's pictures belong to its content."""

from collections.abc import Sequence

from lxml.html import HtmlElement

from ..article import Removal
from ..describe import removal
from ..document import Document
from ..findings import Declared, Picture
from ..options import ExtractOptions
from .captions import find_unnamed_caption
from .clutter import Judge
from .layout import Layout
from .placement import Placement
from .replacement import write_pictures
from .shots import Shot, read_shot
from .twins import without_ornaments, without_twins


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
    layout = Layout(document.outline, anchors, declared.title_element, is_whole=whole)
    judge = Judge(document, declared, layout, options)
    found = _all_in(anchors, layout, judge) if whole else Placement(layout, judge, container).choose()
    shots = without_twins(without_ornaments(found) if options.remove_small_images and not whole else found, layout)
    if not whole:
        for shot in shots:
            if not shot.captions and not shot.is_inline:
                shot.captions = find_unnamed_caption(shot, layout)
    if removals is not None:
        reasons = {shot.image: "repeated picture" for shot in found} | judge.faults
        removals += _explain(layout, {shot.image for shot in shots}, reasons)
    return write_pictures(shots, layout)


def _all_in(roots: Sequence[HtmlElement], layout: Layout, judge: Judge) -> list[Shot]:
    inside = {element for root in roots for element in root.iter()}
    shots = [shot for stop in layout.image_stops if layout.stops[stop] in inside and (shot := judge.shot(stop))]
    for shot in shots:
        shot.place = shot.stop + 1  # the text between two pictures has no stops of its own here
        shot.captions = [caption for caption in shot.captions if caption in inside]
    return shots


def _explain(layout: Layout, kept: set[HtmlElement], reasons: dict[HtmlElement, str]) -> list[Removal]:
    images = (layout.stops[stop] for stop in layout.image_stops if layout.stops[stop] not in kept)
    return [
        removal(image, reasons.get(image, "picture away from the content"), shot.url)
        for image in images
        if (shot := read_shot(image))
    ]
