"""Rendering in a real `scrapy crawl`."""

import shutil
import subprocess
import tempfile
import threading

import pytest

from readable_crawler import ExtractOptions, extract_from_url
from tests.support.addresses import IN_A_CRAWL, PRIVATE, PUBLIC
from tests.support.browsers import (
    alive,
    descendants,
    free_port,
    needs_chromium,
    needs_lightpanda,
    running_lightpanda,
    scripted_article,
    shell,
    started_with,
    wait_until,
)
from tests.support.commands import crawl, crawl_command, crawl_environment, records
from tests.support.pages import article, listing, paragraphs
from tests.support.site import Reply

BRIDGE, FERRY = "/2026/03/the-bridge-is-repaired", "/2026/03/the-ferry-runs-again"


def scripted_site():
    links = "".join(f'<h2><a href="{path}">Read the whole story at {path} today</a></h2>' for path in (BRIDGE, FERRY))
    pager = f'<div class="pagination"><span>1</span> <a href="{BRIDGE}?page=2" rel="next">2</a></div>'
    return {
        "/": shell(f"<h1>Latest news</h1>{links}"),
        BRIDGE: scripted_article("The bridge is repaired", after=pager),
        f"{BRIDGE}?page=2": scripted_article("The bridge is repaired", seed="second page"),
        FERRY: scripted_article("The ferry runs again"),
    }


def by_title(path):
    return {record["title"]: record for record in records(path)}


def without_browsers(folder):
    return {"PATH": str(folder), "PLAYWRIGHT_BROWSERS_PATH": str(folder), "READABLE_BROWSER": ""}


@needs_chromium
def test_auto_renders_a_scripted_site_and_gives_what_extract_from_url_does(serve, tmp_path):
    site = serve(scripted_site())
    run = crawl(tmp_path, "-o", "out.jsonl", "-s", "LOG_LEVEL=INFO", start=site.url())
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr
    assert "'playwright/browser_count': 1" in run.stderr
    found = by_title(tmp_path / "out.jsonl")
    assert found.keys() == {"The bridge is repaired", "The ferry runs again"}
    bridge = found["The bridge is repaired"]
    assert all(text in bridge["text_content"] for text in paragraphs(bridge["title"]) + paragraphs("second page"))
    assert (bridge["complete"], bridge["warnings"]) == (True, [])
    # The listing was fetched both ways. After that the site is known to need a browser.
    assert [site.paths.count(path) for path in site.pages] == [2, 1, 1, 1]

    alone = extract_from_url(site.url(BRIDGE), options=ExtractOptions(markdown=True)).to_dict()
    del alone["parse_time_ms"]
    assert alone == {name: bridge[name] for name in alone}


@needs_lightpanda
def test_lightpanda_with_a_feed_secrets_and_the_guard(serve, tmp_path):
    private, other = serve(host=PRIVATE), serve(host=PUBLIC)
    site = serve(scripted_site(), host=PUBLIC)
    asks = f"fetch('{private.url()}'); fetch('{other.url()}'); fetch('/api')"
    site.pages[FERRY] = scripted_article("The ferry runs again", script=asks)
    items = "".join(f"<item><link>{site.url(path)}</link></item>" for path in (BRIDGE, FERRY))
    site.pages["/feed"] = Reply(f'<rss version="2.0"><channel>{items}</channel></rss>', content_type="text/xml")
    (tmp_path / "sources.toml").write_text(f'[[source]]\nurl = "{site.url("/feed")}"\nheaders = {{X-Key = "sesame"}}')
    with running_lightpanda() as browser:
        run = crawl(tmp_path, "-o", "out.jsonl", *IN_A_CRAWL, sources="sources.toml", cdp=f"ws://{browser.address}")
        assert browser.process.poll() is None
    assert run.returncode == 0, run.stderr
    assert sorted(len(record["pages"]) for record in records(tmp_path / "out.jsonl")) == [1, 2]
    assert "/api" in site.paths
    assert {seen.headers.get("x-key") for seen in site.requests} == {"sesame"}
    assert {seen.headers.get("x-key") for seen in other.requests} == {None}
    assert private.paths == []


def test_a_plain_site_never_loads_playwright(serve, tmp_path):
    site = serve({"/": listing([BRIDGE]), BRIDGE: article("The bridge is repaired")})
    run = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert len(records(tmp_path / "out.jsonl")) == 1
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines() if line.startswith("import time")}
    assert "scrapy" in imported
    assert not {"playwright", "scrapy_playwright"} & imported


def test_without_a_browser_auto_keeps_the_plain_pages_and_says_so_once(serve, tmp_path):
    teaser = '<div id="root"><h1>{0}</h1><p>{0}: loading the story.</p></div>'
    site = serve({f"/{n}": shell("").replace('<div id="root"></div>', teaser.format(f"Story {n}")) for n in range(3)})
    start = " ".join(map(site.url, site.pages))
    run = crawl(tmp_path, "-o", "out.jsonl", spider="pages", start=start, env=without_browsers(tmp_path))
    assert run.returncode == 0, run.stderr
    assert ["needs_rendering" in record["warnings"] for record in records(tmp_path / "out.jsonl")] == [True] * 3
    assert run.stderr.count("playwright install chromium") == 1


@pytest.mark.parametrize("cause", ["no browser was found", "connection refused"])
def test_always_and_a_dead_endpoint_fail_before_anything_is_fetched(serve, tmp_path, cause):
    site = serve(scripted_site())
    how = {"render": "always"} if "found" in cause else {"cdp": f"127.0.0.1:{free_port()}"}
    run = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), env=without_browsers(tmp_path), **how)
    assert run.returncode in (1, 2)
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
    assert site.paths == []


@needs_chromium
def test_a_crash_costs_one_retry_and_no_browser_survives_kill_9(serve, tmp_path):
    over, started = threading.Event(), []
    site = serve({"/story": lambda _: over.wait() and None})
    setting = ["-s", f"READABLE_BROWSER={shutil.which('chromium')}"]
    command = crawl_command("-o", "out.jsonl", *setting, spider="pages", start=site.url("/story"), render="always")
    # The killed browser leaves its profile behind. Under `tmp_path`, the path of its socket would be too long.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as leftovers,
        subprocess.Popen(command, cwd=tmp_path, env=crawl_environment(TMPDIR=leftovers)) as process,
    ):

        def browser_of_attempt(number):
            wait_until(lambda: site.paths.count("/story") == number)
            started.extend(now := descendants(process.pid))
            return started_with("--remote-debugging-pipe", now)

        try:
            (first := browser_of_attempt(1)).kill()
            assert browser_of_attempt(2) != first
        finally:
            process.kill()
    wait_until(lambda: not alive(started))
    over.set()
