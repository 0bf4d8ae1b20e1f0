"""Resolve a page's links, and tell pages from files."""

import re

from lxml.html import HtmlElement

from ..document import Document
from ..patterns import lazy_pattern
from ..urls import is_web_url, route_of, without_fragment
from .words import NOT_A_PAGE

_MOST_URL = 2_083  # Scrapy's own limit

HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_ORIGIN = lazy_pattern(r"https?://[^/?#]*", re.IGNORECASE)
_PLAIN_ORIGIN = lazy_pattern(r"https?://[a-z0-9][a-z0-9.-]*")
_NEEDS_CARE = lazy_pattern(r"/\.|[\t\n\r]")


class LinkResolver:
    """Makes links absolute. Most need no more than joining, at a tenth of the cost of `urljoin`."""

    def __init__(self, document: Document) -> None:
        self._document = document
        base = _ORIGIN.match(document.base_url or "")
        self._origin = base[0] if base else None
        self._valid: dict[str, bool] = {}

    def __call__(self, href: str) -> tuple[str, str] | None:
        """The web URL without its fragment, and its path and query in lower case."""
        href = href.strip()
        if not href or len(href) > _MOST_URL:
            return None
        plain = not _NEEDS_CARE.search(href)
        if plain and self._origin and href[0] == "/" and href[1:2] != "/":
            url = self._origin + href
        elif plain and href.startswith(("https://", "http://")):
            url = href
        elif (href[0] == "#" and not route_of(href)) or href.startswith(("javascript:", "mailto:")):
            return None
        else:
            url = self._document.resolve(href) or ""
        url = without_fragment(url)
        origin = _ORIGIN.match(url)
        if origin is None:
            return None
        if origin[0] not in self._valid:
            self._valid[origin[0]] = bool(_PLAIN_ORIGIN.fullmatch(origin[0])) or is_web_url(origin[0])
        return (url, url[origin.end() :].lower()) if self._valid[origin[0]] else None


def links_within(root: HtmlElement, tags: tuple[str, ...]) -> set[HtmlElement]:
    """The links inside elements of these tags, in linear time however they nest."""
    inside: set[HtmlElement] = set()
    for element in root.iter(*tags):
        if element not in inside:
            inside.update(element.iter("a", *tags))
    return inside


def is_file(path: str) -> bool:
    _, dot, extension = path.partition("?")[0].rpartition(".")
    return bool(dot) and extension in NOT_A_PAGE
