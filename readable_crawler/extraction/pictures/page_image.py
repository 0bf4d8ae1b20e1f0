"""Read one picture from its markup: its best real URL, its size and its link."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from . import hint_words
from .hints import EMOJI, FORMULA, PLACEHOLDER, hints_of
from .image_urls import hints_of_url, identity, is_picture_file, is_placeholder, is_preview, is_usable, size_in_url
from .srcset import SrcsetEntry, parse_srcset

_USUAL_WIDTH = 640  # assumed for a width that is not stated, to rank `2x` against `1000w`
_WIDEST_THUMBNAIL = 320  # up to here, the file that a picture links to is the better one
_LARGEST_RATIO_TERM = 21  # width="16" height="9" on a large picture is its shape, not its size
_WIDE_ENOUGH = 1_600  # past it, the other formats of a <picture> are not worth reading
_MOST_SOURCES = 40
_LINK_REACH = 6
_WRAPPERS = frozenset({"picture", "noscript", "amp-img", "amp-anim"})
_LAZY_SOURCES = hint_words.LAZY_SOURCES.split()
_LAZY_NAMES = frozenset(_LAZY_SOURCES)
_NOT_A_SOURCE = lazy_pattern("|".join(hint_words.NOT_SOURCES.split()))
_SOURCE_NAME = lazy_pattern("src|original|lazy|url")
_URL = lazy_pattern(r"(?:https?:)?/\S+$")
_LENGTH = lazy_pattern(r"\s*(\d{1,6}(?:\.\d+)?)\s*(?:px)?\s*$")
_STYLED_LENGTH = lazy_pattern(r"(?<![\w-])(width|height)\s*:\s*(\d{1,6}(?:\.\d+)?)(px|r?em)", re.IGNORECASE)
_PIXELS_AN_EM = 16
_BACKGROUND = lazy_pattern(r"url\(\s*+['\"]?([^'\")]{1,2000})")
_MIN_WIDTH = lazy_pattern(r"min-width\s*:\s*(\d{1,5})")
_PICTOGRAPHS = lazy_pattern("[\u200d\u20e3\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]{1,12}")


@dataclass(slots=True, eq=False)
class PageImage:
    """An image in the page's markup, before it is known to be content."""

    element: HtmlElement
    outer: HtmlElement  # the image with its <picture> or <noscript>
    url: str
    shown_url: str  # what `src` names, if that is real
    alt: str
    width: float | None  # as it is shown
    height: float | None
    file_width: float | None  # of the file at `url`
    hints: int
    link: str | None  # the page that it leads to
    is_fallback: bool  # it stands in <noscript>
    position: int = 0  # in the reading order
    texts_before: int = 0  # how many pieces of kept text come before it
    captions: list[HtmlElement] = field(default_factory=list)
    repeated_captions: list[HtmlElement] = field(default_factory=list)  # those of its duplicates

    @property
    def is_inline(self) -> bool:
        """An emoji or a formula. It takes the place of text, so it may be small and may repeat."""
        return bool(self.hints & (EMOJI | FORMULA))


def read_image(element: HtmlElement) -> PageImage | None:
    """None if the markup names no real file."""
    outer, is_fallback = _outer(element)
    width, height = _stated_size(element)
    source = element.get("src", "").strip()
    shown = source if is_usable(source) and not is_placeholder(source) else ""
    preview = shown if shown and is_preview(shown) else ""
    real = "" if preview else shown
    plain = _lazy_source(element, bool(real)) or real
    url, file_width = _largest(element, outer, plain, width)
    url = url or (preview and (_source_on_wrapper(outer) or preview))
    if not url and element.get("alt") and (width or 0) > _WIDEST_THUMBNAIL and is_usable(source):
        url = source  # described and large, so a real picture that is only named like a placeholder
    if not url:
        return None
    if url != source and _is_placeholder_size(max(width or 0, height or 0), url, file_width):
        width = height = None
    if width is None and height is None and file_width is None:
        width, height = size_in_url(url)
    alt = " ".join(element.get("alt", "").split())
    hints = hints_of(element) | hints_of_url(url) | (EMOJI if _PICTOGRAPHS.fullmatch(alt) else 0)
    link = _link(outer)
    if link and (is_picture_file(link) or (link.startswith("http") and identity(link) == identity(url))):
        if is_usable(link) and (url == preview or (file_width or width or _USUAL_WIDTH) <= _WIDEST_THUMBNAIL):
            url, width, height, file_width = link, None, None, None
        link = None
    if url == preview or url.startswith("data:") or "blur(" in element.get("style", ""):
        hints |= PLACEHOLDER
    return PageImage(
        element, outer, url, shown or plain or url, alt, width, height, file_width, hints, link, is_fallback
    )


def _is_placeholder_size(side: float, url: str, file_width: float | None) -> bool:
    """Whether a tiny stated size is that of the placeholder, or only a shape, and not the picture's own."""
    if file_width:
        return side <= _LARGEST_RATIO_TERM and file_width > _WIDEST_THUMBNAIL
    return side <= 1 and is_picture_file(url) and ".gif" not in url


