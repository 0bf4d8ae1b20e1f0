"""Records as an Atom feed (RFC 4287) with their full text."""

import uuid
from typing import IO

from lxml import etree

from ...extraction.urls import is_web_url
from ..records import Record
from ..times import earliest_moment, stamp
from .naming import CollectionTitle, body_html, site_name, title_of
from .spool import Order, Spool
from .xml_text import XML_LANG, add, language_tag

_NAMESPACE = "http://www.w3.org/2005/Atom"


def write_atom(spool: Spool, file: IO[bytes], *, title: str | None, address: str) -> None:
    """`address` is where the feed is written. It gives the feed's id, which so stays the same from run to run."""
    naming, updated = CollectionTitle(), ""
    for record in spool.records(Order.STORED):
        naming.add(record)
        updated = max(updated, _updated(record))
    feed = _element("feed")
    add(feed, "id", uuid.uuid5(uuid.NAMESPACE_URL, address).urn)
    add(feed, "title", title or naming.title)
    add(feed, "updated", updated or stamp())
    add(feed, "generator", "readable-crawler")
    with etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element(feed.tag, nsmap={None: _NAMESPACE}):
            xml.write("\n", *feed, pretty_print=True)
            for record in spool.records(Order.NEWEST_FIRST):
                xml.write(_entry(record), pretty_print=True)


def _element(tag: str) -> etree._Element:
    return etree.Element(f"{{{_NAMESPACE}}}{tag}", nsmap={None: _NAMESPACE})


def _entry(record: Record) -> etree._Element:
    metadata, url = record["metadata"], str(record.get("url") or "")
    entry = _element("entry")
    if language := language_tag(metadata.get("language")):
        entry.set(XML_LANG, language)
    add(entry, "id", uuid.uuid5(uuid.NAMESPACE_URL, str(record.get("id") or url or title_of(record))).urn)
    add(entry, "title", title_of(record))
    if is_web_url(url):
        add(entry, "link", rel="alternate", type="text/html", href=url)
    if published := earliest_moment(metadata.get("published")):
        add(entry, "published", published.isoformat(timespec="seconds"))
    add(entry, "updated", _updated(record))
    add(add(entry, "author"), "name", metadata.get("author") or site_name(record) or "Unknown")  # Atom requires one
    for tag in metadata.get("tags") or ():
        add(entry, "category", term=tag)
    if metadata.get("description"):
        add(entry, "summary", metadata["description"])
    add(entry, "content", body_html(record), type="html")
    return entry


def _updated(record: Record) -> str:
    """A later revision's is its time of fetching, so that a feed reader notices the change."""
    metadata = record["metadata"]
    own = (metadata.get("modified"), metadata.get("published")) if record.get("revision", 1) == 1 else ()
    return stamp(next(filter(None, map(earliest_moment, (*own, record.get("fetched_at")))), None))
