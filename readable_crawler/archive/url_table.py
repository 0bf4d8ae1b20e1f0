"""The ledger's table of URLs: the state of each, and which are still to be fetched."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from ..extraction.urls import url_key
from .ledger import Ledger, Row
from .records import Lead, Listing, Role
from .times import stamp

# A URL is given up only after both, so that neither hourly runs nor a long outage use up its chances.
MAX_ATTEMPTS = 5
RETRY_PERIOD = timedelta(days=7)
# A doubtful result, such as a 404 or a very short page, is accepted once this many runs in a row have had it.
RUNS_TO_SETTLE = 3
_PLAUSIBLE_REASONS = {"http_404", "http_410", "missing", "next_page", "page_cap", "redirect", "short_page", "teaser"}
_LEAD = "urls.url, urls.source, role, depth, published, from_feed"
_PAGE_ROWS = 500


class UrlState(StrEnum):
    PENDING = "pending"
    STORED = "stored"
    INCOMPLETE = "incomplete"  # it has a stored article that lacks something, or may be the wrong one
    DROPPED = "dropped"
    FAILED = "failed"
    LISTING = "listing"


class KnownUrl(NamedTuple):
    state: UrlState
    article: str | None
    reason: str | None
    is_due: bool
    is_lead: bool  # its article is fetched at this URL; otherwise the URL is an alias
    is_gone: bool
    new_guid: str | None


class UrlTable:
    """URLs are compared by `url_key`."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._attempted: set[str] = set()  # an attempt counts once a run

    # Reading

    def known(self, url: str) -> KnownUrl | None:
        row = self._ledger.row(
            """SELECT urls.state, article, reason, due, lead = key, articles.state = 'gone' AND id NOT IN
            (SELECT article FROM forgotten), new_guid FROM urls LEFT JOIN articles ON id = article WHERE key = ?""",
            url_key(url),
        )
        return (
            KnownUrl(UrlState(row[0]), row[1], row[2], bool(row[3]), bool(row[4]), bool(row[5]), row[6])
            if row
            else None
        )

    def state(self, url: str) -> UrlState | None:
        known = self.known(url)
        return known.state if known else None

    def id_of(self, url: str) -> str | None:
        """The stored article that this URL leads to."""
        known = self.known(url)
        return known.article if known else None

    def earlier_streak(self, url: str, reason: str) -> int:
        """How many runs in a row, up to the one before this, ended with this reason at the URL."""
        key = url_key(url)
        streak = self._ledger.value("SELECT streak FROM urls WHERE key = ? AND reason = ?", key, reason)
        return streak - (key in self._attempted) if streak else 0

    def unfinished(self, source: str, limit: int = -1, until: datetime | None = None) -> list[Lead]:
        """The source's listings and its newest pending URLs up to `until`, then its retries; `limit` of either."""
        due = f"SELECT {_LEAD} FROM urls WHERE source = ? AND due AND state != 'stored' AND"
        is_fresh = "(state = 'pending' OR role = 'listing')"
        rows = [
            *self._ledger.rows(
                f"{due} {is_fresh} ORDER BY role != 'listing', coalesce(published > ?, 0), published DESC, due LIMIT ?",
                *(source, until and stamp(until), limit),
            ),
            *self._ledger.rows(f"{due} NOT {is_fresh} ORDER BY due LIMIT ?", source, limit),
        ]
        return [_lead(row) for row in rows]

    def due_rechecks(self, source: str) -> list[Lead]:
        """The source's stored articles that were announced as changed, or whose last recheck left a doubt."""
        find = f"SELECT {_LEAD} FROM urls WHERE source = ? AND due AND state = 'stored' ORDER BY attempts, due"
        return [_lead(row, role=Role.ARTICLE) for row in self._ledger.rows(find, source)]

    def recent(self, source: str, since: datetime | None) -> Iterator[Lead]:
        """The source's articles that were first seen at `since` or later, or all of them; newest first."""
        find = """SELECT first_seen, id, urls.url, articles.source, role, depth, published, from_feed
            FROM articles JOIN urls ON key = lead AND article = id
            WHERE articles.source = ? AND first_seen >= ? AND (first_seen, id) < (?, ?)
            AND id NOT IN (SELECT article FROM forgotten) ORDER BY first_seen DESC, id DESC LIMIT ?"""
        last: Row = ("9999", "")
        while rows := self._ledger.rows(find, source, stamp(since) if since else "", *last, _PAGE_ROWS):
            yield from (_lead(row[2:], role=Role.ARTICLE) for row in rows)
            last = rows[-1][:2]

    def listings_of(self, source: str) -> list[Lead]:
        find = f"SELECT {_LEAD} FROM urls WHERE source = ? AND state = 'listing'"
        return [_lead(row) for row in self._ledger.rows(find, source)]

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

    # URLs that are yet to be fetched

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

    def postpone(self, lead: Lead) -> None:
        """Leave a fetched URL for a later run, with the date that its page gave."""
        self._ledger.write(
            """INSERT INTO urls (key, url, source, role, depth, published, due, state)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'pending')
            ON CONFLICT DO UPDATE SET source = ?3, role = ?4, published = ?6, due = ?7, state = 'pending', reason = NULL
            WHERE article IS NULL""",
            *(url_key(lead.url), *_lead_row(lead), self._next_positions(1)),
        )

    def unqueue(self, url: str) -> None:
        """Delete a pending URL, so that it counts as new if it is met again."""
        self._ledger.write("DELETE FROM urls WHERE key = ? AND state = 'pending'", url_key(url))

    def requeue_for_languages(self, source: str, wanted: Sequence[str]) -> None:
        """Have the URLs fetched again that were dropped while other languages were wanted."""
        self._ledger.write(
            """UPDATE urls SET state = 'pending', reason = NULL, due = 1
            WHERE source = ? AND state = 'dropped' AND reason GLOB 'language *' AND reason != ?""",
            *(source, _language_reason(wanted)),
        )

    def requeue_failed(self, source: str, since: datetime) -> None:
        """Have the articles' URLs fetched again that were given up, if they first failed at `since` or later."""
        self._ledger.write(
            """UPDATE urls SET due = 1
            WHERE source = ? AND state = 'failed' AND role = 'article' AND NOT due AND first_attempt >= ?""",
            *(source, stamp(since)),
        )

    def request_recheck(self, url: str, source: str) -> None:
        """Have the stored article at this URL fetched again, by this run or the next."""
        self._ledger.write(
            """UPDATE urls SET due = ?, source = ?, attempts = 0, first_attempt = NULL WHERE key = ? AND NOT due
            AND article NOT NULL AND article NOT IN (SELECT article FROM forgotten)""",
            *(self._next_positions(1), source, url_key(url)),
        )

    # Outcomes

    def remember_listing(self, listing: Listing) -> None:
        children = json.dumps([_lead_row(child) for child in listing.children])
        self._ledger.write(
            "REPLACE INTO listings VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(url_key(listing.url), listing.url, listing.etag, listing.last_modified, listing.bounds, children),
            listing.validated_url,
        )

    def settle(self, url: str, source: str, state: UrlState, reason: str | None = None) -> None:
        """Nothing more is to be done for a dropped page or a listing. A URL that has an article is tried again."""
        known = self.known(url)
        if known and known.article:
            self.mark_failed(url, source, reason or state)
        elif not known or known.state is not UrlState.LISTING:
            self._ledger.write(
                """INSERT INTO urls (key, url, source, state, reason) VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
                SET state = ?4, reason = ?5, due = 0, attempts = 0, streak = 0, first_attempt = NULL""",
                *(url_key(url), url, source, state, reason),
            )

    def mark_other_language(self, url: str, source: str, wanted: Sequence[str]) -> None:
        self.settle(url, source, UrlState.DROPPED, _language_reason(wanted))

    def mark_doubtful(self, url: str, source: str, reason: str, *, settles_as: UrlState) -> None:
        """Fetch the URL again in later runs, until `RUNS_TO_SETTLE` of them have had the same result."""
        known = self.known(url)
        if known and known.article:
            self.mark_failed(url, source, reason)
        elif not known or known.state is not UrlState.LISTING:
            self._try_again(url, source, UrlState.FAILED, reason, settles_as)

    def mark_failed(self, url: str, source: str, reason: str) -> None:
        """A known listing is not made due, since each run reads it anyway."""
        known = self.known(url)
        if not known or known.state is not UrlState.LISTING:
            state = known.state if known and known.article else UrlState.FAILED
            self._try_again(url, source, state, reason, state if reason in _PLAUSIBLE_REASONS else None)

    def mark_alias(self, urls: Iterable[str], article_id: str) -> None:
        """These URLs lead to a stored article. A URL at which an article is fetched is not changed."""
        self._ledger.write_many(
            """INSERT INTO urls (key, url, article, source, state)
            VALUES (?1, ?2, ?3, coalesce((SELECT source FROM articles WHERE id = ?3), ''), 'stored')
            ON CONFLICT DO UPDATE SET state = 'stored', article = ?3, reason = NULL, due = 0, attempts = 0, streak = 0
            WHERE key IS NOT (SELECT lead FROM articles WHERE id = urls.article)""",
            ((url_key(url), url, article_id) for url in dict.fromkeys(urls)),
        )

    def mark_article(self, url: str, source: str, article_id: str, reason_to_refetch: str | None) -> None:
        """The URL gave this article. With a reason, later runs ask for it again."""
        key = url_key(url)
        if reason := reason_to_refetch:
            final = UrlState.INCOMPLETE if reason == "page_cap" else UrlState.STORED
            self._try_again(url, source, UrlState.INCOMPLETE, reason, final if reason in _PLAUSIBLE_REASONS else None)
        else:
            self._ledger.write(
                """INSERT INTO urls (key, url, source, state) VALUES (?, ?, ?, 'stored') ON CONFLICT DO UPDATE
                SET state = 'stored', reason = NULL, due = 0, attempts = 0, streak = 0, first_attempt = NULL""",
                *(key, url, source),
            )
        self._ledger.write("UPDATE urls SET article = ?, new_guid = NULL WHERE key = ?", article_id, key)

    def _try_again(self, url: str, source: str, state: UrlState, reason: str, settles_as: UrlState | None) -> None:
        key, now = url_key(url), datetime.now(UTC)
        known = self._ledger.row("SELECT attempts, first_attempt FROM urls WHERE key = ?", key) or (0, None)
        attempts, first = known[0] + (key not in self._attempted), known[1] or stamp(now)
        streak = self.earlier_streak(url, reason) + 1
        self._attempted.add(key)
        if settles_as and streak >= RUNS_TO_SETTLE:
            state, due = settles_as, 0
        else:
            due = 0 if attempts >= MAX_ATTEMPTS and first <= stamp(now - RETRY_PERIOD) else self._next_positions(1)
        self._ledger.write(
            """INSERT INTO urls (key, url, source, state, reason, attempts, first_attempt, due, streak)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
            SET source = ?3, state = ?4, reason = ?5, attempts = ?6, first_attempt = ?7, due = ?8, streak = ?9""",
            *(key, url, source, state, reason, attempts, first, due, streak),
        )

    def _next_positions(self, count: int) -> int:
        first = int(self._ledger.fact("next_due") or 1)
        self._ledger.set_fact("next_due", first + count)
        return first


def _language_reason(wanted: Sequence[str]) -> str:
    return f"language {','.join(wanted)}"


def _lead_row(lead: Lead) -> Row:
    return lead.url, lead.source, lead.role, lead.depth, lead.published


def _lead(row: Row, role: Role | None = None) -> Lead:
    url, source, own_role, depth, published, *from_feed = row  # a listing's children are stored without the last
    return Lead(
        url=url, source=source, role=role or Role(own_role), depth=depth, published=published, from_feed=any(from_feed)
    )
