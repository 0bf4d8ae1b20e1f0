"""Find the page's own article among its schema.org nodes, and follow its references."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any
from urllib.parse import urldefrag

from ..urls import is_web_url, url_key
from .json_ld import Node
from .strings import match_key, tidy_declared

_MOST_VALUES = 100
_MOST_NODES = 500
_ARTICLES = ("article", "posting", "report")  # how their types' names end
_WORKS = frozenset(
    {"Recipe", "Review", "HowTo", "CreativeWork", "Blog", "Question", "PodcastEpisode", "Guide", "Chapter", "Thesis"}
)
_MEDIA = frozenset({"VideoObject", "AudioObject", "ImageGallery", "MediaGallery"})


def as_list(value: Any) -> list[Any]:
    if isinstance(value, dict):
        value = value.get("@list") or value.get("@set") or value
    return value[:_MOST_VALUES] if isinstance(value, list) else [] if value is None else [value]


def types_of(node: Node) -> set[str]:
    names = (name for name in as_list(node.get("@type") or node.get("type")) if isinstance(name, str))
    short = (name.rpartition("/")[2].rpartition(":")[2] for name in names)
    return {name[:1].upper() + name[1:] for name in short}


class SchemaGraph:
    """The JSON-LD of one page."""

    def __init__(self, objects: list[Node], urls: list[str], title: str) -> None:
        nodes = list(_flattened(objects))
        self._typed = [(node, types_of(node)) for node in nodes]
        self._nodes = nodes
        self._urls = urls
        self._title_key = match_key(title)
        self.own = self._own_nodes()
        self.types = frozenset(name for _, types in self._typed for name in types)

    def values(self, node: Node, name: str) -> list[Any]:
        """A property's values, with each reference replaced by the node that it names."""
        return [self._resolved(value) for value in as_list(node.get(name))]

    def texts(self, name: str, *inner: str) -> list[str]:
        """A property of the page's own nodes, best first; of a value that is a node, its `inner` property."""
        values = (self.values(node, name) if inner else as_list(node[name]) for node in self.own if name in node)
        return [text for each in values for value in each if (text := text_of(value, *inner))]

    def of_type(self, *names: str) -> list[Node]:
        return [node for node, types in self._typed if not types.isdisjoint(names)]

    @cached_property
    def _by_id(self) -> dict[str, Node]:
        """The fullest node with each `@id`."""
        found: dict[str, Node] = {}
        for node in (*self._nodes, *_embedded(self._nodes)):
            if isinstance(name := node.get("@id"), str) and len(node) > len(found.get(name, ())):
                found[name] = node
        return found

    def _resolved(self, value: Any) -> Any:
        name = value.get("@id") if isinstance(value, dict) and "name" not in value else value
        return self._by_id.get(name, value) if isinstance(name, str) else value

    def _own_nodes(self) -> list[Node]:
        """The nodes that describe this page: articles, then other works, then the web page."""
        articles = [node for node, types in self._typed if any(name.lower().endswith(_ARTICLES) for name in types)]
        pages = [node for node, types in self._typed if any(name.lower().endswith("page") for name in types)]
        works = self.of_type(*_WORKS)
        media = [node for node in self.of_type(*_MEDIA) if self._is_named(node)]
        return [*self._without_teasers(articles), *self._without_teasers(works), *pages[:2], *media[:1]]

    def _without_teasers(self, nodes: list[Node]) -> list[Node]:
        if len(nodes) < 2:
            return nodes
        if named := [node for node in nodes if self._is_named(node)]:
            return named
        headlines = {text_of(node, "headline", "name") for node in nodes} - {None}
        return nodes if len(headlines) <= 1 else [node for node in nodes if not self._addresses(node)][:1]

    def _is_named(self, node: Node) -> bool:
        """Whether the node bears the page's title or address."""
        headline = match_key(text_of(node, "headline", "name") or "")
        if headline and headline in self._title_key:
            return True
        return not set(self._addresses(node)).isdisjoint(map(_page_key, self._urls))

    @staticmethod
    def _addresses(node: Node) -> list[str]:
        urls = (text_of(node.get(name), "@id", "url") for name in ("url", "mainEntityOfPage"))
        return [_page_key(url) for url in urls if url and is_web_url(url)]


def text_of(value: Any, *inner: str) -> str | None:
    """A value as text; of a node, the first of its `inner` properties that it has."""
    if isinstance(value, dict):
        value = next((each for name in (*inner, "@value") for each in as_list(value.get(name)) if each), None)
        value = value.get("@value") if isinstance(value, dict) else value
    return tidy_declared(str(value) if type(value) is int else value)


def _page_key(url: str) -> str:
    return url_key(urldefrag(url).url)


def _flattened(objects: list[Node]) -> Iterator[Node]:
    """The top-level nodes, those of their graphs, and their main entities."""
    pending = objects[:_MOST_NODES][::-1]
    for _ in range(_MOST_NODES):
        if not pending:
            return
        node = pending.pop()
        yield node
        inner = as_list(node.get("@graph")) + as_list(node.get("mainEntity"))
        pending += [each for each in reversed(inner) if isinstance(each, dict)]


def _embedded(nodes: list[Node]) -> list[Node]:
    """The nodes inside these, two levels deep, which a reference elsewhere may name."""
    found: list[Node] = []
    for _ in range(2):
        values = (value for node in nodes for name, each in node.items() if name != "@graph" for value in as_list(each))
        nodes = list(islice((value for value in values if isinstance(value, dict)), _MOST_NODES))
        found += nodes
    return found
