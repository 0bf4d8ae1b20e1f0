"""The two public functions, and the checks of their arguments."""

import asyncio
import os
import re
import warnings
from collections.abc import AsyncGenerator, Generator, Iterable, Mapping
from contextlib import closing
from datetime import timedelta
from typing import Any

from ...extraction.errors import UsageError
from ...sites.registry import registered
from .process import CrawlProcess
from .protocol import CrawlJob

_SPIDERS = ("news", "pages")


def iter_articles(
    start: str | Iterable[str] | None = None,
    *,
    spider: str = "news",
    settings: Mapping[str, Any] | None = None,
    **arguments: Any,
) -> Generator[dict[str, Any], None, None]:
    """Crawl, and give each article's JSON record as it comes.

    `arguments` are the spider's, as Python values, and `settings` are Scrapy's. The crawl starts with the loop, waits
    for it, and stops when the loop is left. A wrong call raises `UsageError`; a crawl that fails, `ReadableError`.
    """
    return _records(_job(start, spider, settings, arguments))


def aiter_articles(
    start: str | Iterable[str] | None = None,
    *,
    spider: str = "news",
    settings: Mapping[str, Any] | None = None,
    **arguments: Any,
) -> AsyncGenerator[dict[str, Any], None]:
    """`iter_articles` for `async for`."""
    return _async_records(_job(start, spider, settings, arguments))


def _records(job: CrawlJob) -> Generator[dict[str, Any], None, None]:
    with closing(CrawlProcess(job)) as crawl:
        while (record := crawl.receive()) is not None:
            crawl.confirm()
            yield record


async def _async_records(job: CrawlJob) -> AsyncGenerator[dict[str, Any], None]:
    crawl, loop = CrawlProcess(job), asyncio.get_running_loop()
    try:
        while (record := await loop.run_in_executor(crawl.thread, crawl.receive)) is not None:
            crawl.confirm()
            yield record
    finally:
        crawl.stop()
        await asyncio.shield(loop.run_in_executor(crawl.thread, crawl.close))


def _job(start: object, spider: str, settings: Mapping[str, Any] | None, arguments: dict[str, Any]) -> CrawlJob:
    if spider not in _SPIDERS:
        raise UsageError(f"spider must be {' or '.join(map(repr, _SPIDERS))}, not {spider!r}")
    if not isinstance(settings, Mapping | None):
        raise UsageError(f"settings must be a dict of Scrapy's settings, not {settings!r}")
    given = {name: _plain(value) for name, value in {"start": start, **arguments}.items() if value is not None}
    if not (given.get("start") or given.get("sources")):
        raise UsageError("nothing to crawl: give a URL, a list of them, or sources=FILE")
    if given.get("images") == "download" and not (given.get("archive") or (settings and settings.get("FEEDS"))):
        raise UsageError("images='download' needs a place for the pictures: give archive=FOLDER")
    return CrawlJob(spider, given, dict(settings or {}), _importable_extractors())


def _plain(value: object) -> object:
    """A Python value as the spider reads it."""
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f}s"
    if isinstance(value, re.Pattern):
        return f"(?i:{value.pattern})" if value.flags & re.IGNORECASE else value.pattern
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [_plain(each) for each in value]
    return value


def _importable_extractors() -> list[type]:
    importable: list[type] = []
    for extractor in reversed(registered()):
        if extractor.__module__ == "__main__" or "<locals>" in extractor.__qualname__:
            advice = "a crawl runs in another process, so define it at the top of a module that can be imported"
            warnings.warn(f"The site extractor {extractor.__name__} is not used: {advice}", stacklevel=4)
        else:
            importable.append(extractor)
    return importable
