"""Recognize the explanation that a page shows only while the pointer is over a term."""

from lxml.html import HtmlElement

from ..memo import Memo
from .class_names import TOOLTIP, TOOLTIP_BODY
from .tags import BLOCK_TAGS
from .tree import is_blank, text_if_small

_IS_NAMED = Memo(lambda names: TOOLTIP.search(names) is not None)
# An element with one of these is the term, and a script makes the tooltip from the attribute.
_TEXT_ATTRIBUTES = ("title", "data-tip", "data-tooltip", "data-content", "data-original-title", "data-tippy-content")


def find_tooltip(element: HtmlElement) -> HtmlElement | None:
    """The explanation, if this element is one, or wraps a term together with one."""
    has_role = element.get("role") == "tooltip" or (element.tag == "span" and "popover" in element.attrib)
    if not (has_role or _IS_NAMED[element.get("class", "")]) or any(map(element.get, _TEXT_ATTRIBUTES)):
        return None
    length = len(text_if_small(element) or "")
    last = element[-1] if len(element) else None
    is_wrapper = element.tag not in BLOCK_TAGS or "tooltip" in element.get("class", "")
    if is_wrapper and last is not None and last.tag in ("span", "div", "small") and is_blank(last.tail):
        explanation = len(text_if_small(last) or "")
        if 0 < length - explanation < explanation and not has_role:
            return last
    return element if length and (has_role or _follows_its_term(element, length)) else None


def _follows_its_term(element: HtmlElement, length: int) -> bool:
    parent, previous = element.getparent(), element.getprevious()
    if parent is None or element.tag not in ("span", "small") or not TOOLTIP_BODY.search(element.get("class", "")):
        return False
    if parent.tag not in BLOCK_TAGS and is_blank(element.tail):
        return 0 < len(text_if_small(parent) or "") - length < length
    return previous is not None and is_blank(previous.tail) and 0 < len(text_if_small(previous) or "") < length
