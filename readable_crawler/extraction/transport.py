"""Apply the HTTP response's charset to the queries of a page's links, and its `Link` header's canonical URL."""

import re

from .decoding import encode_query
from .document import Document
from .urls import resolve

_LINK = re.compile(r'<([^<>]*)>((?:[^,"<]|"[^"]*")*+)')  # RFC 8288
_CANONICAL = re.compile(r';\s*rel\s*=\s*(?:canonical\b|"(?:[^"]*\s)?canonical[\s"])', re.IGNORECASE)
_URL_ATTRIBUTES = {"a": "href", "area": "href", "link": "href", "img": "src"}


def with_transport_facts(document: Document, encoding: str, link_header: str | None) -> Document:
    """Writes both into the tree, so that the later stages need not know of them."""
    if not encoding.startswith("utf"):
        for element in document.root.iter(*_URL_ATTRIBUTES):
            name = _URL_ATTRIBUTES[str(element.tag)]
            # Article ids are made from the canonical URL as it is written.
            if not (url := element.get(name, "")).isascii() and element.get("rel") != "canonical":
                element.set(name, encode_query(url, encoding))
    named = next((link[1] for link in _LINK.finditer(link_header or "") if _CANONICAL.search(link[2])), None)
    if not named or not (canonical := resolve(document.url, named)):
        return document
    # Last in the tree, so that the page's own canonical link wins.
    document.root.append(document.root.makeelement("link", rel="canonical", href=canonical))
    return document.as_changed()
