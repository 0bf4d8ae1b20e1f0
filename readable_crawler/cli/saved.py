"""Read a page from a file or standard input, with the address that a browser noted when it saved it."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from ..extraction.decoding import MAX_PAGE_BYTES
from ..extraction.errors import UsageError
from ..extraction.saved import unpack_saved

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class SavedPage:
    html: str
    url: str | None
    has_folder: bool  # the browser saved its pictures in `NAME_files/`, and the page now points there

    def with_local_pictures(self, output: str) -> str:
        """Resolved against the page's address, such a picture gets a URL that never existed. This takes that back."""
        if not (self.has_folder and self.url):
            return output
        return re.sub(re.escape(urljoin(self.url, ".")) + r'(?=[^/"<>\n]{1,2000}_files/)', "", output)


def read_saved_page(name: str, encoding: str | None) -> SavedPage:
    page = unpack_saved(_read(name), encoding)
    has_folder = page.url is not None and Path(name).with_name(f"{Path(name).stem}_files").is_dir()
    return SavedPage(page.html, page.url, has_folder)


def _read(name: str) -> bytes:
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
