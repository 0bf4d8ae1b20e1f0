"""The one interface through which commands, the web reader and `open_archive` read an archive."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..errors import ArchiveError, cause
from ..ledger import is_damage
from ..records import Record
from .index import INDEX_NAME, Filter, SearchIndex, Summary, body_text
from .indexing import Progress, open_index, update_index
from .selection import Selection
from .snippets import Snippet, make_snippet
from .stored import StoredArticles
from .terms import Query

_T = TypeVar("_T")
_MOST_FACETS = 200


class Hit(NamedTuple):
    summary: Summary
    record: Record
    snippet: Snippet


class ArchiveReader:
    """Each call sees what has been committed by then. Only listing and search use the index."""

    def __init__(self, folder: Path, progress: Progress | None = None) -> None:
        self.stored = StoredArticles(folder)
        self.problems: list[str] = []  # why the last listing or search may lack articles
        self._progress = progress
        self._index: SearchIndex | None = None

    def close(self) -> None:
        self.stored.close()
        if self._index:
            self._index.close()
            self._index = None

    def newest(self, selection: Selection) -> list[int]:
        """The serial numbers of the selected articles' latest revisions, by date of publication or else first fetch."""
        return self._ask(lambda index: index.newest(self._filter(selection)))

    def best(self, query: Query, selection: Selection) -> list[int]:
        """Like `newest`, but only those that match, and by rank."""
        return self._ask(lambda index: index.best(query, self._filter(selection)))

    def summaries(self, serials: list[int]) -> Iterator[Summary]:
        return filter(None, map(self._summary, serials))

    def hits(self, serials: list[int], query: Query) -> Iterator[Hit]:
        for serial in serials:
            if summary := self._summary(serial):
                record = self.stored.record(serial)
                yield Hit(summary, record, _snippet(record, query))

    def facets(self) -> dict[str, list[tuple[str, int]]]:
        return self._ask(lambda index: index.facets(self._filter(Selection()), _MOST_FACETS))

    def selected_revisions(self, selection: Selection, *, latest: bool) -> Iterator[int]:
        """The selected articles' revisions in the order of storing. Here `since` applies to each revision."""
        if selection == Selection(since=selection.since):
            return self.stored.serials(selection.since, latest=latest)
        return self.stored.serials(selection.since, latest=latest, of=set(self.newest(selection)))

    def _summary(self, serial: int) -> Summary | None:
        summary = self._ask(lambda index: index.summary(serial), update=False)
        return summary and replace(summary, state=self.stored.state(summary.id))

    def _filter(self, selection: Selection) -> Filter:
        return Filter(selection, self.stored.forgotten(), self.stored.gone() if selection.state else [])

    def _ask(self, question: Callable[[SearchIndex], _T], *, update: bool = True, discard: bool = False) -> _T:
        try:
            self._index = self._index or open_index(self.stored, discard=discard)
            if update:
                self.problems = update_index(self._index, self.stored, self._progress)
            return question(self._index)
        except (sqlite3.Error, OSError) as error:
            if self._index:
                self._index.close()
                self._index = None
            if is_damage(error) and not discard:
                return self._ask(question, discard=True)
            path = self.stored.folder / INDEX_NAME
            raise ArchiveError(f"cannot use the search index {path}, which is safe to delete: {cause(error)}") from None


def _snippet(record: Record, query: Query) -> Snippet:
    """From the text; or, if only that has a match, from the metadata."""
    metadata = record["metadata"]
    about = " · ".join(filter(None, (metadata.get("author"), metadata.get("description"), *metadata.get("tags", ()))))
    snippets = [make_snippet(text, query) for text in (body_text(record), about, record["title"] or "")]
    return next((each for each in snippets if any(piece.is_match for piece in each.pieces)), snippets[0])
