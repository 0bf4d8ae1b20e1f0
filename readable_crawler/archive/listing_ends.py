"""Remember each listing's last page. A listing that is sorted oldest first shows its new articles there."""

import json
from typing import NamedTuple

from ..extraction.urls import url_key
from .archive import Archive
from .records import Lead, Role


class ListingEnd(NamedTuple):
    lead: Lead  # the furthest page so far
    earlier_pages: list[str]  # the URLs of the last few before it
    first_entries: list[str]  # the URLs of articles on the listing's first page
    last_entries: list[str]  # empty while the page is yet to be read


def remember_end(archive: Archive, end: ListingEnd) -> None:
    lead = end.lead
    archive.ledger.write(
        "REPLACE INTO listing_ends VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(lead.source, url_key(lead.url), lead.url, lead.depth, *map(json.dumps, end[1:])),
    )


def remove_end(archive: Archive, lead: Lead) -> None:
    archive.ledger.write("DELETE FROM listing_ends WHERE source = ? AND key = ?", lead.source, url_key(lead.url))


def ends_of(archive: Archive, source: str) -> list[ListingEnd]:
    find = "SELECT url, depth, earlier_pages, first_entries, last_entries FROM listing_ends WHERE source = ?"
    return [
        ListingEnd(Lead(url=url, source=source, role=Role.LISTING, depth=depth), *map(json.loads, lists))
        for url, depth, *lists in archive.ledger.rows(find, source)
    ]


def runs_newest_first(archive: Archive, end: ListingEnd) -> bool:
    """Judged by the oldest stored article of each page, since a sidebar shows the newest ones on every page."""
    first, last = (_oldest_date(archive, urls) for urls in (end.first_entries, end.last_entries))
    return bool(first and last and last < first)


def _oldest_date(archive: Archive, urls: list[str]) -> str | None:
    records = (archive.revisions.latest(article_id) for article_id in filter(None, map(archive.id_of, urls)))
    return min(filter(None, (record["metadata"].get("published") for record in records if record)), default=None)
