"""The text that an element shows, and its length."""

from collections.abc import Iterator
from itertools import compress

from lxml.html import HtmlElement

from ..length import text_length
from ..tags import NAMES, TEXTLESS

_TEXTLESS = frozenset({*compress(NAMES, TEXTLESS), "button", "noscript", "head"})


def visible_text(element: HtmlElement, enough: int = 1_000_000) -> str:
    """Its text, or at least the first `enough` characters."""
    if element.tag in _TEXTLESS:
        return ""
    text = element.text or ""
    if not len(element):
        return " ".join(text.split())
    pieces, length = [text], len(text.strip())
    stack: list[tuple[Iterator[HtmlElement], str | None]] = [(iter(element), None)]
    while stack and length <= enough:
        child = next(stack[-1][0], None)
        if child is None:
            piece = stack.pop()[1]
        elif child.tag in _TEXTLESS:
            piece = child.tail
        else:
            piece = child.text
            stack.append((iter(child), child.tail))
        if piece:
            pieces.append(piece)
            length += len(piece.strip())
    return " ".join("".join(pieces).split()) if length else ""


def visible_length(element: HtmlElement, enough: int) -> int:
    """The length of its text, counted up to about `enough`."""
    return text_length(visible_text(element, enough))
