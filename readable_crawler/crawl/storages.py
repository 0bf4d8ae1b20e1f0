"""Feed storages for local paths and S3. An address that ends with a slash is a folder."""

import io
import logging
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import IO, Any, Self, cast

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import run_in_thread
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.defer import Deferred

from ..archive.times import unique_name
from ._feeds.outlets import Outlets
from ._feeds.places import OutputError, Place, our_format
from ._feeds.sinks import Sink
from ._feeds.stores import S3Store, writing_to

__all__ = ["LocalFeedStorage", "S3FeedStorage"]

logger = logging.getLogger(__name__)


def _is_news(record: logging.LogRecord) -> bool:
    """Scrapy logs a traceback for a feed that failed. Ours have said why already, in one line."""
    return not (record.exc_info and isinstance(record.exc_info[1], OutputError))


class _WatchedFile(io.RawIOBase):
    """A file for other exporters. It reports its first failed write, where each would log a traceback."""

    def __init__(self, open_file: Callable[[], IO[bytes]], place: Place, outlets: Outlets) -> None:
        self.failure: OutputError | None = None
        self.file: IO[bytes] = io.BytesIO()
        self._place = place
        self._outlets = outlets
        self.attempt(lambda: setattr(self, "file", open_file()))

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if not self.failure:
            self.attempt(lambda: self.file.write(data))
        return len(data)

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            with writing_to(self._place):
                action()
        except OutputError as error:
            self.failure = self.failure or error
            self._outlets.fail(self.failure, stops=True)


class _Storage(ABC):
    explains_failures = True

    def __init__(self, crawler: Crawler, uri: str, feed_options: dict[str, Any] | None = None) -> None:
        self._settings = crawler.settings
        self._outlets = Outlets.of(crawler)
        self._place = Place.of(uri)
        self._options = {} if feed_options is None else feed_options
        logging.getLogger("scrapy.extensions.feedexport").addFilter(_is_news)

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any] | None = None) -> Self:
        return cls(crawler, uri, feed_options)

    def open(self, spider: Spider) -> IO[bytes]:
        form, place = our_format(self._options, self._settings), self._place
        if form and (place.is_folder or (place.is_local and not place.is_stream)):
            return cast(IO[bytes], self._outlets.open_sink(place, form, self._options))
        return cast(IO[bytes], _WatchedFile(self._open_file, place, self._outlets))

    def store(self, file: IO[bytes]) -> Deferred[None]:
        if isinstance(file, Sink):
            return deferred_from_coro(self._outlets.close_sink(file))
        return deferred_from_coro(self._close(cast(_WatchedFile, file)))

    async def _close(self, watched: _WatchedFile) -> None:
        watched.attempt(watched.file.flush)
        try:
            if not watched.failure:
                await self._deliver(watched)
        except OutputError as error:
            self._outlets.fail(error, stops=False)
            raise
        finally:
            watched.attempt(watched.file.close)
        if watched.failure:
            raise watched.failure

    @abstractmethod
    def _open_file(self) -> IO[bytes]: ...

    async def _deliver(self, watched: _WatchedFile) -> None:  # noqa: B027
        """Take the finished file to its place, if it is not there already."""


class LocalFeedStorage(_Storage):
    """For `FEED_STORAGES`, under `""` and `"file"`."""

    def _open_file(self) -> IO[bytes]:
        self._place.path.parent.mkdir(parents=True, exist_ok=True)
        return self._place.path.open("wb" if self._options.get("overwrite") else "ab")


class S3FeedStorage(_Storage):
    """For `FEED_STORAGES`, under `"s3"`. It uploads nothing empty, and replaces an object only with `overwrite`."""

    def _open_file(self) -> IO[bytes]:
        return tempfile.TemporaryFile(prefix="feed-", dir=self._settings["FEED_TEMPDIR"])

    async def _deliver(self, watched: _WatchedFile) -> None:
        # Even without items, most formats write a header or a pair of brackets.
        if not any(slot.storage is self and not slot.itemcount for slot in self._outlets.slots):
            await run_in_thread(self._upload, watched.file)

    def _upload(self, file: IO[bytes]) -> None:
        store = S3Store(self._place, self._settings)
        name = self._place.location.removeprefix(store.prefix)
        if self._place.is_folder:
            name = f"{unique_name()}.{self._options.get('format')}"
        elif not self._options.get("overwrite") and store.exists(name):
            name = f"{PurePosixPath(name).stem}-{unique_name()}{PurePosixPath(name).suffix}"
            logger.warning("%s exists, so this run's items go to %s beside it", self._place, name)
        file.seek(0)
        store.upload(name, file)
