"""Crawl a dictionary of pages with the spider's own parts, but without Scrapy's engine or a network."""

import asyncio
import random
import re
from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import unquote, urljoin

from scrapy import Request
from scrapy.http import Response

from readable_crawler.crawl._failures import RedirectRefusedError
from readable_crawler.crawl._sources import read_arguments
from readable_crawler.crawl._spider.account import account_lines
from readable_crawler.crawl._spider.analysis import AnalysisJob
from readable_crawler.crawl._spider.dispatcher import Dispatcher
from readable_crawler.crawl._spider.tasks import RunState
from readable_crawler.crawl._spider.visit import Visit
from readable_crawler.extraction.options import ExtractOptions
from readable_crawler.extraction.page import PageKind
from readable_crawler.fetching.render_policy import RenderPolicy
from readable_crawler.sites.registry import find_site_extractor
from tests.support.site import Reply

ORIGIN = "https://site.example"


@dataclass
class Result:
    origin: str
    report: object
    asked: list = field(default_factory=list)  # paths, in the order of asking
    items: dict = field(default_factory=dict)  # of the stored pages, by path
    account: dict = field(default_factory=dict)  # its lines, by path

    @property
    def stored(self):
        return list(self.items)

    @property
    def in_reading_order(self):
        return sorted(self.items, key=lambda path: self.items[path].position)

    def fate(self, path):
        return " ".join(filter(None, (self.account[path]["outcome"], self.account[path]["reason"])))


class NoWorkers:
    async def run(self, job, *arguments, heavy=False):
        return job(*arguments)


class CachedWorkers:
    """For several crawls of one site: each page is analysed once."""

    def __init__(self):
        self._pages = {}

    async def run(self, job, *arguments, heavy=False):
        if job is not AnalysisJob.run:
            return job(*arguments)
        if (url := arguments[0].url) not in self._pages:
            self._pages[url] = job(*arguments)
        return deepcopy(self._pages[url])


def dispatcher(start, *, run=None, most=8, most_a_site=2, **arguments):
    plan = read_arguments({"start": start, "render": "never", **arguments}, spider="news")
    return Dispatcher(plan.sources, run or RunState(archive=None, discovers=True), most, most_a_site)


def crawl_offline(pages, start="/", *, archive=None, seed=None, origin=ORIGIN, workers=None, **arguments):
    """`pages` maps a path to HTML or a `Reply`. With a `seed`, the answers come in a random order."""
    run = RunState(archive=archive, discovers=True)
    turns = dispatcher(origin + start, run=run, most_a_site=2 if seed is None else 8, **arguments)
    result = Result(origin, turns.reports[0])
    asyncio.run(_crawl(pages, turns, archive, seed, workers or NoWorkers(), result))
    turns.close("finished")
    result.account = {line["url"].removeprefix(origin): line for line in account_lines(run.scratch)}
    run.scratch.close()
    return result


async def _crawl(pages, turns, archive, seed, workers, result):
    waiting, chance = [], random.Random(seed)
    while True:
        for crawl, task in turns.tasks():
            if task.item:
                _finish(turns, crawl, task, task.item, archive, result)
            else:
                waiting.append(Visit(crawl, task, workers, RenderPolicy()))
                turns.download_began(crawl.source)
        if not waiting:
            return
        visit = waiting.pop(0 if seed is None else chance.randrange(len(waiting)))
        step = visit.first_request()
        while isinstance(step, Request):
            try:
                response = _answer(pages, step, result)
            except RedirectRefusedError as error:
                step = visit.on_error(error)
            else:
                step = await visit.on_response(response)
        if visit.task.is_start and visit.crawl.bounds.wants_sitemaps(visit.task):
            named = re.findall(r"Sitemap: (\S+)", getattr(pages.get("/robots.txt"), "body", ""))
            visit.crawl.listings.add_sitemaps(visit.task, named, start_has_changed=True)
        turns.download_ended(visit.crawl.source)
        _finish(turns, visit.crawl, visit.task, step, archive, result)


def _answer(pages, request, result):
    while True:
        result.asked.append(unquote(request.url.removeprefix(result.origin)))
        reply = pages.get(result.asked[-1], Reply(status=404))
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        if "Location" not in reply.headers:
            break
        url = urljoin(request.url, reply.headers["Location"])
        if reason := request.meta["readable_refusal"](url):
            raise RedirectRefusedError(reason, url)
        hops = [*request.meta.get("redirect_urls", ()), request.url]
        request = request.replace(url=url, meta=request.meta | {"redirect_urls": hops})
    headers = {"Content-Type": reply.content_type, **reply.headers}
    response = Response(request.url, reply.status, headers, reply.body.encode(), request=request)
    request.meta["readable_site_extractor"] = find_site_extractor(request.url, reply.body, ExtractOptions())
    return response


def _finish(turns, crawl, task, item, archive, result):
    """Stands in for the pipelines."""
    if item and item.kind is PageKind.ARTICLE:
        path = unquote(item.url.removeprefix(result.origin))
        if path in result.items:
            crawl.recorder.dropped(task, "duplicate")
        else:
            result.items[path] = item
            crawl.recorder.stored(task, {"id": item.url})
            if archive:
                archive.mark_alias(item.capture.aliases, item.url)
    elif item:
        crawl.recorder.dropped(task, item.kind.value)
    turns.end(crawl, task)
