"""Read and check the spider's arguments and its file of sources."""

from ..._values import parse_since
from ...fetching.secrets import redact
from .plan import read_arguments
from .records import CrawlPlan, RunArguments, Source

__all__ = ["CrawlPlan", "RunArguments", "Source", "parse_since", "read_arguments", "redact"]
