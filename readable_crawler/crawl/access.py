"""Add a source's headers, cookies, proxy and secrets to its requests, and check again after each redirect."""

import logging
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.cookies import CookieJar
from w3lib.url import safe_url_string

from ..fetching.credentials import may_receive_secrets
from ..fetching.secrets import Redactor, fill_url, known_secrets
from ._sources import Source, redact
from ._syndication import unzipped

_HAS_SOURCE_HEADERS = "readable_has_source_headers"  # a redirect copies them, so they are removed and added anew


class SourceAccessMiddleware:
    """Only the downloader sees a secret. The spider sends `${NAME}`, and gets that back wherever the site echoes it.

    It is ordered before the robots.txt middleware, which reads the User-Agent. Responses reach it decompressed.
    """

    def __init__(self) -> None:
        self._jars: dict[Source, CookieJar] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls()
        # By signal, because a redirect sets cookies too and never gets as far as `process_response`.
        crawler.signals.connect(middleware._keep_cookies, signals.response_downloaded)
        if known_secrets:
            _redact_logs()
        return middleware

    def process_request(self, request: Request) -> Request | None:
        source: Source | None = request.meta.get("readable_source")
        if source is None:
            return None
        if request.meta.pop(_HAS_SOURCE_HEADERS, False):
            for name in (*source.headers, "Cookie", "User-Agent"):
                request.headers.pop(name, None)
            request.meta.pop("dont_merge_cookies", None)
        is_own = bool(source.secrets or source.headers or source.cookies) and may_receive_secrets(
            source.url, request.url
        )
        redactor = Redactor(source.secrets)
        if redactor:
            url = fill_url(request.url, source.secrets) if is_own else _without_secrets(request, redactor)
            if url != request.url:
                return request.replace(url=url, dont_filter=True)
            if not is_own and (referer := request.headers.get("Referer")):
                request.headers["Referer"] = redactor.in_url(referer.decode("latin-1"))
        if source.proxy:
            request.meta["proxy"] = source.proxy
        if source.options.language:
            request.headers["Accept-Language"] = source.options.language
        if source.user_agent and (is_own or redactor.in_text(source.user_agent) == source.user_agent):
            request.headers["User-Agent"] = source.user_agent
        if is_own:
            self._add_headers_and_cookies(request, source)
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        source: Source | None = request.meta.get("readable_source")
        if source is None or not source.secrets:
            return response
        redactor = Redactor(source.secrets)
        if "redirect_urls" in request.meta:
            request.meta["redirect_urls"] = [redactor.in_url(url) for url in request.meta["redirect_urls"]]
        headers = {name: [redactor.in_body(value) for value in values] for name, values in response.headers.items()}
        body = redactor.in_body(unzipped(response.body))  # a `sitemap.xml.gz` may repeat the key in each URL
        return response.replace(url=redactor.in_url(response.url), headers=headers, body=body)

    def _add_headers_and_cookies(self, request: Request, source: Source) -> None:
        request.meta[_HAS_SOURCE_HEADERS] = True
        request.headers.update(source.headers)
        if source.cookies or "Cookie" in source.headers:
            request.meta["dont_merge_cookies"] = True  # Scrapy's own jar is shared by all sources, and ignores ports
        if source.cookies:
            if source not in self._jars:
                self._jars[source] = CookieJar()
                for cookie in source.cookies:
                    self._jars[source].set_cookie(cookie)
            self._jars[source].add_cookie_header(request)

    def _keep_cookies(self, request: Request, response: Response) -> None:
        if (
            request.meta.get(_HAS_SOURCE_HEADERS)
            and (jar := self._jars.get(request.meta["readable_source"])) is not None
        ):
            jar.extract_cookies(response, request)


def _without_secrets(request: Request, redactor: Redactor) -> str:
    """Links come from responses that were already cleaned; only a redirect's target is as the site wrote it."""
    return safe_url_string(redactor.in_url(request.url)) if "redirect_urls" in request.meta else request.url


class _RedactingRecordFactory:
    """Makes every log record of the process. A filter would miss the loggers and handlers that are added later."""

    def __init__(self) -> None:
        self._make_record = logging.getLogRecordFactory()

    def __call__(self, *args: Any, **kwargs: Any) -> logging.LogRecord:
        record = self._make_record(*args, **kwargs)
        try:
            message = record.getMessage()
        except (TypeError, ValueError, KeyError):  # a faulty logging call must not fail its caller
            message = str(record.msg)
        record.msg, record.args = redact(message), None
        if record.exc_info:
            record.exc_text, record.exc_info = redact(logging.Formatter().formatException(record.exc_info)), None
        return record


def _redact_logs() -> None:
    if not isinstance(logging.getLogRecordFactory(), _RedactingRecordFactory):
        logging.setLogRecordFactory(_RedactingRecordFactory())
