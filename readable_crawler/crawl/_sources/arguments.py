"""The spider's arguments: their names, and the function that reads each value."""

import difflib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ... import _values as values
from ...extraction.errors import UsageError
from ...extraction.options import OPTION_TYPES
from ...fetching.options import normalize_endpoint
from .shards import Shard

Readers = Mapping[str, Callable[[object], object]]


def _browser_address(value: object) -> str:
    normalize_endpoint(address := values.text(value))
    return address


_BY_TYPE: dict[type, Callable[[object], object]] = {
    bool: values.truth,
    int: values.whole_number,
    float: values.number,
    str: values.text,
}
_RUN_ARGUMENTS: Readers = {
    "start": lambda value: " ".join(map(values.text, value)) if isinstance(value, list | tuple) else values.text(value),
    "sources": values.path,
    "archive": values.path,
    "deadline": values.time_allowed,
    "report": values.text,
    "urls": values.path,
    "shard": Shard.parse,
    "cdp": _browser_address,
}
_SHARED_ARGUMENTS: Readers = {
    **{name: _BY_TYPE[kind] for name, kind in OPTION_TYPES.items()},
    "rules": values.path,
    "scope": values.one_of("articles", "site"),
    "depth": values.whole_number,
    "max_articles": partial(values.whole_number, least=1),
    "since": values.moment,
    "until": values.end_moment,
    "languages": values.language_tags,
    "allow": values.pattern,
    "deny": values.pattern,
    "recheck": values.duration,
    "images": values.one_of("link", "download"),
    "render": values.one_of("auto", "always", "never"),
    "cookies": values.path,
}
# A command line shows in `ps` and in Scrapyd's pages, so what may be secret is given in a file.
_SOURCE_ARGUMENTS: Readers = {
    "delay": values.seconds,
    "headers": values.header_table,
    "user_agent": values.text,
    "proxy": values.text,
}
_SECRET_ARGUMENTS = ("headers", "proxy", "cdp")
_LONGEST_QUOTE = 120


def read_spider_arguments(arguments: Mapping[str, object]) -> dict[str, Any]:
    if misplaced := next((name for name in arguments if name in _SOURCE_ARGUMENTS), None):
        raise UsageError(f"unknown argument {misplaced!r}: give it for a source, in a TOML file named by -a sources")
    return _read(arguments, {**_RUN_ARGUMENTS, **_SHARED_ARGUMENTS}, Path())


def read_source_arguments(arguments: Mapping[str, object], folder: Path) -> dict[str, Any]:
    """The arguments that a sources file gives. Its paths are relative to its own `folder`."""
    if misplaced := next((name for name in arguments if name in _RUN_ARGUMENTS), None):
        raise UsageError(f"{misplaced} holds for the whole run: give it as -a {misplaced}=..., not in this file")
    return _read(arguments, {**_SHARED_ARGUMENTS, **_SOURCE_ARGUMENTS}, folder)


def normalized_name(written: str) -> str:
    """`User-Agent`, `user agent` and `user_agent` are one name in a file."""
    return "_".join(written.lower().replace("-", " ").split())


def quoted(value: object) -> str:
    shown = repr(value if isinstance(value, str) else str(value))
    return shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "..."


def _read(arguments: Mapping[str, object], readers: Readers, folder: Path) -> dict[str, Any]:
    checked = {}
    for name, written in arguments.items():
        if name not in readers:
            raise UsageError(f"unknown argument {quoted(name)}; {_suggestion(name, readers)}")
        try:
            value = readers[name](written)
        except UsageError:
            raise
        except ValueError as expected:
            given = "" if name in _SECRET_ARGUMENTS else f", not {quoted(written)}"
            raise UsageError(f"{name} must be {expected}{given}") from None
        checked[name] = folder / value if isinstance(value, Path) else value
    return checked


def _suggestion(name: str, readers: Readers) -> str:
    name = normalized_name(name)[:_LONGEST_QUOTE]
    if "url" in name and "start" in readers:
        return "did you mean 'start'?"
    if close := difflib.get_close_matches(name, [*readers, *([] if "start" in readers else ["url"])], n=1):
        return f"did you mean {close[0]!r}?"
    return f"known are {', '.join(each for each in readers if each not in OPTION_TYPES)} and the extraction options"
