"""Repair a page's content, so that converting it needs no further judgement."""

from .._document import Document
from .._findings import Content
from .._options import ExtractOptions


def gather_from_page(document: Document, content: Content, options: ExtractOptions) -> None:
    """Make the repairs that need the whole page."""
    for element in content.tree.iter("a", "img", "iframe"):
        name = "href" if element.tag == "a" else "src"
        if (value := element.get(name)) and (url := document.resolve(value)):
            element.set(name, url)
