"""Read a page's bytes from a file or standard input."""

import re
import sys
from pathlib import Path

from ..extraction.decoding import MAX_PAGE_BYTES
from ..extraction.errors import UsageError

STANDARD_INPUT = "-"


def read_input(name: str) -> bytes:
    """No more than a byte past the limit, since a pipe may never end."""
    if name == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_PAGE_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_PAGE_BYTES + 1)
    except OSError as error:
        is_address = isinstance(error, FileNotFoundError) and re.match(r"www\.|[\w-]+(?:\.[\w-]+)+(?::\d+)?/", name)
        hint = f"; for a web page, write https://{name}" if is_address else ""
        raise UsageError(f"cannot read {name}: {error.strerror}{hint}") from None
