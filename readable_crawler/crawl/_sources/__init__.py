"""Read and check the spider's arguments and its file of sources."""

from ..._values import parse_since
from .plan import read_arguments
from .records import CrawlPlan, RunArguments, Source
from .secrets import redact

__all__ = ["CrawlPlan", "RunArguments", "Source", "parse_since", "read_arguments", "redact"]
