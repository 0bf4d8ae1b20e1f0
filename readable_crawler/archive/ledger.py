"""The SQLite ledger: migrations, transactions and write failures."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from .errors import ArchiveError, cause

LEDGER_NAME = "ledger.sqlite"
LEDGER_VERSION = 2  # the highest number under migrations/
APPLICATION_ID = int.from_bytes(b"RdCr")

Row = tuple[Any, ...]


class Ledger:
    """Writes gather in one transaction until `commit`, so a crash takes the archive back to a consistent moment.

    The first error is kept in `failure`, and nothing is written after it. Callers, which are spread all over a
    crawl, therefore handle no errors: the run watches `failure` and stops.
    """

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.folder = folder
        self.failure: str | None = None
        self._read_only = read_only
        self.before_commit: list[Callable[[], None]] = []
        address = (folder / LEDGER_NAME).absolute().as_uri() + ("?mode=ro" if read_only else "")
        # A run may hand its last, blocking step to a thread; no two threads ever use the ledger at once.
        self._db = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        try:
            version = self._checked_version()
            if not read_only:
                self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=OFF")
                self._migrate(version)
        except BaseException:
            self._db.close()
            raise

    def _checked_version(self) -> int:
        version, application, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise ArchiveError(f"{self.folder / LEDGER_NAME} belongs to another program")
        if version > LEDGER_VERSION:
            raise ArchiveError(
                f"the archive {self.folder} has format version {version}, and this readable-crawler knows "
                f"versions up to {LEDGER_VERSION}: upgrade readable-crawler"
            )
        return int(version)

    def _migrate(self, version: int) -> None:
        for number in range(version + 1, LEDGER_VERSION + 1):
            script = (files(__package__) / "migrations" / f"{number}.sql").read_text("utf-8")
            self._db.executescript(
                f"BEGIN; {script}; PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={number}; COMMIT"
            )

    def rows(self, sql: str, *values: Any) -> list[Row]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            self.fail(error)
            return []

    def row(self, sql: str, *values: Any) -> Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def write(self, sql: str, *values: Any) -> None:
        self.write_many(sql, [values])

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        if self.failure:
            return
        try:
            if not self._db.in_transaction:
                self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany(sql, rows)
        except sqlite3.Error as error:
            self.fail(error)

    def fact(self, name: str) -> Any:
        return self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: str | int) -> None:
        self.write("REPLACE INTO facts VALUES (?, ?)", name, value)

    def commit(self) -> bool:
        """Whether all that was written so far is now on disk."""
        if not self.failure and self._db.in_transaction:
            try:
                for prepare in self.before_commit:
                    prepare()
                if not self.failure:
                    self._db.execute("COMMIT")
            except (OSError, sqlite3.Error) as error:
                self.fail(error)
        return not self.failure

    def fail(self, error: BaseException) -> None:
        if not self.failure:
            self.failure = f"cannot use the archive {self.folder}: {cause(error)}"
            with suppress(sqlite3.Error):
                self._db.rollback()

    def close(self) -> None:
        if not self._read_only and not self._db.in_transaction:
            # At rest the ledger is one plain file, which a monitor can read without the right to write.
            with suppress(sqlite3.Error):
                self._db.executescript("PRAGMA busy_timeout=0; PRAGMA journal_mode=DELETE")
        self._db.close()


def require_archive(folder: Path) -> None:
    if not (folder / LEDGER_NAME).is_file():
        raise ArchiveError(f"{folder} is not an archive: it has no {LEDGER_NAME}")
