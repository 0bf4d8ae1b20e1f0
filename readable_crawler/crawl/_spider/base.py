"""What `news` and `pages` share: the wiring between Scrapy's signals and our visits."""

import sys
import time
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, Self

from itemadapter import ItemAdapter
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.utils.asyncio import AsyncioLoopingCall, create_looping_call
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from ...archive.archive import Archive
from ...archive.records import RunReport
from ...fetching.render_policy import RenderPolicy
from .._context import RunContext
from .._defaults import apply_defaults
from .._failures import extraction_failure, failure
from .._feeds import check_feeds, finish_run, output_errors
from .._identity import is_home
from .._sources import Source, read_arguments
from .._workers import workers_of
from ..downloader import StoppableDownloader
from ..items import Dropped
from ..pacing import PacingMiddleware
from ..politeness import PoliteRobotsMiddleware
from .dispatcher import Dispatcher
from .outcome import Outcome, judge
from .source_crawl import SourceCrawl
from .tasks import RunState, Task
from .terminal import Terminal
from .visit import Step, Visit

DEFAULT_FOLDER = "articles/"
_TICK_SECONDS = 0.5
# How long the downloads under way may go on, once the run is to stop.
_GRACE_SECONDS = 3
# Requests that wait out a site's `Crawl-delay` must not use up the room of those that could go.
_WAITING_PER_DOWNLOAD = 8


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
        self._visits: set[Visit] = set()
        self._downloading: set[Visit] = set()
        self._started = _now()
        self._deadline = time.monotonic() + plan.run.deadline.total_seconds() if plan.run.deadline else None
        self._stopping_since: float | None = None
        self._finish_reason = "shutdown"
        self._lost_items: list[str] = []
        self._outcome: Outcome | None = None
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
            (spider._on_idle, signals.spider_idle),
            (spider._on_item_scraped, signals.item_scraped),
            (spider._on_item_dropped, signals.item_dropped),
            (spider._on_item_error, signals.item_error),
            (spider._on_closed, signals.spider_closed),
            (spider._finish, signals.engine_stopped),
        ):
            crawler.signals.connect(receiver, signal)
        return spider

    def source_named(self, name: str) -> Source | None:
        return RunContext.of(self.crawler).sources.get(name)

    async def start(self) -> AsyncIterator[Any]:
        for request in self._new_requests():
            yield request

    async def parse(self, response: Response, **kwargs: Any) -> AsyncIterator[Any]:
        visit: Visit = kwargs["visit"]
        self._download_ended(visit)
        try:
            if visit.task.is_start and visit.crawl.follows_links_of(visit.task) and is_home(response.url):
                await self._read_sitemaps(visit, response.url)
            step = await visit.on_response(response)
        except Exception as error:
            self.logger.debug("Failed to handle %s", response, exc_info=True)
            visit.crawl.failed(visit.task, extraction_failure(response.url, error))
            step = None
        for output in self._take(visit, step):
            yield output

    def _prepare(self) -> None:
        """Refuse a wrong call before anything is fetched."""
        settings = self.crawler.settings
        # Even switched off, it would import a web framework. After `update_settings`, Scrapy would put it back.
        if not settings.getbool("REMOTE_CONTROL_ENABLED"):
            settings["EXTENSIONS_BASE"].pop("scrapy.extensions.remote_control.RemoteControl", None)
        self._terminal = Terminal(settings)
        if self._stores and not settings.getdict("FEEDS") and not self.run.archive:
            settings.set("FEEDS", {DEFAULT_FOLDER: {"format": "markdown"}}, priority="cmdline")
            self._terminal.say(f"No -o and no archive given: writing Markdown files to {DEFAULT_FOLDER}")
        check_feeds(settings, archived=bool(self.run.archive), report=self.run.report)
        if self.run.cdp or any(source.render == "always" for source in self.sources):
            from ..rendering import check_browser  # importing Scrapy's handler from deep in our imports is slow

            check_browser(settings, self.run.cdp)
        if self.run.archive:
            self.archive = Archive.open(self.run.archive)
        context = RunContext.of(self.crawler)
        context.sources = {source.name: source for source in self.sources}
        context.archive, context.cdp, context.has_summary = self.archive, self.run.cdp, True
        self._dispatcher = Dispatcher(
            self.sources,
            RunState(archive=self.archive, discovers=self._kind == "news", read_only=not self._stores),
            most=_WAITING_PER_DOWNLOAD * settings.getint("CONCURRENT_REQUESTS") or sys.maxsize,
            most_a_site=settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN"),
        )

    async def _read_sitemaps(self, visit: Visit, url: str) -> None:
        if robots := self.crawler.get_downloader_middleware(PoliteRobotsMiddleware):
            visit.crawl.read_sitemaps(await robots.sitemaps(url, visit.crawl.source))

    # Requests

    def _new_requests(self) -> Iterator[Request]:
        if self._stopping_since is None:
            for crawl, task in self._dispatcher.tasks():
                if request := self._begin(crawl, task):
                    yield request

    def _begin(self, crawl: SourceCrawl, task: Task) -> Request | None:
        visit = Visit(crawl, task, workers_of(self.crawler), self._rendering)
        try:
            request = visit.first_request()
        except ValueError as error:
            crawl.failed(task, failure(task.lead.url, "bad_url", str(error)))
            self._dispatcher.end(crawl, task)
            return None
        self._visits.add(visit)
        return self._download(visit, request)

    def _download(self, visit: Visit, request: Request) -> Request:
        self._downloading.add(visit)
        self._dispatcher.download_began(visit.crawl.source)
        request.errback = self._on_error
        return request

    def _download_ended(self, visit: Visit) -> None:
        if visit in self._downloading:
            self._downloading.remove(visit)
            self._dispatcher.download_ended(visit.crawl.source)
            self._dispatch()

    def _dispatch(self) -> None:
        for request in self._new_requests():
            self.crawler.engine.crawl(request)

    def _take(self, visit: Visit, step: Step) -> list[Any]:
        if step is None:
            self._end(visit)
            return []
        return [self._download(visit, step) if isinstance(step, Request) else step]

    def _end(self, visit: Visit) -> None:
        self._visits.discard(visit)
        self._dispatcher.end(visit.crawl, visit.task)
        self._dispatch()

    def _on_error(self, failure: Failure) -> list[Any]:
        visit = _visit_of(failure)
        assert visit and failure.value
        self._download_ended(visit)
        return self._take(visit, visit.on_error(failure.value))

    # Items

    def _on_item_scraped(self, item: Any, response: Response | Failure | None) -> None:
        if (visit := _visit_of(response)) in self._visits:
            assert visit
            visit.crawl.stored(ItemAdapter(item), visit.urls)
            self._end(visit)

    def _on_item_dropped(self, response: Response | Failure | None, exception: Exception) -> None:
        if (visit := _visit_of(response)) in self._visits:
            assert visit
            reason = exception.reason if isinstance(exception, Dropped) else "pipeline"
            if isinstance(exception, Dropped) and exception.__cause__ and reason != "empty":
                visit.crawl.failed(visit.task, extraction_failure(visit.task.lead.url, exception.__cause__))
            else:
                visit.crawl.dropped(visit.task, reason)
            self._end(visit)

    def _on_item_error(self, response: Response | Failure | None, failure: Failure) -> None:
        if (visit := _visit_of(response)) in self._visits:
            assert visit
            self._lost_items.append(f"an item pipeline failed: {failure.getErrorMessage()}")
            self._end(visit)

    # The run

    def _on_opened(self) -> None:
        self._terminal.begin(self.sources, self._source_errors)
        self._ticker = create_looping_call(self._tick)
        self._ticker.start(_TICK_SECONDS, now=False)

    def _on_idle(self) -> None:
        """A visit that is still open has lost its request or item to some middleware."""
        if pacing := self.crawler.get_downloader_middleware(PacingMiddleware):
            pacing._stay_open()  # raises while requests wait out a site's delay
        lost = list(self._visits)
        for visit in lost:
            self._download_ended(visit)
            visit.crawl.report.dropped["middleware"] += 1
            self._end(visit)
        if lost:
            raise DontCloseSpider

    def _tick(self) -> None:
        now, engine = time.monotonic(), self.crawler.engine
        self._terminal.progress(self._dispatcher.reports)
        if self._stopping_since is None:
            if not engine.running:
                self._stopping_since = now
            elif self._deadline and now >= self._deadline:
                self._stop("deadline")
        elif now >= self._stopping_since + _GRACE_SECONDS and isinstance(engine.downloader, StoppableDownloader):
            engine.downloader._abandon()

    def _stop(self, reason: str) -> None:
        self._stopping_since = time.monotonic()
        deferred_from_coro(self.crawler.engine.close_spider_async(reason=reason))

    def _on_closed(self, reason: str) -> None:
        self._finish_reason = reason

    def _finish(self) -> Outcome:
        """Store the report, print the summary and close the archive, once the feeds have closed."""
        if self._outcome is None:
            if self._ticker and self._ticker.running:
                self._ticker.stop()
            self._dispatcher.close()
            report = RunReport(
                started=self._started,
                finished=_now(),
                finish_reason=self._finish_reason,
                shard=self.run.shard,
                sources=self._dispatcher.reports,
                source_errors=self._source_errors,
                output_errors=list(dict.fromkeys([*output_errors(self.crawler), *self._lost_items])),
            )
            troubles = finish_run(report, self.archive, self.run.report, self.settings) if self._stores else []
            # Only an archive can tell a source that broke from a URL that never worked.
            has_history = self.archive is not None and next(self.archive.serials(), None) is not None
            if self.archive:
                self.archive.close()
                if self.archive.failure and self.archive.failure not in report.output_errors:
                    report.output_errors.append(self.archive.failure)
            self._outcome = judge(report, troubles, has_history=has_history, discovers=self._kind == "news")
            self._terminal.summary(report, self._outcome, self.crawler.stats, stored=self._stores)
        return self._outcome


def _visit_of(result: Response | Failure | None) -> Visit | None:
    request = getattr(result, "request", None)
    return request.cb_kwargs.get("visit") if request else None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
