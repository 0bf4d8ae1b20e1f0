"""Whole, clean articles from web pages. What is not named here or in docs/api.md is private."""

from importlib import import_module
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
    from .archive.reading.public import open_archive
    from .crawl._iteration import aiter_articles, iter_articles
else:
    # These take most of the import time, and the command line tunes the process before it loads them.
    _LAZY = {
        "extract": "._extract",
        "open_archive": ".archive.reading.public",
        "iter_articles": ".crawl._iteration",
        "aiter_articles": ".crawl._iteration",
    }

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)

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
    "aiter_articles",
    "extract",
    "extract_from_url",
    "iter_articles",
    "open_archive",
]
