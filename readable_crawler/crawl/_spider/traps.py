"""Notice calendars, filters and other families of URLs that go on for ever and hold no article."""

import re
from collections import Counter

from ...archive.records import Lead, Role

_BARREN_LINKS = 12
_BARREN_TEASERS = 60
_BARREN_IN_A_ROW = 500
_NUMBER = re.compile(r"\d+")


def shape_of(key: str) -> str:
    """What a family of URLs has in common: the path without its numbers, and whether there is a query."""
    path, query_mark, _ = key.partition("?")
    return _NUMBER.sub("0", path) + query_mark


def is_same_but_for_numbers(key: str, other: str) -> bool:
    return _NUMBER.sub("0", key) == _NUMBER.sub("0", other)


class TrapGuard:
    def __init__(self) -> None:
        self._barren: Counter[str] = Counter()
        self._fruitful: set[str] = set()
        self._barren_in_a_row = 0

    def note_article(self, key: str) -> None:
        if (shape := shape_of(key)) != key:
            self._fruitful.add(shape)
        self._barren_in_a_row = 0

    def note_other(self, key: str, *, lists_new_articles: bool) -> None:
        shape = shape_of(key)
        self._barren[shape] = 0 if lists_new_articles else self._barren[shape] + 1
        self._barren_in_a_row += 1

    def is_trap(self, key: str, lead: Lead) -> bool:
        if lead.depth <= 1:
            return False  # the start page, a feed or a sitemap vouches for it
        shape = shape_of(key)
        limit = _BARREN_TEASERS if lead.role is Role.ARTICLE else _BARREN_LINKS
        return shape not in self._fruitful and self._barren[shape] >= limit

    @property
    def is_lost(self) -> bool:
        """So many pages in a row were no article that more are not worth fetching."""
        return self._barren_in_a_row >= _BARREN_IN_A_ROW
