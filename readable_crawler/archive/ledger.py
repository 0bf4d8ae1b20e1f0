"""The SQLite ledger: migrations, transactions and write failures."""

import shlex
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from .errors import ArchiveError, ForeignLedgerError, cause

LEDGER_NAME = "ledger.sqlite"
LEDGER_VERSION = 2  # the highest number under migrations/
APPLICATION_ID = int.from_bytes(b"RdCr")
# Shows one connection as much of version 2 as an export reads.
_AS_VERSION_2 = """
CREATE TEMP TABLE forgotten (article TEXT);
CREATE TEMP VIEW articles AS SELECT *, 'live' AS state FROM main.articles;
CREATE TEMP VIEW urls AS SELECT *, NULL AS new_guid FROM main.urls;
"""

Row = tuple[Any, ...]


class Ledger:
    """Writes gather in one transaction until `commit`, so a crash takes the archive back to a consistent moment.

    The first error is kept in `failure`, and nothing is written after it. Callers, which are spread all over a
    crawl, therefore handle no errors: the run watches `failure` and stops.
    """

    def __init__(self, folder: Path, *, read_only: bool = False, name: str = LEDGER_NAME) -> None:
        self.folder = folder
        self.failure: str | None = None
        self._is_writing = False
        self.before_commit: list[Callable[[], None]] = []
        address = (folder / name).absolute().as_uri() + ("?mode=ro" if read_only else "")
        # A run may hand its last, blocking step to a thread; no two threads ever use the ledger at once.
        self._db = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        try:
            self.version = self._checked_version()
        except BaseException as error:
            self._db.close()
            if is_damage(error):
                raise ArchiveError(_damage_line(folder, error)) from None
            raise

    def _checked_version(self) -> int:
        version, application, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise ForeignLedgerError(f"{self.folder / LEDGER_NAME} belongs to another program")
        if version > LEDGER_VERSION:
            raise ForeignLedgerError(
                f"the archive {self.folder} has format version {version}, and this readable-crawler knows "
                f"versions up to {LEDGER_VERSION}: upgrade readable-crawler"
            )
        return int(version)

    def prepare_for_writing(self, steps: Mapping[int, Callable[[Self], None]], *, upgrade: bool = True) -> None:
        """Upgrade the ledger. Each version's script and step are one transaction, so a kill leaves it as it was.

        Without `upgrade`, only the outbox may be written, and the first release can still use the ledger afterwards.
        """
        self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=OFF")
        self._is_writing = True
        if self.version == 1 and not upgrade:
            self._db.executescript(_AS_VERSION_2)
            return
        for number in range(self.version + 1, LEDGER_VERSION + 1):
            script = (files(__package__) / "migrations" / f"{number}.sql").read_text("utf-8")
            self._db.executescript(
                f"BEGIN; {script}; PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={number}"
            )
            if number in steps:
                steps[number](self)
            if not self.commit():
                raise ArchiveError(self.failure)
            self.version = number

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

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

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
            plain = f"cannot use the archive {self.folder}: {cause(error)}"
            self.failure = _damage_line(self.folder, error) if is_damage(error) else plain
            with suppress(sqlite3.Error):
                self._db.rollback()

    def close(self) -> None:
        if self._is_writing and not self._db.in_transaction:
            # At rest the ledger is one plain file, which a monitor can read without the right to write.
            with suppress(sqlite3.Error):
                self._db.executescript("PRAGMA busy_timeout=0; PRAGMA journal_mode=DELETE")
        self._db.close()


def open_for_reading(folder: Path) -> Ledger:
    """Takes no lock and migrates nothing, so it works while a crawl runs."""
    require_archive(folder)
    try:
        return Ledger(folder, read_only=True)
    except sqlite3.Error as error:
        raise ArchiveError(f"cannot read the archive {folder}: {cause(error)}") from None


def require_archive(folder: Path) -> None:
    require_ledger_for_records(folder)
    if not (folder / LEDGER_NAME).is_file():
        raise ArchiveError(f"{folder} is not an archive: it has no {LEDGER_NAME}")


def require_ledger_for_records(folder: Path) -> None:
    """SQLite would take a missing or empty ledger for a new one, so this is checked before it is opened."""
    path = folder / LEDGER_NAME
    if not (path.is_file() and path.stat().st_size) and any(folder.glob("records/*Z-*.jsonl")):
        problem = f"{path} is empty" if path.exists() else f"the archive {folder} has records but no {LEDGER_NAME}"
        raise ArchiveError(f"{problem}: {repair_advice(folder)}")


def repair_advice(folder: Path) -> str:
    return f"run `readable-crawler verify {shlex.quote(str(folder))} --repair` to rebuild it"


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _damage_line(folder: Path, error: BaseException) -> str:
    return f"{folder / LEDGER_NAME} is damaged ({cause(error)}): {repair_advice(folder)}"
