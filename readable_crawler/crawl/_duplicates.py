"""Tell which article a record is: a new one, a stored one fetched again, or a copy of another."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.datatypes import LocalCache

from .._extract import read_page
from ..archive.archive import Archive, UrlState
from ..archive.records import Original, Record
from ..archive.reextract import reextract
from ..archive.revisions import StoreResult, is_notice_like
from ..archive.similarity import EDIT_OVERLAP, are_dated_apart, instalment, is_edit_of, picture_names, share_found
from ..archive.warc import unpack
from ..extraction.notice_text import says_removed
from ..extraction.tracking import FORMERLY_STRIPPED
from ..extraction.urls import is_web_url, site_of, url_key, without_tracking
from ..sites.registry import registered
from ._context import RunContext
from ._identity import id_for
from ._workers import HEAVY_PAGE_BYTES, workers_of
from .items import ArticleItem

_OPENING_LENGTH = 200
_REMEMBERED_MOVES = 1000


class Traits(NamedTuple):
    """Hashes of what identifies an article."""

    content: int
    opening: int  # the title and the first words
    dated_title: int | None
    # Set only for a possible instalment of a series whose title and text stay the same, such as a daily cartoon.
    day: int | None
    picture: int | None

    @classmethod
    def of(cls, record: Record) -> Self:
        title, published = record["title"], record["metadata"].get("published")
        day, picture, *_ = *instalment(record), None, None
        return cls(
            content=hash(record["content_hash"]),
            opening=hash((title, record["text_content"][:_OPENING_LENGTH])),
            dated_title=hash((title, published)) if published else None,
            day=hash(day[: len("2026-03-04")]) if day else None,
            picture=hash(picture) if picture else None,
        )

    def is_same_article(self, other: Self) -> bool:
        if self.dated_title and self.dated_title == other.dated_title:
            return True
        return not self.is_other_instalment(other) and (self.content == other.content or self.opening == other.opening)

    def is_other_instalment(self, other: Self) -> bool:
        pairs = (self.day, other.day), (self.picture, other.picture)
        return any(own and others and own != others for own, others in pairs)


class RunArticles:
    """The articles that this run has passed on. They are kept in a temporary database, so that memory stays flat."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", isolation_level=None)
        self._db.executescript(
            f"""PRAGMA journal_mode=OFF;
            CREATE TABLE traits (id PRIMARY KEY, {", ".join(Traits._fields)}) WITHOUT ROWID;
            CREATE TABLE keys (key INTEGER PRIMARY KEY, id); BEGIN"""
        )

    def __contains__(self, article_id: str) -> bool:
        return self._traits(article_id) is not None

    def add(self, record: Record) -> None:
        self._db.execute("REPLACE INTO traits VALUES (?, ?, ?, ?, ?, ?)", (record["id"], *Traits.of(record)))
        keys = [_content_key(record), *(hash(id_for(url)) for url in record["pages"][1:])]
        self._db.executemany("REPLACE INTO keys VALUES (?, ?)", ((key, record["id"]) for key in keys))

    def close(self) -> None:
        self._db.close()

    def original_of(self, record: Record, stored: Callable[[str], Record | None]) -> str | None:
        """The id of the article that the record duplicates. If there is none, the record gets an unused id."""
        return (
            self._id_by_key(hash(id_for(record["url"])))  # it is a later page of another
            or self._original_by_id(record, stored)
            or self._id_by_key(_content_key(record))
        )

    def _original_by_id(self, record: Record, stored: Callable[[str], Record | None]) -> str | None:
        """Different articles may name the same canonical URL. All but the first get an id of their own URL."""
        own_id = id_for(record["url"])
        for candidate in dict.fromkeys([record["id"], own_id, id_for(f"again:{own_id}")]):
            known = self._traits(candidate)
            if known is None and (other := stored(candidate)):
                known = Traits.of(other)
            if known is None:
                record["id"] = candidate
                return None
            if known.is_same_article(Traits.of(record)):
                break
        return str(candidate)

    def _traits(self, article_id: str) -> Traits | None:
        row = self._db.execute("SELECT * FROM traits WHERE id = ?", [article_id]).fetchone()
        return Traits(*row[1:]) if row else None

    def _id_by_key(self, key: int) -> str | None:
        row = self._db.execute("SELECT id FROM keys WHERE key = ?", [key]).fetchone()
        return row[0] if row else None


class Match(NamedTuple):
    id: str
    is_copy: bool  # the article stays at its own URL; otherwise the record is its current form


class _OldUrl(Enum):
    """How a stored article's URL answers, now that a similar text has been found at another URL."""

    REDIRECTS = auto()  # to the other URL
    MISSING = auto()
    ANSWERS = auto()
    UNCLEAR = auto()


