"""Sources in a table, as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_low

from .arguments import normalized_name
from .bookmarks import read_tags
from .records import BadLine, SourceEntry
from .urls import is_url_like, looks_like_host

# Where a table has several, the first that is filled in counts: a feed says more than a home page.
URL_COLUMNS = ("start", "feed", "feed_url", "xmlurl", "rss", "rss_url", "url", "urls", "link", "website", "site")
_ARGUMENT_COLUMNS = (
    "depth",
    "max_articles",
    "since",
    "until",
    "languages",
    "allow",
    "deny",
    "recheck",
    "render",
    "delay",
)
_SEPARATORS = "\t;,|"  # the first wins a tie
_SAMPLE_LINES = 200
_BOOKMARK_COLUMNS = ({"url", "time_added"}, {"url", "selection", "folder"})  # Pocket's; Instapaper's


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def has_url(self) -> bool:
        return any(map(is_url_like, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_bookmark_table(text: str) -> bool:
    """Whether this is a read-later service's export, by its header."""
    for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]:
        names = {normalized_name(cell.strip('" ')) for cell in re.split(f"[{_SEPARATORS}]", line)}
        if any(columns <= names for columns in _BOOKMARK_COLUMNS):
            return True
    return False


def read_csv(text: str) -> Iterator[SourceEntry | BadLine]:
    lines = text.split("\n")
    are_bookmarks = is_bookmark_table(text)
    separator = max(_SEPARATORS, key=lambda each: _fit(lines[:_SAMPLE_LINES], each))
    everything = list(_rows(lines, separator, has_comments=not are_bookmarks))  # a title may begin with `#`
    yield from (each for each in everything if isinstance(each, BadLine))
    header, rows = _split_header([each for each in everything if isinstance(each, _Row)])
    names = [normalized_name(cell) for cell in header]
    columns = [names.index("url")] if are_bookmarks and "url" in names else _url_columns(names, rows)
    for row in rows:
        if row.cells == header:
            continue
        if len(names) == 1 and is_url_like(lines[row.line - 1]):  # in a single column, a comma is part of the URL
            yield SourceEntry(row.line, lines[row.line - 1].strip().rstrip(_SEPARATORS))
            continue
        url = next(filter(None, map(row.cell, columns)), "") if columns else next(filter(is_url_like, row.cells), "")
        arguments = {
            name: cell for name, cell in zip(names, row.cells, strict=False) if name in _ARGUMENT_COLUMNS and cell
        }
        tags = read_tags(row.cell(names.index("tags"))) if "tags" in names else ()
        yield SourceEntry(
            row.line, url if url or are_bookmarks else next(filter(None, row.cells)), arguments, tags=tags
        )


def _rows(lines: list[str], separator: str, *, has_comments: bool = True) -> Iterator[_Row | BadLine]:
    """The rows that are neither blank nor comments. A quote that never closes costs its own line only."""
    start = 0
    while start < len(lines):
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
        try:
            is_comment = has_comments and lines[start].lstrip().startswith("#")
            cells = [] if is_comment else [cell.strip() for cell in next(reader)]
        except csv.Error:
            cells = None
        spanned = lines[start : start + max(reader.line_num, 1)]
        if cells is None or (len(spanned) > 1 and not _is_well_quoted(spanned, separator)):
            yield BadLine(start + 1, "a quotation mark is not closed")
            start += 1
            continue
        if any(cells):
            yield _Row(start + 1, cells)
        start += len(spanned)


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        return bool(list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)))
    except csv.Error:
        return False


def _fit(lines: list[str], separator: str) -> tuple[int, int, int]:
    """How well a separator explains the table: by known column names, whole URLs, and cells in a typical row."""
    header, rows = _split_header([each for each in _rows(lines, separator) if isinstance(each, _Row)])
    known = sum(normalized_name(cell) in URL_COLUMNS + _ARGUMENT_COLUMNS for cell in header)
    widths = [len(row.cells) for row in rows if row.has_url]
    return known, len(widths), median_low(widths or [0])


def _split_header(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """The header, if there is one, and the rows below it. Titles above it are left out."""
    first_url = next((index for index, row in enumerate(rows) if row.has_url), len(rows))
    for index in reversed(range(first_url)):
        if any(normalized_name(cell) in URL_COLUMNS for cell in rows[index].cells):
            return rows[index].cells, rows[index + 1 :]
    # A row with a mistyped URL is not a header.
    first = next((index for index in range(first_url) if any(map(looks_like_host, rows[index].cells))), first_url)
    return (rows[first - 1].cells if first else []), rows[first:]


def _url_columns(names: list[str], rows: list[_Row]) -> list[int]:
    """The named columns that do hold URLs: one called `site` may as well hold names."""
    named = [names.index(name) for name in URL_COLUMNS if name in names]
    return [column for column in named if any(is_url_like(row.cell(column)) for row in rows)]
