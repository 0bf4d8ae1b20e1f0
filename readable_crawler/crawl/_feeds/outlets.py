"""A crawl's feeds and its archive, kept in step by checkpoints."""

import asyncio
import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.utils.defer import deferred_from_coro

from ...archive._archive import Archive
from ...archive._errors import ArchiveError, cause
from ...archive._outbox import Feed
from ...archive._records import Record
from ..items import ArticleItem
from .file_sink import FileSink, conclude_appends
from .notes_sink import NotesSink
from .places import OutputError, Place, our_format
from .sinks import PartsSink, Sink, SinkOptions, serial_of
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
        self._feeds: dict[str, Feed] = {}  # by the URI in the settings
        self._stored_feeds: set[str] = set()
        self._failed_feeds: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self.is_stopping = False
        crawler.signals.connect(self._schedule, signals.spider_opened)
        crawler.signals.connect(self._item_scraped, signals.item_scraped)
        crawler.signals.connect(self._item_dropped, signals.item_dropped)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)
        crawler.signals.connect(self._slot_closed, signals.feed_slot_closed)
        crawler.signals.connect(self._feeds_closed, signals.feed_exporter_closed)
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        if "_readable_outlets" not in vars(crawler):
            vars(crawler)["_readable_outlets"] = cls(crawler)
        outlets: Self = vars(crawler)["_readable_outlets"]
        return outlets

    @property
    def archive(self) -> Archive | None:
        archive = getattr(self._crawler.spider, "archive", None)
        return archive if isinstance(archive, Archive) else None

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

    # Before the first item

    def enrol_feeds(self) -> None:
        """Tell the ledger of the feeds, and clear up after a killed run."""
        assert self.archive
        for error in conclude_appends(self.archive):
            self.fail(error, stops=True)
        for slot in self.slots:
            place = Place.of(slot.uri)
            form = our_format(slot.feed_options, self._crawler.settings) or slot.format
            kind = f"{form} {place.scheme} {'folder' if place.is_folder else 'file'}"
            self._feeds[slot.uri_template] = self.archive.outbox.feed(place.address, kind)

    async def deliver_backlog(self) -> None:
        """Give each feed what earlier runs stored and did not deliver."""
        assert self.archive
        self.enrol_feeds()
        self.archive.outbox.serve(list(self._feeds.values()))
        for serial, owed_to in self.archive.outbox.backlog():
            if self.is_stopping:
                return
            try:
                record = self.archive.record(serial)
            except ArchiveError as error:
                self.fail(error, stops=False)
                for number in owed_to:  # said once; every later run would fail on it too
                    self.archive.outbox.settle(number, [serial])
                continue
            for slot in self.slots:
                if self._feeds[slot.uri_template].number in owed_to:
                    self._redeliver(slot, serial, record)
            await self.make_room()

    def _redeliver(self, slot: FeedSlot, serial: int, record: Record) -> None:
        assert self.archive
        if slot.filter.accepts(item := ArticleItem(record)):
            slot.start_exporting()
            assert slot.exporter
            slot.exporter.export_item(item)
            slot.itemcount += 1
            self._crawler.stats.inc_value("readable/feed/redelivered")
        else:
            self.archive.outbox.settle(self._feeds[slot.uri_template].number, [serial])

    def open_sink(self, place: Place, form: str, feed_options: Mapping[str, Any]) -> Sink:
        template = next((slot.uri_template for slot in self.slots if slot.feed_options is feed_options), "")
        options = SinkOptions(
            place=place,
            format=form,
            overwrite=bool(feed_options.get("overwrite")),
            archive=self.archive,
            feed=self._feeds.get(template),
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
        if line not in self._errors and not hasattr(self._crawler.spider, "archive"):
            logger.error("%s", line)  # our spiders put it in their summary
        self._errors.setdefault(line)
        if stops and not self.is_stopping:
            self.is_stopping = True
            asyncio.get_running_loop().call_soon(self._stop_spider)

    def _stop_spider(self) -> None:
        engine = self._crawler.engine
        if self._timer and engine and engine.running:
            deferred_from_coro(engine.close_spider_async(reason="storage_failed"))
        elif self._timer:  # the backlog is still being delivered
            asyncio.get_running_loop().call_later(CHECKPOINT_SECONDS, self._stop_spider)

    def _schedule(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(CHECKPOINT_SECONDS, self._tick)

    def _tick(self) -> None:
        self._schedule()
        self.checkpoint()

    async def _item_scraped(self, item: Any) -> None:
        self._release(item, [slot for slot in self.slots if not slot.filter.accepts(item)])
        await self.make_room()

    def _item_dropped(self, item: Any) -> None:
        self._release(item, self.slots)

    def _release(self, item: Any, slots: list[FeedSlot]) -> None:
        """These feeds do not want the item: a filter or a later pipeline has said so."""
        if slots and self.archive and self._feeds and ItemAdapter.is_item(item):
            serial = serial_of(ItemAdapter(item), self.archive)
            for slot in slots:
                self.archive.outbox.settle(self._feeds[slot.uri_template].number, [serial])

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
        """A feed that is no sink counts as delivered once Scrapy has stored all of it."""
        if isinstance(slot.file, Sink):
            return
        if self._crawler.stats.get_value(f"feedexport/failed_count/{type(slot.storage).__name__}"):
            self._failed_feeds.add(slot.uri_template)
            if not getattr(slot.storage, "explains_failures", False):
                self.fail(OutputError(f"cannot write to {Place.of(slot.uri)}: the log has the cause"), stops=False)
        else:
            self._stored_feeds.add(slot.uri_template)

    def _feeds_closed(self) -> None:
        if self.archive and self._feeds and not self.filling and not self.is_stopping:
            for template in self._stored_feeds - self._failed_feeds:
                self.archive.outbox.settle_all(self._feeds[template].number)
        self.checkpoint()

    def _engine_stopped(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
