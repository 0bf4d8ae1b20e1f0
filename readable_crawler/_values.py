"""Read one argument's value, given as text or as TOML types it. Each reader's `ValueError` says what it expected."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from os import PathLike, fspath
from pathlib import Path

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_UNITS = {
    "seconds": "s sec secs second seconds",
    "minutes": "m min mins minute minutes",
    "hours": "h hr hrs hour hours",
    "days": "d day days",
    "weeks": "w week weeks",
}
_UNIT_OF = {spelling: unit for unit, spellings in _UNITS.items() for spelling in spellings.split()}
_AMOUNT = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?([a-z]+) ?")
_YEAR_FIRST = re.compile(r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_DECIMAL_COMMA = re.compile(r",(?=\d\d?$)")
_WITH_MONTH_NAME = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_LONGEST_DURATION = timedelta(days=365 * 200)


def _typed(value: object) -> str:
    """A number or keyword, also as a Chinese or Japanese keyboard types it."""
    return unicodedata.normalize("NFKC", str(value)).strip()


def text(value: object) -> str:
    written = fspath(value) if isinstance(value, PathLike) else value
    if not isinstance(written, str) or not written.strip() or "\0" in written:
        raise ValueError("text that is not empty")
    return written.strip()


def truth(value: object) -> bool:
    if (written := _typed(value).lower()) not in _TRUTHS:
        raise ValueError("true or false")
    return _TRUTHS[written]


def number(value: object) -> float:
    with suppress(ValueError):
        if 0 <= (amount := float(_DECIMAL_COMMA.sub(".", _typed(value)))) < float("inf"):
            return amount
    raise ValueError("a number, 0 or more")


def whole_number(value: object, least: int = 0) -> int:
    # A spreadsheet may write 2 as `2.0`; `1.000` could be one or a thousand.
    written = re.fullmatch(r"(\d{1,18})(?:\.00?)?", _typed(value))
    if not written or int(written[1]) < least:
        raise ValueError(f"a whole number, {least} or more")
    return int(written[1])


def duration(value: object) -> timedelta:
    written = _typed(value).lower()
    amounts = _AMOUNT.findall(written)
    if amounts and not _AMOUNT.sub("", written) and all(unit in _UNIT_OF for _, unit in amounts):
        with suppress(OverflowError):
            total = sum((timedelta(**{_UNIT_OF[unit]: float(amount)}) for amount, unit in amounts), timedelta())
            if total <= _LONGEST_DURATION:
                return total
    raise ValueError("a length of time with its unit, such as 90s, 30m, 2h or 7d")


def time_allowed(value: object) -> timedelta:
    if not (allowed := duration(value)):
        raise ValueError("longer than no time at all")
    return allowed


def seconds(value: object) -> float:
    with suppress(ValueError):
        return number(value)
    with suppress(ValueError):
        return duration(value).total_seconds()
    raise ValueError("a number of seconds, such as 2 or 0.5")


def moment(value: object) -> datetime:
    """A date or time, in UTC unless it says otherwise, or an age counted back from now."""
    written = value.isoformat() if isinstance(value, date) else _typed(value)
    with suppress(ValueError):
        return datetime.now(UTC) - duration(written)
    with suppress(ValueError, OverflowError):
        when = datetime.fromisoformat(_YEAR_FIRST.sub(lambda day: "{}-{:0>2}-{:0>2}".format(*day.groups()), written))
        return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    for layout in _WITH_MONTH_NAME:
        with suppress(ValueError):
            return datetime.strptime(written, layout).replace(tzinfo=UTC)
    raise ValueError("a date such as 2026-03-01 (year first), or an age such as 7d")


def end_moment(value: object) -> datetime:
    """Like `moment`, but a date without a time of day stands for the end of that day."""
    when = moment(value)
    has_time = isinstance(value, datetime) or ":" in _typed(value) or when.time() != time.min
    return when if has_time else datetime.combine(when, time.max, UTC)


def pattern(value: object) -> re.Pattern[str]:
    """A regular expression, or a list of which any may match."""
    choices = [text(each) for each in value] if isinstance(value, list) and value else [text(value)]
    try:
        return re.compile(choices[0] if len(choices) == 1 else "|".join(f"(?:{each})" for each in choices))
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"a regular expression ({error})") from None


def language_tags(value: object) -> tuple[str, ...]:
    """In lower case and in order, from a list or from text such as `en, de_AT`."""
    written = ",".join(map(str, value)) if isinstance(value, list | tuple | set | frozenset) else value
    tags = {tag.replace("_", "-") for tag in re.findall(r"[^\s,;、]+", _typed(written).lower())}
    if not tags or not all(re.fullmatch(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*", tag) for tag in tags):
        raise ValueError("language codes, such as en,de or pt-BR")
    return tuple(sorted(tags))


def one_of(*choices: str) -> Callable[[object], str]:
    def choice(value: object) -> str:
        if (written := _typed(value).lower()) not in choices:
            raise ValueError(f"{', '.join(choices[:-1])} or {choices[-1]}")
        return written

    return choice


def path(value: object) -> Path:
    try:
        return Path(text(value)).expanduser()
    except RuntimeError:
        raise ValueError("a path whose home folder exists") from None


def header_table(value: object) -> dict[str, str]:
    if not isinstance(value, dict) or any(isinstance(each, dict | list) for each in value.values()):
        raise ValueError('a table of texts, such as { X-Key = "${KEY}" }')
    return {name.title(): str(each) for name, each in value.items()}
