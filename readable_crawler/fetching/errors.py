"""Errors and warnings from fetching and rendering."""

import logging
import os
from functools import cache

from ..extraction.errors import ReadableError

logger = logging.getLogger(__name__)


class FetchError(ReadableError):
    """A page could not be fetched. `status` is the HTTP status, if the server gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class AddressRefusedError(FetchError):
    """The URL leads to a private address, which this fetch may not reach."""


class NavigationRefusedError(FetchError):
    """A render job's `check_navigation` stopped a redirect. `__cause__` is what the check raised."""


class BrowserError(FetchError):
    """The browser could not render a page."""


class BrowserUnavailableError(BrowserError):
    """No browser is installed, it does not start, or nothing answers at its endpoint."""


def cause_of(error: BaseException) -> str:
    """A few words on why a connection failed. For a refused one, asyncio says only that the call failed."""
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(error) or type(error).__name__


@cache
def warn_once(message: str) -> None:
    """For a problem of this machine, which would otherwise be logged for every page."""
    logger.warning(message)
