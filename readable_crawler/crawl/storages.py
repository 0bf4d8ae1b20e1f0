"""Feed storages for local paths, S3 and FTP. An address that ends with a slash is a folder."""

import io
import logging
import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self, cast

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import run_in_thread
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.defer import Deferred

from ..archive.files import draft_of
from ..archive.times import unique_name
from ._context import RunContext
from ._feeds.appending import holds_no_items, is_document, why_not_appendable
from ._feeds.checks import check_placeholders
from ._feeds.coordinator import FeedCoordinator
from ._feeds.destinations import Destination, OutputError, own_format
from ._feeds.ftp import FtpFile
from ._feeds.sinks import Sink
from ._feeds.stores import S3Store, writing_to

__all__ = ["FtpFeedStorage", "LocalFeedStorage", "S3FeedStorage"]

logger = logging.getLogger(__name__)


def _is_unreported(record: logging.LogRecord) -> bool:
    """Scrapy logs a traceback for a feed that failed. Ours have said why already, in one line."""
    return not (record.exc_info and isinstance(record.exc_info[1], OutputError))


class _WatchedFile(io.RawIOBase):
    """A file for exporters that are not ours. It reports its first failed write, where each would log a traceback."""

    def __init__(
        self, open_file: Callable[[], IO[bytes]], destination: Destination, coordinator: FeedCoordinator
    ) -> None:
        self.failure: OutputError | None = None
        self.file: IO[bytes] = io.BytesIO()
        self._destination = destination
        self._coordinator = coordinator
        self.attempt(lambda: setattr(self, "file", open_file()))

    @property
    def name(self) -> object:
        return getattr(self.file, "name", None)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if not self.failure:
            self.attempt(lambda: self.file.write(data))
        return len(data)

    def flush(self) -> None:
        if not self.failure and not self.file.closed:
            self.attempt(self.file.flush)

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            with writing_to(self._destination):
                action()
        except OutputError as error:
            self.failure = self.failure or error
            self._coordinator.fail(self.failure, stops=True)


class _Storage(ABC):
    explains_failures = True

    def __init__(self, crawler: Crawler, uri: str, feed_options: dict[str, Any] | None = None) -> None:
        self._settings = crawler.settings
        self._coordinator = FeedCoordinator.of(crawler)
        self._destination = Destination.of(uri)
        self._options = {} if feed_options is None else feed_options
        logging.getLogger("scrapy.extensions.feedexport").addFilter(_is_unreported)
        self._holds_records = RunContext.of(crawler).has_summary  # a user's spider may yield any fields
        # Scrapy first builds each storage with its URI unfilled, once the spider is complete and before it runs.
        if crawler.spider:
            check_placeholders(uri, self._options, crawler.spider)

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any] | None = None) -> Self:
        return cls(crawler, uri, feed_options)

    def open(self, spider: Spider) -> IO[bytes]:
        feed_format, destination = own_format(self._options, self._settings), self._destination
        if feed_format and (destination.is_folder or (destination.is_local and not destination.is_stream)):
            return cast(IO[bytes], self._coordinator.open_sink(destination, feed_format, self._options))
        return cast(IO[bytes], _WatchedFile(self._open_file, destination, self._coordinator))

    def store(self, file: IO[bytes]) -> Deferred[None]:
        if isinstance(file, Sink):
            return deferred_from_coro(self._coordinator.close_sink(file))
        return deferred_from_coro(self._close(cast(_WatchedFile, file)))

    async def _close(self, watched: _WatchedFile) -> None:
        watched.flush()
        try:
            if not watched.failure:
                self._check_whole(watched.file)
                await self._deliver(watched)
        except OutputError as error:
            self._coordinator.fail(error, stops=False)
            raise
        finally:
            watched.attempt(watched.file.close)
            self._clean_up()
        if watched.failure:
            raise watched.failure

    @property
    def _is_document(self) -> bool:
        """Whether the feed is written whole, and so may take the place of another only once it is complete."""
        return is_document(self._options, self._settings) and not self._destination.is_stream

    @property
    def _has_items(self) -> bool:
        return not any(slot.storage is self and not slot.itemcount for slot in self._coordinator.slots)

    @property
    def _may_replace(self) -> bool:
        return bool(self._options.get("overwrite")) and not (self._is_document and self._coordinator.is_cut_short)

    def _check_whole(self, file: IO[bytes]) -> None:
        """An export can be run again. What a crawl has fetched is kept, beside the file that it was to replace."""
        if self._is_document and (not file.tell() or (self._coordinator.is_export and self._coordinator.is_cut_short)):
            raise OutputError(f"{self._destination} was not written, as it would not have been whole")

    def _name_beside(self, name: str) -> str:
        """For a file that can be neither appended to nor replaced."""
        beside = f"{PurePosixPath(name).stem}-{unique_name()}{PurePosixPath(name).suffix}"
        logger.warning("%s exists, so this run's items go to %s beside it", self._destination, beside)
        return beside

    @abstractmethod
    def _open_file(self) -> IO[bytes]: ...

    async def _deliver(self, watched: _WatchedFile) -> None:  # noqa: B027
        """Take the finished file to its destination, if it is not there already."""

    def _clean_up(self) -> None:  # noqa: B027
        """Remove what `_open_file` made and `_deliver` did not take."""


