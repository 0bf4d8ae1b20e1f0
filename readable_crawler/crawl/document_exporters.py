"""Feed exporters for formats that are written whole, at the end of a run. They hold each article's latest revision."""

import shutil
import tempfile
from abc import abstractmethod
from contextlib import closing
from importlib.util import find_spec
from typing import IO, Any, ClassVar, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter

from ..archive.errors import cause
from ..archive.formats.spool import Spool
from ._feeds.coordinator import FeedCoordinator
from ._feeds.destinations import Destination, OutputError

__all__ = ["AtomExporter", "EpubExporter", "ParquetExporter"]


class _DocumentExporter(BaseItemExporter):
    """If writing fails, the feed's file stays empty, and our storages then leave the destination as it was."""

    can_append: ClassVar[bool] = False

    def __init__(self, crawler: Crawler, file: IO[bytes], *, title: str | None = None, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._file = file
        self._title = title or crawler.settings["READABLE_FEED_TITLE"]
        self._temporary_folder = crawler.settings["FEED_TEMPDIR"]
        self._coordinator = FeedCoordinator.of(crawler)
        uri = next(slot.uri for slot in self._coordinator.slots if slot.file is file)
        self._destination = Destination.of(uri)
        self._spool = Spool()

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        return cls(crawler, file, **options)

    def export_item(self, item: Any) -> None:
        try:
            self._spool.add(dict(item) if isinstance(item, dict) else ItemAdapter(item).asdict())
        except Exception as error:  # Scrapy would only log it
            self._fail(error)

    def finish_exporting(self) -> None:
        try:
            # Zip and Parquet writers need a file that they can seek in.
            with closing(self._spool), tempfile.TemporaryFile(prefix="feed-", dir=self._temporary_folder) as draft:
                self._write(draft)
                draft.seek(0)
                shutil.copyfileobj(draft, self._file)
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._coordinator.fail(OutputError(f"cannot write to {self._destination}: {cause(error)}"), stops=True)

    @abstractmethod
    def _write(self, file: IO[bytes]) -> None: ...


class ParquetExporter(_DocumentExporter):
    """One row an article, in a fixed, flat schema."""

    @staticmethod
    def why_unusable() -> str | None:
        return None if find_spec("pyarrow") else "it needs pyarrow: `pip install pyarrow`, or install the parquet extra"

    def _write(self, file: IO[bytes]) -> None:
        from ..archive.formats.parquet import write_parquet

        write_parquet(self._spool, file)


class EpubExporter(_DocumentExporter):
    """An EPUB 3 book with one chapter an article."""

    def _write(self, file: IO[bytes]) -> None:
        from ..archive.formats.epub import write_epub

        write_epub(self._spool, file, title=self._title, pictures=self._coordinator.picture_folder())


class AtomExporter(_DocumentExporter):
    """An Atom feed with each article's full text."""

    def _write(self, file: IO[bytes]) -> None:
        from ..archive.formats.atom import write_atom

        write_atom(self._spool, file, title=self._title, address=self._destination.address)
