from datetime import UTC, date, datetime

import pytest

from readable_crawler._values import end_moment
from readable_crawler.archive.times import is_after


@pytest.mark.parametrize(
    ("published", "until", "expected"),
    [
        ("2026-03-04T23:30:00-08:00", "2026-03-04", False),
        ("2026-03-05T00:30:00+09:00", "2026-03-04", True),
        ("2026-03-04", date(2026, 3, 4), False),
        ("2026-03-04T10:00:00+00:00", "2026-03-04T00:00", True),
        ("2026-03-04T10:00:00+00:00", datetime(2026, 3, 4, tzinfo=UTC), True),
        ("2026", "2026-01-01", False),
        ("2026-04", "2026-03-31", True),
        (None, "2026-03-04", False),
    ],
)
def test_until_includes_its_whole_day(published, until, expected):
    assert is_after(published, end_moment(until)) is expected
