"""Find the elements whose class or tag says what they are."""

import re
from collections import defaultdict
from enum import IntEnum, auto
from functools import lru_cache

from lxml import etree
from lxml.html import HtmlElement

from . import _class_names as names
from ._tree import ancestors


class Role(IntEnum):
    """An element with several has the first. Each is named after its pattern of class names."""

    FORMULA = auto()
    LISTING = auto()
    CALLOUT = auto()
    CARD = auto()
    POST = auto()
    SIDENOTE = auto()
    POSSIBLE_LISTING = auto()
    POSSIBLE_CALLOUT = auto()


Marked = defaultdict[Role, list[HtmlElement]]

_PATTERNS = {role: getattr(names, role.name) for role in Role}
_ANY_ROLE = re.compile("|".join(pattern.pattern for pattern in _PATTERNS.values()))
_ROLE_OF_TAG = {
    **dict.fromkeys(("math", "mjx-container", "d-math", "math-renderer", "mml:math"), Role.FORMULA),
    **dict.fromkeys(("d-footnote", "dt-fn"), Role.SIDENOTE),
}
_CLASS_VALUES = etree.XPath("descendant::*/@class", smart_strings=False)
_MARKED_BY_ATTRIBUTE = etree.XPath(
    "descendant::*[@data-tex or @data-latex or @data-callout or @data-callout-type or "
    "(@role='note' and name()='aside')]"
)
_CLASSED = etree.XPath("descendant::*[@class]")


@lru_cache(maxsize=32768)
def _role_of(name: str) -> Role | None:
    if not _ANY_ROLE.fullmatch(name):
        return None
    return next(role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name))


def add_marked_by_attribute(root: HtmlElement, marked: Marked) -> None:
    """The rarer marks, which are worth a search of the content but not of the whole page."""
    known = {element for elements in marked.values() for element in elements}
    for element in _MARKED_BY_ATTRIBUTE(root):
        if element not in known:
            is_formula = "data-tex" in element.attrib or "data-latex" in element.attrib
            marked[Role.FORMULA if is_formula else Role.POSSIBLE_CALLOUT].append(element)


def find_marked(root: HtmlElement) -> Marked:
    """The elements of each role, outer ones first. Most pages have none, and no element of theirs is visited."""
    marked: Marked = defaultdict(list)
    values = _CLASS_VALUES(root)
    distinct = set(values)
    found = {
        name: role
        for name in set(" ".join(distinct).lower().split())
        if len(name) <= names.LONGEST and (role := _role_of(name))
    }
    if found:
        roles = {
            value: min(found[name] for name in own if name in found)
            for value in distinct
            if not found.keys().isdisjoint(own := value.lower().split())
        }
        for element, value in zip(_CLASSED(root), values, strict=True):
            if value in roles and element.tag not in _ROLE_OF_TAG:
                marked[roles[value]].append(element)
    for drawing in root.iter("svg"):
        if drawing.get("role") == "img":
            marked[Role.FORMULA] += (each for each in ancestors(drawing, 2) if "data-formula" in each.attrib)
    for element in root.iter(*_ROLE_OF_TAG):
        marked[_ROLE_OF_TAG[str(element.tag)]].append(element)
    return marked
