"""Wrong calls, dead sites and sites that misbehave."""

import gzip
import signal
import socket
import struct
import subprocess
import threading
import time

import pytest

from tests.support.commands import crawl, crawl_command, crawl_environment, records
from tests.support.pages import article, listing
from tests.support.site import Reply, redirect


@pytest.mark.parametrize(
    ("args", "arguments", "cause"),
    [
        ([], {"start": ""}, "start"),
        ([], {"start": "ftp://127.0.0.1/x"}, "ftp://127.0.0.1/x"),
        ([], {"max_artcles": 3}, "max_artcles"),
        (["-o", "file/out.jsonl"], {}, "file/out.jsonl"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_fetched(serve, tmp_path, args, arguments, cause):
    site = serve({"/": article("One")})
    (tmp_path / "file").touch()
    result = crawl(tmp_path, *args, **{"start": site.url(), **arguments})

    assert result.returncode == 2
    assert cause in result.stderr and "Traceback" not in result.stderr
    assert site.paths == []


def test_a_run_without_articles_exits_1_and_says_why(serve, tmp_path):
    empty, missing, dead = serve({"/": listing([])}), serve(), serve()
    dead.close()
    result = crawl(tmp_path, "-o", "out.jsonl", start=f"{empty.url()} {missing.url('/gone')} {dead.url()}")

    assert result.returncode == 1
    assert f"No article found at {missing.url('/gone')}: HTTP 404" in result.stderr
    assert f"No article found at {empty.url()}: every page was left out" in result.stderr
    assert "refused" in result.stderr.partition(f"No article found at {dead.url()}")[2]
    assert "Traceback" not in result.stderr


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 9999\r\n\r\n")
    for _ in range(300):
        handler.wfile.write(b" ")
        time.sleep(0.1)


def reset(handler):
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.connection.close()


ENTITIES = (
    '<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY e0 "ha"><!ENTITY file SYSTEM "file:///etc/passwd">'
    + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    + "]><rss version='2.0'><channel><title>&e10;&file;</title></channel></rss>"
)


def test_a_site_that_misbehaves_loses_only_its_bad_pages(serve, tmp_path):
    busy = iter([Reply(status=429, headers={"Retry-After": "1"})])
    hostile = "../../x: &lt;script&gt; \x1b[2J CON? *" + "長" * 300
    bomb = Reply(gzip.compress(b" " * 99 * 2**20, 1), headers={"Content-Encoding": "gzip"})
    bad = {
        "/the-annual-report": (Reply(b"%PDF-1.7 " + bytes(range(256)), content_type="application/pdf"), "not_html"),
        "/the-mislabelled-report": (Reply(b"%PDF-1.7 " + bytes(range(256))), "not_html"),
        "/the-empty-story": ("", "empty"),
        "/the-huge-story": (Reply(b"<p>" + b"a" * 33 * 2**20), "too_large"),
        "/the-packed-story": (bomb, "too_large"),
        "/the-deep-story": ("<div>" * 5000 + "Lost", "over_limit"),
        "/the-looping-story": (redirect("/the-looping-story"), "redirect_loop"),
        "/the-dripping-story": (drip, "timeout"),
        "/the-broken-off-story": (reset, "connection"),
        "/the-failing-story": (Reply(status=500), "http_500"),
    }
    good = {
        "/the-good-story": article("Good"),
        "/the-busy-story": lambda _: next(busy, article("Busy")),
        "/the-hostile-story": article(hostile),
    }
    feed = "<link rel='alternate' type='application/rss+xml' href='/feed.xml'>"
    site = serve(
        {
            "/": listing([*bad, "/a-way-to-a-file", *good], head=feed),
            "/feed.xml": Reply(ENTITIES, content_type="application/rss+xml"),
            "/a-way-to-a-file": redirect("file:///etc/passwd"),
            **{path: reply for path, (reply, _) in bad.items()},
            **good,
        }
    )
    limits = ["-s", "DOWNLOAD_TIMEOUT=4", "-s", "RETRY_TIMES=1"]
    result = crawl(tmp_path, "-o", "out.jsonl", "-o", "notes/:markdown", *limits, start=site.url(), render="never")

    assert result.returncode == 0, result.stderr
    assert sorted(record["url"] for record in records(tmp_path / "out.jsonl")) == sorted(map(site.url, good))
    assert len(list(tmp_path.rglob("*.md"))) == len(list((tmp_path / "notes").rglob("*.md"))) == 3
    reasons = [reason for _, reason in bad.values()]
    for reason in reasons:
        assert f"{reason} {reasons.count(reason)}" in result.stderr, result.stderr
    assert site.url("/the-failing-story") in result.stderr
    assert "Traceback" not in result.stderr and "\x1b" not in result.stderr


@pytest.fixture
def stuck_site(serve):
    """A site whose articles never answer."""
    released = threading.Event()
    paths = [f"/the-stuck-story-{n}" for n in range(50)]
    yield serve({"/": listing(paths), **dict.fromkeys(paths, lambda _: released.wait(170) and None)})
    released.set()


def test_a_stuck_site_does_not_hold_up_the_deadline(stuck_site, tmp_path):
    result = crawl(tmp_path, "-o", "out.jsonl", "-s", "DOWNLOAD_TIMEOUT=600", start=stuck_site.url(), deadline="2s")

    assert result.returncode == 1
    assert "the run was stopped (deadline)" in result.stderr
    assert "Failed" not in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stuck_site_holds_up_neither_the_others_nor_a_signal(serve, stuck_site, tmp_path, number):
    paths = [f"/the-quick-story-{n}" for n in range(10)]
    quick = serve({"/": listing(paths), **{path: article(path) for path in paths}})
    limits = ["-s", "DOWNLOAD_TIMEOUT=600", "-s", "CONCURRENT_REQUESTS=4"]
    command = crawl_command("-o", "out.jsonl", *limits, start=f"{stuck_site.url()} {quick.url()}")
    with subprocess.Popen(command, cwd=tmp_path, env=crawl_environment(), stderr=subprocess.PIPE, text=True) as run:
        while not set(paths) <= set(quick.paths) and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(number)
        _, errors = run.communicate(timeout=60)

    assert run.returncode == 128 + number
    assert len(records(tmp_path / "out.jsonl")) == 10
    assert "Not fetched: 50 links (shutdown)" in errors and "Traceback" not in errors
