"""Find the elements whose class, tag or attribute names them as a formula, listing, callout, embed or sidenote."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto

from lxml.html import HtmlElement

from ..memo import Memo
from ..patterns import lazy_pattern
from . import class_names as names
from .tree import FindTags, ancestors


class ElementRole(IntEnum):
    """An element with several has the first. Each is named after its pattern of class names."""

    FORMULA = auto()
    LISTING = auto()
    CALLOUT = auto()
    CARD = auto()
    POST = auto()
    SIDENOTE = auto()
    POSSIBLE_LISTING = auto()
    POSSIBLE_CALLOUT = auto()


ElementsByRole = defaultdict[ElementRole, list[HtmlElement]]

_PATTERNS = {role: getattr(names, role.name) for role in ElementRole}
_ANY_ROLE = lazy_pattern("|".join(pattern.pattern for pattern in _PATTERNS.values()))
_ROLE_OF_TAG = {
    **dict.fromkeys(("math", "mjx-container", "d-math", "math-renderer", "mml:math"), ElementRole.FORMULA),
    **dict.fromkeys(("d-footnote", "dt-fn"), ElementRole.SIDENOTE),
}
_ROLE_OF_ATTRIBUTE = {
    **dict.fromkeys(("data-tex", "data-latex"), ElementRole.FORMULA),
    **dict.fromkeys(("data-callout", "data-callout-type"), ElementRole.POSSIBLE_CALLOUT),
}
_KEEPS_SPACE = lazy_pattern(r"white-space:\s*pre\s*(?:;|$)")
ROLE_ATTRIBUTES = frozenset({"role", "style", *_ROLE_OF_ATTRIBUTE})


def has_role(name: str) -> bool:
    return len(name) <= names.LONGEST and _ANY_ROLE.fullmatch(name.lower()) is not None


def _role_of(classes: str) -> ElementRole | None:
    known = list(filter(has_role, classes.lower().split()))
    return next(role for role, pattern in _PATTERNS.items() if any(map(pattern.fullmatch, known))) if known else None


_ROLE_OF_CLASSES = Memo(_role_of)


def add_roles_from_attributes(elements: Iterable[HtmlElement], by_role: ElementsByRole) -> None:
    """These attributes are rare, so only the chosen content is searched for them, not the whole page."""
    known = {element for elements in by_role.values() for element in elements}
    for element in elements:
        if not _ROLE_OF_ATTRIBUTE.keys().isdisjoint(element.keys()):
            role = min(role for name, role in _ROLE_OF_ATTRIBUTE.items() if name in element.attrib)
        elif element.tag == "aside" and element.get("role") == "note":
            role = ElementRole.POSSIBLE_CALLOUT
        elif element.tag == "div" and _is_pasted_code(element.get("style", "")):
            role = ElementRole.LISTING
        else:
            continue
        if element not in known:
            by_role[role].append(element)


def _is_pasted_code(style: str) -> bool:
    """Code that is copied from an editor keeps nothing but its styles."""
    return "monospace" in style and _KEEPS_SPACE.search(style) is not None


def find_roles(elements: Iterable[HtmlElement], tagged: FindTags) -> ElementsByRole:
    """The elements of each role, outer ones first."""
    by_role: ElementsByRole = defaultdict(list)
    for element in elements:
        if (role := _ROLE_OF_CLASSES[element.get("class", "")]) and element.tag not in _ROLE_OF_TAG:
            by_role[role].append(element)
    for drawing in tagged("svg"):
        if drawing.get("role") == "img":
            by_role[ElementRole.FORMULA] += (each for each in ancestors(drawing, 2) if "data-formula" in each.attrib)
    for element in tagged(*_ROLE_OF_TAG):
        by_role[_ROLE_OF_TAG[str(element.tag)]].append(element)
    return by_role
