"""Downloaded pictures: named by their content, and linked from Markdown."""

import hashlib
import re
import threading
from pathlib import Path
from urllib.parse import unquote

from .files import write_whole
from .records import Record

# Servers label pictures carelessly and send error pages with status 200, so the bytes decide.
_SIGNATURES = {
    "jpg": rb"\xff\xd8\xff",
    "png": rb"\x89PNG",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftypavi[fs]",
    "heic": rb"....ftyp(?:hei[cx]|mif1)",
    "jxl": rb"\xff\x0a|....JXL ",
    "bmp": rb"BM....\0\0\0\0",
    "tif": rb"II\*\0|MM\0\*",
    "ico": rb"\0\0\1\0",
    "svg": rb"(?:\xef\xbb\xbf)?(?:\s|<[?!][^<]*>)*<svg[\s>]",
}
MEDIA_TYPES = {kind: f"image/{kind}" for kind in _SIGNATURES} | {
    "jpg": "image/jpeg",
    "tif": "image/tiff",
    "ico": "image/vnd.microsoft.icon",
    "svg": "image/svg+xml",
}
_PICTURE = re.compile(b"|".join(b"(?P<%s>%s)" % (kind.encode(), mark) for kind, mark in _SIGNATURES.items()), re.DOTALL)
_SIGNATURE_BYTES = 2048
_WRITING = {digit: threading.Lock() for digit in "0123456789abcdef"}
_PATH = re.compile(r"images/[0-9a-f]{2}/[0-9a-f]{64}\.[a-z]+")
_MARKDOWN_PICTURE = re.compile(r"(!\[(?:\\.|[^\[\]\\\n])*\]\()((?:[^\s()]|\([^\s()]*\))+)(?=[\s)])")


def keep_picture(folder: Path, data: bytes) -> str | None:
    """Store a picture once, and give its path within `folder`; None if this is no picture."""
    if not (signature := _PICTURE.match(data[:_SIGNATURE_BYTES])):
        return None
    digest = hashlib.sha256(data).hexdigest()
    path = f"images/{digest[:2]}/{digest}.{signature.lastgroup}"
    with _WRITING[digest[0]]:  # two URLs may give one picture at the same moment
        if not (folder / path).exists():
            write_whole(folder / path, data)
    return path


def is_picture_path(path: str) -> bool:
    return bool(_PATH.fullmatch(path))


def picture_paths(record: Record) -> dict[str, str]:
    """The path of each of the record's downloaded pictures, by URL."""
    images = record.get("images")
    return {
        str(image.get("url")): image["path"]
        for image in (images if isinstance(images, list) else ())
        if isinstance(image, dict) and is_picture_path(str(image.get("path")))
    }


def with_local_pictures(record: Record, paths: dict[str, str], prefix: str = "") -> Record:
    """A copy whose Markdown points to `prefix + path` for each of these URLs."""
    if not paths or not isinstance(record.get("content_markdown"), str):
        return record
    local = {unquote(url): prefix + path for url, path in paths.items()}
    markdown = _MARKDOWN_PICTURE.sub(
        lambda picture: picture[1] + local.get(unquote(picture[2]), picture[2]), record["content_markdown"]
    )
    return record | {"content_markdown": markdown}
