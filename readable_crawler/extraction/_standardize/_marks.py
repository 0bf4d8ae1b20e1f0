"""Find, in one pass, the elements whose class or tag says what they are."""

from collections import defaultdict
from enum import Enum, auto
from functools import lru_cache

from lxml.html import HtmlElement

from . import _class_names as names


class Role(Enum):
    FORMULA = auto()
    LISTING = auto()
    POSSIBLE_LISTING = auto()
    CALLOUT = auto()
    POSSIBLE_CALLOUT = auto()
    CARD = auto()
    POST = auto()
    SIDENOTE = auto()


Marked = defaultdict[Role, list[HtmlElement]]

_PATTERNS = {role: getattr(names, role.name) for role in Role}
_ROLE_OF_TAG = {
    **dict.fromkeys(("math", "mjx-container", "d-math", "math-renderer", "mml:math"), Role.FORMULA),
    **dict.fromkeys(("d-footnote", "dt-fn"), Role.SIDENOTE),
}
_ROLE_OF_ATTRIBUTE = {
    **dict.fromkeys(("data-tex", "data-latex", "data-formula", "data-math"), Role.FORMULA),
    **dict.fromkeys(("data-callout", "data-callout-type", "data-admonition"), Role.CALLOUT),
}
_LONGEST_CLASS_NAME = 60


@lru_cache(maxsize=16384)
def _role_of_name(name: str) -> Role | None:
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)


def _role_of_class(value: str) -> Role | None:
    roles = [
        role for name in value.lower().split() if len(name) <= _LONGEST_CLASS_NAME and (role := _role_of_name(name))
    ]
    return min(roles, key=lambda role: role.value) if roles else None


def find_marked(root: HtmlElement) -> Marked:
    """The elements of each role, in document order."""
    marked: Marked = defaultdict(list)
    roles: dict[str, Role | None] = {}
    for element in root.iter():
        role = None
        for name, value in element.items():
            if name == "class":
                if value not in roles:
                    roles[value] = _role_of_class(value)
                role = role or roles[value]
            elif name in _ROLE_OF_ATTRIBUTE:
                role = _ROLE_OF_ATTRIBUTE[name]
            elif name == "role" and value in ("note", "doc-tip", "doc-notice"):
                role = role or Role.POSSIBLE_CALLOUT
        if role := _ROLE_OF_TAG.get(element.tag, role):
            marked[role].append(element)
    return marked
