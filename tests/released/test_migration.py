"""An archive of the first release is upgraded when it is first written to."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from readable_crawler.archive.migration import may_lack_its_end
from readable_crawler.archive.records import Original
from readable_crawler.archive.verify import verify
from tests.released.courier import FEEDS, ORIGIN, ferry_page, story, url
from tests.support.commands import crawl, environment, records

KILLED_UPGRADE = """
import os, signal
from readable_crawler.archive import archive, migration

def step(ledger, review=migration.STEPS[2]):
    ledger.rows("PRAGMA cache_size=1")  # so that the changes reach the files
    review(ledger)
    os.kill(os.getpid(), signal.SIGKILL)

migration.STEPS[2] = step
archive.Archive.open("archive")
"""
BETTER_EXTRACTOR = """
from readable_crawler.sites import SiteExtractor

class Better(SiteExtractor):
    hosts = ("127.0.0.1",)

    def remove(self, page):
        return page.css("article p:first-child")
"""


def version(folder):
    with closing(sqlite3.connect(folder / "archive/ledger.sqlite")) as ledger:
        return ledger.execute("PRAGMA user_version").fetchone()[0]


def test_a_killed_upgrade_is_done_again_and_wrongly_settled_urls_get_another_try(released, courier):
    assert not verify(released / "archive").problems
    killed = subprocess.run([sys.executable, "-c", KILLED_UPGRADE], cwd=released, env=environment())
    assert (killed.returncode, version(released)) == (-signal.SIGKILL, 1)
    courier.content |= {url(name).removeprefix(ORIGIN): story(name) for name in ("orchard", "quarry")}

    run = crawl(released, *FEEDS, **courier.arguments(released))

    assert (run.returncode, version(released)) == (0, 2), run.stderr
    assert sorted(each["url"] for each in records(released / "all.jsonl")[5:]) == [url("orchard"), url("quarry")]
    assert not verify(released / "archive").problems


@pytest.mark.parametrize(
    ("bodies", "expected"),
    [
        ([ferry_page(1)], True),
        ([ferry_page(1), ferry_page(2)], True),
        ([ferry_page(1), ferry_page(2), ferry_page(3)], False),
        ([story("ferry")[:700]], True),
        ([story("ferry", after='<a rel="next" href="/news/harbour-report-2">Next</a>')], False),
    ],
)
def test_articles_that_the_release_may_have_cut_short_are_found(bodies, expected):
    pages = [Original(url=url("ferry"), status=200, headers=(), body=body.encode(), fetched_at="") for body in bodies]
    assert may_lack_its_end(pages) is expected


def test_a_better_extractor_makes_no_revision_and_no_second_copy(released, courier):
    (released / "better.py").write_text(BETTER_EXTRACTOR)
    courier.content["/news/harbour-report"] = courier.content["/news/bridge-report"]
    courier.content["/news/orchard-report"] = story("orchard")
    settings = ["-s", "READABLE_SITE_EXTRACTORS=better.Better"]

    run = crawl(released, *FEEDS, *settings, recheck="36500d", **courier.arguments(released))

    assert run.returncode == 0 and "unchanged 4" in run.stderr and "duplicate 1" in run.stderr, run.stderr
    (added,) = records(released / "all.jsonl")[5:]
    assert added["url"] == url("orchard") and added["text_content"].startswith("Two engineers")
