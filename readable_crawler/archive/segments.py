"""Segments are the append-only files of records and responses. The ledger holds the committed length of each."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from .errors import ArchiveError, cause
from .files import sync_folder, write_all
from .ledger import Ledger, Row
from .records import Record
from .times import unique_name

RECORD_FILES, RESPONSE_FILES = "records/{}.jsonl", "responses/{}.warc.gz"
SEGMENT_BYTES = 10**9  # the size that the WARC standard recommends


class SegmentSpan(NamedTuple):
    segment: int
    offset: int
    length: int


class SegmentWriter:
    """Appends to files of this run's own, so that a finished file never changes and backs up once."""

    def __init__(self, ledger: Ledger, pattern: str, header: Callable[[str], bytes] | None = None) -> None:
        self._ledger = ledger
        self._pattern = pattern
        self._header = header
        self._file: BinaryIO | None = None
        self._number = self._length = self._synced = 0
        ledger.before_commit.append(self._sync)

    def prepare(self) -> None:
        """Open a new file if one is needed. This may commit, so call it before the writes that belong together."""
        if self._file and self._length < SEGMENT_BYTES:
            return
        self.finish()
        name = self._pattern.format(unique_name())
        # The ledger learns of the file first: `cut_uncommitted` touches no file that it does not know.
        self._ledger.write("INSERT INTO segments (path) VALUES (?)", name)
        if not self._ledger.commit():
            return
        path = self._ledger.folder / name
        path.parent.mkdir(exist_ok=True)
        self._file = path.open("xb", buffering=0)
        sync_folder(path.parent)
        self._number = self._ledger.value("SELECT max(number) FROM segments")
        self._length = self._synced = 0

    def append(self, data: bytes) -> SegmentSpan:
        assert self._file
        if self._header and not self._length:
            header = self._header(PurePosixPath(self._file.name).name)
            write_all(self._file.fileno(), header)
            self._length = len(header)
        write_all(self._file.fileno(), data)
        self._length += len(data)
        return SegmentSpan(self._number, self._length - len(data), len(data))

    def finish(self) -> None:
        if not self._file:
            return
        if self._length:
            self._ledger.write("UPDATE segments SET open = 0 WHERE number = ?", self._number)
        self._ledger.commit()
        self._file.close()
        self._file = None

    def _sync(self) -> None:
        if self._file and self._length > self._synced:
            os.fsync(self._file.fileno())
            self._ledger.write("UPDATE segments SET length = ? WHERE number = ?", self._length, self._number)
            self._synced = self._length


def segment_files(folder: Path, pattern: str) -> list[str]:
    """The files that a run has named, in the order of their creation. The user's own files do not match."""
    named = pattern.format("[0-9]*T*Z-" + "[0-9a-f]" * 8)
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob(named))


def cut_uncommitted(ledger: Ledger) -> None:
    """Cut the files that a run left open back to what it committed."""
    for number, name, length in ledger.rows("SELECT number, path, length FROM segments WHERE open"):
        path = ledger.folder / name
        with suppress(FileNotFoundError):
            if not length:
                path.unlink()
            elif path.stat().st_size > length:
                os.truncate(path, length)
        ledger.write("UPDATE segments SET open = 0 WHERE number = ?", number)


def read_revision(ledger: Ledger, serial: int) -> Record:
    span = revision_columns(ledger, serial, "record_segment, record_offset, record_length")
    return read_record(ledger, SegmentSpan(*span))


def revision_columns(ledger: Ledger, serial: int, columns: str) -> Row:
    row = ledger.row(f"SELECT {columns} FROM revisions WHERE serial = ?", serial)
    if row is None:
        raise ArchiveError(ledger.failure or f"the archive {ledger.folder} has no revision {serial}")
    return row


def read_record(ledger: Ledger, span: SegmentSpan) -> Record:
    try:
        record: Record = json.loads(read_span(ledger, span))
    except ValueError:
        raise ArchiveError(f"a file under {ledger.folder / 'records'} is damaged or has been edited") from None
    return record


def read_span(ledger: Ledger, span: SegmentSpan) -> bytes:
    path = ledger.folder / str(ledger.value("SELECT path FROM segments WHERE number = ?", span.segment))
    try:
        with path.open("rb") as file:
            file.seek(span.offset)
            data = file.read(span.length)
    except OSError as error:
        raise ArchiveError(f"cannot read {path}: {cause(error)}") from None
    if len(data) < span.length:
        raise ArchiveError(f"{path} is shorter than the ledger says")
    return data
