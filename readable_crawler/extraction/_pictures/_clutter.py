"""Tell from a picture's own markup that it is no part of the content."""

from collections import defaultdict
from functools import cached_property
from itertools import islice

from lxml.html import HtmlElement

from .._document import Document
from .._findings import Declared
from .._options import ExtractOptions
from . import _names
from ._addresses import identity, is_tracker, stem_of
from ._layout import Layout, visible_text, weight_of
from ._marks import BIT, CLUTTER, CLUTTER_KINDS, DOUBTFUL, GALLERY, HIDDEN, ICON, STAND_IN
from ._shots import Shot

_LARGEST_ICON = 64
_THICKEST_RULE = 12  # a line or a spacer, however long it is
_LARGEST_NAMED_ICON = 200
_SHORTEST_HEADLINE = 15
_SHORTEST_DISTINCT_STEM = 6
_CARD_LEVELS = 5
_MOST_CARD_ELEMENTS = 60
_BANNER_SIZES = {tuple(map(float, size.split("x"))) for size in _names.BANNER_SIZES.split()}
_ADVERTISEMENT_LABELS = frozenset(_names.ADVERTISEMENT_LABELS.split())


def is_small(shot: Shot) -> bool:
    sides = [side for side in (shot.width, shot.height) if side is not None] or [shot.file_width or 0] * bool(
        shot.file_width
    )
    if shot.is_inline:
        return False
    if shot.marks & ICON and not shot.captions and max(sides, default=0) <= _LARGEST_NAMED_ICON:
        return True
    return is_tracker(shot.url) or (bool(sides) and (max(sides) <= _LARGEST_ICON or min(sides) <= _THICKEST_RULE))


class Judge:
    def __init__(self, document: Document, declared: Declared, layout: Layout, options: ExtractOptions) -> None:
        self._document = document
        self._layout = layout
        self._options = options
        self._lead = declared.metadata.image
        self._own_urls = {url.rstrip("/") for url in (document.url, declared.metadata.canonical_url) if url}
        self._headlines: dict[str, bool] = {}

    def is_declared_lead(self, shot: Shot) -> bool:
        """Whether the page names this picture as its own, in Open Graph or JSON-LD."""
        if not self._lead:
            return False
        stem = stem_of(self._lead)
        is_distinct = len(stem) >= _SHORTEST_DISTINCT_STEM and (not stem.isalpha() or stem == stem_of(shot.url))
        return (is_distinct and stem in shot.url.lower()) or identity(self._lead) == identity(shot.url)

    def fault_around(self, image: HtmlElement) -> str | None:
        """What the boxes around a picture say against it. This needs no reading of the picture, so it comes first."""
        return self._named_fault(self._layout.marks_around(image))

    def fault(self, shot: Shot) -> str | None:
        around = self._layout.marks_around(shot.image)
        if self._options.remove_small_images and is_small(shot):
            return "small image"
        if fault := self._named_fault(shot.marks):
            return fault
        is_shown_later = shot.marks & STAND_IN or shot.url != shot.image.get("src")
        hidden = around & HIDDEN or (shot.marks & HIDDEN and not is_shown_later)
        if hidden and self._options.remove_hidden_elements and not around & GALLERY:
            return "hidden picture"
        if shot.is_inline:
            return None
        if shot.alt.lower() in _ADVERTISEMENT_LABELS or (shot.link and self._is_banner(shot)):
            return "advertisement"
        if self._is_teaser(shot):
            return "teaser picture"
        is_doubtful = (shot.marks | around) & DOUBTFUL and self._options.remove_partial_selectors
        if is_doubtful and not (shot.captions and not self.leads_away(shot)) and not self.is_declared_lead(shot):
            return "picture named as clutter"
        return None

    def leads_away(self, shot: Shot) -> bool:
        return shot.link is not None and (self._document.resolve(shot.link) or "").rstrip("/") not in self._own_urls

    def _named_fault(self, marks: int) -> str | None:
        if marks & CLUTTER and self._options.remove_partial_selectors:
            return next(f"{kind} picture" for kind in CLUTTER_KINDS if marks & BIT[kind])
        return None

    def _is_banner(self, shot: Shot) -> bool:
        return (shot.width, shot.height) in _BANNER_SIZES or is_tracker(shot.link or "")

    def _is_teaser(self, shot: Shot) -> bool:
        """A picture that goes with a headline which was not kept, and which leads to another page."""
        if shot.link and self.leads_away(shot) and not shot.captions and self._has_headline(shot.link):
            return True
        for card in islice(shot.outer.iterancestors(), _CARD_LEVELS):
            if card in self._layout.text_holders or self._layout.is_main(card):
                return False
            if len(list(islice(card.iter(), _MOST_CARD_ELEMENTS))) == _MOST_CARD_ELEMENTS:
                return False
            in_captions = {part for caption in shot.captions for part in caption.iter("a")}
            for link in card.iter("a"):
                if link not in in_captions and self._is_headline(link, card, shot):
                    return True
        return False

    def _is_headline(self, link: HtmlElement, card: HtmlElement, shot: Shot) -> bool:
        href = link.get("href", "#")
        if href.startswith(("#", "javascript:")) or (link in self._layout.picture_holders and not shot.link):
            return False
        captions = sum(weight_of(visible_text(caption)) for caption in shot.captions)
        words = weight_of(visible_text(link)) - (captions if link in self._layout.picture_holders else 0)
        in_heading = any(
            str(each.tag) in ("h2", "h3", "h4", "h5") for each in (link.getparent(), *link) if each is not None
        )
        return words >= _SHORTEST_HEADLINE and (in_heading or 3 * words >= weight_of(visible_text(card)) - captions)

    def _has_headline(self, href: str) -> bool:
        if href not in self._headlines:
            self._headlines[href] = any(
                weight_of(visible_text(link)) >= _SHORTEST_HEADLINE and not self._is_kept(link)
                for link in self._links[href]
            )
        return self._headlines[href]

    def _is_kept(self, link: HtmlElement) -> bool:
        near = islice(link.iterancestors(), 3)
        return link in self._layout.text_holders or any(each in self._layout.anchors for each in near)

    @cached_property
    def _links(self) -> dict[str, list[HtmlElement]]:
        links = defaultdict(list)
        for link in self._layout.root.iter("a"):
            links[link.get("href", "").strip()].append(link)
        return links
