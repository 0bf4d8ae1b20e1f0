"""A program written against a release keeps working. Additions pass these tests; removals and changes fail."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from readable_crawler.crawl.spiders import NewsSpider, PagesSpider
from tests.released.interface import exists, facts
from tests.support.commands import environment, records

DATA = Path(__file__).with_name("data")
RELEASED = (DATA / "interface.txt").read_text("utf-8").splitlines()
DOCUMENTED_PATHS = [
    "crawl.addon.Addon",
    "crawl.items.ArticleItem",
    "crawl.spiders.NewsSpider",
    "crawl.spiders.PagesSpider",
]
SPIDER_ARGUMENTS = {
    "start": "https://example.com/",
    "archive": "archive",
    "deadline": "4h",
    "report": "run.json",
    "shard": "1/2",
    "cdp": "http://127.0.0.1:9222",
    "depth": "0",
    "max_articles": "20",
    "since": "7d",
    "allow": "/news/",
    "deny": "/video/",
    "recheck": "3d",
    "images": "download",
    "render": "never",
    "include_images": "false",
    "max_paginated_pages": "5",
}
ID_SPIDER = """
import json, pathlib, scrapy

class Ids(scrapy.Spider):
    name = "ids"
    custom_settings = {
        "ITEM_PIPELINES": {"readable_crawler.crawl.pipelines.ExtractPipeline": 100},
        "READABLE_INLINE_PAGES": 1000,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }

    async def start(self):
        for row, (url, canonical, _) in enumerate(json.loads(pathlib.Path(self.table).read_bytes())):
            head = f'<link rel="canonical" href="{canonical}">' if canonical else ""
            yield {"row": row, "url": url, "html": f"{head}<h1>A title</h1><p>A line of text.</p>"}
"""


def test_released_names_signatures_settings_and_flags_are_still_there():
    today = set(facts())
    assert [fact for fact in RELEASED if fact not in today] == []


def test_released_import_paths_still_lead_somewhere():
    paths = [fact.removeprefix("import ") for fact in RELEASED if fact.startswith("import ")]
    paths += [f"readable_crawler.{path}" for path in DOCUMENTED_PATHS]
    assert [path for path in paths if not exists(path)] == []


@pytest.mark.parametrize(("spider", "name"), [(NewsSpider, "news"), (PagesSpider, "pages")])
def test_released_spider_arguments_are_still_taken(spider, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sites.txt").write_text("https://example.org/\n")
    Path("cookies.txt").write_text("# Netscape HTTP Cookie File\nexample.com\tFALSE\t/\tFALSE\t0\ta\tb\n")
    assert spider(**SPIDER_ARGUMENTS, sources="sites.txt", cookies="cookies.txt").name == name


def test_a_url_keeps_its_id(tmp_path):
    (tmp_path / "ids.py").write_text(ID_SPIDER)
    command = [sys.executable, "-m", "scrapy", "runspider", "ids.py", f"-atable={DATA / 'ids.json'}", "-o", "ids.jsonl"]
    subprocess.run(command, cwd=tmp_path, env=environment(), check=True, capture_output=True, timeout=180)

    table = json.loads((DATA / "ids.json").read_bytes())
    given = {record["row"]: record["id"] for record in records(tmp_path / "ids.jsonl")}
    assert [[url, canonical, given.get(row)] for row, (url, canonical, _) in enumerate(table)] == table
