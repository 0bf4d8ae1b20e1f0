"""The dates that order leads and hold them to `since`."""

import calendar
import re
from datetime import date

_DATE_IN_URL = re.compile(r"/((?:19|20)\d\d)[/-](0?[1-9]|1[0-2])(?:[/-](0?[1-9]|[12]\d|3[01]))?(?=/|$)")


def date_in_url(url: str) -> str | None:
    """The latest day that a path such as `/2026/03/04/` or `/2026/03/` can stand for."""
    if not (match := _DATE_IN_URL.search(url)):
        return None
    year, month = int(match[1]), int(match[2])
    last_day = calendar.monthrange(year, month)[1]
    # A number at the very end is as often an article's own as a day.
    day = int(match[3]) if match[3] and match.end() < len(url) else last_day
    return date(year, month, min(day, last_day)).isoformat()
