"""Recognize the site's own name, so that it is not taken for a title or an author."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..domains import public_suffix
from ..patterns import lazy_pattern
from .strings import match_key, tokens

_SHORTEST_PART = 4  # a shorter name is found inside other words by chance
_HOST_AFFIXES = frozenset({"www", "m", "blog", "news"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
SITE_SEPARATOR = lazy_pattern(r"\s[|–—·•-]\s|:\s")


class SiteNames:
    def __init__(self, declared: Iterable[str], host: str | None, owners: Iterable[str] = ()) -> None:
        """`owners` are people who publish the site under their own name."""
        names = [part for name in declared for part in (name, SITE_SEPARATOR.split(name)[0])]
        self._owners = {match_key(name) for name in owners}
        self._declared: set[str] = set()
        self._words: set[str] = set()
        self.add_names(names)
        self._host = match_key(host.removeprefix("www.")) if host else None
        labels = host.split(".")[: -public_suffix(host).count(".") - 1] if host else []
        self._first_label = (host or "").partition(".")[0]
        self._labels = {match_key(label) for label in labels if label not in _HOST_AFFIXES} - {""}

    def add_names(self, names: list[str]) -> None:
        self._declared |= set(map(_name_key, names)) - {""}
        self._words |= tokens(" ".join(names))

    def has_word(self, word: str) -> bool:
        """Whether a name that the site declares has this word."""
        return len(word) >= _SHORTEST_PART and word.casefold() in self._words

    def is_subdomain(self, word: str) -> bool:
        return len(self._labels) > 1 and self._first_label in _host_spellings(word)

    def is_owner(self, text: str) -> bool:
        return match_key(text) in self._owners

    def is_declared(self, text: str) -> bool:
        """Whether this is just the publisher's name."""
        bare = _name_key(text)
        is_host = bare == self._host or (bare in self._labels and " " not in text)
        return (bare in self._declared or is_host) and not self.is_owner(text)

    def is_name(self, text: str) -> bool:
        """Whether this is the site's name, as it declares it or as its host spells it."""
        bare = _name_key(text)
        return bare in self._declared or bare == self._host or not self._labels.isdisjoint(_host_spellings(text))

    def appears_in(self, text: str) -> bool:
        """Whether a name that the site declares stands in `text`."""
        bare = _name_key(text)
        return not self.is_owner(text) and any(name in bare for name in self._declared if len(name) >= _SHORTEST_PART)

    def begins_with(self, text: str) -> bool:
        """Whether the site's name begins with `text`."""
        spellings = tuple(each for each in _host_spellings(text) if len(each) >= _SHORTEST_PART)
        return any(name.startswith(spellings) for name in self._declared | self._labels)

    def host_contains(self, word: str) -> bool:
        return len(word) >= _SHORTEST_PART and any(each in (self._host or "") for each in _host_spellings(word))

    def resembles(self, text: str) -> bool:
        """Whether `text`, at one end of a title, is a longer or shorter form of the site's name."""
        initials = match_key("".join(word[0] for word in text.split()))
        names = self._declared | self._labels
        return (
            self.is_name(text)
            or (len(initials) > 2 and initials in names)
            or any(
                min(len(name), len(spelling)) >= _SHORTEST_PART
                and ((name in spelling and len(spelling) <= 3 * len(name)) or spelling in name)
                for name in names
                for spelling in _host_spellings(text)
            )
        )


@lru_cache(maxsize=256)
def _name_key(name: str) -> str:
    return match_key(name.casefold().removeprefix("the ").removeprefix("www."))


@lru_cache(maxsize=256)
def _host_spellings(name: str) -> tuple[str, ...]:
    bare = _name_key(name)
    unaccented = unicodedata.normalize("NFD", bare).encode("ascii", "ignore").decode()
    return match_key(name), bare, bare.translate(_UMLAUTS), unaccented if len(unaccented) == len(bare) else bare
