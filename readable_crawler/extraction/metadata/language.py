"""The page's language, and the one by which its dates are read."""

import re
from collections.abc import Iterable

from ..patterns import lazy_pattern
from .date_words import GENERIC_COUNTRY_DOMAINS

_TAG = lazy_pattern(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?(?:[-_.,;].*)?", re.DOTALL)
_NO_LANGUAGE = frozenset({"und", "zxx", "mul", "mis", "utf"})


def first_language(values: Iterable[str | None]) -> str | None:
    """The first value that is a language tag, in its usual spelling: `zh_cn` becomes `zh-CN`."""
    for value in values:
        tag = _TAG.fullmatch((value or "").strip().lower())
        if tag and tag[1] not in _NO_LANGUAGE:
            return "-".join(filter(None, (tag[1], (tag[2] or "").title(), (tag[3] or "").upper())))
    return None


def date_language(page: str | None, preferred: str | None, host: str | None) -> str | None:
    """The page's language, unless the user's says more: plain `en` leaves the order of day and month open."""
    if preferred and (page in (None, "en") or preferred.partition("-")[0] == (page or "").partition("-")[0]):
        return preferred if "-" in preferred or page in (None, "en") else page
    country = (host or "").rpartition(".")[2]
    # `en-US` is what a theme says when nobody has changed it.
    if page in ("en", "en-US") and len(country) == 2 and country.isalpha() and country not in GENERIC_COUNTRY_DOMAINS:
        return f"en-{country.upper()}"
    return page
