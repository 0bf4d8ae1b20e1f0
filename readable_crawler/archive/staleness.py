"""Notice a ledger that is older than the archive's files, as one restored from a backup is.

Writing with such a ledger would store articles twice, and could cut committed records off a file.
"""

from contextlib import suppress
from pathlib import Path

from .errors import ArchiveError
from .files import write_whole
from .ledger import LEDGER_NAME, Ledger, repair_advice
from .segments import RECORD_FILES, segment_files

# Written after each commit that adds revisions, so it is never ahead of a current ledger.
LAST_SERIAL_NAME = "last-serial"


def note_last_serial(folder: Path, serial: int) -> None:
    with suppress(OSError):  # a value that lags only weakens the check
        write_whole(folder / LAST_SERIAL_NAME, b"%d\n" % serial, sync=False)


def require_current(ledger: Ledger) -> None:
    if sign := sign_of_age(ledger):
        name = ledger.folder / LEDGER_NAME
        raise ArchiveError(f"{name} is older than the rest of the archive ({sign}): {repair_advice(ledger.folder)}")


def sign_of_age(ledger: Ledger) -> str | None:
    """Evidence that the files hold committed records that the ledger does not know, or None."""
    folder = ledger.folder
    rows = ledger.rows("SELECT path, length, open FROM segments") if ledger.version else []
    segments = {name: (length, is_open) for name, length, is_open in rows}
    last_noted = _last_noted_serial(folder)
    for name in segment_files(folder, RECORD_FILES):
        if name not in segments:  # the ledger learns of a file before it is created
            return f"it does not know {name}"
        length, is_open = segments[name]
        # Version 1 noted no serial. But its run left a report only if it was not killed.
        if (
            is_open
            and last_noted is None
            and (folder / name).stat().st_size > length
            and _has_later_report(folder, name)
        ):
            return f"it knows only part of {name}"
    known = (ledger.version and ledger.value("SELECT max(serial) FROM revisions")) or 0
    if ledger.failure:
        raise ArchiveError(ledger.failure)
    return f"it knows {known:,} of {last_noted:,} revisions" if segments and last_noted and last_noted > known else None


def _last_noted_serial(folder: Path) -> int | None:
    try:
        return int((folder / LAST_SERIAL_NAME).read_bytes())
    except (OSError, ValueError):
        return None


def _has_later_report(folder: Path, segment: str) -> bool:
    written = (folder / segment).stat().st_mtime
    reports = (path for path in folder.glob("reports/*Z-*.json") if path.name > Path(segment).name)
    return any(path.stat().st_mtime >= written for path in reports)
