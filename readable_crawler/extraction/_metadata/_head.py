"""The page's meta tags, links and title, and the other elements that one pass over it finds."""

from collections import defaultdict
from itertools import islice

from lxml.html import HtmlElement

from ._strings import tidy_declared

_MOST_VALUES = 100
_ICON_DEPTH = 4  # an icon has a <title> of its own


class Head:
    def __init__(self, root: HtmlElement) -> None:
        self.title: str | None = None
        self.scripts: list[HtmlElement] = []
        self.top_headings: list[HtmlElement] = []
        self._metas: dict[str, list[str]] = defaultdict(list)
        self._links: dict[str, list[str]] = defaultdict(list)
        # The whole tree, since one stray tag in a head sends the rest of it to the body.
        for element in root.iter("meta", "link", "title", "script", "h1"):
            tag = element.tag
            if tag == "meta":
                self._add_meta(element)
            elif tag == "script":
                self.scripts.append(element)
            elif tag == "h1":
                self.top_headings.append(element)
            elif tag == "link":
                for relation in element.get("rel", "").lower().split():
                    self._links[relation].append(element.get("href", ""))
            elif self.title is None and not any(
                each.tag == "svg" for each in islice(element.iterancestors(), _ICON_DEPTH)
            ):
                self.title = tidy_declared(element.text)

    def _add_meta(self, element: HtmlElement) -> None:
        attributes = dict(element.items())
        content = attributes.get("content") or attributes.get("value")
        if not content:
            return
        names = [attributes.get("property"), attributes.get("name"), attributes.get("http-equiv")]
        if (
            (prop := attributes.get("itemprop"))
            and (parent := element.getparent()) is not None
            and parent.tag == "head"
        ):
            names.append(prop)
        for name in names:
            if name:
                self._metas[name.strip().lower()].append(content)

    def raw(self, *names: str) -> list[str]:
        """The contents of the meta tags with these lower-case names, in the order of the names."""
        return [value for name in names if name in self._metas for value in self._metas[name][:_MOST_VALUES]]

    def all(self, *names: str) -> list[str]:
        return [text for value in self.raw(*names) if (text := tidy_declared(value))]

    def first(self, *names: str) -> str | None:
        return next(filter(None, map(tidy_declared, self.raw(*names))), None)

    def links(self, *relations: str) -> list[str]:
        return [href for relation in relations for href in self._links.get(relation, [])[:_MOST_VALUES]]
