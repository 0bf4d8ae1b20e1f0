"""Write feeds from an archive, through Scrapy's own feed exports and with no downloader."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from scrapy import Spider, signals
from scrapy.crawler import AsyncCrawlerRunner
from scrapy.extensions.feedexport import FeedExporter
from scrapy.settings import Settings
from scrapy.utils.misc import load_object

from ..._workers import WorkerPool
from ...archive.archive import Archive
from ...archive.errors import ArchiveError, cause
from ...archive.records import Record
from ...archive.reextract import reextract
from ...extraction.errors import UsageError
from ...sites import SiteExtractor, register
from .._context import RunContext
from ..items import ArticleItem
from .outlets import Outlets

_JOBS_A_WORKER = 3
_WITHOUT_A_CRAWL = {
    "TWISTED_REACTOR_ENABLED": False,
    "DOWNLOAD_HANDLERS": {"http": None, "https": None},  # without a reactor, Scrapy adds these whatever the base is
    "EXTENSIONS_BASE": {FeedExporter: 0},
    **{f"{kind}_BASE": {} for kind in ("DOWNLOAD_HANDLERS", "DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES")},
}


@dataclass(kw_only=True, slots=True)
class Export:
    """What to export, and afterwards how it went."""

    archive: Archive
    since: datetime | None = None
    reextract: bool = False
    overrides: dict[str, Any] = field(default_factory=dict)  # of the options that each article was extracted with
    extractors: list[type[SiteExtractor]] = field(default_factory=list)  # the user's own
    revisions: int = 0
    left_alone: int = 0
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def own_extractors(settings: Settings) -> list[type[SiteExtractor]]:
    try:
        return [register(load_object(path.strip())) for path in settings.getlist("READABLE_SITE_EXTRACTORS")]
    except (ImportError, NameError, TypeError, ValueError) as error:
        raise UsageError(f"READABLE_SITE_EXTRACTORS: {error}") from None


async def run_export(export: Export, settings: Settings) -> None:
    settings.setdict(_WITHOUT_A_CRAWL, priority="cmdline")
    runner = AsyncCrawlerRunner(settings)
    crawler = runner.create_crawler(_ExportSpider)
    context = RunContext.of(crawler)
    context.archive, context.has_summary = export.archive, True
    await runner.crawl(crawler, export=export)
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError  # Scrapy takes Ctrl-C for an orderly end, but the export is not whole
    export.left_alone = crawler.stats.get_value("readable/feed/left_alone", 0)
    export.errors += Outlets.of(crawler).errors


class _ExportSpider(Spider):
    name = "export"

    def __init__(self, export: Export) -> None:
        super().__init__()
        self._export = export
        self.archive = export.archive

    async def start(self) -> AsyncIterator[Any]:
        """Hands the items to the feeds itself: Scrapy would take yielded ones as fast as they came."""
        outlets = Outlets.of(self.crawler)
        outlets.filling, outlets.refreshing = True, self._export.reextract
        outlets.enrol_feeds(self.archive)
        try:
            async for record in self._fresh_records() if self._export.reextract else self._stored_records():
                if outlets.is_stopping or any(sink.failure for sink in outlets.sinks):
                    break
                outcomes = await self.crawler.signals.send_catch_log_async(
                    signals.item_scraped, item=ArticleItem(record), response=None, spider=self
                )
                for _, outcome in outcomes:
                    if isinstance(outcome, Exception):
                        raise outcome
                self._export.revisions += 1
        except Exception as error:  # Scrapy would log it, and end as if all were well
            self._export.errors.append(f"the export stopped: {cause(error)}")
        return
        yield

    async def _stored_records(self) -> AsyncIterator[Record]:
        for serial in self.archive.serials(self._export.since):
            if record := self._read(serial):
                yield record

    async def _fresh_records(self) -> AsyncIterator[Record]:
        """In the order of storing, with a few jobs ahead for each worker."""
        jobs: deque[asyncio.Task[Record]] = deque()
        time_limit = self.settings.getfloat("READABLE_PAGE_TIME_LIMIT", 60)
        with closing(WorkerPool(self.settings.getint("READABLE_WORKERS"), time_limit)) as workers:
            try:
                for serial in self.archive.serials(self._export.since):
                    if record := self._read(serial):
                        jobs.append(asyncio.create_task(self._fresh(serial, record, workers)))
                    if len(jobs) >= _JOBS_A_WORKER * workers.size:
                        yield await jobs.popleft()
                while jobs:
                    yield await jobs.popleft()
            finally:
                for job in jobs:
                    job.cancel()

    def _read(self, serial: int) -> Record | None:
        try:
            return self.archive.record(serial)
        except ArchiveError as error:
            if str(error) not in self._export.errors:
                self._export.errors.append(str(error))
            return None

    async def _fresh(self, serial: int, record: Record, workers: WorkerPool) -> Record:
        try:
            responses, options = self.archive.responses(serial)
            return await workers.run(
                reextract, record, responses, options | self._export.overrides, self._export.extractors
            )
        except Exception as error:  # a page that breaks the extractor costs that page only
            self._export.warnings.append(f"{record['url']} is exported as it was stored: {cause(error)}")
            return record
