"""The dates that order leads and hold them to `since`."""

import calendar
import re
from datetime import UTC, date, datetime, time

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


def moment(published: str | None) -> datetime | None:
    """The latest moment that an ISO 8601 date can stand for; None if it is no date."""
    text = published or ""
    try:
        if len(text) in (len("2026"), len("2026-03")):
            year, month = int(text[:4]), int(text[5:] or 12)
            text = date(year, month, calendar.monthrange(year, month)[1]).isoformat()
        parsed = datetime.fromisoformat(text)
    except ValueError:
        return None
    if len(text) <= len("2026-03-04"):
        parsed = datetime.combine(parsed, time.max)
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def is_before(published: str | None, since: datetime | None) -> bool:
    if since is None or (when := moment(published)) is None:
        return False
    # `since=2026-03-04` means that day in the site's own calendar.
    return when.date() < since.date() if since.time() == time.min else when < since
