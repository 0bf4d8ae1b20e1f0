"""The result of analysing one page. These records hold no tree, so they can cross to another process."""

from dataclasses import dataclass, field
from enum import StrEnum

from .article import Debug, Metadata
from .page_links import Navigation


class PageKind(StrEnum):
    """A crawl drops every kind but `ARTICLE`, and counts the kind as the reason."""

    ARTICLE = "article"
    INDEX = "index"
    SEARCH = "search"
    LOGIN = "login"
    ERROR = "error"
    CONSENT = "consent"
    CHALLENGE = "challenge"
    EMPTY = "empty"


@dataclass(frozen=True, kw_only=True, slots=True)
class Pagination:
    """A page's place in an article of several pages."""

    next_url: str | None = None
    earlier_url: str | None = None  # the first page if it is known, else the previous one
    number: int = 1
    trusted: bool = False  # a site rule named the next page
    # Doubtful links, such as /story/2 to /story/3 under a bare "Next": only fetching them can tell.
    maybe_next_url: str | None = None
    maybe_earlier_url: str | None = None
    titles: tuple[str, ...] = ()  # every name that the page gives itself, since a later page's title may be a section's
    speaks_of_pages: bool = False  # a link's label or URL, or the title, has a page number or the word "page"


@dataclass(frozen=True, kw_only=True, slots=True)
class PageComment:
    """A reader's comment as found on one page."""

    author: str | None
    published: str | None
    content_html: str  # in one <div>, like a page's
    parent: int | None  # an index in the page's comments


@dataclass(kw_only=True, slots=True)
class Page:
    url: str | None
    title: str | None
    metadata: Metadata
    content_html: str  # the chosen content in one <div>, with absolute URLs; neither standardized nor sanitized
    text: str  # the chosen text, one block a line
    score: float
    quality: float
    kind: PageKind
    needs_rendering: bool
    pagination: Pagination
    navigation: Navigation
    warnings: list[str]
    debug: Debug
    parse_time_ms: float
    is_thread: bool = False
    comments: tuple[PageComment, ...] = ()


@dataclass(frozen=True, slots=True)
class Story:
    """The pages of one article, in order."""

    pages: list[Page]
    complete: bool = True
    next_page_url: str | None = None
    warnings: list[str] = field(default_factory=list)
    may_go_on: bool = False  # a doubtful link to a further page gave no answer to judge it by

    @classmethod
    def of_one(cls, page: Page) -> "Story":
        """A page on its own, whose next page nobody will fetch."""
        return cls([page], next_page_url=page.pagination.next_url)