class EarlierArticles:
    """Finds a record's article among those of earlier runs."""

    def __init__(self, crawler: Crawler, archive: Archive) -> None:
        self._crawler = crawler
        self._context = RunContext.of(crawler)
        self._archive = archive
        self._revisions = archive.revisions
        self._moves: LocalCache[object, asyncio.Future[_OldUrl]] = LocalCache(_REMEMBERED_MOVES)

    async def match(self, item: ArticleItem) -> Match | None:
        own = self._by_url(item)
        if own and not self._replaces_notice(own, item):
            return own
        return self._by_redirect(item, besides=own) or self._by_content(item) or await self._by_edit(item) or own

    async def reextracted(self, article_id: str, item: ArticleItem) -> Record | None:
        """What today's extractor makes of the article's stored responses, if they are still there."""
        try:
            serial = self._revisions.serial(article_id) or 0
            responses, options = self._revisions.responses(serial)
            bodies = _bodies(item._capture.originals)
            if bodies and options == item._capture.options and _bodies(unpack(responses)) == bodies:
                return dict(item)  # unlike a new extraction, it has the crawl's corrections
            job = self._revisions.record(serial), responses, options, registered()
            return await workers_of(self._crawler).run(reextract, *job, heavy=len(responses) > HEAVY_PAGE_BYTES // 8)
        except Exception:  # the caller then uses the stored record
            return None

    def _by_url(self, item: ArticleItem) -> Match | None:
        known = self._archive.known(item["url"])
        if not (known and known.article):
            return None
        if not (stored := self._revisions.latest(known.article)):
            return Match(known.article, is_copy=False)
        if not known.is_lead:
            is_later_page = url_key(item["url"]) in map(url_key, stored["pages"][1:])
            if is_later_page or _is_same_article(stored, item):
                has_moved_here = self._archive.lead_of(known.article) in item._capture.aliases
                was_asked_for = has_moved_here or (known.is_due and known.state is UrlState.STORED)
                return Match(known.article, is_later_page or (_has_same_content(stored, item) and not was_asked_for))
            return None
        if item["content_hash"] == stored["content_hash"] and not known.new_guid:
            return Match(known.article, is_copy=False)
        if known.new_guid and _is_next_entry(stored, item):
            return Match(id_for(f"entry:{url_key(item['url'])}:{known.new_guid}"), is_copy=False)
        other = self._by_content(item)  # for a while, a site may show another article at this URL
        if (
            other
            and other.id != known.article
            and self._archive.judge(item | {"id": known.article}) is StoreResult.STORED
        ):
            return Match(other.id, is_copy=True)
        return Match(known.article, is_copy=False)

    def _replaces_notice(self, own: Match, item: ArticleItem) -> bool:
        """If what the URL gave before was only a notice, this may be a stored article that has moved there."""
        is_in_doubt = self._archive.state(item["url"]) is UrlState.INCOMPLETE and not is_notice_like(item)
        stored = self._revisions.latest(own.id) if is_in_doubt else None
        return stored is not None and is_notice_like(stored)

    def _by_redirect(self, item: ArticleItem, *, besides: Match | None) -> Match | None:
        capture = item._capture
        for url in (*capture.aliases, without_tracking(item["url"], FORMERLY_STRIPPED)):
            stored = (article_id := self._archive.id_of(url)) and self._revisions.latest(article_id)
            if not stored or (besides and besides.id == article_id):
                continue
            is_moved = url in capture.aliases and url not in (*capture.temporary, *item["pages"])
            keeps_title = stored["title"] == item["title"] and not are_dated_apart(stored, item)
            if _is_same_article(stored, item) or (is_moved and keeps_title):
                return Match(stored["id"], is_copy=False)
        return None

    def _by_content(self, item: ArticleItem) -> Match | None:
        for stored in self._revisions.with_same_content(item):
            if _has_same_content(stored, item):
                return Match(stored["id"], is_copy=not self._has_lost_its_url(stored["id"]))
        return None

    async def _by_edit(self, item: ArticleItem) -> Match | None:
        """A listing may show an article under a new slug or host, edited or not, while nothing leads to its old URL."""
        ids = self._revisions.with_similar_text(item, self._archive.serial_at_start)
        candidates = filter(None, map(self._revisions.latest, dict.fromkeys([item["id"], *ids])))
        if not (stored := next((each for each in candidates if self._may_be_moved(each, item)), None)):
            return None
        current = await self.reextracted(stored["id"], item) or stored
        old_url = self._archive.lead_of(stored["id"])
        is_on_same_site = site_of(old_url or stored["url"]) == site_of(item["url"])
        if self._archive.is_forgotten(stored["id"]) or (is_on_same_site and _has_same_content(current, item)):
            return Match(stored["id"], is_copy=not self._has_lost_its_url(stored["id"]))
        keeps_title = current["title"] == item["title"]
        if are_dated_apart(current, item) or (old_url and not keeps_title and self._context.is_listed(old_url)):
            return None
        is_near = is_on_same_site or stored["source"] == item["source"]
        answer = (
            _OldUrl.MISSING
            if not old_url or self._has_lost_its_url(stored["id"])
            else await self._ask_once(old_url, current, item)
        )
        has_moved = {_OldUrl.REDIRECTS: True, _OldUrl.MISSING: is_near or keeps_title, _OldUrl.UNCLEAR: keeps_title}
        return Match(stored["id"], is_copy=False) if has_moved.get(answer) else None

    def _may_be_moved(self, stored: Record, item: ArticleItem) -> bool:
        if (self._revisions.serial(stored["id"]) or 0) > self._archive.serial_at_start or not is_web_url(item["url"]):
            return False
        # Two sites may well publish one text, and each keeps its copy.
        is_near = site_of(stored["url"]) == site_of(item["url"]) or stored["source"] == item["source"]
        has_new_start = _path(stored["url"]) == _path(item["url"]) and stored["source"] not in self._context.sources
        return (is_near or has_new_start) and _is_edit(stored, item)

    def _has_lost_its_url(self, article_id: str) -> bool:
        url = self._archive.lead_of(article_id)
        known = self._archive.known(url) if url else None
        return known is None or known.reason == "missing"

    async def _ask_once(self, old_url: str, stored: Record, item: ArticleItem) -> _OldUrl:
        """When a whole site has moved, one answer stands for all pages."""
        key = (
            (site_of(old_url), site_of(item["url"])) if _path(old_url) == _path(item["url"]) else (old_url, item["url"])
        )
        if key not in self._moves:
            self._moves[key] = asyncio.ensure_future(self._ask(old_url, stored, item))
        return await self._moves[key]

    async def _ask(self, old_url: str, stored: Record, item: ArticleItem) -> _OldUrl:
        source = self._context.sources.get(item["source"])
        try:
            request = Request(old_url, meta={"readable_source": source, "allow_offsite": True})
            response = await self._crawler.engine.download_async(request)
            if url_key(response.url) == url_key(item["url"]):
                return _OldUrl.REDIRECTS
            if response.status != 200:
                return _OldUrl.MISSING if response.status in (404, 410) else _OldUrl.UNCLEAR
            headers = {"content-type": (response.headers.get("Content-Type") or b"").decode("latin-1")}
            job = response.body, response.url, source.options if source else self._context.options, headers
            page = await workers_of(self._crawler).run(read_page, *job, heavy=len(response.body) > HEAVY_PAGE_BYTES)
        except Exception:  # the old host may be switched off
            return _OldUrl.UNCLEAR
        texts = page.text, stored["text_content"]
        if max(share_found(*texts), share_found(*reversed(texts))) >= EDIT_OVERLAP:
            return _OldUrl.ANSWERS
        return _OldUrl.MISSING if says_removed(page.text[:_OPENING_LENGTH]) else _OldUrl.UNCLEAR


def _is_edit(stored: Record, fresh: Record) -> bool:
    own, other = Traits.of(stored), Traits.of(fresh)
    is_same_day = own.dated_title is not None and own.dated_title == other.dated_title
    return (is_same_day or not own.is_other_instalment(other)) and is_edit_of(stored, fresh)


def _is_same_article(stored: Record, fresh: Record) -> bool:
    is_edit = _is_edit(stored, fresh) and not are_dated_apart(stored, fresh)
    return is_edit or Traits.of(stored).is_same_article(Traits.of(fresh))


def _is_next_entry(stored: Record, fresh: Record) -> bool:
    """Whether a feed's new entry at a known URL is another article, and not the old one announced again."""
    if says_removed(fresh["text_content"][:_OPENING_LENGTH]):
        return False
    is_new_instalment = instalment(fresh) and picture_names(fresh) != picture_names(stored)
    return bool(is_new_instalment) or not (is_edit_of(stored, fresh) or stored["content_hash"] == fresh["content_hash"])


def _bodies(pages: Iterable[Original]) -> list[tuple[str, bytes]]:
    """An import without an archive keeps none."""
    return [(page.url, page.body) for page in pages if page.body]


def _has_same_content(one: Record, other: Record) -> bool:
    return one["content_hash"] == other["content_hash"] and instalment(one) == instalment(other)


def _content_key(record: Record) -> int:
    site = site_of(record["url"]) if is_web_url(record["url"]) else ""
    return hash((site, record["content_hash"], instalment(record)))


def _path(url: str) -> str:
    return url_key(url).removeprefix(site_of(url))
