"""Keep one of each picture that a page gives several times: for <noscript>, for phones, or in a looping gallery."""

from collections import Counter

from .hints import CLONE, GALLERY, HIDDEN, PLACEHOLDER
from .image_urls import identity, is_graphic_file
from .page_image import PageImage
from .reading_order import ReadingOrder, has_children_over
from .visible import visible_text

_MOST_IN_PAIR_BOX = 3  # the two, and a caption or a spacer
_NEAR_PLACES = 2
_TALLEST_DIVIDER = 200
_FEWEST_DIVIDERS = 3  # a picture that stands in so many places is a divider


def without_duplicates(images: list[PageImage], order: ReadingOrder) -> list[PageImage]:
    """The first of each set of duplicates, with the best URL and the caption of any of them."""
    kept: list[PageImage] = []
    seen: dict[str, PageImage] = {}
    seen_shown: dict[str, PageImage] = {}
    # A looping gallery puts a copy of its last slide first, so copies are looked at last.
    for image in sorted(images, key=lambda image: bool(order.hints_around(image.element) & CLONE)):
        if image.is_inline:
            kept.append(image)
            continue
        # Different pictures may share one placeholder in `src`, so two `src` values are never compared.
        best, shown = identity(image.url), identity(image.shown_url)
        earlier = (seen.get(best), seen.get(shown), seen_shown.get(best))
        duplicate = next((each for each in earlier if each and _is_repeat(each, image, order)), None)
        if duplicate is None and kept and _is_placeholder_pair(kept[-1], image):
            duplicate = kept[-1]
        if duplicate is None:
            kept.append(image)
        else:
            _merge(duplicate, image)
        seen[best] = seen_shown[shown] = duplicate or image
    survivors = set(kept)
    return [image for image in images if image in survivors]


def without_dividers(images: list[PageImage]) -> list[PageImage]:
    graphics = [image for image in images if not image.is_inline and not image.captions and is_graphic_file(image.url)]
    uses = {(image.url, image.texts_before) for image in graphics if (image.height or 0) <= _TALLEST_DIVIDER}
    places = Counter(url for url, _ in uses)
    return [image for image in images if places[image.url] < _FEWEST_DIVIDERS or image.captions]


def _is_repeat(first: PageImage, second: PageImage, order: ReadingOrder) -> bool:
    """An author may show a picture again further down; a template repeats it on the spot, as a lead or in a gallery."""
    if first.url != second.url and first.captions and second.captions and first.texts_before:
        return visible_text(first.captions[0]) == visible_text(second.captions[0])
    is_near = abs(second.texts_before - first.texts_before) <= _NEAR_PLACES
    in_gallery = (order.hints_around(first.element) | order.hints_around(second.element)) & GALLERY
    return first.texts_before == 0 or is_near or bool(in_gallery) or second.is_fallback


def _is_placeholder_pair(first: PageImage, second: PageImage) -> bool:
    """Two neighbours with different URLs, of which a browser shows only one."""
    if first.is_inline or (first.alt and second.alt and first.alt != second.alt):
        return False
    if first.is_fallback == second.is_fallback:
        return bool((first.hints ^ second.hints) & (PLACEHOLDER | HIDDEN)) and _are_alone_together(first, second)
    return _are_alone_together(first, second) or (second.is_fallback and first.outer.getnext() is second.outer)


def _are_alone_together(first: PageImage, second: PageImage) -> bool:
    parent = first.outer.getparent()
    if parent is None or parent is not second.outer.getparent() or has_children_over(parent, _MOST_IN_PAIR_BOX):
        return False
    return first.texts_before == second.texts_before or not visible_text(parent, 0)


def _merge(kept: PageImage, duplicate: PageImage) -> None:
    is_wider = (duplicate.file_width or duplicate.width or 0) > (kept.file_width or kept.width or float("inf"))
    is_real = kept.hints & PLACEHOLDER and not duplicate.hints & PLACEHOLDER and kept.url == kept.element.get("src")
    if is_wider or is_real or (duplicate.is_fallback and kept.url == kept.element.get("src")):
        kept.url, kept.file_width = duplicate.url, duplicate.file_width
        kept.width, kept.height = duplicate.width, duplicate.height
    kept.alt = kept.alt or duplicate.alt
    kept.repeated_captions += duplicate.captions if kept.captions else []
    kept.captions = kept.captions or duplicate.captions
