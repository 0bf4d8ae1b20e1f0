"""Every use of Scrapy's private or undocumented attributes.

They can change in any release, so `pyproject.toml` caps Scrapy at the version that CI tests. Check this module
against Scrapy's source before raising that cap.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from scrapy import Request, Spider
from scrapy.commands import BaseRunSpiderCommand
from scrapy.crawler import Crawler
from twisted.internet.defer import Deferred


def create_crawler(command: BaseRunSpiderCommand, spider: type[Spider] | str) -> Crawler:
    """A crawler made the way Scrapy's own commands make theirs."""
    return command._create_crawler(spider)


def engine_is_running(crawler: Crawler) -> bool:
    """False before the engine exists, when `crawler.engine` would raise."""
    return crawler._engine is not None and crawler._engine.running


def exporter_options(exporter: Any) -> dict[str, Any]:
    """The feed's `item_export_kwargs` that `BaseItemExporter` did not use itself."""
    return dict(exporter._kwargs)


def wrap_connection_pool(handler: Any, wrap: Callable[[Any, Any], object]) -> None:
    """Replace the pool of an `HTTP11DownloadHandler` with `wrap(pool, tls_policy)`."""
    handler._pool = wrap(handler._pool, handler._contextFactory)


def take_queued(downloader: Any, slot_key: str, matches: Callable[[Request], bool]) -> list[Deferred[Any]]:
    """Remove the matching requests from a download slot's queue, and return the deferreds that wait for them."""
    queue = downloader.slots[slot_key].queue if slot_key in downloader.slots else []
    taken = [entry for entry in queue if matches(entry[0])]
    for entry in taken:
        queue.remove(entry)
    return [deferred for _, deferred in taken]


def clear_queues(downloader: Any) -> None:
    for slot in downloader.slots.values():
        slot.queue.clear()


@contextmanager
def not_counted_as_active(downloader: Any, request: Request) -> Iterator[None]:
    """While entered, the request does not count against `CONCURRENT_REQUESTS`."""
    downloader.active.discard(request)
    try:
        yield
    finally:
        downloader.active.add(request)
