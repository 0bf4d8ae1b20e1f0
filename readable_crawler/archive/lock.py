"""A lock that allows one writing process in an archive."""

import sqlite3
from contextlib import closing
from pathlib import Path

from .errors import ArchiveBusyError

_PROBE_SECONDS = 0.2  # ample for `is_locked` to let go


def lock(folder: Path) -> sqlite3.Connection:
    """Hold the archive until the result is closed.

    The lock is SQLite's, on an empty file: it works on every system, ends with the process however that ends,
    and is not inherited by worker processes.
    """
    held_lock = sqlite3.connect(folder / "lock", timeout=_PROBE_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        held_lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held_lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise ArchiveBusyError(f"the archive {folder} is busy: another run is using it") from None
        raise
    return held_lock


def is_locked(folder: Path) -> bool:
    try:
        with closing(sqlite3.connect((folder / "lock").absolute().as_uri() + "?mode=ro", uri=True, timeout=0)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
