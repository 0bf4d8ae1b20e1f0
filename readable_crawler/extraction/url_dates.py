"""Dates in URLs."""

import calendar
import re
from datetime import date

_YEAR = r"((?:19|20)\d\d)"
_NEXT_NUMBER = r"(?:(?:[/_.-]|&\w{1,6}=|(?=\d\d))(\d\d?))?"
_DATE = re.compile(rf"(?<!\d){_YEAR}{_NEXT_NUMBER}{_NEXT_NUMBER}(?!\d)")
_DATE_FOLDERS = re.compile(rf"/{_YEAR}[/-](0?[1-9]|1[0-2])(?:[/-](0?[1-9]|[12]\d|3[01]))?(?=/|$)")
_ORIGIN = re.compile(r"^\s*\w+://[^/]*")


def date_in_url(url: str) -> tuple[int, ...]:
    """The year, month and day in a URL, as far as it gives them. They need not make a valid date."""
    found = (tuple(int(part) for part in parts if part) for parts in _DATE.findall(_ORIGIN.sub("", url)))
    return max(found, key=len, default=())


def latest_day_in_url(url: str) -> str | None:
    """The latest day that folders such as `/2026/03/04/` or `/2026/03/` can stand for.

    The ledger stores this value and later runs compare against it, so it must not change.
    """
    if not (match := _DATE_FOLDERS.search(url)):
        return None
    year, month = int(match[1]), int(match[2])
    last_day = calendar.monthrange(year, month)[1]
    # A number at the very end is as often an article's id as a day.
    day = int(match[3]) if match[3] and match.end() < len(url) else last_day
    return date(year, month, min(day, last_day)).isoformat()
