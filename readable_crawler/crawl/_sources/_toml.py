"""Sources in TOML, each with arguments of its own."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ...extraction._errors import UsageError
from ._arguments import plain_name
from ._records import BadLine, SourcesFile, WrittenSource

_URL_KEYS = ("url", "start", "urls")
_LIST_KEYS = ("source", "sources", "site", "sites", "feed", "feeds", *_URL_KEYS)
_DEFAULTS_KEYS = ("defaults", "default")
_LABEL_KEYS = ("name", "title", "note", "description")  # for the file's readers
_SOURCE_HEADER = re.compile(rf"^[ \t]*\[\[[ \t]*(?:{'|'.join(_LIST_KEYS)})[ \t]*\]", re.MULTILINE | re.IGNORECASE)
_DEFAULTS_HEADER = re.compile(r"^[ \t]*\[[ \t]*defaults?[ \t]*\]", re.MULTILINE | re.IGNORECASE)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def read_toml(text: str) -> SourcesFile:
    """Each `[[source]]` is parsed alone, so that a slip in one costs that source only."""
    starts = sorted(
        {0, *(found.start() for header in (_SOURCE_HEADER, _DEFAULTS_HEADER) for found in header.finditer(text))}
    )
    lines: list[WrittenSource | BadLine] = []
    defaults: dict[str, object] = {}
    first_line = 1
    for start, end in pairwise([*starts, len(text)]):
        section = text[start:end]
        try:
            table = _with_plain_names(tomllib.loads(section))
        except (ValueError, RecursionError) as error:
            fault = _syntax_fault(error, section, first_line)
            if not _SOURCE_HEADER.match(section):
                raise UsageError(f"line {fault.line}: {fault.cause}") from None
            lines.append(fault)
        else:
            finder = _LineFinder(section, first_line)
            for name, value in table.items():
                if name in _LIST_KEYS:
                    lines.extend(each for entry in _entries(value) for each in _sources(entry, finder))
                elif name in _DEFAULTS_KEYS and isinstance(value, dict):
                    defaults |= _with_plain_names(value)
                elif _SOURCE_HEADER.match(section):
                    # `[headers]` below a source reads as that source's, but TOML makes it the whole file's.
                    cause = f"[{name}] is not part of the source above it; write [{next(iter(table))}.{name}]"
                    raise UsageError(f"line {finder.line_of(f'[{name}')}: {cause}")
                else:
                    defaults[name] = value
        first_line += section.count("\n")
    return SourcesFile(lines, {name: value for name, value in defaults.items() if name not in _LABEL_KEYS})


class _LineFinder:
    """`tomllib` keeps no positions, so values are looked up in the text, in their order."""

    def __init__(self, section: str, first_line: int) -> None:
        self._section = re.sub(r"(?m)^[ \t]*#.*", "", section)
        self._position = 0
        self.line = first_line

    def line_of(self, written: str) -> int:
        if (found := self._section.find(written, self._position)) >= 0:
            self.line += self._section.count("\n", self._position, found)
            self._position = found + 1
        return self.line


def _entries(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    is_table_of_tables = isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())
    return list(value.values()) if isinstance(value, dict) and is_table_of_tables else [value]


def _sources(entry: object, finder: _LineFinder) -> Iterator[WrittenSource | BadLine]:
    table = _with_plain_names(entry) if isinstance(entry, dict) else {"url": entry}
    arguments = {name: value for name, value in table.items() if name not in _URL_KEYS + _LABEL_KEYS}
    urls = [url for key in _URL_KEYS if key in table for url in _entries(table[key])]
    if not urls:
        yield BadLine(finder.line, "this source has no url")
    for url in urls:
        if not isinstance(url, str):
            yield BadLine(finder.line_of(str(url)), f"a url must be text in quotes, not {type(url).__name__}")
            continue
        for each in url.split() if all("://" in word for word in url.split()) and url.strip() else [url]:
            yield WrittenSource(finder.line_of(each), each, arguments)


def _with_plain_names(table: dict[str, Any]) -> dict[str, Any]:
    return {plain_name(name): value for name, value in table.items()}


def _syntax_fault(error: Exception, section: str, first_line: int) -> BadLine:
    position = _POSITION.search(str(error))
    within = int(position[1]) - 1 if position and position[1] else section.rstrip().count("\n")
    cause = _POSITION.sub("", str(error))
    if "\\" in section.split("\n")[within]:
        cause += " (put a pattern or a Windows path in 'single quotes')"
    return BadLine(first_line + within, f"not valid TOML: {cause}")
