"""Download one request in a browser: scrapy-playwright opens and navigates the page, and `fetching` does the rest."""

from typing import Any

from playwright.async_api import Browser, Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from ...fetching.browser.launch import RunningBrowser
from ...fetching.browser.renderer import Renderer
from ...fetching.browser.tab import Tab
from ...fetching.browser_choice import BrowserChoice
from ...fetching.errors import NavigationRefusedError
from .jobs import render_job_for

DEFAULT_PAGES_AT_ONCE = 4


class BrowserDownloader:
    def __init__(self, crawler: Crawler, choice: BrowserChoice) -> None:
        self._crawler = crawler
        pages_at_once = crawler.settings.getint("READABLE_RENDER_PAGES", DEFAULT_PAGES_AT_ONCE)
        self._renderer = Renderer(choice, max(pages_at_once, 1))
        self._handler: Any = None
        self._contexts_made = 0

    async def download(self, request: Request) -> Response:
        async def navigate(tab: Tab) -> None:
            response = await self._navigate(tab)
            for key in ("redirect_urls", "redirect_reasons"):  # after those that came before the browser
                if key in response.meta:
                    request.meta[key] = [*request.meta.get(key, ()), *response.meta[key]]
            request.meta["download_latency"] = response.meta.get("download_latency")

        try:
            page = await self._renderer.render(render_job_for(request, self._crawler), navigate)
        except NavigationRefusedError as error:
            raise error.__cause__ or error from None
        return HtmlResponse(
            page.url, status=page.status, headers=page.headers, body=page.body, request=request, flags=["playwright"]
        )

    async def close(self) -> None:
        await self._renderer.close()

    async def _navigate(self, tab: Tab) -> Response:
        async def attach(page: Page, _request: Request) -> None:
            try:
                await tab.attach(page)
            except Exception:
                await page.close()  # scrapy-playwright would only log the error, and go on unguarded
                raise

        self._contexts_made += 1
        meta = {
            "playwright": True,
            "playwright_context": f"page-{self._contexts_made}",
            "playwright_context_kwargs": tab.context_options,
            "playwright_page_init_callback": attach,
            "playwright_page_goto_kwargs": tab.goto_options,
            # Settling is no `PageMethod`, since after one of those it waits for a load event that may never come.
            "playwright_include_page": True,
        }
        response: Response = await self._handler_for(tab.running).download_request(Request(tab.job.url, meta=meta))
        return response

    def _handler_for(self, running: RunningBrowser) -> Any:
        """A handler lasts as long as its browser: one that has hung leaves the handler's locks held."""
        if self._handler is None or self._handler.browser_provider.running is not running:
            self._handler = handler = ScrapyPlaywrightDownloadHandler.from_crawler(self._crawler)
            handler.browser_provider = _BrowserProvider(running)
            handler.config.target_closed_max_retries = 0  # the renderer retries, in a new browser
            handler.config.download_timeout_secs = 0  # a file is fetched plainly instead
            handler.process_request_headers = None  # it would send them to other sites too
        return self._handler


class _BrowserProvider:
    """Hands scrapy-playwright the browser that the renderer started, and will close."""

    def __init__(self, running: RunningBrowser) -> None:
        self.running = running

    async def launch_browser(self) -> Browser:
        return self.running.browser
