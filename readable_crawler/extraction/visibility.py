"""Whether an element's markup hides it, and how.

Style sheets are not read, so well-known class names stand in for them. The reason is returned because each stage has
its own policy: a lazy picture, for one, is hidden only until it loads.
"""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import compress, count

from lxml.html import HtmlElement

from .class_words import LONGEST_ATTRIBUTE
from .memo import Memo
from .outline import Outline


class Hidden(IntEnum):
    """The ways to hide an element. One that is hidden in several ways gets the first."""

    SCREEN_READER_ONLY = auto()  # a class such as `sr-only`; no script ever shows it
    NOT_DISPLAYED = auto()  # `hidden`, `display: none`, a class such as `d-none`, a closed <dialog>
    TRANSPARENT = auto()  # `opacity: 0`
    OFF_SCREEN = auto()  # positioned far outside the window, or text with a font size of 0
    ARIA_HIDDEN = auto()  # hidden from screen readers only: it is in plain sight


_HIDING_ATTRIBUTES = frozenset({"hidden", "style", "aria-hidden"})
_NOT_DISPLAYED_CLASSES = frozenset(["hidden", "hide", "invisible", "d-none", "is-hidden", "u-hidden", "display-none"])
_SCREEN_READER_CLASS = re.compile(
    r"sr-only|visually-?hidden|screen-?reader|element-invisible|show-for-sr|assistive-text|a11y-hidden"
    r"|offscreen(?<!\Soffscreen)(?!\S)"
)
# Responsive classes that hide an element on a phone show it again in a wide window.
_SHOWN_WHEN_WIDE = re.compile(r"(?<!\S)(?:\w+:|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table|contents|visible)")
_CONDITIONAL_CLASS = re.compile(r"(?<!\S)(?:[^\s:]*:|not-)\S*")
_NOT_DISPLAYED_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_TRANSPARENT_STYLE = re.compile(r"(?<![\w-])opacity\s*:\s*0(?![.\d])")
_FAR_OFFSET_STYLE = re.compile(r"(?<![\w-])(?:left|top)\s*:\s*-(?:\d{4}|999)")
_NO_FONT_SIZE_STYLE = re.compile(r"(?<![\w-])font-size\s*:\s*0(?![.\d])")


def why_hidden(element: HtmlElement) -> Hidden | None:
    """How the element itself is hidden, if it is. Its ancestors are not asked."""
    reason = _BY_CLASS[element.get("class", "")]
    if reason:
        return reason
    if _HIDING_ATTRIBUTES.isdisjoint(element.keys()) and element.tag != "dialog":
        return None
    # A browser opens `until-found` on a search, as it does <details>.
    if element.get("hidden") not in (None, "until-found") or (element.tag == "dialog" and element.get("open") is None):
        return Hidden.NOT_DISPLAYED
    if (style := element.get("style")) and (reason := _by_style(style.lower(), element)):
        return reason
    return Hidden.ARIA_HIDDEN if element.get("aria-hidden") == "true" else None


def is_invisible(element: HtmlElement) -> bool:
    """Whether someone who looks at the page does not see the element. A transparent one usually fades in."""
    return why_hidden(element) not in (None, Hidden.TRANSPARENT, Hidden.ARIA_HIDDEN)


def find_hidden(outline: Outline) -> Iterator[tuple[int, Hidden]]:
    """The number of each hidden element of a page, in no particular order, and how it is hidden."""
    attributes = outline.by_attribute
    candidates = set(outline.places("dialog")).union(*(attributes[name] for name in _HIDING_ATTRIBUTES))
    candidates.update(compress(count(), map(_BY_CLASS.__getitem__, outline.classes)))
    for number in candidates:
        if reason := why_hidden(outline.elements[number]):
            yield number, reason


def _by_class(classes: str) -> Hidden | None:
    classes = classes[:LONGEST_ATTRIBUTE].lower()
    if _SCREEN_READER_CLASS.search(classes) and _SCREEN_READER_CLASS.search(_CONDITIONAL_CLASS.sub("", classes)):
        return Hidden.SCREEN_READER_ONLY
    if _NOT_DISPLAYED_CLASSES.isdisjoint(classes.split()) or _SHOWN_WHEN_WIDE.search(classes):
        return None
    return Hidden.NOT_DISPLAYED


def _by_style(style: str, element: HtmlElement) -> Hidden | None:
    if ("none" in style or "hidden" in style) and _NOT_DISPLAYED_STYLE.search(style):
        return Hidden.NOT_DISPLAYED
    if "opacity" in style and _TRANSPARENT_STYLE.search(style):
        return Hidden.TRANSPARENT
    if "absolute" in style and _FAR_OFFSET_STYLE.search(style):
        return Hidden.OFF_SCREEN
    # Children may set a font size of their own.
    if "font-size" in style and not len(element) and _NO_FONT_SIZE_STYLE.search(style):
        return Hidden.OFF_SCREEN
    return None


_BY_CLASS = Memo(_by_class)
