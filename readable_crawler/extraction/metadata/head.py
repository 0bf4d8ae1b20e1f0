"""The page's meta tags, links and title."""

import re
from collections import defaultdict
from itertools import islice

from lxml.html import HtmlElement

from ..outline import Outline
from .strings import tidy_declared

_MOST_VALUES = 100
_MAX_NAME_LENGTH = 80
_ICON_DEPTH = 4  # an icon has a <title> of its own


class HeadTags:
    def __init__(self, outline: Outline) -> None:
        titles = (tidy_declared(each.text) for each in outline.tagged("title") if not _is_in_icon(each))
        self.title = next(filter(None, titles), None)
        self._metas: dict[str, list[str]] = defaultdict(list)
        self._links: dict[str, list[HtmlElement]] = defaultdict(list)
        # The whole tree, since one stray tag in a head sends the rest of it to the body.
        for element in outline.tagged("meta"):
            self._add_meta(element)
        for element in outline.tagged("link"):
            for relation in element.get("rel", "").lower().split():
                self._links[relation].append(element)

    def _add_meta(self, element: HtmlElement) -> None:
        get = element.get
        if content := get("content") or get("value"):
            names = [get("property"), get("name")]
            if not any(names):
                parent = element.getparent()
                names = [get("http-equiv"), get("itemprop") if parent is not None and parent.tag == "head" else None]
            for name in filter(None, names):
                self._metas[name.strip().lower()[:_MAX_NAME_LENGTH]].append(content)

    def raw(self, *names: str) -> list[str]:
        """The contents of the meta tags with these lower-case names, in the order of the names."""
        return [value for name in names if name in self._metas for value in self._metas[name][:_MOST_VALUES]]

    def date_names(self, pattern: str) -> list[str]:
        """The names that match this pattern, among the meta tags whose content has a year in it."""
        dated = (
            name
            for name, values in self._metas.items()
            if "20" in values[0] or "19" in values[0] or values[0].isdigit()
        )
        return list(filter(re.compile(pattern).search, dated))

    def all(self, *names: str) -> list[str]:
        return [text for value in self.raw(*names) if (text := tidy_declared(value))]

    def first(self, *names: str) -> str | None:
        return next(filter(None, map(tidy_declared, self.raw(*names))), None)

    def links(self, *relations: str) -> list[str]:
        return [link.get("href", "") for each in relations for link in self._links.get(each, [])[:_MOST_VALUES]]


def _is_in_icon(title: HtmlElement) -> bool:
    return any(each.tag == "svg" for each in islice(title.iterancestors(), _ICON_DEPTH))
