"""Pick the few links worth weighing, from their text alone: parsing every URL would cost more than the rest."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from .._patterns import lazy_pattern
from . import words

_MOST_LINKS = 600  # a pager is among the first or the last
_MOST_URL = 2_000
_LONGEST_LABEL = 30

_Link = TypeVar("_Link")
_RELATIONS = frozenset({"next", "prev", "previous", "first"})
_NO_PAGE = ("#", "javascript:", "mailto:", "tel:")
_PAGE = lazy_pattern(words.PAGE)
_PAGE_TURN = lazy_pattern(f"{words.NEXT_PAGE}|{words.PREVIOUS_PAGE}")
_NUMBER = lazy_pattern("[0-9]+")
_PAGE_NUMBER = lazy_pattern(rf"[/_,.;-](?:{words.PAGE_IN_PATH}[/_=:-]?|p)[0-9]+|\.[a-z]\w{{1,4}}(?=$|/)")
_NAME_OR_ID = lazy_pattern(r"[^\W\d_]+|[0-9]{4,}")
_ID_IN_QUERY = lazy_pattern(r"(?:^|&)(?:\w?id|t|topic)=([0-9]+)(?=&|$)")
_SECOND_PAGE = lazy_pattern(r"(?<![0-9])2(?![0-9])")
_ORIGIN = lazy_pattern("(?:https?:)?//([^/?#]*)")


class _Sieve:
    """Lets through a link that has all the words and ids of a URL, and other numbers or a longer path."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url.lower())
        self._host = parts.hostname or ""
        path, query = (unquote(part[:_MOST_URL]).lower() for part in (parts.path, parts.query))
        names = _NAME_OR_ID.findall(_PAGE_NUMBER.sub("/", path)) + _ID_IN_QUERY.findall(query)
        self._names = sorted(set(names) - {"index", "default"}, key=len, reverse=True)
        self._folder = path.rstrip("/") + "/" if self._names else "#"
        self._numbers = _NUMBER.findall(f"{path}?{query}")

    def passes(self, href: str) -> bool:
        if not href.startswith(("/", "http:", "https:")):
            return bool(self._numbers or _NUMBER.search(href) or href[0] == "#")
        for name in self._names:
            if name not in href:
                return False
        origin = _ORIGIN.match(href)
        if origin and self._host not in origin[1]:
            return False
        page, _, fragment = href[origin.end() if origin else 0 :].partition("#")
        is_below = page.startswith(self._folder) and page != self._folder
        return is_below or fragment.startswith(("/", "!/")) or _NUMBER.findall(page) != self._numbers


def possible_page_links(root: HtmlElement, own_urls: list[str]) -> list[HtmlElement]:
    sieves: list[Callable[[str], bool]] = [_Sieve(url).passes for url in own_urls]
    sieves = sieves or [lambda href: bool(_SECOND_PAGE.search(href))]
    links = []
    passing: dict[str, bool | None] = {}
    for link in root.iter("a", "link"):
        href = link.get("href", "")
        if href not in passing:
            passing[href] = _passes(href, sieves)
        passes = passing[href]
        is_possible = passes or (passes is not None and says_page_turn(link))
        if is_possible and (link.tag == "a" or link.get("rel", "").lower() in _RELATIONS):
            links.append(link)
    return first_and_last(links)


def _passes(href: str, sieves: list[Callable[[str], bool]]) -> bool | None:
    """None if it leads to no page at all, whatever its link says."""
    href = href.strip()
    if not href or len(href) > _MOST_URL or (href.startswith(_NO_PAGE) and not href.startswith(("#/", "#!/"))):
        return None
    plain = (unquote(href) if "%" in href else href).lower()
    return sieves[0](plain) or (len(sieves) > 1 and sieves[1](plain))


def says_page_turn(link: HtmlElement) -> bool:
    text = link.text
    if not text or text.isspace():
        return False
    text = text.lstrip()[:_LONGEST_LABEL].lower()
    # In the Latin script it takes two words.
    return (" " in text or not text.isascii()) and bool(_PAGE.search(text) and _PAGE_TURN.search(text))


def first_and_last(links: list[_Link]) -> list[_Link]:
    return links if len(links) <= _MOST_LINKS else links[: _MOST_LINKS // 2] + links[-_MOST_LINKS // 2 :]
