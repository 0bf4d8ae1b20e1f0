"""Pick the few links that may turn the page, by string tests alone, since parsing every URL is slow."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from ..outline import Outline
from ..patterns import lazy_pattern
from ..urls import route_of
from . import words
from .page_urls import PageUrl

_MOST_LINKS = 600  # a pager is among the first or the last
_MOST_URL = 2_000
_LONGEST_LABEL = 30
_REACH = 16  # characters from "page" to the far end of "next"

_Link = TypeVar("_Link")
_RELATIONS = frozenset({"next", "prev", "previous", "first"})
_ABSOLUTE = ("/", "http:", "https:")
_NO_PAGE = ("#", "javascript:", "mailto:", "tel:")
_PAGE = lazy_pattern(words.PAGE)
_PAGE_TURN = lazy_pattern(f"{words.NEXT_PAGE}|{words.PREVIOUS_PAGE}")
_NUMBER = lazy_pattern("[0-9]+")
_PAGE_NUMBER = lazy_pattern(rf"[/_,.;-](?:{words.PAGE_IN_PATH}[/_=:-]?|p)[0-9]+|\.[a-z]\w{{1,4}}(?=$|/)")
_NAME_OR_ID = lazy_pattern(r"[^\W\d_]+|[0-9]{4,}")
_WORD = lazy_pattern(r"[^\W\d_]+")
_PAGE_WORD = lazy_pattern(f"{words.PAGE_IN_PATH}|p|index|default|{words.EXTENSION}")
_ID_IN_QUERY = lazy_pattern(r"(?:^|&)(?:\w?id|t|topic)=([0-9]+)(?=&|$)")
_SECOND_PAGE = lazy_pattern(r"(?<![0-9])2(?![0-9])")
_ORIGIN = lazy_pattern("(?:https?:)?//([^/?#]*)")


class _UrlFilter:
    """Passes a link that has all the words and ids of the page's URL, with other numbers or a longer path."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url.lower())
        self._host = parts.hostname or ""
        path, query = (unquote(part[:_MOST_URL]).lower() for part in (parts.path, parts.query))
        names = _NAME_OR_ID.findall(_PAGE_NUMBER.sub("/", path)) + _ID_IN_QUERY.findall(query)
        self._names = sorted(set(names) - {"index", "default"}, key=len, reverse=True)
        self._folder = path.rstrip("/") + "/" if self._names else "#"
        self._numbers = _NUMBER.findall(f"{path}?{query}")
        self._words = frozenset(_WORD.findall(path))
        self._above = PageUrl(url).plain.path + "/"

    def matching(self, hrefs: Iterable[str]) -> Iterator[str]:
        longest = self._names[0] if self._names else ""
        return filter(self._passes, [href for href in hrefs if longest in href or not href.startswith(_ABSOLUTE)])

    def _passes(self, href: str) -> bool:
        if not href.startswith(_ABSOLUTE):
            return bool(self._numbers or _NUMBER.search(href) or href.startswith("#"))
        for name in self._names:
            if name not in href:
                return False
        origin = _ORIGIN.match(href)
        if origin and self._host not in origin[1]:
            return False
        page = href[origin.end() if origin else 0 :].partition("#")[0]
        is_below = page.startswith(self._folder) and page != self._folder
        if is_below or route_of(href):
            return True
        return _NUMBER.findall(page) != self._numbers and not self._names_another(page.partition("?")[0])

    def _names_another(self, path: str) -> bool:
        """Whether the path has words that the page's URL lacks. This matters when that URL is only numbers."""
        if self._above != "/" and path.startswith(self._above):
            return False
        return not all(word in self._words or _PAGE_WORD.fullmatch(word) for word in _WORD.findall(path))


def possible_page_links(outline: Outline, own_urls: list[str]) -> list[HtmlElement]:
    anchors = outline.places("a")
    hrefs = dict(zip(anchors, outline.hrefs, strict=True))
    for number in outline.places("link"):
        if outline.elements[number].get("rel", "").lower() in _RELATIONS:
            hrefs[number] = outline.elements[number].get("href")
    plain = {href: (unquote(href) if "%" in href else href).strip().lower() for href in hrefs.values() if href}
    if own_urls:
        passing = {each for url in own_urls for each in _UrlFilter(url).matching(plain.values())}
    else:
        passing = set(filter(_SECOND_PAGE.search, plain.values()))
    by_address = {href for href, each in plain.items() if each in passing}
    found = {*compress(hrefs, map(by_address.__contains__, hrefs.values())), *_saying_page_turn(outline, anchors)}
    return first_and_last([outline.elements[number] for number in sorted(found) if _leads_to_page(hrefs[number])])


def _leads_to_page(href: str | None) -> bool:
    href = (href or "").strip()
    return 0 < len(href) <= _MOST_URL and (not href.startswith(_NO_PAGE) or bool(route_of(href)))


def _saying_page_turn(outline: Outline, anchors: list[int]) -> list[int]:
    """The links labelled "next page" or "previous page". One search of all labels rules out most pages."""
    texts = list(map(outline.pieces.__getitem__, outline.opens[anchors].tolist()))
    labels = [text.lstrip()[:_LONGEST_LABEL] for text in set(texts)]
    joined = "\0".join([label for label in labels if " " in label or not label.isascii()]).lower()
    around_pages = (joined[max(0, page.start() - _REACH) : page.end() + _REACH] for page in _PAGE.finditer(joined))
    if not any(map(_PAGE_TURN.search, around_pages)):
        return []
    return [number for number in anchors if says_page_turn(outline.elements[number])]


def says_page_turn(link: HtmlElement) -> bool:
    text = link.text
    if not text or text.isspace():
        return False
    text = text.lstrip()[:_LONGEST_LABEL].lower()
    # In the Latin script it takes two words.
    return (" " in text or not text.isascii()) and bool(_PAGE.search(text) and _PAGE_TURN.search(text))


def first_and_last(links: list[_Link]) -> list[_Link]:
    return links if len(links) <= _MOST_LINKS else links[: _MOST_LINKS // 2] + links[-_MOST_LINKS // 2 :]
