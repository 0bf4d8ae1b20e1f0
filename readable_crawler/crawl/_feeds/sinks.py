"""Sinks: buffers that our exporters write to, and that pass items on only after the archive has committed them."""

import asyncio
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...archive.archive import Archive
from ...archive.outbox import OutputEntry, RegisteredFeed
from ...archive.pictures import picture_paths
from ...archive.records import Record
from ...archive.times import unique_name
from .destinations import Destination, OutputError
from .stores import Store

PART_BYTES = 8 * 2**20
PART_SECONDS = 300


@dataclass(frozen=True, kw_only=True, slots=True)
class SinkOptions:
    destination: Destination
    format: str
    overwrite: bool = False
    archive: Archive | None = None
    feed: RegisteredFeed | None = None  # with an archive
    is_export: bool = False  # an export, which adds whatever the destination lacks
    reextracted: bool = False  # the records have been extracted anew
    picture_folder: Callable[[], Path]


class Sink(ABC):
    """A checkpoint calls `before_commit`, commits the archive, then calls `after_commit`.

    After a failure a sink takes nothing more. What it did not deliver stays in the outbox for the next run.
    """

    max_jobs = 200

    def __init__(self, options: SinkOptions, threads: int) -> None:
        self.options = options
        self.failure: OutputError | None = None
        self.closing = False
        self.written = 0
        self.left_alone = 0
        self.edited_notes: list[str] = []  # those that a newer revision could not replace
        self._queues = [ThreadPoolExecutor(1, "readable-feed") for _ in range(threads)]
        self._jobs: dict[Future[Callable[[], None] | None], None] = {}

    @abstractmethod
    def add(self, record: Record, render: Callable[[Record], bytes]) -> None:
        """Take an item. `render` gives its bytes in a feed that holds many."""

    @property
    @abstractmethod
    def is_full(self) -> bool:
        """Whether its buffer is large enough to trigger a checkpoint before the next scheduled one."""

    def before_commit(self) -> None:
        for job in [job for job in self._jobs if job.done()]:
            del self._jobs[job]
            if record_result := job.result():
                record_result()

    @abstractmethod
    def after_commit(self) -> None: ...

    async def wait(self, max_jobs: int) -> None:
        """Wait until no more than this many jobs are left."""
        while len(running := [job for job in self._jobs if not job.done()]) > max_jobs:
            await asyncio.wrap_future(running[len(running) - max_jobs - 1])

    def shut_down(self) -> None:
        for queue in self._queues:
            queue.shutdown(wait=False)

    def _start(self, work: Callable[[], Callable[[], None] | None], queue: int) -> None:
        """Run `work` in a thread, after the queue's earlier work. What it returns is called at a later checkpoint."""

        def guarded() -> Callable[[], None] | None:
            try:
                return None if self.failure else work()
            except OutputError as error:
                self.failure = self.failure or error
            except Exception as error:  # a user's unusual item must not be lost silently
                self.failure = self.failure or OutputError(f"cannot write to {self.options.destination}: {error!r}")
            return None

        self._jobs[self._queues[queue % len(self._queues)].submit(guarded)] = None

    def _serial(self, record: Record) -> int | None:
        archive = self.options.archive
        return serial_of(record, archive) if archive and self.options.feed else None

    def _mark_delivered(self, serials: list[int | None]) -> None:
        if self.options.archive and self.options.feed:
            self.options.archive.outbox.mark_delivered(self.options.feed.number, serials)


class StoreSink(Sink):
    """A sink that writes files, and copies their pictures beside them."""

    def __init__(self, options: SinkOptions, store: Store) -> None:
        super().__init__(options, store.threads)
        self._store = store
        self._picture_locks = [threading.Lock() for _ in range(4 * store.threads)]
        self._copied_pictures: set[int] = set()

    def _pictures_of(self, record: Record) -> dict[str, str]:
        paths = picture_paths(record)
        return {url: path for url, path in paths.items() if (self.options.picture_folder() / path).exists()}

    def _copy_pictures(self, paths: list[str]) -> None:
        for path in paths:
            with self._picture_locks[hash(path) % len(self._picture_locks)], suppress(FileNotFoundError):
                if hash(path) not in self._copied_pictures and not self._store.exists(path):
                    self._store.put(path, (self.options.picture_folder() / path).read_bytes())
                self._copied_pictures.add(hash(path))


def serial_of(record: Mapping[str, Any], archive: Archive) -> int | None:
    """Looked up by the record's fields, since a user's pipeline may have replaced the item itself."""
    article_id, revision = record.get("id"), record.get("revision")
    return (
        archive.revisions.serial(article_id, revision)
        if isinstance(article_id, str) and isinstance(revision, int)
        else None
    )


class PartsSink(StoreSink):
    """JSON Lines under an S3 prefix, in parts whose names no other run shares."""

    max_jobs = 2

    def __init__(self, options: SinkOptions, store: Store) -> None:
        super().__init__(options, store)
        self._run = unique_name()
        self._parts = 0
        self._entries: list[OutputEntry] = []
        self._pictures: list[str] = []
        self._bytes = 0
        self._started = 0.0

    def add(self, record: Record, render: Callable[[Record], bytes]) -> None:
        if not self._entries:
            self._started = time.monotonic()
        self._entries.append(OutputEntry(self._serial(record), render(record)))
        self._bytes += len(self._entries[-1].data)
        if not self.options.archive:  # nothing else would keep them
            self._pictures += self._pictures_of(record).values()

    @property
    def is_full(self) -> bool:
        return self._bytes >= PART_BYTES

    def after_commit(self) -> None:
        if not self._entries or not (self.is_full or self.closing or time.monotonic() - self._started > PART_SECONDS):
            return
        self._parts += 1
        name, pictures = f"{self._run}-{self._parts:05}.jsonl", self._pictures
        data, serials = b"".join(entry.data for entry in self._entries), [entry.serial for entry in self._entries]
        self._entries, self._pictures, self._bytes = [], [], 0

        def record_result() -> None:
            self.written += len(serials)
            self._mark_delivered(serials)

        def upload() -> Callable[[], None]:
            self._copy_pictures(pictures)
            self._store.put(name, data)
            return record_result

        self._start(upload, self._parts % self.max_jobs)
