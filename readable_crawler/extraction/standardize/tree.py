"""Small operations on trees.

Repairs rewrite an element in place rather than move or remove it, which takes constant time however many
siblings it has. The layout then drops whatever is empty.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ..parsing import new_parser, writable
from .tags import BLOCK_TAGS

FindTags = Callable[..., Iterator[HtmlElement]]  # a tree's `iter`, or what stands in for it

_MOST_SMALL_ELEMENTS = 60


def parse_fragment(html: str) -> HtmlElement:
    """The `<body>` around some HTML."""
    body = etree.fromstring(f"<html><body>{html}".encode(), new_parser())[0]
    assert isinstance(body, HtmlElement)
    return body


def rewrite(element: HtmlElement, tag: str, text: str | None = None, **attributes: str) -> None:
    element.clear(keep_tail=True)
    element.tag = tag
    element.text = writable(text) if text else None
    for name, value in attributes.items():
        element.set(name, writable(value))


def erase(element: HtmlElement) -> None:
    """Empty an element but keep its tail."""
    rewrite(element, "div" if element.tag in BLOCK_TAGS else "span")


def new_child(parent: HtmlElement, tag: str, text: str | None = None, **attributes: str) -> HtmlElement:
    child = parent.makeelement(tag)
    rewrite(child, tag, text, **attributes)
    parent.append(child)
    return child


def classes(element: HtmlElement) -> list[str]:
    return element.get("class", "").split()


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def is_small(element: HtmlElement, most_elements: int = _MOST_SMALL_ELEMENTS) -> bool:
    return next(islice(element.iter(), most_elements, None), None) is None


def text_if_small(element: HtmlElement) -> str | None:
    """The text of a small element. A large one gives None, so that nested calls stay linear."""
    return text_of(element) if is_small(element) else None


def is_blank(text: str | None) -> bool:
    return not text or text.isspace()


def set_text_before(element: HtmlElement, text: str) -> None:
    if (previous := element.getprevious()) is not None:
        previous.tail = text
    elif (parent := element.getparent()) is not None:
        parent.text = text


def ancestors(element: HtmlElement, most: int) -> Iterator[HtmlElement]:
    return islice(element.iterancestors(), most)


def outermost(elements: Iterable[HtmlElement]) -> list[HtmlElement]:
    """Those that are not inside another. Outer ones must come first, as they do in document order."""
    inside: set[HtmlElement] = set()
    found = []
    for element in elements:
        if element not in inside:
            found.append(element)
            inside.update(element.iter())
    return found
