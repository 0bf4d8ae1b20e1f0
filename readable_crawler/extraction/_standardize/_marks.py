"""Find the elements whose class or tag says what they are."""

from collections import defaultdict
from enum import IntEnum, auto
from itertools import compress

from lxml.html import HtmlElement

from .._patterns import lazy_pattern
from . import _class_names as names
from ._tree import Tagged, ancestors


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
_ANY_ROLE = lazy_pattern("|".join(pattern.pattern for pattern in _PATTERNS.values()))
_ROLE_OF_TAG = {
    **dict.fromkeys(("math", "mjx-container", "d-math", "math-renderer", "mml:math"), Role.FORMULA),
    **dict.fromkeys(("d-footnote", "dt-fn"), Role.SIDENOTE),
}
_ROLE_OF_ATTRIBUTE = {
    **dict.fromkeys(("data-tex", "data-latex"), Role.FORMULA),
    **dict.fromkeys(("data-callout", "data-callout-type"), Role.POSSIBLE_CALLOUT),
}


def _role_of(name: str) -> Role:
    return next(role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name))


def add_marked_by_attribute(root: HtmlElement, marked: Marked) -> None:
    """The rarer marks, which are worth a search of the content but not of the whole page."""
    known = {element for elements in marked.values() for element in elements}
    for element in root.iterdescendants():
        if not _ROLE_OF_ATTRIBUTE.keys().isdisjoint(element.keys()):
            role = min(role for name, role in _ROLE_OF_ATTRIBUTE.items() if name in element.attrib)
        elif element.tag == "aside" and element.get("role") == "note":
            role = Role.POSSIBLE_CALLOUT
        else:
            continue
        if element not in known:
            marked[role].append(element)


def find_marked(elements: list[HtmlElement], values: list[str], tagged: Tagged) -> Marked:
    """The elements of each role, outer ones first. `values` are their classes."""
    marked: Marked = defaultdict(list)
    distinct = set(values)
    each_name = [name for name in set(" ".join(distinct).lower().split()) if len(name) <= names.LONGEST]
    found = {name: _role_of(name) for name in filter(_ANY_ROLE.fullmatch, each_name)}
    if found:
        roles = {
            value: min(found[name] for name in own if name in found)
            for value in distinct
            if not found.keys().isdisjoint(own := value.lower().split())
        }
        for element in compress(elements, map(roles.__contains__, values)):
            if element.tag not in _ROLE_OF_TAG:
                marked[roles[element.get("class", "")]].append(element)
    for drawing in tagged("svg"):
        if drawing.get("role") == "img":
            marked[Role.FORMULA] += (each for each in ancestors(drawing, 2) if "data-formula" in each.attrib)
    for element in tagged(*_ROLE_OF_TAG):
        marked[_ROLE_OF_TAG[str(element.tag)]].append(element)
    return marked
