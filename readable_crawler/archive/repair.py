"""Rebuild an archive's ledger from what is left of the old one, the records and the responses.

The work is done on a copy, which replaces the ledger at the end. No file of records or responses is changed.
"""

import json
import shutil
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..extraction.article import SCHEMA_VERSION
from ..extraction.urls import url_key
from .errors import ArchiveError, ForeignLedgerError, cause
from .json import json_line
from .ledger import LEDGER_NAME, Ledger, open_for_reading
from .migration import STEPS
from .pictures import picture_paths
from .records import Record
from .reextract import reextract
from .revision_store import index_revision
from .revisions import reason_to_refetch
from .segments import (
    RECORD_FILES,
    RESPONSE_FILES,
    SegmentSpan,
    SegmentWriter,
    cut_uncommitted,
    read_record,
    read_span,
    segment_files,
)
from .staleness import note_last_serial, sign_of_age
from .times import moment_of, stamp, unique_name
from .url_table import UrlTable
from .verify import StoredRevision, check_responses, checked_record, picture_problem, stored_revisions
from .warc import scan

_DRAFT_NAME = "ledger.sqlite.repairing"
_SIDE_FILES = ("", "-wal", "-shm", "-journal")
_RECORD_FIELDS = {"id", "url", "source", "title", "fetched_at", "first_seen", "revision", "content_hash", "pages"}
_NO_RESPONSES = SegmentSpan(0, 0, 0)


@dataclass(slots=True)
class RepairResult:
    old_ledger: Path | None = None
    recovered: int = 0  # revisions that stood in the files and that the ledger did not know
    rebuilt: int = 0  # damaged records that were extracted again from their responses
    without_responses: int = 0
    losses: list[str] = field(default_factory=list)


class _FoundLine(NamedTuple):
    span: SegmentSpan
    crc: int


def repair(folder: Path) -> RepairResult:
    """The caller holds the archive's lock."""
    result = RepairResult()
    try:
        is_current = _copy_usable_ledger(folder)
        with closing(Ledger(folder, name=_DRAFT_NAME)) as ledger:
            ledger.prepare_for_writing(STEPS)
            if is_current:
                cut_uncommitted(ledger)
            else:  # what the feeds lacked back then may have reached them since
                for table in ("owed", "appends", "exported"):
                    ledger.write(f"DELETE FROM {table}")
                _keep_forgotten(ledger)
            _adopt_unknown_records(ledger, result)
            _mend_revisions(ledger, result)
            last_serial = ledger.value("SELECT max(serial) FROM revisions") or 0
            if not ledger.commit():
                raise ArchiveError(ledger.failure)
        result.old_ledger = _replace_ledger(folder)
    except (OSError, sqlite3.Error) as error:
        raise ArchiveError(f"cannot repair the archive {folder}: {cause(error)}") from None
    note_last_serial(folder, last_serial)
    return result


def _copy_usable_ledger(folder: Path) -> bool:
    """Begin the draft as a copy of the ledger, unless that is damaged. Returns whether the copy is up to date."""
    for suffix in _SIDE_FILES:
        (folder / (_DRAFT_NAME + suffix)).unlink(missing_ok=True)
    try:
        with closing(open_for_reading(folder)) as old:
            if old.value("PRAGMA integrity_check(1)") != "ok":
                return False
            old.copy_to(folder / _DRAFT_NAME)
            return sign_of_age(old) is None
    except ForeignLedgerError:
        raise
    except (ArchiveError, sqlite3.Error):
        return False


def _keep_forgotten(ledger: Ledger) -> None:
    """Only the ledger holds these, and a damaged one may still give them."""
    with suppress(ArchiveError, sqlite3.Error), closing(open_for_reading(ledger.folder)) as old:
        ledger.write_many("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", old.rows("SELECT * FROM forgotten"))


