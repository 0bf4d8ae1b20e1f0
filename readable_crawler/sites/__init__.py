"""Teach the extractor a site. See docs/site-rules.md."""

from ._extractor import SiteExtractor
from ._registry import register

__all__ = ["SiteExtractor", "register"]
