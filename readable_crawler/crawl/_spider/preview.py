"""The spider behind `scrapy parse`, which shows what our spiders make of one URL."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response

from ...extraction.page import PageKind
from ...extraction.urls import site_of
from ..pipelines import ExtractPipeline
from .base import ArticleSpider
from .dispatcher import Dispatcher


class PreviewSpider(ArticleSpider):
    """Takes each response as a start. It yields its record if it is an article, and a request for each lead."""

    _stores = False

    async def parse(self, response: Response, **kwargs: Any) -> AsyncIterator[Any]:
        url = response.meta.get("redirect_urls", [response.url])[0]
        source = replace(self.sources[0], url=url, site=site_of(url))
        dispatcher = Dispatcher([source], self._run_state(archive=None), max_downloads=1, max_site_downloads=1)
        tasks = dispatcher.tasks()
        visit = self._new_visit(*next(tasks))
        step = await visit.on_response(response)
        while isinstance(step, Request):  # the page in a browser, or the article's other pages
            try:
                step = await visit.on_response(await self.crawler.engine.download_async(step))
            except Exception as error:
                step = visit.on_error(error)
        dispatcher.end(visit.crawl, visit.task)
        for crawl, task in tasks:
            dispatcher.end(crawl, task)
            if task.item:
                step = task.item
            else:
                yield Request(task.url, meta={"readable_source": source})
        if step and step.kind is PageKind.ARTICLE:
            yield dict(await ExtractPipeline.from_crawler(self.crawler).process_item(step))

    def _on_opened(self) -> None:
        """`scrapy parse` prints its own results, so there is no progress and no summary."""

    def _on_engine_stopped(self) -> None:
        if self.archive:
            self.archive.close()
