"""The index behind listing and search. It is derived from the records, so it can be deleted at any time."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from ...extraction.urls import site_of, url_key
from ..records import Record
from ..times import earliest_moment, is_after, is_before, moment_of, stamp
from .selection import Selection
from .terms import Query, index_terms

INDEX_NAME = "index.sqlite"
_VERSION = 1  # an index of any other version is built anew
_SECONDS_TO_WAIT = 120  # for another process's batch or query
_EXCERPT_LENGTH = 200
_DAY_AND_OFFSET = timedelta(days=2)
# `articles` has each article's latest revision, under that revision's serial number in the ledger.
# `words` keeps no copy of the text and so cannot delete: superseded revisions stay, and joins leave them out.
_SCHEMA = f"""
CREATE TABLE articles (
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, site TEXT NOT NULL, url_key TEXT NOT NULL, language TEXT,
    published TEXT, date TEXT NOT NULL, fetched_at TEXT NOT NULL
);
CREATE INDEX articles_by_date ON articles (date);
CREATE TABLE summaries (serial INTEGER PRIMARY KEY, summary TEXT NOT NULL);
CREATE TABLE tags (tag TEXT NOT NULL, serial INTEGER NOT NULL, PRIMARY KEY (tag, serial)) WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5 (title, about, body, content='', tokenize='ascii');
CREATE TABLE unreadable (serial INTEGER PRIMARY KEY);
CREATE TABLE position (serial INTEGER NOT NULL, fingerprint TEXT NOT NULL);
INSERT INTO position VALUES (0, '');
PRAGMA user_version = {_VERSION}
"""
_TABLES = ("articles", "summaries", "tags", "words", "unreadable", "position")
_RANK = "bm25(words, 8, 3, 1)"
_FACETS = {
    "site": "SELECT site, count(*) FROM articles WHERE {} GROUP BY 1",
    "language": "SELECT language, count(*) FROM articles WHERE language NOT NULL AND {} GROUP BY 1",
    "tag": "SELECT tag, count(*) FROM tags JOIN articles USING (serial) WHERE {} GROUP BY 1",
}


class Position(NamedTuple):
    """The last revision that was indexed. Its fingerprint tells whether the ledger has been replaced since."""

    serial: int
    fingerprint: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Summary:
    """What a listing shows of an article."""

    id: str
    url: str
    title: str | None
    site: str
    author: str | None
    published: str | None
    language: str | None
    tags: list[str]
    excerpt: str
    word_count: int | None
    first_seen: str
    fetched_at: str
    revision: int
    state: str = "live"


@dataclass(frozen=True, slots=True)
class Filter:
    """A selection, with what only the ledger knows about it."""

    selection: Selection
    forgotten: list[str]
    gone: list[str]  # needed only if the selection names a state


class SearchIndex:
    def __init__(self, folder: Path | None) -> None:
        """Without a folder the index is temporary, as it has to be for an archive that cannot be written to."""
        path = folder / INDEX_NAME if folder else ""
        self._db = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False)
        self._db.create_function("is_before", 2, lambda date, bound: is_before(date, datetime.fromisoformat(bound)))
        self._db.create_function("is_after", 2, lambda date, bound: is_after(date, datetime.fromisoformat(bound)))

    def close(self) -> None:
        self._db.close()

    # Writing

    def position(self) -> Position | None:
        """None if the index is empty or of another version."""
        if self._db.execute("PRAGMA user_version").fetchone()[0] != _VERSION:
            return None
        return Position(*self._db.execute("SELECT * FROM position").fetchone())

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def clear(self) -> None:
        for statement in (*(f"DROP TABLE IF EXISTS {table}" for table in _TABLES), *_SCHEMA.split(";")):
            self._db.execute(statement)

    def add(self, serial: int, record: Record) -> None:
        summary, metadata = _summarize(record), record["metadata"]
        date = stamp(earliest_moment(summary.published) or moment_of(summary.first_seen))
        self._db.execute(
            "DELETE FROM summaries WHERE serial = (SELECT serial FROM articles WHERE id = ?)", [summary.id]
        )
        self._db.execute(
            "REPLACE INTO articles VALUES (?, ?, ?, ?, lower(?), ?, ?, ?)",
            (
                *(serial, summary.id, summary.site, url_key(summary.url), summary.language, summary.published),
                *(date, stamp(moment_of(summary.fetched_at))),
            ),
        )
        fields = {name: getattr(summary, name) for name in Summary.__slots__}
        self._db.execute("INSERT INTO summaries VALUES (?, ?)", (serial, json.dumps(fields, ensure_ascii=False)))
        self._db.executemany("REPLACE INTO tags VALUES (?, ?)", ((tag.casefold(), serial) for tag in summary.tags))
        columns = ([summary.title], [summary.author, metadata.get("description"), *summary.tags], [body_text(record)])
        terms = (index_terms(" ".join(filter(None, texts))) for texts in columns)
        self._db.execute("INSERT INTO words (rowid, title, about, body) VALUES (?, ?, ?, ?)", (serial, *terms))

    def unreadable(self) -> list[int]:
        """Revisions that are left out because their records could not be read."""
        return self._serials("SELECT serial FROM unreadable", {})

    def set_unreadable(self, serial: int, is_unreadable: bool) -> None:
        change = "REPLACE INTO unreadable VALUES (?)" if is_unreadable else "DELETE FROM unreadable WHERE serial = ?"
        self._db.execute(change, [serial])

    def move_to(self, position: Position) -> None:
        self._db.execute("UPDATE position SET serial = ?, fingerprint = ?", position)

    # Reading. Results are fetched whole, so that a slow consumer holds no lock.

    def newest(self, chosen: Filter) -> list[int]:
        where, values = _conditions(chosen)
        find = f"SELECT serial FROM articles WHERE {where} ORDER BY date DESC, serial DESC LIMIT :limit"
        return self._serials(find, values)

    def best(self, query: Query, chosen: Filter) -> list[int]:
        """Articles whose title has the whole query come first; within both groups, BM25 decides."""
        where, values = _conditions(chosen)
        find = f"""SELECT serial FROM words(:query) CROSS JOIN articles ON serial = words.rowid WHERE {where}
            ORDER BY {_RANK}, serial DESC LIMIT :limit"""
        in_title = f"title : ({query.expression})"
        first = self._serials(find, values | {"query": in_title})
        if len(first) == values["limit"]:
            return first
        seen = set(first)
        others = [serial for serial in self._serials(find, values | {"query": query.expression}) if serial not in seen]
        return (first + others)[: chosen.selection.limit]

    def summary(self, serial: int) -> Summary | None:
        """None if another process has just indexed a newer revision."""
        row = self._db.execute("SELECT summary FROM summaries WHERE serial = ?", [serial]).fetchone()
        return Summary(**json.loads(row[0])) if row else None

    def facets(self, chosen: Filter, most: int) -> dict[str, list[tuple[str, int]]]:
        """The commonest sites, languages and tags, each with its number of articles."""
        where, values = _conditions(chosen)
        return {
            name: self._db.execute(f"{find.format(where)} ORDER BY 2 DESC, 1 LIMIT {most}", values).fetchall()
            for name, find in _FACETS.items()
        }

    def _serials(self, sql: str, values: dict[str, Any]) -> list[int]:
        return [serial for (serial,) in self._db.execute(sql, values)]


def body_text(record: Record) -> str:
    """What is searched besides the metadata: the text, the captions and the readers' comments."""
    captions = (image.get("caption") for image in record.get("images") or ())
    comments = (comment["text"] for comment in record.get("comments") or ())
    return "\n".join(filter(None, (record["text_content"], *dict.fromkeys(captions), *comments)))


