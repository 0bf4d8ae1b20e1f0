"""Keep one of each picture that a page gives several times: for <noscript>, for phones, or in a looping gallery."""

from collections import Counter
from itertools import islice, takewhile

from lxml.html import HtmlElement

from .hints import CLONE, GALLERY, HIDDEN, PLACEHOLDER, SUSPECT, hints_of
from .image_urls import identity, is_graphic_file, is_preview, stem_of
from .page_image import PageImage
from .reading_order import PageSequence, has_children_over
from .visible import visible_text

_MOST_IN_PAIR_BOX = 3  # the two, and a caption or a spacer
_MOST_PAIR_LEVELS = 4
_MOST_GALLERY_LEVELS = 12
_NEAR_PLACES = 2
_TALLEST_DIVIDER = 200
_FEWEST_DIVIDERS = 3  # a picture that stands in so many places is a divider


def without_duplicates(images: list[PageImage], order: PageSequence) -> list[PageImage]:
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
        if duplicate is None and kept and _is_placeholder_pair(kept[-1], image, order):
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


def _is_repeat(first: PageImage, second: PageImage, order: PageSequence) -> bool:
    """An author may show a picture again further down; a template repeats it on the spot, as a lead or in a gallery."""
    if first.url != second.url and first.captions and second.captions and first.texts_before:
        return visible_text(first.captions[0]) == visible_text(second.captions[0])
    is_near = abs(second.texts_before - first.texts_before) <= _NEAR_PLACES
    if first.texts_before == 0 or is_near or second.is_fallback:
        return True
    galleries = [_gallery_of(image, order) for image in (first, second)]
    is_shown_again = None not in galleries and galleries[0] is not galleries[1]
    is_shown_again = is_shown_again and not order.hints_around(second.element) & (HIDDEN | SUSPECT | CLONE)
    return galleries != [None, None] and not is_shown_again


def _gallery_of(image: PageImage, order: PageSequence) -> HtmlElement | None:
    """The outermost box around it that is named as a gallery."""
    inside = takewhile(lambda each: order.hints_around(each) & GALLERY, image.element.iterancestors())
    boxes = list(islice(inside, _MOST_GALLERY_LEVELS))
    return (boxes or [image.element])[-1].getparent() if order.hints_around(image.element) & GALLERY else None


def _is_placeholder_pair(first: PageImage, second: PageImage, order: PageSequence) -> bool:
    """Two neighbours with different URLs, of which a browser shows only one."""
    if first.is_inline or (first.alt and second.alt and first.alt != second.alt):
        return False
    if first.texts_before != second.texts_before and not order.is_whole:
        return False
    if second.is_fallback and not first.is_fallback and first.outer.getnext() is second.outer:
        return True
    differs = (_own_hints(first) ^ _own_hints(second)) & (PLACEHOLDER | HIDDEN)
    if first.is_fallback == second.is_fallback and not differs:
        return False
    return _are_alone_together(first, second, is_same_file=stem_of(first.url) == stem_of(second.url))


def _own_hints(image: PageImage) -> int:
    """With those of a wrapper that holds nothing else."""
    parent = image.outer.getparent()
    return image.hints | (0 if parent is None or has_children_over(parent, 1) else hints_of(parent) & PLACEHOLDER)


def _are_alone_together(first: PageImage, second: PageImage, *, is_same_file: bool) -> bool:
    """Whether one small box holds both. Different files must not be in figures or links of their own."""
    around_second = list(islice(second.outer.iterancestors(), _MOST_PAIR_LEVELS))
    for box in islice(first.outer.iterancestors(), _MOST_PAIR_LEVELS):
        if box in around_second:
            is_small = is_same_file or not has_children_over(box, _MOST_IN_PAIR_BOX)
            return is_small and (first.texts_before == second.texts_before or not visible_text(box, 0))
        if box.tag in ("figure", "a", "li", "td", "p") and not is_same_file:
            break
    return False


def _merge(kept: PageImage, duplicate: PageImage) -> None:
    is_wider = (duplicate.file_width or duplicate.width or 0) > (kept.file_width or kept.width or float("inf"))
    is_real = _own_hints(kept) & ~_own_hints(duplicate) & PLACEHOLDER and kept.url == kept.element.get("src")
    if (
        (is_wider and not is_preview(duplicate.url))
        or is_real
        or (duplicate.is_fallback and kept.url == kept.element.get("src"))
    ):
        kept.url, kept.file_width = duplicate.url, duplicate.file_width
        kept.width, kept.height = duplicate.width, duplicate.height
    kept.alt = kept.alt or duplicate.alt
    kept.repeated_captions += duplicate.captions if kept.captions else []
    kept.captions = kept.captions or duplicate.captions
