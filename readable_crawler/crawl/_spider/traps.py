"""Detect crawler traps: calendars, filters and other endless families of URLs that give no new content."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from ...archive.records import Role
from ...extraction.urls import is_home
from .frontier import Frontier
from .tasks import VOUCHED, Candidate, Mark

# How many URLs of a family may be fetched at first, and again for each one that gives new content.
_CREDIT_FOR_LINKS = 12
_CREDIT_FOR_TEASERS = 60
_COST_OF_JUNK = 4
_BARREN_IN_A_ROW = 500
_MOST_REPEATED_STEPS = 3  # of a path, as when a relative link leads ever deeper

_NUMBER = re.compile(r"\d+")
_NAMESPACE = re.compile(r"(?<=[/=])[^\W\d_]+(?::|%3A)")  # as in a wiki's `Special:Log`


class FetchResult(Enum):
    """Whether fetching a URL gave new content."""

    NEW = auto()  # a text, or links to texts, that the run had not seen
    NOTHING = auto()
    JUNK = auto()  # a copy of a known page, a form, or a page that asks not to be indexed
    UNKNOWN = auto()  # it failed, and so says nothing about its family


class _Family(NamedTuple):
    name: int
    credit: int
    is_folder: bool  # its members have little in common, so only junk counts against it


def parameter_names(key: str) -> frozenset[str]:
    return (
        frozenset(pair.partition("=")[0] for pair in key.rpartition("?")[2].split("&")) if "?" in key else frozenset()
    )


def without_some_parameters(key: str) -> list[str]:
    """The keys that this one may be a variant of: without its query, or without one of its parameters."""
    if "?" not in key:
        return []
    path, _, query = key.rpartition("?")
    pairs = query.split("&")
    shorter = (
        ("&".join(pairs[:place] + pairs[place + 1 :]) for place in range(len(pairs))) if 1 < len(pairs) < 8 else ()
    )
    return [*(f"{path}?{each}" for each in shorter), path]


def is_same_but_for_numbers(key: str, other: str) -> bool:
    return _NUMBER.sub("0", key) == _NUMBER.sub("0", other)


class TrapGuard:
    """Each fetch uses up some of its family's credit, and each that gives something new adds more.

    So the number of URLs that are fetched of a family does not depend on the order of the answers.
    """

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._credit: dict[int, int] = {}
        self._barren_in_a_row = 0
        self.has_new_credit = False

    def added_parameters(self, key: str) -> frozenset[str]:
        """What this URL adds to that of another page of the site, as `?post=7` does to a thread's."""
        for base in without_some_parameters(key):
            if not is_home(f"https://{base}") and self._frontier.get(base):
                added = set(key.rpartition("?")[2].split("&")) - set(base.rpartition("?")[2].split("&"))
                return frozenset(_NUMBER.sub("0", pair.partition("=")[0]) for pair in added)
        return frozenset()

    def blocks(self, candidate: Candidate) -> bool:
        if candidate.marks & (Mark.FEED_ENTRY | Mark.SITEMAP_ENTRY):
            return False
        is_lost = self._barren_in_a_row >= _BARREN_IN_A_ROW
        if candidate.lead.role is Role.LISTING or (candidate.lead.depth <= 1 and "?" not in candidate.key):
            return is_lost and candidate.lead.role is Role.LISTING
        steps = Counter(step for step in candidate.key.split("/") if not step.isdigit())
        family = self._family(candidate)
        is_spent = self._credit.get(family.name, family.credit) <= 0
        if candidate.lead.depth <= 1:  # the start page's links are trusted, unless they only add parameters
            return is_spent and bool(self.added_parameters(candidate.key))
        return is_lost or is_spent or max(steps.values()) > _MOST_REPEATED_STEPS

    def note_request(self, candidate: Candidate) -> None:
        self._add(self._family(candidate), -1)

    def note(self, candidate: Candidate, result: FetchResult) -> None:
        family = self._family(candidate)
        if result is FetchResult.NEW:
            self._add(family, family.credit)
            self._barren_in_a_row = 0
        elif result is FetchResult.JUNK and Mark.HEADLINE not in candidate.marks:
            self._add(family, 1 - _COST_OF_JUNK)
        elif result is FetchResult.UNKNOWN or family.is_folder:
            self._add(family, 1)
        if result is not FetchResult.NEW and Mark.SITEMAP_ENTRY not in candidate.marks:
            self._barren_in_a_row += 1

    def _add(self, family: _Family, amount: int) -> None:
        self._credit[family.name] = max(self._credit.get(family.name, family.credit) + amount, 0)
        self.has_new_credit = self.has_new_credit or amount > 0

    def _family(self, candidate: Candidate) -> _Family:
        key = candidate.key
        path = key.rpartition("?")[0] or key
        site, slash, steps = path.partition("/")
        is_teaser = candidate.lead.role is Role.ARTICLE or bool(candidate.marks & VOUCHED)
        is_folder = False
        if added := self.added_parameters(key):
            shape: object = added
            is_teaser = Mark.ENTRY in candidate.marks
        elif "?" in key or _NUMBER.search(steps):
            shape = site + slash + _NUMBER.sub("0", steps), parameter_names(key)
        else:  # a top-level page or a teaser's target is a family of its own
            shape, is_folder = key if is_teaser or "/" not in steps else path.rpartition("/")[0], True
        namespace = _NAMESPACE.search(key)
        name = hash((shape, is_teaser, namespace and namespace[0]))
        return _Family(name, _CREDIT_FOR_TEASERS if is_teaser else _CREDIT_FOR_LINKS, is_folder)
