"""The ledger's table of URLs: the state of each, and which are still to be fetched."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from ..extraction.urls import url_key
from .ledger import Ledger, Row
from .records import Lead, Listing, Role
from .times import stamp

# A URL is given up only after both, so that neither hourly runs nor a long outage use up its chances.
MAX_ATTEMPTS = 5
RETRY_PERIOD = timedelta(days=7)
# These are unlikely to pass, so they get a few attempts and no period.
MAX_ATTEMPTS_IF_LASTING = 3
_LASTING_REASONS = {"http_404", "http_410", "page_cap"}


class UrlState(StrEnum):
    PENDING = "pending"
    STORED = "stored"
    INCOMPLETE = "incomplete"
    DROPPED = "dropped"
    FAILED = "failed"
    LISTING = "listing"


class UrlTable:
    """URLs are compared by `url_key`."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._attempted: set[str] = set()  # an attempt counts once a run

    def state(self, url: str) -> UrlState | None:
        state = self._ledger.value("SELECT state FROM urls WHERE key = ?", url_key(url))
        return UrlState(state) if state else None

    def id_of(self, url: str) -> str | None:
        """The stored article that this URL leads to."""
        article_id: str | None = self._ledger.value("SELECT article FROM urls WHERE key = ?", url_key(url))
        return article_id

    def postpone(self, lead: Lead) -> None:
        """Leave a fetched URL for a later run, with the date that its page gave."""
        self._ledger.write(
            """INSERT INTO urls (key, url, source, role, depth, published, due, state)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'pending')
            ON CONFLICT DO UPDATE SET source = ?3, role = ?4, published = ?6, due = ?7, state = 'pending', reason = NULL
            WHERE article IS NULL""",
            *(url_key(lead.url), *_lead_row(lead), self._next_positions(1)),
        )

    def forget(self, url: str) -> None:
        """Delete a pending URL, so that it counts as new if it is met again."""
        self._ledger.write("DELETE FROM urls WHERE key = ? AND state = 'pending'", url_key(url))

    def queue(self, leads: Iterable[Lead]) -> None:
        """Remember to fetch these. A known URL keeps its state; one still due passes to its latest finder."""
        rows = [(url_key(lead.url), *_lead_row(lead), lead.from_feed) for lead in leads]
        if rows:
            first = self._next_positions(len(rows))
            self._ledger.write_many(
                """INSERT INTO urls (key, url, source, role, depth, published, from_feed, due, state)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'pending')
                ON CONFLICT DO UPDATE SET source = excluded.source WHERE due AND source != excluded.source""",
                ((*row, place) for place, row in enumerate(rows, first)),
            )

    def unfinished(self, source: str, limit: int = -1) -> list[Lead]:
        """The source's pending, failed and incomplete URLs: retries and listings, then the newest, then as found."""
        rows = self._ledger.rows(
            """SELECT url, source, role, depth, published, from_feed FROM urls WHERE source = ? AND due
            ORDER BY state = 'pending' AND role != 'listing', published DESC, due LIMIT ?""",
            source,
            limit,
        )
        return [_lead(row) for row in rows]

    def recent(self, source: str, since: datetime) -> list[Lead]:
        """The source's articles that were first seen at `since` or later, newest first."""
        rows = self._ledger.rows(
            """SELECT urls.url, articles.source, 'article', depth, published, from_feed
            FROM articles JOIN urls ON key = lead WHERE articles.source = ? AND first_seen >= ?
            ORDER BY first_seen DESC""",
            source,
            stamp(since),
        )
        return [_lead(row) for row in rows]

    def listing(self, url: str) -> Listing | None:
        row = self._ledger.row(
            "SELECT url, etag, last_modified, bounds, children, validated_url FROM listings WHERE key = ?", url_key(url)
        )
        if row is None:
            return None
        children = tuple(map(_lead, json.loads(row[4])))
        return Listing(
            url=row[0], etag=row[1], last_modified=row[2], bounds=row[3], children=children, validated_url=row[5]
        )

    def remember_listing(self, listing: Listing, leads: Iterable[Lead]) -> None:
        """The validators are kept together with the leads: after a 304, nothing else would find those again."""
        children = json.dumps([_lead_row(child) for child in listing.children])
        self._ledger.write(
            "REPLACE INTO listings VALUES (?, ?, ?, ?, ?, ?, ?)",
            url_key(listing.url),
            listing.url,
            listing.etag,
            listing.last_modified,
            listing.bounds,
            children,
            listing.validated_url,
        )
        self.queue(leads)
        self._close([listing.url], "", UrlState.LISTING, None)

    def mark_dropped(self, urls: Iterable[str], source: str, reason: str) -> None:
        self._close(urls, source, UrlState.DROPPED, reason)

    def mark_failed(self, url: str, source: str, reason: str) -> None:
        state = self.state(url)
        if state not in (UrlState.STORED, UrlState.LISTING):
            self._try_again(url, source, state if state is UrlState.INCOMPLETE else UrlState.FAILED, reason)

    def mark_alias(self, urls: Iterable[str], article_id: str) -> None:
        """These URLs lead to a stored article. The one at which an incomplete article is retried stays due."""
        self._ledger.write_many(
            """INSERT INTO urls (key, url, article, source, state)
            VALUES (?1, ?2, ?3, coalesce((SELECT source FROM articles WHERE id = ?3), ''), 'stored')
            ON CONFLICT DO UPDATE SET state = 'stored', article = ?3, reason = NULL, due = 0
            WHERE state != 'incomplete' OR article != ?3""",
            ((url_key(url), url, article_id) for url in dict.fromkeys(urls)),
        )

    def _mark_article(self, url: str, source: str, article_id: str, incomplete_reason: str | None) -> None:
        """`url` is where the article is fetched; `incomplete_reason` says why its latest revision is incomplete."""
        if incomplete_reason:
            self._try_again(url, source, UrlState.INCOMPLETE, incomplete_reason)
        else:
            self._ledger.write("UPDATE urls SET state = 'stored' WHERE key = ?", url_key(url))
            self.mark_alias([url], article_id)
        self._ledger.write("UPDATE urls SET article = ? WHERE key = ?", article_id, url_key(url))

    def _close(self, urls: Iterable[str], source: str, state: UrlState, reason: str | None) -> None:
        """Nothing more is to be done for these URLs, unless they belong to an article."""
        for url in urls:
            known = self.state(url)
            if known is UrlState.INCOMPLETE:
                self._try_again(url, source, known, reason or state)
            elif known is not UrlState.STORED and (known is not UrlState.LISTING or state is known):
                self._ledger.write(
                    """INSERT INTO urls (key, url, source, state, reason) VALUES (?1, ?2, ?3, ?4, ?5)
                    ON CONFLICT DO UPDATE SET state = ?4, reason = ?5, due = 0, attempts = 0, first_attempt = NULL""",
                    *(url_key(url), url, source, state, reason),
                )

    def _try_again(self, url: str, source: str, state: UrlState, reason: str) -> None:
        key, now = url_key(url), datetime.now(UTC)
        known = self._ledger.row("SELECT attempts, first_attempt FROM urls WHERE key = ?", key) or (0, None)
        attempts, first = known[0] + (key not in self._attempted), known[1] or stamp(now)
        self._attempted.add(key)
        if reason in _LASTING_REASONS:
            given_up = attempts >= MAX_ATTEMPTS_IF_LASTING
        else:
            given_up = attempts >= MAX_ATTEMPTS and first <= stamp(now - RETRY_PERIOD)
        self._ledger.write(
            """INSERT INTO urls (key, url, source, state, reason, attempts, first_attempt, due)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
            ON CONFLICT DO UPDATE SET source = ?3, state = ?4, reason = ?5, attempts = ?6, first_attempt = ?7,
            due = ?8""",
            *(key, url, source, state, reason, attempts, first, 0 if given_up else self._next_positions(1)),
        )

    def _next_positions(self, count: int) -> int:
        first = int(self._ledger.fact("next_due") or 1)
        self._ledger.set_fact("next_due", first + count)
        return first


def _lead_row(lead: Lead) -> Row:
    return lead.url, lead.source, lead.role, lead.depth, lead.published


def _lead(row: Row) -> Lead:
    url, source, role, depth, published, *from_feed = row  # a listing's children are stored without the last
    return Lead(url=url, source=source, role=Role(role), depth=depth, published=published, from_feed=any(from_feed))
