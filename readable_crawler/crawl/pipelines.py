"""Item pipelines that turn pages into records, and drop what is no article or is there already."""

import codecs
import json
from dataclasses import replace
from functools import partial
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.serialize import ScrapyJSONEncoder

from ..archive import source_tags
from ..archive.archive import Archive
from ..archive.records import Capture, Original, Record, content_hash
from ..archive.revisions import StoreResult, is_notice_like
from ..archive.times import stamp
from ..extraction.analyse import analyse
from ..extraction.compose import compose
from ..extraction.decoding import decode_with_encoding
from ..extraction.options import changed_options
from ..extraction.page import PageKind, Story
from ..extraction.urls import is_web_url, without_tracking
from ..sites.registry import find_site_extractor
from ._context import RunContext
from ._duplicates import EarlierArticles, RunArticles
from ._failures import extraction_reason
from ._identity import id_for, identifying_url
from ._workers import HEAVY_PAGE_BYTES, workers_of
from .items import ArticleItem, Dropped, StoryItem, page_url

__all__ = ["ArticleFilterPipeline", "DuplicatePipeline", "ExtractPipeline"]


class _Pipeline:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._context = RunContext.of(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _drop(self, reason: str) -> Dropped:
        self._crawler.stats.inc_value(f"readable/item_dropped/{reason}")
        return Dropped(reason)


class ExtractPipeline(_Pipeline):
    """Makes a record of our spiders' items, and of any item with `url` and `html`. Other items pass unchanged."""

    async def process_item(self, item: Any) -> Any:
        if not isinstance(item, StoryItem) and page_url(item) is None:
            return item
        try:
            return await (self._from_story(item) if isinstance(item, StoryItem) else self._from_html(ItemAdapter(item)))
        except Exception as error:
            raise self._drop(extraction_reason(error)) from error

    async def _from_story(self, item: StoryItem) -> ArticleItem:
        heavy = sum(len(page.content_html) for page in item.story.pages) > HEAVY_PAGE_BYTES
        article = await workers_of(self._crawler).run(compose, item.story, item.options, heavy=heavy)
        record = _record(article.to_dict(), item.url, item.source, item.capture.originals[0].fetched_at)
        if item.position is not None:
            record["position"] = item.position
        capture = item.capture
        if (source := self._context.sources.get(item.source)) and source.tags:
            source_tags.add_tags(record, source.tags)
            capture = replace(capture, options=capture.options | {source_tags.OPTION_NAME: source.tags})
        return ArticleItem(record, capture, item.kind)

    async def _from_html(self, item: ItemAdapter) -> ArticleItem:
        options = self._context.options
        workers, url, html = workers_of(self._crawler), item["url"], item["html"]
        heavy = len(html) > HEAVY_PAGE_BYTES
        encoding, text = decode_with_encoding(html, None, options.encoding)
        marked = self._context.site_extractors
        # Never matched in a worker, where the user's classes are not registered.
        site = marked[url] if url in marked else find_site_extractor(url, text, options)
        page = await workers.run(partial(analyse, encoding=encoding), text, url, options, site, heavy=heavy)
        story = replace(Story.of_one(page), complete=not page.pagination.earlier_url)
        article = await workers.run(compose, story, replace(options, markdown=True), heavy=heavy)
        record = _record(article.to_dict(), url, item.get("source") or url, stamp())
        own_fields = {name: value for name, value in item.asdict().items() if name != "html" and name not in record}
        if not self._context.archive:
            return ArticleItem(record | own_fields, kind=page.kind)
        # The archive holds JSON, and the page to extract it from again.
        own_fields = json.loads(ScrapyJSONEncoder().encode(own_fields))
        original = Original(
            url=url,
            status=200,
            headers=(("Content-Type", "text/html; charset=utf-8" if isinstance(html, str) else "text/html"),),
            body=codecs.BOM_UTF8 + html.encode(errors="replace") if isinstance(html, str) else html,
            fetched_at=record["fetched_at"],
        )
        capture = Capture(originals=(original,), options=changed_options(options))
        return ArticleItem(record | own_fields, capture, page.kind)


class ArticleFilterPipeline(_Pipeline):
    """Drops indexes and search, login, error, consent and bot-challenge pages, each under that reason."""

    def process_item(self, item: Any) -> Any:
        if isinstance(item, ArticleItem) and item._kind is not PageKind.ARTICLE:
            raise self._drop(item._kind.value)
        return item


class DuplicatePipeline(_Pipeline):
    """Gives each article its final `id`, and drops one that this run or the archive already has under another URL."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._passed = RunArticles()
        self._stored: EarlierArticles | None = None
        crawler.signals.connect(self._passed.close, signals.engine_stopped)

    def process_item(self, item: Any) -> Any:
        if not isinstance(item, ArticleItem):
            return item
        if archive := self._context.archive:
            return self._process_with(archive, item)
        if self._passed.original_of(item, lambda _: None):
            raise self._drop("duplicate")
        self._passed.add(item)
        return item

    async def _process_with(self, archive: Archive, item: ArticleItem) -> ArticleItem:
        self._stored = self._stored or EarlierArticles(self._crawler, archive)
        if match := await self._stored.match(item):
            item["id"] = match.id
            # An import meets an article once for each time that it was captured.
            is_repeat = match.id in self._passed and not item._capture.is_imported
            original = match.id if match.is_copy or is_repeat else None
            if item._capture.is_imported and not original and archive.has_copy_since(match.id, item["fetched_at"]):
                raise self._drop("known")
        else:
            original = self._passed.original_of(item, archive.revisions.latest)
        if original:
            archive.mark_duplicate(
                item["url"], item["source"], item._capture, original, is_in_doubt=is_notice_like(item)
            )
            raise self._drop("duplicate")
        self._passed.add(item)
        if match and archive.judge(item) is not StoreResult.UNCHANGED:
            item._capture = replace(item._capture, reextracted=await self._stored.reextracted(match.id, item))
        return item


def _record(article: Record, url: str, source: str, fetched_at: str) -> Record:
    url = without_tracking(url) if is_web_url(url) else url
    article_id = id_for(identifying_url(url, article["metadata"]["canonical_url"]))
    article["complete"] = article["complete"] and not article["next_page_url"]
    found = {"id": article_id, "url": url, "source": source, "fetched_at": fetched_at}
    return {"schema_version": article["schema_version"], **found, "content_hash": content_hash(article), **article}
