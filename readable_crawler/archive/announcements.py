"""Notice when a feed or a sitemap announces that a stored article has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from ..extraction.urls import url_key
from .archive import Archive
from .times import earliest_moment, latest_moment


class Announcement(NamedTuple):
    url: str
    published: str | None
    updated: str | None
    guid: str | None


def note_announcements(archive: Archive, source: str, kind: str, announcements: Iterable[Announcement]) -> None:
    """Request a recheck of each stored article whose date has moved on since a `kind` of listing last named it.

    Only a later date counts: two feeds, or two sitemaps, may date one article differently.
    """
    ledger = archive.ledger
    for url, published_text, updated_text, guid in announcements:
        published, key = _seconds(published_text), url_key(url)
        changed = max(published or 0, _seconds(updated_text) or 0)
        before = ledger.row("SELECT changed, published, guid FROM announcements WHERE key = ? AND kind = ?", key, kind)
        if not changed or (before and changed <= before[0]):
            continue
        ledger.write("REPLACE INTO announcements VALUES (?, ?, ?, ?, ?)", key, kind, changed, published, guid)
        known = archive.known(url)
        if not (known and known.article):
            continue
        last_changed, last_published, last_guid = before or _as_first_stored(archive, key, known.article)
        if changed > last_changed:
            archive.request_recheck(archive.lead_of(known.article) or url, source)
            if guid and guid != last_guid and (published or 0) > (last_published or 0) and known.is_lead:
                ledger.write("UPDATE urls SET new_guid = ? WHERE key = ?", guid, key)


def _as_first_stored(archive: Archive, key: str, article_id: str) -> tuple[int, int, None]:
    """For an article with no announcement on record: the date that it was listed with, or else its own."""
    listed = archive.ledger.value("SELECT published FROM urls WHERE key = ?", key)
    record = archive.revisions.latest(article_id) or {"metadata": {}}
    own = latest_moment(record["metadata"].get("modified") or record["metadata"].get("published"))
    dates = _seconds(listed) or (int(own.timestamp()) if own else None), _seconds(record.get("fetched_at"))
    seconds = min(filter(None, dates), default=0)
    return seconds, seconds, None


def _seconds(date: str | None) -> int | None:
    moment = earliest_moment(date)
    return int(moment.timestamp()) if moment else None
