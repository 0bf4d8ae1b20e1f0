"""Send earlier runs' undelivered revisions, and record delivery for feeds that don't record it themselves."""

import asyncio
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedSlot

from ...archive.archive import Archive
from ...extraction.urls import is_web_url, url_key
from ..items import ArticleItem, Dropped, StoryItem, page_url
from .coordinator import FeedCoordinator
from .destinations import OutputError
from .sinks import Sink, serial_of


class FeedBacklog:
    def __init__(self, crawler: Crawler, archive: Archive) -> None:
        self._crawler = crawler
        self._archive = archive
        self._coordinator = FeedCoordinator.of(crawler)
        self._is_sent = False
        self._engine_has_run = False
        self._all_batches_stored: dict[str, bool] = {}  # for the feeds that have no sink
        self._in_pipelines: dict[str, int | None] = {}  # serials, by the key of the item's URL
        self._coordinator.register_feeds(archive)
        archive.outbox.set_run_feeds(list(self._coordinator.feeds.values()))
        crawler.signals.connect(self._item_scraped, signals.item_scraped)
        crawler.signals.connect(self._item_dropped, signals.item_dropped)
        crawler.signals.connect(self._slot_closed, signals.feed_slot_closed)
        crawler.signals.connect(self._feeds_closed, signals.feed_exporter_closed)

    async def send(self) -> None:
        """Give each feed what earlier runs stored and did not deliver. The crawl begins meanwhile."""
        for serial, feeds in self._archive.outbox.backlog():
            if self._is_interrupted():
                return
            if record := self._coordinator.read(serial):
                written = await self._coordinator.replay(record, feeds)
                self._crawler.stats.inc_value("readable/feed/redelivered", written)
            else:  # reported once, since it would fail in every later run too
                for feed in feeds:
                    self._archive.outbox.mark_delivered(feed, [serial])
            await asyncio.sleep(0)
        self._is_sent = True

    async def send_state_changes(self) -> None:
        """Have the notes of articles that are now gone, or live again, written anew. Other feeds hold no state."""
        archive, numbers = self._archive, [feed.number for feed in self._coordinator.feeds.values()]
        for article_id in sorted(archive.state_changes):
            feeds = [number for number in numbers if archive.outbox.note_name(number, article_id)]
            if feeds and (record := self._coordinator.read(archive.revisions.serial(article_id) or 0)):
                await self._coordinator.replay(record, feeds)

    def track(self, item: ArticleItem) -> None:
        """Follow a stored item through the later pipelines, which may drop it."""
        self._in_pipelines[url_key(item["url"])] = serial_of(item, self._archive)

    def _is_interrupted(self) -> bool:
        self._engine_has_run |= self._crawler.engine.running
        return self._coordinator.is_stopping or (self._engine_has_run and not self._crawler.engine.running)

    def _item_scraped(self, item: Any) -> None:
        serial = self._untrack(ItemAdapter(item).get("url")) if ItemAdapter.is_item(item) else None
        self._mark_unwanted(serial, [slot for slot in self._coordinator.slots if not slot.filter.accepts(item)])

    def _item_dropped(self, item: Any, exception: Exception) -> None:
        # Scrapy gives the item as the spider yielded it, which has no id yet.
        url = item.url if isinstance(item, StoryItem) else page_url(item)
        if url and not isinstance(exception, Dropped):
            self._mark_unwanted(self._untrack(url), self._coordinator.slots)

    def _untrack(self, url: object) -> int | None:
        return self._in_pipelines.pop(url_key(url), None) if isinstance(url, str) and is_web_url(url) else None

    def _mark_unwanted(self, serial: int | None, slots: list[FeedSlot]) -> None:
        """A feed's filter or a later pipeline has rejected the revision, so no later run needs to send it."""
        for slot in slots:
            self._archive.outbox.mark_delivered(self._coordinator.feeds[slot.uri_template].number, [serial])

    def _slot_closed(self, slot: FeedSlot) -> None:
        if not isinstance(slot.file, Sink):
            stored = self._all_batches_stored.get(slot.uri_template, True) and not self._coordinator.has_failed(slot)
            self._all_batches_stored[slot.uri_template] = stored

    def _feeds_closed(self) -> None:
        """A feed without a sink counts as delivered once Scrapy has stored all of it."""
        coordinator, outbox = self._coordinator, self._archive.outbox
        for template, stored in self._all_batches_stored.items():
            if stored and self._is_sent:
                outbox.mark_all_delivered(coordinator.feeds[template].number)
        coordinator.checkpoint()
        if self._is_sent and not coordinator.is_cut_short and (left := sum(1 for _ in outbox.backlog())):
            # An exporter raised, which Scrapy only logs; or a later pipeline took `id` or `revision` away.
            coordinator.fail(OutputError(f"{left} stored articles did not reach every feed"), stops=False)
