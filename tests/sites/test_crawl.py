import subprocess
import sys

import pytest
from scrapy import Request
from scrapy.http import HtmlResponse
from scrapy.utils.test import get_crawler

from readable_crawler import UsageError
from readable_crawler.crawl.spidermiddlewares import SiteExtractorMiddleware
from readable_crawler.sites import SiteExtractor, register
from tests.support.commands import crawl, environment, records
from tests.support.odd_site import NOTICE, ODD_PAGE
from tests.support.pages import article, paragraphs

OWN_SPIDER = """
import scrapy

class Own(scrapy.Spider):
    name = "own"
    start_urls = {urls!r}
    custom_settings = {{
        "ADDONS": {{"readable_crawler.crawl.addon.Addon": 100}},
        "READABLE_INLINE_PAGES": 0,
        "READABLE_SITE_EXTRACTORS": ["tests.support.odd_site.Notices"],
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }}

    def parse(self, response):
        yield {{"extractor": response.meta["readable_site_extractor"].name}}
        if response.url.endswith("/unmarked"):
            response.meta["readable_site_extractor"] = None
        yield {{"url": response.url, "html": response.text}}
"""


def test_a_crawl_uses_classes_and_rules_and_counts_a_miss(serve, tmp_path):
    site = serve({"/odd": ODD_PAGE, "/redesigned": article("After the redesign")})
    (tmp_path / "rules.toml").write_text('["127.0.0.1"]\nauthor = ".who"')
    done = crawl(
        tmp_path,
        *("-o", "out.jsonl", "-s", "READABLE_SITE_EXTRACTORS=tests.support.odd_site.Notices"),
        spider="pages",
        start=f"{site.url('/odd')} {site.url('/redesigned')}",
        rules="rules.toml",
        render="never",
    )
    assert done.returncode == 0, done.stderr
    odd, redesigned = sorted(records(tmp_path / "out.jsonl"), key=lambda record: record["url"])
    assert (odd["text_content"], odd["metadata"]["author"], odd["warnings"]) == (NOTICE, "Ada Brook, Ben Ito", [])
    assert paragraphs("After the redesign")[0] in redesigned["text_content"]
    assert redesigned["warnings"] == ["selector_missed"]
    assert "selector_missed" in done.stdout + done.stderr


def test_a_users_spider_and_its_pages_in_a_worker_get_the_middlewares_mark(serve, tmp_path):
    site = serve({"/": ODD_PAGE, "/unmarked": article("Plain")})
    (tmp_path / "own.py").write_text(OWN_SPIDER.format(urls=[site.url(), site.url("/unmarked")]))
    command = [sys.executable, "-m", "scrapy", "runspider", "own.py", "-o", "out.jsonl"]
    subprocess.run(command, cwd=tmp_path, env=environment(), check=True, capture_output=True, timeout=120)
    items = records(tmp_path / "out.jsonl")
    assert items.count({"extractor": "Notices"}) == 2
    pages = {item["url"]: item for item in items if "url" in item}
    assert pages[site.url()]["text_content"] == NOTICE
    assert pages[site.url("/unmarked")]["warnings"] == []  # the extractor would have missed its selector


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "shift_jis", "utf-16"])
def test_markup_is_matched_in_any_encoding(encoding):
    middleware = SiteExtractorMiddleware.from_crawler(get_crawler(settings_dict={"TWISTED_REACTOR_ENABLED": False}))

    def marked():
        request, html = Request("https://example.com/"), "<div class='mw-parser-output'>港</div>"
        response = HtmlResponse(request.url, body=html, encoding=encoding, request=request)
        middleware.process_spider_input(response)
        return response.meta["readable_site_extractor"].name

    assert marked() == "MediaWiki"

    @register
    class Harbour(SiteExtractor):
        @classmethod
        def matches(cls, url, html):
            return "港" in html

    assert marked() == "Harbour"


@pytest.mark.parametrize("path", ["no_such_module.Site", "tests.support.odd_site.Missing", "pathlib.Path", "word"])
def test_a_bad_setting_is_refused(path):
    crawler = get_crawler(settings_dict={"READABLE_SITE_EXTRACTORS": [path], "TWISTED_REACTOR_ENABLED": False})
    with pytest.raises(UsageError, match=f"READABLE_SITE_EXTRACTORS: cannot use {path}"):
        SiteExtractorMiddleware.from_crawler(crawler)
