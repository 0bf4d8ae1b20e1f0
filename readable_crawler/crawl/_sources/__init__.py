"""Read and check the spider's arguments and its file of sources."""

from ...fetching.secrets import redact
from .plan import read_arguments
from .records import CrawlPlan, RunArguments, Source

__all__ = ["CrawlPlan", "RunArguments", "Source", "read_arguments", "redact"]
