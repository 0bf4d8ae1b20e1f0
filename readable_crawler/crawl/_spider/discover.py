"""The spider behind `readable-crawler discover`."""

import os
import sys
from typing import Any

from scrapy import Request
from w3lib.url import safe_url_string

from ...archive.records import Role
from ...extraction.page import PageKind
from .._sources import redact
from ..items import StoryItem
from ..spiders import NewsSpider
from .source_crawl import SourceCrawl
from .tasks import Task
from .visit import OpenTask, Step, Visit


class DiscoverSpider(NewsSpider):
    """Prints articles' URLs. It fetches listings, and the links that might be listings, but no evident article."""

    _stores = False

    def _begin(self, crawl: SourceCrawl, task: Task) -> tuple[Visit, Request] | None:
        if task.lead.role is not Role.ARTICLE or crawl.bounds.whole_site:
            return super()._begin(crawl, task)
        self._list(crawl, task)
        self._dispatcher.end(crawl, task)
        return None

    def _outputs(self, visit: OpenTask, step: Step) -> list[Any]:
        if not isinstance(step, StoryItem):
            return super()._outputs(visit, step)
        if step.kind is PageKind.ARTICLE:
            self._list(visit.crawl, visit.task)
        else:
            visit.crawl.recorder.dropped(visit.task, step.kind.value)
        return super()._outputs(visit, None)

    def _list(self, crawl: SourceCrawl, task: Task) -> None:
        crawl.recorder.stored(task, {})
        try:
            print(safe_url_string(redact(task.url)), flush=True)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._stop("closed pipe")