def _summarize(record: Record) -> Summary:
    metadata, opening = record["metadata"], " ".join(record["text_content"][: 2 * _EXCERPT_LENGTH].split())
    return Summary(
        id=record["id"],
        url=record["url"],
        title=record["title"],
        site=site_of(record["url"]),
        author=metadata.get("author"),
        published=metadata.get("published"),
        language=metadata.get("language"),
        tags=metadata.get("tags") or [],
        excerpt=opening[:_EXCERPT_LENGTH] + "…" * (len(opening) > _EXCERPT_LENGTH),
        word_count=record.get("word_count"),
        first_seen=record["first_seen"],
        fetched_at=record["fetched_at"],
        revision=record["revision"],
    )


def _conditions(chosen: Filter) -> tuple[str, dict[str, Any]]:
    """A WHERE clause on `articles`, and its named values."""
    selection = chosen.selection
    clauses, values = ["true"], {"limit": -1 if selection.limit is None else selection.limit}

    def require(clause: str, **more: Any) -> None:
        clauses.append(clause)
        values.update(more)

    if chosen.forgotten:
        require("id NOT IN (SELECT value FROM json_each(:forgotten))", forgotten=json.dumps(chosen.forgotten))
    if selection.state:
        test = "IN" if selection.state == "gone" else "NOT IN"
        require(f"id {test} (SELECT value FROM json_each(:gone))", gone=json.dumps(chosen.gone))
    if selection.site:  # with its subdomains, and on any port unless it names one
        require("instr('.' || site || ':', '.' || :site || ':')", site=selection.site)
    if selection.under:
        require(_begins("url_key", ":under", "/?#&"), under=selection.under)
    if selection.language:
        require(_begins("language", "lower(:language)", "-"), language=selection.language.replace("_", "-"))
    if selection.tag:
        require("serial IN (SELECT serial FROM tags WHERE tag = :tag)", tag=selection.tag.casefold())
    if selection.match is not None:
        require("serial IN (SELECT rowid FROM words(:match))", match=Query.parse(selection.match).expression)
    if selection.since:
        require("fetched_at >= :since", since=stamp(selection.since))
    # The rough bounds on `date` spare most rows the exact test, which is a call into Python.
    if bound := selection.published_since:
        rough = "(date >= :after OR length(published) < 10)"
        exact = "published NOT NULL AND NOT is_before(published, :first)"
        require(f"{rough} AND {exact}", after=_shifted(bound, -_DAY_AND_OFFSET), first=bound.isoformat())
    if bound := selection.published_until:
        exact = "published NOT NULL AND NOT is_after(published, :last)"
        require(f"date <= :before AND {exact}", before=_shifted(bound, _DAY_AND_OFFSET), last=bound.isoformat())
    return " AND ".join(clauses), values


def _begins(column: str, prefix: str, separators: str) -> str:
    """The column is the prefix, or goes on after it with one of the separators."""
    following = f"substr({column}, length({prefix}) + 1, 1)"
    return f"substr({column}, 1, length({prefix})) = {prefix} AND instr('{separators}', {following})"


def _shifted(moment: datetime, by: timedelta) -> str:
    try:
        return stamp(moment + by)
    except OverflowError:  # the calendar's first or last day
        return stamp(moment)
