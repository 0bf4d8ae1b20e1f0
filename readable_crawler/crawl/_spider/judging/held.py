"""Keep pages on disk until they can be judged, and then hand them back in reading order."""

import pickle
import zlib
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ....archive.records import Listing
from ...items import StoryItem
from ..scratch import ScratchDatabase
from ..tasks import Task
from .judge import Verdict

# A larger batch is ordered with more of the site in view; a smaller one loses less work to a kill.
_SMALLEST_BATCH = 500
_BATCH_SHARE = 0.1  # of the pages so far, since each batch walks the whole table of contents


class _Stage(IntEnum):
    DOUBTFUL = 0  # it waits for the end of the source's crawl
    READY = 1  # it waits for the next batch
    JUDGED = 2


class HeldPage(NamedTuple):
    task: Task
    item: StoryItem
    listing: Listing | None  # to be remembered, if it turns out to be one


class HeldPages:
    def __init__(self, scratch: ScratchDatabase, number: int) -> None:
        self._scratch = scratch
        self._number = number
        self._unjudged = self._ready = self._judged = self._released = 0
        self.likely_articles = 0

    @property
    def has_unjudged(self) -> bool:
        return self._unjudged > 0

    @property
    def has_ready(self) -> bool:
        return self._ready > 0

    @property
    def has_judged(self) -> bool:
        return self._judged > 0

    @property
    def is_batch_full(self) -> bool:
        return self._ready >= max(_SMALLEST_BATCH, _BATCH_SHARE * self._released)

    def add(self, page: HeldPage, key: str, *, is_doubtful: bool, is_likely: bool, is_repeat: bool) -> None:
        """`is_repeat` says that another task has led to the same page."""
        self._scratch.run(
            "INSERT INTO held (source, stage, key, is_start, is_likely, is_repeat) VALUES (?, ?, ?, ?, ?, ?)",
            *(self._number, _Stage.DOUBTFUL if is_doubtful else _Stage.READY, key, page.task.is_start),
            *(is_likely, is_repeat),
        )
        self._scratch.run(
            "INSERT INTO held_pages VALUES (last_insert_rowid(), ?)", zlib.compress(pickle.dumps(page), 1)
        )
        self._unjudged += 1
        self._ready += not is_doubtful
        self.likely_articles += is_likely

    def take_batch(self, *, with_doubtful: bool) -> Iterator[tuple[int, str, bool, bool]]:
        """Each page's number, key, and whether it is the start and a repeat. The caller must `decide` each."""
        for stage in (_Stage.READY, _Stage.DOUBTFUL) if with_doubtful else (_Stage.READY,):
            sql = "SELECT number, key, is_start, is_repeat FROM held WHERE source = ? AND stage = ? LIMIT 1"
            while row := self._scratch.run(sql, self._number, stage):
                self._unjudged -= 1
                self._judged += 1
                yield row
        self._ready = 0
        self._unjudged = 0 if with_doubtful else self._unjudged

    def decide(self, number: int, verdict: Verdict) -> None:
        self._scratch.run(
            "UPDATE held SET stage = ?, reason = ?, original = ? WHERE number = ?", _Stage.JUDGED, *verdict, number
        )

    def sort(self) -> None:
        """What is kept comes first, so that a duplicate's original has been stored by its turn."""
        self._scratch.run(
            """UPDATE held SET turn = iif(reason IS NULL, coalesce(
                (SELECT position FROM positions WHERE source = held.source AND key = held.key), 0), 1e300)
            WHERE source = ? AND stage = ?""",
            *(self._number, _Stage.JUDGED),
        )

    def pop(self) -> tuple[HeldPage, Verdict] | None:
        if not self._judged:
            return None
        row = self._scratch.run(
            """DELETE FROM held WHERE number = (SELECT number FROM held WHERE source = ? AND stage = ?
            ORDER BY turn, key LIMIT 1) RETURNING number, reason, original, is_likely""",
            *(self._number, _Stage.JUDGED),
        )
        page = row and self._scratch.run("DELETE FROM held_pages WHERE number = ? RETURNING page", row[0])
        self._judged = self._judged - 1 if page else 0
        if not page:
            return None
        self._released += 1
        self.likely_articles -= row[3]
        return pickle.loads(zlib.decompress(page[0])), Verdict(row[1], row[2])  # written by this same process
