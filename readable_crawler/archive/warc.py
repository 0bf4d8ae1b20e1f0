"""Original responses as WARC 1.1, each record a gzip member of its own."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http.client import responses as STATUS_PHRASES
from io import BytesIO
from pathlib import Path
from typing import Any

from isal import isal_zlib
from w3lib.url import safe_url_string
from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from .._version import __version__
from .errors import ArchiveError, cause
from .records import Original
from .times import moment_of

# The stored body is whole and decompressed, so the headers that framed it would mislead a reader.
_FRAMING_HEADERS = {"content-encoding", "transfer-encoding", "content-length"}
_SECRET_HEADERS = {"set-cookie", "set-cookie2", "authorization", "proxy-authorization", "authentication-info"}
_HEADER_NAME = re.compile(r"[!#-'*+.0-9A-Z^-z|~-]+")
_WITH_GZIP_HEADER = 31
_RENDERED_TYPE = "text/html; charset=utf-8"


def warc_header(file_name: str) -> bytes:
    writer = _writer()
    fields = {"software": f"readable-crawler/{__version__}", "format": "WARC File Format 1.1"}
    return _member(writer, writer.create_warcinfo_record(file_name, fields))


def pack(originals: Iterable[Original]) -> bytes:
    return b"".join(map(_pack_one, originals))


def _pack_one(original: Original) -> bytes:
    writer = _writer()
    # A browser's DOM is not what the server sent, so it is a `resource` and claims no HTTP headers.
    record = writer.create_warc_record(
        safe_url_string(original.url).partition("#")[0],
        "resource" if original.rendered else "response",
        payload=BytesIO(original.body),
        length=len(original.body),
        warc_content_type=_RENDERED_TYPE if original.rendered else "",
        warc_headers_dict={"WARC-Date": moment_of(original.fetched_at).strftime("%Y-%m-%dT%H:%M:%SZ")},
        http_headers=None if original.rendered else _http_headers(original),
    )
    return _member(writer, record)


def _http_headers(original: Original) -> StatusAndHeaders:
    headers = [
        (name, " ".join(value.split()).encode("ascii", "backslashreplace").decode())
        for name, value in original.headers
        if _HEADER_NAME.fullmatch(name) and name.lower() not in _FRAMING_HEADERS | _SECRET_HEADERS
    ]
    headers.append(("Content-Length", str(len(original.body))))
    status = f"{original.status} {STATUS_PHRASES.get(original.status, 'Unknown')}"
    return StatusAndHeaders(status, headers, protocol="HTTP/1.1")


def _writer() -> WARCWriter:
    return WARCWriter(BytesIO(), gzip=False, warc_version="1.1")


def _member(writer: WARCWriter, record: Any) -> bytes:
    writer.write_record(record)
    # Even at its fastest level, zlib would take longer than all the rest of storing a page.
    return isal_zlib.compress(writer.out.getbuffer(), wbits=_WITH_GZIP_HEADER)


def unpack(data: bytes) -> list[Original]:
    try:
        # gzip checks each member's CRC, where warcio would hand back what it could read.
        return [_unpack_one(record) for record in ArchiveIterator(BytesIO(gzip.decompress(data)))]
    except (ArchiveLoadFailed, OSError, EOFError, zlib.error) as error:
        raise ArchiveError(f"the stored response is damaged: {cause(error)}") from None


def scan(path: Path, start: int) -> Iterator[tuple[str, str, int, int]]:
    """The URL, date, offset and length of each page in a file, from `start` to its end or to the first damage."""
    with path.open("rb") as file, suppress(ArchiveLoadFailed, EOFError, zlib.error):
        file.seek(start)
        records = ArchiveIterator(file)
        for record in records:
            if url := record.rec_headers["WARC-Target-URI"]:
                yield url, record.rec_headers["WARC-Date"], records.get_record_offset(), records.get_record_length()


def _unpack_one(record: Any) -> Original:
    http = record.http_headers
    return Original(
        url=record.rec_headers["WARC-Target-URI"],
        status=int(http.get_statuscode()) if http else 200,
        headers=tuple(http.headers) if http else (("Content-Type", record.content_type),),
        body=record.raw_stream.read(),
        fetched_at=record.rec_headers["WARC-Date"],
        rendered=not http,
    )