def _replace_ledger(folder: Path) -> Path | None:
    kept = folder / f"ledger-before-repair-{unique_name()}.sqlite"
    if (folder / LEDGER_NAME).exists():
        shutil.copyfile(folder / LEDGER_NAME, kept)
    for suffix in _SIDE_FILES[1:]:
        with suppress(FileNotFoundError):
            (folder / (LEDGER_NAME + suffix)).rename(f"{kept}{suffix}")
    (folder / _DRAFT_NAME).replace(folder / LEDGER_NAME)
    return kept if kept.exists() else None


# Records that the ledger does not know


def _adopt_unknown_records(ledger: Ledger, result: RepairResult) -> None:
    responses: defaultdict[tuple[str, datetime], list[SegmentSpan]] = defaultdict(list)  # by URL and time
    for number, path, start in _unknown_bytes(ledger, RESPONSE_FILES):
        for url, date, offset, length in scan(path, start):
            responses[_page_key(url), moment_of(date)].append(SegmentSpan(number, offset, length))
    following = {span[:2]: span for spans in responses.values() for span in spans}
    urls = UrlTable(ledger)
    for line in _in_order_of_revision(ledger, result):
        record = read_record(ledger, line.span)
        newest = ledger.value("SELECT revision FROM articles WHERE id = ?", record["id"]) or 0
        if record["revision"] <= newest:
            continue
        spans = responses[_page_key(record["url"]), moment_of(record["fetched_at"])]
        span = spans.pop(0) if spans else _NO_RESPONSES
        for _ in record["pages"][1:] if span.length else ():
            span = span._replace(length=span.length + following.get((span[0], span[1] + span[2]), _NO_RESPONSES).length)
        index_revision(ledger, record, record["url"], line.span, span, line.crc)
        ledger.write(
            "UPDATE articles SET lead = ?, validators = NULL WHERE id = ?", url_key(record["url"]), record["id"]
        )
        urls.mark_article(record["url"], record["source"], record["id"], reason_to_refetch(record))
        urls.mark_alias(record["pages"][1:], record["id"])
        result.recovered += 1
        result.without_responses += not span.length
    ledger.write("UPDATE urls SET state = 'stored', due = 0 WHERE article IN (SELECT article FROM forgotten)")


def _unknown_bytes(ledger: Ledger, pattern: str) -> Iterator[tuple[int, Path, int]]:
    """Enter each file in the ledger at its full length. Gives its number, its path, and the length known before."""
    known = {
        name: (number, length) for number, name, length in ledger.rows("SELECT number, path, length FROM segments")
    }
    for name in segment_files(ledger.folder, pattern):
        path, (number, length) = ledger.folder / name, known.get(name, (None, 0))
        size = path.stat().st_size
        ledger.write("REPLACE INTO segments VALUES (?, ?, ?, 0)", number, name, max(size, length))
        if size > length:
            yield ledger.value("SELECT last_insert_rowid()"), path, length


def _in_order_of_revision(ledger: Ledger, result: RepairResult) -> Iterator[_FoundLine]:
    """In the order of the files, except where a clock that was set back has named a later file too early."""
    order: list[str] = []
    lines: defaultdict[str, dict[int, _FoundLine]] = defaultdict(dict)
    for number, path, offset in _unknown_bytes(ledger, RECORD_FILES):
        with path.open("rb") as file:
            file.seek(offset)
            for line in file:
                if record := _parsed(line):
                    order.append(record["id"])
                    lines[record["id"]][record["revision"]] = _FoundLine(
                        SegmentSpan(number, offset, len(line)), zlib.crc32(line)
                    )
                elif line.endswith(b"\n"):  # a line without its end was never committed
                    result.losses.append(f"{path}: the line at byte {offset:,} is no record")
                offset += len(line)
    for article_id in order:
        if revisions := lines[article_id]:
            yield revisions.pop(min(revisions))


def _parsed(line: bytes) -> Record | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None
    return record if line.endswith(b"\n") and isinstance(record, dict) and record.keys() >= _RECORD_FIELDS else None


