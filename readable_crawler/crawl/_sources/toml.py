"""Sources in TOML, each with arguments of its own."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ...extraction.errors import UsageError
from .arguments import normalized_name
from .records import BadLine, SourceEntry, SourcesFile

_URL_KEYS = ("url", "start", "urls")
_LIST_KEYS = ("source", "sources", "site", "sites", "feed", "feeds", *_URL_KEYS)
_DEFAULTS_KEYS = ("defaults", "default")
_LABEL_KEYS = ("name", "title", "note", "description")  # for the file's readers
_SOURCE_HEADER = re.compile(rf"^[ \t]*\[\[[ \t]*(?:{'|'.join(_LIST_KEYS)})[ \t]*\]", re.MULTILINE | re.IGNORECASE)
_DEFAULTS_HEADER = re.compile(r"^[ \t]*\[[ \t]*defaults?[ \t]*\]", re.MULTILINE | re.IGNORECASE)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def read_toml(text: str) -> SourcesFile:
    lines: list[SourceEntry | BadLine] = []
    defaults: dict[str, object] = {}
    for first_line, section in _sections(text):
        finder = _LineFinder(section, first_line)
        is_one_source = _SOURCE_HEADER.match(section)
        try:
            table = _with_normalized_names(tomllib.loads(section))
        except (ValueError, RecursionError) as error:
            fault = _syntax_error(error, section, first_line)
            if not is_one_source:
                raise UsageError(f"line {fault.line}: {fault.cause}") from None
            lines.append(fault)
            continue
        if is_one_source and len(table) > 1:
            # `[headers]` below a source reads as that source's, but TOML would give it to every site of the file.
            own, stray, *_ = table
            lines.append(BadLine(finder.line_of(f"[{stray}"), f"[{stray}] belongs to no source; write [{own}.{stray}]"))
            continue
        key_lines = finder.key_lines() if is_one_source else {}
        for name, value in table.items():
            if name in _LIST_KEYS:
                lines.extend(each for entry in _entries(value) for each in _sources(entry, finder, key_lines))
            elif name in _DEFAULTS_KEYS and isinstance(value, dict):
                defaults |= _with_normalized_names(value)
            else:
                defaults[name] = value
    return SourcesFile(lines, {name: value for name, value in defaults.items() if name not in _LABEL_KEYS})


def _sections(text: str) -> Iterator[tuple[int, str]]:
    """Each `[[source]]` is parsed alone, so that a syntax error loses only that source."""
    starts = {found.start() for header in (_SOURCE_HEADER, _DEFAULTS_HEADER) for found in header.finditer(text)}
    first_line = 1
    for start, end in pairwise([0, *sorted(starts), len(text)]):
        yield first_line, text[start:end]
        first_line += text.count("\n", start, end)


class _LineFinder:
    """`tomllib` keeps no positions, so values are looked up in the text, in their order."""

    def __init__(self, section: str, first_line: int) -> None:
        self._section = re.sub(r"(?m)^[ \t]*#.*", "", section)
        self._position = 0
        self.line = self._first_line = first_line

    def key_lines(self) -> dict[str, int]:
        lines = enumerate(self._section.split("\n"), self._first_line)
        return {normalized_name(line.partition("=")[0]): number for number, line in lines if "=" in line}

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


def _sources(entry: object, finder: _LineFinder, key_lines: dict[str, int]) -> Iterator[SourceEntry | BadLine]:
    table = _with_normalized_names(entry) if isinstance(entry, dict) else {"url": entry}
    arguments = {name: value for name, value in table.items() if name not in _URL_KEYS + _LABEL_KEYS}
    urls = [url for key in _URL_KEYS if key in table for url in _entries(table[key])]
    if not urls:
        yield BadLine(finder.line, "this source has no url")
    for url in urls:
        if not isinstance(url, str):
            yield BadLine(finder.line_of(str(url)), f"a url must be text in quotes, not {type(url).__name__}")
            continue
        words = url.split()
        for each in words if words and all("://" in word for word in words) else [url]:
            yield SourceEntry(finder.line_of(each), each, arguments, key_lines)


def _with_normalized_names(table: dict[str, Any]) -> dict[str, Any]:
    return {normalized_name(name): value for name, value in table.items()}


def _syntax_error(error: Exception, section: str, first_line: int) -> BadLine:
    position = _POSITION.search(str(error))
    within = int(position[1]) - 1 if position and position[1] else section.rstrip().count("\n")
    cause = _POSITION.sub("", str(error))
    if "\\" in section.split("\n")[within]:
        cause += " (put a pattern or a Windows path in 'single quotes')"
    return BadLine(first_line + within, f"not valid TOML: {cause}")
