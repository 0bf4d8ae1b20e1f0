"""The download handler for http and https. It is Scrapy's own, and uses a browser for the requests that ask."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import CannotResolveHostError
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached

from ..extraction.errors import NotHtmlError
from ..fetching.browser_choice import BrowserChoice
from ._context import RunContext
from ._rendering.pinning import PinningPool, pinned_to
from ._rendering.truncation import require_whole
from ._scrapy_internals import harden_http_client, wrap_connection_pool

if TYPE_CHECKING:
    from ._rendering.download import BrowserDownloader

# Scrapy builds a handler for each scheme, and they share one browser.
_browsers: dict[Crawler, "BrowserDownloader"] = {}


class RenderingDownloadHandler(HTTP11DownloadHandler):
    """Renders a request that has `meta["readable_render"]`, waiting for `meta["readable_wait_for"]` if given.

    A response that was cut short fails. Playwright is not even imported until the first such request.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        harden_http_client(self)
        wrap_connection_pool(self, PinningPool)

    async def download_request(self, request: Request) -> Response:
        response, settings = await self._download(request), self.crawler.settings
        if not request.meta.get("download_fail_on_dataloss", settings.getbool("DOWNLOAD_FAIL_ON_DATALOSS")):
            return response
        return require_whole(
            request, response, request.meta.get("download_maxsize", settings.getint("DOWNLOAD_MAXSIZE"))
        )

    async def _download(self, request: Request) -> Response:
        if request.meta.get("readable_render"):
            with suppress(NotHtmlError):
                return await self._browser().download(request)
        addresses = request.meta.get("readable_addresses")
        if addresses is None or request.meta.get("proxy"):
            return await super().download_request(request)
        if not addresses:
            raise CannotResolveHostError(f"the name {urlparse_cached(request).hostname} does not resolve")
        # A retry takes the name's next address.
        address = addresses[request.meta.get("retry_times", 0) % len(addresses)]
        with pinned_to(address, request.meta.get("download_timeout") or self.crawler.settings["DOWNLOAD_TIMEOUT"]):
            return await super().download_request(request)

    async def close(self) -> None:
        if browser := _browsers.pop(self.crawler, None):
            await browser.close()
        await super().close()

    def _browser(self) -> "BrowserDownloader":
        if self.crawler not in _browsers:
            from ._rendering.download import BrowserDownloader

            cdp = RunContext.of(self.crawler).cdp
            _browsers[self.crawler] = BrowserDownloader(self.crawler, _choice(self.crawler.settings, cdp))
        return _browsers[self.crawler]


def check_browser(settings: BaseSettings, cdp: str | None) -> None:
    """Raise `BrowserUnavailableError` now, before anything is fetched, if there will be no browser. It blocks."""
    choice = _choice(settings, cdp)
    if not choice.endpoint and choice.program():
        return
    from ..fetching.browser.launch import start_browser

    async def try_it() -> None:
        await (await start_browser(choice)).close()

    with ThreadPoolExecutor(1) as thread:  # this thread's loop is the reactor's
        thread.submit(asyncio.run, try_it()).result()


def _choice(settings: BaseSettings, cdp: str | None) -> BrowserChoice:
    endpoint = cdp or settings.get("PLAYWRIGHT_CDP_URL")
    return BrowserChoice(endpoint, settings.get("READABLE_BROWSER"), settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS"))
