"""Finding a browser, connecting to the user's own, and getting over one that hangs or dies."""

import asyncio
import shutil

import pytest

from readable_crawler import DynamicOptions, extract_from_url
from readable_crawler.fetching.addresses import AddressGuard, AddressPolicy
from readable_crawler.fetching.browser import launch
from readable_crawler.fetching.browser.job import RenderJob
from readable_crawler.fetching.browser.renderer import Renderer
from readable_crawler.fetching.browser_choice import BrowserChoice
from readable_crawler.fetching.credentials import SiteHeaders
from readable_crawler.fetching.errors import BrowserUnavailableError, warn_once
from tests.support.browsers import (
    alive,
    descendants,
    free_port,
    needs_chromium,
    running_chromium,
    scripted_article,
    started_with,
    wait_until,
)
from tests.support.pages import paragraphs


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_the_browser_is_the_one_named_else_one_on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("READABLE_BROWSER", raising=False)
    assert BrowserChoice().program() is None
    on_path, in_environment, in_setting = (program(tmp_path / name, "") for name in ("google-chrome", "b", "c"))
    assert BrowserChoice().program() == on_path
    monkeypatch.setenv("READABLE_BROWSER", "b")
    assert BrowserChoice().program() == in_environment
    assert BrowserChoice(named_program=in_setting).program() == in_setting
    with pytest.raises(BrowserUnavailableError, match="/absent was not found"):
        BrowserChoice(named_program="/absent").program()


@needs_chromium
def test_the_sandbox_is_asked_for_and_given_up_only_where_it_cannot_run(serve, tmp_path, monkeypatch, caplog):
    script = f"""case "$*" in *--no-sandbox*) exec {shutil.which("chromium")} "$@";; esac
    touch {tmp_path}/asked; echo 'No usable sandbox!' >&2; exit 1"""
    monkeypatch.setenv("READABLE_BROWSER", program(tmp_path / "browser", script))
    monkeypatch.setattr(launch.os, "geteuid", lambda: 1000)
    warn_once.cache_clear()
    site, before = serve({"/": scripted_article("Boxed")}), set(descendants())
    assert extract_from_url(site.url(), DynamicOptions(render="always")).title == "Boxed"
    assert (tmp_path / "asked").exists()
    assert "without its sandbox" in caplog.text
    assert not alive(set(descendants()) - before)


def test_a_browser_that_does_not_start_is_quoted(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("READABLE_BROWSER", program(tmp_path / "broken", "echo 'libnss3.so is missing' >&2; exit 127"))
    with pytest.raises(BrowserUnavailableError, match=r"broken did not start: libnss3\.so is missing$"):
        extract_from_url(serve().url(), DynamicOptions(render="always"))


def test_a_dead_endpoint_is_named_without_its_token(serve):
    site, address = serve(), f"127.0.0.1:{free_port()}"
    with pytest.raises(BrowserUnavailableError) as caught:
        extract_from_url(site.url(), DynamicOptions(f"ws://{address}/browser?token=sesame"))
    assert str(caught.value) == f"{site.url()}: no browser answers at {address}: connection refused"


@needs_chromium
def test_a_running_chromium_keeps_its_own_pages(serve, tmp_path):
    site = serve({"/": scripted_article("Borrowed")})
    with running_chromium(tmp_path) as browser:

        def pages():
            return [target["id"] for target in browser.ask("/json/list") if target["type"] == "page"]

        own = wait_until(pages)
        for endpoint in (browser.address, browser.ask("/json/version")["webSocketDebuggerUrl"]):
            found = extract_from_url(site.url(), DynamicOptions(endpoint))
            assert paragraphs("Borrowed")[0] in found.text_content
        wait_until(lambda: pages() == own)


@needs_chromium
def test_a_frozen_browser_a_dead_driver_and_a_spinning_page_each_cost_one_retry(serve):
    answers = iter(["<script>for (;;);</script>", scripted_article("Back")])
    site = serve({"/": scripted_article("Back"), "/spins": lambda _: next(answers)})
    renderer, before, started = Renderer(BrowserChoice()), set(descendants()), set()

    async def render(path):
        url, guard = site.url(path), AddressGuard(AddressPolicy("allow"), "")
        visit = RenderJob(url=url, guard=guard, timeout=5, user_agent="t", language=None, site_headers=SiteHeaders(url))
        assert b'<div id="root"><article><h1>Back' in (await renderer.render(visit)).body
        started.update(set(descendants()) - before)

    async def scenario():
        try:
            await render("/spins")
            frozen = started_with("--remote-debugging-pipe", started)
            frozen.suspend()
            await render("/")
            assert not alive([frozen])
            started_with("run-driver", started).kill()
            await render("/")
        finally:
            await renderer.close()

    asyncio.run(scenario())
    assert [site.paths.count(path) for path in site.pages] == [2, 2]
    wait_until(lambda: not alive(started))
