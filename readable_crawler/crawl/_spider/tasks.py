"""The records that pass between the dispatcher, a source's crawl and its visits."""

from dataclasses import dataclass, field

from ...archive.archive import Archive
from ...archive.records import Lead


@dataclass(frozen=True, kw_only=True, slots=True)
class RunState:
    """What the sources of a run share."""

    archive: Archive | None
    discovers: bool  # false for `pages`
    read_only: bool = False
    stored: set[int] = field(default_factory=set)  # hashes of the keys of the URLs that led to a stored article


@dataclass(frozen=True, slots=True, eq=False)
class Task:
    lead: Lead
    key: str
    is_start: bool = False
    is_recheck: bool = False
    is_syndication: bool = False  # expected to be a feed or a sitemap
    is_last_resort: bool = False  # a home page that read as an article, and then led to none

    @property
    def decides_order(self) -> bool:
        return self.is_start or self.is_syndication


@dataclass(frozen=True, slots=True)
class Validators:
    etag: str | None = None
    last_modified: str | None = None
