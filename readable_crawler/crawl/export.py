"""Write feeds from an archive, through Scrapy's own feed exports and with no downloader. For the command line."""

import asyncio
import os
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import starmap
from pathlib import Path
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerRunner
from scrapy.extensions.feedexport import FeedExporter
from scrapy.settings import Settings
from scrapy.utils.misc import load_object

from .. import settings as our_settings
from .._workers import WorkerPool
from ..archive.archive import Archive
from ..archive.errors import ArchiveBusyError, cause
from ..archive.records import Record
from ..archive.reextract import reextract
from ..extraction.errors import UsageError
from ..sites import SiteExtractor, register
from ._context import RunContext
from ._feeds import FeedCoordinator, check_feeds, set_feeds
from ._feeds.appending import is_document
from ._feeds.destinations import Destination, OutputError
from ._feeds.local_links import link_notes
from ._feeds.stores import store_at

_JOBS_PER_WORKER = 3
_NO_DOWNLOADER = {
    "TWISTED_REACTOR_ENABLED": False,
    "DOWNLOAD_HANDLERS": {"http": None, "https": None},  # without a reactor, Scrapy adds these whatever the base is
    "EXTENSIONS_BASE": {FeedExporter: 0},
    **{f"{kind}_BASE": {} for kind in ("DOWNLOAD_HANDLERS", "DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES")},
}


@dataclass(frozen=True, kw_only=True, slots=True)
class ExportJob:
    archive: str
    feeds: list[str]  # as written after `-o`
    overwrite: bool = False
    select: Callable[[bool], list[int]]  # gives the serial numbers of the revisions, or only of the latest
    latest: bool = False
    local_links: bool = False
    reextract: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)  # override those that each article was extracted with
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class ExportResult:
    revisions: int = 0
    left_alone: int = 0
    linked_notes: int = 0
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def run_export(job: ExportJob) -> ExportResult:
    settings = Settings({name: value for name, value in vars(our_settings).items() if name.startswith("FEED_")})
    settings.setdict(dict(job.settings) | _NO_DOWNLOADER, priority="cmdline")
    set_feeds(settings, job.feeds, overwrite=job.overwrite)
    extractors = _load_extractors(settings)
    check_feeds(settings)
    if job.local_links and not any(starmap(_is_notes_folder, settings.getdict("FEEDS").items())):
        raise UsageError("--local-links needs a folder of notes, such as -o vault/:markdown")
    feeds = settings.getdict("FEEDS")
    added_to = [Destination.of(uri) for uri, options in feeds.items() if not is_document(options, settings)]
    serials = job.select(job.latest or not added_to)
    with _open_archive(Path(job.archive), added_to) as archive:
        return asyncio.run(_export(job, serials, archive, extractors, settings))


@contextmanager
def _open_archive(folder: Path, added_to: list[Destination]) -> Iterator[Archive]:
    """The archive remembers what was added to a feed. If it is busy or read-only, the export goes on without that."""
    with ExitStack() as stack:
        if not (added_to and os.access(folder, os.W_OK)):
            yield stack.enter_context(Archive.snapshot(folder))
            return
        try:
            archive = stack.enter_context(closing(Archive.open(folder, create=False, upgrade=False)))
        except ArchiveBusyError as busy:
            archive = stack.enter_context(Archive.snapshot(folder))
            for destination in added_to:
                if archive.outbox.has_feed(destination.address):
                    raise ArchiveBusyError(f"{busy}, and may be writing to {destination}") from None
        yield archive


def _is_notes_folder(uri: str, options: Mapping[str, Any]) -> bool:
    return Destination.of(uri).is_folder and options["format"] in ("markdown", "md")


def _load_extractors(settings: Settings) -> list[type[SiteExtractor]]:
    try:
        return [register(load_object(path.strip())) for path in settings.getlist("READABLE_SITE_EXTRACTORS")]
    except (ImportError, NameError, TypeError, ValueError) as error:
        raise UsageError(f"READABLE_SITE_EXTRACTORS: {error}") from None


async def _export(
    job: ExportJob, serials: list[int], archive: Archive, extractors: list[type[SiteExtractor]], settings: Settings
) -> ExportResult:
    runner, result = AsyncCrawlerRunner(settings), ExportResult()
    crawler = runner.create_crawler(_ExportSpider)
    context = RunContext.of(crawler)
    context.archive, context.has_summary = archive, True
    await runner.crawl(crawler, job=job, serials=serials, result=result, archive=archive, extractors=extractors)
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError  # Scrapy takes Ctrl-C for an orderly end, but the export is not whole
    result.left_alone = crawler.stats.get_value("readable/feed/left_alone", 0)
    coordinator = FeedCoordinator.of(crawler)
    result.errors += coordinator.errors
    for slot in coordinator.slots if job.local_links and not result.errors else ():
        if _is_notes_folder(slot.uri, slot.feed_options):
            store, _ = store_at(Destination.of(slot.uri), settings)
            result.linked_notes += link_notes(archive, coordinator.feeds[slot.uri_template].number, store)
    return result


class _ExportSpider(Spider):
    name = "export"
    job: ExportJob
    serials: list[int]
    result: ExportResult
    archive: Archive
    extractors: list[type[SiteExtractor]]

    async def start(self) -> AsyncIterator[Any]:
        """Writes to the feeds directly. Scrapy would take yielded items as fast as they came, and fill memory."""
        coordinator = FeedCoordinator.of(self.crawler)
        coordinator.is_export, coordinator.reextracted = True, self.job.reextract
        coordinator.register_feeds(self.archive)
        records = self._stored_records(coordinator)
        try:
            async for _, record in self._reextracted(records) if self.job.reextract else records:
                if coordinator.is_stopping or any(sink.failure for sink in coordinator.sinks):
                    break
                await coordinator.replay(record)
                self.result.revisions += 1
                await asyncio.sleep(0)  # lets checkpoints and Ctrl-C in
        except Exception as error:  # Scrapy would log it, and end as if all were well
            coordinator.fail(OutputError(f"the export stopped: {cause(error)}"), stops=False)
        return
        yield

    async def _stored_records(self, coordinator: FeedCoordinator) -> AsyncIterator[tuple[int, Record]]:
        for serial in self.serials:
            if record := coordinator.read(serial):
                yield serial, record

    async def _reextracted(self, records: AsyncIterator[tuple[int, Record]]) -> AsyncIterator[tuple[int, Record]]:
        """Keeps the order, and a few jobs queued for each worker."""
        jobs: deque[asyncio.Task[tuple[int, Record]]] = deque()
        time_limit = self.settings.getfloat("READABLE_PAGE_TIME_LIMIT", 60)
        with closing(WorkerPool(self.settings.getint("READABLE_WORKERS"), time_limit)) as workers:
            try:
                async for serial, record in records:
                    jobs.append(asyncio.create_task(self._reextract(serial, record, workers)))
                    if len(jobs) >= _JOBS_PER_WORKER * workers.size:
                        yield await jobs.popleft()
                while jobs:
                    yield await jobs.popleft()
            finally:
                for job in jobs:
                    job.cancel()

    async def _reextract(self, serial: int, record: Record, workers: WorkerPool) -> tuple[int, Record]:
        try:
            responses, options = self.archive.revisions.responses(serial)
            record = await workers.run(reextract, record, responses, {**options, **self.job.options}, self.extractors)
        except Exception as error:  # a page that breaks the extractor costs that page only
            self.result.warnings.append(f"{record['url']} is exported as it was stored: {cause(error)}")
        return serial, record
