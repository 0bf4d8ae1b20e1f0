"""The run's temporary database. What grows with the size of a site is kept here, so that memory stays flat."""

import sqlite3
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ...archive.errors import cause

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -8000;
-- Every URL that a source has met. `frontier` queues the rows, and `recorder` gives them their outcomes.
CREATE TABLE urls (
    key TEXT, source INTEGER, url TEXT, found_on TEXT,
    role TEXT, depth INTEGER DEFAULT 0, published TEXT, tier INTEGER, marks INTEGER DEFAULT 0, age REAL, place INTEGER,
    state INTEGER, reason TEXT, id TEXT,
    PRIMARY KEY (key, source)
) WITHOUT ROWID;
CREATE INDEX queue ON urls (source, state, tier, age, place);
BEGIN;
"""


class State(IntEnum):
    """Where a URL stands in this run. If several things happen to one URL, the highest counts."""

    OPEN = 0
    SKIPPED = 1
    FAILED = 2
    DROPPED = 3
    REDIRECT = 4
    LISTING = 5
    WAITING = 6
    PART = 7
    KNOWN = 8
    STORED = 9


class ScratchDatabase:
    """The first error is kept in `failure`, and every later query is empty. The spider watches for it and stops."""

    def __init__(self) -> None:
        self.failure: str | None = None
        # With no name, SQLite makes a file only once its cache is full, and unlinks it at once.
        self._db = sqlite3.connect("", isolation_level=None)
        self._db.executescript(_SCHEMA)

    def rows(self, sql: str, *values: Any) -> Iterator[Any]:
        try:
            if not self.failure:
                yield from self._db.execute(sql, values)
        except sqlite3.Error as error:
            self.failure = f"cannot use the folder for temporary files: {cause(error)}"

    def run(self, sql: str, *values: Any) -> Any:
        """Run a statement, and give its first row, if it has one."""
        return next(self.rows(sql, *values), None)

    def close(self) -> None:
        self._db.close()
