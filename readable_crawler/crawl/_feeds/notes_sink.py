"""A folder of Markdown notes, on disk or in S3, that the user may edit and prune."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...archive.errors import ArchiveError
from ...archive.note_edits import read_unedited
from ...archive.notes import (
    is_named_by_path,
    is_note_of,
    note,
    note_name,
    short_id,
    short_id_in,
    site_folder,
    with_short_id,
)
from ...archive.pictures import with_local_pictures
from ...archive.records import Record
from .destinations import OutputError
from .sinks import SinkOptions, StoreSink
from .stores import Store

_BATCH_NOTES = 100


@dataclass(frozen=True, slots=True)
class _PendingNote:
    record: Record
    serial: int | None
    name: str
    was_delivered: bool  # so if it is missing, the user has deleted it
    pictures: dict[str, str]


class NotesSink(StoreSink):
    def __init__(self, options: SinkOptions, store: Store) -> None:
        super().__init__(options, store)
        self._waiting: list[_PendingNote] = []
        # Where the ledger knows the folder it knows the names too, and listing a large folder each night is spared.
        self._lists_folder = options.is_export or not options.feed or options.feed.is_new
        self._existing: dict[str, dict[str, str]] = {}  # by site, then short id
        self._listing_lock = threading.Lock()
        self._started: set[int] = set()
        self._path_owners: dict[int, int] = {}  # hashes: of a name in lower case, and of its article's id
        if options.is_export and options.archive and options.feed:
            try:
                if options.overwrite or not any(name.endswith(".md") for name in store.names("")):
                    options.archive.outbox.forget_notes(options.feed.number)
            except OutputError as error:
                self.failure = error

    def add(self, record: Record, render: Callable[[Record], bytes]) -> None:
        archive, feed, serial = self.options.archive, self.options.feed, self._serial(record)
        known = archive.outbox.note_name(feed.number, record["id"]) if archive and feed and serial else None
        name = known or note_name(self._first_revision(record) if serial else record)
        if archive and serial and archive.is_gone(record["id"]):
            record = record | {"state": "gone"}
        self._waiting.append(_PendingNote(record, serial, name, bool(known), self._pictures_of(record)))

    def _first_revision(self, record: Record) -> Record:
        """The first revision names the note, so that a later title changes no name, even in another folder."""
        archive = self.options.archive
        if archive and record["revision"] > 1 and (first := archive.revisions.serial(record["id"], 1)):
            with suppress(ArchiveError):
                return archive.revisions.record(first)
        return record

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= _BATCH_NOTES

    def after_commit(self) -> None:
        for waiting in self._waiting:
            # One article always uses the same thread, so its revisions stay in order. So do clashing names.
            self._start(partial(self._deliver, waiting), hash(short_id_in(waiting.name.casefold())))
        self._waiting = []

    def _deliver(self, pending: _PendingNote) -> Callable[[], None]:
        name, may_exist = pending.name, True
        if self._lists_folder and not pending.was_delivered:
            found = self._find_existing(pending.record)
            name, may_exist = found or name, bool(found) or hash(name) in self._started
            self._started.add(hash(name))
        if is_named_by_path(pending.record):
            name, existing = self._own_name(pending, name)
        else:
            existing = self._store.get(name) if may_exist else None
        unedited = read_unedited(existing) if existing is not None else None
        if existing is None:
            writes = not pending.was_delivered
        else:
            writes = unedited is not None and self._may_replace(pending.record, unedited.properties)
        if writes:
            self._copy_pictures(list(pending.pictures.values()))
            local = with_local_pictures(pending.record, pending.pictures, "../" * name.count("/"))
            data = note(local, unedited.additions if unedited else {})
            if writes := data != existing:
                self._store.put(name, data)
        is_behind = existing is not None and unedited is None and pending.was_delivered and not self.options.is_export
        return partial(self._record_result, pending, name, written=writes, is_behind=is_behind)

    def _own_name(self, pending: _PendingNote, name: str) -> tuple[str, bytes | None]:
        """A name from a URL's path, with the short id if another page has it, and the note that is there."""
        record, existing = pending.record, self._store.get(name)
        owner = self._path_owners.setdefault(hash(name.casefold()), hash(record["id"]))
        if is_note_of(record, existing) if existing else owner == hash(record["id"]):
            return name, existing
        if pending.was_delivered:  # the user has deleted it, and the file is another page's
            return name, None
        name = with_short_id(name, record)
        return name, self._store.get(name)

    def _find_existing(self, record: Record) -> str | None:
        """An earlier note of this article, whatever title and date it had then."""
        site = site_folder(record)
        with self._listing_lock:
            if site not in self._existing:
                names = self._store.names(f"{site}/")
                self._existing[site] = {short_id_in(name): name for name in names if name.endswith(".md")}
        return self._existing[site].get(short_id(record))

    def _may_replace(self, record: Record, properties: dict[str, Any]) -> bool:
        """Without an archive there are no revisions and the note is the only copy, so it stays unless told."""
        revision, old_revision = record.get("revision", 1), properties.get("revision", 1)
        rewrites = self.options.overwrite or self.options.reextracted
        # Revisions of one archive are ordered by their numbers, whatever the clock said.
        if "revision" in record and record.get("first_seen") == properties.get("first_seen"):
            has_other_state = record.get("state") != properties.get("state")
            return bool(revision > old_revision or (revision == old_revision and (rewrites or has_other_state)))
        if "revision" not in record and "revision" not in properties and rewrites:
            return True
        fresh, old = (str(record.get("fetched_at", "")), revision), (properties.get("fetched_at", ""), old_revision)
        if rewrites:
            return fresh >= old
        if "revision" in record:
            return revision > 1 and fresh > old
        return properties.get("complete") is False and record.get("complete") is True

    def _record_result(self, pending: _PendingNote, name: str, *, written: bool, is_behind: bool) -> None:
        self.written += written
        self.left_alone += not written
        if is_behind:
            self.edited_notes.append(f"{str(self.options.destination).rstrip('/')}/{name}")
        if pending.serial and self.options.archive and self.options.feed:
            self.options.archive.outbox.remember_note(self.options.feed.number, pending.record["id"], name)
            self._mark_delivered([pending.serial])
