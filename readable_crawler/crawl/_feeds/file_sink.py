"""A local JSON Lines or Markdown file that gets each revision exactly once."""

import json
import mmap
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ...archive.archive import Archive
from ...archive.files import sync_folder, write_all
from ...archive.notes import section_revision
from ...archive.outbox import OutputEntry
from ...archive.pictures import with_local_pictures
from ...archive.records import Record
from ...archive.times import unique_name
from .destinations import Destination, OutputError
from .sinks import SinkOptions, StoreSink, serial_of
from .stores import Store, writing_to

_BATCH_BYTES = 4 * 2**20


class FileSink(StoreSink):
    """Each batch is entered in the ledger before it is appended, so that `salvage` can tell how far a write got."""

    def __init__(self, options: SinkOptions, store: Store) -> None:
        super().__init__(options, store)
        destination = options.destination
        self._path = destination.path / f"{unique_name()}.jsonl" if destination.is_folder else destination.path
        self._entries: list[OutputEntry] = []
        self._pictures: list[str] = []
        self._bytes = 0
        self._present: set[int | None] = set()
        try:
            with writing_to(destination):
                if not destination.is_folder:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._path.open("wb" if options.overwrite else "ab").close()
                if options.is_export and options.archive:
                    self._present = set(self._serials_present(options.archive)) - {None}
        except OutputError as error:
            self.failure = error

    def _serials_present(self, archive: Archive) -> Iterator[int | None]:
        destination = self.options.destination
        for path in destination.path.glob("*.jsonl") if destination.is_folder else [destination.path]:
            with path.open("rb") as lines:
                for line in lines:
                    if self.options.format == "jsonl":
                        with suppress(ValueError, AttributeError):  # a line that we did not write
                            yield serial_of(json.loads(line), archive)
                    elif revision := section_revision(line):
                        yield archive.revisions.serial(*revision)

    def add(self, record: Record, render: Callable[[Record], bytes]) -> None:
        serial = self._serial(record)
        if serial in self._present:
            self.left_alone += 1
            self._mark_delivered([serial])
            return
        is_markdown = self.options.format == "markdown"
        pictures = self._pictures_of(record) if is_markdown or not self.options.archive else {}
        self._pictures += pictures.values()
        self._entries.append(
            OutputEntry(serial, render(with_local_pictures(record, pictures) if is_markdown else record))
        )
        self._bytes += len(self._entries[-1].data)

    @property
    def is_full(self) -> bool:
        return self._bytes >= _BATCH_BYTES

    def before_commit(self) -> None:
        archive, feed = self.options.archive, self.options.feed
        if self._entries and archive and feed and not self.failure:
            archive.outbox.begin_append(feed.number, str(self._path), _size(self._path), self._entries)

    def after_commit(self) -> None:
        if not self._entries:
            return
        entries, pictures, offset = self._entries, self._pictures, _size(self._path)
        self._entries, self._pictures, self._bytes = [], [], 0
        try:
            self._copy_pictures(pictures)
            with writing_to(self.options.destination):
                self._append(b"".join(entry.data for entry in entries))
        except OutputError as error:
            self.failure = error
            try:
                entries = salvage(self._path, offset, entries)
            except OSError:
                return  # the append stays pending, so the next run looks again
        self.written += len(entries)
        if self.options.archive and self.options.feed:
            self.options.archive.outbox.finish_append(self.options.feed.number, entries)

    def _append(self, data: bytes) -> None:
        # Opened for each batch, so that the user may move the file away during a run.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a+b", buffering=0) as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                if file.read(1) != b"\n":  # keep our record off another program's unfinished line
                    file.write(b"\n")
            write_all(file.fileno(), data)
            if self.options.archive:
                os.fsync(file.fileno())
                if not size:
                    sync_folder(self._path.parent)


def recover_appends(archive: Archive) -> list[OutputError]:
    """Record how far a killed run's appends got, also for feeds that this run does not have."""
    errors = []
    for append in archive.outbox.pending_appends():
        try:
            with writing_to(Destination.of(append.path)):
                archive.outbox.finish_append(append.feed, salvage(Path(append.path), append.offset, append.entries))
        except OutputError as error:
            errors.append(error)
    return errors


def salvage(path: Path, offset: int, entries: list[OutputEntry]) -> list[OutputEntry]:
    """The entries that were written completely from `offset` on. A partial one at the file's end is cut off."""
    if _size(path) <= offset:
        return []
    whole: list[OutputEntry] = []
    with path.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            for entry in entries:
                # Searched for, since another program may have appended just before us.
                if (start := content.find(entry.data, offset)) < 0:
                    break
                whole.append(entry)
                offset = start + len(entry.data)
            following = entries[len(whole)].data if len(whole) < len(entries) else b""
            offset += content[offset : offset + 1] == b"\n"  # the newline that `_append` may have added
            tail = content[offset : offset + len(following)]
        if len(tail) < len(following) and following.startswith(tail):
            file.truncate(offset)
        os.fsync(file.fileno())
    return whole


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # writing will say why
        return 0
