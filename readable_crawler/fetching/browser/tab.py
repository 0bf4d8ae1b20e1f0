"""One attempt at one page, in a browser context of its own: nothing carries over, so nothing leaks or piles up."""

import codecs
from base64 import b64decode
from contextlib import AsyncExitStack, suppress
from itertools import product
from typing import Any, Self
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, ProxySettings, Request, Response, Route

from ...extraction.decoding import MAX_PAGE_BYTES
from ...extraction.errors import LimitError, NotHtmlError
from ...extraction.urls import is_web_url
from ..access import Fetched, Proxy
from ..errors import AddressRefusedError, BrowserError, FetchError
from .hops import HopWatcher
from .launch import RunningBrowser, describe, finishes, through
from .relay import Relay
from .settle import WATCH_SCRIPT, Settler
from .visit import Visit

RENDERED_TYPE = "text/html; charset=utf-8"

_VIEWPORT = {"width": 1280, "height": 2000}  # tall, so that few steps scroll a whole page
_SKIPPED = frozenset({"media", "font"})
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_NO_SOCKETS = """window.WebSocket = class extends EventTarget { readyState = 3; send() {} close() {} };
delete window.Worker;
delete window.SharedWorker;"""


class Tab:
    """Enter it, make a context with `context_options` and a page in it, `attach` that, navigate, and `read`."""

    def __init__(self, running: RunningBrowser, visit: Visit) -> None:
        self.running = running
        self.visit = visit
        self.goto_options: dict[str, Any] = {"wait_until": "commit", "timeout": visit.timeout * 1000}
        self.context_options: dict[str, Any] = {
            "user_agent": visit.user_agent,
            "extra_http_headers": {"Accept-Language": visit.language} if visit.language else {},
            "ignore_https_errors": not visit.verify_tls,
            "viewport": _VIEWPORT,
            "service_workers": "block",
            "accept_downloads": False,
        }
        self.browser_responds = False  # known once the tab has closed
        self._exit = AsyncExitStack()
        self._page: Page | None = None
        self._answer: Response | None = None
        self._failed_navigation: Request | None = None
        self._failures: dict[str, FetchError] = {}
        self._judges_hops = False
        self._has_unguarded_sockets = False

    async def __aenter__(self) -> Self:
        visit, strict = self.visit, await self.visit.guard.is_strict()
        # Lightpanda's WebSockets go round a proxy, and CDP pauses none in any browser.
        if self.running.is_lightpanda:
            self._has_unguarded_sockets = strict or visit.proxy is not None
        else:
            self._has_unguarded_sockets = strict and not self.running.reaches_relay
        if not self.running.reaches_relay:
            self._judges_hops = strict
            if visit.proxy:
                self.context_options["proxy"] = _as_playwright_has_it(visit.proxy)
        elif self.running.launched or strict or visit.proxy:
            relay = await self._exit.enter_async_context(Relay(visit.guard, visit.proxy))
            self._failures = relay.failures
            self.context_options["proxy"] = through(relay)
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._exit:
            self.browser_responds = self._page is not None and await finishes(self._page.context.close())

    async def attach(self, page: Page) -> None:
        self._page, visit = page, self.visit
        page.on("response", self._note_answer)
        page.on("requestfailed", self._note_failure)
        await page.add_init_script(WATCH_SCRIPT)
        if self._has_unguarded_sockets:
            await page.add_init_script(_NO_SOCKETS)
        await _add_cookies(page, visit)
        if self.running.is_lightpanda:
            await page.unroute_all()  # it loads no media or fonts, and reports paused requests to one listener only
        else:
            await page.route("**", _skip_media)
        if visit.site_headers.headers or visit.cookies or self._judges_hops:
            await HopWatcher(page, visit, self._failures if self._judges_hops else None).start()
        self._settler = Settler(page, visit.timeout)

    async def read(self) -> Fetched:
        """The page once it has settled."""
        page, visit = self._page, self.visit
        assert page is not None
        self._check_navigation()
        selector = None if self._answer and not self._answer.ok else visit.wait_for
        if not await self._settler.wait(selector) and visit.must_appear:
            raise BrowserError(f"nothing matched {visit.wait_for!r} within {visit.timeout:g} s")
        self._check_navigation()
        url, markup = page.url, await _markup(page)
        # A new address after scrolling means that the site has put its next article below this one.
        if not self.running.is_lightpanda and await self._settler.scroll() and _same_page(page.url, url):
            markup = await _markup(page)
        # The byte order mark outranks the page's own label and the `encoding` option, which both describe other bytes.
        body = codecs.BOM_UTF8 + f"<!DOCTYPE html>{markup}".encode(errors="replace")
        status = self._answer.status if self._answer else 200
        return Fetched(url if is_web_url(url) else visit.url, status, RENDERED_TYPE, body)

    def without_page(self, error: Exception) -> Fetched:
        """What a navigation that raised `error` comes to: an HTTP error that had no page, else the cause, raised."""
        if self._answer and self._answer.status >= 400:
            return Fetched(self._answer.url, self._answer.status, RENDERED_TYPE, b"")
        self._check_navigation()
        raise BrowserError(describe(error)) from error

    def _check_navigation(self) -> None:
        if request := self._failed_navigation:
            cause = self._failures.get(urlsplit(request.url).hostname or "")
            if isinstance(cause, AddressRefusedError):
                raise cause
            raise BrowserError(str(cause or request.failure))
        if self._answer and self._answer.ok and not _is_html(self._answer):
            raise NotHtmlError("the answer is not HTML")

    def _is_navigation(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame.parent_frame is None

    def _note_answer(self, response: Response) -> None:
        is_final = self._is_navigation(response.request) and not 300 <= response.status < 400
        # Once there is a page, a download that it starts does not replace it.
        if is_final and (self._answer is None or _is_html(response)):
            self._answer, self._failed_navigation = response, None

    def _note_failure(self, request: Request) -> None:
        if self._is_navigation(request) and "abort" not in (request.failure or "").lower():
            self._failed_navigation = request


async def _add_cookies(page: Page, visit: Visit) -> None:
    secure = visit.url.startswith("https:")
    for (name, value), host in product(visit.cookies.items(), visit.hosts):
        with suppress(PlaywrightError):  # a cookie that no browser would keep
            await page.context.add_cookies(
                [{"name": name, "value": value, "domain": host, "path": "/", "secure": secure}]
            )


async def _skip_media(route: Route) -> None:
    with suppress(PlaywrightError):  # the page has closed
        await (route.abort() if route.request.resource_type in _SKIPPED else route.fallback())


async def _markup(page: Page) -> str:
    markup: str | None = await page.evaluate("limit => window.__readable.markup(limit)", MAX_PAGE_BYTES)
    if markup is None:
        raise LimitError(f"the rendered page is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    return markup


def _is_html(response: Response) -> bool:
    return response.headers.get("content-type", "text/html").lower().startswith(_HTML_TYPES)


def _same_page(one: str, other: str) -> bool:
    return one.partition("#")[0] == other.partition("#")[0]


def _as_playwright_has_it(proxy: Proxy) -> ProxySettings:
    if not proxy.authorization:
        return {"server": proxy.url}
    user, _, password = b64decode(proxy.authorization.removeprefix("Basic ")).decode("latin-1").partition(":")
    return {"server": proxy.url, "username": user, "password": password}
