"""Read-only queries for stored articles and their revisions. They work on every ledger version, without migrating."""

import re
from collections.abc import Container, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from ...extraction.errors import ReadableError, UsageError
from ...extraction.urls import url_key
from ..errors import ArchiveError
from ..ledger import Row, open_for_reading
from ..records import Record
from ..segments import read_revision
from ..times import stamp
from .selection import as_web_url

_ID_PREFIX = re.compile(r"[0-9a-f]{1,32}")
_SERIALS_AT_ONCE = 1000
_IS_LATEST = "revision = (SELECT revision FROM articles WHERE id = article)"


class NoSuchArticleError(ReadableError):
    """The archive has no such article or revision."""


class Revision(NamedTuple):
    number: int
    fetched_at: str
    serial: int


class StoredArticles:
    """A serial number names one revision of one article. Forgotten articles cannot be found by id or URL."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._ledger = open_for_reading(folder)

    def close(self) -> None:
        self._ledger.close()

    def rows(self, sql: str, *values: Any) -> list[Row]:
        rows = self._ledger.rows(sql, *values)
        if self._ledger.failure:
            raise ArchiveError(self._ledger.failure)
        return rows

    def _column(self, sql: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def _since_version_2(self, sql: str, *values: Any) -> list[Any]:
        """A crawl may upgrade the ledger at any moment, so its version is asked each time."""
        return self._column(sql, *values) if self._column("PRAGMA user_version") > [1] else []

    # Finding an article

    def id_at(self, url: str) -> str | None:
        """The article that this URL leads to, or is a page of."""
        found = (web_url := as_web_url(url)) and self._column(
            "SELECT article FROM urls WHERE key = ? AND article NOT NULL", url_key(web_url)
        )
        return found[0] if found and not self._is_forgotten(found[0]) else None

    def find_id(self, name: str) -> str | None:
        """`name` is an id, the start of one, or a URL."""
        if not _ID_PREFIX.fullmatch(prefix := name.strip().lower()):
            return self.id_at(name.strip())
        similar = self._column("SELECT id FROM articles WHERE id BETWEEN ?1 AND ?1 || 'z' LIMIT 100", prefix)
        found = [each for each in similar if not self._is_forgotten(each)]
        if len(found) > 1:
            raise UsageError(f"several ids begin with {prefix}, such as {found[0]} and {found[1]}: give more of it")
        return found[0] if found else None

    def require_id(self, name: str) -> str:
        if article_id := self.find_id(name):
            return article_id
        raise NoSuchArticleError(f"the archive {self.folder} has no article {name}")

    def require(self, name: str, revision: int | None = None) -> Record:
        article_id = self.require_id(name)
        if serial := self.serial(article_id, revision):
            return self.record(serial)
        latest = len(self.history(article_id))
        raise NoSuchArticleError(f"this article has no revision {revision}; its latest is {latest}")

    # Its revisions

    def history(self, article_id: str) -> list[Revision]:
        find = "SELECT revision, fetched_at, serial FROM revisions WHERE article = ? ORDER BY revision"
        return [Revision(*row) for row in self.rows(find, article_id)]

    def serial(self, article_id: str, revision: int | None = None) -> int | None:
        """Of the revision with this number, or of the latest."""
        return next((each.serial for each in self.history(article_id)[::-1] if revision in (None, each.number)), None)

    def record(self, serial: int) -> Record:
        """As it was stored, and with `state` if the article is gone."""
        record = read_revision(self._ledger, serial)
        return record | {"state": "gone"} if self.state(record["id"]) == "gone" else record

    def state(self, article_id: str) -> str:
        return str(next(iter(self._since_version_2("SELECT state FROM articles WHERE id = ?", article_id)), "live"))

    # All articles

    def gone(self) -> list[str]:
        return self._since_version_2("SELECT id FROM articles WHERE state = 'gone'")

    def forgotten(self) -> list[str]:
        return self._since_version_2("SELECT article FROM forgotten")

    def _is_forgotten(self, article_id: str) -> bool:
        return bool(self._since_version_2("SELECT 1 FROM forgotten WHERE article = ?", article_id))

    def last_serial(self) -> int:
        return int(self._column("SELECT coalesce(max(serial), 0) FROM revisions")[0])

    def fingerprint(self, serial: int) -> str:
        """Differs if the revision under this serial number is another, as after a repair."""
        return str(self.rows("SELECT article, revision, content_hash FROM revisions WHERE serial = ?", serial) or "")

    def latest_between(self, after: int, last: int) -> list[int]:
        """The serial numbers in this range that are their articles' latest revisions."""
        return self._column(
            f"SELECT serial FROM revisions WHERE serial > ? AND serial <= ? AND {_IS_LATEST}", after, last
        )

    def serials(self, since: datetime | None, *, latest: bool, of: Container[int] | None = None) -> Iterator[int]:
        """Revisions fetched since then, in the order of storing. `of` names articles by their latest revisions."""
        find = """SELECT serial, article, (SELECT max(serial) FROM revisions WHERE article = each.article)
            FROM revisions AS each WHERE serial > ? AND fetched_at >= ? ORDER BY serial LIMIT ?"""
        after, forgotten = 0, set(self.forgotten())
        while rows := self.rows(find, after, stamp(since) if since else "", _SERIALS_AT_ONCE):
            for serial, article_id, newest in rows:
                if article_id not in forgotten and (of is None or newest in of) and (serial == newest or not latest):
                    yield serial
            after = rows[-1][0]
