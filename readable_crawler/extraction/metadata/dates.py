"""Find dates in text, and write them as ISO 8601 with the offset and precision that they came with."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from ..patterns import lazy_pattern
from ..url_dates import date_in_url
from . import date_words as words
from .strings import MAX_VALUE_LENGTH

DAY_LENGTH = len("2024-03-09")
_BUDDHIST_ERA, _BUDDHIST_YEARS = 543, range(2500, 2650)  # as Thai sites count
_FIRST_YEAR = 1800
_ZERO_DAYS = frozenset({date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1), date(1899, 12, 30)})  # "not set"
_FURTHEST_OFFSET = timedelta(hours=14)
_FIRST_SHORT_YEAR = 90  # 90 is 1990, 89 is 2089

# Not `\w`, which leaves out Indic and Thai vowel signs.
_WORD = r"[A-Za-zÀ-ɏΆ-ӿא-תء-يٱ-ۓ\u0900-\u0963\u0980-\u09e3\u0e01-\u0e4e]{2,12}"
_WORDS = lazy_pattern(_WORD)
_ORDINAL = r"(?:\s?(?:st|nd|rd|th|er|º|°|o)(?![^\W\d_]))?"
_NOT_IN_NUMBER = r"(?<!\d)(?<!\d[./])"
_FORMS = tuple(
    lazy_pattern(form, re.IGNORECASE)
    for form in (
        rf"(?P<era>{'|'.join(words.ERAS)})\s?(?P<y>\d{{1,3}}|元)\s?[年./]\s?(?P<m>\d\d?)\s?[月./]"
        r"\s?(?P<d>\d\d?)(?!\d)\s?日?",
        r"\b(?-i:(?P<era>[RH]))(?P<y>\d\d?)\.(?P<m>\d\d?)\.(?P<d>\d\d?)(?![\d.])",
        r"(?<!\d)(?P<y>\d{4}|\d\d)\s?[年년]\s?(?P<m>\d\d?)\s?[月월]\s?(?P<d>\d\d?)(?!\d)\s?[日일号]?",
        r"(?<!\d)(?P<y>\d{4})\s?[-/.]\s?(?P<m>\d\d?)\s?[-/.]\s?(?P<d>\d\d?)(?:(?!\d)|(?=\d\d:\d\d))",
        rf"{_NOT_IN_NUMBER}(?P<a>\d\d?)\s?(?P<sep>[-/.])\s?(?P<b>\d\d?)\s?(?P=sep)(?P<y>\s?\d{{4}}|\d\d)(?!\d|[./:]\d)",
        rf"(?<![\d:])(?P<d>\d\d?){_ORDINAL}[\s./,-]{{0,3}}(?:(?:de|of|من)\s|d')?(?P<name>{_WORD})[\s./,-]{{0,3}}(?:(?:del?|พ\.ศ\.)\s)?"
        r"(?P<y>\d{4}|(?<=[a-z]-)\d\d)(?![\d:])",
        rf"(?<![^\W\d_])(?P<name>{_WORD})[\s./-]{{0,3}}(?P<d>\d\d?){_ORDINAL}[\s.,/-]{{1,3}}(?P<y>\d{{4}})(?!\d)",
        rf"(?<!\d)(?P<y>\d{{4}})(?: m)?[\s./-]{{1,2}}(?P<name>{_WORD})[\s./-]{{1,2}}(?P<d>\d\d?)(?![\d:])",
        rf"(?<!\d)(?P<y>\d{{4}})\. gada (?P<d>\d\d?)\. (?P<name>{_WORD})",
        r"(?<!\d)(?P<d>\d\d?) (?:tháng|thg) (?P<m>\d\d?),? (?:năm )?(?P<y>\d{4})(?!\d)",
    )
)
_TIME = lazy_pattern(
    rf"(?:T|[\s.,|·•/@–—-]{{0,4}}(?:\([^()]{{1,4}}\)|星期.|г\.|года)?[\s,]{{0,2}}(?:(?i:{words.BEFORE_TIME})\s)?)"
    rf"(?P<half>{'|'.join(words.MORNING + words.AFTERNOON)})?\s?"
    r"(?P<hour>\d\d?)(?::|h|[時时시]\s?|(?<=kl\. \d\d)\.|\.(?=\d\d\s?(?:Uhr|[ap]m)))"
    r"(?P<minute>\d\d|\d(?=[分분]))[分분]?"
    r"(?::(?P<second>\d\d)(?P<fraction>\.\d{1,9})?)?(?!\d)(?:\s?(?P<meridiem>(?i:[ap]\.?m\b\.?))|\sUhr)?"
    r"(?:\s?(?:GMT|UTC)\s?(?P<named_offset>[+-]\d\d?(?::?\d\d)?)(?!\d)"
    r"|(?P<offset>[+-]\d\d(?::?\d\d)?|\s[+-]\d\d:?\d\d)(?!\d)"
    rf"|\s?\(?(?P<zone>{'|'.join(words.ZONES)})\b)?"
)
_MAY_HOLD_DATE = lazy_pattern(r"\d{4}|\d\s?[-/.]\s?\w{1,3}\s?[-/.]\s?\d|[月월]")
_NUMERALS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_OTHER_SCRIPT = lazy_pattern("[\u0590-\u0e7f]")  # Hebrew, Arabic, the Indic scripts and Thai
_OTHER_DIGITS = {zero + digit: str(digit) for zero in map(ord, "٠۰०০๐") for digit in range(10)} | {ord("،"): ","}
# Arabic papers often give a month's two names, as in "مارس/آذار".
_OTHER_MONTH = lazy_pattern(
    rf"(?:{_WORD} ?[/(] ?)?({'|'.join(map(re.escape, words.MONTH_PHRASES))})(?: ?[/(] ?{_WORD})?\)?(?=[\s,]{{1,2}}\d)"
)
_SPELLED_NUMBER = lazy_pattern(r"[〇○零一二三四五六七八九十]{1,4}(?=[年月日])")
_ISO = lazy_pattern(
    r"(\d{4})-(\d\d)-(\d\d)(?:T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d)?)?",
    re.ASCII,
)
_OTHER_CALENDAR = lazy_pattern(rf"\s?\((?:\d{{4}}|(?:{'|'.join(words.ERAS)})(?:\d\d?|元))年?\)(?=\s?(?:年|\d\d?月))")
_COMPACT = lazy_pattern(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?(\d\d):?(\d\d)(?::?(\d\d))?(Z|[+-][\d:]{2,5})?)?")
_C_TIME = lazy_pattern(r"(\w{3} \w{3} \d\d?) (\d\d:\d\d:\d\d(?: \S{1,8})?) (\d{4})")
_TIMESTAMP = lazy_pattern(r"(1\d{9})(?:\d{3})?")
_MONTH_ONLY = lazy_pattern(rf"(?P<y>\d{{4}})(?:[-/年](?P<m>\d\d?)月?)?|(?P<name>{_WORD})\.? (?:de )?(?P<year>\d{{4}})")


def _month_numbers(months: str) -> dict[str, int]:
    months = unicodedata.normalize("NFKC", months).casefold()
    return {form: number for number, forms in enumerate(months.split(","), 1) for form in forms.split()}


def _all_month_numbers() -> dict[str, int]:
    """Every name and short form. The earlier language wins a word; a short form of two months is no word."""
    known: dict[str, int] = {}
    for numbers in reversed(_MONTHS_BY_LANGUAGE.values()):
        short = {(name[:length], number) for name, number in numbers.items() for length in (3, 4)}
        forms = [form for form, _ in short]
        known |= {form: number for form, number in short if forms.count(form) == 1} | numbers
    return known


_MONTHS_BY_LANGUAGE = {language: _month_numbers(months) for language, months in words.MONTHS.items()}
_MONTHS = _all_month_numbers()


@dataclass(frozen=True, slots=True)
class FoundDate:
    iso: str | None  # None for a date that is ambiguous or in the future
    start: int
    end: int


def read_date(text: str, language: str | None = None) -> str | None:
    """The first date in `text` as ISO 8601; None if there is none, or if it is ambiguous or in the future."""
    text = " ".join(normalize(text).split())
    if match := _ISO.fullmatch(text):
        day = _day(*map(int, match.group(1, 2, 3)))
        return text if day and day <= _latest_day() else None
    if match := _TIMESTAMP.fullmatch(text):
        text = datetime.fromtimestamp(int(match[1]), UTC).isoformat()
    elif match := _COMPACT.fullmatch(text):
        text = "-".join(match.group(1, 2, 3)) + "T" + ":".join(filter(None, match.group(4, 5, 6))) + (match[7] or "")
    elif match := _C_TIME.fullmatch(text):
        text = " ".join(match.group(1, 3, 2))
    elif match := _MONTH_ONLY.fullmatch(text):
        month = _month(match["name"], language) if match["name"] else int(match["m"] or 1)
        day = _day(int(match["y"] or match["year"]), month, 2)
        iso = day.isoformat()[: 7 if match["m"] or match["name"] else 4] if day else None
        return iso if iso and iso <= _latest_day().isoformat() else None
    return next((found.iso for found in find_dates(text, language)), None)


def normalize(text: str) -> str:
    """`text` as `find_dates` needs it: with the digits of every script as plain ones, and each month as one word."""
    text = text[:MAX_VALUE_LENGTH]
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
    if _OTHER_SCRIPT.search(text):
        text = _OTHER_MONTH.sub(lambda match: words.MONTH_PHRASES[match[1]], text.translate(_OTHER_DIGITS))
    return _OTHER_CALENDAR.sub("", _SPELLED_NUMBER.sub(_spelled_number, text)) if "月" in text else text


def find_dates(text: str, language: str | None) -> list[FoundDate]:
    """Each whole date in a normalized text, in order."""
    if not _MAY_HOLD_DATE.search(text):
        return []
    found: list[FoundDate] = []
    has_month_name = any(word in _MONTHS for word in _WORDS.findall(text.replace("İ", "i").casefold()))
    forms = [form for form in _FORMS if has_month_name or "name" not in form.groupindex]
    matches = [each for form in forms for each in _matches(form, text, language)]
    for match, days in sorted(matches, key=lambda each: each[0].start()):
        if found and match.start() < found[-1].end:
            continue
        time = _TIME.match(text, match.end())
        clock = _clock(time) if time else ""
        iso = days[0].isoformat() + clock if len(days) == 1 else None
        end = time.end() if time and clock else match.end()
        found.append(FoundDate(iso if iso and not _is_future(iso) else None, match.start(), end))
    return found


def day_in_url(url: str) -> str | None:
    """The day in a URL's path, such as /2024/03/09/ or /20240309/."""
    numbers = date_in_url(url[:MAX_VALUE_LENGTH].partition("?")[0])
    day = _day(*numbers) if len(numbers) == 3 else None
    return day.isoformat() if day and day <= _latest_day() else None


