"""Read a file that the user named, as text with plain line ends."""

from pathlib import Path

from w3lib.encoding import html_to_unicode

from .extraction.errors import UsageError

MAX_FILE_BYTES = 64 * 2**20


def read_text(path: Path, role: str) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read the {role} file {path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"the {role} file {path} is larger than {MAX_FILE_BYTES // 2**20} MiB")
    text = html_to_unicode(None, data)[1]
    if "\0" in text:
        raise UsageError(f"the {role} file {path} is not text; save it as plain text or CSV, in UTF-8")
    # Files joined with `cat` have a byte order mark in the middle.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
