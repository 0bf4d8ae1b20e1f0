"""The records that pass between the parts of a crawl."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, IntFlag, auto
from functools import lru_cache
from typing import NamedTuple

from scrapy.utils.datatypes import LocalCache

from ...archive.archive import Archive
from ...archive.records import Lead, Role
from ...extraction.urls import url_key
from ..items import StoryItem
from .scratch import ScratchDatabase

_REMEMBERED_LINKS = 20_000

key_of = lru_cache(maxsize=4096)(url_key)  # most of a page's links are those of the page before


@dataclass(frozen=True, kw_only=True, slots=True)
class RunState:
    """What the sources of a run share."""

    archive: Archive | None
    discovers: bool  # false for `pages`
    read_only: bool = False
    depth_limit: int = 0  # Scrapy's `DEPTH_LIMIT`; 0 is none
    scratch: ScratchDatabase = field(default_factory=ScratchDatabase)
    # Hashes of the links that have lately been queued, each with its depth, so that menus are not offered anew.
    recent_links: LocalCache[int, int] = field(default_factory=lambda: LocalCache(_REMEMBERED_LINKS))


class Tier(IntEnum):
    """The order in which leads are fetched."""

    START = 0  # the start URL, feeds and sitemaps: they tell what is newest
    FRESH = 1  # articles by date, and the sitemaps that date their newest entry
    MORE = 2  # sections and listings' next pages
    BACKLOG = 3  # articles that are probably older: related links, undated entries
    UNLIKELY = 4  # other links at the last depth
    VARIANT = 5  # another page's URL with more parameters, which mostly shows that page again
    RETRY = 6  # what failed in an earlier run


class Mark(IntFlag):
    """Flags for where and how the crawl has seen a URL linked or listed."""

    NONE = 0
    FEED_ENTRY = auto()
    EARLIER_RUN = auto()  # the archive already knew the URL
    SITEMAP_ENTRY = auto()
    GUESSED = auto()  # a usual place for a sitemap, which nothing links to
    CONTENT_LINK = auto()  # some page's content links to it
    ENTRY = auto()  # of a listing or a chapter
    HEADLINE = auto()  # an entry that is a heading
    LIST_ITEM = auto()  # an entry, or an item of a menu
    TEXT_LINK = auto()
    PICTURE_LINK = auto()
    ARTICLE_PICTURE_LINK = auto()
    TAG = auto()  # a link says that it is a tag's page
    RETRY = auto()  # an earlier run has tried it
    REFETCHED = auto()  # its stored article has been asked for in this run


class FetchPurpose(Enum):
    """Why a page is fetched. Each has its own count of failures, so that failing retries block no new article."""

    NEW = auto()
    RETRY = auto()
    RECHECK = auto()


class Notice(Enum):
    REMOVAL = auto()
    MAINTENANCE = auto()


# Something other than a menu leads to it.
VOUCHED = Mark.FEED_ENTRY | Mark.SITEMAP_ENTRY | Mark.CONTENT_LINK | Mark.ENTRY


class Candidate(NamedTuple):
    """A lead with its place in the queue."""

    key: str  # its `url_key`
    lead: Lead
    tier: Tier
    found_on: str | None = None
    marks: Mark = Mark.NONE
    objection: str | None = None  # why this one link is not followed, though another to the same URL may be

    @property
    def is_syndication(self) -> bool:
        """Whether it is expected to be a feed or a sitemap."""
        return self.lead.role is Role.LISTING and self.tier < Tier.MORE


@dataclass(slots=True, eq=False)
class Task:
    """One lead that is being fetched."""

    candidate: Candidate
    is_start: bool = False
    is_recheck: bool = False
    has_article: bool = False  # the archive has one for this URL, perhaps incomplete or in doubt
    is_counted: bool = False  # as found, before it was fetched
    # Filled in as the responses come.
    url: str = ""  # of the page after redirects, or of the first page of the article that it is part of
    redirects: tuple[str, ...] = ()  # the URLs that redirected, in order
    parts: tuple[str, ...] = ()  # the article's other URLs
    temporary: tuple[str, ...] = ()  # those of `redirects` that led here through a temporary redirect
    is_rendered: bool = False
    is_in_doubt: bool = False  # the page may be a notice or a block page, so a later run checks again
    notice: Notice | None = None
    wording: int | None = None  # a hash of a page that may be a block page, without its numbers
    item: StoryItem | None = None  # of a page that was held: nothing is left to fetch

    def __post_init__(self) -> None:
        self.url = self.url or self.lead.url

    @property
    def lead(self) -> Lead:
        return self.candidate.lead

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def is_syndication(self) -> bool:
        return self.candidate.is_syndication

    @property
    def purpose(self) -> FetchPurpose:
        if self.is_recheck:
            return FetchPurpose.RECHECK
        return FetchPurpose.RETRY if self.candidate.tier is Tier.RETRY else FetchPurpose.NEW

    @property
    def decides_order(self) -> bool:
        return (self.is_start or self.is_syndication) and not self.item
