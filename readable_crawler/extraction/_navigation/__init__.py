"""Where a crawl can go from a page."""

from .._document import Document
from .._page import Link, Navigation
from .._urls import is_web_url


def find_navigation(document: Document) -> Navigation:
    links: dict[str, Link] = {}
    feeds = []
    following = None
    for link in document.root.iter("a", "link"):
        url = (document.resolve(link.get("href", "")) or "").partition("#")[0]
        if not is_web_url(url):
            continue
        if link.get("rel") == "next":
            following = url
        if link.tag == "a":
            links.setdefault(url, Link(url, len(link.text_content()) > 20))
        elif link.get("type") in ("application/rss+xml", "application/atom+xml"):
            feeds.append(url)
    return Navigation(links=tuple(links.values()), feeds=tuple(feeds), next_listing_url=following)
