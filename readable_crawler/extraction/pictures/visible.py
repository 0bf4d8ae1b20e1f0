"""The text that an element shows, and how much it is."""

from bisect import bisect
from collections.abc import Iterator
from itertools import compress

from lxml.html import HtmlElement

from ..arrays import running
from ..length import text_length
from ..outline import Outline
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


class Weights:
    """Measures in the outline, which spares walking through elements that hold no text."""

    def __init__(self, outline: Outline) -> None:
        shown = ~outline.events_in(outline.of_tag(*_TEXTLESS, "br"))
        self._outline = outline
        self._shown = shown.tobytes()
        # Reading one value from a memoryview is quicker than from an array.
        self._sums = running(outline.size * shown).data
        self._opens, self._closes = outline.opens.data, outline.closes.data

    def of(self, element: HtmlElement, enough: int) -> int:
        """The length of its text, up to about `enough`."""
        number, sums = self._outline.numbers[element], self._sums
        start, stop = self._opens[number], self._closes[number]
        if not self._shown[start]:
            return text_length(visible_text(element, enough))
        if sums[start] == sums[stop]:
            return 0
        stop = bisect(sums, sums[start] + enough, start, stop)
        text = "".join(compress(self._outline.pieces[start:stop], self._shown[start:stop]))
        return text_length(" ".join(text.split()))
