"""Timestamps, written in UTC so that they sort as text, and comparisons of publication dates."""

import calendar
import secrets
from datetime import UTC, date, datetime, time


def moment_of(text: str) -> datetime:
    """An ISO 8601 date or time; one without an offset is taken as UTC."""
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def stamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="seconds")


def unique_name() -> str:
    """Names a file that no other run, on any machine, will write. Names sort by time."""
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"[:-3] + f"Z-{secrets.token_hex(4)}"


def earliest_moment(published: str | None) -> datetime | None:
    """The earliest moment that an ISO 8601 date can stand for; None if it is no date."""
    text = published or ""
    try:
        parsed = datetime.fromisoformat(text + "0001-01-01"[len(text) :] if text else text)
    except ValueError:
        return None
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def latest_moment(published: str | None) -> datetime | None:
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
    if since is None or (when := latest_moment(published)) is None:
        return False
    # `since=2026-03-04` means that day in the site's own calendar.
    return when.date() < since.date() if since.time() == time.min else when < since


def is_after(published: str | None, until: datetime | None) -> bool:
    if until is None or (when := earliest_moment(published)) is None:
        return False
    # `until=2026-03-04` means the end of that day in the site's own calendar.
    return when.date() > until.date() if until.time() == time.max else when > until
