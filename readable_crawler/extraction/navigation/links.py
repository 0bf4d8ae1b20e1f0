"""Collect a page's links and feeds."""

import re

from lxml.html import HtmlElement

from ..document import Document
from ..element_text import short_text
from ..page import Link, Navigation
from ..pagination.words import COMMENTS
from ..patterns import lazy_pattern
from ..urls import is_web_url, route_of, without_fragment
from .listing import PagerLink, may_turn_page, next_listing_url
from .teasers import is_teaser
from .words import NOT_A_PAGE

_MOST_URL = 2_083  # Scrapy's own limit

_MENUS = ("nav", "footer")
HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_FEED_TYPES = frozenset({"application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json"})
_NOT_ARTICLES = lazy_pattern(f"{COMMENTS}|recentchanges", re.IGNORECASE)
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


def find_navigation(document: Document) -> Navigation:
    resolve = LinkResolver(document)
    teasers: dict[str, bool] = {}
    feeds: dict[str, None] = {}
    anchors: list[PagerLink] = []
    in_menu, in_heading = links_within(document.root, _MENUS), links_within(document.root, HEADINGS)
    for element in document.root.iter("a", "area", "link"):
        in_head = element.tag == "link"
        found = resolve(element.get("href", "")) if not in_head or _leads_on(element) else None
        if found is None:
            continue
        url, path = found
        if _is_feed(element):
            if not _NOT_ARTICLES.search(f"{path} {element.get('title', '')}"):
                feeds[url] = None
        elif not is_file(path):
            text = short_text(element)
            if may_turn_page(element, path, text):
                anchors.append(PagerLink(element, url, path))
            if not in_head and not teasers.get(url):
                teasers[url] = is_teaser(path, text, in_heading=element in in_heading, in_menu=element in in_menu)
    return Navigation(
        links=tuple(Link(url, teaser) for url, teaser in teasers.items()),
        feeds=tuple(feeds),
        next_listing_url=next_listing_url(document.url, anchors),
    )


def links_within(root: HtmlElement, tags: tuple[str, ...]) -> set[HtmlElement]:
    """The links inside elements of these tags, in linear time however they nest."""
    inside: set[HtmlElement] = set()
    for element in root.iter(*tags):
        if element not in inside:
            inside.update(element.iter("a", *tags))
    return inside


def _leads_on(link: HtmlElement) -> bool:
    relations = link.get("rel", "").lower().split()
    return "next" in relations or (("alternate" in relations or "feed" in relations) and _is_feed(link))


def _is_feed(link: HtmlElement) -> bool:
    kind = link.get("type", "").partition(";")[0].strip().lower()
    if kind == "application/json":  # JSON Feed 1.0's type, under which sites also announce their APIs
        name = link.get("href", "").rstrip("/").rpartition("/")[2]
        return "feed" in f"{link.get('title', '')} {name}".lower()
    return kind in _FEED_TYPES


def is_file(path: str) -> bool:
    _, dot, extension = path.partition("?")[0].rpartition(".")
    return bool(dot) and extension in NOT_A_PAGE
