"""What a crawl learns from a page besides its content: its links, their places, and what it says of itself."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class Link:
    """All of a page's links to one URL."""

    url: str
    teaser: bool = False  # it looks like a link to an article, rather than to a section, a tag or a utility page
    nofollow: bool = True  # each has rel="nofollow"
    is_tool: bool = True  # each leads to an action, such as editing or printing, by its query or its label
    is_tag: bool = False  # one has rel="tag"
    has_words: bool = False  # other than "Next" or "Previous"
    has_picture: bool = False  # outside the menus, a picture alone links to it
    is_listed: bool = False  # as one of several entries, or of several items of a menu
    is_entry: bool = False  # it stands on a line of its own, below the title and outside the menus
    is_headline: bool = False  # an entry that is a heading
    in_content: bool = False
    label: str = ""  # of an entry


class LinkList(NamedTuple):
    """A menu or a page's entries, either of which may be the site's table of contents."""

    urls: tuple[str, ...]
    levels: tuple[int, ...]  # higher for the items of a nested list
    is_menu: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class Navigation:
    """Where a crawl can go from a page. URLs are absolute, http(s), distinct and in page order."""

    links: tuple[Link, ...] = ()
    feeds: tuple[str, ...] = ()
    next_listing_url: str | None = None
    files: tuple[str, ...] = ()  # links to pictures, documents and the like
    frames: tuple[str, ...] = ()  # of a frameset
    iframes: tuple[str, ...] = ()
    lists: tuple[LinkList, ...] = ()
    next_url: str | None = None  # in reading order
    previous_url: str | None = None
    title_url: str | None = None  # the title is a link to this other page
    lead_length: int = 0  # of the text between the title and the first entry
    linked_length: int = 0  # of the content's links to its own site
    robots: frozenset[str] = frozenset()  # directives, such as `noindex`
    claims_article: bool = False  # the page declares that it is an article, and its date
