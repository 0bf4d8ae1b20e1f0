"""What a crawl was asked to do: the spider's arguments and its file of sources, typed and checked."""

from ..._values import parse_since
from .plan import read_arguments
from .records import Plan, RunArguments, Source
from .secrets import redact

__all__ = ["Plan", "RunArguments", "Source", "parse_since", "read_arguments", "redact"]
