"""Collect a page's links, feeds and frames, and note where each link stands."""

import re
from collections import defaultdict
from dataclasses import replace

from lxml.html import HtmlElement

from ..document import Document
from ..element_text import short_text
from ..findings import Content, Declared
from ..page_links import Link, LinkList, Navigation
from ..pagination.words import COMMENTS
from ..patterns import lazy_pattern
from ..urls import route_of
from .layout import LinkPlace, PageLayout
from .links import LinkResolver, is_file
from .listing import PagerLink, may_turn_page, next_listing_url
from .order import direction_of
from .teasers import is_teaser, is_tool

_FEED_TYPES = frozenset({"application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json"})
_NOT_ARTICLES = lazy_pattern(f"{COMMENTS}|recentchanges", re.IGNORECASE)
_LETTER = lazy_pattern(r"[^\W\d_]")
_DIRECTORY_INDEX = lazy_pattern(r"/(?:index\.\w+)?$")
_NOWHERE = LinkPlace(0, False, False, False, None, 0)
_SHORTEST_LIST = 3
_ENTRIES = -1  # stands for the page's own list among its menus


def find_navigation(document: Document, title: HtmlElement | None = None) -> Navigation:
    """`title` is the page's visible headline, below which its own entries stand."""
    return _Collector(document, title).navigation()


def with_content_facts(navigation: Navigation, document: Document, declared: Declared, content: Content) -> Navigation:
    """Add what is known only once the content has been chosen."""
    resolve, links = LinkResolver(document), {link.url: link for link in navigation.links}
    host, linked_length = _host(document.url or ""), 0
    for element in content.tree.iter("a"):
        if (found := resolve(element.get("href", ""))) and (link := links.get(found[0])):
            link.in_content = True
            linked_length += len(short_text(element)) if _host(link.url) == host else 0
    is_article = declared.og_type == "article" or any(
        name.endswith(("Article", "Posting")) for name in declared.schema_types
    )
    claims_article = is_article and bool(declared.metadata.published)
    return replace(navigation, linked_length=linked_length, claims_article=claims_article)


def robots_directives(value: str) -> frozenset[str]:
    """Those of a robots `<meta>` or an `X-Robots-Tag`. What follows a crawler's name is meant for that one alone."""
    general = re.split(r"(?:^|,)\s*(?!max-|unavailable_after)[\w-]+\s*:", value.lower())[0]
    words = frozenset(general.replace(",", " ").split())
    return words | {"noindex", "nofollow"} if "none" in words else words


