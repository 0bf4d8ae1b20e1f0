"""Find page numbers in URLs, and tell whether two URLs are pages of the same article or index."""

import re
from dataclasses import dataclass
from enum import IntEnum
from urllib.parse import unquote, urlsplit

from ..patterns import lazy_pattern
from ..tracking import TRACKING_PARAMETER
from ..urls import route_of
from . import words

MOST_BARE_NUMBER = 99  # a larger number with no word for "page" beside it is an id
_MOST_NUMBERS = 4  # how many of a URL's last numbers may be its page number

_EXTENSION = lazy_pattern(rf"\.{words.EXTENSION}$")
_INNER_EXTENSION = lazy_pattern(r"\.html?(?=/\d)")
_FOLDER_INDEX = lazy_pattern(r"/(?:index|default)$")
_PATH_NUMBER = lazy_pattern(
    rf"(?:[/_,.;-](?P<word>{words.PAGE_IN_PATH}[/_=:-]?|p)|(?P<separator>[/_,.~-])|(?<=[a-z]))"
    r"(?P<number>[0-9]{1,5})(?=$|[/_,.-])"
)
_PAGE_PARAMETER = lazy_pattern(words.PAGE_PARAMETER)
_OFFSET_PARAMETER = lazy_pattern(words.OFFSET_PARAMETER)
_SESSION_PARAMETER = lazy_pattern(words.SESSION_PARAMETER)
_NUMBER = lazy_pattern("[0-9]{1,6}")
_ID_AND_OFFSET = lazy_pattern(r"([0-9]{1,9})\.([0-9]{1,6})")
_COLLECTION = lazy_pattern(rf"(?:^|[/_-]){words.COLLECTION}$|(?:19|20)\d\d[/_-]\d\d?$|/(?:19|20)\d\d$")
_SLUG_OR_ID = lazy_pattern(r"(?:[^\W_][_-][^\W_]|\d{4})[^/]*$")


class NumberStyle(IntEnum):
    """How a URL writes a number. The higher the value, the surer it is a page number."""

    UNKNOWN = 0  # ?slide=2, /thread-77-2-1
    LOOSE = 1  # /story-2 and /story2, which is also how a second post of the same name is told apart
    BARE = 2  # /story/2, /story_2.html, ?p=2
    OFFSET = 3  # ?start=20
    NAMED = 4  # ?page=2, /page/2, /seite-2


@dataclass(frozen=True, slots=True)
class UrlReading:
    """One way to split a URL into a stem and a page number. The plain reading takes the whole URL as the stem."""

    path: str
    query: frozenset[tuple[str, str]]
    number: int | None = None
    style: NumberStyle = NumberStyle.NAMED
    name: str = ""  # of the parameter that holds the number, or "/" for a step of the path


@dataclass(frozen=True, slots=True)
class PageStep:
    """From one page to another of the same stem. A number is None where the URL has none."""

    here: int | None
    there: int | None
    style: NumberStyle
    stem: UrlReading

    @property
    def is_forward(self) -> bool:
        """To the very next page. Some sites count from 0, so 1 can follow an unnumbered page."""
        if self.there is None:
            return False
        if self.style is NumberStyle.OFFSET:
            return self.there > (self.here or 0)
        return self.there in (1, 2) if self.here is None else self.there == self.here + 1

    @property
    def is_backward(self) -> bool:
        return self.here is not None and (self.there or 0) < self.here

    @property
    def in_collection(self) -> bool:
        """The stem names a site or a folder of articles, so the number tells articles apart."""
        return not self.stem.query and (not self.stem.path or bool(_COLLECTION.search(self.stem.path[-40:])))

    @property
    def stem_is_specific(self) -> bool:
        """The stem ends in a slug or an id, as an article's URL does."""
        return bool(self.stem.query) or _ends_in_slug_or_id(self.stem.path)


