from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.extraction.metadata import read_date
from readable_crawler.extraction.metadata.date_words import MONTHS

PAST_DAYS = st.dates(date(1971, 1, 1), date(2025, 12, 31))
WORDS = "2024 24 1 02 31 99 0 - / . : T Z + 年 月 日 令和 元 十 二 〇 March mai de pm 午後 GMT 년 월 일 ٣ ² ,"
PIECES = [*WORDS.split(), " ", "\t"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024-03-04T10:20:30+09:00", "2024-03-04T10:20:30+09:00"),
        ("2024-03-04T10:20:30.123Z", "2024-03-04T10:20:30.123Z"),
        ("2024-03-04T10:20:30.1234567-0500", "2024-03-04T10:20:30.123456-05:00"),
        ("2024-03-04 10:20:30 +0100", "2024-03-04T10:20:30+01:00"),
        ("2024-03-04T10:20", "2024-03-04T10:20"),
        ("2024-03-04T25:20", "2024-03-04"),
        ("2024-03-04 10:00-12:00", "2024-03-04T10:00"),
        ("2024-03", "2024-03"),
        ("March 2024", "2024-03"),
        ("2024", "2024"),
        ("20240304", "2024-03-04"),
        ("20240304T102030Z", "2024-03-04T10:20:30Z"),
        ("1709547630", "2024-03-04T10:20:30+00:00"),
        ("Mon, 04 Mar 2024 10:20:30 GMT", "2024-03-04T10:20:30+00:00"),
        ("Mon Mar 04 10:20:30 CET 2024", "2024-03-04T10:20:30+01:00"),
        ("March 4th, 2024 at 12:05 a.m. EST", "2024-03-04T00:05-05:00"),
        ("Sept. 4, 2024 3:05 PM GMT+8", "2024-09-04T15:05+08:00"),
        ("4th of March, 2024", "2024-03-04"),
        ("04-Mar-24", "2024-03-04"),
        ("4. März 2024, 9.30 Uhr", "2024-03-04T09:30"),
        ("4. 3. 2024", "2024-03-04"),
        ("le 1er août 2024 à 14h05", "2024-08-01T14:05"),
        ("4 juil. 2024", "2024-07-04"),
        ("4 de marzo de 2024 a las 14:05", "2024-03-04T14:05"),
        ("4 de março de 2024 às 14h05", "2024-03-04T14:05"),
        ("4 mrt 2024 om 14:05", "2024-03-04T14:05"),
        ("4 марта 2024 г. в 14:05", "2024-03-04T14:05"),
        ("2024. március 4.", "2024-03-04"),
        ("4 NİSAN 2024", "2024-04-04"),
        ("2024年3月4日 下午2:05", "2024-03-04T14:05"),
        ("2024年03月04日14:05:09", "2024-03-04T14:05:09"),
        ("２０２４年３月４日（月）１４時０５分", "2024-03-04T14:05"),
        ("2024年3月4日 9時5分", "2024-03-04T09:05"),
        ("二〇二四年十二月二十一日", "2024-12-21"),
        ("2024/3/4", "2024-03-04"),
        ("令和6年3月4日", "2024-03-04"),
        ("令和元年5月1日", "2019-05-01"),
        ("平成三十一年四月三十日", "2019-04-30"),
        ("令和6(2024)年3月4日", "2024-03-04"),
        ("2024年（令和6年）3月4日", "2024-03-04"),
        ("1 October 2024", "2024-10-01"),
        ("民國113年3月4日", "2024-03-04"),
        ("2024년 3월 4일 오후 2시 05분", "2024-03-04T14:05"),
        ("2024. 3. 4. 오전 12:05", "2024-03-04T00:05"),
        ("13/02/2024", "2024-02-13"),
        ("02/13/2024", "2024-02-13"),
    ],
)
def test_a_date_keeps_its_offset_and_precision(text, expected):
    assert read_date(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "yesterday",
        "3 hours ago",
        "March 4",
        "3月4日",
        "2023-02-29",
        "0001-01-01T00:00:00Z",
        "1970-01-01T00:00:00Z",
        "version 1.2.13",
        "192.168.10.12",
        "call 555-12-2024",
        "12 apples 2024",
        "9999-01-01",
    ],
)
def test_what_is_no_date_is_unknown(text):
    assert read_date(text) is None


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("01/02/2024", None, None),
        ("01/02/2024", "en", "2024-01-02"),
        ("01/02/2024", "en-US", "2024-01-02"),
        ("01/02/2024", "en_GB", "2024-02-01"),
        ("01/02/2024", "en-CA", None),
        ("01/02/2024", "fr", "2024-02-01"),
        ("01/02/2024", "ja", None),
        ("01.02.24", "de", "2024-02-01"),
        ("R6.3.4", "ja", "2024-03-04"),
        ("R6.3.4", "en", None),
        ("21.02.03", "ko", "2021-02-03"),
        ("4 listopada 2024", "pl", "2024-11-04"),
        ("4. listopada 2024", "hr", "2024-10-04"),
    ],
)
def test_the_language_settles_an_ambiguous_date(text, language, expected):
    assert read_date(text, language) == expected


def test_today_is_a_date_and_next_week_is_not():
    today = datetime.now(UTC).date()
    assert read_date(today.isoformat()) == today.isoformat()
    assert read_date(f"{today + timedelta(days=7):%d %B %Y}") is None
    assert read_date(f"{today + timedelta(days=7)}") is None


@given(PAST_DAYS, st.sampled_from(sorted(MONTHS)))
def test_every_month_is_read_in_every_language(day, language):
    for name in MONTHS[language].split(",")[day.month - 1].split():
        assert read_date(f"{day.day} {name} {day.year}", language) == day.isoformat()


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=16).map("".join)), st.none() | st.text())
def test_any_text_gives_a_real_past_date_or_none(text, language):
    iso = read_date(text, language)
    if iso is not None:
        assert datetime.fromisoformat((iso + "-01-01")[:10] if len(iso) < 10 else iso).year <= date.today().year + 1
        assert read_date(iso) == iso
