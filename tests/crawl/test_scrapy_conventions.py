"""What a Scrapy user expects of any spider holds for ours."""

import subprocess
import sys

from tests.support.commands import NO_DELAYS, PROJECT, crawl, crawl_environment
from tests.support.pages import article, listing
from tests.support.stories import path, stored, stories

MIDDLEWARE = """
from scrapy.spidermiddlewares.base import BaseSpiderMiddleware

class Watch(BaseSpiderMiddleware):
    def get_processed_request(self, request, response):
        print(request.url)
        return None if request.url.endswith(("-2", "-3", "-4", "page=3")) else request

    def get_processed_item(self, item, response):
        return None if item.url.endswith("-5") else item
"""


def paged(number):
    def part(page):
        pager = f"<div class='pagination'><a href='{path(number)}?page={page + 1}'>Next page</a></div>"
        return article(f"Story {number}", seed=page, after=pager if number == 7 or page == 1 else "")

    return {path(number): part(1), f"{path(number)}?page=2": part(2)}


def test_a_spider_middleware_sees_every_request_and_may_drop_any(serve, tmp_path):
    home = listing(map(path, range(1, 8)), after="<a href='/sport/'>Sport</a>")
    site = serve(stories(range(9)) | paged(6) | paged(7) | {"/": home, "/sport/": listing([path(8)])})
    (tmp_path / "own.py").write_text(MIDDLEWARE)
    settings = ["-s", 'SPIDER_MIDDLEWARES={"own.Watch": 500}', "-s", "DEPTH_LIMIT=1"]
    result = crawl(
        tmp_path, "-o", "out.jsonl", *settings, start=site.url(), env={"PYTHONPATH": f"{PROJECT}:{tmp_path}"}
    )

    assert stored(tmp_path / "out.jsonl") == [1, 6], result.stderr
    assert set(map(site.url, site.paths[1:])) < set(result.stdout.split())
    assert "middleware 5" in result.stderr and path(8) not in site.paths and f"{path(6)}?page=2" in site.paths
    referrers = {seen.path: seen.headers.get("referer") for seen in site.requests}
    assert (referrers["/"], referrers[path(1)]) == (None, site.url())


def test_scrapy_parse_shows_the_links_of_a_listing_and_the_record_of_an_article(serve, tmp_path):
    site = serve(paged(6) | {"/": listing([path(6)])})
    command = [sys.executable, "-m", "scrapy", "parse", "--spider=news", "--nocolour", "-v", "-d", "2", *NO_DELAYS]
    result = subprocess.run(
        [*command, site.url()], cwd=tmp_path, env=crawl_environment(), capture_output=True, text=True
    )

    assert result.returncode == 0 and "Traceback" not in result.stderr
    assert f"<GET {site.url(path(6))}>" in result.stdout and "'title': 'Story 6'" in result.stdout
    assert f"{path(6)}?page=2" in result.stdout and list(tmp_path.iterdir()) == []
