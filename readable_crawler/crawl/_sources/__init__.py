"""What a crawl was asked to do: the spider's arguments and its file of sources, typed and checked."""

from ._plan import read_arguments
from ._records import Plan, RunArguments, Source
from ._secrets import redact
from ._values import parse_since

__all__ = ["Plan", "RunArguments", "Source", "parse_since", "read_arguments", "redact"]
