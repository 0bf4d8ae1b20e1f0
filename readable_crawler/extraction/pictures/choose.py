"""Which of a page's pictures belong to its content."""

from collections.abc import Sequence

from lxml.html import HtmlElement

from ..debug import RemovedPart, removal
from ..document import Document
from ..findings import ChosenPictures, Declared
from ..options import ExtractOptions
from .captions import caption_in_attribute, find_unnamed_caption
from .duplicates import without_dividers, without_duplicates
from .figures import write_pictures
from .filtering import ImageFilter
from .galleries import find_foreign_galleries
from .page_image import PageImage, read_image
from .placement import Placement
from .reading_order import PageSequence


def choose_pictures(
    document: Document,
    declared: Declared,
    anchors: Sequence[HtmlElement],
    container: HtmlElement,
    options: ExtractOptions,
    *,
    whole: bool = False,
) -> ChosenPictures:
    """Choose the content pictures, each with its caption.

    `anchors` hold the kept text. With `whole` they are roots that a user or a site extractor chose, so every real
    picture in them is taken, and none outside.
    """
    order = PageSequence(document.outline, anchors, declared.title_element, is_whole=whole)
    image_filter = ImageFilter(document, declared, order, options)
    found = _all_in(anchors, order, image_filter) if whole else Placement(order, image_filter, container).choose()
    images = without_duplicates(without_dividers(found) if options.remove_small_images and not whole else found, order)
    for image in images:
        if not image.captions and not image.is_inline:
            image.captions = ([] if whole else find_unnamed_caption(image, order)) or caption_in_attribute(image)
    foreign = find_foreign_galleries(images, order, image_filter) if not whole and options.remove_low_scoring else []
    in_foreign = {img for gallery in foreign for img in gallery.iter()}
    images = [image for image in images if image.element not in in_foreign]
    removals = []
    if options.debug:
        reasons = {image.element: "repeated picture" for image in found} | image_filter.rejections
        reasons |= dict.fromkeys(in_foreign, "picture in another story's gallery")
        removals = _explain(order, {image.element for image in images}, reasons)
    return ChosenPictures(write_pictures(images, order), foreign, removals)


def _all_in(roots: Sequence[HtmlElement], order: PageSequence, image_filter: ImageFilter) -> list[PageImage]:
    inside = {element for root in roots for element in root.iter()}
    images = [
        image
        for position in order.image_positions
        if order.sequence[position] in inside and (image := image_filter.image_at(position))
    ]
    for image in images:
        image.texts_before = image.position + 1  # the text between two pictures has no position of its own here
        image.captions = [caption for caption in image.captions if caption in inside]
    return images


def _explain(order: PageSequence, kept: set[HtmlElement], reasons: dict[HtmlElement, str]) -> list[RemovedPart]:
    image_elements = (
        order.sequence[position] for position in order.image_positions if order.sequence[position] not in kept
    )
    return [
        removal(img, reasons.get(img, "picture away from the content"), image.url)
        for img in image_elements
        if (image := read_image(img))
    ]
