"""One source's queue of URLs: each once, by tier, and the newest first."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ...archive.records import Lead, Role
from ...archive.times import latest_moment
from .scratch import ScratchDatabase, State
from .tasks import Candidate, Mark, Tier

_COLUMNS = "key, url, found_on, role, depth, published, tier, marks"


class Sighting(NamedTuple):
    """What the run knows of a URL that it has met before."""

    state: State
    reason: str | None
    depth: int
    marks: Mark


class Frontier:
    def __init__(self, scratch: ScratchDatabase, number: int, name: str) -> None:
        self._scratch = scratch
        self.number = number  # of the source
        self._name = name
        self._places = itertools.count()

    def get(self, key: str) -> Sighting | None:
        row = self._scratch.run(
            "SELECT state, reason, depth, marks FROM urls WHERE key = ? AND source = ?", key, self.number
        )
        return Sighting(State(row[0]), row[1], row[2], Mark(row[3])) if row else None

    def add(self, candidate: Candidate) -> None:
        """Queue a URL. If it is queued already, it keeps the best of what is known about it."""
        if earlier := self._waiting("key = ?", candidate.key):
            merged = _best_of(earlier, candidate)
            if merged != earlier:
                self._put(merged, State.WAITING)
        else:
            self._put(candidate, State.WAITING)

    def peek(self) -> Candidate | None:
        return self._waiting("TRUE ORDER BY tier, age, place LIMIT 1")

    def last_article(self) -> Candidate | None:
        """The one that would be fetched last, retries aside."""
        return self._waiting(
            "role = 'article' AND tier < ? ORDER BY tier DESC, age DESC, place DESC LIMIT 1", Tier.RETRY
        )

    def take(self, candidate: Candidate) -> None:
        """Take a URL out of the queue, or keep it from getting there. The recorder then gives it its outcome."""
        self._put(candidate, State.OPEN)

    def mark(self, key: str, marks: Mark) -> None:
        self._scratch.run("UPDATE urls SET marks = marks | ? WHERE key = ? AND source = ?", marks, key, self.number)

    def is_listed_article(self, key: str, *, besides: str) -> bool:
        sql = "SELECT 1 FROM urls WHERE key = ? AND source = ? AND role = 'article' AND found_on != ?"
        return bool(self._scratch.run(sql, key, self.number, besides))

    def trapped(self) -> Iterator[Candidate]:
        """The links that were skipped as traps. They may be queued again while this goes on."""
        condition, key = "key > ? AND reason = 'trap' AND role != 'listing' ORDER BY key LIMIT 1", ""
        sql = f"SELECT {_COLUMNS} FROM urls WHERE +source = ? AND +state = ? AND {condition}"  # by the primary key
        while row := self._scratch.run(sql, self.number, State.SKIPPED, key):
            key = row[0]
            yield self._candidate(row)

    def note_beyond_depth(self, page_key: str, key: str) -> None:
        self._scratch.run("INSERT OR IGNORE INTO beyond_depth VALUES (?, ?, ?)", self.number, page_key, key)

    def move_nearer(self, key: str, depth: int) -> list[Candidate]:
        """Give a fetched page a lower depth. Returns those of its links that its former depth kept out."""
        self._scratch.run("UPDATE urls SET depth = ? WHERE key = ? AND source = ?", depth, key, self.number)
        links = self._scratch.rows("SELECT key FROM beyond_depth WHERE source = ? AND page = ?", self.number, key)
        found = (self._select(State.SKIPPED, "key = ? AND reason = 'depth'", link) for (link,) in links)
        return [each._replace(lead=replace(each.lead, depth=depth + 1)) for rows in found for each in rows]

    def _waiting(self, condition: str, *values: Any) -> Candidate | None:
        return next(self._select(State.WAITING, condition, *values), None)

    def _select(self, state: State, condition: str, *values: Any) -> Iterator[Candidate]:
        sql = f"SELECT {_COLUMNS} FROM urls WHERE source = ? AND state = ? AND {condition}"
        return map(self._candidate, self._scratch.rows(sql, self.number, state, *values))

    def _candidate(self, row: tuple[Any, ...]) -> Candidate:
        key, url, found_on, role, depth, published, tier, marks = row
        from_feed = Mark.FEED_ENTRY in Mark(marks)
        lead = Lead(url=url, source=self._name, role=Role(role), depth=depth, published=published, from_feed=from_feed)
        return Candidate(key, lead, Tier(tier), found_on, Mark(marks))

    def _put(self, candidate: Candidate, state: State) -> None:
        key, lead, tier, found_on, marks, _ = candidate
        self._scratch.run(
            f"""INSERT INTO urls ({_COLUMNS}, age, place, state, source) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET url = ?2, found_on = coalesce(?3, found_on), role = ?4, depth = ?5,
            published = ?6, tier = ?7, marks = marks | ?8, age = ?9, place = iif(tier = ?7, place, ?10), state = ?11,
            reason = NULL WHERE state != {State.STORED}""",
            *(key, lead.url, found_on, lead.role, lead.depth, lead.published, tier, marks),
            *(_age(candidate), next(self._places), state, self.number),
        )


def _best_of(earlier: Candidate, later: Candidate) -> Candidate:
    better = later if later.tier < earlier.tier or later.lead.role is Role.LISTING else earlier
    lead = replace(
        better.lead,
        depth=min(later.lead.depth, earlier.lead.depth),
        published=later.lead.published or earlier.lead.published,
    )
    found_on = better.found_on or later.found_on
    return Candidate(earlier.key, lead, min(earlier.tier, later.tier), found_on, earlier.marks | later.marks)


def _age(candidate: Candidate) -> float:
    if candidate.tier is not Tier.FRESH:
        return 0
    when = latest_moment(candidate.lead.published)
    return -when.timestamp() if when else -math.inf  # an undated teaser is on a listing now
