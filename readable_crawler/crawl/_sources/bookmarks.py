"""Bookmarks as sources: a browser's HTML export, and the tags in the CSV of a read-later service."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from .records import SourceEntry

# Not parsed as a tree: the format never closes its <DT> tags, so a large export nests past a parser's limit.
_LINK = re.compile(r"""<!--.*?(?:-->|\Z)|<a\s((?:=\s*"[^"]*"?|=\s*'[^']*'?|[^<>])*+)""", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(r"""([^\s=]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S*)))?""")
# Browsers leave the `&` of a query bare, and `&region=` must not become `®ion=`.
_ENTITY = re.compile(r"&#?\w{1,32};")


def read_html_bookmarks(text: str) -> Iterator[SourceEntry]:
    """The Netscape format, which every browser exports, as do Pocket and Instapaper."""
    line, position = 1, 0
    for link in _LINK.finditer(text):
        if link[1] is None:
            continue
        line, position = line + text.count("\n", position, link.start()), link.start()
        attributes = {name.lower(): _unescaped("".join(value)) for name, *value in _ATTRIBUTE.findall(link[1])}
        if "href" in attributes:
            yield SourceEntry(line, attributes["href"].strip(), tags=_cleaned(attributes.get("tags", "").split(",")))


def read_tags(cell: str) -> tuple[str, ...]:
    """Instapaper writes a JSON list, Pocket separates tags with bars, and others with commas."""
    with suppress(ValueError, RecursionError):
        if cell.startswith("[") and isinstance(tags := json.loads(cell), list):
            return _cleaned(tag for tag in tags if isinstance(tag, str))
    return _cleaned(cell.split("|" if "|" in cell else ","))


def _cleaned(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(tag.split()) for tag in tags)))


def _unescaped(value: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
