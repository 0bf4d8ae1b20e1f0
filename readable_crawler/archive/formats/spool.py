"""Hold each article's latest revision on disk until a whole file can be written."""

import json
import sqlite3
from collections.abc import Iterator
from enum import Enum

from ...extraction.urls import is_web_url, site_of
from ..json import json_line
from ..records import Record
from ..times import earliest_moment, stamp


class Order(Enum):
    STORED = "rowid"
    NEWEST_FIRST = "date DESC, rowid DESC"
    READING = "position IS NULL, iif(position IS NULL, '', site), position, date, rowid"


class Spool:
    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)  # a temporary file that SQLite removes
        self._db.execute("CREATE TABLE records (id TEXT UNIQUE, revision, site, position, date, record BLOB)")

    def add(self, record: Record) -> None:
        """A user's own item may lack any field. One without an id replaces no other."""
        url, metadata = str(record.get("url") or ""), record.get("metadata")
        record = record | {"metadata": metadata if isinstance(metadata, dict) else {}}
        dates = (record["metadata"].get("published"), record.get("first_seen"), record.get("fetched_at"))
        date = next((stamp(moment) for each in dates if (moment := earliest_moment(str(each or "")))), "")
        revision, position = (_number(record.get(name)) for name in ("revision", "position"))
        self._db.execute(
            """INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT DO UPDATE SET revision = ?2, site = ?3, position = ?4, date = ?5, record = ?6
            WHERE ?2 >= revision""",
            (
                *(record.get("id") and str(record["id"]), revision or 0, site_of(url) if is_web_url(url) else ""),
                *(position, date, json_line(record, _ENCODER)),
            ),
        )

    def records(self, order: Order) -> Iterator[Record]:
        # Sorting only the row numbers keeps the records out of the sorter.
        for (row,) in self._db.execute(f"SELECT rowid FROM records ORDER BY {order.value}"):
            yield json.loads(self._db.execute("SELECT record FROM records WHERE rowid = ?", [row]).fetchone()[0])

    def close(self) -> None:
        self._db.close()


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) else None
