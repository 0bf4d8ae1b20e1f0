"""The requests for one lead: the page, perhaps again in a browser, then the article's other pages."""

from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any

from scrapy import Request
from scrapy.http import Response

from ..._workers import WorkerPool
from ...archive.records import Capture, Failure, Original
from ...extraction.navigation import robots_directives
from ...extraction.options import changed_options
from ...extraction.page import Page, PageKind, Story
from ...extraction.page_links import Navigation
from ...extraction.urls import url_key
from ...fetching.plan import Download, FetchPlan
from ...fetching.render_policy import RenderPolicy
from ...sites.registry import wait_for
from .._failures import STOPPED, download_failure, extraction_failure, failure, status_failure
from .._sources import redact
from .._syndication import MAX_SITEMAP_BYTES, Syndication, looks_like_syndication, read_syndication
from .._workers import HEAVY_PAGE_BYTES
from ..caching import NOT_MODIFIED, Validators
from ..items import StoryItem
from .analysis import AnalysisJob
from .responses import header, is_media, is_plain_text, original_of
from .source_crawl import SourceCrawl
from .tasks import Mark, Task

# Such a redirect's target is not one of the site's URLs, so the failure is recorded for the requested URL.
_REFUSED_HOPS = frozenset({"off_site", "private_address", "bad_redirect", "redirect_loop"})
_LASTING_REDIRECTS = frozenset({301, 308, "meta refresh"})

# What to do next: fetch, hand an item to the pipelines, or nothing, as the visit is over.
Step = Request | StoryItem | None


@dataclass(frozen=True, slots=True)
class _Fetched:
    page: Page
    original: Original
    urls: tuple[str, ...]  # as requested, then each redirect's
    validators: Validators


@dataclass(eq=False)
class OpenTask:
    """A task whose request or item is with Scrapy."""

    crawl: SourceCrawl
    task: Task


