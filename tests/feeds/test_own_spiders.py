"""The exporters and storages in a user's own Scrapy project, with Scrapy's feed options."""

import csv
import gzip
import json
import subprocess
import sys
from contextlib import closing

from readable_crawler import settings
from readable_crawler.archive.archive import Archive
from readable_crawler.archive.reextract import reextract
from readable_crawler.archive.reports import read_status
from tests.support.archives import archived, fill, newsroom, notes, properties, record
from tests.support.commands import crawl, environment, records
from tests.support.pages import article

SPIDER = """
import dataclasses, datetime, scrapy
from readable_crawler import settings

@dataclasses.dataclass
class Recipe:
    url: str
    title: str
    content_markdown: str
    id: int
    cooked: datetime.date

class Recipes(scrapy.Spider):
    name = "recipes"
    custom_settings = {
        "FEED_EXPORTERS": settings.FEED_EXPORTERS,
        "FEED_STORAGES": settings.FEED_STORAGES,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "FEEDS": {
            "all.jsonl": {"format": "jsonl"},
            "vault/": {"format": "markdown"},
            "titles-%(batch_id)d.jsonl": {"format": "jsonl", "fields": {"title": "name"}, "batch_item_count": 1},
            "all.md.gz": {"format": "md", "postprocessing": ["scrapy.extensions.postprocessing.GzipPlugin"]},
            "all.xml": {"format": "xml"},
            "spider.py/blocked.jsonl": {"format": "jsonl", "item_classes": [scrapy.Item]},
        },
    }

    async def start(self):
        yield Recipe("https://food.example/1", "味噌汁", "Stir *gently*.", 1, datetime.date(2026, 3, 4))
        yield {"title": "Toast", "text_content": "*Hot*"}
"""
ARCHIVING_SPIDER = """
import datetime, scrapy

class Own(scrapy.Spider):
    name = "own"
    custom_settings = {
        "ADDONS": {"readable_crawler.crawl.addon.Addon": 100},
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }

    async def start(self):
        for path in ("/short", "/long"):
            yield scrapy.Request(self.origin + path)

    def parse(self, response):
        yield {"url": response.url, "html": response.text, "seen": datetime.date(2026, 3, 4)}
"""
PIPELINE = """
from scrapy.exceptions import DropItem

class Picky:
    def process_item(self, item):
        if item["title"].endswith("0"):
            raise DropItem("not wanted")
        return dict(item, mine=True)
"""


def test_a_users_own_items(tmp_path):
    (tmp_path / "spider.py").write_text(SPIDER, "utf-8")
    command = [sys.executable, "-m", "scrapy", "runspider", "spider.py", "-L", "WARNING"]
    run = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=180)

    (complaint,) = run.stderr.splitlines()
    assert "cannot write to spider.py/blocked.jsonl" in complaint
    assert '"title": "味噌汁"' in (tmp_path / "all.jsonl").read_text("utf-8")
    assert [each.get("cooked") for each in records(tmp_path / "all.jsonl")] == ["2026-03-04", None]
    assert records(tmp_path / "titles-2.jsonl") == [{"name": "Toast"}]
    soup, toast = notes(tmp_path / "vault").values()
    assert properties(soup)["url"] == "https://food.example/1" and soup.endswith("# 味噌汁\n\nStir *gently*.\n")
    assert toast.endswith("\\*Hot\\*\n")
    assert gzip.decompress((tmp_path / "all.md.gz").read_bytes()).decode().startswith("# 味噌汁\n")
    assert "<title>Toast</title>" in (tmp_path / "all.xml").read_text("utf-8")


def test_a_users_spider_fills_an_archive(tmp_path, serve):
    pager = '<div class="pagination"><a href="/long?page=2" rel="next">Next page</a></div>'
    site = serve({"/short": article("Short"), "/long": article("Long", after=pager)})
    (tmp_path / "own.py").write_text(ARCHIVING_SPIDER)

    def night():
        command = [sys.executable, "-m", "scrapy", "runspider", "own.py", "-L", "ERROR", "-a", "archive=archive"]
        command += ["-a", f"origin={site.origin}", "-o", "all.jsonl", "-o", "all.json", "-o", "all.csv"]
        run = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=180)
        assert (run.returncode, run.stderr) == (0, "")
        return archived(tmp_path / "archive")

    stored = night()
    assert {each["title"]: (each["complete"], each["seen"]) for each in stored} == {
        "Short": (True, "2026-03-04"),
        "Long": (False, "2026-03-04"),
    }
    site.pages["/short"] = article("Short", seed="rewritten")
    assert night() == records(tmp_path / "all.jsonl")
    assert [each["revision"] for each in records(tmp_path / "all.jsonl")] == [1, 1, 2]
    assert sorted(len(json.loads(path.read_text())) for path in tmp_path.glob("all*.json")) == [1, 2]
    with (tmp_path / "all.csv").open(newline="") as file:
        assert [row["revision"] for row in csv.DictReader(file)] == ["1", "1", "2"]
    with closing(Archive.open(tmp_path / "archive")) as archive:
        again = reextract(archive.revisions.record(3), *archive.revisions.responses(3), [])
        assert again["text_content"] == archive.revisions.record(3)["text_content"]
    status = read_status(tmp_path / "archive")
    assert (status.interrupted, [(each.source, each.articles) for each in status.sources]) == (None, [("own", 2)])
    assert [status.last_run[name] for name in ("found", "new", "changed")] == [2, 0, 1]


def test_a_backlog_goes_first_and_what_a_later_pipeline_drops_is_not_owed(tmp_path, serve):
    fill(tmp_path / "archive", *(record(f"earlier-{number}") for number in range(700)))
    (tmp_path / "picky.py").write_text(PIPELINE)
    site = newsroom(serve, 3)
    pipelines = json.dumps(settings.ITEM_PIPELINES | {"picky.Picky": 900})

    for _ in range(2):
        run = crawl(
            tmp_path, "-o", "all.jsonl", "-s", f"ITEM_PIPELINES={pipelines}", start=site.url("/feed"), archive="archive"
        )
        assert run.returncode == 0, run.stderr

    feed = records(tmp_path / "all.jsonl")
    assert feed[:700] == archived(tmp_path / "archive")[:700]
    assert sorted((each["title"], each["mine"]) for each in feed[700:]) == [
        (f"Report number {n}", True) for n in (1, 2)
    ]
