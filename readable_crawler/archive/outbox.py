"""The outbox: which revisions each feed has yet to receive, and which writes are under way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from .ledger import Ledger

_ANY_FEED = 0
_PAGE_SERIALS = 500


@dataclass(frozen=True, slots=True)
class OutputEntry:
    """What a feed writes for one item. `serial` is the revision's number in the ledger, if it has one."""

    serial: int | None
    data: bytes


@dataclass(frozen=True, slots=True)
class RegisteredFeed:
    """A destination as the ledger knows it."""

    number: int
    kind: str  # its format and the sort of place; a new feed takes over from a former one of its kind
    is_new: bool


@dataclass(frozen=True, slots=True)
class PendingAppend:
    """Entries that a run was about to add to a local file, and may have added in part."""

    feed: int
    path: str
    offset: int
    entries: list[OutputEntry]


class Outbox:
    """A revision enters the `owed` table in the transaction that stores it, and leaves it after its delivery."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._run_feeds = [_ANY_FEED]

    def feed(self, address: str, kind: str) -> RegisteredFeed:
        find = "SELECT number FROM feeds WHERE address = ? AND kind = ?"
        known = self._ledger.value(find, address, kind)
        if not known:
            self._ledger.write("INSERT INTO feeds (address, kind) VALUES (?, ?)", address, kind)
        return RegisteredFeed(known or self._ledger.value(find, address, kind), kind, is_new=not known)

    def has_feed(self, address: str) -> bool:
        return bool(self._ledger.value("SELECT 1 FROM feeds WHERE address = ?", address))

    def set_run_feeds(self, feeds: list[RegisteredFeed]) -> None:
        """These feeds are to receive what this run stores, and what no earlier run delivered."""
        self._run_feeds += [feed.number for feed in feeds]
        former = f"SELECT number FROM feeds WHERE kind = ? AND number NOT IN ({_placeholders(self._run_feeds)})"
        successors = [feed for feed in feeds if feed.is_new]
        for feed in successors:
            self._ledger.write(
                f"INSERT OR IGNORE INTO owed SELECT serial, ? FROM owed WHERE feed IN ({former})",
                *(feed.number, feed.kind, *self._run_feeds),
            )
        for feed in successors:
            self._ledger.write(f"DELETE FROM owed WHERE feed IN ({former})", feed.kind, *self._run_feeds)
        for feed in feeds:
            self._ledger.write(
                """INSERT OR IGNORE INTO owed SELECT serial, ?1 FROM owed WHERE feed = ?2
                AND (serial, ?1) NOT IN exported""",
                *(feed.number, _ANY_FEED),
            )
        for feed in feeds:
            exported = self._ledger.rows("SELECT serial FROM exported WHERE feed = ?", feed.number)
            self.mark_delivered(feed.number, [serial for (serial,) in exported])

    def add(self, serial: int) -> None:
        self._ledger.write_many("INSERT INTO owed VALUES (?, ?)", ((serial, feed) for feed in self._run_feeds))

    def add_for_notes(self, article_id: str) -> None:
        """The folders that have a note of this article are to write it again, as its state has changed."""
        self._ledger.write(
            """INSERT OR IGNORE INTO owed SELECT (SELECT max(serial) FROM revisions WHERE article = ?1), number
            FROM feeds WHERE (number, ?1) IN (SELECT feed, article FROM notes WHERE feed = number AND article = ?1)""",
            article_id,
        )

    def backlog(self) -> Iterator[tuple[int, set[int]]]:
        """Each revision that this run's feeds have yet to receive, oldest first, with those feeds."""
        feeds, after = self._run_feeds[1:], 0
        ours = f"FROM owed WHERE feed IN ({_placeholders(feeds)}) AND serial > ?"
        while first := self._ledger.value(f"SELECT serial {ours} ORDER BY serial LIMIT 1", *feeds, after):
            last = first + _PAGE_SERIALS
            rows = self._ledger.rows(f"SELECT serial, feed {ours} AND serial <= ? ORDER BY serial", *feeds, after, last)
            for serial, group in groupby(rows, itemgetter(0)):
                yield serial, {feed for _, feed in group}
            after = last

    def mark_delivered(self, feed: int, serials: Iterable[int | None]) -> None:
        """The feed has these revisions, or does not want them."""
        rows = [(serial, feed, _ANY_FEED) for serial in serials if serial]
        if not rows:
            return
        if feed in self._run_feeds:
            self._ledger.write_many("DELETE FROM owed WHERE serial = ? AND feed IN (?, ?)", rows)
            self._ledger.write_many("DELETE FROM exported WHERE serial = ?", (row[:1] for row in rows))
        else:  # an export, which takes nothing away from later runs' other feeds
            self._ledger.write_many("DELETE FROM owed WHERE serial = ? AND feed = ?", (row[:2] for row in rows))
            self._ledger.write_many(
                "INSERT OR IGNORE INTO exported SELECT ?1, ?2 FROM owed WHERE serial = ?1 AND feed = ?3", rows
            )

    def mark_all_delivered(self, feed: int) -> None:
        while rows := self._ledger.rows("SELECT serial FROM owed WHERE feed = ? LIMIT 100000", feed):
            self.mark_delivered(feed, [serial for (serial,) in rows])
            if self._ledger.failure:
                return

    def begin_append(self, feed: int, path: str, offset: int, entries: list[OutputEntry]) -> None:
        """Record bytes before they are appended, so that a later run can tell how far the write got."""
        rows = ((feed, path, offset, entry.serial, entry.data) for entry in entries)
        self._ledger.write_many("INSERT INTO appends VALUES (?, ?, ?, ?, ?)", rows)

    def finish_append(self, feed: int, written: list[OutputEntry]) -> None:
        """The append is over, and these of its entries are in the file."""
        self.mark_delivered(feed, [entry.serial for entry in written])
        self._ledger.write("DELETE FROM appends WHERE feed = ?", feed)

    def pending_appends(self) -> list[PendingAppend]:
        rows = self._ledger.rows("SELECT feed, path, offset, serial, data FROM appends ORDER BY feed, rowid")
        return [
            PendingAppend(feed, path, offset, [OutputEntry(*row[3:]) for row in group])
            for (feed, path, offset), group in groupby(rows, itemgetter(0, 1, 2))
        ]

    def note_name(self, feed: int, article_id: str) -> str | None:
        name: str | None = self._ledger.value("SELECT name FROM notes WHERE feed = ? AND article = ?", feed, article_id)
        return name

    def note_names(self, feed: int) -> dict[str, str]:
        """Of all the notes that the folder has been given, by article."""
        return dict(self._ledger.rows("SELECT article, name FROM notes WHERE feed = ?", feed))

    def remember_note(self, feed: int, article_id: str, name: str) -> None:
        self._ledger.write("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", feed, article_id, name)

    def forget_notes(self, feed: int) -> None:
        self._ledger.write("DELETE FROM notes WHERE feed = ?", feed)


def _placeholders(values: list[int]) -> str:
    return ", ".join("?" * len(values))