class _Collector:
    def __init__(self, document: Document, title: HtmlElement | None) -> None:
        self._document = document
        self._resolve = LinkResolver(document)
        self._layout = PageLayout(document.outline, title)
        self._own = _DIRECTORY_INDEX.sub("", document.url or "")
        self._links: dict[str, Link] = {}
        self._feeds: dict[str, None] = {}
        self._files: dict[str, None] = {}
        self._pager: list[PagerLink] = []
        self._lists: defaultdict[int, dict[str, int]] = defaultdict(dict)  # each URL's level, by menu
        self._by_direction: dict[int, str] = {}
        self._title_url: str | None = None
        self._first_entry: HtmlElement | None = None

    def navigation(self) -> Navigation:
        document, places = self._document, self._layout.places()
        for element in document.outline.tagged("a", "area", "link"):
            self._read(element, places.get(element, _NOWHERE))
        for urls in self._lists.values():
            for url in urls.keys() & self._links.keys() if len(urls) >= _SHORTEST_LIST else ():
                self._links[url].is_listed = True
        metas = (each for each in document.outline.tagged("meta") if each.get("name", "").lower() == "robots")
        forward, backward = max(self._by_direction, default=0), min(self._by_direction, default=0)
        return Navigation(
            links=tuple(self._links.values()),
            feeds=tuple(self._feeds),
            next_listing_url=next_listing_url(document.url, self._pager),
            files=tuple(self._files),
            frames=self._sources("frame"),
            iframes=self._sources("iframe"),
            lists=tuple(
                LinkList(tuple(each), tuple(each.values()), menu != _ENTRIES) for menu, each in self._lists.items()
            ),
            next_url=self._by_direction[forward] if forward > 0 else None,
            previous_url=self._by_direction[backward] if backward < 0 else None,
            title_url=self._title_url,
            lead_length=0 if self._first_entry is None else self._layout.text_up_to(self._first_entry),
            robots=frozenset().union(*(robots_directives(each.get("content", "")) for each in metas)),
        )

    def _sources(self, tag: str) -> tuple[str, ...]:
        found = (self._resolve(frame.get("src", "")) for frame in self._document.outline.tagged(tag))
        return tuple(dict.fromkeys(url for url, path in filter(None, found) if not is_file(path)))

    def _read(self, element: HtmlElement, place: LinkPlace) -> None:
        href, in_head = element.get("href", ""), element.tag == "link"
        found = self._resolve(href) if not in_head or _leads_on(element) else None
        if found is None:
            if place.menu and href in ("", "#") and _is_current(element) and self._document.url:
                self._lists[place.menu].setdefault(self._document.url, place.level)
            return
        url, path = found
        if _is_feed(element):
            if not _NOT_ARTICLES.search(f"{path} {element.get('title', '')}"):
                self._feeds[url] = None
        elif is_file(path):
            self._files[url] = None
        else:
            text = short_text(element)
            if may_turn_page(element, path, text):
                self._pager.append(PagerLink(element, url, path))
            if direction := direction_of(element, text):
                self._by_direction.setdefault(direction, url)
            if not in_head:
                link = self._add_link(element, url, path, text, place)
                if not direction and ("#" not in href or route_of(href)):
                    self._add_place(link, element, text, place)

    def _add_link(self, element: HtmlElement, url: str, path: str, text: str, place: LinkPlace) -> Link:
        link = self._links.get(url) or self._links.setdefault(url, Link(url))
        link.teaser = link.teaser or is_teaser(path, text, in_heading=place.heading is not None, in_menu=place.in_nav)
        relations = element.get("rel", "").lower()
        link.nofollow = link.nofollow and "nofollow" in relations
        link.is_tag = link.is_tag or "tag" in relations.split()
        link.is_tool = link.is_tool and is_tool(path, text)
        return link

    def _add_place(self, link: Link, element: HtmlElement, text: str, place: LinkPlace) -> None:
        """For a link to a whole page that is no "Next" or "Previous"."""
        heading = place.heading if place.is_entry else None
        label = text if heading is None or (text and not len(element)) else short_text(heading)
        if not label:
            link.has_picture = link.has_picture or (not place.in_margin and element.find(".//img") is not None)
            return
        link.has_words = True
        if heading is None and not _LETTER.search(label):  # a page number, or a day in a calendar
            return
        if place.menu:
            self._lists[place.menu].setdefault(link.url, place.level)
        elif place.is_entry and not link.is_tool and self._leads_further_in(link.url):
            self._lists[_ENTRIES].setdefault(link.url, place.level)
            if not link.is_entry or (heading is not None and not link.is_headline):
                link.is_entry, link.is_headline, link.label = True, heading is not None, label
            if self._first_entry is None:
                self._first_entry = element if heading is None else heading
            if self._layout.is_title(element):
                self._title_url = link.url

    def _leads_further_in(self, url: str) -> bool:
        """Not to another site, to the page itself, or up to a page above it."""
        target = _DIRECTORY_INDEX.sub("", url)
        is_above = self._own.startswith(target) and self._own[len(target) : len(target) + 1] in ("", "/", "?", "#")
        return not is_above and _host(url) == _host(self._own)


def _host(url: str) -> str:
    return url.partition("//")[2].partition("/")[0].removeprefix("www.")


def _is_current(link: HtmlElement) -> bool:
    """Menus often give the page that is being shown an empty link."""
    return bool(link.get("aria-current")) or not {"current", "active"}.isdisjoint(link.get("class", "").split())


def _leads_on(link: HtmlElement) -> bool:
    relations = link.get("rel", "").lower().split()
    return not {"next", "prev"}.isdisjoint(relations) or (
        ("alternate" in relations or "feed" in relations) and _is_feed(link)
    )


def _is_feed(link: HtmlElement) -> bool:
    kind = link.get("type", "").partition(";")[0].strip().lower()
    if kind == "application/json":  # JSON Feed 1.0's type, under which sites also announce their APIs
        name = link.get("href", "").rstrip("/").rpartition("/")[2]
        return "feed" in f"{link.get('title', '')} {name}".lower()
    return kind in _FEED_TYPES
