"""Append revisions to the archive's files, index them in the ledger, and read them back."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from ..extraction.urls import site_of, url_key
from .errors import ArchiveError
from .json import json_line
from .ledger import Ledger
from .records import Capture, Record
from .segments import (
    RECORD_FILES,
    RESPONSE_FILES,
    SegmentSpan,
    SegmentWriter,
    read_revision,
    read_span,
    revision_columns,
)
from .similarity import sketch
from .times import moment_of, stamp
from .warc import pack, warc_header

_PAGE_ROWS = 1000
_MAX_CANDIDATES = 5  # a sentence or a text that many articles share must not have them all read


class RevisionStore:
    """A revision's `serial` is its number among all the archive's revisions, in the order of storing."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._records = SegmentWriter(ledger, RECORD_FILES)
        self._responses = SegmentWriter(ledger, RESPONSE_FILES, warc_header)

    def add(self, record: Record, capture: Capture, lead: str) -> int | None:
        """Gives the record its `first_seen` and `revision`. Returns its serial, or None if the ledger has failed."""
        self._ledger.write("INSERT OR IGNORE INTO facts VALUES ('unreported_since', ?)", stamp())
        self._records.prepare()
        self._responses.prepare()
        if self._ledger.failure:
            return None
        known = self._ledger.row("SELECT first_seen, revision FROM articles WHERE id = ?", record["id"])
        record["first_seen"], record["revision"] = (known[0], known[1] + 1) if known else (record["fetched_at"], 1)
        line, responses = json_line(record), pack(capture.originals)
        spans = self._records.append(line), self._responses.append(responses)
        return index_revision(self._ledger, record, lead, *spans, zlib.crc32(line), _options_json(capture.options))

    def finish(self) -> None:
        self._records.finish()
        self._responses.finish()

    def serial(self, article_id: str, revision: int | None = None) -> int | None:
        """Of the revision with this number, or of the latest."""
        serial: int | None = self._ledger.value(
            "SELECT max(serial) FROM revisions WHERE article = ?1 AND revision = coalesce(?2, revision)",
            *(article_id, revision),
        )
        return serial

    def serials(self, since: datetime | None = None) -> Iterator[int]:
        """Of every revision fetched at `since` or later, oldest first."""
        after, earliest = 0, stamp(since) if since else ""
        find = """SELECT serial FROM revisions WHERE serial > ? AND fetched_at >= ?
            AND article NOT IN (SELECT article FROM forgotten) ORDER BY serial LIMIT ?"""
        while rows := self._ledger.rows(find, after, earliest, _PAGE_ROWS):
            yield from (serial for (serial,) in rows)
            after = rows[-1][0]

    def record(self, serial: int) -> Record:
        return read_revision(self._ledger, serial)

    def latest(self, article_id: str) -> Record | None:
        serial = self.serial(article_id)
        try:
            return self.record(serial) if serial else None
        except ArchiveError:  # its file is gone or damaged, so any fresh copy is better
            return None

    def responses(self, serial: int) -> tuple[bytes, dict[str, Any]]:
        """A revision's WARC records, still packed, and the options that it was extracted with."""
        options, *span = revision_columns(self._ledger, serial, "options, warc_segment, warc_offset, warc_length")
        return read_span(self._ledger, SegmentSpan(*span)), json.loads(options)

    def with_same_content(self, record: Record) -> Iterator[Record]:
        """The latest few revisions on the record's site that have its `content_hash`."""
        rows = self._ledger.rows(
            """SELECT serial FROM revisions CROSS JOIN articles ON id = article
            WHERE revisions.content_hash = ? AND site = ? ORDER BY serial DESC LIMIT ?""",
            *(record["content_hash"], site_of(record["url"]), _MAX_CANDIDATES),
        )
        for (serial,) in rows:
            with suppress(ArchiveError):
                yield self.record(serial)

    def with_similar_text(self, record: Record, last_serial: int) -> list[str]:
        """A few articles, stored up to this serial, that have sentences of the record's. The likeliest is first.

        They are of its site or its source, or have its path on another site.
        """
        find = """SELECT article FROM (SELECT serial FROM sketches WHERE hash = ?1 AND serial <= ?2
            ORDER BY serial DESC LIMIT 200) CROSS JOIN revisions USING (serial) CROSS JOIN articles ON id = article
            WHERE site = ?3 OR source = ?4 OR substr(lead, length(site) + 1) = ?5
            ORDER BY site = ?3 OR source = ?4 DESC, serial DESC LIMIT ?6"""
        site = site_of(record["url"])
        near = site, record["source"], url_key(record["url"]).removeprefix(site)
        found = Counter(
            article_id
            for each in sketch(record)
            for (article_id,) in dict.fromkeys(self._ledger.rows(find, each, last_serial, *near, _MAX_CANDIDATES))
        )
        return [article_id for article_id, _ in found.most_common(_MAX_CANDIDATES)]


def index_revision(
    ledger: Ledger, record: Record, lead: str, line: SegmentSpan, responses: SegmentSpan, crc: int, options: str = "{}"
) -> int:
    """Enter a record that stands in the files as its article's latest revision. Returns its serial."""
    title = record["title"] and record["title"].encode("utf-8", "replace").decode()
    first_seen, fetched_at = (stamp(moment_of(record[name])) for name in ("first_seen", "fetched_at"))
    ledger.write(
        "INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(record["id"], record["revision"], record["content_hash"], fetched_at, options, *line, *responses, crc),
    )
    serial: int = ledger.value("SELECT last_insert_rowid()")
    index_sentences(ledger, record, serial)
    ledger.write(
        """INSERT INTO articles (id, site, source, first_seen, lead, url, title, content_hash, revision)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
        ON CONFLICT DO UPDATE SET url = ?6, title = ?7, content_hash = ?8, revision = ?9""",
        *(record["id"], site_of(record["url"]), record["source"], first_seen, url_key(lead)),
        *(record["url"], title, record["content_hash"], record["revision"]),
    )
    return serial


def index_sentences(ledger: Ledger, record: Record, serial: int) -> None:
    ledger.write_many("INSERT OR IGNORE INTO sketches VALUES (?, ?)", ((each, serial) for each in sketch(record)))


def _options_json(options: dict[str, Any]) -> str:
    """With the rules' full path, since `export` may run in another folder."""
    return json.dumps(options | {"rules": str(Path(options["rules"]).absolute())} if options.get("rules") else options)
