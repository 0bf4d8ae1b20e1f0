"""Keep one browser going: start it when first needed, replace it when it dies or hangs, and retry a page once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from ...extraction.errors import ReadableError
from ..browser_choice import BrowserChoice
from ..errors import BrowserError, BrowserUnavailableError
from ..page import FetchedPage
from .job import RenderJob
from .launch import RunningBrowser, error_message, start_browser
from .tab import Tab

logger = logging.getLogger(__name__)

# A tab enforces the page's time limit itself. This many seconds later, the page or the browser has hung.
SECONDS_OVER = 10

Navigate = Callable[[Tab], Awaitable[None]]


async def _navigate(tab: Tab) -> None:
    context = await tab.running.browser.new_context(**tab.context_options)
    page = await context.new_page()
    await tab.attach(page)
    await page.goto(tab.job.url, **tab.goto_options)


class Renderer:
    def __init__(self, choice: BrowserChoice, pages_at_once: int = 1) -> None:
        self._choice = choice
        self._slots = asyncio.Semaphore(pages_at_once)
        self._only_page = asyncio.Lock()  # Lightpanda has one context a connection, and one page in it
        self._changing_browser = asyncio.Lock()
        self._running: RunningBrowser | None = None
        self._has_started = False
        self._unavailable_reason: str | None = None  # set once no browser can be started

    async def render(self, job: RenderJob, navigate: Navigate = _navigate) -> FetchedPage:
        """Render a page. Raises `NotHtmlError` for a feed, a PDF and the like, which are best fetched plainly."""
        async with self._slots:
            try:
                return await self._attempt(job, navigate)
            except BrowserUnavailableError:
                raise
            except BrowserError as error:
                logger.info("Rendering %s again: %s", job.url, error)
            return await self._attempt(job, navigate)

    async def close(self) -> None:
        self._unavailable_reason = "the browser has been closed"
        async with self._changing_browser:
            await self._close_browser()

    async def _attempt(self, job: RenderJob, navigate: Navigate) -> FetchedPage:
        async with self._only_page if (await self._browser()).is_lightpanda else nullcontext():
            tab = Tab(await self._browser(), job)
            seconds = job.timeout + SECONDS_OVER
            try:
                async with tab, asyncio.timeout(seconds):
                    try:
                        await navigate(tab)
                    except Exception as error:
                        return tab.after_failed_navigation(error)
                    return await tab.read()
            except TimeoutError:
                raise BrowserError(f"the browser did not answer within {seconds:g} s") from None
            except ReadableError:
                raise
            except Exception as error:  # a dead driver raises plain `Exception`
                raise BrowserError(error_message(error)) from error
            finally:
                if not tab.browser_responds:
                    async with self._changing_browser:
                        if self._running is tab.running:
                            await self._close_browser()

    async def _browser(self) -> RunningBrowser:
        async with self._changing_browser:
            if self._unavailable_reason:
                raise BrowserUnavailableError(self._unavailable_reason)
            if self._running and not self._running.browser.is_connected():
                await self._close_browser()
            if self._running is None:
                try:
                    self._running = await start_browser(self._choice)
                except BrowserUnavailableError as error:
                    if self._has_started:  # it may come back, so only this page fails
                        raise BrowserError(str(error)) from error
                    self._unavailable_reason = str(error)
                    raise
                self._has_started = True
            return self._running

    async def _close_browser(self) -> None:
        running, self._running = self._running, None
        if running:
            await running.close()
