"""A record's columns in CSV, and the layout of a CSV file that is to be appended to."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

from w3lib.encoding import read_bom

from ...archive.records import Record
from ...extraction.article import Article

FLAT_COLUMNS = ("author", "published", "language", "site_name", "tags")
# Records gained these after the first release. They go last, so that the older columns keep their places.
_LATER_COLUMNS = ("comments", "position")
_CRAWL_COLUMNS = ("schema_version", "id", "url", "source", "fetched_at", "content_hash", "first_seen", "revision")
RECORD_COLUMNS = (*_CRAWL_COLUMNS, *(field.name for field in fields(Article)), *FLAT_COLUMNS, *_LATER_COLUMNS)

_DELIMITERS = ",;\t|"
_HEAD_BYTES = 2**20
_HEADER_WITHIN_ROWS = 20  # titles may stand above it


def flattened(record: Record) -> Record:
    """The record, followed by the metadata that is most often sorted or filtered by."""
    metadata = record["metadata"]
    earlier = {name: value for name, value in record.items() if name not in _LATER_COLUMNS}
    return earlier | {name: metadata.get(name) for name in FLAT_COLUMNS} | {"comments": []} | record


@dataclass(frozen=True, slots=True)
class CsvLayout:
    """How an existing file is written. A spreadsheet may have saved it since the last run."""

    encoding: str  # one that writes no byte order mark
    delimiter: str
    line_end: str
    header: list[str]
    missing_end: str  # what closes the last row, if that is unfinished

    def fields(self, names: Collection[str] | Mapping[str, str]) -> list[str]:
        """For each column, the field among `names` that it holds, or "". A mapping gives each field's heading."""
        by_heading = _by_heading(names)
        return [by_heading.get(_normalized(heading), "") for heading in self.header]


def read_layout(path: Path, encoding: str, names: Collection[str] | Mapping[str, str]) -> CsvLayout:
    """The header is the first row that has the most of `names`. Raises `ValueError` with the cause if none has any."""
    with path.open("rb") as file:
        data = file.read(_HEAD_BYTES)
    marked, mark = read_bom(data)
    encoding = marked or codecs.lookup(encoding).name.removesuffix("-sig")
    try:
        head = codecs.getincrementaldecoder(encoding)().decode(data[len(mark or b"") :])
    except UnicodeError:
        raise ValueError(f"it is not in {encoding.upper()}") from None
    known = _by_heading(names).keys()
    candidates = [(delimiter, row) for delimiter in _DELIMITERS for row in _first_rows(head, delimiter)]
    delimiter, header = max(candidates, key=lambda each: len(known & map(_normalized, each[1])), default=(",", []))
    if not known & map(_normalized, header):
        raise ValueError("it has no header that names a field of these records")
    line_end = found[0] if (found := re.search(r"\r\n?|\n", head)) else "\r\n"
    return CsvLayout(encoding, delimiter, line_end, header, _missing_end(path, encoding, line_end))


def is_blank(path: Path) -> bool:
    with path.open("rb") as file:
        data = file.read(_HEAD_BYTES)
    return not data.removeprefix(read_bom(data)[1] or b"").strip(b"\0 \t\r\n")


def _first_rows(head: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(islice(csv.reader(io.StringIO(head, newline=""), delimiter=delimiter), _HEADER_WITHIN_ROWS))
    except csv.Error:  # an article is longer than the module's limit for a cell, and the header came before it
        return rows
    return rows


def _missing_end(path: Path, encoding: str, line_end: str) -> str:
    quotes, last = 0, "\n"
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        while text := file.read(_HEAD_BYTES):
            quotes, last = quotes + text.count('"'), text[-1]
    if quotes % 2:  # a full disk stopped a row inside a cell, which would swallow every later row
        return '"' + line_end
    return "" if last in "\r\n" else line_end


def _by_heading(names: Collection[str] | Mapping[str, Any]) -> dict[str, str]:
    return {_normalized(names[name] if isinstance(names, Mapping) else name): name for name in names}


def _normalized(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())
