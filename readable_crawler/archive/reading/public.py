"""`open_archive`: an archive's records, from Python."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from ...extraction.errors import UsageError
from .reader import ArchiveReader
from .selection import Selection
from .terms import Query


def open_archive(path: str | os.PathLike[str]) -> "OpenArchive":
    """Open an archive for reading. A crawl may be using it. Close it, or use it in a `with` statement."""
    return OpenArchive(Path(path))


class OpenArchive:
    """Every method gives JSON records as dicts.

    A selection is any of `site`, `under`, `language`, `tag`, `state`, `match`, `limit`, `published_since`,
    `published_until` and `since`.
    """

    def __init__(self, folder: Path) -> None:
        self._open_reader: ArchiveReader | None = ArchiveReader(folder)

    def articles(self, **selection: Any) -> Iterator[dict[str, Any]]:
        """The latest revision of each selected article, newest first."""
        serials = self._reader.newest(Selection.parse(selection))
        self._warn_of_problems()
        return (self._reader.stored.record(serial) for serial in serials)

    def search(self, words: str, **selection: Any) -> Iterator[dict[str, Any]]:
        """The selected articles that have all the words, best first. Each record also has a `snippet`."""
        query = Query.parse(str(words))
        serials = self._reader.best(query, Selection.parse(selection))
        self._warn_of_problems()
        return (hit.record | {"snippet": str(hit.snippet)} for hit in self._reader.hits(serials, query))

    def get(self, id_or_url: str, revision: int | None = None) -> dict[str, Any] | None:
        """An article's latest revision, or the one with this number. None if the archive has no such."""
        if not isinstance(revision, int | None):
            raise UsageError(f"revision must be a whole number, not {revision!r}")
        stored = self._reader.stored
        serial = (article_id := stored.find_id(str(id_or_url))) and stored.serial(article_id, revision)
        return stored.record(serial) if serial else None

    def revisions(self, id_or_url: str) -> Iterator[dict[str, Any]]:
        """All of an article's revisions, oldest first. There are none if the archive lacks the article."""
        stored = self._reader.stored
        article_id = stored.find_id(str(id_or_url))
        return (stored.record(each.serial) for each in (stored.history(article_id) if article_id else ()))

    def close(self) -> None:
        if self._open_reader:
            self._open_reader.close()
        self._open_reader = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _reader(self) -> ArchiveReader:
        if not self._open_reader:
            raise UsageError("the archive has been closed")
        return self._open_reader

    def _warn_of_problems(self) -> None:
        for line in self._reader.problems:
            warnings.warn(f"some articles are left out: {line}", RuntimeWarning, stacklevel=3)
