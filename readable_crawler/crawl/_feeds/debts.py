"""What a run's feeds are owed besides its own items, and the debts that no sink settles."""

import asyncio
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedSlot

from ...archive.archive import Archive
from ...archive.errors import cause
from ...extraction.urls import is_web_url, url_key
from ..items import ArticleItem, Dropped, StoryItem
from .outlets import Outlets
from .places import OutputError, Place
from .sinks import Sink, serial_of


class Debts:
    def __init__(self, crawler: Crawler, archive: Archive) -> None:
        self._crawler = crawler
        self._archive = archive
        self._outlets = Outlets.of(crawler)
        self._backlog_is_out = False
        self._engine_has_run = False
        self._stored: dict[str, bool] = {}  # for each feed that is no sink, whether all its batches were
        self._passing: dict[str, int | None] = {}
        self._outlets.enrol_feeds(archive)
        archive.outbox.serve(list(self._outlets.feeds.values()))
        crawler.signals.connect(self._item_scraped, signals.item_scraped)
        crawler.signals.connect(self._item_dropped, signals.item_dropped)
        crawler.signals.connect(self._slot_closed, signals.feed_slot_closed)
        crawler.signals.connect(self._feeds_closed, signals.feed_exporter_closed)

    async def deliver_backlog(self) -> None:
        """Give each feed what earlier runs stored and did not deliver. The crawl begins meanwhile."""
        for serial, owed_to in self._archive.outbox.backlog():
            if self._is_interrupted():
                return
            for slot in self._outlets.slots:
                if self._number(slot) in owed_to and not (isinstance(slot.file, Sink) and slot.file.failure):
                    self._redeliver(slot, serial)
            await self._outlets.make_room()
            await asyncio.sleep(0)
        self._backlog_is_out = True

    def _is_interrupted(self) -> bool:
        self._engine_has_run |= self._crawler.engine.running
        return self._outlets.is_stopping or (self._engine_has_run and not self._crawler.engine.running)

    def _redeliver(self, slot: FeedSlot, serial: int) -> None:
        try:
            if slot.filter.accepts(item := ArticleItem(self._archive.record(serial))):
                slot.start_exporting()
                assert slot.exporter
                slot.exporter.export_item(item)
                slot.itemcount += 1
                self._crawler.stats.inc_value("readable/feed/redelivered")
                return
        except Exception as error:
            # A damaged record, or one that the exporter refuses: said once, as it would fail every later run too.
            line = f"cannot deliver an earlier run's article to {Place.of(slot.uri)}: {cause(error)}"
            self._outlets.fail(OutputError(line), stops=False)
        self._archive.outbox.settle(self._number(slot), [serial])

    def passing(self, item: ArticleItem) -> None:
        """A stored item is on its way through the later pipelines."""
        self._passing[url_key(item["url"])] = serial_of(item, self._archive)

    def _item_scraped(self, item: Any) -> None:
        serial = self._arrived(ItemAdapter(item).get("url")) if ItemAdapter.is_item(item) else None
        self._release(serial, [slot for slot in self._outlets.slots if not slot.filter.accepts(item)])

    def _item_dropped(self, item: Any, exception: Exception) -> None:
        # Scrapy gives the item as the spider yielded it, which has no id yet.
        if isinstance(item, StoryItem) and not isinstance(exception, Dropped):
            self._release(self._arrived(item.url), self._outlets.slots)

    def _arrived(self, url: object) -> int | None:
        return self._passing.pop(url_key(url), None) if isinstance(url, str) and is_web_url(url) else None

    def _release(self, serial: int | None, slots: list[FeedSlot]) -> None:
        """These feeds do not want the revision: a filter or a later pipeline has said so."""
        for slot in slots:
            self._archive.outbox.settle(self._number(slot), [serial])

    def _slot_closed(self, slot: FeedSlot) -> None:
        if not isinstance(slot.file, Sink):
            stored = self._stored.get(slot.uri_template, True) and not self._outlets.has_failed(slot)
            self._stored[slot.uri_template] = stored

    def _feeds_closed(self) -> None:
        """A feed that is no sink counts as delivered once Scrapy has stored all of it."""
        for template, stored in self._stored.items():
            if stored and self._backlog_is_out:
                self._archive.outbox.settle_all(self._outlets.feeds[template].number)
        self._outlets.checkpoint()
        if (
            self._backlog_is_out
            and not self._outlets.errors
            and (left := sum(1 for _ in self._archive.outbox.backlog()))
        ):
            # An exporter raised, which Scrapy only logs; or a later pipeline took `id` or `revision` away.
            self._outlets.fail(OutputError(f"{left} stored articles did not reach every feed"), stops=False)

    def _number(self, slot: FeedSlot) -> int:
        return self._outlets.feeds[slot.uri_template].number
