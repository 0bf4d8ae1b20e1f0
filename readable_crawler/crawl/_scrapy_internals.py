"""Every use of Scrapy's and Twisted's private or undocumented attributes.

They can change in any release, so `pyproject.toml` caps Scrapy at the version that CI tests. Check this module
against Scrapy's source before raising that cap.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from scrapy import Request, Spider
from scrapy.commands import BaseRunSpiderCommand
from scrapy.crawler import Crawler
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionLost

_MAX_HEADER_BYTES = 100 * 2**10  # as in `extract_from_url()`; Twisted's own limit is 16 KiB


def create_crawler(command: BaseRunSpiderCommand, spider: type[Spider] | str) -> Crawler:
    """A crawler made the way Scrapy's own commands make theirs."""
    return command._create_crawler(spider)


def engine_is_running(crawler: Crawler) -> bool:
    """False before the engine exists, when `crawler.engine` would raise."""
    return crawler._engine is not None and crawler._engine.running


def exporter_options(exporter: Any) -> dict[str, Any]:
    """The feed's `item_export_kwargs` that `BaseItemExporter` did not use itself."""
    return dict(exporter._kwargs)


def feed_uri_params(spider: Spider, function: Any) -> dict[str, Any]:
    """The values for the placeholders in a feed's URI. `function` is the feed's `uri_params` option."""
    return dict(_feed_exporter_class()._get_uri_params(None, spider, function))


def feed_slots(crawler: Crawler) -> list[Any]:
    """The open `FeedSlot` of each feed."""
    exporter = crawler.get_extension(_feed_exporter_class())
    return exporter.slots if exporter else []


def export_to_slot(crawler: Crawler, item: Any, index: int) -> None:
    """Write an item to one feed. `FeedExporter` writes to all its slots, so it is shown only this one."""
    exporter: Any = crawler.get_extension(_feed_exporter_class())
    slots, exporter.slots = exporter.slots, [exporter.slots[index]]
    try:
        exporter.item_scraped(item, crawler.spider)
    finally:  # it replaces the slot when a new batch begins
        slots[index], exporter.slots = exporter.slots[0], slots


def _feed_exporter_class() -> Any:
    return import_module("scrapy.extensions.feedexport").FeedExporter


def wrap_connection_pool(handler: Any, wrap: Callable[[Any, Any], object]) -> None:
    """Replace the pool of an `HTTP11DownloadHandler` with `wrap(pool, tls_policy)`."""
    handler._pool = wrap(handler._pool, handler._contextFactory)


def harden_http_client(handler: Any) -> None:
    """Make an `HTTP11DownloadHandler` read long header lines, and fail a body that a connection reset cuts short."""

    class Factory(handler._pool._factory):  # type: ignore[misc]
        def buildProtocol(self, address: Any) -> Any:
            return _hardened(super().buildProtocol(address))

    handler._pool._factory = Factory


def _hardened(protocol: Any) -> Any:
    send, connect = protocol.request, protocol.makeConnection

    def request(outgoing: Any) -> Any:
        response = send(outgoing)
        if protocol._parser:
            protocol._parser.MAX_LENGTH = _MAX_HEADER_BYTES
        return response

    def make_connection(transport: Any) -> None:
        # Below TLS, which reports a reset in the same way as a server that merely closes without notice.
        tcp = getattr(transport, "transport", transport)
        lose = tcp.connectionLost

        def connection_lost(reason: Any) -> None:
            decoder = getattr(protocol._parser, "bodyDecoder", None)
            if reason.check(ConnectionLost) and getattr(decoder, "contentLength", 0) is None:
                decoder.contentLength = sys.maxsize  # type: ignore[union-attr]  # so that bytes count as missing
            lose(reason)

        tcp.connectionLost = connection_lost
        connect(transport)

    protocol.request, protocol.makeConnection = request, make_connection
    return protocol


def compression_modules() -> tuple[Any, Any]:
    """The `brotli` and `zstd` modules that Scrapy uses, whose names depend on the platform."""
    module = import_module("scrapy.utils._compression")
    return module.brotli, module.zstd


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
