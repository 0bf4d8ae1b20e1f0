"""Number a site's pages in reading order.

Each page follows at most one other: the one whose "Next" leads to it, or else the item before it in the longest table
of contents that has both. That makes a tree, and reading order is a depth-first walk of it. Posts go by date instead.
"""

import zlib
from collections.abc import Iterator
from enum import IntEnum

from scrapy.utils.datatypes import LocalCache

from ....archive.archive import Archive
from ....archive.times import earliest_moment
from ....extraction.page_links import LinkList, Navigation
from ....extraction.url_dates import latest_day_in_url
from ....extraction.urls import is_home
from ..scratch import ScratchDatabase, State
from ..tasks import Mark, key_of
from .profiles import PageProfile

# A claim's rank; the lowest wins. Tables of contents rank between the first two, the longest first.
_BY_NEXT, _BY_PREVIOUS, _BY_ALPHABET, _BY_START_PAGE = 0, 10**7, 2 * 10**7, 3 * 10**7
_SHORTEST_ALPHABETICAL_INDEX = 8
_NEWEST_FIRST_SHARE = 0.8
_FIRST_DATED = 10**12  # dated positions are above this, and so after all others
_SECONDS_BEFORE_1970 = 62_135_596_800
_REMEMBERED_CLAIMS = 20_000

_CLAIM = """INSERT INTO follows (source, key, before, relation, rank, place, is_entry) {}
ON CONFLICT DO UPDATE SET before = excluded.before, relation = excluded.relation, rank = excluded.rank,
place = excluded.place, is_entry = excluded.is_entry
WHERE (excluded.rank, -excluded.place, excluded.before) < (rank, -place, before)"""
_WALK = """WITH RECURSIVE walk (key, level, relation, start_place) AS (
    VALUES (?2, 0, 0, 0) UNION ALL
    SELECT follows.key, level + 1, follows.relation, follows.start_place FROM walk
    JOIN follows INDEXED BY followers ON source = ?1 AND before = walk.key WHERE follows.key != ?2
    ORDER BY 2 DESC, 3, 4, 1
)
SELECT key, (SELECT coalesce(position, -1) FROM positions WHERE source = ?1 AND key = walk.key),
(SELECT id FROM urls WHERE source = ?1 AND key = walk.key AND state = ?3) FROM walk"""


class _Relation(IntEnum):
    """How a page follows another. Of the pages that follow the same one, the lowest comes first."""

    FIRST_SECTION = 0
    NEXT = 1
    NEXT_IN_LIST = 2


