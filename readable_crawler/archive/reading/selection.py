"""The conditions, such as site, tag or date, that select articles from an archive."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Self

from ... import _values as values
from ...extraction.errors import UsageError
from ...extraction.urls import is_web_url, site_of, url_key


@dataclass(frozen=True, kw_only=True, slots=True)
class Selection:
    """An article is selected if it meets every condition that is not None."""

    site: str | None = None
    under: str | None = None  # a URL's key
    language: str | None = None
    tag: str | None = None
    state: str | None = None
    match: str | None = None
    limit: int | None = None
    published_since: datetime | None = None
    published_until: datetime | None = None
    since: datetime | None = None  # fetched

    @classmethod
    def parse(cls, given: Mapping[str, object], spell: Callable[[str], str] = str) -> Self:
        """Read a user's values, as text or Python types. `spell` gives a condition's name for error messages."""
        conditions = {}
        for name, value in given.items():
            if name not in _READERS:
                raise UsageError(f"{spell(name)} is no part of a selection; choose from {', '.join(_READERS)}")
            if value is not None:
                try:
                    conditions[name] = _READERS[name](value)
                except ValueError as expected:
                    raise UsageError(f"{spell(name)} must be {expected}, not {value!r}") from None
        return cls(**conditions)  # type: ignore[arg-type]


def as_web_url(written: str) -> str | None:
    """A URL as people type it, with or without its scheme."""
    url = written if "://" in written else f"https://{written}"
    return url if url.isprintable() and is_web_url(url) else None


def _url(value: object) -> str:
    if url := as_web_url(values.text(value)):
        return url
    raise ValueError("a host or a URL, such as example.com")


def _name(value: object) -> str:
    if not (name := values.text(value)).isprintable():
        raise ValueError("printable text")
    return name


_READERS: dict[str, Callable[[object], object]] = {
    "site": lambda value: site_of(_url(value)),
    "under": lambda value: url_key(_url(value)),
    "language": _name,
    "tag": _name,
    "state": values.one_of("live", "gone"),
    "match": str,
    "limit": partial(values.whole_number, least=0),
    "published_since": values.moment,
    "published_until": values.end_moment,
    "since": values.moment,
}
