"""Bring the search index up to date with the ledger."""

import os
from collections.abc import Callable

from ..errors import ArchiveError
from .index import INDEX_NAME, Position, SearchIndex
from .stored import StoredArticles

Progress = Callable[[int, int], None]  # is told how many revisions have been indexed, and of how many

_BATCH = 500  # revisions in one transaction; an interrupted build goes on after its last batch


def open_index(stored: StoredArticles, *, discard: bool = False) -> SearchIndex:
    """The archive's own index. Where that can be neither used as it is nor written, a temporary one."""
    folder, path = stored.folder, stored.folder / INDEX_NAME
    if os.access(folder, os.W_OK) and (not path.exists() or os.access(path, os.W_OK)):
        if discard:
            path.unlink(missing_ok=True)
        return SearchIndex(folder)
    if not discard and os.access(path, os.R_OK):
        index = SearchIndex(folder)
        if _reaches(index.position(), stored.last_serial(), stored):
            return index
        index.close()
    return SearchIndex(None)


def update_index(index: SearchIndex, stored: StoredArticles, progress: Progress | None) -> list[str]:
    """Index what is new. Returns a line for each file whose records cannot be read, and are left out."""
    last, first = stored.last_serial(), None
    while not _reaches(index.position(), last, stored):
        with index.writing():
            at = index.position()  # another process may have moved it
            if not (at and _reaches(at, 0, stored)):
                index.clear()
                at = Position(0, "")
            first = at.serial if first is None else first
            end = max(at.serial, min(at.serial + _BATCH, stored.last_serial()))
            for serial in stored.latest_between(at.serial, end):
                try:
                    index.add(serial, stored.record(serial))
                except ArchiveError:
                    index.set_unreadable(serial, True)
            index.move_to(_position(stored, end))
        last = min(last, stored.last_serial())
        if progress:
            progress(min(end, last) - first, last - first)
    return _retry_unreadable(index, stored)


def _retry_unreadable(index: SearchIndex, stored: StoredArticles) -> list[str]:
    """Their files may have been restored."""
    problems: dict[str, None] = {}
    for serial in index.unreadable():
        try:
            record = stored.record(serial) if stored.latest_between(serial - 1, serial) else None
        except ArchiveError as error:
            problems[str(error)] = None
            continue
        with index.writing():
            if record:
                index.add(serial, record)
            index.set_unreadable(serial, False)
    return list(problems)


def _position(stored: StoredArticles, serial: int) -> Position:
    return Position(serial, stored.fingerprint(serial))


def _reaches(position: Position | None, serial: int, stored: StoredArticles) -> bool:
    """Whether an index at this position was made from this ledger, and has got as far as the serial number."""
    return position is not None and position.serial >= serial and position == _position(stored, position.serial)
