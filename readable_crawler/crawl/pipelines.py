"""Item pipelines that turn pages into records, and drop what is no article or is there already."""

import codecs
import hashlib
import json
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.utils.serialize import ScrapyJSONEncoder

from ..archive.archive import Archive
from ..archive.records import Capture, Original, Record, content_hash
from ..archive.times import stamp
from ..extraction.analyse import analyse
from ..extraction.compose import compose
from ..extraction.decoding import decode_with_encoding
from ..extraction.options import changed_options
from ..extraction.page import PageKind, Story
from ..extraction.tracking import FORMERLY_STRIPPED
from ..extraction.urls import is_web_url, site_of, without_tracking
from ..sites.registry import find_site_extractor
from ._context import RunContext
from ._failures import extraction_reason
from ._identity import id_for, identifying_url
from ._workers import HEAVY_PAGE_BYTES, workers_of
from .items import ArticleItem, Dropped, StoryItem, page_url

__all__ = ["ArticleFilterPipeline", "DuplicatePipeline", "ExtractPipeline"]

# Below this, equal words prove little: two picture stories can share their one sentence.
_MIN_WORDS_TO_COMPARE = 50
_OPENING_LENGTH = 200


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
        return ArticleItem(record, item.capture, item.kind)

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


class _Fingerprint(NamedTuple):
    """Hashes, as a run remembers one of these for each article."""

    content: int
    opening: int  # the title and the first words
    dated_title: int | None

    @classmethod
    def of(cls, record: Record) -> Self:
        title, published = record["title"], record["metadata"]["published"]
        opening = title, record["text_content"][:_OPENING_LENGTH]
        return cls(hash(record["content_hash"]), hash(opening), hash((title, published)) if published else None)

    def is_same_article(self, other: Self) -> bool:
        return any(own is not None and own == others for own, others in zip(self, other, strict=True))


class DuplicatePipeline(_Pipeline):
    """Drops an article that this run, or the archive, already has under another URL."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._by_id: dict[str, _Fingerprint] = {}
        self._id_by_content: dict[bytes, str] = {}
        self._id_by_later_page: dict[str, str] = {}

    def process_item(self, item: Any) -> Any:
        if not isinstance(item, ArticleItem):
            return item
        archive = self._context.archive
        if archive and (stored_id := _stored_id(item, archive)):
            item["id"] = stored_id
            original = stored_id if stored_id in self._by_id else None
        else:
            original = (
                self._id_by_later_page.get(id_for(item["url"]))
                or self._original_by_id(item, archive)
                or self._original_by_content(item, archive)
            )
        if original:
            if archive:
                archive.mark_alias([item["url"], *item._capture.aliases], original)
            raise self._drop("duplicate")
        self._by_id[item["id"]] = _Fingerprint.of(item)
        self._id_by_content[_content_key(item)] = item["id"]
        self._id_by_later_page.update(dict.fromkeys(map(id_for, item["pages"][1:]), item["id"]))
        return item

    def _original_by_id(self, item: ArticleItem, archive: Archive | None) -> str | None:
        """Also gives the item an id of its own URL, where a different article has named the same canonical URL."""
        own_id = id_for(item["url"])
        for candidate in dict.fromkeys([item["id"], own_id, id_for(f"again:{own_id}")]):
            known = self._by_id.get(candidate)
            if known is None and archive and (stored := archive.latest(candidate)):
                known = _Fingerprint.of(stored)
            if known is None:
                item["id"] = candidate
                return None
            if known.is_same_article(_Fingerprint.of(item)):
                break
        return str(candidate)

    def _original_by_content(self, item: ArticleItem, archive: Archive | None) -> str | None:
        if original := self._id_by_content.get(_content_key(item)):
            return original
        if archive and item["word_count"] >= _MIN_WORDS_TO_COMPARE:
            return archive.id_with_hash(site_of(item["url"]), item["content_hash"])
        return None


def _stored_id(item: ArticleItem, archive: Archive) -> str | None:
    """The article that a recheck or a retry has fetched again, even if its URL or canonical URL has changed."""
    if stored_id := archive.id_of(item["url"]):
        return stored_id
    former_urls = [*item._capture.aliases, without_tracking(item["url"], FORMERLY_STRIPPED)]
    for former_id in filter(None, map(archive.id_of, former_urls)):
        if (stored := archive.latest(former_id)) and _Fingerprint.of(stored).is_same_article(_Fingerprint.of(item)):
            return former_id
    return None


def _record(article: Record, url: str, source: str, fetched_at: str) -> Record:
    url = without_tracking(url) if is_web_url(url) else url
    article_id = id_for(identifying_url(url, article["metadata"]["canonical_url"]))
    article["complete"] = article["complete"] and not article["next_page_url"]
    found = {"id": article_id, "url": url, "source": source, "fetched_at": fetched_at}
    return {"schema_version": article["schema_version"], **found, "content_hash": content_hash(article), **article}


def _content_key(record: Record) -> bytes:
    parts = [site_of(record["url"]) if is_web_url(record["url"]) else "", record["content_hash"]]
    if record["word_count"] < _MIN_WORDS_TO_COMPARE:
        parts += [record["metadata"]["published"] or "", *(image["url"] for image in record["images"])]
    return hashlib.blake2b("\n".join(parts).encode(), digest_size=16).digest()
