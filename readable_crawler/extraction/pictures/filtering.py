"""Reject images whose own markup shows that they are icons, advertisements, teasers or other clutter."""

from bisect import bisect
from collections.abc import Callable
from functools import cache, partial
from itertools import islice

from lxml.html import HtmlElement

from ..document import Document
from ..domains import registrable_domain
from ..findings import Declared
from ..length import text_length
from ..options import ExtractOptions
from ..urls import is_home, is_web_url, origin_of, without_fragment
from . import hint_words
from .captions import find_captions
from .hints import BIT, CLUTTER, CLUTTER_KINDS, DOUBTFUL, GALLERY, HIDDEN, ICON, SUSPECT, hints_of
from .image_urls import identity, is_graphic_file, is_picture_file, is_tracker, stem_of
from .page_image import PageImage, read_image
from .reading_order import PageSequence
from .teasers import Teasers

_LARGEST_ICON = 64
_THICKEST_RULE = 12  # a line or a spacer, however long it is
_LARGEST_NAMED_ICON = 200
_LARGEST_THUMBNAIL = 130  # outside the text's own paragraphs
_NARROWEST_WIDE = 500
_LONGEST_ICON_LABEL = 20
_SHORTEST_DISTINCT_STEM = 6
_TEXT_TAGS = frozenset({"p", "figure", "td", "li", "dd", "dt"})
_BANNER_SIZES = {tuple(map(float, size.split("x"))) for size in hint_words.BANNER_SIZES.split()}
_ADVERTISEMENT_LABELS = frozenset(hint_words.ADVERTISEMENT_LABELS.split())


