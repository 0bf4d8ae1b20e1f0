"""Map the elements of the pruned content to their originals in the whole page, and back."""

from collections.abc import Iterable
from functools import cached_property

from lxml.html import HtmlElement

from ..document import Document
from ..findings import Content


class SourcePage:
    """Content that was not pruned from the page, such as a body from JSON-LD, is its own source."""

    def __init__(self, document: Document, content: Content) -> None:
        self.document = document
        self.root = document.root if content.originals else content.tree
        self._originals = content.originals or {element: element for element in content.tree.iter()}

    def original(self, element: HtmlElement) -> HtmlElement:
        """The page's element that this one is a copy of. A new element gets that of its nearest copied ancestor."""
        current: HtmlElement | None = element
        while current is not None and current not in self._originals:
            current = current.getparent()
        return self.root if current is None else self._originals[current]

    def copies(self, originals: Iterable[HtmlElement]) -> list[HtmlElement]:
        """The content's copies of those of the page's elements that were kept."""
        return [self._copies[original] for original in originals if original in self._copies]

    def position(self, element: HtmlElement) -> int:
        """The place in document order of an element of the page, or of the original of one of the content."""
        return self._positions[element if element in self._positions else self.original(element)]

    @cached_property
    def _copies(self) -> dict[HtmlElement, HtmlElement]:
        return {original: copy for copy, original in self._originals.items()}

    @cached_property
    def _positions(self) -> dict[HtmlElement | None, int]:
        if self.root is self.document.root:
            return self.document.outline.numbers
        return {element: position for position, element in enumerate(self.root.iter())}
