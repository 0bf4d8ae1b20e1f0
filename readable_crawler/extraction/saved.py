"""Read a page that a browser saved: its HTML, its address and where its pictures are."""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urljoin

from .decoding import MAX_PAGE_BYTES, decode
from .errors import LimitError, NotHtmlError
from .urls import is_web_url

_HEAD = 4096
_WITH_GZIP_HEADER = 31
_WACZ = re.compile(rb"PK\x03\x04.*?(?:\.warc|\.cdx|pages\.jsonl|datapackage\.json)", re.DOTALL)
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+?)(?:\s|-->)")
_IN_SAVED_FOLDER = r'[^/"<>\n]{1,2000}_files/'
_LINK_TO_SAVED_FOLDER = re.compile(rf'(?:src|href)="\./{_IN_SAVED_FOLDER}')
_MHTML = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}Content-Type: *multipart/related", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SavedPage:
    html: str
    url: str | None
    has_folder: bool = False  # the browser saved its pictures in `NAME_files/`, and the page now points there
    pictures: dict[str, tuple[str, bytes]] = field(default_factory=dict)  # in an MHTML file: type and bytes by URL

    def with_local_pictures(self, output: str, base_url: str | None) -> str:
        """Make the paths into the saved folder relative again. Under `base_url` they never existed."""
        if not (self.has_folder and base_url):
            return output
        return re.sub(f"{re.escape(urljoin(base_url, '.'))}(?={_IN_SAVED_FOLDER})", "", output)

    def picture_as_data_url(self, url: str) -> str | None:
        if url not in self.pictures:
            return None
        media_type, data = self.pictures[url]
        return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def is_warc(data: bytes) -> bool:
    with suppress(zlib.error):
        data = zlib.decompressobj(_WITH_GZIP_HEADER).decompress(data[:_HEAD], _HEAD)
    return data.startswith(b"WARC/")


def unpack_saved(data: bytes, encoding: str | None) -> SavedPage:
    if is_warc(data) or _WACZ.match(data[:_HEAD]):
        raise NotHtmlError("this is a web archive of many pages: read it with `readable-crawler import`")
    if _MHTML.match(data[:_HEAD]):
        return _from_mhtml(data, encoding)
    html = decode(data, encoding=encoding)
    noted = _SAVED_FROM.search(html, 0, _HEAD)
    url = noted[1] if noted and is_web_url(noted[1]) else None
    return SavedPage(html, url, has_folder=bool(noted and _LINK_TO_SAVED_FOLDER.search(html)))


def _from_mhtml(data: bytes, encoding: str | None) -> SavedPage:
    """The page in what browsers save as "a single file"."""
    from email import message_from_bytes

    if len(data) > MAX_PAGE_BYTES:
        raise LimitError(f"the file is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    parts = [
        (part, "".join(str(part.get("Content-Location", "")).split()), body)
        for part in message_from_bytes(data).walk()
        if isinstance(body := part.get_payload(decode=True), bytes)
    ]
    pictures = {
        url: (part.get_content_type(), body) for part, url, body in parts if part.get_content_maintype() == "image"
    }
    for part, url, body in parts:
        if part.get_content_type() == "text/html":
            html = decode(body, str(part["Content-Type"]), encoding)
            return SavedPage(html, url if is_web_url(url) else None, pictures=pictures)
    raise NotHtmlError("this MHTML file holds no HTML page")