class ImageFilter:
    """Reads each picture once, and only when asked: most of a page's pictures are too far from its text to matter."""

    def __init__(self, document: Document, declared: Declared, order: PageSequence, options: ExtractOptions) -> None:
        self.rejections: dict[HtmlElement, str] = {}
        self._resolve = cache(lambda href: document.resolve(href) or "")
        self._order = order
        self._options = options
        self._uses_names = options.remove_partial_selectors and not order.is_whole
        self._images: dict[int, PageImage | None] = {}
        self._own_urls = {url.rstrip("/") for url in (document.url, declared.metadata.canonical_url) if url}
        # Not a method: the reference cycle would keep the page's tree alive until the next garbage collection.
        self._leaves_site = partial(_leaves_site, self._resolve, self._own_urls)
        self._teasers = Teasers(order, self._leaves_site)
        self._lead = declared.metadata.image or ""
        self._lead_stem = stem_of(self._lead)
        if "logo" in self._lead_stem and is_graphic_file(self._lead):  # the site's default, not this page's picture
            self._lead = self._lead_stem = ""

    def image_at(self, position: int) -> PageImage | None:
        """The image at this position of the reading order, or None if it is rejected."""
        if position not in self._images:
            found = self._read(position)
            if isinstance(found, str):
                self.rejections[self._order.sequence[position]] = found
            self._images[position] = None if isinstance(found, str) else found
        return self._images[position]

    def _read(self, position: int) -> PageImage | str:
        img = self._order.sequence[position]
        around = self._order.hints_around(img)
        if around & HIDDEN and not around & GALLERY and self._options.remove_hidden_elements:
            return "hidden picture"
        if reason := self._reason_from_names(around):
            return reason
        image = read_image(img)
        if image is None:
            return "picture without a real address"
        if self._options.remove_small_images and _is_tiny(image):
            return "small image"
        image.position, image.texts_before = position, bisect(self._order.text_positions, position)
        image.captions = [] if image.is_inline else find_captions(image, self._order)
        return self._reason_to_reject(image, around) or image

    def _reason_to_reject(self, image: PageImage, around: int) -> str | None:
        is_shown_later = (
            "lazy" in image.element.get("class", "") or around & GALLERY or image.url != image.element.get("src")
        )
        if image.hints & HIDDEN and not is_shown_later and self._options.remove_hidden_elements:
            return "hidden picture"
        if image.is_inline or self._order.is_whole:
            return None
        if self._options.remove_small_images and not image.captions and self._is_icon(image, around):
            return "small image"
        if image.alt.lower() in _ADVERTISEMENT_LABELS or (image.link and self._is_banner(image)):
            return "advertisement picture"
        if self._uses_names and self._is_doubtful(image, image.hints | around):
            return "picture named as clutter"
        leads_away = self.leads_away(image)
        is_teaser = self._teasers.is_teaser(image, leads_away) and (leads_away or not self.is_declared_lead(image))
        if is_teaser and not self._teasers.illustrates_text(image):
            return "teaser picture"
        return self._reason_from_names(image.hints)

    def _is_doubtful(self, image: PageImage, hints: int) -> bool:
        if not hints & (DOUBTFUL | SUSPECT) and "logo" not in image.alt.lower().split()[-2:]:
            return False
        if self.leads_away(image):
            return not (image.captions and self.is_declared_lead(image))
        is_content = hints & SUSPECT and not hints & DOUBTFUL and self._looks_like_content(image)
        return not (is_content or image.captions or self.is_declared_lead(image))

    def _looks_like_content(self, image: PageImage) -> bool:
        """It is wide, or it stands in the text's own flow and is neither small nor a graphic without a description."""
        width = image.width or image.file_width
        if width and width >= _NARROWEST_WIDE:
            return True
        is_picture = (
            width >= _LARGEST_NAMED_ICON
            if width
            else not is_graphic_file(image.url) or text_length(image.alt) > _LONGEST_ICON_LABEL
        )
        return is_picture and self._order.is_in_text(image.element)

    def _reason_from_names(self, hints: int) -> str | None:
        if hints & CLUTTER and self._uses_names:
            return next(f"{kind} picture" for kind in CLUTTER_KINDS if hints & BIT[kind])
        return None

    def _is_icon(self, image: PageImage, around: int) -> bool:
        side = max(image.width or 0, image.height or 0) or image.file_width or 0
        if side > _LARGEST_NAMED_ICON:
            return False
        if image.hints & ICON or image.alt.lower() == "icon":
            return True
        parent = image.outer.getparent()
        if parent is not None and hints_of(parent) & ICON and not around & GALLERY:
            return bool(side) or is_graphic_file(image.url)
        if 0 < side <= _LARGEST_THUMBNAIL or (".svg" in image.url and not image.alt):
            near = list(islice(image.outer.iterancestors(), 3))
            if not side and not image.link and self._order.box_of(image.element) in self._order.main:
                return not self._order.is_in_text(image.element)  # a diagram between paragraphs
            return not any(each.tag in _TEXT_TAGS or each in self._order.anchors for each in near)
        return False

    def _is_banner(self, image: PageImage) -> bool:
        return (image.width, image.height) in _BANNER_SIZES or is_tracker(image.link or "")

    def is_in_promotion(self, image: PageImage) -> bool:
        if (
            image.captions
            or image.is_inline
            or not self._teasers.is_in_promotion(image)
            or self.is_declared_lead(image)
            or self._teasers.illustrates_text(image)
        ):
            return False
        self.rejections[image.element] = "picture in a box that was left out"
        return True

    def may_be_declared_lead(self, position: int) -> bool:
        """A cheap test that rules out most images without reading them."""
        values = self._order.sequence[position].values()
        return bool(self._lead_stem) and self._lead_stem in " ".join(values).lower()

    def is_declared_lead(self, image: PageImage) -> bool:
        """Whether the page names this picture as its own, in Open Graph or JSON-LD."""
        stem = self._lead_stem
        if len(stem) >= _SHORTEST_DISTINCT_STEM and not stem.isalpha():
            return stem in image.url.lower() or stem in image.shown_url.lower()
        return bool(stem) and identity(self._lead) == identity(self._resolve(image.url))

    def leads_away(self, image: PageImage) -> bool:
        return image.link is not None and self._resolve(image.link).rstrip("/") not in self._own_urls

    def is_other_article(self, href: str) -> bool:
        """Whether a link leads to a page of this site that is neither this one nor below it."""
        url = without_fragment(self._resolve(href)).partition("?")[0].rstrip("/") if href else ""
        is_page = bool(url) and not href.startswith(("#", "javascript:")) and not is_picture_file(href)
        is_own = any(f"{url}/".startswith(own.partition("?")[0] + "/") for own in self._own_urls)
        return is_page and not is_own and not self._leaves_site(href)

    def leads_home(self, image: PageImage) -> bool:
        return image.link is not None and is_home(image.link)


def _leaves_site(resolve: Callable[[str], str], own_urls: set[str], href: str) -> bool:
    url = resolve(href)
    return is_web_url(url) and not any(is_web_url(own) and _domain(own) == _domain(url) for own in own_urls)


def _domain(url: str) -> str:
    return registrable_domain(origin_of(url)[1])


def _is_tiny(image: PageImage) -> bool:
    sides = [side for side in (image.width, image.height) if side is not None]
    if not sides and image.file_width:
        sides = [image.file_width]
    is_small = bool(sides) and (max(sides) <= _LARGEST_ICON or min(sides) <= _THICKEST_RULE)
    return not image.is_inline and (is_small or is_tracker(image.url))
