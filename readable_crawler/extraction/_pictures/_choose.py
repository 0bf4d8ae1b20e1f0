"""Which of a page's pictures belong to its content."""

from collections.abc import Sequence

from lxml.html import Element, HtmlElement

from .._article import Removal
from .._document import Document
from .._findings import Declared, Picture
from .._options import ExtractOptions


def choose_pictures(
    document: Document,
    declared: Declared,
    anchors: Sequence[HtmlElement],
    container: HtmlElement,
    options: ExtractOptions,
    *,
    whole: bool = False,
    removals: list[Removal] | None = None,
) -> list[Picture]:
    """The content pictures in reading order."""
    pictures = {}
    for root in anchors if whole else [container]:
        for image in root.iter("img"):
            url = image.get("data-src") or image.get("src")
            if url and url not in pictures:
                pictures[url] = Picture(image, Element("img", src=url, alt=image.get("alt", "")))
    return list(pictures.values())
