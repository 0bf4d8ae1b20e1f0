"""Conditional requests, and keeping rendered pages out of Scrapy's HTTP cache."""

from dataclasses import dataclass
from typing import Self

from scrapy import Request
from scrapy.http import Response

from ..extraction.urls import is_web_url, url_key
from ._sources import redact

__all__ = ["CachingMiddleware"]

NOT_MODIFIED = 304


@dataclass(frozen=True, slots=True)
class Validators:
    """A response's `ETag` and `Last-Modified`. They say nothing about any other URL than the one that gave them."""

    url: str | None = None
    etag: str | None = None
    last_modified: str | None = None

    @classmethod
    def of(cls, response: Response) -> Self:
        etag, last_modified = (response.headers.get(name) for name in ("ETag", "Last-Modified"))
        return cls(
            redact(response.url),
            etag.decode("latin-1") if etag else None,
            last_modified.decode("latin-1") if last_modified else None,
        )

    def apply_to(self, url: str) -> bool:
        return self.url is not None and is_web_url(url) and url_key(redact(url)) == url_key(self.url)


class CachingMiddleware:
    """Makes a request conditional if it is for the URL of its `meta["readable_validators"]`, also after a redirect."""

    def process_request(self, request: Request) -> None:
        if request.meta.get("readable_render"):
            # The cache would answer with the plain page, which has the same fingerprint.
            request.meta["dont_cache"] = True
        elif validators := request.meta.get("readable_validators"):
            applies = validators.apply_to(request.url)
            for name, value in (("If-None-Match", validators.etag), ("If-Modified-Since", validators.last_modified)):
                if value and applies:
                    request.headers[name] = value.encode("latin-1", "replace")
                else:
                    request.headers.pop(name, None)
            request.meta["handle_httpstatus_list"] = [NOT_MODIFIED] if applies else []
