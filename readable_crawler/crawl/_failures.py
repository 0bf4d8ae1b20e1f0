"""Turn download and extraction errors into a `Failure`: a reason to count, and a message for the user."""

import asyncio
from http import HTTPStatus

from scrapy import exceptions as scrapy_errors
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.internet.defer import CancelledError

from .._workers import WorkerCrashError
from ..archive.records import Failure
from ..extraction.errors import LimitError, NoContentError, NotHtmlError, ReadableError
from ..fetching.errors import AddressRefusedError, BrowserError
from ._sources import redact
from .pacing import WaitTooLong
from .politeness import RobotsRefusal

STOPPED = "stopped"
# Pages left out on purpose. Every other reason is a failure.
REFUSALS = frozenset({"robots_txt", "off_site", "filtered", "scope", "not_html", "empty", "private_address"})
# What a site that is down or that blocks us gives for every page.
SIGNS_OF_OUTAGE = frozenset(
    {
        "timeout",
        "connection",
        "dns",
        "tls",
        "http_403",
        "http_429",
        "http_503",
        "retry_after",
        "robots_server_error",
        "challenge",
    }
)

_EXTRACTION_REASONS: dict[type[BaseException], str] = {
    NoContentError: "empty",
    NotHtmlError: "not_html",
    LimitError: "over_limit",
    WorkerCrashError: "worker_crashed",
}
_DOWNLOAD_REASONS: dict[type[BaseException], str] = {
    CancelledError: STOPPED,
    asyncio.CancelledError: STOPPED,
    AddressRefusedError: "private_address",
    BrowserError: "browser",
    LimitError: "over_limit",
    scrapy_errors.DownloadTimeoutError: "timeout",
    scrapy_errors.CannotResolveHostError: "dns",
    scrapy_errors.DownloadCancelledError: "too_large",
    scrapy_errors.UnsupportedURLSchemeError: "bad_redirect",
}
# Scrapy tells these apart by their message alone.
_REASONS_BY_MESSAGE = {
    "max redirections": "redirect_loop",
    "decompression": "too_large",
    "certificate": "tls",
    "SSL routines": "tls",
}


class RedirectRefusedError(scrapy_errors.IgnoreRequest):
    """A redirect leads outside the crawl's bounds. `reason` says which, such as `off_site` or `filtered`."""

    def __init__(self, reason: str, url: str) -> None:
        super().__init__(f"it redirects to {url}")
        self.reason = reason


def extraction_reason(error: BaseException) -> str:
    return next((why for kind, why in _EXTRACTION_REASONS.items() if isinstance(error, kind)), "extractor_error")


def extraction_failure(url: str, error: BaseException) -> Failure:
    detail = str(error) if isinstance(error, ReadableError) else f"{type(error).__name__}: {error}"
    return failure(url, extraction_reason(error), detail)


def download_failure(url: str, error: BaseException) -> Failure:
    if isinstance(error, HttpError):
        return status_failure(url, error.response.status)
    if isinstance(error, RobotsRefusal) and error.cause:
        return download_failure(url, error.cause)
    if isinstance(error, RobotsRefusal | WaitTooLong | RedirectRefusedError):
        return failure(url, error.reason, str(error))
    while wrapped := getattr(error, "reasons", None) or getattr(error.__cause__, "reasons", None):
        error = wrapped[0].value  # Twisted's wrapper would print as a list of failures
    detail = str(error) or type(error).__name__
    reasons = [
        *(why for kind, why in _DOWNLOAD_REASONS.items() if isinstance(error, kind)),
        *(why for words, why in _REASONS_BY_MESSAGE.items() if words in detail),
        "ignored" if isinstance(error, scrapy_errors.IgnoreRequest) else "connection",
    ]
    return failure(url, reasons[0], detail)


def status_failure(url: str, status: int) -> Failure:
    phrase = next((known.phrase for known in HTTPStatus if known == status), "")
    return failure(url, f"http_{status}", f"HTTP {status} {phrase}")


def failure(url: str, reason: str, detail: str) -> Failure:
    return Failure(redact(url), reason, " ".join(redact(detail).split())[:300])
