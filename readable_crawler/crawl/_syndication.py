"""Read feeds and sitemaps from their bytes. Nothing here fetches or opens anything."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import MAXYEAR, datetime
from email.utils import parsedate_to_datetime
from gzip import GzipFile
from io import BytesIO
from typing import Any, Literal, Self

from lxml import etree
from w3lib.encoding import html_to_unicode

from ..archive.times import earliest_moment
from ..extraction.errors import LimitError
from ..extraction.url_dates import date_in_url
from ..extraction.urls import is_web_url, resolve
from ._xml import LENIENT_PARSING, without_entities

MAX_SITEMAP_BYTES = 50 * 2**20  # the protocol's own limit
MAX_SITEMAP_ENTRIES = 200_000  # the protocol allows 50,000, and some sites write more
MAX_FEED_BYTES = 16 * 2**20
MAX_XML_ELEMENTS = 2_000_000

_HEAD_BYTES = 16 * 2**10
_TAIL_BYTES = 64 * 2**10
_CHUNK_BYTES = 2**16
_GZIP_SIGNATURE = b"\x1f\x8b\x08"
_FIRST_TELLING_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?:[\w-]{1,32}:)?(?P<root>rss|feed|RDF|urlset|sitemapindex)[\s>/]"
    r"|(?i:<(?P<page>!doctype html|html|head|body|meta|div|p|h1)[\s>/])",
    re.DOTALL,
)
_URL_LINE = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)
_JSON_FEED_VERSION = re.compile(r'"version"\s*:\s*"https?:[\\/]+jsonfeed\.org')
# A `guid` or an `id` that cannot be a permalink: it has no path, no query and no page's extension.
_OPAQUE_ID = re.compile(rb"<(guid|id)(?:\s[^<>/]*)?>(?=\s*+(?:<!\[CDATA\[)?+(?:(?!\.(?:s?htm|php|asp))[^/?<])*+<)")
_NEXT_PAGE_RELATIONS = ("next", "prev-archive")  # RFC 5005


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    published: str | None = None  # ISO 8601; from a sitemap it may be the last change, which is never earlier
    updated: str | None = field(default=None, compare=False)  # `lastmod`, or a feed's date of change
    guid: str | None = field(default=None, compare=False)
    may_be_older: bool = field(default=False, compare=False)  # `published` is only the last change

    @classmethod
    def dated(cls, url: str, published: str | None, updated: str | None, guid: str | None = None) -> Self:
        return cls(url, published or updated, updated, guid, may_be_older=not published)


@dataclass(frozen=True, slots=True)
class Syndication:
    kind: Literal["feed", "sitemap"]
    entries: tuple[Entry, ...]  # newest first, then the undated
    listings: tuple[Entry, ...]  # an index's sitemaps, or a feed's next page
    is_whole: bool = True  # False if the file stops before its end, so that entries may be missing


def looks_like_syndication(body: bytes) -> bool:
    """Judged by the first and last bytes alone: servers give feeds and sitemaps every content type and file name."""
    head = html_to_unicode("text/xml; charset=utf-8", unzipped(body, _HEAD_BYTES))[1]
    return _root(head) is not None or _is_url_list(head) or _is_json_feed(head, body)


def read_syndication(body: bytes, url: str, content_type: str | None = None) -> Syndication | None:
    """The links in a feed or sitemap, or None if this is neither. Raises `LimitError` past the stated sizes."""
    if not looks_like_syndication(body):
        return None
    data = unzipped(body)
    if len(data) > MAX_SITEMAP_BYTES:
        raise LimitError(f"the feed or sitemap is larger than {MAX_SITEMAP_BYTES // 2**20} MiB")
    text = html_to_unicode(content_type, data)[1]
    if text[:_HEAD_BYTES].lstrip().startswith("{"):
        _check_feed_size(data)
        return _read_json_feed(data, url)
    if not (root := _root(text[:_HEAD_BYTES])):
        lines = (Entry(line[0].strip()) for line in re.finditer(r"(?im)^[ \t]*https?://[^\r\n]+", text))
        return Syndication("sitemap", _newest_first(lines, url), ())
    if root["root"] not in ("urlset", "sitemapindex"):
        _check_feed_size(data)
    # Whatever stands before the root goes: a DOCTYPE with its entities, or a server's stray warning.
    xml = without_entities(text[root.start() :].encode(errors="replace"))
    if xml.count(b"<") - xml.count(b"</") > MAX_XML_ELEMENTS:
        raise LimitError(f"the feed or sitemap has more than {MAX_XML_ELEMENTS:,} elements")
    _check_entry_count(xml.count(b"</url>") + xml.count(b"</sitemap>"))  # at once, where the tags are plain
    syndication = _read_xml(root["root"], xml, url)
    is_whole = re.search(rb"</(?:[\w-]{1,32}:)?%b\s*>" % root["root"].encode(), xml[-_TAIL_BYTES:]) is not None
    return syndication and replace(syndication, is_whole=is_whole)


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


def _is_json_feed(head: str, body: bytes) -> bool:
    """With sorted keys, the version follows the items."""
    return head.lstrip().startswith("{") and bool(
        _JSON_FEED_VERSION.search(head + body[-_HEAD_BYTES:].decode("latin-1"))
    )


def _is_url_list(head: str) -> bool:
    words = head.split(maxsplit=5)[:5]
    return bool(words) and all(_URL_LINE.fullmatch(word) for word in words[:-1] or words)


def _read_xml(root: str, xml: bytes, url: str) -> Syndication | None:
    if root == "urlset":
        return Syndication("sitemap", _newest_first(_sitemap_entries(xml), url), ())
    if root == "sitemapindex":
        children = sorted(_capped(_sitemap_entries(xml)), key=_recency, reverse=True)
        return Syndication("sitemap", (), _newest_first(children, url))
    return _read_feed(xml, url)


def _sitemap_entries(xml: bytes) -> Iterator[Entry]:
    # Scrapy's `Sitemap` drops nested elements, and a news sitemap's date is one.
    events = etree.iterparse(BytesIO(xml), tag=("{*}url", "{*}sitemap"), **LENIENT_PARSING)
    with suppress(etree.XMLSyntaxError):
        for _, element in events:
            if location := element.findtext("{*}loc"):
                news = _child(element, "news")  # a video has a `publication_date` too, but it is not the page's
                published, updated = _date_in(news, "publication_date"), _date_in(element, "lastmod")
                yield Entry.dated(location, published, updated)
            element.clear()


def _child(element: etree._Element, name: str) -> etree._Element | None:
    """By its local name. An undeclared prefix stays in the tag."""
    return next((child for child in element if str(child.tag).rpartition("}")[2].rpartition(":")[2] == name), None)


def _date_in(element: etree._Element | None, name: str) -> str | None:
    child = None if element is None else _child(element, name)
    return None if child is None else _iso_date(child.text)


def _read_feed(xml: bytes, url: str) -> Syndication | None:
    import feedparser  # slow to import, and most crawls meet no feed

    # feedparser would resolve a bare id as a relative URL, and could not tell RSS's `<link>` from an `atom:link`.
    xml = _OPAQUE_ID.sub(rb'<\1 isPermaLink="false">', xml).replace(b"<link>", b'<link rss="1">')
    try:
        # Given a stream, feedparser never takes it for a URL or a file name.
        parsed = feedparser.parse(
            BytesIO(xml.replace(b"<!ENTITY", b"&lt;!ENTITY")),
            response_headers={"content-type": "application/xml; charset=utf-8", "content-location": url},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception:  # on broken markup its lenient parser raises errors of many kinds
        return None
    links = parsed.feed.get("links", ())
    later = (Entry(link.get("href", "")) for link in links if link.get("rel") in _NEXT_PAGE_RELATIONS)
    entries = (_feed_entry(entry, is_atom=parsed.get("version", "").startswith("atom")) for entry in parsed.entries)
    return Syndication("feed", _newest_first(entries, url), _newest_first(later, url))


def _feed_entry(entry: Any, *, is_atom: bool) -> Entry:
    fields = dict(entry)  # feedparser's own lookups guess, and warn
    guid = fields.get("id") or None
    pages = [
        link
        for link in fields.get("links", ())
        if link.get("href") and link.get("rel") == "alternate" and "html" in link.get("type", "")
    ]
    # A link with `hreflang` leads to a translation, unless there is no other.
    candidates = [
        fields.get("feedburner_origlink"),
        *(link["href"] for link in pages if "rss" in link),
        *(link["href"] for link in pages if "hreflang" not in link),
        guid if not is_atom and fields.get("guidislink") and is_web_url(guid or "") else None,
        *(link["href"] for link in pages),
        guid if "://" in (guid or "") else None,
    ]
    published, updated = _entry_date(fields, "published"), _entry_date(fields, "updated")
    return Entry.dated(next(filter(None, candidates), ""), published, updated, guid)


def _entry_date(fields: dict[str, Any], name: str) -> str | None:
    parsed = fields.get(f"{name}_parsed")
    return _iso_date(fields.get(name)) or _iso_date(parsed and "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z".format(*parsed))


def _read_json_feed(data: bytes, url: str) -> Syndication | None:
    try:
        feed = json.loads(html_to_unicode("application/json; charset=utf-8", data)[1], strict=False)
    except (ValueError, RecursionError):
        return None
    if not isinstance(feed, dict) or not isinstance(items := feed.get("items"), list):
        return None
    entries = (_json_entry(item) for item in items if isinstance(item, dict))
    later = [Entry(feed["next_url"])] if isinstance(feed.get("next_url"), str) else []
    return Syndication("feed", _newest_first(entries, url), _newest_first(later, url))


def _json_entry(item: dict[str, Any]) -> Entry:
    fields = {name: str(value) for name, value in item.items() if isinstance(value, str | int)}
    guid, updated = fields.get("id"), _iso_date(fields.get("date_modified"))
    link = fields.get("url") or (guid if guid and is_web_url(guid) else fields.get("external_url", ""))
    return Entry.dated(link, _iso_date(fields.get("date_published")), updated, guid)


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


def _check_feed_size(data: bytes) -> None:
    if len(data) > MAX_FEED_BYTES:
        raise LimitError(f"the feed is larger than {MAX_FEED_BYTES // 2**20} MiB")


def _check_entry_count(count: int) -> None:
    if count > MAX_SITEMAP_ENTRIES:
        raise LimitError(f"the feed or sitemap has more than {MAX_SITEMAP_ENTRIES:,} entries")


def _newest_first(entries: Iterable[Entry], base: str) -> tuple[Entry, ...]:
    by_url: dict[str, Entry] = {}
    for entry in _capped(entries):
        link = entry.url.strip()
        url = link if link.startswith(("http://", "https://")) else link and resolve(base, link)
        if url and is_web_url(url):
            by_url.setdefault(url, replace(entry, url=url))
    return tuple(sorted(by_url.values(), key=_timestamp, reverse=True))


def _timestamp(entry: Entry) -> float:
    when = earliest_moment(entry.published)
    return when.timestamp() if when else 0
