"""The spider of an import. It makes no request, and hands each captured article to the item pipelines."""

import asyncio
import sqlite3
import threading
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self, TypeVar
from urllib.parse import urljoin
from weakref import WeakValueDictionary

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse
from twisted.python.failure import Failure

from ...archive.archive import Archive
from ...archive.errors import cause
from ...archive.records import Capture, Original
from ...extraction.errors import ReadableError
from ...extraction.options import changed_options
from ...extraction.page import Page, PageKind, Story
from ...extraction.page_links import Navigation
from ...extraction.urls import site_of, url_key
from ...fetching.plan import FetchPlan
from ...fetching.render_policy import RenderPolicy
from .._context import RunContext
from .._failures import extraction_reason
from .._feeds import FeedCoordinator
from .._sources import Source
from .._sources.filters import reason_to_drop
from .._spider.analysis import AnalysisJob
from .._spider.responses import is_media, is_plain_text
from .._syndication import looks_like_syndication
from .._workers import HEAVY_PAGE_BYTES, workers_of
from ..items import Dropped, StoryItem
from ..spidermiddlewares import site_extractor_for
from .capture_store import CapturedPage, CaptureStore
from .captures import CapturedResponse, read_captures
from .inputs import InputFile
from .judging import CapturedStory, SiteReview, reason_by_itself

_PAGES_A_WORKER = 3  # under way at once
_PAGES_OF_A_SITE = 5  # with fewer, their links say too little of one another
_REMEMBERED_LINKS = 4096

_T = TypeVar("_T")


@dataclass(slots=True)
class ImportProgress:
    all_files: int = 0
    files: int = 0  # read so far
    pages: int = 0  # found in them
    done: int = 0  # of those pages
    new: int = 0
    changed: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)  # a line for each file that was not read whole


@dataclass(frozen=True, kw_only=True, slots=True)
class ImportJob:
    files: list[InputFile]
    source: Source  # its options and filters hold for every page
    archive: Archive
    keeps_responses: bool
    progress: ImportProgress
    on_progress: Callable[[], None]


