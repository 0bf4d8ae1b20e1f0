"""The requests for one lead: the page, perhaps again in a browser, then the article's other pages."""

from dataclasses import dataclass, replace
from typing import Any

from scrapy import Request
from scrapy.http import Response

from ..._workers import WorkerPool
from ...archive.records import Capture, Failure, Original
from ...extraction.options import changed_options
from ...extraction.page import Navigation, Page, PageKind, Story
from ...extraction.pagination import PageChain
from ...fetching.errors import BrowserError, BrowserUnavailableError
from ...fetching.render_policy import RenderPolicy
from ...sites.registry import wait_for
from .._failures import STOPPED, download_failure, extraction_failure, failure, status_failure
from .._sources import redact
from .._syndication import MAX_SITEMAP_BYTES, looks_like_syndication, read_syndication
from .._workers import HEAVY_PAGE_BYTES
from ..items import StoryItem
from .reading import Reading
from .responses import header, is_media, original_of
from .source_crawl import SourceCrawl
from .tasks import Task, Validators

_NOT_MODIFIED = 304

# What to do next: fetch, hand an item to the pipelines, or nothing, as the visit is over.
Step = Request | StoryItem | None


@dataclass(frozen=True, slots=True)
class _Fetched:
    page: Page
    original: Original
    urls: tuple[str, ...]  # as requested, then each redirect's
    validators: Validators


