"""Split a WARC file into records, and go on after any damage. warcio would stop there, sometimes in silence."""

import re
from collections.abc import Callable, Iterator
from typing import IO

from isal import isal_zlib

from ...extraction.decoding import MAX_PAGE_BYTES

_GZIP_MAGIC = b"\x1f\x8b\x08"
_CHUNK_BYTES = 2**16
_MAX_HEADER_BYTES = 2**16
_MAX_RECORD_BYTES = MAX_PAGE_BYTES + 2**20  # of a larger record, only the start is given
_WITH_GZIP_HEADER = 31
_RECORD_START = re.compile(rb"WARC/[01]\.\d+\r?\n")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_LENGTH = re.compile(rb"^Content-Length:[ \t]*(\d{1,18})", re.IGNORECASE | re.MULTILINE)
_LOOK_AHEAD = 16  # past a record's end, to see the next one begin


def read_records(file: IO[bytes], on_damage: Callable[[], None], *, may_be_gzipped: bool = False) -> Iterator[bytes]:
    """Each whole record of a plain or gzipped file. `may_be_gzipped` decides for a file whose start is damaged."""
    file.seek(0)
    start = file.read(len(b"WARC/"))
    is_gzipped = start.startswith(_GZIP_MAGIC) or (may_be_gzipped and start != b"WARC/")
    file.seek(0)
    chunks = _unpacked(file, on_damage) if is_gzipped else iter(lambda: file.read(_CHUNK_BYTES), b"")
    # Each stretch ends at the file's end, or at an empty chunk, which stands for damage.
    for first in filter(None, chunks):
        yield from _split(_Stretch(first, chunks), on_damage)


def _unpacked(file: IO[bytes], on_damage: Callable[[], None]) -> Iterator[bytes]:
    """The content of each gzip member. After a damaged one comes an empty chunk, then the next member to be found."""
    start: int | None = 0
    while start is not None:
        file.seek(start)
        member, data = isal_zlib.decompressobj(_WITH_GZIP_HEADER), file.read(_CHUNK_BYTES)
        if not data:
            return
        try:
            while True:
                if chunk := member.decompress(data, 16 * _CHUNK_BYTES):
                    yield chunk
                if member.eof:
                    break
                if not (data := member.unconsumed_tail or file.read(_CHUNK_BYTES)) and not chunk:
                    raise EOFError
            start = file.tell() - len(member.unused_data)
        except (isal_zlib.error, EOFError):  # type: ignore[misc]
            on_damage()
            yield b""
            start = _find(file, _GZIP_MAGIC, start + 1)


def _find(file: IO[bytes], wanted: bytes, start: int) -> int | None:
    while True:
        file.seek(start)
        data = file.read(_CHUNK_BYTES)
        if (found := data.find(wanted)) >= 0:
            return start + found
        if len(data) < _CHUNK_BYTES:
            return None
        start += len(data) - len(wanted)


class _Stretch:
    """A buffer over the chunks up to the next empty one."""

    def __init__(self, first: bytes, chunks: Iterator[bytes]) -> None:
        self.data = bytearray(first)
        self._chunks = chunks
        self._has_ended = False

    def fill(self, length: int) -> bool:
        while len(self.data) < length and not self._has_ended:
            chunk = next(self._chunks, b"")
            self.data += chunk
            self._has_ended = not chunk
        return len(self.data) >= length

    def skip(self, length: int) -> bool:
        while length > len(self.data):
            length -= len(self.data)
            self.data.clear()
            if not self.fill(1):
                return False
        del self.data[:length]
        return True


def _split(stretch: _Stretch, on_damage: Callable[[], None]) -> Iterator[bytes]:
    data = stretch.data
    while stretch.fill(_MAX_HEADER_BYTES) or data.strip(b"\r\n"):
        start = _RECORD_START.search(data, 0, _MAX_HEADER_BYTES)
        skipped = start.start() if start else max(1, min(len(data), _MAX_HEADER_BYTES) - _LOOK_AHEAD)
        if data[:skipped].strip(b"\r\n"):
            on_damage()
        del data[:skipped]
        if not start:
            continue
        stretch.fill(_MAX_HEADER_BYTES)
        blank = _BLANK_LINE.search(data, 0, _MAX_HEADER_BYTES)
        length = blank and _LENGTH.search(data, 0, blank.start())
        end = blank.end() + int(length[1]) if blank and length else 0
        if end > _MAX_RECORD_BYTES:
            stretch.fill(_MAX_RECORD_BYTES)
            record = bytes(data[:_MAX_RECORD_BYTES])
            if stretch.skip(end):
                yield record
            else:
                on_damage()
        elif end and _ends_at(stretch, end):
            yield bytes(data[:end])
            del data[:end]
        else:
            on_damage()
            del data[:1]


def _ends_at(stretch: _Stretch, end: int) -> bool:
    """A record that has lost bytes would run into the next."""
    stretch.fill(end + _LOOK_AHEAD)
    following = bytes(stretch.data[end : end + _LOOK_AHEAD])
    return len(stretch.data) >= end and (
        following.startswith(b"\r\n\r\n") or b"WARC/".startswith(following.lstrip()[:5])
    )
