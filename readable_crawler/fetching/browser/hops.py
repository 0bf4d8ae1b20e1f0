"""Step in at each hop of the requests that a page makes.

Playwright's routes see only the first hop, and repeat its headers wherever a redirect leads. In CDP's own Fetch
domain every hop pauses, and an override holds for that hop alone.
"""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from ...extraction.urls import is_web_url, site_of
from ..errors import AddressRefusedError, FetchError
from .visit import Visit


class HopWatcher:
    """Keeps a site's headers and cookies to that site.

    With `refusals`, it also stands in for the relay: it stops the hops that the guard refuses, and notes them by host.
    """

    def __init__(self, page: Page, visit: Visit, refusals: dict[str, FetchError] | None) -> None:
        self._page = page
        self._visit = visit
        self._refusals = refusals

    async def start(self) -> None:
        self._session = await self._page.context.new_cdp_session(self._page)
        self._session.on("Fetch.requestPaused", self._paused)
        pattern = f"*{self._visit.hosts[0]}*" if self._refusals is None else "*"
        await self._session.send("Fetch.enable", {"patterns": [{"urlPattern": pattern}]})

    async def _paused(self, event: dict[str, Any]) -> None:
        request, reply = event["request"], {"requestId": event["requestId"]}
        with suppress(PlaywrightError):  # the page has moved on or closed
            if not is_web_url(request["url"]):
                await self._session.send("Fetch.continueRequest", reply)
            elif await self._may_go(request["url"], event["resourceType"]):
                await self._session.send("Fetch.continueRequest", reply | self._overrides(request))
            else:
                await self._session.send("Fetch.failRequest", reply | {"errorReason": "AddressUnreachable"})

    async def _may_go(self, url: str, resource_type: str) -> bool:
        visit, host = self._visit, urlsplit(url).hostname or ""
        if self._refusals is not None:
            try:
                await visit.guard.admit(host)
            except AddressRefusedError as error:
                self._refusals[host] = error
                return False
        # Another port of the host is another site to us, but a browser would send it the same cookies.
        if visit.cookies and host in visit.hosts and site_of(url) != site_of(visit.url):
            if resource_type != "Document":
                return False
            await self._page.context.clear_cookies()
        return True

    def _overrides(self, request: dict[str, Any]) -> dict[str, Any]:
        if not (added := self._visit.site_headers.for_url(request["url"])):
            return {}
        # The browser adds its cookies afterwards; Lightpanda reports them here cut short.
        replaced = {"cookie", *map(str.lower, added)}
        kept = [(name, value) for name, value in request["headers"].items() if name.lower() not in replaced]
        return {"headers": [{"name": name, "value": value} for name, value in [*kept, *added.items()]]}
