"""What the caller and the crawl's process send each other.

The caller sends a pickled `CrawlJob`, then one byte for each record that it takes. The crawl sends lines of JSON: an
object for each record, and at the end an array, which is a `CrawlEnd`.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

TAKEN, STOP = b"+", b"."


@dataclass(frozen=True, slots=True)
class CrawlJob:
    spider: str
    arguments: dict[str, Any]
    settings: dict[str, Any]
    site_extractors: list[type]


class CrawlEnd(NamedTuple):
    status: int  # as the command's exit status
    problems: list[str]