class Visit(OpenTask):
    """Turns a `FetchPlan`'s downloads into Scrapy requests, and tells the source's crawl what came of them."""

    def __init__(self, crawl: SourceCrawl, task: Task, workers: WorkerPool, rendering: RenderPolicy) -> None:
        super().__init__(crawl, task)
        self.was_scheduled = False
        self._source = crawl.source
        self._workers = workers
        self._last_listing = crawl.listings.to_revalidate(task)
        mode = "never" if task.is_syndication else self._source.render
        self._plan = FetchPlan(
            task.lead.url, self._source.options, mode, rendering, partial(crawl.is_article, task=task)
        )
        # Of a stored article, the pages that are yet to answer 304, and those that have.
        self._unconfirmed = deque(() if self._last_listing else crawl.rechecks.validators(task))
        self._confirmed: list[str] = []
        self._url = task.lead.url  # of the request that is under way
        self._is_guess = Mark.GUESSED in task.candidate.marks
        self._has_arrived = False
        self._kind: PageKind | None = None  # of the first page, once that is read
        self._fetched: list[_Fetched] = []
        self._page_failures: list[Failure] = []

    def first_request(self) -> Request:
        """The visit does not keep it: the reference cycle would hold each page in memory until a full collection."""
        assert self._plan.wanted
        request = self._request(self._plan.wanted)
        request.meta.update(depth=self.task.lead.depth, is_start_request=self.task.is_start)
        if self._is_guess:
            request.meta["dont_retry"] = True
        return request

    async def on_response(self, response: Response) -> Step:
        if self._confirmed:
            return self._confirm_page() if response.status == NOT_MODIFIED else self._fetch_afresh()
        if self._kind is None:
            self._note_redirects(response.meta, response.url)
        if not self._has_arrived:
            self._has_arrived = True
            self.crawl.recorder.arrived()
            if response.status == NOT_MODIFIED and self._last_listing:
                self.crawl.listings.read_unchanged(self.task, self._last_listing)
                return None
            if response.status == NOT_MODIFIED and self._unconfirmed:
                return self._confirm_page()
            self._unconfirmed.clear()
        if response.status >= NOT_MODIFIED:
            return self._failed(status_failure(self._url, response.status))
        try:
            if syndication := await self._read_syndication(response):
                fetched = None
            elif self._is_guess or is_media(response) or (is_plain_text(response) and self._is_link):
                self.task.is_in_doubt = is_plain_text(response) or "json" in (header(response, "Content-Type") or "")
                return self._failed(failure(self._url, "not_html", f"it is {header(response, 'Content-Type')}"))
            else:
                fetched = await self._read(response)
        except Exception as error:
            return self._failed(extraction_failure(self._url, error))
        if fetched:
            self._fetched.append(fetched)
            if self._kind is None:
                self.crawl.pages.prepare(self.task, fetched.page)
            self._plan.add(fetched.page)
            return self._next_step()
        assert syndication
        self.crawl.listings.read_syndication(self.task, syndication, Validators.of(response))
        return None

    def on_error(self, error: BaseException, request: Request | None = None) -> Step:
        cause = download_failure(self._url, error)
        if cause.reason == STOPPED:
            return None  # the recorder counts the lead as left for the next run
        if self._confirmed:
            return self._fetch_afresh()
        if request and self._kind is None and "redirect_urls" in request.meta and cause.reason not in _REFUSED_HOPS:
            self._note_redirects(request.meta, request.url)
        return self._failed(cause, error)

    @property
    def _is_link(self) -> bool:
        """The crawl has found this URL; the user has not named it."""
        return self.crawl.discovers and not (self.task.is_start or self.task.is_recheck)

    def _confirm_page(self) -> Step:
        """A stored page has not changed. A later page of its article still may have."""
        self._confirmed.append(self._unconfirmed.popleft().url or "")
        if not self._unconfirmed:
            self.crawl.recorder.unchanged(self.task, self._confirmed)
            return None
        return self._later_request(Download(self._unconfirmed[0].url or "", in_browser=False))

    def _fetch_afresh(self) -> Step:
        self._confirmed.clear()
        self._unconfirmed.clear()
        self.task.redirects, self.task.url = (), self.task.lead.url
        assert self._plan.wanted
        return self._later_request(self._plan.wanted)

    def _later_request(self, download: Download) -> Request:
        request = self._request(download)
        request.meta["depth_reset"] = True  # `DEPTH_LIMIT` must not cut an article short
        return request

    def _note_redirects(self, meta: dict[str, Any], url: str) -> None:
        task, url = self.task, redact(url)
        # A browser follows redirects itself, so only the URL tells of them.
        hops = meta.get("redirect_urls") or ([] if url_key(url) == url_key(task.url) else [task.url])
        if hops:
            self.crawl.recorder.redirected(task, [*task.redirects, *map(redact, hops), url])
            reasons = meta.get("redirect_reasons") or [None]
            lasting = len(list(takewhile(_LASTING_REDIRECTS.__contains__, reversed(reasons))))
            if lasting < len(reasons) and url_key(url) != task.key:
                task.temporary = task.redirects[: len(task.redirects) - lasting]
        if task.is_start:
            self.crawl.bounds.start_led_to(url)

    def _request(self, download: Download) -> Request:
        self._url = download.url
        meta: dict[str, Any] = {
            "readable_source": self._source,
            "readable_refusal": partial(self.crawl.bounds.refusal, self.task),
        }
        if self.task.is_syndication or (self.task.is_start and ".xml" in self._url):
            meta["download_maxsize"] = MAX_SITEMAP_BYTES
        if download.in_browser:
            meta |= {"readable_render": True, "readable_wait_for": wait_for(self._url, self._source.options)}
        elif (listing := self._last_listing) and self._kind is None:
            validated_url = listing.validated_url or listing.url
            meta["readable_validators"] = Validators(validated_url, listing.etag, listing.last_modified)
        elif self._unconfirmed:
            meta["readable_validators"] = self._unconfirmed[0]
        return Request(self._url, meta=meta, dont_filter=True, cb_kwargs={"visit": self})

    async def _read_syndication(self, response: Response) -> Syndication | None:
        if self._kind is not None or not self.crawl.discovers or not looks_like_syndication(response.body):
            return None
        heavy = len(response.body) > HEAVY_PAGE_BYTES
        return await self._workers.run(read_syndication, response.body, response.url, heavy=heavy)

    async def _read(self, response: Response) -> _Fetched:
        original = original_of(response)
        job = AnalysisJob(
            url=original.url,
            body=response.body,
            content_type=header(response, "Content-Type"),
            options=self._source.options,
            site=response.meta.get("readable_site_extractor"),
            with_links=self.crawl.discovers,
            tell_indexes=self.crawl.discovers or self._kind is not None or bool(self.task.temporary),
            link_header=b", ".join(response.headers.getlist("Link")).decode(errors="replace"),
        )
        page = await self._workers.run(AnalysisJob.run, job, heavy=len(response.body) > HEAVY_PAGE_BYTES)
        if robots := b",".join(response.headers.getlist("X-Robots-Tag")):
            directives = page.navigation.robots | robots_directives(robots.decode("latin-1"))
            page.navigation = replace(page.navigation, robots=directives)
        urls = dict.fromkeys(map(redact, [self._url, *response.meta.get("redirect_urls", ()), response.url]))
        return _Fetched(page, original, tuple(urls), Validators.of(response))

    def _failed(self, cause: Failure, error: BaseException | None = None) -> Step:
        if self._plan.fail(error):
            if self._plan.first_page is None:
                self.crawl.failed(self.task, cause)
                return None
            self._page_failures.append(cause)
        return self._next_step()

    def _next_step(self) -> Step:
        first = self._plan.first_page
        if first and self._kind is None:
            self.task.is_rendered = self._fetched_as(first).original.rendered
            self._kind = self.crawl.pages.kind_of(self.task, first)
        if self._plan.wanted and self._kind in (None, PageKind.ARTICLE):
            request = self._later_request(self._plan.wanted)
            if first:
                self.crawl.recorder.looked_at(self.task, self._url)
            return request
        assert first and self._kind
        story = self._plan.story() if self._kind is PageKind.ARTICLE else Story.of_one(first)
        validators = self._fetched_as(first).validators
        item = self._item(story, self._kind)
        if self._kind is PageKind.ARTICLE:
            self.crawl.recorder.joined(self.task, [item.url, *item.capture.aliases], story.next_page_url)
        for cause in self._page_failures if not story.complete else ():
            self.crawl.recorder.later_page_failed(self.task, cause)
        return self.crawl.pages.read(self.task, story, item, validators)

    def _fetched_as(self, page: Page) -> _Fetched:
        return next(fetched for fetched in self._fetched if fetched.page is page)

    def _item(self, story: Story, kind: PageKind) -> StoryItem:
        kept = [self._fetched_as(page) for page in story.pages]
        urls = tuple(dict.fromkeys(url for fetched in (self._fetched[0], *kept) for url in fetched.urls))
        self._fetched = []
        options, bounds = self._source.options, self.crawl.bounds
        return StoryItem(
            url=kept[0].original.url,
            source=self._source.name,
            # The links are no longer needed, and would only add to what is pickled for a worker.
            story=replace(story, pages=[replace(page, navigation=Navigation()) for page in story.pages]),
            options=options,
            capture=Capture(
                originals=tuple(fetched.original for fetched in kept),
                aliases=urls,
                options=changed_options(options),
                temporary=self.task.temporary,
                signed_in=bool(self._source.cookies or self._source.headers),
                may_go_on=story.may_go_on and not any(each.reason == "http_404" for each in self._page_failures),
                link_bounds=bounds.fingerprint(self.task) if bounds.reads_links_of(self.task) else "",
            ),
            kind=kind,
        )
