"""Crawl a dictionary of pages with the spider's own parts, but without Scrapy's engine or a network."""

import asyncio
from dataclasses import dataclass, field

from scrapy import Request
from scrapy.http import Response

from readable_crawler.crawl._sources import read_arguments
from readable_crawler.crawl._spider.dispatcher import Dispatcher
from readable_crawler.crawl._spider.tasks import RunState
from readable_crawler.crawl._spider.visit import Visit
from readable_crawler.extraction.page import PageKind
from readable_crawler.fetching.render_policy import RenderPolicy
from tests.support.site import Reply

ORIGIN = "https://site.example"


@dataclass
class Result:
    asked: list = field(default_factory=list)  # paths, in the order of asking
    stored: list = field(default_factory=list)
    report: object = None


class _NoWorkers:
    async def run(self, job, *arguments, heavy=False):
        return job(*arguments)


def dispatcher(start, *, archive=None, most=8, most_a_site=2, **arguments):
    plan = read_arguments({"start": start, "render": "never", **arguments}, spider="news")
    return Dispatcher(plan.sources, RunState(archive=archive, discovers=True), most, most_a_site)


def crawl_offline(pages, start="/", *, archive=None, **arguments):
    """`pages` maps a path to HTML or a `Reply`."""
    return asyncio.run(_crawl(pages, dispatcher(ORIGIN + start, archive=archive, **arguments), archive))


async def _crawl(pages, turns, archive):
    result, waiting = Result(report=turns.reports[0]), []
    while True:
        for crawl, task in turns.tasks():
            visit = Visit(crawl, task, _NoWorkers(), RenderPolicy())
            waiting.append((visit, visit.first_request))
            turns.download_began(crawl.source)
        if not waiting:
            turns.close("finished")
            return result
        visit, step = waiting.pop(0)
        while isinstance(step, Request):
            result.asked.append(step.url.removeprefix(ORIGIN))
            reply = pages.get(result.asked[-1], Reply(status=404))
            reply = reply if isinstance(reply, Reply) else Reply(reply)
            headers = {"Content-Type": reply.content_type, **reply.headers}
            step = await visit.on_response(Response(step.url, reply.status, headers, reply.body.encode(), request=step))
        if step and step.kind is PageKind.ARTICLE:
            result.stored.append(step.url.removeprefix(ORIGIN))
            visit.crawl.recorder.stored(visit.task, {"id": step.url})
            if archive:
                archive.mark_alias(step.capture.aliases, step.url)
        elif step:
            visit.crawl.recorder.dropped(visit.task, step.kind.value)
        turns.download_ended(visit.crawl.source)
        turns.end(visit.crawl, visit.task)
