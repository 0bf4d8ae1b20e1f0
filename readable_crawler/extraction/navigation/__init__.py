"""Where a crawl can go from a page: its links, its feeds, and an index's next page."""

from .links import find_navigation

__all__ = ["find_navigation"]