def _outer(element: HtmlElement) -> tuple[HtmlElement, bool]:
    outer, is_fallback = element, False
    for parent in islice(element.iterancestors(), _MOST_SOURCES):
        is_fallback |= parent.tag == "noscript"
        if parent.tag not in _WRAPPERS or _holds_several(parent):
            break
        outer = parent
    return outer, is_fallback


def _holds_several(wrapper: HtmlElement) -> bool:
    return len(list(islice(wrapper.iter("img", "p", "figcaption"), 2))) > 1


def _stated_size(element: HtmlElement) -> tuple[float | None, float | None]:
    size = {}
    for name in ("width", "height"):
        if (value := element.get(name)) and (found := _LENGTH.match(value)):
            size[name] = float(found[1])
    for name, number, unit in _STYLED_LENGTH.findall(style) if (style := element.get("style")) else ():
        if float(number) or not size.get(name.lower()):  # a script unfolds height:0
            size[name.lower()] = float(number) * (1 if unit.lower() == "px" else _PIXELS_AN_EM)
    return size.get("width"), size.get("height")


def _lazy_source(element: HtmlElement, has_source: bool) -> str | None:
    if has_source and _LAZY_NAMES.isdisjoint(element.keys()) and "lazy" not in element.get("class", ""):
        return None
    attributes = dict(element.items())
    values = [attributes[name] for name in _LAZY_SOURCES if name in attributes]
    if not has_source or "lazy" in attributes.get("class", ""):
        values += _other_sources(attributes, has_source)
    for value in map(str.strip, values):
        if widths := "{width}" in value and re.findall(r"\d{2,4}", attributes.get("data-widths", "")):
            value = value.replace("{width}", max(widths, key=int))
        if ("/" in value or "." in value) and is_usable(value) and not is_placeholder(value):
            return value
    return None


def _source_on_wrapper(outer: HtmlElement) -> str | None:
    """A script may replace a preview with the picture that the box around it names."""
    boxes = (box for box in islice(outer.iterancestors(), 2) if not _holds_several(box))
    values = (
        value
        for box in boxes
        for name, value in box.items()
        if name.startswith("data-") and not _NOT_A_SOURCE.search(name)
    )
    return next((value for value in values if is_picture_file(value) and " " not in value and is_usable(value)), None)


def _other_sources(attributes: dict[str, str], has_source: bool) -> Iterator[str]:
    for name, value in attributes.items():
        if name == "style":
            yield from () if has_source else _BACKGROUND.findall(value)
        elif name != "src" and "srcset" not in name and not _NOT_A_SOURCE.search(name) and " " not in value.strip():
            named = _SOURCE_NAME.search(name)
            if (is_picture_file(value) and (named or not has_source)) or (named and _URL.match(value)):
                yield value


def _largest(element: HtmlElement, outer: HtmlElement, plain: str, width: float | None) -> tuple[str, float | None]:
    """The widest file on offer, and its width where that is stated. On a tie, the <img> wins."""
    usual = width if width and width > _LARGEST_RATIO_TERM else _USUAL_WIDTH
    best, best_width, best_rank = plain, None, 0.0
    picture = outer if outer is not element or element.tag == "picture" else element.getparent()
    parts = islice(picture.iter(), _MOST_SOURCES) if picture is not None and picture.tag in _WRAPPERS else ()
    for holder in (element, *(part for part in parts if part.tag == "source")):
        if best_rank >= _WIDE_ENOUGH:
            break
        srcsets = [holder.get(name, "") for name in holder.keys() if name.endswith("srcset")]  # noqa: SIM118
        if not srcsets or "dark" in (media := holder.get("media", "")) or holder.get("type") == "image/jxl":
            continue
        wide_screen = _MIN_WIDTH.search(media)
        for srcset in dict.fromkeys(srcsets):
            for url, stated, density in sorted(parse_srcset(srcset), key=_size_of, reverse=True):
                rank = stated or (density or 1) * (max(usual, int(wide_screen[1]) + 1) if wide_screen else usual)
                if not stated and ((plain and rank <= usual) or (best and "max-width" in media and not wide_screen)):
                    continue
                if rank > best_rank and is_usable(url) and not is_placeholder(url):
                    best, best_width, best_rank = url, stated, rank
    if plain and best_width and width and best_width < width and (size_in_url(plain)[0] or width) > best_width:
        return plain, width
    return best, best_width


def _size_of(candidate: SrcsetEntry) -> float:
    return candidate.width or candidate.density or 1


def _link(outer: HtmlElement) -> str | None:
    for parent in islice(outer.iterancestors(), _LINK_REACH):
        if parent.tag == "a":
            href = parent.get("href", "").strip()
            return None if href.startswith(("#", "javascript:")) else href or None
    return None
