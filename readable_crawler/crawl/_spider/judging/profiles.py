"""A short description of each page that a source has read, for comparing pages with one another."""

import calendar
import pickle
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from ....archive.archive import Archive
from ....extraction.element_text import fold
from ....extraction.length import text_length
from ....extraction.navigation.listing import is_paged_path
from ....extraction.navigation.teasers import is_index_path
from ....extraction.page import Page, PageKind, Story
from ....extraction.urls import is_web_url, route_of
from ..._identity import identifying_url
from ..scratch import ScratchDatabase
from ..tasks import key_of

_MOST_LINES = 5_000
_MOST_ENTRIES = 200
_INDEXED_LINES = 12  # by which a page is found in another
_TELLING_LINE = 30  # characters; shorter lines recur by chance
_OPENING = 32  # characters of a line, which an excerpt repeats
_PICTURE_LENGTH = 100  # what a picture counts as in comparisons
_MOST_PAGES_SHARING = 8

_PICTURE = re.compile(r"""<img\s[^<>]*?\bsrc=["']([^"']*)""")
_DATE_NAMES = "|".join(filter(None, [*calendar.month_name, *calendar.day_name]))
_NUMBER_OR_DATE = re.compile(rf"[\d\s]+|{_DATE_NAMES}")


class Line(NamedTuple):
    """One line of a page's content, or one picture, as hashes."""

    whole: int
    opening: int
    length: int
    is_picture: bool = False


class ListEntry(NamedTuple):
    key: str
    is_headline: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class PageProfile:
    url: str
    key: str
    kind: PageKind = PageKind.ARTICLE
    title: str
    published: str | None
    lines: tuple[Line, ...]  # without the labels of its entries
    description: int | None = None  # the opening, as a hash
    canonical_key: str | None = None  # if it names another page
    length: int = 0
    linked_length: int = 0
    lead_length: int = 0
    entries: tuple[ListEntry, ...] = ()
    leads_with_headline: bool = False
    title_key: str | None = None
    next_key: str | None = None
    previous_key: str | None = None
    has_pager: bool = False
    noindex: bool = False
    claims_article: bool = False

    @property
    def path(self) -> str:
        return path_of(self.url)

    @property
    def content_hash(self) -> int:
        return hash((self.title, self.published, self.lines, self.entries if not self.lines else ()))

    def prose_length(self, shortest_line: int) -> int:
        return sum(line.length for line in self.lines if line.length >= shortest_line and not line.is_picture)


def path_of(url: str) -> str:
    """In lower case, with the query. A script's route counts as path."""
    parts = urlsplit(url.lower())
    path = parts.path.rstrip("/") + route_of(url).lower().removeprefix("!") if route_of(url) else parts.path
    return (path or "/") + (f"?{parts.query}" if parts.query else "")


def profile_of(story: Story) -> PageProfile:
    first, last = story.pages[0], story.pages[-1]
    url, navigation = first.url or "", first.navigation
    entries = [link for link in navigation.links if link.is_entry][:_MOST_ENTRIES]
    labels = {link.label for link in entries}
    texts = [line for page in story.pages for line in page.text.splitlines() if line not in labels]
    pictures = [source for page in story.pages for source in _PICTURE.findall(page.content_html)]
    canonical = key_of(identifying_url(url, first.metadata.canonical_url))
    turns = filter(None, (navigation.next_listing_url, navigation.next_url, navigation.previous_url))
    first_entry = next((link for link in entries if not is_index_path(path_of(link.url))), None)
    # The rows of a forum's index have a speaker and a date too, but each shows a link to another page.
    is_thread = first.is_thread and not is_index_path(path_of(url)) and len(labels & set(first.text.splitlines())) < 2
    return PageProfile(
        url=url,
        key=key_of(url),
        kind=first.kind,
        title=plain_title(first.title),
        published=first.metadata.published,
        lines=_lines(texts, pictures),
        description=hash(text[:_OPENING]) if (text := first.metadata.description) else None,
        canonical_key=None if canonical == key_of(url) else canonical,
        length=sum(text_length(page.text) for page in story.pages),
        linked_length=sum(page.navigation.linked_length for page in story.pages),
        lead_length=navigation.lead_length,
        entries=tuple(ListEntry(key_of(link.url), link.is_headline) for link in entries),
        leads_with_headline=bool(first_entry and first_entry.is_headline),
        title_key=_key(navigation.title_url),
        next_key=_key(last.navigation.next_url),
        previous_key=_key(navigation.previous_url),
        has_pager=len(story.pages) == 1 and any(is_paged_path(path_of(each)) for each in turns),
        noindex="noindex" in navigation.robots,
        claims_article=navigation.claims_article or is_thread,
    )


