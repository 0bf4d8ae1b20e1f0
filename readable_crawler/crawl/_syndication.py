"""Read feeds and sitemaps from their bytes. Nothing here fetches or opens anything."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import MAXYEAR, UTC, datetime
from email.utils import parsedate_to_datetime
from gzip import GzipFile
from io import BytesIO
from typing import Any, Literal

from lxml import etree
from w3lib.encoding import html_to_unicode

from ..extraction.errors import LimitError
from ..extraction.url_dates import date_in_url
from ..extraction.urls import is_web_url, resolve
from ._xml import FORGIVING, without_entities

MAX_SITEMAP_BYTES = 50 * 2**20  # the protocol's own limit
MAX_SITEMAP_ENTRIES = 200_000  # the protocol allows 50,000, and some sites write more
MAX_FEED_BYTES = 16 * 2**20
MAX_XML_ELEMENTS = 2_000_000

_HEAD_BYTES = 16 * 2**10
_CHUNK_BYTES = 2**16
_GZIP_SIGNATURE = b"\x1f\x8b\x08"
_FIRST_TELLING_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?:[\w-]{1,32}:)?(?P<root>rss|feed|RDF|urlset|sitemapindex)[\s>/]"
    r"|(?i:<(?P<page>!doctype html|html|head|body|meta|div|p|h1)[\s>/])",
    re.DOTALL,
)
_URL_LINE = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)
_NEXT_PAGE_RELATIONS = ("next", "prev-archive")  # RFC 5005


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    published: str | None = None  # ISO 8601; from a sitemap it may be the last change, which is never earlier


@dataclass(frozen=True, slots=True)
class Syndication:
    kind: Literal["feed", "sitemap"]
    entries: tuple[Entry, ...]  # newest first, then the undated
    listings: tuple[Entry, ...]  # an index's sitemaps, or a feed's next page


def looks_like_syndication(body: bytes, url: str) -> bool:
    """Judged by the first bytes alone: servers give feeds and sitemaps every content type and file name."""
    head = html_to_unicode("text/xml; charset=utf-8", unzipped(body, _HEAD_BYTES))[1]
    return _root(head) is not None or _is_url_list(head)


def read_syndication(body: bytes, url: str, content_type: str | None = None) -> Syndication | None:
    """The links in a feed or sitemap, or None if this is neither. Raises `LimitError` past the stated sizes."""
    if not looks_like_syndication(body, url):
        return None
    data = unzipped(body)
    if len(data) > MAX_SITEMAP_BYTES:
        raise LimitError(f"the feed or sitemap is larger than {MAX_SITEMAP_BYTES // 2**20} MiB")
    text = html_to_unicode(content_type, data)[1]
    if not (root := _root(text[:_HEAD_BYTES])):
        lines = (Entry(line[0].strip()) for line in re.finditer(r"(?im)^[ \t]*https?://[^\r\n]+", text))
        return Syndication("sitemap", _newest_first(lines, url), ())
    if root["root"] not in ("urlset", "sitemapindex") and len(data) > MAX_FEED_BYTES:
        raise LimitError(f"the feed is larger than {MAX_FEED_BYTES // 2**20} MiB")
    # Whatever stands before the root goes: a DOCTYPE with its entities, or a server's stray warning.
    xml = without_entities(text[root.start() :].encode(errors="replace"))
    if xml.count(b"<") - xml.count(b"</") > MAX_XML_ELEMENTS:
        raise LimitError(f"the feed or sitemap has more than {MAX_XML_ELEMENTS:,} elements")
    _check_entry_count(xml.count(b"</url>") + xml.count(b"</sitemap>"))  # at once, where the tags are plain
    if root["root"] == "urlset":
        return Syndication("sitemap", _newest_first(_sitemap_entries(xml), url), ())
    if root["root"] == "sitemapindex":
        children = sorted(_capped(_sitemap_entries(xml)), key=_recency, reverse=True)
        return Syndication("sitemap", (), _newest_first(children, url))
    return _read_feed(xml, url)


def unzipped(body: bytes, most: int = MAX_SITEMAP_BYTES + 1) -> bytes:
    """At most `most` bytes of a body that may be gzipped. Scrapy's `gunzip` cannot give just the beginning."""
    if not body.startswith(_GZIP_SIGNATURE):
        return body[:most]
    data, file = BytesIO(), GzipFile(fileobj=BytesIO(body))
    with suppress(OSError, EOFError, zlib.error):  # a broken file gives what can be read
        while chunk := file.read1(min(most - data.tell(), _CHUNK_BYTES)):
            data.write(chunk)
    return data.getvalue()


