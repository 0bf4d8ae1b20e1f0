"""Start a browser or connect to a running one, and close it even if it has crashed or hung."""

import asyncio
import os
import re
import sys
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Playwright, ProxySettings, async_playwright
from playwright.async_api import Error as PlaywrightError

from ..addresses import AddressGuard, AddressPolicy
from ..browser_choice import HOW_TO_INSTALL, BrowserChoice
from ..errors import BrowserUnavailableError, warn_once
from ..options import normalize_endpoint
from .relay import Relay

START_SECONDS = 60
CONNECT_SECONDS = 15
CLOSE_SECONDS = 5

_LAUNCH_FLAGS = (
    # Pages connect through the relay, which resolves names for them. Failing every other look-up stops the
    # browser's own background requests, some of which no flag turns off.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    # UDP would go round the relay.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
)
# Over CDP, Lightpanda gives a version of Chrome. To a page it gives its own name.
_BROWSER_NAME_SCRIPT = "navigator.userAgent + JSON.stringify(navigator.userAgentData?.brands)"


@dataclass(eq=False, slots=True)
class RunningBrowser:
    driver: Playwright
    browser: Browser
    launched: bool = True  # else it is the user's own
    is_lightpanda: bool = False
    reaches_relay: bool = True  # not from a container or another machine

    async def close(self) -> None:
        """End a launched browser; from the user's own, only disconnect, which closes our pages."""
        await try_cleanup(self.browser.close())
        await try_cleanup(self.driver.stop())  # as it stops, the driver kills a launched browser that would not close


async def start_browser(choice: BrowserChoice) -> RunningBrowser:
    try:
        driver = await async_playwright().start()
    except Exception as error:
        raise BrowserUnavailableError(f"Playwright's driver did not start: {error_message(error)}") from error
    try:
        if choice.endpoint:
            return await _connect(driver, normalize_endpoint(choice.endpoint))
        return RunningBrowser(driver, await _launch(driver, choice))
    except BaseException:
        await try_cleanup(driver.stop())
        raise


def proxy_settings(relay: Relay) -> ProxySettings:
    # Without this rule, Chromium goes round a proxy for loopback and link-local addresses.
    return {"server": relay.url, "bypass": "<-loopback>"}


async def try_cleanup(step: Awaitable[object]) -> bool:
    """Await a cleanup step with a time limit. Returns False if the browser has died or hung."""
    try:
        await asyncio.wait_for(step, CLOSE_SECONDS)
    except Exception:  # a dead driver raises plain `Exception`
        return False
    return True


def error_message(error: BaseException) -> str:
    """Playwright's message without the name of the call and its log."""
    return re.sub(r"^\w+\.\w+: ", "", str(error).partition("\n")[0]) or type(error).__name__


async def _launch(driver: Playwright, choice: BrowserChoice) -> Browser:
    program = choice.program()
    if program is None and not Path(program := driver.chromium.executable_path).exists():
        raise BrowserUnavailableError(f"no browser was found. {HOW_TO_INSTALL}")
    options: dict[str, Any] = {
        "timeout": START_SECONDS * 1000,
        "handle_sigint": False,  # a crawl finishes its open pages after Ctrl-C
        "chromium_sandbox": sys.platform != "linux" or os.geteuid() != 0,  # Chromium has no sandbox for root
        **choice.launch_options,
        "executable_path": program,
        "args": [*_LAUNCH_FLAGS, *choice.launch_options.get("args", ())],
    }
    try:
        try:
            return await driver.chromium.launch(**options)
        except PlaywrightError as error:
            insisted = "chromium_sandbox" in choice.launch_options
            if insisted or not options["chromium_sandbox"] or "sandbox" not in error.message.lower():
                raise
        options["chromium_sandbox"] = False
        browser = await driver.chromium.launch(**options)
    except (PlaywrightError, TypeError) as error:
        raise BrowserUnavailableError(f"the browser {program} did not start: {_launch_failure(error)}") from error
    warn_once("The browser runs without its sandbox, which this system does not allow")
    return browser


def _launch_failure(error: Exception) -> str:
    """Playwright says only that the browser closed. The reason, such as a missing library, is in the browser's log."""
    if said := re.findall(r"\[err\] (\S.*)", str(error)):
        return str(next((line for line in said if "FATAL" in line), said[-1]))
    return "it exited at once" if "has been closed" in str(error) else error_message(error)


async def _connect(driver: Playwright, endpoint: str) -> RunningBrowser:
    address = urlsplit(endpoint).netloc.rpartition("@")[2]  # the rest may hold a token
    try:
        async with asyncio.timeout(START_SECONDS):
            browser = await driver.chromium.connect_over_cdp(endpoint, timeout=CONNECT_SECONDS * 1000)
            running = RunningBrowser(driver, browser, launched=False)
            await _probe(running)
    except Exception as error:
        cause = "connection refused" if "ECONNREFUSED" in str(error) else error_message(error)
        cause = re.sub(r"\b(?:http|ws)s?://\S+", address, cause)
        raise BrowserUnavailableError(f"no browser answers at {address}: {cause}") from None
    return running


async def _probe(running: RunningBrowser) -> None:
    """Learn from one blank page which browser this is, and whether it shares our loopback."""
    async with Relay(AddressGuard(AddressPolicy("refuse"), "")) as relay:
        context = await running.browser.new_context(proxy=proxy_settings(relay))
        page = await context.new_page()
        running.is_lightpanda = "Lightpanda" in await page.evaluate(_BROWSER_NAME_SCRIPT)
        with suppress(PlaywrightError):
            await page.goto(relay.url, timeout=CONNECT_SECONDS * 1000)
        running.reaches_relay = bool(relay.failures)  # it refuses its own address, if it is asked
        await context.close()
