"""From a spider's arguments to the sources that this run crawls."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from ...extraction.errors import UsageError
from ...extraction.urls import site_of, url_key
from ...fetching.secrets import redact
from .arguments import read_source_arguments, read_spider_arguments
from .build import SourceBuilder
from .formats import read_sources_file
from .records import BadLine, CrawlPlan, RunArguments, Source, SourceEntry
from .urls import read_source_url

_SCRAPYD_ARGUMENTS = ("_job", "_version")
_URLS_JOINED_BY_COMMA = re.compile(r"^[^?#]*[,;]https?://", re.IGNORECASE)


def read_arguments(arguments: Mapping[str, Any], *, spider: Literal["news", "pages"]) -> CrawlPlan:
    """Check every argument, or raise a `UsageError` that names the wrong one. Nothing is fetched."""
    given = read_spider_arguments(
        {name: value for name, value in arguments.items() if name not in _SCRAPYD_ARGUMENTS and value is not None}
    )
    if "start" not in given and "sources" not in given:
        raise UsageError("nothing to crawl: give -a start=URL, or -a sources=FILE")
    if spider == "pages" and given.get("depth"):
        raise UsageError("depth is for the news spider; the pages spider follows no links")
    if spider == "pages" and given.get("scope") == "site":
        raise UsageError("scope=site is for the news spider; the pages spider follows no links")
    if "cdp" in given:
        given.setdefault("render", "always")
    planner = _Planner(given)
    for url in given.get("start", "").split():
        planner.add_start(url)
    errors = planner.add_file(given["sources"]) if "sources" in given else []
    run = RunArguments(
        shard=str(given["shard"]) if "shard" in given else None,
        options=planner.options,
        **{name: given[name] for name in ("archive", "deadline", "report", "cdp", "urls") if name in given},
    )
    return CrawlPlan(run, list(planner.sources.values()), errors)


class _Planner:
    def __init__(self, given: dict[str, Any]) -> None:
        self._given = given
        self._builder = SourceBuilder()
        self._seen: dict[str, Mapping[str, object]] = {}  # each URL's own arguments, as written
        self.options = self._builder.check_shared(given)
        self.sources: dict[str, Source] = {}  # by the URL's key

    def add_start(self, url: str) -> None:
        try:
            if _URLS_JOINED_BY_COMMA.match(url) or url.endswith((",", ";")):
                raise UsageError("separate several URLs with spaces, not with commas")
            self._add(SourceEntry(0, url), self._given)
        except UsageError as error:
            raise UsageError(f"start: {error}") from None

    def add_file(self, path: Path) -> list[str]:
        """Add the file's good lines, and say what is wrong with each of the others."""
        file = read_sources_file(path)
        try:
            shared = read_source_arguments(file.defaults, path.parent) | self._given
            self._builder.check_shared(shared)
        except UsageError as error:
            raise UsageError(f"{path}: {error}") from None
        errors = [redact(f"{path}, line {bad.line}: {bad.cause}") for bad in self._add_lines(file.lines, shared, path)]
        if count := file.other_bookmarks:
            errors.append(
                f"{path}: {count:,} {'bookmark that is' if count == 1 else 'bookmarks that are'} no web address"
            )
        if not self._seen:
            raise UsageError(f"no usable source in {errors[0]}" if errors else f"{path} lists no source")
        return errors

    def _add_lines(self, lines: list[SourceEntry | BadLine], shared: dict[str, Any], path: Path) -> Iterator[BadLine]:
        for line in lines:
            if isinstance(line, BadLine):
                yield line
                continue
            own: dict[str, Any] = {}
            try:
                for name, value in line.arguments.items():
                    number = line.argument_lines.get(name, line.line)
                    own |= read_source_arguments({name: value}, path.parent)
                number = line.line
                headers = shared.get("headers", {}) | own.get("headers", {})
                self._add(line, shared | own | {"headers": headers})
            except UsageError as error:
                yield BadLine(number, str(error))

    def _add(self, written: SourceEntry, arguments: dict[str, Any]) -> None:
        address = read_source_url(written.url)
        key = url_key(address.url)
        if key in self._seen:
            if written.arguments and written.arguments != self._seen[key]:
                raise UsageError(f"{address.url} was listed before, with other arguments; the first is used")
            if written.tags and (first := self.sources.get(key)):  # a bookmark may be filed in several folders
                self.sources[key] = replace(first, tags=(*first.tags, *written.tags))
            return
        # Another shard's secrets and cookies need not be on this machine.
        if "shard" not in arguments or arguments["shard"].holds(site_of(address.url)):
            self.sources[key] = self._builder.build(address, arguments | {"tags": written.tags})
        self._seen[key] = written.arguments
