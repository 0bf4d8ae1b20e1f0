"""Real crawls of many sites at once, each of which asks for something else. Only least gaps are asserted."""

import socket
import subprocess
import sys
from email.utils import formatdate
from itertools import pairwise
from pathlib import Path

from tests.support.commands import environment, records
from tests.support.site import Reply, redirect

PATHS = ["/0", "/1", "/2"]
PAGES = dict.fromkeys([*PATHS, "/with-pictures", "/picture0", "/picture1"], "<p>Words</p>")


def outcomes(folder, urls, **settings):
    command = [sys.executable, "-m", "scrapy", "runspider", Path(__file__).with_name("plain_spider.py")]
    command += ["-a", f"urls={' '.join(urls)}", "-o", "out.jsonl"]
    command += [f"--set={name}={value}" for name, value in settings.items()]
    done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    found = records(folder / "out.jsonl")
    assert len(found) == len(urls)
    return {record["url"]: record["outcome"] for record in found}


def robots(text, status=200):
    return {"/robots.txt": Reply(f"User-agent: *\n{text}", status, content_type="text/plain")}


def gaps(site):
    return [later.time - earlier.time for earlier, later in pairwise(site.requests)]


def busy_once(status, headers):
    replies = [Reply(status=status, headers=headers)]
    return lambda _: replies.pop() if replies else "<p>Words</p>"


def test_what_each_answer_for_robots_txt_means(serve, tmp_path):
    keeper = serve(robots("Disallow: /0"))
    hops = {f"/hop{number}": redirect(f"/hop{number + 1}") for number in range(1, 4)}
    hops |= {"/robots.txt": redirect("/hop1"), "/hop4": redirect(keeper.url("/robots.txt"))}
    sites = {
        serve(PAGES | robots("Disallow: /0")): ["robots_txt", "fetched"],
        serve(PAGES | hops): ["robots_txt", "fetched"],
        serve(PAGES | robots("Disallow: /", 404)): ["fetched"] * 2,
        serve(PAGES | robots("Disallow: /", 403)): ["fetched"] * 2,
        serve(PAGES | {"/robots.txt": redirect("/robots.txt")}): ["fetched"] * 2,
        serve(PAGES | robots("Allow: /", 500)): ["robots_server_error"] * 2,
        serve(PAGES | {"/robots.txt": lambda _: None}): ["unreachable"] * 2,
        serve(PAGES | robots("Crawl-delay: 86400")): ["crawl_delay"] * 2,
    }
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{not_listening.getsockname()[1]}/"
        found = outcomes(tmp_path, [dead, *(site.url(path) for site in sites for path in PATHS[:2])])
    assert found[dead] == "unreachable"
    for site, expected in sites.items():
        assert [found[site.url(path)] for path in PATHS[:2]] == expected
        assert [path in site.paths for path in PATHS[:2]] == [outcome == "fetched" for outcome in expected]
    assert next(iter(sites)).paths.count("/robots.txt") == 1


def test_crawl_delay_is_kept_whatever_becomes_of_the_download_slot(serve, tmp_path):
    slow = serve(PAGES | robots("Crawl-delay: 0.4"))
    urls = [slow.url(path) for path in [*PATHS, "/with-pictures"]]
    throttle = {"AUTOTHROTTLE_ENABLED": True, "AUTOTHROTTLE_START_DELAY": 0.2, "AUTOTHROTTLE_MAX_DELAY": 0.2}
    assert set(outcomes(tmp_path, urls, **throttle).values()) == {"fetched"}
    assert len(slow.requests) == 7
    assert min(gaps(slow)) >= 0.4


def test_retry_after_pauses_its_own_site_only(serve, tmp_path):
    now = 1_800_000_000
    by_date = {"Retry-After": formatdate(now + 1, usegmt=True), "Date": formatdate(now, usegmt=True)}
    paused = serve(PAGES | dict.fromkeys(PATHS, busy_once(429, {"Retry-After": 3})))
    dated = serve(PAGES | dict.fromkeys(PATHS, busy_once(503, by_date)))
    shut = serve(dict.fromkeys(PATHS, Reply(status=429, headers={"Retry-After": 86400})))
    other = serve(PAGES)
    urls = [site.url(path) for site in (paused, dated, shut, other) for path in PATHS]
    # The paused site's requests would fill the downloader, and some already stand in its queue.
    order = {"SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue", "DOWNLOAD_DELAY": 0.1}
    found = outcomes(tmp_path, urls, CONCURRENT_REQUESTS=3, CONCURRENT_REQUESTS_PER_DOMAIN=1, **order)
    assert {found[site.url(path)] for site in (paused, dated, other) for path in PATHS} == {"fetched"}
    assert gaps(paused)[1] >= 3
    assert gaps(dated)[1] >= 1
    assert other.requests[0].time < paused.requests[2].time
    assert sorted(str(found[shut.url(path)]) for path in PATHS) == ["429", "retry_after", "retry_after"]
    assert len(shut.requests) == 2
