"""Site rules: a site extractor written as selectors, in a TOML file by host."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from w3lib.encoding import read_bom

from ..extraction.errors import UsageError
from ..extraction.selectors import compile_selector, select
from .extractor import Elements, SiteExtractor, Text
from .hosts import read_host
from .selector import as_selector

if TYPE_CHECKING:
    from parsel import Selector

MAX_RULES_BYTES = 4 * 2**20
KEYS = ("content", "remove", "title", "author", "published", "next_page", "wait_for")

_ELEMENT_KEYS = ("content", "remove", "wait_for")
_SELECTS_TEXT = re.compile(r"(?:::text|::attr\([^()]*\)|/text\(\)|/@[\w:-]+)$")
_GROUPS = ("sites", "site", "hosts", "host", "rules", "rule")  # as in [sites."example.com"]

Rule: TypeAlias = Mapping[str, tuple[str, ...]]


class RuleExtractor(SiteExtractor):
    def __init__(self, rule: Rule, url: str | None) -> None:
        super().__init__(url)
        self._rule = rule

    def content(self, page: Selector) -> Elements:
        return self._all("content", page)

    def remove(self, page: Selector) -> Elements:
        return self._all("remove", page)

    def title(self, page: Selector) -> Text:
        return self._all("title", page)

    def author(self, page: Selector) -> Text:
        return self._all("author", page)

    def published(self, page: Selector) -> Text:
        return self._all("published", page)

    def next_page(self, page: Selector) -> Text:
        return self._all("next_page", page)

    def _all(self, key: str, page: Selector) -> list[Selector] | None:
        if not self._rule.get(key):
            return None
        nodes = (node for selector in self._rule[key] for node in select(page.root, selector))
        return [as_selector(node) for node in nodes if key not in _ELEMENT_KEYS or not isinstance(node, str)]


def load_rules(path: str | os.PathLike[str]) -> Mapping[str, Rule]:
    """The rules of a file by host. It is read again only once it has changed."""
    try:
        file = Path(path).expanduser()
        status = file.stat()
        return _load(file, (status.st_ino, status.st_size, status.st_mtime_ns))
    except OSError as error:
        raise UsageError(f"cannot read the rules file {path}: {error.strerror}") from None
    except UnicodeError:
        raise UsageError(f"{path}: not UTF-8 text; save the rules file as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise UsageError(f"{path}: its tables or lists nest too deeply") from None
    except (ValueError, RuntimeError) as error:
        raise UsageError(f"{path}: {error}") from None


@lru_cache(maxsize=64)
def _load(file: Path, _version: tuple[int, ...]) -> Mapping[str, Rule]:
    with file.open("rb") as stream:
        data = stream.read(MAX_RULES_BYTES + 1)
    if len(data) > MAX_RULES_BYTES:
        raise UsageError(f"larger than {MAX_RULES_BYTES // 2**20} MiB")
    encoding, mark = read_bom(data)
    rules: dict[str, Rule] = {}
    for written, table in _host_tables(tomllib.loads(data[len(mark or b"") :].decode(encoding or "utf-8"))):
        host = read_host(written)
        if host in rules:
            raise UsageError(f"{written} has rules twice (www. and letter case make no difference)")
        rules[host] = _read_rule(written, table)
    return rules


def _host_tables(table: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, dict[str, Any]]]:
    """TOML reads [example.com] as the table `com` inside `example`, so a host is a path joined again."""
    own = {key: value for key, value in table.items() if not isinstance(value, dict) or (path and key in KEYS)}
    if own and not path:
        raise UsageError(f'key {next(iter(own))!r} belongs to no host; put a line such as ["example.com"] above it')
    if own:
        yield ".".join(path), own
    for key, value in table.items():
        if key not in own:
            yield from _host_tables(value, path if not path and key.lower() in _GROUPS else (*path, key))


def _read_rule(host: str, table: dict[str, Any]) -> Rule:
    rule: dict[str, tuple[str, ...]] = {}
    for written, value in table.items():
        key = written.strip().lower().replace("-", "_")
        if key not in KEYS:
            close = get_close_matches(key, KEYS, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(KEYS)}"
            raise UsageError(f"unknown key {written!r} for {host}; {hint}")
        try:
            if key in rule:
                raise UsageError("it is given twice")
            rule[key] = _read_selectors(key, value)
        except UsageError as error:
            raise UsageError(f"key {written!r} for {host}: {error}") from None
    return rule


def _read_selectors(key: str, value: Any) -> tuple[str, ...]:
    selectors = value if isinstance(value, list) else [value]
    if not all(isinstance(selector, str) for selector in selectors):
        raise UsageError(f"must be a selector in quotes or a list of them, not {value!r}")
    for selector in selectors:
        compile_selector(selector)
        if key in _ELEMENT_KEYS and _SELECTS_TEXT.search(selector.strip()):
            raise UsageError(f"bad selector {selector!r}: it must select elements, not text or an attribute")
    return tuple(selector.strip() for selector in selectors)


def any_of(selectors: tuple[str, ...]) -> str | None:
    """One selector that matches where any of these does."""
    if any(selector.startswith(("/", "(")) for selector in selectors) and len(selectors) > 1:
        return "({})".format(" | ".join(compile_selector(selector).path for selector in selectors))
    return ", ".join(selectors) or None