class LocalFeedStorage(_Storage):
    """For `FEED_STORAGES`, under `""` and `"file"`. A file that appending would spoil is left as it is."""

    def _open_file(self) -> IO[bytes]:
        path = self._destination.path
        path.parent.mkdir(parents=True, exist_ok=True)
        if self._is_document:
            return self._draft.open("wb")
        if self._options.get("overwrite") or (holds_no_items(path) and path.stat().st_size):
            return path.open("wb")
        if why_not_appendable(self._options, self._settings, path, holds_records=self._holds_records):
            path = path.with_name(self._name_beside(path.name))
        return path.open("ab")

    @property
    def _draft(self) -> Path:
        return draft_of(self._destination.path)

    async def _deliver(self, watched: _WatchedFile) -> None:
        path = self._destination.path
        # A night without articles does not empty the file.
        if not self._is_document or (path.exists() and not (self._has_items or self._coordinator.is_export)):
            return
        with writing_to(self._destination):
            await run_in_thread(os.fsync, watched.file.fileno())
            watched.file.close()
            is_free = self._may_replace or not path.exists() or holds_no_items(path)
            self._draft.replace(path if is_free else path.with_name(self._name_beside(path.name)))

    def _clean_up(self) -> None:
        if self._is_document:
            with suppress(OSError):
                self._draft.unlink()


class _RemoteStorage(_Storage):
    """Writes to a temporary file, and uploads that at the end unless it holds no item."""

    def _open_file(self) -> IO[bytes]:
        return tempfile.TemporaryFile(prefix="feed-", dir=self._settings["FEED_TEMPDIR"])

    async def _deliver(self, watched: _WatchedFile) -> None:
        # Even without items, most formats write a header or a pair of brackets.
        if self._has_items:
            await run_in_thread(self._upload, watched.file)

    @abstractmethod
    def _upload(self, file: IO[bytes]) -> None: ...


class S3FeedStorage(_RemoteStorage):
    """For `FEED_STORAGES`, under `"s3"`. It replaces an object only with `overwrite`."""

    def _upload(self, file: IO[bytes]) -> None:
        store = S3Store(self._destination, self._settings)
        name = self._destination.location.removeprefix(store.prefix)
        if self._destination.is_folder:
            name = f"{unique_name()}.{self._options.get('format')}"
        elif not self._may_replace and store.exists(name):
            name = self._name_beside(name)
        file.seek(0)
        store.upload(name, file)


class FtpFeedStorage(_RemoteStorage):
    """For `FEED_STORAGES`, under `"ftp"` and `"ftps"`. Scrapy's own replaces the file even without `overwrite`."""

    def _upload(self, file: IO[bytes]) -> None:
        remote = FtpFile(self._destination, self._settings)
        if self._may_replace or not remote.exists():
            remote.upload(file, remote.name, append=False)
        elif why_not_appendable(self._options, self._settings):
            remote.upload(file, self._name_beside(remote.name), append=False)
        else:
            remote.upload(file, remote.name, append=True)
