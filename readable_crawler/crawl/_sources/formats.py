"""Detect a sources file's format, and read the two simple ones: plain text and OPML."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from ..._text_files import read_text
from ...extraction.errors import UsageError
from ...fetching.secrets import PLACEHOLDER
from .._xml import LENIENT_PARSING, without_entities
from .bookmarks import read_html_bookmarks
from .csv import URL_COLUMNS, is_bookmark_table, read_csv
from .records import BadLine, SourceEntry, SourcesFile
from .toml import read_toml
from .urls import is_url_like

_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[?[\w. ]+\]|\w+[ \t]*=[ \t]*[\"'\[])", re.MULTILINE)
_CSV_HEADER = re.compile(rf"(?:^|[,;\t])\"?(?:{'|'.join(URL_COLUMNS)})\"?(?:[,;\t]|$)", re.IGNORECASE)
_BOOKMARKS_START = re.compile(r"\s*<(?:!doctype (?:netscape|html)|html|meta|dl)", re.IGNORECASE)
_WEB_SCHEME = re.compile(r"(?:https?|feed)://", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ENCLOSING = "\"'<>“”‘’\u200b\u200e\u200f"


def read_sources_file(path: Path) -> SourcesFile:
    text = read_text(path, "sources")
    suffix = path.suffix.lower()
    try:
        if suffix in (".html", ".htm") or _BOOKMARKS_START.match(text):
            return _bookmarks(read_html_bookmarks(text))
        if suffix not in (".toml", ".opml", ".xml") and is_bookmark_table(text):
            return _bookmarks(read_csv(text))
        if suffix in (".csv", ".tsv"):
            return _plain_list(read_csv(text))
        if suffix in (".opml", ".xml") or text.lstrip().lower().startswith(("<?xml", "<opml")):
            return _plain_list(read_opml(text))
        if suffix == ".toml" or (suffix != ".txt" and _TOML_LINE.search(text)):
            return read_toml(text)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    first_line = text.lstrip().partition("\n")[0]
    has_header = _CSV_HEADER.search(first_line) and "://" not in first_line
    return _plain_list(read_csv(text) if has_header else read_list(text))


def _bookmarks(lines: Iterable[SourceEntry | BadLine]) -> SourcesFile:
    """An export also holds scripts, local files and the browser's own pages, which are no mistake of the user's."""
    every = list(lines)
    kept = [each for each in every if isinstance(each, BadLine) or _WEB_SCHEME.match(each.url)]
    return replace(_plain_list(kept), other_bookmarks=len(every) - len(kept))


def _plain_list(lines: Iterable[SourceEntry | BadLine]) -> SourcesFile:
    """Refuses `${NAME}`: such lists often come from someone else, who could have any variable sent to any site."""
    refusal = "${NAME} is read only in a TOML file of sources"
    return SourcesFile(
        [
            BadLine(each.line, refusal) if isinstance(each, SourceEntry) and PLACEHOLDER.search(each.url) else each
            for each in lines
        ]
    )


def read_list(text: str) -> Iterator[SourceEntry]:
    """URLs, one or more a line. Words beside a URL are its label, and `#` begins a comment."""
    for number, line in enumerate(text.split("\n"), 1):
        words = [word.rstrip(",;").strip(_ENCLOSING) for word in _COMMENT.sub("", line).split()]
        if words:
            for url in list(filter(is_url_like, words)) or [" ".join(words)]:
                yield SourceEntry(number, url)


def read_opml(text: str) -> list[SourceEntry | BadLine]:
    """Each outline's feed, or else its page, in folders of any depth."""
    if not (opening := re.search(r"<opml\b", text, re.IGNORECASE)):
        raise UsageError("this is not OPML: it has no <opml> element")
    prolog = "\n" * text.count("\n", 0, opening.start())
    parser = etree.XMLParser(**LENIENT_PARSING)
    root = etree.fromstring(without_entities((prolog + text[opening.start() :]).encode()), parser)
    sources = []
    for outline in () if root is None else root.iter(etree.Element):
        links = {str(name).lower(): link.strip() for name, link in outline.items()}
        url = links.get("xmlurl") or links.get("url") or links.get("htmlurl")
        if url or links.get("type", "").lower() in ("rss", "atom"):
            sources.append(SourceEntry(outline.sourceline or 0, url or ""))
    # The parser reads on after a fault, but may have lost that outline; what it says later only follows from it.
    read = {source.line for source in sources}
    faults = {
        fault.line: BadLine(fault.line, f"broken XML: {fault.message.strip()}")
        for fault in parser.error_log.filter_from_fatals()
        if fault.line not in read and fault.type != etree.ErrorTypes.ERR_TAG_NAME_MISMATCH
    }
    return sorted([*sources, *faults.values()], key=lambda each: each.line)
