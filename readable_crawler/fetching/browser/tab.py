"""Render one page in its own browser context, so that no cookies, storage or memory carry over to the next."""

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
from ..credentials import Proxy
from ..errors import AddressRefusedError, BrowserError, FetchError, NavigationRefusedError
from ..page import FetchedPage
from .interceptor import RequestInterceptor
from .job import RenderJob
from .launch import RunningBrowser, error_message, proxy_settings, try_cleanup
from .relay import Relay
from .settle import WATCH_SCRIPT, SettleWatcher

_RENDERED_TYPE = {"content-type": "text/html; charset=utf-8"}
# These describe the bytes that the server sent, not the rendered page, whose content can change under the same ETag.
_RAW_BODY_HEADERS = ("content-length", "content-encoding", "transfer-encoding", "etag", "last-modified", "set-cookie")
_VIEWPORT = {"width": 1280, "height": 2000}  # tall, so that few steps scroll a whole page
_SKIPPED_RESOURCE_TYPES = frozenset({"media", "font"})
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_NO_SOCKETS = """window.WebSocket = class extends EventTarget { readyState = 3; send() {} close() {} };
delete window.Worker;
delete window.SharedWorker;"""


class Tab:
    """Enter it, make a context with `context_options` and a page in it, `attach` that, navigate, and `read`."""

    def __init__(self, running: RunningBrowser, job: RenderJob) -> None:
        self.running = running
        self.job = job
        self.goto_options: dict[str, Any] = {"wait_until": "commit", "timeout": job.timeout * 1000}
        self.context_options: dict[str, Any] = {
            "user_agent": job.user_agent,
            "extra_http_headers": {"Accept-Language": job.language} if job.language else {},
            "ignore_https_errors": not job.verify_tls,
            "viewport": _VIEWPORT,
            "service_workers": "block",
            "accept_downloads": False,
        }
        self.browser_responds = False  # known once the tab has closed
        self._exit = AsyncExitStack()
        self._page: Page | None = None
        self._interceptor: RequestInterceptor | None = None
        self._response: Response | None = None
        self._failed_navigation: Request | None = None
        self._failures: dict[str, FetchError] = {}
        self._checks_addresses = False
        self._has_unguarded_sockets = False

    async def __aenter__(self) -> Self:
        job, strict = self.job, await self.job.guard.is_strict()
        # Lightpanda's WebSockets go round a proxy, and CDP pauses none in any browser.
        if self.running.is_lightpanda:
            self._has_unguarded_sockets = strict or job.proxy is not None
        else:
            self._has_unguarded_sockets = strict and not self.running.reaches_relay
        if not self.running.reaches_relay:
            self._checks_addresses = strict
            if job.proxy:
                self.context_options["proxy"] = _playwright_proxy(job.proxy)
        elif self.running.launched or strict or job.proxy:
            relay = await self._exit.enter_async_context(Relay(job.guard, job.proxy))
            self._failures = relay.failures
            self.context_options["proxy"] = proxy_settings(relay)
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._exit:
            self.browser_responds = self._page is not None and await try_cleanup(self._page.context.close())

    async def attach(self, page: Page) -> None:
        self._page, job = page, self.job
        page.on("response", self._on_response)
        page.on("requestfailed", self._on_request_failed)
        await page.add_init_script(WATCH_SCRIPT)
        if self._has_unguarded_sockets:
            await page.add_init_script(_NO_SOCKETS)
        await _add_cookies(page, job)
        if self.running.is_lightpanda:
            await page.unroute_all()  # it loads no media or fonts, and reports paused requests to one listener only
        else:
            await page.route("**", _skip_media)
        if job.site_headers.headers or job.cookies or job.check_navigation or self._checks_addresses:
            self._interceptor = RequestInterceptor(page, job, self._failures if self._checks_addresses else None)
            await self._interceptor.start()
        self._settle_watcher = SettleWatcher(page, job.timeout)

    async def read(self) -> FetchedPage:
        """The page once it has settled."""
        page, job = self._page, self.job
        assert page is not None
        self._check_navigation()
        selector = None if self._response and not self._response.ok else job.wait_for
        if not await self._settle_watcher.wait(selector) and job.must_appear:
            raise BrowserError(f"nothing matched {job.wait_for!r} within {job.timeout:g} s")
        self._check_navigation()
        url, markup = page.url, await _markup(page)
        # A new address after scrolling means that the site has put its next article below this one.
        if not self.running.is_lightpanda and await self._settle_watcher.scroll() and _same_page(page.url, url):
            markup = await _markup(page)
        # The byte order mark outranks the page's own label and the `encoding` option, which both describe other bytes.
        body = codecs.BOM_UTF8 + f"<!DOCTYPE html>{markup}".encode(errors="replace")
        status, sent = (self._response.status, self._response.headers) if self._response else (200, {})
        headers = {name: value.replace("\n", ", ") for name, value in sent.items() if name not in _RAW_BODY_HEADERS}
        return FetchedPage(url if is_web_url(url) else job.url, status, headers | _RENDERED_TYPE, body)

    def after_failed_navigation(self, error: Exception) -> FetchedPage:
        """Return the HTTP error, if the navigation failed on an error without a body. Otherwise raise the cause."""
        if self._response and self._response.status >= 400:
            return FetchedPage(self._response.url, self._response.status, _RENDERED_TYPE, b"")
        self._check_navigation()
        raise BrowserError(error_message(error)) from error

    def _check_navigation(self) -> None:
        if self._interceptor and (refusal := self._interceptor.navigation_refusal):
            raise NavigationRefusedError(str(refusal)) from refusal
        if request := self._failed_navigation:
            cause = self._failures.get(urlsplit(request.url).hostname or "")
            if isinstance(cause, AddressRefusedError):
                raise cause
            raise BrowserError(str(cause or request.failure))
        if self._response and self._response.ok and not _is_html(self._response):
            raise NotHtmlError("the answer is not HTML")

    def _is_navigation(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame.parent_frame is None

    def _on_response(self, response: Response) -> None:
        is_final = self._is_navigation(response.request) and not 300 <= response.status < 400
        # Once there is a page, a download that it starts does not replace it.
        if is_final and (self._response is None or _is_html(response)):
            self._response, self._failed_navigation = response, None

    def _on_request_failed(self, request: Request) -> None:
        if self._is_navigation(request) and "abort" not in (request.failure or "").lower():
            self._failed_navigation = request


async def _add_cookies(page: Page, job: RenderJob) -> None:
    secure = job.url.startswith("https:")
    for (name, value), host in product(job.cookies.items(), job.hosts):
        with suppress(PlaywrightError):  # a cookie that no browser would keep
            await page.context.add_cookies(
                [{"name": name, "value": value, "domain": host, "path": "/", "secure": secure}]
            )


async def _skip_media(route: Route) -> None:
    with suppress(PlaywrightError):  # the page has closed
        await (route.abort() if route.request.resource_type in _SKIPPED_RESOURCE_TYPES else route.fallback())


async def _markup(page: Page) -> str:
    markup: str | None = await page.evaluate("limit => window.__readable.markup(limit)", MAX_PAGE_BYTES)
    if markup is None:
        raise LimitError(f"the rendered page is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    return markup


def _is_html(response: Response) -> bool:
    return response.headers.get("content-type", "text/html").lower().startswith(_HTML_TYPES)


def _same_page(one: str, other: str) -> bool:
    return one.partition("#")[0] == other.partition("#")[0]


def _playwright_proxy(proxy: Proxy) -> ProxySettings:
    if not proxy.authorization:
        return {"server": proxy.url}
    user, _, password = b64decode(proxy.authorization.removeprefix("Basic ")).decode("latin-1").partition(":")
    return {"server": proxy.url, "username": user, "password": password}
