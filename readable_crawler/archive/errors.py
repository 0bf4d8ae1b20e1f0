"""The archive's errors."""

from ..extraction.errors import ReadableError


class ArchiveError(ReadableError):
    """The archive cannot be opened, read or written."""


class ArchiveBusyError(ArchiveError):
    """Another run holds the archive."""


class ForeignLedgerError(ArchiveError):
    """The ledger is another program's, or a later version's."""


def cause(error: BaseException) -> str:
    """An error's message, on one line and without its number."""
    words = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(words.split()) or type(error).__name__
