"""Check an archive's ledger, records, responses and pictures against each other. Nothing is changed."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..extraction.urls import url_key
from .errors import ArchiveError, cause
from .ledger import LEDGER_NAME, Ledger, open_for_reading, require_archive
from .lock import lock
from .pictures import picture_paths
from .records import Record, content_hash
from .segments import RECORD_FILES, RESPONSE_FILES, SegmentSpan, read_span, segment_files
from .staleness import sign_of_age
from .warc import unpack

_PAGE_ROWS = 1000
_CONSISTENCY = {
    "revisions belong to no article": "SELECT count(*) FROM revisions WHERE article NOT IN (SELECT id FROM articles)",
    "articles do not name their latest revision": """SELECT count(*) FROM articles
        WHERE revision IS NOT (SELECT max(revision) FROM revisions WHERE article = id)""",
    "URLs lead to no article": "SELECT count(*) FROM urls WHERE article NOT IN (SELECT id FROM articles)",
}


class StoredRevision(NamedTuple):
    serial: int
    article: str
    revision: int
    content_hash: str
    crc: int | None
    line: SegmentSpan
    responses: SegmentSpan


@dataclass(slots=True)
class VerifyResult:
    revisions: int = 0
    pictures: int = 0
    problems: dict[str, None] = field(default_factory=dict)  # one line each, in order


def lock_for_verifying(folder: Path) -> sqlite3.Connection:
    """A run's files are ahead of its ledger, so none may be under way."""
    if not segment_files(folder, RECORD_FILES):
        require_archive(folder)
    try:
        return lock(folder)
    except sqlite3.Error as error:
        if os.access(folder, os.W_OK):
            raise ArchiveError(f"cannot open the archive {folder}: {cause(error)}") from None
        return sqlite3.connect(":memory:")  # a read-only copy, which no run can use


def verify(folder: Path) -> VerifyResult:
    """The caller holds the archive's lock."""
    result = VerifyResult()
    try:
        with closing(open_for_reading(folder)) as ledger:
            result.problems.update(dict.fromkeys(ledger_problems(ledger)))
            _check_revisions(ledger, result)
            if ledger.failure:
                raise ArchiveError(ledger.failure)
    except (ArchiveError, sqlite3.Error) as error:
        result.problems[cause(error)] = None
    return result


def ledger_problems(ledger: Ledger) -> Iterator[str]:
    name = ledger.folder / LEDGER_NAME
    if sign := sign_of_age(ledger):
        yield f"{name} is older than the rest of the archive ({sign})"
    if (finding := ledger.value("PRAGMA integrity_check(1)")) not in ("ok", None):
        yield f"{name} is damaged ({' '.join(finding.split())})"
    if ledger.version:
        yield from (
            f"in {name}, {count:,} {what}" for what, sql in _CONSISTENCY.items() if (count := ledger.value(sql))
        )
        known = {path for (path,) in ledger.rows("SELECT path FROM segments")}
        unknown = [path for path in segment_files(ledger.folder, RESPONSE_FILES) if path not in known]
        yield from (f"{name} does not know {path}" for path in unknown if not sign)


def stored_revisions(ledger: Ledger) -> Iterator[StoredRevision]:
    find = f"""SELECT serial, article, revision, content_hash, {"record_crc" if ledger.version > 1 else "NULL"},
        record_segment, record_offset, record_length, warc_segment, warc_offset, warc_length
        FROM revisions WHERE serial > ? ORDER BY serial LIMIT ?"""
    after = 0
    while ledger.version and (rows := ledger.rows(find, after, _PAGE_ROWS)):
        yield from (StoredRevision._make((*row[:5], SegmentSpan(*row[5:8]), SegmentSpan(*row[8:]))) for row in rows)
        after = rows[-1][0]


def checked_record(ledger: Ledger, stored: StoredRevision) -> Record:
    """Raises `ArchiveError` unless the record is the one that the ledger describes."""
    line = read_span(ledger, stored.line)
    try:
        record: Record = json.loads(line)
        # A user's pipeline may have changed the text after it was hashed, so the hash counts only for want of a CRC.
        is_intact = (
            content_hash(record) == stored.content_hash if stored.crc is None else zlib.crc32(line) == stored.crc
        )
        if is_intact and (record["id"], record["revision"]) == (stored.article, stored.revision):
            return record
    except (ValueError, KeyError, TypeError):
        pass
    raise ArchiveError(f"{_where(ledger, stored, stored.line)} is damaged or has been edited")


def check_responses(ledger: Ledger, stored: StoredRevision, record: Record | None) -> None:
    if not stored.responses.length:
        return
    data = read_span(ledger, stored.responses)
    try:
        urls = [original.url for original in unpack(data)]
    except ArchiveError:
        raise ArchiveError(f"{_where(ledger, stored, stored.responses)} is damaged") from None
    if record and urls and _address(urls[0]) != _address(record["url"]):
        raise ArchiveError(f"{_where(ledger, stored, stored.responses)} is the response of another URL")


def picture_problem(folder: Path, path: str) -> str | None:
    try:
        digest = hashlib.sha256((folder / path).read_bytes()).hexdigest()
    except OSError as error:
        return f"cannot read {folder / path}: {cause(error)}"
    return None if digest == Path(path).stem else f"{folder / path} is damaged"


def _check_revisions(ledger: Ledger, result: VerifyResult) -> None:
    pictures: set[str] = set()
    for stored in stored_revisions(ledger):
        result.revisions += 1
        record = None
        try:
            record = checked_record(ledger, stored)
            pictures.update(picture_paths(record).values())
        except ArchiveError as error:
            result.problems[str(error)] = None
        try:
            check_responses(ledger, stored, record)
        except ArchiveError as error:
            result.problems[str(error)] = None
    result.pictures = len(pictures)
    result.problems.update(
        dict.fromkeys(filter(None, (picture_problem(ledger.folder, each) for each in sorted(pictures))))
    )


def _address(url: str) -> str:
    """A WARC record's URL has no route, and a record's URL has no tracking parameters."""
    return url_key(url.partition("#")[0].partition("?")[0])


def _where(ledger: Ledger, stored: StoredRevision, span: SegmentSpan) -> str:
    path = ledger.folder / ledger.value("SELECT path FROM segments WHERE number = ?", span.segment)
    return f"{path}: revision {stored.revision} of {stored.article}, at byte {span.offset:,},"