class Visit:
    def __init__(self, crawl: SourceCrawl, task: Task, workers: WorkerPool, rendering: RenderPolicy) -> None:
        self.crawl = crawl
        self.task = task
        self.urls: tuple[str, ...] = ()  # all that lead to the article
        self._source = crawl.source
        self._workers = workers
        self._rendering = rendering
        self._last_listing = crawl.last_listing(task)
        self._url = task.lead.url  # of the page that is being fetched
        self._in_browser = self._browser_failed = False
        self._plain: _Fetched | None = None  # while the same page is in a browser
        self._chain: PageChain | None = None
        self._fetched: list[_Fetched] = []
        self._page_failures: list[Failure] = []

    def first_request(self) -> Request:
        if self.task.is_syndication:
            return self._request(in_browser=False)
        return self._request(in_browser=self._rendering.starts_in_browser(self._url, self._source.render))

    async def on_response(self, response: Response) -> Step:
        if self._chain is None and self._plain is None:
            self.crawl.arrived(self.task, response.url)
            if response.status == _NOT_MODIFIED and self._last_listing:
                self.crawl.read_unchanged(self.task, self._last_listing)
                return None
        if response.status >= _NOT_MODIFIED:
            return self._failed(status_failure(self._url, response.status))
        try:
            may_list = self._chain is None and self.crawl.discovers
            if may_list and looks_like_syndication(response.body, response.url):
                syndication = await self._workers.run(
                    read_syndication, response.body, response.url, heavy=len(response.body) > HEAVY_PAGE_BYTES
                )
            else:
                syndication = None
            if syndication is None and is_media(response):
                return self._failed(failure(self._url, "not_html", f"it is {header(response, 'Content-Type')}"))
            fetched = None if syndication else await self._read(response)
        except Exception as error:
            return self._failed(extraction_failure(self._url, error))
        if fetched:
            return self._on_page(fetched)
        assert syndication
        self.crawl.read_syndication(self.task, response.url, syndication, _validators(response))
        return None

    def on_error(self, error: BaseException) -> Step:
        if isinstance(error, BrowserError) and self._source.render == "auto":
            if isinstance(error, BrowserUnavailableError):
                self._rendering.browser_missing(error)
            self._browser_failed = True
            if self._plain is None:
                return self._request(in_browser=False)
        cause = download_failure(self._url, error)
        if cause.reason == STOPPED:
            self.crawl.report.deferred += 1  # an archive still has the lead as pending
            return None
        return self._failed(cause)

    def _request(self, *, in_browser: bool) -> Request:
        self._in_browser = in_browser
        meta: dict[str, Any] = {"readable_source": self._source, "readable_sites": self.crawl.sites_for(self.task)}
        if self.task.is_syndication or (self.task.is_start and ".xml" in self._url):
            meta["download_maxsize"] = MAX_SITEMAP_BYTES
        headers = {}
        if in_browser:
            meta |= {"readable_render": True, "readable_wait_for": wait_for(self._url, self._source.options)}
        elif self._last_listing and self._chain is None:
            asked = {"If-None-Match": self._last_listing.etag, "If-Modified-Since": self._last_listing.last_modified}
            headers = {name: value for name, value in asked.items() if value}
            meta["handle_httpstatus_list"] = [_NOT_MODIFIED]
        return Request(self._url, headers=headers, meta=meta, dont_filter=True, cb_kwargs={"visit": self})

    async def _read(self, response: Response) -> _Fetched:
        original = original_of(response)
        reading = Reading(
            url=original.url,
            body=response.body,
            content_type=header(response, "Content-Type"),
            options=self._source.options,
            site=response.meta.get("readable_site_extractor"),
            with_links=self._chain is None and self.crawl.follows_links_of(self.task),
            tell_indexes=self.crawl.discovers or self._chain is not None,
            rendered=original.rendered,
        )
        page = await self._workers.run(Reading.page, reading, heavy=len(response.body) > HEAVY_PAGE_BYTES)
        urls = dict.fromkeys(map(redact, [self._url, *response.meta.get("redirect_urls", ()), response.url]))
        return _Fetched(page, original, tuple(urls), Validators() if original.rendered else _validators(response))

    def _on_page(self, fetched: _Fetched) -> Step:
        if plain := self._plain:
            fetched = plain if self._rendering.choose(plain.page, fetched.page) is plain.page else fetched
        elif self._in_browser:
            fetched.page.needs_rendering = False
        elif not self._browser_failed and self._rendering.should_render(fetched.page, self._source.render):
            self._plain = fetched
            return self._request(in_browser=True)
        return self._accept(fetched)

    def _failed(self, cause: Failure) -> Step:
        if self._plain:
            return self._accept(self._plain)
        if self._chain is None:
            self.crawl.failed(self.task, cause)
            return None
        self._page_failures.append(cause)
        self._chain.fail()
        return self._go_on(self._chain)

    def _accept(self, fetched: _Fetched) -> Step:
        self._plain = None
        self._fetched.append(fetched)
        if self._chain is not None:
            self._chain.add(fetched.page)
            return self._go_on(self._chain)
        kind = self.crawl.kind_of(self.task, fetched.page)
        if kind is not PageKind.ARTICLE:
            self.crawl.read_other(self.task, fetched.page, kind, fetched.validators)
            return self._item(Story.of_one(fetched.page), kind)
        self._chain = PageChain(fetched.page, self._source.options)
        return self._go_on(self._chain)

    def _go_on(self, chain: PageChain) -> Step:
        if url := chain.wanted():
            self._url = url
            return self._request(in_browser=self._rendering.starts_in_browser(url, self._source.render))
        story = chain.story()
        if not story.complete:
            for cause in self._page_failures:
                self.crawl.note_failure(cause)
        if not self.crawl.read_article(self.task, story, self._fetched[0].page.navigation):
            return None
        return self._item(story, PageKind.ARTICLE)

    def _item(self, story: Story, kind: PageKind) -> StoryItem:
        by_page = {id(fetched.page): fetched for fetched in self._fetched}
        kept = [by_page[id(page)] for page in story.pages]
        self.urls = tuple(dict.fromkeys(url for fetched in (self._fetched[0], *kept) for url in fetched.urls))
        self._fetched = []
        options = self._source.options
        return StoryItem(
            url=kept[0].original.url,
            source=self._source.name,
            # The links have served, and would only slow the way to a worker.
            story=replace(story, pages=[replace(page, navigation=Navigation()) for page in story.pages]),
            options=options,
            capture=Capture(
                originals=tuple(fetched.original for fetched in kept),
                aliases=self.urls,
                options=changed_options(options),
            ),
            kind=kind,
        )


def _validators(response: Response) -> Validators:
    return Validators(header(response, "ETag"), header(response, "Last-Modified"))
