"""Feed output: check the destinations before a run, write in step with the archive, and store the run's report."""

from .checks import check_feeds, set_feeds
from .coordinator import FeedCoordinator, output_errors
from .reporting import finish_run

__all__ = ["FeedCoordinator", "check_feeds", "finish_run", "output_errors", "set_feeds"]
