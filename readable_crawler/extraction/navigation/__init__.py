"""Where a crawl can go from a page: its links and their places, its feeds and frames, and its next page."""

from .collect import find_navigation, robots_directives, with_content_facts

__all__ = ["find_navigation", "robots_directives", "with_content_facts"]
