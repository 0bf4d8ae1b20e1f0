"""Delivery to feeds: checked before a run, in step with the archive during it, and reported after it."""

from .checks import check_feeds
from .finishing import finish_run
from .outlets import output_errors

__all__ = ["check_feeds", "finish_run", "output_errors"]
