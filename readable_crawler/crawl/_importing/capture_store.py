"""Hold an import's pages on disk, to be read in order of time and looked up by URL."""

import json
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from isal import isal_zlib

from ...archive.records import Original
from ...extraction.urls import is_web_url, resolve, site_of, url_key
from .._spider.responses import header, original_of
from .captures import CapturedResponse

_MOST_REDIRECTS = 10
_MIRROR_SUFFIX = re.compile(r"(?:/index)?\.html?(?=\?|$)")
_PAGE_NUMBER = re.compile(r"(?<!\d)(?:0?[2-9]|[1-9]\d)(?!\d)")
_LAST_ROUND = 8
_COLUMNS = "rowid, url, time, is_rendered, is_truncated, headers, body"


@dataclass(frozen=True, slots=True)
class CapturedPage:
    number: int
    original: Original
    is_truncated: bool


class CaptureStore:
    def __init__(self) -> None:
        # A temporary file that SQLite removes. One thread fills it, and another reads it afterwards.
        self._db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._db.executescript(
            """PRAGMA journal_mode=OFF;
            CREATE TABLE pages (key, site, round, time, url, is_rendered, is_truncated, headers, body, digest);
            CREATE INDEX pages_by_key ON pages (key);
            CREATE INDEX pages_by_site ON pages (site, key);
            CREATE INDEX pages_in_order ON pages (round, time);
            CREATE TABLE redirects (key PRIMARY KEY, target) WITHOUT ROWID;
            CREATE TABLE revisits (key, time, digest);
            CREATE TABLE parts (number INTEGER PRIMARY KEY);
            BEGIN"""
        )

    def close(self) -> None:
        self._db.close()

    def add_page(self, captured: CapturedResponse) -> None:
        original = original_of(captured.response)
        self._db.execute(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(_key(original.url), site_of(original.url), _round(original.url), captured.time, original.url),
                *(captured.is_rendered, captured.is_truncated),
                *(json.dumps(original.headers), isal_zlib.compress(original.body, 0), captured.digest),
            ),
        )

    def add_redirect(self, captured: CapturedResponse) -> None:
        url = captured.response.url
        if (target := resolve(url, header(captured.response, "Location") or "")) and is_web_url(target):
            self._db.execute("REPLACE INTO redirects VALUES (?, ?)", (_key(url), target))

    def add_revisit(self, captured: CapturedResponse) -> None:
        self._db.execute(
            "INSERT INTO revisits VALUES (?, ?, ?)", (_key(captured.response.url), captured.time, captured.digest)
        )

    def resolve_revisits(self) -> int:
        """A page that has had several texts may have gone back to one. Any other revisit says nothing new.

        Returns the number of pages that this adds.
        """
        return self._db.execute(
            """INSERT INTO pages SELECT key, site, round, revisits.time, url, is_rendered, is_truncated, headers, body,
            digest FROM revisits CROSS JOIN pages USING (key, digest) WHERE EXISTS
            (SELECT 1 FROM pages AS other WHERE other.key = revisits.key AND other.digest IS NOT revisits.digest)
            GROUP BY revisits.rowid"""
        ).rowcount

    def rounds(self) -> Iterator[Iterator[CapturedPage]]:
        """All pages, each round in order of time. An article's first page comes in an earlier round than its others."""
        find = f"SELECT {_COLUMNS} FROM pages WHERE round = ? ORDER BY time, rowid"
        return (map(_page, self._db.execute(find, [number])) for number in range(_LAST_ROUND + 1))

    def nearest(self, url: str, time: str) -> CapturedPage | None:
        """The capture of this URL, or of where it redirects to, that is closest to this time."""
        find = f"SELECT {_COLUMNS} FROM pages WHERE key = ? ORDER BY abs(julianday(time) - julianday(?)) LIMIT 1"
        captured = self.captured_url(url)
        return _page(self._db.execute(find, (_key(captured), time)).fetchone()) if captured else None

    def page(self, number: int) -> CapturedPage:
        return _page(self._db.execute(f"SELECT {_COLUMNS} FROM pages WHERE rowid = ?", [number]).fetchone())

    def has_pages(self, site: str, count: int) -> bool:
        """Whether at least so many different pages of this site were captured."""
        find = "SELECT DISTINCT key FROM pages WHERE site = ? LIMIT 1 OFFSET ?"
        return bool(self._db.execute(find, (site, count - 1)).fetchone())

    def captured_url(self, url: str) -> str | None:
        """The URL of the captured page that this one names or redirects to."""
        find = "SELECT url FROM pages WHERE key = ? ORDER BY url != ? LIMIT 1"
        for _ in range(_MOST_REDIRECTS):
            if row := self._db.execute(find, (_key(url), url)).fetchone():
                return str(row[0])
            if not (row := self._db.execute("SELECT target FROM redirects WHERE key = ?", [_key(url)]).fetchone()):
                break
            url = row[0]
        return None

    def mark_as_part(self, number: int) -> None:
        """It is a later page of an article, and need not be read on its own."""
        self._db.execute("INSERT OR IGNORE INTO parts VALUES (?)", [number])

    def is_part(self, page: CapturedPage) -> bool:
        return bool(self._db.execute("SELECT 1 FROM parts WHERE number = ?", [page.number]).fetchone())


def _key(url: str) -> str:
    """Looser than `url_key`, since a mirror adds `.html` to names and escapes the `?` in links to them."""
    return _MIRROR_SUFFIX.sub("", unquote(url_key(url)))


def _round(url: str) -> int:
    """The URL of a later page has one more small number than that of the first."""
    return min(len(_PAGE_NUMBER.findall(_key(url).partition("/")[2] or _key(url).partition("?")[2])), _LAST_ROUND)


def _page(row: tuple[Any, ...]) -> CapturedPage:
    number, url, time, is_rendered, is_truncated, headers, body = row
    original = Original(
        url=url,
        status=200,
        headers=tuple(map(tuple, json.loads(headers))),
        body=isal_zlib.decompress(body),
        fetched_at=time,
        rendered=bool(is_rendered),
    )
    return CapturedPage(number, original, bool(is_truncated))
