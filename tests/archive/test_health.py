from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from readable_crawler.archive.health import SourceHealth, assess
from readable_crawler.archive.records import Failure, SourceReport
from readable_crawler.archive.times import stamp


def night(new=0, *, found=20, quality=0.9, length=4000, failed=None, dropped=None, **counts):
    sums = {"extracted": new, "quality_sum": new * quality, "length_sum": new * length}
    return SourceReport(
        source="s", new=new, found=found, failed=Counter(failed), dropped=Counter(dropped), **sums, **counts
    )


def statuses(*nights):
    health, seen = SourceHealth(source="s"), []
    for day, report in enumerate(nights):
        health = assess(health, report, stamp(datetime(2026, 3, 1, tzinfo=UTC) + timedelta(day)), cut_short=False)
        seen.append(health.status)
    return seen


@pytest.mark.parametrize(
    ("second", "status"),
    [
        (night(), "ok"),
        (night(found=0, not_modified=1), "ok"),
        (night(found=0, dropped={"too_old": 9}), "ok"),
        (night(1, quality=0.2, length=100), "ok"),
        (night(failed={"http_404": 9}), "ok"),
        (night(10, failed={"timeout": 4}), "ok"),
        (night(start_failure=Failure("s", "dns", "no such host")), "down"),
        (night(failed={"http_503": 5}), "down"),
        (night(start_failure=Failure("s", "robots_txt", "forbidden")), "blocked"),
        (night(dropped={"challenge": 5}), "blocked"),
        (night(dropped={"challenge": 1}), "blocked"),
        (night(1, dropped={"robots_txt": 6, "login": 2}), "ok"),
        (night(found=0), "nothing"),
        (night(dropped={"empty": 5}), "nothing"),
        (night(5, quality=0.4), "worse"),
        (night(5, length=300), "worse"),
        (night(dropped={"worse_than_stored": 5}), "worse"),
    ],
)
def test_a_night_after_a_good_one_and_then_the_site_is_mended(second, status):
    assert statuses(night(20), second, second, night(5)) == ["ok", status, status, "ok"]


def test_old_failures_that_are_retried_on_a_quiet_night_raise_no_alarm():
    assert statuses(night(50, failed={"http_500": 4}), night(failed={"http_500": 4})) == ["ok", "ok"]


def test_an_emptied_page_that_then_answers_304_stays_reported():
    assert statuses(night(20), night(found=0), night(found=0, not_modified=1))[1:] == ["nothing", "nothing"]


def test_silence_is_judged_by_the_sources_own_pace():
    silence = [night(found=0, not_modified=1)] * 30
    assert statuses(night(500), *[night(40)] * 5, *silence)[6:10] == ["ok", "ok", "nothing", "nothing"]
    assert set(statuses(night(500), *[night(), night(), night(1)] * 3, *silence)) == {"ok"}
    assert set(statuses(*[night(1000, deferred=9)] * 6, night(200), *silence)) == {"ok"}


def test_a_run_cut_short_judges_only_what_it_saw():
    past, now = SourceHealth(source="s", articles=20), stamp()
    assert assess(past, night(found=0), now, cut_short=True) is None
    assert assess(past, night(failed={"http_403": 9}), now, cut_short=True).status == "blocked"
