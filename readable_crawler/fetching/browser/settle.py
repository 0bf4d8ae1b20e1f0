"""Wait until a page's content has arrived and stopped changing."""

import asyncio
from dataclasses import dataclass
from importlib.resources import files
from time import monotonic
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Request

from ...extraction.errors import UsageError
from ..errors import BrowserError

WATCH_SCRIPT = files(__package__).joinpath("watch.js").read_text(encoding="utf-8")

_POLL_SECONDS = 0.15
_SCROLL_SECONDS = 4
_CONTENT_REQUEST_TYPES = frozenset({"document", "script", "xhr", "fetch"})


@dataclass(frozen=True, slots=True)
class WaitLimits:
    """In seconds."""

    quiet: float  # the page must not change for this long
    request: float  # an open request holds us up for this long; some stay open by design
    total: float  # after this, a page that keeps changing is taken as it is


_WITH_CONTENT = WaitLimits(quiet=0.4, request=5, total=8)
_WHILE_EMPTY = WaitLimits(quiet=3, request=20, total=20)
_AFTER_SCROLLING = WaitLimits(quiet=0.2, request=2, total=2)


class SettleWatcher:
    """Watches a page from before its navigation."""

    def __init__(self, page: Page, seconds: float) -> None:
        self._page = page
        self._seconds = seconds
        self._deadline = monotonic() + seconds
        self._open_requests: dict[Request, float] = {}
        page.on("request", self._opened)
        page.on("requestfinished", self._closed)
        page.on("requestfailed", self._closed)

    async def wait(self, selector: str | None = None, wait_limits: WaitLimits | None = None) -> bool:
        """Wait for the page to settle, and for `selector` to match. Returns whether it does."""
        shape, changed, ready = None, monotonic(), None
        while True:
            progress = await self._evaluate("progress", selector and selector.strip())
            now = monotonic()
            if progress and progress["found"] is None:
                raise UsageError(f"the browser does not understand the selector {selector!r}")
            if progress and progress["parsed"]:
                if progress["found"]:
                    ready = ready or now
                    limits = wait_limits or (_WITH_CONTENT if progress["content"] or selector else _WHILE_EMPTY)
                    asking = any(now - opened < limits.request for opened in self._open_requests.values())
                    if asking or progress["timers"] or progress["shape"] != shape:
                        shape, changed = progress["shape"], now
                    if now - changed >= limits.quiet or now - ready >= limits.total:
                        return True
                if now >= self._deadline:
                    return bool(progress["found"])
            elif now >= self._deadline:
                raise BrowserError(f"the page was still loading after {self._seconds:g} s")
            await asyncio.sleep(_POLL_SECONDS)

    async def scroll(self) -> bool:
        """Scroll down the page so that lazy pictures load. Returns whether there was anywhere to go."""
        moved = await self._evaluate("scroll", min(_SCROLL_SECONDS, self._seconds / 3) * 1000)
        if moved:
            await self.wait(wait_limits=_AFTER_SCROLLING)
        return bool(moved)

    async def _evaluate(self, function: str, argument: object) -> Any:
        """None while the page is between two documents."""
        try:
            return await self._page.evaluate(f"argument => window.__readable?.{function}(argument)", argument)
        except PlaywrightError as error:
            if "context" in error.message.lower() and not self._page.is_closed() and "closed" not in error.message:
                return None
            raise

    def _opened(self, request: Request) -> None:
        if request.resource_type in _CONTENT_REQUEST_TYPES:
            self._open_requests[request] = monotonic()

    def _closed(self, request: Request) -> None:
        self._open_requests.pop(request, None)
