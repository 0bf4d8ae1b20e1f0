"""Import pages that were captured earlier: read them all into a temporary store, then replay them in order of time."""

from .spider import ImportJob, ImportProgress, ImportSpider

__all__ = ["ImportJob", "ImportProgress", "ImportSpider"]
