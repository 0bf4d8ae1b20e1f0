"""An open archive: one folder with a ledger, records, original responses and pictures."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from ..extraction.urls import site_of, url_key
from .errors import ArchiveBusyError, ArchiveError, cause
from .json import json_line
from .ledger import LEDGER_NAME, Ledger, require_archive
from .lock import lock
from .outbox import Outbox
from .records import Capture, Record
from .revisions import StoreResult, compare
from .segments import SegmentWriter, Span, cut_uncommitted, read_record, read_span
from .times import moment_of, stamp
from .url_table import UrlState, UrlTable
from .warc import pack, warc_header

__all__ = ["Archive", "ArchiveBusyError", "ArchiveError", "UrlState"]

_PAGE_ROWS = 1000


class Archive(UrlTable):
    """Changes reach the disk together at `commit` and `close`. Once a write has failed, `failure` says why."""

    def __init__(self, ledger: Ledger, held_lock: sqlite3.Connection) -> None:
        super().__init__(ledger)
        self.path = ledger.folder
        self.ledger = ledger
        self.outbox = Outbox(ledger)
        self._lock: sqlite3.Connection | None = held_lock
        self._records = SegmentWriter(ledger, "records/{}.jsonl")
        self._responses = SegmentWriter(ledger, "responses/{}.warc.gz", warc_header)

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, create: bool = True) -> Self:
        folder = Path(path)
        with ExitStack() as undo:
            try:
                if not create:
                    require_archive(folder)
                elif folder.exists() and not folder.is_dir():
                    raise ArchiveError(f"the archive {folder} must be a folder, but it is a file")
                elif not (folder / LEDGER_NAME).exists() and any(folder.glob("records/*Z-*.jsonl")):
                    raise ArchiveError(
                        f"the archive {folder} has records but no {LEDGER_NAME}: restore it from a backup"
                    )
                folder.mkdir(parents=True, exist_ok=True)
                held_lock = lock(folder)
                undo.callback(held_lock.close)
                ledger = Ledger(folder)
                undo.callback(ledger.close)
                cut_uncommitted(ledger)
            except (OSError, sqlite3.Error) as error:
                raise ArchiveError(f"cannot open the archive {folder}: {cause(error)}") from None
            if not ledger.commit():
                raise ArchiveError(ledger.failure)
            undo.pop_all()
        return cls(ledger, held_lock)

    @property
    def failure(self) -> str | None:
        return self.ledger.failure

    def commit(self) -> bool:
        return self.ledger.commit()

    def close(self) -> None:
        if self._lock is None:
            return
        self._records.finish()
        self._responses.finish()
        if not self.commit():
            with suppress(OSError):  # the next run would do it too; this leaves no torn file until then
                cut_uncommitted(self.ledger)
        self.ledger.close()
        self._lock.close()
        self._lock = None

    def id_with_hash(self, site: str, content_hash: str) -> str | None:
        """The site's article that has had this content, in any revision."""
        found: str | None = self.ledger.value(
            """SELECT id FROM revisions CROSS JOIN articles ON id = article
            WHERE revisions.content_hash = ? AND site = ? LIMIT 1""",
            *(content_hash, site),
        )
        return found

    def judge(self, record: Record) -> StoreResult:
        """What `store` would make of this record."""
        latest = self.latest(record["id"])
        return compare(record, latest) if latest else StoreResult.STORED

    def store(self, record: Record, capture: Capture) -> StoreResult:
        """Keep the record as its article's next revision, if it is one; it then gets `first_seen` and `revision`."""
        latest = self.latest(record["id"])
        outcome = compare(record, latest) if latest else StoreResult.STORED
        lead = capture.originals[0].url if capture.originals else record["url"]
        if outcome is StoreResult.STORED:
            try:
                self._add_revision(record, capture, lead)
            except OSError as error:
                self.ledger.fail(error)
            latest = record
        assert latest
        self._mark_article(lead, record["source"], record["id"], _incomplete_reason(latest))
        if latest["complete"]:  # it may have been retried at another of its URLs
            self.ledger.write(
                "UPDATE urls SET state = 'stored', due = 0 WHERE key = (SELECT lead FROM articles WHERE id = ?)",
                record["id"],
            )
        self.mark_alias({record["url"], *capture.aliases} - {lead}, record["id"])
        if self.failure:
            raise ArchiveError(self.failure)
        return outcome

    def _add_revision(self, record: Record, capture: Capture, lead: str) -> None:
        self.ledger.write("INSERT OR IGNORE INTO facts VALUES ('unreported_since', ?)", stamp())
        self._records.prepare()
        self._responses.prepare()
        if self.failure:
            return
        article_id, fetched_at = record["id"], stamp(moment_of(record["fetched_at"]))
        known = self.ledger.row("SELECT first_seen, revision FROM articles WHERE id = ?", article_id)
        record["first_seen"], record["revision"] = (known[0], known[1] + 1) if known else (record["fetched_at"], 1)
        line, responses, options = json_line(record), pack(capture.originals), _options_json(capture.options)
        title = record["title"] and record["title"].encode("utf-8", "replace").decode()
        self.ledger.write(
            "INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(article_id, record["revision"], record["content_hash"], fetched_at, options),
            *self._records.append(line),
            *self._responses.append(responses),
        )
        self.outbox.add(self.ledger.value("SELECT last_insert_rowid()"))
        self.ledger.write(
            """INSERT INTO articles VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 'live')
            ON CONFLICT DO UPDATE SET url = ?6, title = ?7, content_hash = ?8, revision = ?9""",
            *(article_id, site_of(record["url"]), record["source"], fetched_at, url_key(lead)),
            *(record["url"], title, record["content_hash"], record["revision"]),
        )

    def latest(self, article_id: str) -> Record | None:
        serial = self.ledger.value("SELECT max(serial) FROM revisions WHERE article = ?", article_id)
        try:
            return self.record(serial) if serial else None
        except ArchiveError:  # its file is gone or damaged, so any fresh copy is better
            return None

    def serial(self, article_id: str, revision: int) -> int | None:
        """A revision's number among all the archive's revisions, in the order of storing."""
        serial: int | None = self.ledger.value(
            "SELECT serial FROM revisions WHERE article = ? AND revision = ?", article_id, revision
        )
        return serial

    def serials(self, since: datetime | None = None) -> Iterator[int]:
        """Of every revision fetched at `since` or later, oldest first."""
        after, earliest = 0, stamp(since) if since else ""
        find = "SELECT serial FROM revisions WHERE serial > ? AND fetched_at >= ? ORDER BY serial LIMIT ?"
        while rows := self.ledger.rows(find, after, earliest, _PAGE_ROWS):
            yield from (serial for (serial,) in rows)
            after = rows[-1][0]

    def record(self, serial: int) -> Record:
        return read_record(self.ledger, Span(*self._revision(serial, "record_segment, record_offset, record_length")))

    def responses(self, serial: int) -> tuple[bytes, dict[str, Any]]:
        """A revision's WARC records, still packed, and the options that it was extracted with."""
        options, *span = self._revision(serial, "options, warc_segment, warc_offset, warc_length")
        return read_span(self.ledger, Span(*span)), json.loads(options)

    def _revision(self, serial: int, columns: str) -> tuple[Any, ...]:
        row = self.ledger.row(f"SELECT {columns} FROM revisions WHERE serial = ?", serial)
        if row is None:
            raise ArchiveError(self.failure or f"the archive {self.path} has no revision {serial}")
        return row

    def forget_articles(self, article_ids: Iterable[str]) -> None:
        """These articles are no longer listed or delivered. Their stored bytes remain."""
        rows = [(article_id,) for article_id in article_ids]
        self.ledger.write_many("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", ((*row, stamp()) for row in rows))
        undelivered = "DELETE FROM owed WHERE serial IN (SELECT serial FROM revisions WHERE article = ?)"
        self.ledger.write_many(undelivered, rows)

    def picture(self, url: str) -> str | None:
        """Where the picture from this URL is, if an earlier download is still there."""
        path: str | None = self.ledger.value("SELECT path FROM pictures WHERE url = ?", url)
        return path if path and (self.path / path).exists() else None

    def remember_picture(self, url: str, path: str) -> None:
        self.ledger.write("REPLACE INTO pictures VALUES (?, ?)", url, path)


def _options_json(options: dict[str, Any]) -> str:
    """With the rules' full path, since `export` may run in another folder."""
    return json.dumps(options | {"rules": str(Path(options["rules"]).absolute())} if options.get("rules") else options)


def _incomplete_reason(record: Record) -> str | None:
    if record["complete"]:
        return None
    return "page_failed" if "page_failed" in record["warnings"] else "page_cap"
