"""Step in at each hop of each request that a page makes.

Playwright's routes see only the first hop, and repeat its headers wherever a redirect leads. In CDP's own Fetch
domain every hop pauses, and an override holds for that hop alone.
"""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from ...extraction._urls import is_web_url
from .._access import SiteHeaders
from .._addresses import AddressGuard
from .._errors import AddressRefusedError, FetchError


async def watch_hops(
    page: Page, site_headers: SiteHeaders, guard: AddressGuard | None, failures: dict[str, FetchError]
) -> None:
    """Add a site's headers to the hops that go to it. With `guard`, stop those it refuses, and note them by host."""
    session = await page.context.new_cdp_session(page)

    async def decide(request: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        url = request["url"]
        if not is_web_url(url):
            return "Fetch.continueRequest", {}
        if guard:
            host = urlsplit(url).hostname or ""
            try:
                await guard.admit(host)
            except AddressRefusedError as error:
                failures[host] = error
                return "Fetch.failRequest", {"errorReason": "AddressUnreachable"}
        if not (added := site_headers.for_url(url)):
            return "Fetch.continueRequest", {}
        # The browser adds its cookies afterwards; Lightpanda reports them here cut short.
        replaced = {"cookie", *map(str.lower, added)}
        kept = [(name, value) for name, value in request["headers"].items() if name.lower() not in replaced]
        return "Fetch.continueRequest", {"headers": [{"name": n, "value": v} for n, v in [*kept, *added.items()]]}

    async def paused(event: dict[str, Any]) -> None:
        command, parameters = await decide(event["request"])
        with suppress(PlaywrightError):  # the page has moved on or closed
            await session.send(command, {"requestId": event["requestId"], **parameters})

    session.on("Fetch.requestPaused", paused)
    await session.send("Fetch.enable", {"patterns": [{"urlPattern": "*"}]})
