"""Keep a run's feeds in step with its archive through checkpoints, and collect their errors."""

import asyncio
import logging
import tempfile
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedSlot
from scrapy.utils.defer import deferred_from_coro

from ...archive.archive import Archive
from ...archive.errors import ArchiveError, cause
from ...archive.outbox import RegisteredFeed
from ...archive.records import Record
from .._context import RunContext
from .._scrapy_internals import export_to_slot, feed_slots
from ..items import ArticleItem
from .destinations import Destination, OutputError, own_format
from .file_sink import FileSink, recover_appends
from .notes_sink import NotesSink
from .sinks import PartsSink, Sink, SinkOptions, serial_of
from .stores import store_at

CHECKPOINT_SECONDS = 0.5  # the most work that a kill undoes; each checkpoint costs a few calls of fsync

logger = logging.getLogger(__name__)


def output_errors(crawler: Crawler) -> list[str]:
    """One line for each thing that could not be stored. Complete once the feeds have closed."""
    return FeedCoordinator.of(crawler).errors


class FeedCoordinator:
    def __init__(self, crawler: Crawler) -> None:
        self.sinks: list[Sink] = []
        self.is_export = self.reextracted = False  # see `SinkOptions`
        self._crawler = crawler
        self._errors: dict[str, None] = {}
        self.feeds: dict[str, RegisteredFeed] = {}  # by the URI in the settings
        self._timer: asyncio.TimerHandle | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self.is_stopping = False
        self.edited_notes: list[str] = []
        self.was_interrupted = False
        crawler.signals.connect(self._schedule, signals.spider_opened)
        crawler.signals.connect(self.wait_for_feeds, signals.item_scraped)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)
        crawler.signals.connect(self._slot_closed, signals.feed_slot_closed)
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        if "_readable_feed_coordinator" not in vars(crawler):
            vars(crawler)["_readable_feed_coordinator"] = cls(crawler)
        coordinator: Self = vars(crawler)["_readable_feed_coordinator"]
        return coordinator

    @property
    def archive(self) -> Archive | None:
        return RunContext.of(self._crawler).archive

    @property
    def slots(self) -> list[FeedSlot]:
        return feed_slots(self._crawler)

    @property
    def errors(self) -> list[str]:
        if self.archive and self.archive.failure:
            self._errors.setdefault(self.archive.failure)
        return list(self._errors)

    @property
    def is_cut_short(self) -> bool:
        """Whether the feeds may lack items, because of a signal or an error."""
        return self.was_interrupted or bool(self.errors)

    def picture_folder(self) -> Path:
        """Where downloaded pictures are kept. Without an archive, that is only until the feeds have their copies."""
        if self.archive:
            return self.archive.path
        if not self._scratch:
            self._scratch = tempfile.TemporaryDirectory(prefix="readable-", dir=self._crawler.settings["FEED_TEMPDIR"])
        return Path(self._scratch.name)

    def register_feeds(self, archive: Archive) -> None:
        """Enter the feeds in the ledger, and finish the appends that a killed run left open."""
        for error in recover_appends(archive):
            self.fail(error, stops=True)
        for slot in self.slots:
            destination = Destination.of(slot.uri)
            feed_format = own_format(slot.feed_options, self._crawler.settings) or slot.format
            kind = f"{feed_format} {destination.scheme} {'folder' if destination.is_folder else 'file'}"
            self.feeds[slot.uri_template] = archive.outbox.feed(destination.address, kind)

    def sink_options(self, destination: Destination, feed_format: str, feed_options: Mapping[str, Any]) -> SinkOptions:
        template = next((slot.uri_template for slot in self.slots if slot.feed_options is feed_options), "")
        return SinkOptions(
            destination=destination,
            format=feed_format,
            overwrite=bool(feed_options.get("overwrite")),
            archive=self.archive,
            feed=self.feeds.get(template),
            is_export=self.is_export,
            reextracted=self.reextracted,
            picture_folder=self.picture_folder,
        )

    def open_sink(self, destination: Destination, feed_format: str, feed_options: Mapping[str, Any]) -> Sink:
        options = self.sink_options(destination, feed_format, feed_options)
        store, _ = store_at(destination, self._crawler.settings, durable=bool(self.archive))
        if destination.is_folder and feed_format == "markdown":
            self.sinks.append(NotesSink(options, store))
        else:
            self.sinks.append(FileSink(options, store) if destination.is_local else PartsSink(options, store))
        return self.sinks[-1]

    # During the run

    def read(self, serial: int) -> Record | None:
        """A stored record for `replay`. If its file is damaged, that is reported and the run goes on."""
        assert self.archive
        try:
            return self.archive.revisions.record(serial)
        except ArchiveError as error:
            self.fail(error, stops=False)
            return None

    async def replay(self, record: Record, feeds: Container[int] | None = None) -> int:
        """Write a stored record to the feeds with these numbers, or to all. Returns how many took it."""
        assert self.archive
        item, written = ArticleItem(record), 0
        for index, slot in enumerate(self.slots):
            number = self.feeds[slot.uri_template].number
            if (feeds is not None and number not in feeds) or (isinstance(slot.file, Sink) and slot.file.failure):
                continue
            if self._export_item(item, index):
                written += 1
            else:  # a later run would fail in the same way
                self.archive.outbox.mark_delivered(number, [serial_of(record, self.archive)])
        await self.wait_for_feeds()
        return written

    def _export_item(self, item: ArticleItem, index: int) -> bool:
        """Returns whether the feed took the item."""
        slot = self.slots[index]
        count = slot.itemcount
        try:
            export_to_slot(self._crawler, item, index)
        except Exception as error:
            line = f"cannot write a stored article to {Destination.of(slot.uri)}: {cause(error)}"
            self.fail(OutputError(line), stops=False)
        return slot.itemcount > count

    def checkpoint(self) -> None:
        for sink in self.sinks:
            sink.before_commit()
        if self.archive and not self.archive.commit():
            failure = OutputError(str(self.archive.failure))
            self.fail(failure, stops=True)
            for sink in self.sinks:
                sink.failure = sink.failure or failure
        for sink in self.sinks:
            if not sink.failure:
                sink.after_commit()
            if sink.failure:
                # With an archive, a remote outage does not stop the crawl: the next run delivers what is missing.
                self.fail(sink.failure, stops=sink.options.destination.is_local or not self.archive)

    async def wait_for_feeds(self) -> None:
        """Wait while the feeds are behind. Scrapy downloads less as items wait here, so memory stays bounded."""
        if any(sink.is_full and not sink.failure for sink in self.sinks):
            self.checkpoint()
            await asyncio.sleep(0)
        for sink in list(self.sinks):
            await sink.wait(sink.max_jobs)

    def fail(self, error: Exception, *, stops: bool) -> None:
        line = cause(error)
        if line not in self._errors and not RunContext.of(self._crawler).has_summary:
            logger.error("%s", line)
        self._errors.setdefault(line)
        if stops and not self.is_stopping:
            self.is_stopping = True
            asyncio.get_running_loop().call_soon(self._stop_spider)

    def _stop_spider(self) -> None:
        engine = self._crawler.engine
        if self._timer and engine and engine.running:
            deferred_from_coro(engine.close_spider_async(reason="storage_failed"))
        elif self._timer:  # the engine has yet to start
            asyncio.get_running_loop().call_later(CHECKPOINT_SECONDS, self._stop_spider)

    def _schedule(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(CHECKPOINT_SECONDS, self._tick)

    def _tick(self) -> None:
        self._schedule()
        self.checkpoint()

    # At the end

    def _spider_closed(self, reason: str) -> None:
        self.was_interrupted |= reason == "shutdown"
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def close_sink(self, sink: Sink) -> None:
        sink.closing = True
        self.checkpoint()
        await sink.wait(0)
        self.checkpoint()
        sink.shut_down()
        self.sinks.remove(sink)
        self.edited_notes += sorted(set(sink.edited_notes))
        self._crawler.stats.inc_value("readable/feed/written", sink.written)
        self._crawler.stats.inc_value("readable/feed/left_alone", sink.left_alone)
        if sink.left_alone:
            logger.info("%d articles in %s were left as they are", sink.left_alone, sink.options.destination)
        if sink.failure:
            raise sink.failure

    def _slot_closed(self, slot: FeedSlot) -> None:
        if self.has_failed(slot) and not getattr(slot.storage, "explains_failures", False):
            self.fail(OutputError(f"cannot write to {Destination.of(slot.uri)}: the log has the cause"), stops=False)

    def has_failed(self, slot: FeedSlot) -> bool:
        """Scrapy counts failures by storage class, so this is also true if another feed of that class failed."""
        return bool(self._crawler.stats.get_value(f"feedexport/failed_count/{type(slot.storage).__name__}"))

    def _engine_stopped(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
