"""Read a page's pictures, and tell from their own markup which are no part of the content."""

from bisect import bisect
from itertools import islice

from lxml.html import HtmlElement

from ..document import Document
from ..findings import Declared
from ..options import ExtractOptions
from ..urls import is_home
from . import names
from .addresses import identity, is_drawing, is_tracker, stem_of
from .captions import find_captions
from .layout import Layout
from .marks import BIT, CLUTTER, CLUTTER_KINDS, DOUBTFUL, GALLERY, HIDDEN, ICON, SUSPECT, marks_of
from .shots import Shot, read_shot
from .teasers import Teasers

_LARGEST_ICON = 64
_THICKEST_RULE = 12  # a line or a spacer, however long it is
_LARGEST_NAMED_ICON = 200
_LARGEST_THUMBNAIL = 130  # outside the text's own paragraphs
_NARROWEST_WIDE = 500
_SHORTEST_DISTINCT_STEM = 6
_TEXT_TAGS = frozenset({"p", "figure", "td", "li", "dd", "dt"})
_BANNER_SIZES = {tuple(map(float, size.split("x"))) for size in names.BANNER_SIZES.split()}
_ADVERTISEMENT_LABELS = frozenset(names.ADVERTISEMENT_LABELS.split())


class Judge:
    """Reads each picture once, and only when asked: most of a page's pictures are too far from its text to matter."""

    def __init__(self, document: Document, declared: Declared, layout: Layout, options: ExtractOptions) -> None:
        self.faults: dict[HtmlElement, str] = {}
        self._document = document
        self._layout = layout
        self._options = options
        self._goes_by_names = options.remove_partial_selectors and not layout.is_whole
        self._teasers = Teasers(layout)
        self._shots: dict[int, Shot | None] = {}
        self._own_urls = {url.rstrip("/") for url in (document.url, declared.metadata.canonical_url) if url}
        self._lead = declared.metadata.image or ""
        self._lead_stem = stem_of(self._lead)
        if "logo" in self._lead_stem and is_drawing(self._lead):  # the site's, for want of a picture
            self._lead = self._lead_stem = ""

    def shot(self, stop: int) -> Shot | None:
        """The picture at this stop of the layout, unless its markup speaks against it."""
        if stop not in self._shots:
            found = self._read(stop)
            if isinstance(found, str):
                self.faults[self._layout.stops[stop]] = found
            self._shots[stop] = None if isinstance(found, str) else found
        return self._shots[stop]

    def _read(self, stop: int) -> Shot | str:
        image = self._layout.stops[stop]
        around = self._layout.marks_around(image)
        if around & HIDDEN and not around & GALLERY and self._options.remove_hidden_elements:
            return "hidden picture"
        if fault := self._named_fault(around):
            return fault
        shot = read_shot(image)
        if shot is None:
            return "picture without a real address"
        if self._options.remove_small_images and _is_tiny(shot):
            return "small image"
        shot.stop, shot.place = stop, bisect(self._layout.text_stops, stop)
        shot.captions = [] if shot.is_inline else find_captions(shot, self._layout)
        return self._fault(shot, around) or shot

    def _fault(self, shot: Shot, around: int) -> str | None:
        is_shown_later = "lazy" in shot.image.get("class", "") or around & GALLERY or shot.url != shot.image.get("src")
        if shot.marks & HIDDEN and not is_shown_later and self._options.remove_hidden_elements:
            return "hidden picture"
        if shot.is_inline or self._layout.is_whole:
            return None
        if self._options.remove_small_images and not shot.captions and self._is_icon(shot, around):
            return "small image"
        if shot.alt.lower() in _ADVERTISEMENT_LABELS or (shot.link and self._is_banner(shot)):
            return "advertisement picture"
        if self._goes_by_names and self._is_doubtful(shot, shot.marks | around):
            return "picture named as clutter"
        leads_away = self.leads_away(shot)
        if self._teasers.is_teaser(shot, leads_away) and (leads_away or not self.is_declared_lead(shot)):
            return "teaser picture"
        return self._named_fault(shot.marks)

    def _is_doubtful(self, shot: Shot, marks: int) -> bool:
        if not marks & (DOUBTFUL | SUSPECT) and "logo" not in shot.alt.lower().split()[-2:]:
            return False
        if self.leads_away(shot):
            return not (shot.captions and self.is_declared_lead(shot))
        is_wide = marks & SUSPECT and not marks & DOUBTFUL and (shot.width or shot.file_width or 0) >= _NARROWEST_WIDE
        return not (is_wide or shot.captions or self.is_declared_lead(shot))

    def _named_fault(self, marks: int) -> str | None:
        if marks & CLUTTER and self._goes_by_names:
            return next(f"{kind} picture" for kind in CLUTTER_KINDS if marks & BIT[kind])
        return None

    def _is_icon(self, shot: Shot, around: int) -> bool:
        side = max(shot.width or 0, shot.height or 0) or shot.file_width or 0
        if side > _LARGEST_NAMED_ICON:
            return False
        if shot.marks & ICON or shot.alt.lower() == "icon":
            return True
        parent = shot.outer.getparent()
        if parent is not None and marks_of(parent) & ICON and not around & GALLERY:
            return bool(side) or is_drawing(shot.url)
        if 0 < side <= _LARGEST_THUMBNAIL or (".svg" in shot.url and not shot.alt):
            near = islice(shot.outer.iterancestors(), 3)
            return not any(each.tag in _TEXT_TAGS or each in self._layout.anchors for each in near)
        return False

    def _is_banner(self, shot: Shot) -> bool:
        return (shot.width, shot.height) in _BANNER_SIZES or is_tracker(shot.link or "")

    def stands_in_promotion(self, shot: Shot) -> bool:
        if shot.captions or shot.is_inline or not self._teasers.is_in_promotion(shot) or self.is_declared_lead(shot):
            return False
        self.faults[shot.image] = "picture in a box that was left out"
        return True

    def may_be_declared_lead(self, stop: int) -> bool:
        """A quick look, which spares reading the picture."""
        values = self._layout.stops[stop].values()
        return bool(self._lead_stem) and self._lead_stem in " ".join(values).lower()

    def is_declared_lead(self, shot: Shot) -> bool:
        """Whether the page names this picture as its own, in Open Graph or JSON-LD."""
        stem = self._lead_stem
        if len(stem) >= _SHORTEST_DISTINCT_STEM and not stem.isalpha():
            return stem in shot.url.lower() or stem in shot.shown_url.lower()
        return bool(stem) and identity(self._lead) == identity(self._document.resolve(shot.url) or "")

    def leads_away(self, shot: Shot) -> bool:
        if shot.link is None:
            return False
        # Resolving is slow, and leaves a plain last step as it is.
        step = shot.link.rstrip("/").rpartition("/")[2]
        is_plain = step[-1:].isalnum() and step.isprintable() and ":" not in step and "?" not in step
        if is_plain and not any(step in url for url in self._own_urls):
            return True
        return (self._document.resolve(shot.link) or "").rstrip("/") not in self._own_urls

    def leads_home(self, shot: Shot) -> bool:
        return shot.link is not None and is_home(shot.link)


def _is_tiny(shot: Shot) -> bool:
    sides = [side for side in (shot.width, shot.height) if side is not None]
    if not sides and shot.file_width:
        sides = [shot.file_width]
    is_small = bool(sides) and (max(sides) <= _LARGEST_ICON or min(sides) <= _THICKEST_RULE)
    return not shot.is_inline and (is_small or is_tracker(shot.url))
