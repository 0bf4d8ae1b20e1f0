"""A crawl's feeds and its archive, kept in step by checkpoints."""

import asyncio
import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.utils.defer import deferred_from_coro

from ...archive.archive import Archive
from ...archive.errors import cause
from ...archive.outbox import Feed
from .._context import RunContext
from .file_sink import FileSink, conclude_appends
from .notes_sink import NotesSink
from .places import OutputError, Place, our_format
from .sinks import PartsSink, Sink, SinkOptions
from .stores import store_at

CHECKPOINT_SECONDS = 0.5  # the most work that a kill undoes; each checkpoint costs a few calls of fsync

logger = logging.getLogger(__name__)


def output_errors(crawler: Crawler) -> list[str]:
    """One line for each thing that could not be stored. Complete once the feeds have closed."""
    return Outlets.of(crawler).errors


class Outlets:
    def __init__(self, crawler: Crawler) -> None:
        self.sinks: list[Sink] = []
        self.filling = self.refreshing = False  # see `SinkOptions`
        self._crawler = crawler
        self._errors: dict[str, None] = {}
        self.feeds: dict[str, Feed] = {}  # by the URI in the settings
        self._timer: asyncio.TimerHandle | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self.is_stopping = False
        crawler.signals.connect(self._schedule, signals.spider_opened)
        crawler.signals.connect(self.make_room, signals.item_scraped)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)
        crawler.signals.connect(self._slot_closed, signals.feed_slot_closed)
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        if "_readable_outlets" not in vars(crawler):
            vars(crawler)["_readable_outlets"] = cls(crawler)
        outlets: Self = vars(crawler)["_readable_outlets"]
        return outlets

    @property
    def archive(self) -> Archive | None:
        return RunContext.of(self._crawler).archive

    @property
    def slots(self) -> list[FeedSlot]:
        exporter = self._crawler.get_extension(FeedExporter)
        return exporter.slots if exporter else []

    @property
    def errors(self) -> list[str]:
        if self.archive and self.archive.failure:
            self._errors.setdefault(self.archive.failure)
        return list(self._errors)

    def pictures(self) -> Path:
        """Where downloaded pictures are kept. Without an archive, that is only until the feeds have their copies."""
        if self.archive:
            return self.archive.path
        if not self._scratch:
            self._scratch = tempfile.TemporaryDirectory(prefix="readable-", dir=self._crawler.settings["FEED_TEMPDIR"])
        return Path(self._scratch.name)

    def enrol_feeds(self, archive: Archive) -> None:
        """Tell the ledger of the feeds, and clear up after a killed run."""
        for error in conclude_appends(archive):
            self.fail(error, stops=True)
        for slot in self.slots:
            place = Place.of(slot.uri)
            form = our_format(slot.feed_options, self._crawler.settings) or slot.format
            kind = f"{form} {place.scheme} {'folder' if place.is_folder else 'file'}"
            self.feeds[slot.uri_template] = archive.outbox.feed(place.address, kind)

    def open_sink(self, place: Place, form: str, feed_options: Mapping[str, Any]) -> Sink:
        template = next((slot.uri_template for slot in self.slots if slot.feed_options is feed_options), "")
        options = SinkOptions(
            place=place,
            format=form,
            overwrite=bool(feed_options.get("overwrite")),
            archive=self.archive,
            feed=self.feeds.get(template),
            filling=self.filling,
            refreshing=self.refreshing,
            pictures=self.pictures,
        )
        store, _ = store_at(place, self._crawler.settings, durable=bool(self.archive))
        if place.is_folder and form == "markdown":
            self.sinks.append(NotesSink(options, store))
        else:
            self.sinks.append(FileSink(options, store) if place.is_local else PartsSink(options, store))
        return self.sinks[-1]

    # During the run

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
                # With an archive, the night's crawl need not be lost to an outage: the next run delivers it.
                self.fail(sink.failure, stops=sink.options.place.is_local or not self.archive)

    async def make_room(self) -> None:
        """Wait while the feeds are behind. Scrapy downloads less as items wait here, so memory stays bounded."""
        if any(sink.is_full and not sink.failure for sink in self.sinks):
            self.checkpoint()
            await asyncio.sleep(0)
        for sink in list(self.sinks):
            await sink.wait(sink.most_jobs)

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

    def _spider_closed(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def close_sink(self, sink: Sink) -> None:
        sink.closing = True
        self.checkpoint()
        await sink.wait(0)
        self.checkpoint()
        sink.release()
        self.sinks.remove(sink)
        self._crawler.stats.inc_value("readable/feed/written", sink.written)
        self._crawler.stats.inc_value("readable/feed/left_alone", sink.left_alone)
        if sink.left_alone:
            logger.info("%d articles in %s were left as they are", sink.left_alone, sink.options.place)
        if sink.failure:
            raise sink.failure

    def _slot_closed(self, slot: FeedSlot) -> None:
        if self.has_failed(slot) and not getattr(slot.storage, "explains_failures", False):
            self.fail(OutputError(f"cannot write to {Place.of(slot.uri)}: the log has the cause"), stops=False)

    def has_failed(self, slot: FeedSlot) -> bool:
        """Scrapy tells only whether some feed of this storage class has."""
        return bool(self._crawler.stats.get_value(f"feedexport/failed_count/{type(slot.storage).__name__}"))

    def _engine_stopped(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
