"""A feed that hands each record to the caller of `iter_articles`, and counts it as delivered once it is taken."""

import signal
import threading
from collections.abc import Callable, Mapping
from functools import partial
from queue import SimpleQueue
from typing import IO, Any, Self, cast

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.defer import Deferred

from ... import settings as our_settings
from ...archive.files import write_all
from ...archive.outbox import OutputEntry
from ...archive.records import Record
from .._feeds.coordinator import FeedCoordinator
from .._feeds.destinations import Destination
from .._feeds.sinks import Sink, SinkOptions
from ..exporters import JsonLinesExporter
from .protocol import TAKEN

_SCHEME = "caller"
_URI = f"{_SCHEME}:"  # the feed's address in the ledger
_RECORDS_AHEAD = 8


class Caller:
    """The crawl's end of the two pipes."""

    def __init__(self, from_caller: IO[bytes], to_caller: IO[bytes]) -> None:
        self.has_left = False
        self._from_caller = from_caller
        self._to_caller = to_caller
        self._answers: SimpleQueue[bool] = SimpleQueue()
        self._is_over = False

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The caller's settings, with this feed added."""
        own = BaseSettings(given)
        storage = type("CallerStorage", (_CallerStorage,), {"caller": self})
        feed = {"format": _SCHEME, "encoding": "utf-8", "batch_item_count": 0, "indent": None}
        return dict(given) | {
            "FEEDS": own.getdict("FEEDS") | {_URI: feed},
            "FEED_STORAGES": our_settings.FEED_STORAGES | own.getdict("FEED_STORAGES") | {_SCHEME: storage},
            "FEED_EXPORTERS": our_settings.FEED_EXPORTERS
            | own.getdict("FEED_EXPORTERS")
            | {_SCHEME: JsonLinesExporter},
        }

    def listen(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        while self._from_caller.read(1) == TAKEN:
            self._answers.put(True)
        self.has_left = True  # or has died
        self._answers.put(False)
        if not self._is_over:
            signal.raise_signal(signal.SIGTERM)

    def hand_over(self, line: bytes) -> bool:
        """Whether the caller took it. This waits for as long as the caller does."""
        return not self.has_left and self._write(line) and self._answers.get()

    def say_last(self, line: bytes) -> None:
        self._is_over = True
        self._write(line)

    def _write(self, line: bytes) -> bool:
        try:
            write_all(self._to_caller.fileno(), line)
        except BrokenPipeError:
            return False
        return True


class _CallerSink(Sink):
    max_jobs = _RECORDS_AHEAD

    def __init__(self, options: SinkOptions, caller: Caller) -> None:
        super().__init__(options, threads=1)
        self._caller = caller
        self._entries: list[OutputEntry] = []

    def add(self, record: Record, render: Callable[[Record], bytes]) -> None:
        self._entries.append(OutputEntry(self._serial(record), render(record)))

    @property
    def is_full(self) -> bool:
        return len(self._entries) >= _RECORDS_AHEAD

    def after_commit(self) -> None:
        for entry in self._entries:
            self._start(partial(self._hand_over, entry), 0)
        self._entries = []

    def _hand_over(self, entry: OutputEntry) -> Callable[[], None] | None:
        return partial(self._mark_delivered, [entry.serial]) if self._caller.hand_over(entry.data) else None


class _CallerStorage:
    caller: Caller

    def __init__(self, crawler: Crawler, feed_options: dict[str, Any]) -> None:
        self._coordinator = FeedCoordinator.of(crawler)
        self._feed_options = feed_options

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any]) -> Self:
        return cls(crawler, feed_options)

    def open(self, spider: Spider) -> IO[bytes]:
        options = self._coordinator.sink_options(Destination.of(_URI), "jsonl", self._feed_options)
        self._coordinator.sinks.append(sink := _CallerSink(options, self.caller))
        return cast(IO[bytes], sink)

    def store(self, file: IO[bytes]) -> Deferred[None]:
        return deferred_from_coro(self._close(cast(Sink, file)))

    async def _close(self, sink: Sink) -> None:
        await self._coordinator.close_sink(sink)
        self._coordinator.was_interrupted |= self.caller.has_left  # so what it did not take is no error
