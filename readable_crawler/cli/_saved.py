"""Read a page from a file or standard input, with the address that a browser noted when it saved it."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from ..extraction._document import MAX_PAGE_BYTES, decode
from ..extraction._errors import LimitError, NotHtmlError, UsageError
from ..extraction._urls import is_web_url

STANDARD_INPUT = "-"

_HEAD = 4096
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+?)(?:\s|-->)")
_MHTML = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}Content-Type: *multipart/related", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SavedPage:
    html: str
    url: str | None
    has_folder: bool = False  # the browser saved its pictures in `NAME_files/`, and the page now points there

    def with_local_pictures(self, output: str) -> str:
        """Resolved against the page's address, such a picture gets a URL that never existed. This takes that back."""
        if not (self.has_folder and self.url):
            return output
        return re.sub(re.escape(urljoin(self.url, ".")) + r'(?=[^/"<>\n]{1,2000}_files/)', "", output)


def read_saved_page(name: str, encoding: str | None) -> SavedPage:
    data = _read(name)
    if _MHTML.match(data[:_HEAD]):
        return _from_mhtml(data, encoding)
    html = decode(data, encoding=encoding)
    noted = _SAVED_FROM.search(html, 0, _HEAD)
    if not noted or not is_web_url(noted[1]):
        return SavedPage(html, None)
    return SavedPage(html, noted[1], Path(name).with_name(f"{Path(name).stem}_files").is_dir())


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


def _from_mhtml(data: bytes, encoding: str | None) -> SavedPage:
    """The page in what browsers save as "a single file"."""
    from email import message_from_bytes

    if len(data) > MAX_PAGE_BYTES:
        raise LimitError(f"the file is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    for part in message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(body := part.get_payload(decode=True), bytes):
            url = "".join(str(part.get("Content-Location", "")).split())
            return SavedPage(decode(body, str(part["Content-Type"]), encoding), url if is_web_url(url) else None)
    raise NotHtmlError("this MHTML file holds no HTML page")
