"""Recognize a response that was cut short, although the connection reported no error."""

import re

_CONTENT_RANGE = re.compile(r"bytes[ =]0-(\d{1,18})/(\d{1,18})", re.IGNORECASE)
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"


def is_partial_content(status: int, content_range: str | None) -> bool:
    """Whether this is a 206 that holds less than the whole resource. We never ask for a range."""
    if status != 206:
        return False
    span = _CONTENT_RANGE.fullmatch((content_range or "").strip())
    return not span or int(span[1]) + 1 != int(span[2])


def is_cut_picture(data: bytes) -> bool:
    """Whether this is a picture whose image data begins, but does not reach the format's end."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return b"IDAT" in data and b"IEND" not in data
    if data.startswith(b"\xff\xd8\xff"):
        scan = _jpeg_scan_offset(data)
        return scan is not None and data.find(_JPEG_END, scan) < 0
    if data.startswith((b"GIF87a", b"GIF89a")):
        return b",\0\0\0\0" in data and b"\0;" not in data[-64:]  # a frame at the origin; the trailer
    if data.startswith(b"RIFF") and data[8:15] == b"WEBPVP8":
        return len(data) < 8 + int.from_bytes(data[4:8], "little")
    return False


def _jpeg_scan_offset(data: bytes) -> int | None:
    """Walks the header segments, since an embedded thumbnail has a scan and an end marker of its own."""
    offset = 2
    while data[offset : offset + 1] == b"\xff":
        if data.startswith(_JPEG_SCAN, offset):
            return offset
        offset += 2 + int.from_bytes(data[offset + 2 : offset + 4])
    return None
