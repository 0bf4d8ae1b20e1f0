"""One article from its URL: fetch, render where needed, follow the next pages, compose."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http.client import responses
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from w3lib.url import safe_url_string

from .._extract import read_page
from ..extraction.article import Article
from ..extraction.compose import compose
from ..extraction.errors import NotHtmlError, ReadableError, UsageError
from ..extraction.options import ExtractOptions
from ..extraction.page import Page, Story
from ..extraction.urls import is_web_url
from ..sites.registry import wait_for
from .addresses import AddressGuard, AddressPolicy
from .browser_choice import BrowserChoice
from .credentials import split_credentials
from .errors import BrowserUnavailableError, FetchError
from .options import DynamicOptions
from .page import FetchedPage
from .plan import Download, FetchPlan
from .redirects import follow_redirects
from .render_policy import RenderPolicy
from .secrets import redact
from .site_access import SiteAccess
from .truncation import is_partial_content

if TYPE_CHECKING:
    from .browser.renderer import Renderer
    from .http import PlainClient

logger = logging.getLogger(__name__)

Run = Callable[..., Awaitable[Any]]
"""`await run(function, *args)` does CPU work off the event loop. The function, arguments and result can be pickled."""


async def fetch_article(
    url: str,
    dynamic_options: DynamicOptions | None = None,
    options: ExtractOptions | None = None,
    *,
    policy: AddressPolicy,
    run: Run = asyncio.to_thread,
) -> Article:
    """What `aextract_from_url()` does, under a given address policy. Every error's message begins with the URL."""
    if not isinstance(url, str) or not is_web_url(url := url.strip()):
        raise UsageError(f"not an http or https URL: {url!r}")
    if not isinstance(dynamic_options, DynamicOptions | None) or not isinstance(options, ExtractOptions | None):
        raise UsageError("after the URL come a DynamicOptions, then an ExtractOptions; either may be None")
    options = options or ExtractOptions()
    url, authorization = split_credentials(url)
    try:
        url = safe_url_string(url)  # as a crawl spells it
    except ValueError as error:
        raise UsageError(f"not a valid URL: {url!r}: {error}") from None
    dynamic = dynamic_options or DynamicOptions()
    access = await asyncio.to_thread(SiteAccess, url, authorization, dynamic)  # it may read a file
    fetcher = _ArticleFetcher(access, dynamic, options, policy, run)
    try:
        try:
            story = await fetcher.story(url)
        finally:
            await fetcher.close()
        article: Article = await run(compose, story, options)
    except ReadableError as error:
        error.args = (redact(f"{url}: {error}"),)
        raise
    return article


class _ArticleFetcher:
    """Makes the downloads that a `FetchPlan` asks for. The HTTP client and the browser start when first needed."""

    def __init__(
        self, access: SiteAccess, dynamic: DynamicOptions, options: ExtractOptions, policy: AddressPolicy, run: Run
    ) -> None:
        self._access = access
        self._dynamic = dynamic
        self._options = options
        self._run = run
        self._guard = AddressGuard(policy, urlsplit(access.home).hostname or "")
        self._language = options.language or "en"
        self._client: PlainClient | None = None
        self._renderer: Renderer | None = None

    async def story(self, url: str) -> Story:
        if self._dynamic.mode == "auto" and self._dynamic.wait_for:  # only a browser can wait
            try:
                return await self._follow(FetchPlan(url, self._options, "always", RenderPolicy()))
            except BrowserUnavailableError as error:
                RenderPolicy().browser_missing(error)
                story = await self._follow(FetchPlan(url, self._options, "never", RenderPolicy()))
                story.warnings.append("needs_rendering")
                return story
        return await self._follow(FetchPlan(url, self._options, self._dynamic.mode, RenderPolicy()))

    async def _follow(self, plan: FetchPlan) -> Story:
        while download := plan.wanted:
            try:
                plan.add(await self._read(self._access.redacted(await self._download(download))))
            except ReadableError as error:
                if plan.first_page is None and self._is_wrong_call(error):
                    raise
                if plan.fail(error):
                    if plan.first_page is None:
                        raise
                    logger.info("A page of the article is missing: %s: %s", download.url, redact(str(error)))
                elif not isinstance(error, BrowserUnavailableError):
                    logger.warning("%s is kept as fetched, without rendering: %s", download.url, redact(str(error)))
        return plan.story()

    async def close(self) -> None:
        if self._renderer:
            await self._renderer.close()
        if self._client:
            await self._client.close()

    def _is_wrong_call(self, error: ReadableError) -> bool:
        named_browser_is_missing = isinstance(error, BrowserUnavailableError) and bool(self._dynamic.cdp_endpoint)
        return named_browser_is_missing or isinstance(error, UsageError)

    async def _download(self, download: Download) -> FetchedPage:
        if download.in_browser:
            with suppress(NotHtmlError):
                return await follow_redirects(download.url, self._render)
        self._client = self._client or await asyncio.to_thread(self._new_client)
        return await self._client.get(download.url, self._dynamic.timeout)

    def _new_client(self) -> "PlainClient":
        from .http import PlainClient

        return PlainClient(self._guard, self._language, self._access)

    async def _render(self, url: str) -> FetchedPage:
        await asyncio.to_thread(import_module, ".browser.renderer", __package__)  # slow enough to stall a loop
        from .browser.job import RenderJob
        from .browser.renderer import Renderer

        self._renderer = self._renderer or Renderer(BrowserChoice(self._dynamic.cdp_endpoint))
        visit = RenderJob(
            url=url,
            guard=self._guard,
            timeout=self._dynamic.timeout,
            wait_for=self._dynamic.wait_for or wait_for(url, self._options),
            must_appear=self._dynamic.wait_for is not None,
            user_agent=self._access.user_agent,
            language=self._language,
            site_headers=self._access.headers,
            cookies=self._access.browser_cookies(url),
            proxy=self._access.proxy_for(url),
        )
        return await self._renderer.render(visit)

    async def _read(self, fetched: FetchedPage) -> Page:
        if not 200 <= fetched.status < 300:
            raise FetchError(f"HTTP {fetched.status} {responses.get(fetched.status, '')}".strip(), fetched.status)
        if is_partial_content(fetched.status, fetched.headers.get("content-range")):
            raise FetchError("the server sent only a part of the page (HTTP 206)", fetched.status)
        page: Page = await self._run(read_page, fetched.body, fetched.url, self._options, fetched.headers)
        return page