def _spelled_number(match: re.Match[str]) -> str:
    tens, ten, units = match[0].translate(_NUMERALS).partition("十")
    return (tens or "1") + (units or "0") if ten else tens


def _matches(form: re.Pattern[str], text: str, language: str | None) -> Iterator[tuple[re.Match[str], list[date]]]:
    position = 0
    while match := form.search(text, position):
        days = _readings(match.groupdict(), language)
        if days:
            yield match, days
        position = match.end() if days else match.start() + 1


def _readings(parts: dict[str, str], language: str | None) -> list[date]:
    """The days that a match may mean: none if it is no date, two if it is ambiguous."""
    if "era" in parts:
        if parts["era"] in words.ERA_INITIALS and not (language or "").startswith("ja"):
            return []
        era = words.ERA_INITIALS.get(parts["era"], parts["era"])
        year = words.ERAS[era] + (1 if parts["y"] == "元" else int(parts["y"]))
    else:
        year = _full_year(parts["y"].strip())
    if "a" in parts:
        return _numeric_readings(parts, year, language)
    day = _day(year, _month(parts["name"], language) if "name" in parts else int(parts["m"]), int(parts["d"]))
    return [day] if day else []


def _numeric_readings(parts: dict[str, str], year: int, language: str | None) -> list[date]:
    first, second = int(parts["a"]), int(parts["b"])
    primary, *subtags = (language or "").lower().replace("_", "-").split("-")
    if len(parts["y"]) == 2:
        if parts["sep"] == "." and len(parts["a"] + parts["b"]) < 4 and primary in ("", "en"):
            return []  # a version number
        if primary in words.YEAR_FIRST_LANGUAGES:
            day = _day(_full_year(parts["a"]), second, int(parts["y"]))
            return [day] if day else []
    day_first, month_first = _day(year, second, first), _day(year, first, second)
    if not day_first or not month_first or day_first == month_first:
        return [day for day in {day_first, month_first} if day]
    if primary == "en" and (not subtags or subtags[-1] in words.MONTH_FIRST_REGIONS):
        # Americans write slashes; a site that does not may have left its theme's `en-US` in place.
        return [month_first] if parts["sep"] == "/" or (subtags and parts["sep"] == "-") else [day_first, month_first]
    undecided = not primary or primary in words.YEAR_FIRST_LANGUAGES
    undecided |= primary == "en" and subtags[-1] in words.MIXED_ORDER_REGIONS
    return [day_first, month_first] if undecided and parts["sep"] != "." else [day_first]