def _page_key(url: str) -> str:
    return url_key(url.partition("#")[0])


# Records, responses and pictures that are damaged or missing


def _mend_revisions(ledger: Ledger, result: RepairResult) -> None:
    writer, checked_pictures = SegmentWriter(ledger, RECORD_FILES), dict[str, bool]()
    for stored in stored_revisions(ledger):
        record = None
        with suppress(ArchiveError):
            record = checked_record(ledger, stored)
        try:
            check_responses(ledger, stored, record)
        except ArchiveError:
            ledger.write("UPDATE revisions SET warc_length = 0 WHERE serial = ?", stored.serial)
            result.without_responses += 1
        if record := record or _rebuild(ledger, stored, writer, result):
            for path in picture_paths(record).values():
                if path not in checked_pictures:
                    checked_pictures[path] = _set_aside_if_damaged(ledger.folder, path)
                if not checked_pictures[path]:
                    _fetch_again(ledger, stored.article, "image_failed")
    writer.finish()
    ledger.write("DELETE FROM revisions WHERE article NOT IN (SELECT id FROM articles)")
    ledger.write("DELETE FROM articles WHERE id NOT IN (SELECT article FROM revisions)")
    ledger.write("UPDATE articles SET revision = (SELECT max(revision) FROM revisions WHERE article = id)")
    ledger.write(
        """UPDATE urls SET article = NULL, state = 'pending', due = state != 'stored' OR depth > 0
        WHERE article NOT IN (SELECT id FROM articles)"""
    )


def _rebuild(ledger: Ledger, stored: StoredRevision, writer: SegmentWriter, result: RepairResult) -> Record | None:
    """Extract a damaged record again. Where that fails too, the revision is lost and its URL becomes due."""
    facts = ledger.row(
        "SELECT url, source, first_seen, fetched_at, options FROM articles, revisions WHERE id = ? AND serial = ?",
        *(stored.article, stored.serial),
    )
    if not facts:
        return None
    url, source, first_seen, fetched_at, options = facts
    known = {"schema_version": SCHEMA_VERSION, "id": stored.article, "url": url, "source": source}
    known |= {"fetched_at": fetched_at, "first_seen": first_seen, "revision": stored.revision}
    try:
        blank: Record = {"complete": True, "next_page_url": None, "warnings": []}
        record = reextract(known | blank, read_span(ledger, stored.responses), json.loads(options), [])
    except Exception:  # the responses are gone too, or break the extractor
        result.losses.append(
            f"revision {stored.revision} of {url} is lost, as its record and its responses are damaged"
        )
        for table in ("revisions", "owed", "exported", "sketches"):
            ledger.write(f"DELETE FROM {table} WHERE serial = ?", stored.serial)
        _fetch_again(ledger, stored.article, "lost")
        return None
    writer.prepare()
    line = json_line(record)
    ledger.write(
        """UPDATE revisions SET record_segment = ?, record_offset = ?, record_length = ?, record_crc = ?,
        content_hash = ? WHERE serial = ?""",
        *(*writer.append(line), zlib.crc32(line), record["content_hash"], stored.serial),
    )
    result.rebuilt += 1
    return record


def _set_aside_if_damaged(folder: Path, path: str) -> bool:
    """Returns whether the picture is sound. A download is not written over a file that has its name."""
    if picture_problem(folder, path) is None:
        return True
    with suppress(FileNotFoundError):
        (folder / path).rename(folder / f"{path}.damaged")
    return False


def _fetch_again(ledger: Ledger, article_id: str, reason: str) -> None:
    ledger.write("UPDATE articles SET validators = NULL WHERE id = ?", article_id)
    ledger.write(
        """UPDATE urls SET state = 'incomplete', reason = ?2, due = 1, attempts = 0, first_attempt = ?3
        WHERE article = ?1 AND key = (SELECT lead FROM articles WHERE id = ?1)
        AND article NOT IN (SELECT article FROM forgotten)""",
        *(article_id, reason, stamp()),
    )
