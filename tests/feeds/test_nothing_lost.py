"""Whatever stops a run, the next one finishes the job."""

import random
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.archives import archived, newsroom, notes, properties, revisions, warc_records
from tests.support.commands import crawl, crawl_command, crawl_environment, records

FEEDS = ["-o", "all.jsonl", "-o", "all.md", "-o", "vault/:markdown"]
NO_WORKERS = ["-s", "READABLE_INLINE_PAGES=1000"]  # starting them would take most of these tests' time


def start(folder, site, *args, **options):
    command = crawl_command(*args, *NO_WORKERS, start=site.url("/feed"), archive="archive", render="never")
    return subprocess.Popen(command, cwd=folder, env=crawl_environment(), stderr=subprocess.PIPE, text=True, **options)


def finish(folder, site, *args):
    run = crawl(folder, *args, *NO_WORKERS, start=site.url("/feed"), archive="archive", render="never")
    assert run.returncode == 0, run.stderr


def assert_each_once(folder, count):
    stored = revisions(archived(folder / "archive"))
    assert len(set(stored)) == len(stored) == count
    responses = [url for kind, url, _ in warc_records(folder / "archive") if kind == "response"]
    assert len(set(responses)) == len(responses) == count
    assert revisions(records(folder / "all.jsonl")) == stored
    marks = re.findall(r"id=(\w+) revision=(\d+) -->", (folder / "all.md").read_text())
    assert sorted((name, int(number)) for name, number in marks) == stored
    assert revisions(map(properties, notes(folder / "vault").values())) == stored
    assert not list(folder.rglob("*.part"))


def test_kills_at_random_moments_and_an_interrupt(tmp_path, serve):
    site, chance = newsroom(serve, 200), random.Random(5)
    feed = tmp_path / "all.jsonl"
    for stop in (signal.SIGKILL, signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        size = feed.stat().st_size if feed.exists() else 0
        # The delay keeps each run busy for several checkpoints, however fast the machine is.
        with start(tmp_path, site, *FEEDS, "-s", "DOWNLOAD_DELAY=0.02") as run:
            while run.poll() is None and not (feed.exists() and feed.stat().st_size > size):
                time.sleep(0.002)
            time.sleep(chance.choice([0, chance.uniform(0, 0.6)]))
            run.send_signal(stop)
            assert "Traceback" not in run.communicate()[1]
        assert run.returncode in (-stop, 128 + stop)
    delivered = {each["url"] for each in archived(tmp_path / "archive")[:10]}
    site.requests.clear()

    finish(tmp_path, site, *FEEDS)

    assert_each_once(tmp_path, 200)
    assert not delivered & set(map(site.url, site.paths))


def limited_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_under_the_archive_stops_the_run(tmp_path, serve):
    site = newsroom(serve, 120)
    with start(tmp_path, site, *FEEDS, preexec_fn=limited_to(200_000)) as run:
        errors = run.communicate()[1]

    assert run.returncode == 1
    assert errors.count("cannot use the archive") == 1 and "Traceback" not in errors
    assert len(site.paths) < 120
    finish(tmp_path, site, *FEEDS)
    assert_each_once(tmp_path, 120)


def test_a_full_disk_under_a_feed_leaves_no_torn_line(tmp_path, serve):
    site, limit = newsroom(serve, 20), 3_000_000
    theirs = b'{"padding": "' + b"x" * (limit - 12_000) + b'"}\n'
    (tmp_path / "all.jsonl").write_bytes(theirs)
    with start(tmp_path, site, *FEEDS, preexec_fn=limited_to(limit)) as run:
        errors = run.communicate()[1]

    assert run.returncode == 1
    assert errors.count("cannot write to all.jsonl: File too large") == 1 and "Traceback" not in errors
    assert 1 < len(records(tmp_path / "all.jsonl")) < 20
    finish(tmp_path, site, *FEEDS)
    content = (tmp_path / "all.jsonl").read_bytes()
    assert content.startswith(theirs)
    (tmp_path / "all.jsonl").write_bytes(content.removeprefix(theirs))
    assert_each_once(tmp_path, 20)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_any_format_fails_in_one_line_and_a_later_runs_feed_gets_the_articles(tmp_path, serve):
    site = newsroom(serve, 5)
    run = crawl(tmp_path, "-o", "/dev/full:csv", start=site.url("/feed"), archive="archive")

    assert run.returncode == 1
    assert run.stderr.count("No space left on device") == 1 and "Traceback" not in run.stderr
    finish(tmp_path, site, *FEEDS, "-o", "all.json")
    assert_each_once(tmp_path, 5)
    assert (tmp_path / "all.json").read_text().count('"content_hash"') == 5
    finish(tmp_path, site, "-o", "later.json", "-o", "later.jsonl")
    assert "content_hash" not in (tmp_path / "later.json").read_text() + (tmp_path / "later.jsonl").read_text()
