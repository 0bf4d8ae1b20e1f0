"""The base class of `news` and `pages`: it connects Scrapy's requests, items and signals to our visits."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, ClassVar, Literal, Self

from itemadapter import ItemAdapter
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DontCloseSpider
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.spidermiddlewares.referer import RefererMiddleware
from scrapy.utils.asyncio import AsyncioLoopingCall, create_looping_call
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from ...archive.archive import Archive
from ...archive.records import RunReport
from ...archive.times import stamp
from ...fetching.render_policy import RenderPolicy
from .._context import RunContext
from .._defaults import apply_defaults
from .._failures import extraction_failure, failure
from .._feeds import FeedCoordinator, check_feeds, finish_run, output_errors
from .._sources import Source, read_arguments
from .._workers import workers_of
from ..caching import NOT_MODIFIED
from ..downloader import StoppableDownloader
from ..items import Dropped
from ..pacing import PacingMiddleware
from ..politeness import PoliteRobotsMiddleware
from .account import ARCHIVED_ACCOUNT, check_account_path, write_account
from .dispatcher import Dispatcher
from .exit_status import ExitStatus, exit_status
from .source_crawl import SourceCrawl
from .summary import SummaryPrinter
from .tasks import RunState, Task
from .visit import OpenTask, Step, Visit

DEFAULT_FOLDER = "articles/"
_TICK_SECONDS = 0.5
# How long the downloads under way may go on, once the run is to stop.
_GRACE_SECONDS = 3
# Requests that wait for a site's `Crawl-delay` must not take the slots of those that could be sent now.
_WAITING_PER_DOWNLOAD = 8
# The task of the item that `start()` has yielded. Such an item has no response to find it by, and a pipeline may
# replace it, but Scrapy processes it in a copy of the context in which it was yielded.
_RELEASE: ContextVar[OpenTask | None] = ContextVar("release", default=None)


class ArticleSpider(Spider):
    _kind: ClassVar[Literal["news", "pages"]]
    _stores: ClassVar[bool] = True

    def __init__(self, name: str | None = None, **arguments: Any) -> None:
        # Not passed on: Scrapy would make each an attribute, and `start` would replace the method.
        super().__init__(name)
        plan = read_arguments(arguments, spider=self._kind)
        self.run = plan.run
        self.sources = plan.sources
        self.extract_options = plan.run.options
        self.archive: Archive | None = None
        self._source_errors = plan.errors
        self._rendering = RenderPolicy()
        self._visits: set[OpenTask] = set()
        self._downloading: set[OpenTask] = set()
        self._may_have_room = asyncio.Event()
        self._is_waiting = False  # `start()` has no request on its way through the spider middlewares
        self._referrers: RefererMiddleware | None = None
        self._started = stamp()
        self._deadline = time.monotonic() + plan.run.deadline.total_seconds() if plan.run.deadline else None
        self._stopping_since: float | None = None
        self._stop_reason: str | None = None
        self._has_cancelled = False
        self._finish_reason = "shutdown"
        self._lost_items: list[str] = []
        self._exit_status: ExitStatus | None = None
        self._ticker: AsyncioLoopingCall | LoopingCall | None = None

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        apply_defaults(settings)
        super().update_settings(settings)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        spider._prepare()
        for receiver, signal in (
            (spider._on_opened, signals.spider_opened),
            (spider._on_scheduled, signals.request_scheduled),
            (spider._end_lost_visits, signals.scheduler_empty),
            (spider._on_item_scraped, signals.item_scraped),
            (spider._on_item_dropped, signals.item_dropped),
            (spider._on_item_error, signals.item_error),
            (spider._on_closed, signals.spider_closed),
            (spider._on_engine_stopped, signals.engine_stopped),
        ):
            crawler.signals.connect(receiver, signal)
        return spider

    def source_named(self, name: str) -> Source | None:
        return RunContext.of(self.crawler).sources.get(name)

    async def start(self) -> AsyncIterator[Any]:
        """Lasts for the whole crawl. It yields each request once there is room for it, and the held pages' items."""
        while True:
            await FeedCoordinator.of(self.crawler).wait_for_feeds()  # a slow feed slows the crawl
            self._may_have_room.clear()
            for crawl, task in self._dispatcher.tasks():
                if task.item:
                    self._visits.add(release := OpenTask(crawl, task))
                    for item in self._outputs(release, task.item):
                        _RELEASE.set(release)
                        yield item
                elif begun := self._begin(crawl, task):
                    visit, request = begun
                    yield self._download(visit, request)
                    if not visit.was_scheduled:
                        self._lose(visit)
            # Requests that wait out a site's delay are not waited for, once the downloads have been cancelled.
            if not any(each.task.item or not self._has_cancelled for each in self._visits):
                break
            self._is_waiting = True
            self._end_lost_visits()
            await self._may_have_room.wait()
            self._is_waiting = False
        if self._stop_reason:
            raise CloseSpider(self._stop_reason)

    async def parse(self, response: Response, **kwargs: Any) -> AsyncIterator[Any]:
        visit: Visit = kwargs["visit"]
        self._download_ended(visit)
        try:
            step = await visit.on_response(response)
            if visit.task.is_start and not isinstance(step, Request):
                await self._add_sitemaps(visit, response)
        except Exception as error:
            self.logger.debug("Failed to handle %s", response, exc_info=True)
            visit.crawl.failed(visit.task, extraction_failure(response.url, error))
            step = None
        for output in self._outputs(visit, step):
            yield output

    def _prepare(self) -> None:
        """Refuse a wrong call before anything is fetched."""
        settings = self.crawler.settings
        # Even switched off, it would import a web framework. After `update_settings`, Scrapy would put it back.
        if not settings.getbool("REMOTE_CONTROL_ENABLED"):
            settings["EXTENSIONS_BASE"].pop("scrapy.extensions.remote_control.RemoteControl", None)
        self._printer = SummaryPrinter(settings)
        if self._stores and not settings.getdict("FEEDS") and not self.run.archive:
            settings.set("FEEDS", {DEFAULT_FOLDER: {"format": "markdown"}}, priority="cmdline")
            self._printer.say(f"No -o and no archive given: writing Markdown files to {DEFAULT_FOLDER}")
        check_feeds(settings, archived=bool(self.run.archive), report=self.run.report)
        if self.run.urls:
            check_account_path(self.run.urls)
        if self.run.cdp or any(source.render == "always" for source in self.sources):
            from ..rendering import check_browser  # importing Scrapy's handler from deep in our imports is slow

            check_browser(settings, self.run.cdp)
        if self.run.archive:
            self.archive = Archive.open(self.run.archive)
        context = RunContext.of(self.crawler)
        context.sources = {source.name: source for source in self.sources}
        context.archive, context.cdp, context.has_summary = self.archive, self.run.cdp, True
        self._state = self._run_state(self.archive)
        context.is_listed = self._state.scratch.is_listed
        self._dispatcher = Dispatcher(
            self.sources,
            self._state,
            max_downloads=_WAITING_PER_DOWNLOAD * settings.getint("CONCURRENT_REQUESTS") or sys.maxsize,
            max_site_downloads=settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN"),
        )

    def _run_state(self, archive: Archive | None) -> RunState:
        depth_limit = self.settings.getint("DEPTH_LIMIT")
        return RunState(
            archive=archive, discovers=self._kind == "news", read_only=not self._stores, depth_limit=depth_limit
        )

    async def _add_sitemaps(self, visit: Visit, response: Response) -> None:
        if visit.crawl.bounds.wants_sitemaps(visit.task):
            robots = self.crawler.get_downloader_middleware(PoliteRobotsMiddleware)
            named = await robots.sitemaps(response.url, visit.crawl.source) if robots else []
            visit.crawl.listings.add_sitemaps(visit.task, named, start_has_changed=response.status != NOT_MODIFIED)

    # Requests

    def _new_visit(self, crawl: SourceCrawl, task: Task) -> Visit:
        return Visit(crawl, task, workers_of(self.crawler), self._rendering)

    def _begin(self, crawl: SourceCrawl, task: Task) -> tuple[Visit, Request] | None:
        try:
            visit = self._new_visit(crawl, task)
            request = visit.first_request()
        except ValueError as error:
            crawl.failed(task, failure(task.lead.url, "bad_url", str(error)))
            self._dispatcher.end(crawl, task)
            return None
        # The middleware sets no Referer for a request from `start()`, so it is shown the page that had the link.
        if self._referrers and (found_on := task.candidate.found_on):
            self._referrers.get_processed_request(request, Response(found_on))
        self._visits.add(visit)
        return visit, request

    def _download(self, visit: OpenTask, request: Request) -> Request:
        self._downloading.add(visit)
        self._dispatcher.download_began(visit.crawl.source)
        request.errback = self._on_error
        return request

    def _download_ended(self, visit: OpenTask) -> None:
        if visit in self._downloading:
            self._downloading.remove(visit)
            self._dispatcher.download_ended(visit.crawl.source)
            self._may_have_room.set()

    def _outputs(self, visit: OpenTask, step: Step) -> list[Any]:
        if step is None:
            self._end(visit)
            return []
        return [self._download(visit, step) if isinstance(step, Request) else step]

    def _end(self, visit: OpenTask) -> None:
        self._visits.discard(visit)
        self._dispatcher.end(visit.crawl, visit.task)
        self._may_have_room.set()

    def _lose(self, visit: OpenTask) -> None:
        """End a visit whose request or item some middleware has dropped."""
        self._download_ended(visit)
        visit.crawl.recorder.dropped(visit.task, "middleware")
        self._end(visit)

    def _on_scheduled(self, request: Request) -> None:
        if isinstance(visit := request.cb_kwargs.get("visit"), Visit):
            visit.was_scheduled = True

    def _on_error(self, failure: Failure) -> list[Any]:
        visit = _visit_of(failure)
        assert visit and failure.value
        self._download_ended(visit)
        return self._outputs(visit, visit.on_error(failure.value, _request_of(failure)))

    # Items

    def _on_item_scraped(self, item: Any, response: Response | Failure | None) -> None:
        if (visit := _visit_of(response) or _RELEASE.get()) and visit in self._visits:
            visit.crawl.recorder.stored(visit.task, ItemAdapter(item))
            self._end(visit)

    def _on_item_dropped(self, response: Response | Failure | None, exception: Exception) -> None:
        if (visit := _visit_of(response) or _RELEASE.get()) and visit in self._visits:
            reason = exception.reason if isinstance(exception, Dropped) else "pipeline"
            if isinstance(exception, Dropped) and exception.__cause__ and reason != "empty":
                visit.crawl.failed(visit.task, extraction_failure(visit.task.lead.url, exception.__cause__))
            else:
                visit.crawl.recorder.dropped(visit.task, reason)
            self._end(visit)

    def _on_item_error(self, response: Response | Failure | None, failure: Failure) -> None:
        if (visit := _visit_of(response) or _RELEASE.get()) and visit in self._visits:
            self._lost_items.append(f"an item pipeline failed: {failure.getErrorMessage()}")
            visit.crawl.recorder.deferred(visit.task, "pipeline_failed")
            self._end(visit)

    # The run

    def _on_opened(self) -> None:
        self._printer.begin(self.sources, self._source_errors)
        self._referrers = self.crawler.get_spider_middleware(RefererMiddleware)
        self._ticker = create_looping_call(self._tick)
        self._ticker.start(_TICK_SECONDS, now=False)

    def _end_lost_visits(self) -> None:
        """Stands in for `spider_idle`, which Scrapy does not send while `start()` lasts."""
        engine = self.crawler.engine
        is_working = engine.downloader.active or not (engine.scraper.slot and engine.scraper.slot.is_idle())
        if is_working or not self._is_waiting or (engine.scheduler and engine.scheduler.has_pending_requests()):
            return
        with suppress(DontCloseSpider):
            if pacing := self.crawler.get_downloader_middleware(PacingMiddleware):
                pacing._stay_open()  # raises while requests wait out a site's delay
            for visit in list(self._visits):
                self._lose(visit)

    def _tick(self) -> None:
        now, engine = time.monotonic(), self.crawler.engine
        self._printer.progress(self._dispatcher.reports)
        if self._stopping_since is None:
            if not engine.running:
                self._stopping_since = now
            elif self._deadline and now >= self._deadline:
                self._stop("deadline")
            elif self._state.scratch.failure:
                self._stop("storage_failed")
        elif now >= self._stopping_since + _GRACE_SECONDS and isinstance(engine.downloader, StoppableDownloader):
            engine.downloader._abandon()
            self._has_cancelled = True
            self._may_have_room.set()

    def _stop(self, reason: str) -> None:
        """Fetch no more, store what has arrived, and then close."""
        if self._stopping_since is None:
            self._stopping_since, self._stop_reason = time.monotonic(), reason
            self._dispatcher.stop()
            self._may_have_room.set()

    def _on_closed(self, reason: str) -> None:
        self._finish_reason = reason

    def _on_engine_stopped(self) -> None:
        self._finish()

    def _finish(self) -> ExitStatus:
        """Store the report, print the summary and close the archive, once the feeds have closed."""
        if self._exit_status is None:
            if self._ticker and self._ticker.running:
                self._ticker.stop()
            self._dispatcher.close(self._finish_reason)
            scratch = self._state.scratch
            accounts = [self.run.urls, self.archive.path / ARCHIVED_ACCOUNT if self.archive and self._stores else None]
            failures = [*(write_account(scratch, path) for path in accounts if path), scratch.failure]
            errors = [*output_errors(self.crawler), *self._lost_items, *filter(None, failures)]
            report = RunReport(
                started=self._started,
                finished=stamp(),
                finish_reason=self._finish_reason,
                shard=self.run.shard,
                sources=self._dispatcher.reports,
                source_errors=self._source_errors,
                output_errors=list(dict.fromkeys(errors)),
                edited_notes=FeedCoordinator.of(self.crawler).edited_notes,
            )
            troubles = finish_run(report, self.archive, self.run.report, self.settings) if self._stores else []
            # Only an archive can tell a source that broke from a URL that never worked.
            has_history = self.archive is not None and next(self.archive.revisions.serials(), None) is not None
            if self.archive:
                self.archive.close()
                if self.archive.failure and self.archive.failure not in report.output_errors:
                    report.output_errors.append(self.archive.failure)
            self._exit_status = exit_status(report, troubles, has_history=has_history, discovers=self._kind == "news")
            self._printer.summary(report, self._exit_status, self.crawler.stats, scratch, stored=self._stores)
            scratch.close()
        return self._exit_status


def _request_of(result: Response | Failure | None) -> Request | None:
    return getattr(result, "request", None)  # Scrapy adds this attribute to a Failure


def _visit_of(result: Response | Failure | None) -> Visit | None:
    request = _request_of(result)
    return request.cb_kwargs.get("visit") if request else None
