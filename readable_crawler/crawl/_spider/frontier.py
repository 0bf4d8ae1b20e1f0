"""One source's leads, each once, newest first."""

import heapq
import itertools
import math
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from ...archive.records import Lead, Role
from ...archive.times import latest_moment


class Tier(IntEnum):
    START = 0  # the start URL, feeds and sitemaps: they tell what is newest
    FRESH = 1  # articles by date, and the sitemaps that date their newest entry
    MORE = 2  # sections and listings' next pages
    BACKLOG = 3  # articles that are probably older: related links, undated entries
    UNLIKELY = 4  # other links at the last depth


class Entry(NamedTuple):
    tier: Tier
    age: float
    order: int
    key: str
    lead: Lead


class Frontier:
    """Keeps the best `capacity` leads or so, since a sitemap can list millions."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._heap: list[Entry] = []
        self._waiting: dict[str, Entry] = {}
        self._taken_at_depth: dict[int, int] = {}  # by the key's hash
        self._order = itertools.count()
        self.overflowed = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def __contains__(self, key: str) -> bool:
        return key in self._waiting or hash(key) in self._taken_at_depth

    def add(self, key: str, lead: Lead, tier: Tier) -> None:
        """A lead that is met again keeps the best of what is known about it."""
        if (depth := self._taken_at_depth.get(hash(key))) is not None and (
            lead.role is not Role.LISTING or lead.depth >= depth
        ):
            return
        if earlier := self._waiting.get(key):
            lead = replace(
                lead if tier < earlier.tier or lead.role is Role.LISTING else earlier.lead,
                depth=min(lead.depth, earlier.lead.depth),
                published=lead.published or earlier.lead.published,
            )
            tier = min(tier, earlier.tier)
            if (lead, tier) == (earlier.lead, earlier.tier):
                return
        self._waiting[key] = entry = Entry(tier, _age(lead, tier), next(self._order), key, lead)
        heapq.heappush(self._heap, entry)
        if len(self._heap) > 2 * self._capacity:
            self._trim()

    def peek(self) -> Entry | None:
        while self._heap and self._waiting.get(self._heap[0].key) is not self._heap[0]:
            heapq.heappop(self._heap)
        return self._heap[0] if self._heap else None

    def settle(self, key: str, depth: int = 0) -> None:
        """Take a URL out for the rest of the run."""
        self._waiting.pop(key, None)
        self._taken_at_depth[hash(key)] = depth

    def _trim(self) -> None:
        self._heap = heapq.nsmallest(self._capacity, self._waiting.values())
        self.overflowed += len(self._waiting) - len(self._heap)
        self._waiting = {entry.key: entry for entry in self._heap}


def _age(lead: Lead, tier: Tier) -> float:
    if tier is not Tier.FRESH:
        return 0
    when = latest_moment(lead.published)
    return -when.timestamp() if when else -math.inf  # an undated teaser is on a listing now