class ImportSpider(Spider):
    name = "import"
    job: ImportJob

    def __init__(self, job: ImportJob) -> None:
        super().__init__()
        self.job = job
        self.extract_options = job.source.options
        self._progress = job.progress
        self._whole_site = job.source.scope == "site"
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._has_ended = threading.Event()

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        context = RunContext.of(crawler)
        context.archive, context.has_summary = spider.job.archive, True
        crawler.signals.connect(spider._on_scraped, signals.item_scraped)
        crawler.signals.connect(spider._on_dropped, signals.item_dropped)
        crawler.signals.connect(spider._on_error, signals.item_error)
        return spider

    async def start(self) -> AsyncIterator[Any]:
        self._captures, self._coordinator = CaptureStore(), FeedCoordinator.of(self.crawler)
        try:
            await asyncio.to_thread(self._read_files)
            with closing(self._captures):
                await self._replay()
        except* sqlite3.Error as errors:
            self._stop(f"cannot use the folder for temporary files: {errors.exceptions[0]}")
        except* Exception as errors:  # Scrapy would log it, and end as if all were well
            self.logger.debug("The import stopped", exc_info=True)
            self._stop(f"the import stopped: {cause(errors.exceptions[0])}")
        finally:
            self._has_ended.set()
        return
        yield

    def _stop(self, message: str) -> None:
        self._coordinator.fail(ReadableError(message), stops=True)

    # Reading the files, in a thread

    def _read_files(self) -> None:
        for source in self.job.files:
            is_damaged = threading.Event()
            try:
                with source.open() as file:
                    for captured in read_captures(source, file, is_damaged.set):
                        if self._has_ended.is_set():
                            return
                        self._keep(captured)
            except (OSError, ValueError, ReadableError) as error:
                self._progress.problems.append(f"{source.label} was not read: {cause(error)}")
            if is_damaged.is_set():
                self._progress.problems.append(f"{source.label} is cut or damaged; what could be read was imported")
            self._progress.files += 1
        self._progress.pages += self._captures.resolve_revisits()

    def _keep(self, captured: CapturedResponse) -> None:
        response = captured.response
        if captured.is_revisit:
            self._captures.add_revisit(captured)
        elif 300 <= response.status < 400:
            self._captures.add_redirect(captured)
        elif response.status != 200:
            self._progress.left_out[f"http_{response.status}"] += 1
        elif is_media(response) or is_plain_text(response) or looks_like_syndication(response.body):
            self._progress.left_out["not_html"] += 1
        else:
            self._captures.add_page(captured)
            self._progress.pages += 1
            self.job.on_progress()

    # Replaying the pages

    async def _replay(self) -> None:
        captured_url = lru_cache(_REMEMBERED_LINKS)(self._captures.captured_url)
        self._review = SiteReview(self.job.archive, captured_url, whole_site=self._whole_site)
        with closing(self._review.scratch) as scratch:
            try:
                for pages in self._captures.rounds():
                    await self._run_each(self._import, pages)
                await self._run_each(self._release, self._review.judged())
            finally:
                if scratch.failure:
                    self._stop(scratch.failure)

    async def _run_each(self, step: Callable[[_T], Awaitable[str | None]], pages: Iterable[_T]) -> None:
        """Several at once. A step returns why its page is left out, if it is."""
        room = asyncio.Semaphore(_PAGES_A_WORKER * workers_of(self.crawler).size)

        async def run(page: _T) -> None:
            try:
                reason = await step(page)
            finally:
                room.release()
            if reason:
                self._progress.left_out[reason] += 1
            self.job.on_progress()

        async with asyncio.TaskGroup() as tasks:
            for page in pages:
                await room.acquire()
                if self._coordinator.is_stopping:
                    return
                tasks.create_task(run(page))

    def _turn_of(self, url: str) -> asyncio.Lock:
        """The captures of one URL take turns, so that they become revisions in order."""
        return self._turns.setdefault(url_key(url), asyncio.Lock())

    async def _import(self, captured: CapturedPage) -> str | None:
        url = captured.original.url
        self._progress.done += 1
        is_alone = not (self._whole_site or self._captures.has_pages(site_of(url), _PAGES_OF_A_SITE))
        async with self._turn_of(url):
            if self._captures.is_part(captured):
                return "part"
            if _is_filtered(url, self.job.source):
                return "filtered"
            if is_alone and self._is_superseded(captured.original):  # any other page has a say in its neighbours' fate
                return "known"
            try:
                first = await self._analyse(captured.original)
            except Exception as error:  # a page that breaks the extractor costs that page only
                return extraction_reason(error)
            if is_alone and (reason := reason_by_itself(first)):
                return reason
            if is_alone or self._review.prepare(first):
                story, is_listing = await self._with_other_pages(first, captured), False
            else:
                story = CapturedStory(Story.of_one(first), (captured.number,))
                is_listing = first.kind in (PageKind.ARTICLE, PageKind.INDEX)
            time = captured.original.fetched_at
            if not is_alone and self._review.hold_if_in_doubt(story, time, is_listing=is_listing):
                return None
            return await self._hand_over(story)

    async def _release(self, judged: CapturedStory | str) -> str | None:
        if isinstance(judged, str):
            return judged
        async with self._turn_of(judged.story.pages[0].url or ""):
            return await self._hand_over(judged)

    async def _hand_over(self, captured: CapturedStory) -> str | None:
        metadata = captured.story.pages[0].metadata
        if reason := reason_to_drop(self.job.source, metadata.published, metadata.language):
            return reason
        item = self._item(captured)
        if self._is_superseded(item.capture.originals[0]):
            return "known"
        await self.crawler.engine.scraper.start_itemproc_async(item, response=None)
        return None

    def _is_superseded(self, original: Original) -> bool:
        """The pipelines would find this too, but only after extracting the page."""
        archive = self.job.archive
        return archive.has_copy_since(archive.id_of(original.url) or "", original.fetched_at)

    async def _analyse(self, original: Original) -> Page:
        headers, options = {name.lower(): value for name, value in original.headers}, self.job.source.options
        response = HtmlResponse(original.url, headers=original.headers, body=original.body)
        job = AnalysisJob(
            url=original.url,
            body=original.body,
            content_type=headers.get("content-type"),
            options=replace(options, encoding="utf-8") if original.rendered else options,
            site=site_extractor_for(response, options),
            with_links=True,
            tell_indexes=True,
            link_header=headers.get("link"),
        )
        return await workers_of(self.crawler).run(AnalysisJob.run, job, heavy=len(original.body) > HEAVY_PAGE_BYTES)

    async def _with_other_pages(self, first: Page, captured: CapturedPage) -> CapturedStory:
        options, read = self.job.source.options, [(first, captured)]
        first.kind = PageKind.ARTICLE
        plan = FetchPlan(captured.original.url, options, "never", RenderPolicy())
        plan.add(first)
        while plan.wanted:
            other = self._captures.nearest(plan.wanted.url, captured.original.fetched_at)
            try:
                page = other and await self._analyse(other.original)
            except Exception:
                page = None
            if other and page:
                read.append((page, other))
                plan.add(page)
            else:
                plan.fail()
        story = plan.story()
        numbers = tuple(next(each.number for page, each in read if page is kept) for kept in story.pages)
        for number in numbers[1:]:
            self._captures.mark_as_part(number)
        return CapturedStory(story, numbers)

    def _item(self, captured: CapturedStory) -> StoryItem:
        options, story = self.job.source.options, captured.story
        parts = [self._captures.page(number) for number in captured.captures]
        originals = [part.original if self.job.keeps_responses else replace(part.original, body=b"") for part in parts]
        url, pages = originals[0].url, [replace(page, navigation=Navigation()) for page in story.pages]
        return StoryItem(
            url=url,
            source=urljoin(url, "/"),
            story=replace(story, pages=pages, complete=story.complete and not any(part.is_truncated for part in parts)),
            options=options,
            capture=Capture(
                originals=tuple(originals),
                aliases=tuple(original.url for original in originals),
                options=changed_options(options),
                is_imported=True,
            ),
            kind=PageKind.ARTICLE,
            position=captured.position,
        )

    def _on_scraped(self, item: Any) -> None:
        if isinstance(item, dict) and item.get("revision", 1) > 1:
            self._progress.changed += 1
        else:
            self._progress.new += 1

    def _on_dropped(self, exception: Exception) -> None:
        self._progress.left_out[exception.reason if isinstance(exception, Dropped) else "pipeline"] += 1

    def _on_error(self, failure: Failure) -> None:
        self._coordinator.fail(ReadableError(f"an item pipeline failed: {failure.getErrorMessage()}"), stops=False)


def _is_filtered(url: str, source: Source) -> bool:
    return bool((source.deny and source.deny.search(url)) or (source.allow and not source.allow.search(url)))
