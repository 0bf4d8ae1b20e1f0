"""What is remembered about hosts stays bounded, however many a crawl meets."""

import asyncio
from collections import Counter
from types import SimpleNamespace

from scrapy import Request
from scrapy.http import Response
from scrapy.settings import Settings

from readable_crawler.crawl import politeness
from readable_crawler.crawl.pacing import PacingMiddleware


def test_the_least_used_robots_rules_are_forgotten(monkeypatch):
    monkeypatch.setattr(politeness, "_MAX_CACHED_BYTES", 3000)
    asked = Counter()

    async def download_async(request):
        asked[request.url] += 1
        return Response(request.url, body=b"User-agent: *\nDisallow: /private")

    engine, stats = SimpleNamespace(download_async=download_async), SimpleNamespace(inc_value=lambda _: None)
    crawler = SimpleNamespace(settings=Settings({"ROBOTSTXT_OBEY": True}), engine=engine, stats=stats)
    middleware = politeness.PoliteRobotsMiddleware(crawler)

    async def visit():
        for number in [*range(100), 0]:
            await middleware.process_request(Request(f"https://site{number}.example/"))
            await middleware.process_request(Request("https://busy.example/"))

    asyncio.run(visit())
    assert (asked["https://busy.example/robots.txt"], asked["https://site0.example/robots.txt"]) == (1, 2)


def test_idle_sites_are_forgotten():
    middleware = PacingMiddleware(SimpleNamespace(settings=Settings({"READABLE_MAX_WAIT": 0})))

    async def visit():
        for number in range(500):
            request = Request(f"https://site{number}.example/")
            assert await middleware.process_request(request) is None
            middleware.process_response(request, Response(request.url))

    asyncio.run(visit())
    assert len(middleware._sites) < 5