def _full_year(digits: str) -> int:
    year = int(digits)
    if year in _BUDDHIST_YEARS:
        return year - _BUDDHIST_ERA
    return year if len(digits) != 2 else year + (1900 if year >= _FIRST_SHORT_YEAR else 2000)


def _month(name: str, language: str | None) -> int:
    name = name.replace("İ", "i").casefold()
    return _MONTHS_BY_LANGUAGE.get((language or "")[:2].lower(), {}).get(name) or _MONTHS.get(name, 0)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        found = date(year, month, day)
    except ValueError:
        return None
    return found if year >= _FIRST_YEAR and found not in _ZERO_DAYS else None


def _clock(time: re.Match[str]) -> str:
    """The part of an ISO date from its T on; empty if this is no time of day."""
    hour, minute, second = int(time["hour"]), int(time["minute"]), int(time["second"] or 0)
    if (time["meridiem"] or time["half"]) and hour <= 12:
        afternoon = time["half"] in words.AFTERNOON or (time["meridiem"] or "").lower().startswith("p")
        hour = hour % 12 + 12 * afternoon
    if hour > 23 or minute > 59 or second > 59:
        return ""
    fraction = time["fraction"][:7] if time["fraction"] and time["fraction"].isascii() else ""
    return f"T{hour:02}:{minute:02}" + (f":{second:02}{fraction}" if time["second"] else "") + _offset(time)


def _offset(time: re.Match[str]) -> str:
    written = (time["named_offset"] or time["offset"] or "").strip().replace(":", "")
    if not written:
        return words.ZONES.get(time["zone"], "")
    if time["offset"] and written.startswith("-") and not (time["second"] or time[0].startswith("T")):
        return ""  # a span of time, as in 10:00-12:00
    digits = written[1:]
    hours, minutes = (int(digits), 0) if len(digits) <= 2 else divmod(int(digits), 100)
    return f"{written[0]}{hours:02}:{minutes:02}" if hours <= 14 and minutes < 60 else ""


def may_be_today(iso: str) -> bool:
    """Whether it is now this day somewhere on Earth."""
    return iso[:10] >= (datetime.now(UTC) - _FURTHEST_OFFSET).date().isoformat()


def _latest_day() -> date:
    """The day that it is now at the earliest place on Earth."""
    return (datetime.now(UTC) + _FURTHEST_OFFSET).date()


def _is_future(iso: str) -> bool:
    # By the day, since many sites write their local time with a Z.
    return iso[:10] > _latest_day().isoformat()
