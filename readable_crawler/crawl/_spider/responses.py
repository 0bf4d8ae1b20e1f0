"""Read a response's headers, and make the copy of it that an archive keeps."""

import re

from scrapy.http import Response

from ...archive.records import Original
from ...archive.times import stamp
from .._sources import redact

_SECRET_HEADER = re.compile(r"cookie|auth|token|session|api-?key|csrf", re.IGNORECASE)
_MARKUP_TYPE = re.compile("html|xml", re.IGNORECASE)
_MARKUP_START = re.compile(  # Markdown may open with a comment too, but no tag follows it
    rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|body|meta|title|!--.{0,4000}?-->\s*<)", re.IGNORECASE | re.DOTALL
)
_MEDIA_TYPE = re.compile(
    r"(?:image|audio|video|font)/|text/(?:css|csv|calendar|javascript)|application/(?!.*xml|octet-stream)",
    re.IGNORECASE,
)


def header(response: Response, name: str) -> str | None:
    value = response.headers.get(name)
    return value.decode("latin-1") if value else None


def is_media(response: Response) -> bool:
    return bool(_MEDIA_TYPE.match(header(response, "Content-Type") or ""))


def is_plain_text(response: Response) -> bool:
    """Such as a page's source. Some servers label HTML so too, but that begins with a tag."""
    is_labelled_so = not _MARKUP_TYPE.search(header(response, "Content-Type") or "html")
    return is_labelled_so and not starts_like_html(response.body)


def starts_like_html(body: bytes) -> bool:
    return bool(_MARKUP_START.match(body))


def original_of(response: Response) -> Original:
    headers = (
        (name.decode("latin-1"), redact(value.decode("latin-1")))
        for name, values in response.headers.items()
        for value in values
    )
    return Original(
        url=redact(response.url),
        status=response.status,
        headers=tuple(pair for pair in headers if not _SECRET_HEADER.search(pair[0])),
        body=response.body,
        fetched_at=stamp(),
        rendered="playwright" in response.flags,
    )
