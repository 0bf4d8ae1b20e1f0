"""Teach the extractor a site; see docs/site-rules.md. Only the names in `__all__` are public."""

from .extractor import SiteExtractor
from .registry import register

__all__ = ["SiteExtractor", "register"]
