"""Read the captured responses out of one file: a WARC, a WACZ or a saved page."""

import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import IO
from urllib.parse import quote, urlsplit

from scrapy.http import Response
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from ...archive.times import moment_of, stamp
from ...extraction.decoding import MAX_PAGE_BYTES
from ...extraction.errors import NotHtmlError
from ...extraction.saved import is_warc, unpack_saved
from ...extraction.urls import is_web_url
from .._compression import STREAM_ERRORS, decompressed
from .._spider.responses import header, starts_like_html
from .inputs import InputFile
from .warc_records import read_records

_HEAD_BYTES = 2**16
_WARC_SUFFIXES = (".warc", ".warc.gz")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_HOST_FOLDER = re.compile(r"(?:(?:[a-z0-9-]+\.)+(?:[a-z]{2,}|\d+)|localhost)(?:[:+]\d+)?")
_INDEX_FILE = re.compile(r"(?<=/)index\.html?(?=\?|$)")
_LINK = re.compile(rb'href="(?P<path>(?:[^"#?:%]|%(?!3F)){1,2000}+)(?:%3F(?P<query>[^"#]*+)|(?<=index\.html))(?=["#])')
_DECLARED_URL = re.compile(
    r"<link\s(?=[^>]*\brel=[\"']?canonical)[^>]*?\bhref=[\"']?(https?://[^\"'\s>]+)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class CapturedResponse:
    response: Response
    time: str
    is_rendered: bool = False
    is_truncated: bool = False  # by the program that captured it
    digest: str | None = None  # of the body, as the WARC file gives it
    is_revisit: bool = False  # it has no body, which is that of another capture with this digest


def read_captures(source: InputFile, file: IO[bytes], on_damage: Callable[[], None]) -> Iterator[CapturedResponse]:
    """In a folder, a file of any other kind gives nothing."""
    head, name = file.read(_HEAD_BYTES), source.name.lower()
    file.seek(0)
    if is_warc(head) or name.endswith(_WARC_SUFFIXES):
        if not head:
            on_damage()
        yield from _in_warc(file, on_damage, may_be_gzipped=name.endswith(".gz"))
    elif name.endswith(".wacz") or (source.is_named and head.startswith(b"PK")):
        yield from _in_wacz(file, on_damage)
    elif name.endswith(_PAGE_SUFFIXES) or starts_like_html(head):
        if not re.search(r"_files/[^/]+$", name):  # there, a browser saves a page's frames
            yield _saved_page(source, file.read(MAX_PAGE_BYTES + 1))
    elif source.is_named:
        raise NotHtmlError("it is no WARC, WACZ or HTML file")


def _in_wacz(file: IO[bytes], on_damage: Callable[[], None]) -> Iterator[CapturedResponse]:
    try:
        with zipfile.ZipFile(file) as container:
            for entry in container.infolist():
                if entry.filename.endswith(_WARC_SUFFIXES):
                    with container.open(entry) as packed, tempfile.TemporaryFile(prefix="import-") as warc:
                        shutil.copyfileobj(packed, warc)  # seeking within a zip file is slow
                        yield from _in_warc(warc, on_damage, may_be_gzipped=entry.filename.endswith(".gz"))
    except (zipfile.BadZipFile, zlib.error, EOFError):
        on_damage()
        # A cut file has lost its table of contents, but its WARC files stand in it uncompressed.
        yield from _in_warc(file, lambda: None, may_be_gzipped=True)


def _in_warc(file: IO[bytes], on_damage: Callable[[], None], *, may_be_gzipped: bool) -> Iterator[CapturedResponse]:
    for data in read_records(file, on_damage, may_be_gzipped=may_be_gzipped):
        try:
            captured = _response_in(data)
        except (ArchiveLoadFailed, StopIteration, ValueError, EOFError, zlib.error):
            on_damage()
        else:
            if captured:
                yield captured


def _response_in(data: bytes) -> CapturedResponse | None:
    """None for requests, metadata and the like."""
    record = next(iter(ArchiveIterator(BytesIO(data))))
    fields, http = record.rec_headers, record.http_headers
    url = (fields["WARC-Target-URI"] or "").strip("<>")
    if record.rec_type not in ("response", "resource", "revisit") or not is_web_url(url):
        return None
    time, digest = stamp(moment_of(fields["WARC-Date"] or "")), fields["WARC-Payload-Digest"]
    if record.rec_type == "revisit":
        return CapturedResponse(Response(url), time, digest=digest, is_revisit=True)
    headers = http.headers if http else [("Content-Type", record.content_type or "")]
    response = Response(url, int(http.get_statuscode()) if http else 200, headers)
    is_chunked = "chunked" in (header(response, "Transfer-Encoding") or "").lower()
    body = (ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream).read(MAX_PAGE_BYTES + 1)
    body, is_cut = _unpacked(body, header(response, "Content-Encoding") or "")
    return CapturedResponse(
        response.replace(body=body),
        time,
        is_rendered=not http and "charset=utf-8" in (record.content_type or ""),
        is_truncated=is_cut or bool(fields["WARC-Truncated"]),
        digest=digest,
    )


def _unpacked(body: bytes, encoding: str) -> tuple[bytes, bool]:
    """Also whether it breaks off. Some programs store a body unpacked, and leave its header as it was."""
    unpacked = bytearray()
    try:
        for chunk in decompressed(encoding.strip().lower().encode("latin-1"), body) if body else ():
            unpacked += chunk
            if len(unpacked) > MAX_PAGE_BYTES:
                break
    except STREAM_ERRORS:
        return (bytes(unpacked), True) if unpacked and not starts_like_html(body) else (body, False)
    return bytes(unpacked) or body, False


def _saved_page(source: InputFile, data: bytes) -> CapturedResponse:
    page = unpack_saved(data, None)
    declared = _DECLARED_URL.search(page.html, 0, _HEAD_BYTES)
    url = page.url or _url_of_file(source.name, declared[1] if declared and is_web_url(declared[1]) else None)
    if page.url or page.pictures:  # it is no longer in the form in which it was served
        response = _html(url, page.html.encode(errors="replace"), "; charset=utf-8")
        return CapturedResponse(response, stamp(source.modified), is_rendered=True)
    return CapturedResponse(_html(url, _LINK.sub(_as_on_the_site, data)), stamp(source.modified))


def _as_on_the_site(link: re.Match[bytes]) -> bytes:
    """`wget --convert-links` points links at its files' names, such as `index.html%3Fp=7.html` for `?p=7`."""
    path, query = link["path"], b"?" + link["query"].removesuffix(b".html") if link["query"] else b""
    return b'href="' + (re.sub(rb"(^|/)index\.html?$", rb"\1", path) or b"./") + query


def _html(url: str, body: bytes, parameters: str = "") -> Response:
    return Response(url, headers={"Content-Type": f"text/html{parameters}"}, body=body)


def _url_of_file(name: str, canonical: str | None) -> str:
    """A mirror keeps each site in a folder named after its host. Elsewhere, only the page knows where it came from."""
    *folders, file = name.split("/")
    host_at = next((index for index, folder in enumerate(folders) if _HOST_FOLDER.fullmatch(folder)), None)
    if host_at is None and canonical and urlsplit(canonical).path.strip("/"):
        return canonical
    host = "localhost" if host_at is None else folders[host_at].replace("+", ":")
    path, mark, query = "/".join(["", *folders[(host_at or 0) + 1 :], file]).partition("?")
    # wget adds `.html` to a name that has a query.
    address = _INDEX_FILE.sub("", quote(path, errors="surrogateescape")) + mark + query.removesuffix(".html")
    scheme = urlsplit(canonical).scheme if canonical else "http" if ":" in host or host == "localhost" else "https"
    return f"{scheme}://{host}{address}"
