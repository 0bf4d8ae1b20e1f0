"""Undo a response's `Content-Encoding` piece by piece, since a small body can hold gigabytes."""

import zlib
from collections.abc import Iterator
from io import BytesIO

from ._scrapy_internals import compression_modules

_CHUNK_BYTES = 2**18
_brotli, _zstd = compression_modules()

STREAM_ERRORS = (EOFError, zlib.error, _brotli.error, _zstd.ZstdError)


def decompressed(encoding: bytes, body: bytes) -> Iterator[bytes]:
    """Raises `EOFError` if the stream stops before its end. An unknown encoding gives nothing."""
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
        reader = _brotli.Decompressor()
        while not reader.is_finished() and (chunk := reader.process(body, output_buffer_limit=_CHUNK_BYTES)):
            body = b""
            yield chunk
        if not reader.is_finished():
            raise EOFError
    elif encoding == b"zstd":
        file = _zstd.ZstdFile(BytesIO(body))
        yield from iter(lambda: file.read(_CHUNK_BYTES), b"")