def _root(head: str) -> re.Match[str] | None:
    tag = next((found for found in _FIRST_TELLING_TAG.finditer(head) if found.lastgroup), None)
    return tag if tag and tag["root"] else None


def _is_url_list(head: str) -> bool:
    words = head.split(maxsplit=5)[:5]
    return bool(words) and all(_URL_LINE.fullmatch(word) for word in words[:-1] or words)


def _sitemap_entries(xml: bytes) -> Iterator[Entry]:
    # Scrapy's `Sitemap` drops nested elements, and a news sitemap's date is one.
    events = etree.iterparse(BytesIO(xml), tag=("{*}url", "{*}sitemap"), **FORGIVING)
    with suppress(etree.XMLSyntaxError):
        for _, element in events:
            # The first of each name counts: a picture's `loc` lies deeper, and an undeclared prefix stays in the tag.
            fields = {_local_name(each): each.text for each in [*element.iterfind("*/*"), *element.iterfind("*")]}
            if location := element.findtext("{*}loc"):
                yield Entry(location, _iso_date(fields.get("publication_date")) or _iso_date(fields.get("lastmod")))
            element.clear()


def _local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def _read_feed(xml: bytes, url: str) -> Syndication | None:
    import feedparser  # slow to import, and most crawls meet no feed

    try:
        # Given a stream, feedparser never takes it for a URL or a file name.
        parsed = feedparser.parse(
            BytesIO(xml.replace(b"<!ENTITY", b"&lt;!ENTITY")),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception:  # on broken markup its lenient parser raises errors of many kinds
        return None
    links = parsed.feed.get("links", ())
    later = (Entry(link.get("href", "")) for link in links if link.get("rel") in _NEXT_PAGE_RELATIONS)
    return Syndication("feed", _newest_first(map(_feed_entry, parsed.entries), url), _newest_first(later, url))


def _feed_entry(entry: Any) -> Entry:
    fields = dict(entry)  # feedparser's own lookups guess, and warn
    link = fields.get("feedburner_origlink") or fields.get("link") or fields.get("id") or ""
    if link == fields.get("id") and "://" not in link and not fields.get("links"):
        link = ""  # a bare id, which would pass for a relative URL
    for name in ("published", "updated"):
        if written := _iso_date(fields.get(name)):
            return Entry(link, written)
        if parsed := fields.get(f"{name}_parsed"):
            return Entry(link, _iso_date("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z".format(*parsed)))
    return Entry(link)


def _iso_date(written: str | None) -> str | None:
    """A W3C or RFC 822 date as ISO 8601, with its own offset."""
    if not (written := (written or "").strip()):
        return None
    for read in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError, IndexError):
            when = read(written)
            if when.year > 1970:  # an unset date is often written as zero
                return when.date().isoformat() if len(written) <= len("2026-01-01") else when.isoformat()
    return None


def _recency(sitemap: Entry) -> tuple[int, ...]:
    """For an index without `lastmod`, whose sitemaps are named by year and month."""
    return date_in_url(sitemap.url) or (MAXYEAR,)  # one without a date is likely the current one


def _capped(entries: Iterable[Entry]) -> Iterator[Entry]:
    for count, entry in enumerate(entries, 1):
        _check_entry_count(count)
        yield entry


def _check_entry_count(count: int) -> None:
    if count > MAX_SITEMAP_ENTRIES:
        raise LimitError(f"the feed or sitemap has more than {MAX_SITEMAP_ENTRIES:,} entries")


def _newest_first(entries: Iterable[Entry], base: str) -> tuple[Entry, ...]:
    by_url: dict[str, Entry] = {}
    for entry in _capped(entries):
        link = entry.url.strip()
        url = link if link.startswith(("http://", "https://")) else link and resolve(base, link)
        if url and is_web_url(url):
            by_url.setdefault(url, Entry(url, entry.published))
    return tuple(sorted(by_url.values(), key=_timestamp, reverse=True))


def _timestamp(entry: Entry) -> float:
    if entry.published is None:
        return 0
    when = datetime.fromisoformat(entry.published)
    return (when if when.tzinfo else when.replace(tzinfo=UTC)).timestamp()
