"""Intercept each request that a page makes, including every step of a redirect.

Playwright's routes see only the first request of a redirect chain, and repeat its headers wherever the chain leads.
CDP's Fetch domain pauses every request, and an override applies to that request only.
"""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from ...extraction.urls import is_web_url, site_of
from ..errors import AddressRefusedError, FetchError
from .job import RenderJob


class RequestInterceptor:
    """Sends a site's headers and cookies to that site only, and has the job check each new navigation.

    With `refusals`, it also does the relay's job: it blocks the addresses that the guard refuses, and records them.
    """

    def __init__(self, page: Page, job: RenderJob, refusals: dict[str, FetchError] | None) -> None:
        self._page = page
        self._job = job
        self._refusals = refusals
        self._main_frame: str | None = None
        self.navigation_refusal: Exception | None = None

    async def start(self) -> None:
        self._session = await self._page.context.new_cdp_session(self._page)
        self._session.on("Fetch.requestPaused", self._paused)
        job = self._job
        if self._refusals is not None:
            patterns = [{"urlPattern": "*"}]
        else:
            patterns = [{"urlPattern": f"*{job.hosts[0]}*"}] if job.site_headers.headers or job.cookies else []
            patterns += [{"urlPattern": "*", "resourceType": "Document"}] if job.check_navigation else []
        await self._session.send("Fetch.enable", {"patterns": patterns})

    async def _paused(self, event: dict[str, Any]) -> None:
        request, reply = event["request"], {"requestId": event["requestId"]}
        with suppress(PlaywrightError):  # the page has moved on or closed
            if not is_web_url(request["url"]):
                await self._session.send("Fetch.continueRequest", reply)
            elif await self._may_navigate(event) and await self._is_allowed(request["url"], event["resourceType"]):
                await self._session.send("Fetch.continueRequest", reply | self._overrides(request))
            else:
                await self._session.send("Fetch.failRequest", reply | {"errorReason": "AddressUnreachable"})

    async def _may_navigate(self, event: dict[str, Any]) -> bool:
        if event["resourceType"] != "Document" or not self._job.check_navigation:
            return True
        if self._main_frame is None:  # the first document is the job's own URL, which its caller has checked
            self._main_frame = event["frameId"]
        elif event["frameId"] == self._main_frame:
            try:
                await self._job.check_navigation(event["request"]["url"])
            except Exception as error:
                self.navigation_refusal = error
                return False
        return True

    async def _is_allowed(self, url: str, resource_type: str) -> bool:
        job, host = self._job, urlsplit(url).hostname or ""
        if self._refusals is not None:
            try:
                await job.guard.admit(host)
            except AddressRefusedError as error:
                self._refusals[host] = error
                return False
        # Another port of the host is another site to us, but a browser would send it the same cookies.
        if job.cookies and host in job.hosts and site_of(url) != site_of(job.url):
            if resource_type != "Document":
                return False
            await self._page.context.clear_cookies()
        return True

    def _overrides(self, request: dict[str, Any]) -> dict[str, Any]:
        if not (added := self._job.site_headers.for_url(request["url"])):
            return {}
        # The browser adds its cookies afterwards; Lightpanda reports them here cut short.
        replaced = {"cookie", *map(str.lower, added)}
        kept = [(name, value) for name, value in request["headers"].items() if name.lower() not in replaced]
        return {"headers": [{"name": name, "value": value} for name, value in [*kept, *added.items()]]}
