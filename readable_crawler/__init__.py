"""Whole, clean articles from web pages. What is not named here or in docs/api.md is private."""

from typing import TYPE_CHECKING, Any

from ._version import __version__
from .extraction.article import Article, Comment, Image, Metadata
from .extraction.errors import LimitError, NoContentError, NotHtmlError, ReadableError, UsageError
from .extraction.options import ExtractOptions
from .fetching.api import aextract_from_url, extract_from_url
from .fetching.errors import BrowserError, FetchError
from .fetching.options import DynamicOptions

if TYPE_CHECKING:
    from ._extract import extract
else:

    def __getattr__(name: str) -> Any:
        # The extractor takes most of the import time, and the command line tunes the process before loading it.
        if name != "extract":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._extract import extract

        return extract

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Article",
    "BrowserError",
    "Comment",
    "DynamicOptions",
    "ExtractOptions",
    "FetchError",
    "Image",
    "LimitError",
    "Metadata",
    "NoContentError",
    "NotHtmlError",
    "ReadableError",
    "UsageError",
    "__version__",
    "aextract_from_url",
    "extract",
    "extract_from_url",
]
