"""The typed records that pass between a crawl and the archive."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Self

Record = dict[str, Any]  # a JSON record


def content_hash(record: Record) -> str:
    """Changes when the title or the words do. Picture URLs are left out: many are signed anew for each visit."""
    words = " ".join(f"{record['title'] or ''} {record['text_content']}".split())
    return hashlib.sha256(f"{words}\n{len(record['images'])}".encode()).hexdigest()


@dataclass(frozen=True, kw_only=True, slots=True)
class Original:
    """One response as it came, decompressed. Its headers hold no cookie or other secret."""

    url: str
    status: int
    headers: tuple[tuple[str, str], ...]
    body: bytes
    fetched_at: str
    rendered: bool = False  # the body is a browser's DOM, in UTF-8


class PageValidators(NamedTuple):
    url: str
    etag: str | None
    last_modified: str | None

    @classmethod
    def of(cls, original: Original) -> Self:
        """A rendered page has none: its HTML can stay the same while its scripts show something else."""
        headers = {} if original.rendered else {name.lower(): value for name, value in original.headers}
        return cls(original.url, headers.get("etag"), headers.get("last-modified"))


@dataclass(frozen=True, kw_only=True, slots=True)
class Capture:
    """What the archive keeps beside a record."""

    originals: tuple[Original, ...] = ()  # one for each of the record's pages, in order
    aliases: tuple[str, ...] = ()  # every URL that led to the article: requested, redirected, later pages
    options: dict[str, Any] = field(default_factory=dict)  # the `ExtractOptions` that differ from the defaults
    temporary: tuple[str, ...] = ()  # the aliases that led here through a temporary redirect
    signed_in: bool = False  # the source has cookies or headers, which may open a paywall on another day
    may_go_on: bool = False  # see `Story`
    link_bounds: str = ""  # `Bounds.fingerprint` when the pages' links were followed; empty if they were not
    is_imported: bool = False  # it is a moment in the page's history, which no later run can confirm
    reextracted: Record | None = None  # what today's extractor makes of the article's last stored responses


class Role(StrEnum):
    """What a URL is expected to be."""

    ARTICLE = "article"  # a feed or sitemap entry, or a teaser's link
    LINK = "link"  # any other link: it may be a section
    LISTING = "listing"  # an index page, a feed or a sitemap


@dataclass(frozen=True, kw_only=True, slots=True)
class Lead:
    """A URL to fetch, and how it was found."""

    url: str
    source: str
    role: Role
    depth: int
    published: str | None = None  # as a feed, a sitemap or the URL itself dates it
    from_feed: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Listing:
    """An index page, feed or sitemap as last fetched: enough to ask again conditionally, and to go on after a 304."""

    url: str
    etag: str | None
    last_modified: str | None
    children: tuple[Lead, ...]  # the leads from it that may be listings themselves
    bounds: str = ""  # `Bounds.fingerprint` at that time; under other bounds, the same listing gives other leads
    validated_url: str | None = None  # the URL that gave the validators, after redirects


@dataclass(frozen=True, slots=True)
class Failure:
    url: str
    reason: str  # a short code, such as `http_503` or `timeout`
    detail: str


@dataclass(kw_only=True, slots=True)
class SourceReport:
    """What one run did for one source."""

    source: str
    found: int = 0  # articles met in this run, stored earlier or not
    new: int = 0
    changed: int = 0
    deferred: int = 0  # leads left for the next run by `max_articles`, the deadline or a signal
    not_modified: int = 0  # listings that answered 304
    fetched: int = 0  # responses that reached the spider
    dropped: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)  # the first hundred
    warnings: Counter[str] = field(default_factory=Counter)
    start_failure: Failure | None = None  # the start URL failed, was forbidden, or gave a challenge or login page
    extracted: int = 0  # articles behind the two sums below
    quality_sum: float = 0.0
    length_sum: int = 0
    short_posts: set[int] = field(default_factory=set)  # hashes of the texts of those that are short but whole
    turned_away: Counter[str] = field(default_factory=Counter)  # new articles that gave a block page, by reason


@dataclass(kw_only=True, slots=True)
class RunReport:
    started: str
    finished: str
    finish_reason: str  # Scrapy's: `finished`, `shutdown`; ours: `deadline`
    shard: str | None
    sources: list[SourceReport]
    source_errors: list[str] = field(default_factory=list)  # bad lines of the sources file
    output_errors: list[str] = field(default_factory=list)
    edited_notes: list[str] = field(default_factory=list)  # not updated, as the user has edited them