def plain_title(title: str | None) -> str:
    return "".join(filter(str.isalnum, fold(title or "")))


def template_hash(page: Page) -> int:
    """The same for pages that differ only in numbers and dates, as those of a calendar do."""
    return hash((_NUMBER_OR_DATE.sub("", f"{page.title} {page.text[:2_000]}"), *_PICTURE.findall(page.content_html)))


def _key(url: str | None) -> str | None:
    return key_of(url) if url and is_web_url(url) else None


def _lines(texts: list[str], pictures: Iterable[str]) -> tuple[Line, ...]:
    lines = [Line(hash(text), hash(text[:_OPENING]), text_length(text)) for text in texts[:_MOST_LINES]]
    return (*lines, *(Line(hash(source), 0, _PICTURE_LENGTH, is_picture=True) for source in pictures))


class ProfileStore:
    """One source's profiles. Those of earlier runs' articles are made from the archive's records."""

    def __init__(self, scratch: ScratchDatabase, number: int, archive: Archive | None) -> None:
        self._scratch = scratch
        self._number = number
        self._archive = archive

    def add(self, page: PageProfile, template: int, *, is_listing: bool) -> bool:
        """Returns whether this is the first time that the page has been read."""
        row = self._scratch.run(
            "INSERT OR IGNORE INTO profiles VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING number",
            *(self._number, page.key, page.published, page.content_hash, template, pickle.dumps(page)),
        )
        # A listing repeats other pages' lines, and is nobody's original.
        telling = [line.whole for line in page.lines if line.length >= _TELLING_LINE] if row and not is_listing else []
        for line in telling[:_INDEXED_LINES]:
            self._scratch.run("INSERT OR IGNORE INTO lines VALUES (?, ?, ?)", self._number, line, row[0])
        return row is not None

    def get(self, key: str) -> PageProfile | None:
        """The page at this URL, or the one that the URL leads to."""
        alias = self._scratch.run("SELECT target FROM aliases WHERE source = ? AND key = ?", self._number, key)
        key = alias[0] if alias else key
        return self.get_own(key) or self._archived(key)

    def get_own(self, key: str) -> PageProfile | None:
        row = self._scratch.run("SELECT profile FROM profiles WHERE source = ? AND key = ?", self._number, key)
        return _loaded(row) if row else None

    def add_alias(self, key: str, target: str) -> None:
        if key != target:
            self._scratch.run("REPLACE INTO aliases VALUES (?, ?, ?)", self._number, key, target)

    def with_same_content(self, page: PageProfile) -> list[PageProfile]:
        rows = self._scratch.rows(
            """SELECT profile FROM profiles WHERE source = ? AND content = ? AND key != ?
            ORDER BY length(key), key LIMIT ?""",
            *(self._number, page.content_hash, page.key, _MOST_PAGES_SHARING),
        )
        return [_loaded(row) for row in rows]

    def count_with_template(self, template: int, most: int) -> int:
        sql = "SELECT 1 FROM profiles WHERE source = ? AND template = ? LIMIT ?"
        return len(list(self._scratch.rows(sql, self._number, template, most)))

    def count_like(self, key: str, most: int) -> int:
        """How many pages differ from this one only in their numbers, itself included."""
        row = self._scratch.run("SELECT template FROM profiles WHERE source = ? AND key = ?", self._number, key)
        return self.count_with_template(row[0], most) if row else 0

    def sharing_lines(self, page: PageProfile) -> list[PageProfile]:
        """The other pages that begin with some line of this one. Lines that many pages have are ignored."""
        numbers: set[int] = set()
        for line in page.lines:
            if line.length >= _TELLING_LINE:
                sql = "SELECT profile FROM lines WHERE source = ? AND line = ? LIMIT ?"
                rows = list(self._scratch.rows(sql, self._number, line.whole, 4 * _MOST_PAGES_SHARING))
                numbers.update(row[0] for row in rows if len(rows) < 4 * _MOST_PAGES_SHARING)
        sql = "SELECT profile FROM profiles WHERE number = ? AND key != ?"
        return [_loaded(row) for number in numbers if (row := self._scratch.run(sql, number, page.key))]

    def _archived(self, key: str) -> PageProfile | None:
        article_id = self._archive.id_of(f"https://{key}") if self._archive else None
        if not (self._archive and article_id and (record := self._archive.revisions.latest(article_id))):
            return None
        return PageProfile(
            url=record["url"],
            key=key,
            title=plain_title(record["title"]),
            published=record["metadata"]["published"],
            lines=_lines(record["text_content"].splitlines(), (image["url"] for image in record["images"])),
            length=text_length(record["text_content"]),
        )


def _loaded(row: tuple[bytes]) -> PageProfile:
    page: PageProfile = pickle.loads(row[0])  # written by this same process
    return page
