"""Times as the archive writes them: in UTC, so that they sort as text."""

import secrets
from datetime import UTC, datetime


def moment_of(text: str) -> datetime:
    """An ISO 8601 date or time; one without an offset is taken as UTC."""
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def stamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="seconds")


def unique_name() -> str:
    """Names a file that no other run, on any machine, will write. Names sort by time."""
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"[:-3] + f"Z-{secrets.token_hex(4)}"
