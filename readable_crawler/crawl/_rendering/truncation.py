"""Fail a download that was cut short, which Scrapy would pass on as a whole response."""

import zlib
from collections.abc import Iterator
from io import BytesIO

from scrapy import Request
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import Response

from ...fetching.truncation import is_cut_picture, is_partial_content
from .._scrapy_internals import compression_modules

_CHUNK_BYTES = 2**18


def require_whole(request: Request, response: Response, max_size: int) -> Response:
    """Raises `ResponseDataLossError`, which Scrapy retries. A 206 that holds everything becomes a 200."""
    if not 200 <= response.status < 300 or request.method == "HEAD" or "Range" in request.headers:
        return response
    if "download_stopped" in response.flags:
        return response
    if is_partial_content(response.status, (response.headers.get("Content-Range") or b"").decode("latin-1")):
        raise ResponseDataLossError("the server sent only a part of it (HTTP 206)")
    encoding = (response.headers.get("Content-Encoding") or b"").rpartition(b",")[2].strip().lower()
    if response.body and not _stream_ends(encoding, response.body, max_size):
        raise ResponseDataLossError("the compressed answer is cut short or damaged")
    if is_cut_picture(response.body):
        raise ResponseDataLossError("the picture is cut short")
    return response.replace(status=200) if response.status == 206 else response


def _stream_ends(encoding: bytes, body: bytes, max_size: int) -> bool:
    """Also true past `max_size`, where Scrapy refuses the response for its size."""
    brotli, zstd = compression_modules()
    size = 0
    try:
        for chunk in _decompressed(encoding, body):
            size += len(chunk)
            if 0 < max_size < size:
                break
    except (EOFError, zlib.error, brotli.error, zstd.ZstdError):
        return False
    return True


def _decompressed(encoding: bytes, body: bytes) -> Iterator[bytes]:
    """Raises `EOFError` if the stream stops before its end."""
    brotli, zstd = compression_modules()
    if encoding in (b"gzip", b"x-gzip", b"deflate"):
        # Some servers send deflate without its zlib header.
        is_raw = encoding == b"deflate" and (body[0] & 0x0F != zlib.DEFLATED or int.from_bytes(body[:2]) % 31)
        stream = zlib.decompressobj(-zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS | 32)
        while not stream.eof and (chunk := stream.decompress(body, _CHUNK_BYTES)):
            body = stream.unconsumed_tail
            yield chunk
        if not stream.eof:
            raise EOFError
    elif encoding == b"br":
        reader = brotli.Decompressor()
        while not reader.is_finished() and (chunk := reader.process(body, output_buffer_limit=_CHUNK_BYTES)):
            body = b""
            yield chunk
        if not reader.is_finished():
            raise EOFError
    elif encoding == b"zstd":
        file = zstd.ZstdFile(BytesIO(body))
        yield from iter(lambda: file.read(_CHUNK_BYTES), b"")
