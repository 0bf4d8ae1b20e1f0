"""An archive that is open for writing: store fetched copies as revisions, and update each article's state."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ..extraction.urls import site_of, url_key
from .errors import ArchiveBusyError, ArchiveError, cause
from .ledger import LEDGER_NAME, Ledger, require_archive, require_ledger_for_records
from .lock import lock
from .migration import STEPS
from .outbox import Outbox
from .records import Capture, PageValidators, Record
from .revision_store import RevisionStore
from .revisions import StoreResult, compare, is_notice_like, reason_to_refetch
from .segments import cut_uncommitted
from .similarity import are_dated_apart, fingerprint, is_edit_of
from .staleness import note_last_serial, require_current
from .times import moment_of, stamp
from .url_table import UrlState, UrlTable

__all__ = ["Archive", "ArchiveBusyError", "ArchiveError", "UrlState"]


class Archive(UrlTable):
    """Changes reach the disk together at `commit` and `close`. Once a write has failed, `failure` says why."""

    def __init__(self, ledger: Ledger, held_lock: sqlite3.Connection | None) -> None:
        super().__init__(ledger)
        self.path = ledger.folder
        self.ledger = ledger
        self.outbox = Outbox(ledger)
        self.revisions = RevisionStore(ledger)
        self.serial_at_start: int = ledger.value("SELECT max(serial) FROM revisions") or 0
        self.state_changes: set[str] = set()  # the articles that this run found gone, or live again
        self._lock: sqlite3.Connection | None = held_lock
        self._unnoted_serial: int | None = None

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, create: bool = True, upgrade: bool = True) -> Self:
        folder = Path(path)
        with ExitStack() as undo:
            try:
                if folder.exists() and not folder.is_dir():
                    raise ArchiveError(f"the archive {folder} must be a folder, but it is a file")
                if create:
                    folder.mkdir(parents=True, exist_ok=True)
                else:
                    require_archive(folder)
                held_lock = lock(folder)
                undo.callback(held_lock.close)
                require_ledger_for_records(folder)
                ledger = Ledger(folder)
                undo.callback(ledger.close)
                require_current(ledger)
                ledger.prepare_for_writing(STEPS, upgrade=upgrade)
                cut_uncommitted(ledger)
            except (OSError, sqlite3.Error) as error:
                raise ArchiveError(f"cannot open the archive {folder}: {cause(error)}") from None
            if not ledger.commit():
                raise ArchiveError(ledger.failure)
            undo.pop_all()
        return cls(ledger, held_lock)

    @classmethod
    @contextmanager
    def snapshot(cls, folder: Path) -> Iterator[Self]:
        """For an export that takes no lock. It works on a copy of the ledger, which is then thrown away."""
        with TemporaryDirectory(prefix="readable-") as scratch:
            try:
                with closing(Ledger(folder, read_only=True)) as original:
                    original.copy_to(copy := Path(scratch, LEDGER_NAME))
                ledger = Ledger(folder, name=str(copy))
                ledger.prepare_for_writing(STEPS, upgrade=False)
            except (OSError, sqlite3.Error) as error:
                raise ArchiveError(f"cannot open the archive {folder}: {cause(error)}") from None
            ledger.write("DELETE FROM appends")  # they are the running crawl's to finish
            with closing(ledger):
                yield cls(ledger, None)

    @property
    def failure(self) -> str | None:
        return self.ledger.failure

    def commit(self) -> bool:
        if self.ledger.commit() and self._unnoted_serial:
            note_last_serial(self.path, self._unnoted_serial)
            self._unnoted_serial = None
        return not self.failure

    def close(self) -> None:
        if self._lock is None:
            return
        self.revisions.finish()
        if not self.commit():
            with suppress(OSError):  # the next run would do it too; this leaves no torn file until then
                cut_uncommitted(self.ledger)
        self.ledger.close()
        self._lock.close()
        self._lock = None

    # Fetched copies

    def judge(self, record: Record, reextracted: Record | None = None) -> StoreResult:
        """What `store` would make of this record. For `reextracted`, see `compare`."""
        if self.is_forgotten(record["id"]):
            return StoreResult.UNCHANGED
        if not (latest := self.revisions.latest(record["id"])):
            return StoreResult.STORED
        result, lead = compare(record, latest, reextracted), self.lead_of(record["id"]) or record["url"]
        is_other_text = result is StoreResult.STORED and are_dated_apart(record, latest)
        if is_other_text and not is_edit_of(record, latest) and self._has_guid(lead):
            result = StoreResult.UNCONFIRMED  # its feed may yet announce it as a new article
        if result is StoreResult.UNCONFIRMED and self.earlier_streak(lead, _reason(result, record)):
            return StoreResult.STORED
        return result

    def store(self, record: Record, capture: Capture) -> StoreResult:
        """Keep the record as its article's next revision, if it is one; it then gets `first_seen` and `revision`."""
        result, article_id = self.judge(record, capture.reextracted), record["id"]
        url = capture.originals[0].url if capture.originals else record["url"]
        if result is StoreResult.UNCONFIRMED and capture.is_imported:
            result = StoreResult.STORED
        if result is StoreResult.STORED:
            self._add_revision(record, capture, url)
        if result in (StoreResult.STORED, StoreResult.UNCHANGED) and not self.is_forgotten(article_id):
            self._accept(record, capture, url, is_revision=result is StoreResult.STORED)
        elif result is StoreResult.REMOVED:
            self.mark_missing(self.lead_of(article_id) or url, record["source"])
        elif result is not StoreResult.UNCHANGED:
            self.mark_failed(self.lead_of(article_id) or url, record["source"], _reason(result, record))
        self._mark_other_urls(record["url"], record["source"], capture, article_id)
        if self.failure:
            raise ArchiveError(self.failure)
        return result

    def mark_duplicate(self, url: str, source: str, capture: Capture, original_id: str, *, is_in_doubt: bool) -> None:
        """Point a duplicate's URLs at the original. `is_in_doubt` says that the page may only be a notice."""
        # One notice may stand in for several articles. A page that only differs in its query is no such case.
        lead = self.lead_of(original_id) or url
        if is_in_doubt and url_key(url).partition("?")[0] != url_key(lead).partition("?")[0]:
            self._mark_doubtful_alias(url, source, original_id, "short_page")
            self._mark_other_urls(url, source, capture, original_id, besides=url)
        else:
            self._mark_other_urls(url, source, capture, original_id)

    def mark_unchanged(self, url: str, source: str) -> None:
        """Every page of the article at this URL has answered 304."""
        if (known := self.known(url)) and known.article:
            doubt = "short_page" if known.state is UrlState.INCOMPLETE else None  # no other doubt has validators
            self.mark_article(url, source, known.article, doubt)
            self._set_state(known.article, "live")

    def mark_missing(self, url: str, source: str) -> None:
        """The stored article at this URL gave a 404, a 410 or a notice of its removal."""
        known, was_missing = self.known(url), self.earlier_streak(url, "missing")
        self.mark_failed(url, source, "missing")
        if not (known and known.article and known.is_lead):
            return
        if was_missing:
            self._set_state(known.article, "gone")
        else:  # it may live on under another URL at which it was listed
            others = "SELECT url FROM urls WHERE article = ? AND depth > 0 AND NOT due ORDER BY key DESC LIMIT 3"
            for (other,) in self.ledger.rows(others, known.article):
                self.request_recheck(other, source)

    def mark_listing(self, url: str, source: str) -> None:
        self._withdraw_notice(url)
        self.settle(url, source, UrlState.LISTING)

    # Stored articles

    def lead_of(self, article_id: str) -> str | None:
        """The URL at which the article is fetched, unless a newer article has taken that URL."""
        url: str | None = self.ledger.value(
            "SELECT urls.url FROM articles JOIN urls ON key = lead AND article = id WHERE id = ?", article_id
        )
        return url

    def validators(self, url: str) -> tuple[str, list[PageValidators]]:
        """The `link_bounds` and the pages of the article at this URL. No page, unless 304s would prove it unchanged."""
        found = self.ledger.value(
            "SELECT validators FROM urls JOIN articles ON id = article AND lead = key WHERE key = ?", url_key(url)
        )
        link_bounds, *pages = json.loads(found or '[""]')
        return link_bounds, [PageValidators(*page) for page in pages]

    def has_copy_since(self, article_id: str, time: str) -> bool:
        find = "SELECT 1 FROM revisions WHERE article = ? AND fetched_at >= ?"
        return bool(self.ledger.value(find, article_id, stamp(moment_of(time))))

    def is_gone(self, article_id: str) -> bool:
        return bool(self.ledger.value("SELECT state = 'gone' FROM articles WHERE id = ?", article_id))

    def is_forgotten(self, article_id: str) -> bool:
        return bool(self.ledger.value("SELECT 1 FROM forgotten WHERE article = ?", article_id))

    def forget_articles(self, article_ids: Iterable[str]) -> None:
        """These articles are never again fetched, revised or delivered. Their stored bytes remain."""
        rows = [(article_id,) for article_id in article_ids]
        self.ledger.write_many("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", ((*row, stamp()) for row in rows))
        self.ledger.write_many("UPDATE urls SET state = 'stored', reason = NULL, due = 0 WHERE article = ?", rows)
        self.ledger.write_many(
            "DELETE FROM owed WHERE serial IN (SELECT serial FROM revisions WHERE article = ?)", rows
        )

    def _add_revision(self, record: Record, capture: Capture, url: str) -> None:
        try:
            if serial := self.revisions.add(record, capture, url):
                self.outbox.add(serial)
                self._unnoted_serial = serial
        except OSError as error:
            self.ledger.fail(error)

    def _accept(self, record: Record, capture: Capture, url: str, *, is_revision: bool) -> None:
        """Record this copy as the article's current one: its URL, its validators and whether to fetch it again."""
        article_id, source, known = record["id"], record["source"], self.known(url)
        lead = self.lead_of(article_id)
        if known and known.article != article_id and not known.new_guid:
            self._withdraw_notice(url)
        if not lead or (url_key(lead) != url_key(url) and not capture.temporary):
            self.ledger.write(
                "UPDATE articles SET lead = ?, site = ?, source = ? WHERE id = ?",
                *(url_key(url), site_of(url), source, article_id),
            )
            self.mark_alias([lead] if lead else [], article_id)
            lead = url
        latest = record if is_revision else self.revisions.latest(article_id) or record
        reason = reason_to_refetch(latest, signed_in=capture.signed_in) or ("next_page" if capture.may_go_on else None)
        if is_revision:
            self.ledger.write("UPDATE urls SET streak = 0 WHERE key = ?", url_key(lead))
        is_settled = not is_revision and known is not None and known.is_lead and known.state is UrlState.STORED
        self.mark_article(lead, source, article_id, None if is_settled else reason)
        pages = [PageValidators.of(original) for original in capture.originals]
        are_useful = reason in (None, "short_page") and all(page.etag or page.last_modified for page in pages)
        self.ledger.write(
            "UPDATE articles SET validators = ? WHERE id = ?",
            json.dumps([capture.link_bounds, *pages]) if are_useful else None,
            article_id,
        )
        self._set_state(article_id, "live", has_new_revision=is_revision)

    def _mark_other_urls(self, url: str, source: str, capture: Capture, article_id: str, besides: str = "") -> None:
        """Record the URLs that led to a copy. One that has an article of its own keeps it."""
        doubtful = {url_key(each) for each in (*capture.temporary, besides) if each}
        requested = next(iter(capture.aliases), url)
        if not doubtful and self.id_of(requested) != article_id:
            self._withdraw_notice(requested)
        known = self.known(requested)
        if known and known.is_lead and known.article != article_id:
            self.mark_failed(requested, source, "redirected")
        elif capture.temporary:
            self._mark_doubtful_alias(requested, source, article_id, "redirect")
        self.mark_alias((each for each in (url, *capture.aliases) if url_key(each) not in doubtful), article_id)

    def _mark_doubtful_alias(self, url: str, source: str, article_id: str, reason: str) -> None:
        known = self.known(url)
        if not (known and known.is_lead):
            self.mark_article(url, source, article_id, None if self.is_forgotten(article_id) else reason)

    def _withdraw_notice(self, url: str) -> None:
        """The URL has turned out to be something else, so a doubtful short page stored from it was a notice."""
        known = self.known(url)
        if not (known and known.article and known.state is UrlState.INCOMPLETE):
            return
        if known.is_lead:
            latest = self.revisions.latest(known.article)
            if not (latest and is_notice_like(latest)):
                return
            self._set_state(known.article, "gone")
        self.ledger.write("UPDATE urls SET article = NULL, state = 'pending' WHERE key = ?", url_key(url))

    def _set_state(self, article_id: str, state: str, *, has_new_revision: bool = False) -> None:
        if self.is_gone(article_id) != (state == "gone"):
            self.ledger.write("UPDATE articles SET state = ? WHERE id = ?", state, article_id)
            if not has_new_revision:
                self.state_changes.add(article_id)
                self.outbox.add_for_notes(article_id)

    def _has_guid(self, url: str) -> bool:
        return bool(self.ledger.value("SELECT guid FROM announcements WHERE key = ? AND kind = 'feed'", url_key(url)))


def _reason(result: StoreResult, record: Record) -> str:
    """The reason holds an unconfirmed copy's fingerprint, so that only an identical copy confirms it."""
    return f"{result}:{fingerprint(record)}" if result is StoreResult.UNCONFIRMED else result