class ReadingOrder:
    def __init__(self, scratch: ScratchDatabase, number: int, archive: Archive | None) -> None:
        self._scratch = scratch
        self._number = number
        self._archive = archive
        self._start = ""
        self._highest: float = 0
        self._recent: LocalCache[int, bool] = LocalCache(_REMEMBERED_CLAIMS)  # most pages repeat the same menus
        self._feed_folders: set[str] = set()
        self._lists_newest_first = False

    # While pages are read

    def read(self, page: PageProfile, navigation: Navigation, depth: int) -> None:
        if depth == 0 and not self._start:
            self._start = page.key
            for place, link in enumerate(navigation.links):
                self._claim(link.url, page.key, _Relation.NEXT_IN_LIST, _BY_START_PAGE)
                sql = "UPDATE follows SET start_place = ? WHERE source = ? AND key = ?"
                self._scratch.run(sql, place, self._number, key_of(link.url))
        # A page that is missing from the table of contents may be given its first item as the next page.
        openings = [key_of(each.urls[0]) for each in navigation.lists if not _belongs_to(each, page, depth)]
        if page.next_key and not page.has_pager and (page.previous_key or page.next_key not in openings):
            self._claim(f"https://{page.next_key}", page.key, _Relation.NEXT, _BY_NEXT)
        if page.previous_key and not page.has_pager:
            self._claim(page.url, page.previous_key, _Relation.NEXT, _BY_PREVIOUS)
        labels = [link.label.casefold() for link in navigation.links if link.is_entry]
        is_alphabetical = len(labels) >= _SHORTEST_ALPHABETICAL_INDEX and labels == sorted(labels) and depth > 0
        for links in navigation.lists:
            # A short menu picks pages from all over the site.
            rank = _BY_PREVIOUS - 1 - len(links.urls) * (1 if links.is_menu else 2)
            self._read_list(page, links, _BY_ALPHABET if is_alphabetical and not links.is_menu else rank, depth)

    def _read_list(self, page: PageProfile, links: LinkList, rank: int, depth: int) -> None:
        owner, distance = (page.key, depth / (2 * depth + 2)) if _belongs_to(links, page, depth) else (self._start, 0.9)
        self._claim(links.urls[0], owner, _Relation.FIRST_SECTION, rank + distance, is_entry=not links.is_menu)
        if self._is_recent(links):
            return
        stack: list[tuple[str, int]] = []
        for place, (url, level) in enumerate(zip(links.urls, links.levels, strict=True)):
            while len(stack) > 1 and stack[-1][1] > level:
                stack.pop()
            if stack:
                before, is_nested = stack[-1][0], stack[-1][1] < level
                relation = _Relation.FIRST_SECTION if is_nested else _Relation.NEXT_IN_LIST
                self._claim(url, key_of(before), relation, rank, place, is_entry=not links.is_menu)
                if not is_nested:
                    stack.pop()
            stack.append((url, level))

    def _claim(
        self, url: str, before: str, relation: _Relation, rank: float, place: int = 0, *, is_entry: bool = False
    ) -> None:
        if self._is_recent((url, before, rank, place)) or is_home(url) or (key := key_of(url)) == before:
            return
        sql = _CLAIM.format("VALUES (?, ?, ?, ?, ?, ?, ?)")
        self._scratch.run(sql, self._number, key, before, relation, rank, place, is_entry)

    def _is_recent(self, claim: object) -> bool:
        is_recent = hash(claim) in self._recent
        self._recent[hash(claim)] = True
        return is_recent

    # For each batch of pages that are kept

    def begin_batch(self) -> None:
        """Let the links to redirects and duplicates count for the page itself, and see how the site lists its posts."""
        run, source = self._scratch.run, self._number
        aliased = """SELECT source, target, before, relation, rank, place, is_entry
        FROM aliases JOIN follows USING (source, key) WHERE source = ?"""
        run(
            """UPDATE follows SET before = target FROM aliases
            WHERE follows.source = ?1 AND aliases.source = ?1 AND aliases.key = before""",
            source,
        )
        run("DELETE FROM follows WHERE source = ? AND before = key", source)
        run(_CLAIM.format(f"{aliased} AND target != before"), source)
        entries = self._scratch.rows(
            "SELECT key FROM urls WHERE source = ? AND marks & ? LIMIT 200", source, Mark.FEED_ENTRY
        )
        self._feed_folders = {_first_folder(key) for (key,) in entries}
        share = run(
            """SELECT avg(own.published < other.published) FROM follows
            JOIN profiles AS own USING (source, key)
            JOIN profiles AS other ON other.source = follows.source AND other.key = before
            WHERE follows.source = ? AND is_entry AND own.published != other.published""",
            source,
        )
        self._lists_newest_first = bool(share and (share[0] or 0) >= _NEWEST_FIRST_SHARE)

    def add(self, page: PageProfile, marks: Mark) -> None:
        self._scratch.run("REPLACE INTO positions VALUES (?, ?, ?)", self._number, page.key, self._by_date(page, marks))

    def number_batch(self) -> None:
        """Number the added pages. They go between those that earlier batches or runs have numbered."""
        later = "SELECT key FROM positions WHERE source = ? AND position IS NULL AND key > ? ORDER BY key LIMIT 1"
        alias = self._scratch.run("SELECT target FROM aliases WHERE source = ? AND key = ?", self._number, self._start)
        self._number_tree(self._root_above(alias[0] if alias else self._start))
        key = ""
        while row := self._scratch.run(later, self._number, key):
            key = row[0]
            self._number_tree(self._root_above(key))

    def position_of(self, key: str) -> float | None:
        row = self._scratch.run("SELECT position FROM positions WHERE source = ? AND key = ?", self._number, key)
        return row[0] if row else None

    def archived_position(self, article_id: str | None) -> float | None:
        record = self._archive.revisions.latest(article_id) if self._archive and article_id else None
        return record.get("position") if record else None

    def _by_date(self, page: PageProfile, marks: Mark) -> int | None:
        if not (moment := earliest_moment(page.published)):
            return None
        claim = self._follows(page.key)
        is_post = Mark.HEADLINE in marks or latest_day_in_url(page.url) or _first_folder(page.key) in self._feed_folders
        if not (is_post or self._lists_newest_first or claim is None or claim[1] >= _BY_ALPHABET):
            return None
        # The last three digits keep the posts of one day apart.
        return (int(moment.timestamp()) + _SECONDS_BEFORE_1970) * 1000 + zlib.crc32(page.key.encode()) % 1000

    def _follows(self, key: str) -> tuple[str, float] | None:
        sql = "SELECT before, rank FROM follows WHERE source = ? AND key = ?"
        claim: tuple[str, float] | None = self._scratch.run(sql, self._number, key)
        return claim

    def _root_above(self, key: str) -> str:
        """Where pages follow one another in a ring, the one with the weakest claim comes first."""
        passed = set()
        while (claim := self._follows(key)) and hash(key) not in passed:
            passed.add(hash(key))
            key = claim[0]
        return max(self._ring(key))[1] if claim else key

    def _ring(self, first: str) -> Iterator[tuple[float, str]]:
        key = first
        while claim := self._follows(key):
            yield claim[1], key
            if (key := claim[0]) == first:
                return

    def _number_tree(self, root: str) -> None:
        numbered: list[tuple[float, str]] = []
        run: list[str] = []  # pages that wait for a number, since the last that has one
        last: float | str = 0  # that page's number or, so that few records are read, its id
        for key, position, known_id in self._scratch.rows(_WALK, self._number, root, State.KNOWN):
            if position == -1:
                run.append(key)
            elif run and (upper := self._ordinal(position or known_id)):
                numbered += self._between(self._ordinal(last), upper, run)
                run, last = [], upper
            elif not run and (known_id or self._ordinal(position)):
                last = position or known_id
        if run:
            numbered += self._between(self._ordinal(last), 0, run)
        for position, key in numbered:
            sql = "UPDATE positions SET position = ? WHERE source = ? AND key = ?"
            self._scratch.run(sql, position, self._number, key)

    def _ordinal(self, known: float | str | None) -> float:
        """A position in the table of contents; 0 for a page that has none, or that goes by date."""
        position = self.archived_position(known) if isinstance(known, str) else known
        return position if position and position < _FIRST_DATED else 0

    def _between(self, lower: float, upper: float, keys: list[str]) -> list[tuple[float, str]]:
        if upper > lower:
            step = (upper - lower) / (4 * len(keys))  # most of the gap is left for pages that come later
        else:
            lower, step = max(lower, self._highest), 1
            self._highest = lower + len(keys)
        return [(lower + step * place, key) for place, key in enumerate(keys, 1)]


def _belongs_to(links: LinkList, page: PageProfile, depth: int) -> bool:
    """Whether the list has the page's own sections, rather than the site's."""
    if page.url in links.urls:
        return False
    return (
        depth == 0 or not links.is_menu or key_of(links.urls[0]).startswith(page.key.removesuffix("/index.html") + "/")
    )


def _first_folder(key: str) -> str:
    steps = key.partition("?")[0].split("/")
    return steps[1] if len(steps) > 2 else ""
