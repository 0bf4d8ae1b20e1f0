"""The run's temporary database. What grows with the size of a site is kept here, so that memory stays flat."""

import sqlite3
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from ...archive.errors import cause
from ...extraction.urls import url_key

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
-- The links that lay beyond the depth limit, in case their page is found nearer to the start.
CREATE TABLE beyond_depth (source INTEGER, page TEXT, key TEXT, PRIMARY KEY (source, page, key)) WITHOUT ROWID;

-- For `judging.profiles`.
CREATE TABLE profiles (
    number INTEGER PRIMARY KEY, source INTEGER, key TEXT, published TEXT, content INTEGER, template INTEGER,
    profile BLOB, UNIQUE (source, key)
);
CREATE INDEX profiles_by_content ON profiles (source, content);
CREATE INDEX profiles_by_template ON profiles (source, template);
CREATE TABLE lines (source INTEGER, line INTEGER, profile INTEGER, PRIMARY KEY (source, line, profile)) WITHOUT ROWID;
CREATE TABLE aliases (source INTEGER, key TEXT, target TEXT, PRIMARY KEY (source, key)) WITHOUT ROWID;

-- For `judging.held`. The pages stand apart, so that judging does not rewrite them.
CREATE TABLE held (
    number INTEGER PRIMARY KEY, source INTEGER, stage INTEGER, turn REAL, key TEXT,
    is_start INTEGER, is_likely INTEGER, is_repeat INTEGER, reason TEXT, original TEXT
);
CREATE INDEX held_in_turn ON held (source, stage, turn, key);
CREATE TABLE held_pages (number INTEGER PRIMARY KEY, page BLOB);

-- For `judging.positions`.
CREATE TABLE follows (
    source INTEGER, key TEXT, before TEXT, relation INTEGER, rank REAL, place INTEGER, is_entry INTEGER,
    start_place INTEGER DEFAULT 1000000000, PRIMARY KEY (source, key)
) WITHOUT ROWID;
CREATE INDEX followers ON follows (source, before);
CREATE TABLE positions (source INTEGER, key TEXT, position, PRIMARY KEY (source, key)) WITHOUT ROWID;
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

    def is_listed(self, url: str) -> bool:
        """Whether a page, a feed or a sitemap has named this URL."""
        return bool(self.run("SELECT 1 FROM urls WHERE key = ? AND found_on NOT NULL", url_key(url)))

    def close(self) -> None:
        self._db.close()
