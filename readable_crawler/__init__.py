"""Whole, clean articles from web pages. What is not named here or in docs/api.md is private."""

from ._extract import extract
from ._version import __version__
from .extraction._article import Article, Image, Metadata
from .extraction._errors import LimitError, NoContentError, NotHtmlError, ReadableError, UsageError
from .extraction._options import ExtractOptions

__all__ = [
    "Article",
    "ExtractOptions",
    "Image",
    "LimitError",
    "Metadata",
    "NoContentError",
    "NotHtmlError",
    "ReadableError",
    "UsageError",
    "__version__",
    "extract",
]
