"""The records that pass between the parts of a crawl."""

from dataclasses import dataclass, field
from enum import IntEnum, IntFlag, auto
from typing import NamedTuple

from ...archive.archive import Archive
from ...archive.records import Lead
from .scratch import ScratchDatabase


@dataclass(frozen=True, kw_only=True, slots=True)
class RunState:
    """What the sources of a run share."""

    archive: Archive | None
    discovers: bool  # false for `pages`
    read_only: bool = False
    depth_limit: int = 0  # Scrapy's `DEPTH_LIMIT`; 0 is none
    scratch: ScratchDatabase = field(default_factory=ScratchDatabase)


class Tier(IntEnum):
    """The order in which leads are fetched."""

    START = 0  # the start URL, feeds and sitemaps: they tell what is newest
    FRESH = 1  # articles by date, and the sitemaps that date their newest entry
    MORE = 2  # sections and listings' next pages
    BACKLOG = 3  # articles that are probably older: related links, undated entries
    UNLIKELY = 4  # other links at the last depth


class Mark(IntFlag):
    """What the crawl has learned about a URL from the places that name it."""

    NONE = 0
    FEED_ENTRY = auto()
    EARLIER_RUN = auto()  # the archive had heard of it


class Candidate(NamedTuple):
    """A lead with its place in the queue."""

    key: str  # its `url_key`
    lead: Lead
    tier: Tier
    found_on: str | None = None
    marks: Mark = Mark.NONE


@dataclass(slots=True, eq=False)
class Task:
    """One lead that is being fetched."""

    candidate: Candidate
    is_start: bool = False
    is_recheck: bool = False
    is_syndication: bool = False  # expected to be a feed or a sitemap
    is_last_resort: bool = False  # a home page that read as an article, and then led to none
    # Filled in as the responses come.
    url: str = ""  # of the page after redirects, or of the first page of the article that it is part of
    redirects: tuple[str, ...] = ()  # the URLs that redirected, in order
    parts: tuple[str, ...] = ()  # the article's other URLs

    def __post_init__(self) -> None:
        self.url = self.url or self.lead.url

    @property
    def lead(self) -> Lead:
        return self.candidate.lead

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def decides_order(self) -> bool:
        return self.is_start or self.is_syndication