class PageUrl:
    """A URL with each of its possible page numbers. Hosts are not compared."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        if route_of(url):
            route, _, query = parts.fragment.partition("?")
            parts = parts._replace(path=parts.path + route, query=query)
        path, extensions = _EXTENSION.subn("", _INNER_EXTENSION.sub("", unquote(parts.path).lower().rstrip("/")))
        pairs = [
            (name.lower(), value) for name, _, value in (unquote(p).partition("=") for p in parts.query.split("&"))
        ]
        pairs = [(name, value) for name, value in pairs if name and not _is_noise(name, value)]
        self.plain = UrlReading(_stem(path), frozenset(pairs))
        self.readings = [
            self.plain,
            *self._in_query(pairs),
            *self._after_id(pairs),
            *self._in_path(path, bool(extensions)),
        ]

    def _in_query(self, pairs: list[tuple[str, str]]) -> list[UrlReading]:
        numbered = [(name, value) for name, value in pairs if _NUMBER.fullmatch(value)]
        return [
            UrlReading(self.plain.path, self.plain.query - {(name, value)}, int(value), _style_of(name), name)
            for name, value in sorted(numbered, key=lambda pair: _style_of(pair[0]))[-_MOST_NUMBERS:]
        ]

    def _after_id(self, pairs: list[tuple[str, str]]) -> list[UrlReading]:
        """Some forums write a thread's id and the offset of a page as one value: `topic=71.20`."""
        found = ((name, value, _ID_AND_OFFSET.fullmatch(value)) for name, value in pairs[-_MOST_NUMBERS:])
        return [
            UrlReading(
                self.plain.path,
                self.plain.query ^ {(name, value), (name, parts[1])},
                int(parts[2]),
                NumberStyle.OFFSET,
                name,
            )
            for name, value, parts in found
            if parts and name in ("topic", "thread")
        ]

    def _in_path(self, path: str, has_extension: bool) -> list[UrlReading]:
        readings = []
        for found in list(_PATH_NUMBER.finditer(path))[-_MOST_NUMBERS:]:
            if found["word"]:
                style = NumberStyle.BARE if found["word"] == "p" else NumberStyle.NAMED
            elif found.end() < len(path):
                # Within a path only after an id: /docs/2/install is another version, not another page.
                if not re.search("[0-9]{2}", path[: found.start()]):
                    continue
                style = NumberStyle.UNKNOWN
            else:
                bare = found["separator"] in ("/", "_", ",") or has_extension
                style = NumberStyle.BARE if bare else NumberStyle.LOOSE
            stem = _stem(path[: found.start()] + path[found.end() :])
            name = "/" if found["separator"] == "/" else ""
            readings.append(UrlReading(stem, self.plain.query, int(found["number"]), style, name))
        return readings

    @property
    def named_number(self) -> int | None:
        """The page number, if the URL calls it that."""
        return next((each.number for each in self.readings[1:] if each.style is NumberStyle.NAMED), None)

    def is_parent_of(self, other: "PageUrl") -> bool:
        return bool(self.plain.path) and other.plain.path.startswith(self.plain.path + "/")

    def shares_article_folder(self, other: "PageUrl") -> bool:
        folder = self.plain.path.rpartition("/")[0]
        return folder == other.plain.path.rpartition("/")[0] and _ends_in_slug_or_id(folder)

    def step_to(self, other: "PageUrl") -> PageStep | None:
        """The likeliest reading of `other` as another page of the same thing."""
        steps = [
            PageStep(here.number, there.number, _style_between(here, there), here)
            for here in self.readings
            for there in other.readings
            if here.number != there.number and here.path == there.path and _same_query(here, there)
        ]
        return max(steps, key=lambda step: (step.style, None not in (step.here, step.there)), default=None)


def without_page_number(url: str) -> str:
    """Where page 1 usually is, for a URL that names its page number."""
    parts = urlsplit(url)
    pairs = parts.query.split("&")
    kept = [pair for pair in pairs if not _PAGE_PARAMETER.fullmatch(pair.partition("=")[0].lower())]
    path = parts.path if kept != pairs else re.sub(rf"(?i)[/_,.;-]{words.PAGE_IN_PATH}[/_=:-]?\d+", "", parts.path)
    return parts._replace(path=path, query="&".join(kept), fragment="").geturl()


def _stem(path: str) -> str:
    return _FOLDER_INDEX.sub("", path).rstrip("/")


def _ends_in_slug_or_id(path: str) -> bool:
    return bool(_SLUG_OR_ID.search(path.rpartition("/")[2][-200:]))


def _is_noise(name: str, value: str) -> bool:
    return bool(TRACKING_PARAMETER.fullmatch(name) or (len(value) >= 20 and _SESSION_PARAMETER.fullmatch(name)))


def _style_of(parameter: str) -> NumberStyle:
    if _PAGE_PARAMETER.fullmatch(parameter):
        return NumberStyle.NAMED
    if _OFFSET_PARAMETER.fullmatch(parameter):
        return NumberStyle.OFFSET
    return NumberStyle.BARE if parameter == "p" else NumberStyle.UNKNOWN


def _style_between(here: UrlReading, there: UrlReading) -> NumberStyle:
    # With several new parameters, the link probably pages through a box on the page.
    return NumberStyle.UNKNOWN if len(there.query - here.query) > 1 else min(here.style, there.style)


def _same_query(here: UrlReading, there: UrlReading) -> bool:
    """Pagers add and drop parameters such as `sort` and `from`, but none that says which article is meant."""
    if here.name and there.name and here.name != there.name:
        return False
    if here.query == there.query:
        return True
    if min(here.style, there.style) < NumberStyle.BARE:
        return False
    dropped, added = dict(here.query - there.query), dict(there.query - here.query)
    if dropped.keys() & added.keys() or here.name in added or there.name in dropped:
        return False
    identified = bool(here.query & there.query) or _ends_in_slug_or_id(here.path)
    return not dropped or (identified and not any(map(_NUMBER.match, dropped.values())))
