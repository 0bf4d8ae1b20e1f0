"""The page in a file that a browser saved, with the address that the browser noted."""

import re
from dataclasses import dataclass

from .decoding import MAX_PAGE_BYTES, decode
from .errors import LimitError, NotHtmlError
from .urls import is_web_url

_HEAD = 4096
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+?)(?:\s|-->)")
_MHTML = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}Content-Type: *multipart/related", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Unpacked:
    html: str
    url: str | None


def unpack_saved(data: bytes, encoding: str | None) -> Unpacked:
    if _MHTML.match(data[:_HEAD]):
        return _from_mhtml(data, encoding)
    html = decode(data, encoding=encoding)
    noted = _SAVED_FROM.search(html, 0, _HEAD)
    return Unpacked(html, noted[1] if noted and is_web_url(noted[1]) else None)


def _from_mhtml(data: bytes, encoding: str | None) -> Unpacked:
    """The page in what browsers save as "a single file"."""
    from email import message_from_bytes

    if len(data) > MAX_PAGE_BYTES:
        raise LimitError(f"the file is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    for part in message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(body := part.get_payload(decode=True), bytes):
            url = "".join(str(part.get("Content-Location", "")).split())
            return Unpacked(decode(body, str(part["Content-Type"]), encoding), url if is_web_url(url) else None)
    raise NotHtmlError("this MHTML file holds no HTML page")
