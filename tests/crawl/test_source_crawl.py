"""The dispatcher, a source's leads and its crawl, without a network."""

from contextlib import closing

import pytest

from readable_crawler.archive.archive import Archive
from tests.support.offline import ORIGIN, crawl_offline, dispatcher
from tests.support.pages import article, listing, page
from tests.support.site import Reply
from tests.support.stories import day, path, stories

FEED_LINK = "<link rel='alternate' type='application/atom+xml' href='/feed'>"


@pytest.fixture
def archive(tmp_path):
    with closing(Archive.open(tmp_path / "archive")) as opened:
        yield opened


def feed(numbers):
    entries = "".join(f"<entry><link href='{path(n)}'/><published>{day(n)}</published></entry>" for n in numbers)
    return Reply(f"<feed xmlns='http://www.w3.org/2005/Atom'>{entries}</feed>", content_type="application/atom+xml")


def older(href):
    return f"<a rel='next' href='{href}'>Older posts</a>"


def begin_all(turns):
    begun = []
    for crawl, task in turns.tasks():
        turns.download_began(crawl.source)
        begun.append((crawl, task))
    return begun


def urls(begun):
    return [task.lead.url for _, task in begun]


def test_sites_take_turns_within_both_limits():
    starts = [f"https://{site}.example/{number}" for site in "ab" for number in range(3)]
    assert urls(begin_all(dispatcher(starts, most=3))) == [starts[0], starts[3], starts[1]]
    assert urls(begin_all(dispatcher(starts, most=9))) == [starts[0], starts[3], starts[1], starts[4]]


def test_a_finished_download_makes_room_for_its_own_site_only():
    starts = [f"https://{site}.example/{number}" for site in "ab" for number in range(2)]
    turns = dispatcher(starts, most_a_site=1)
    _, (crawl, _) = begin_all(turns)
    turns.download_ended(crawl.source)
    assert urls(begin_all(turns)) == [starts[3]]


def test_what_is_open_or_not_begun_at_the_end_is_deferred():
    turns = dispatcher(["https://a.example/", "https://b.example/"], most=1)
    begin_all(turns)
    turns.close("deadline")
    assert [report.deferred for report in turns.reports] == [1, 1]


def test_feeds_come_first_then_the_newest_articles_then_sections():
    home = listing([], head=FEED_LINK, after="<a href='/sport/'>Sport</a>")
    site = stories(range(4)) | {"/": home, "/feed": feed([1, 3, 2]), "/sport/": listing([path(0), path(1)])}
    result = crawl_offline(site)
    assert result.asked == ["/", "/feed", "/sitemap.xml", path(3), path(2), path(1), "/sport/", path(0)]
    assert (result.report.new, result.report.dropped) == (4, {"index": 2})


def test_bounds_keep_leads_from_being_fetched():
    result = crawl_offline(stories(range(6)) | {"/feed": feed(range(6))}, "/feed", since=day(2), deny="-4$")
    assert result.asked == ["/feed", path(5), path(3), path(2)]
    assert result.report.dropped == {"too_old": 2, "filtered": 1}


def test_next_pages_add_no_depth_and_end_once_they_add_nothing():
    site = {f"/page/{n}/": listing([path(min(n, 3))], after=older(f"/page/{n + 1}/")) for n in range(2, 20)}
    result = crawl_offline(site | stories([1, 2, 3]) | {"/": listing([path(1)], after=older("/page/2/"))}, depth=1)
    assert sorted(result.stored) == [path(1), path(2), path(3)]
    assert "/page/6/" in result.asked and "/page/7/" not in result.asked


def test_leads_left_by_max_articles_are_taken_up_by_the_next_run(archive):
    site = stories(range(5)) | {"/feed": feed(range(5))}
    first = crawl_offline(site, "/feed", archive=archive, max_articles=2)
    assert (first.stored, first.report.deferred) == ([path(4), path(3)], 3)

    second = crawl_offline(site | {"/feed": feed([4])}, "/feed", archive=archive)
    assert second.asked == ["/feed", path(2), path(1), path(0)]
    assert (second.report.found, second.report.new) == (4, 3)


def test_a_failure_is_tried_again_and_a_settled_page_is_not(archive):
    contact = page("Contact", "<h1>Contact</h1><p>Ring us on any weekday, between nine and five.</p>")
    home = listing([path(1), path(2)], after="<a href='/contact'>Contact</a>")
    site = stories([1]) | {"/": home, "/contact": contact, path(2): Reply(status=500)}
    first = crawl_offline(site, archive=archive)
    assert [(each.url, each.reason) for each in first.report.failures] == [(ORIGIN + path(2), "http_500")]
    assert first.report.dropped["utility"] == 1

    second = crawl_offline(site | stories([2]), archive=archive)
    assert second.stored == [path(2)] and {path(1), "/contact"}.isdisjoint(second.asked)


def test_a_site_that_keeps_refusing_is_given_up():
    site = {path(n): Reply(status=403) for n in range(40)}
    report = crawl_offline(site | {"/feed": feed(range(40))}, "/feed").report
    assert 26 <= report.failed["http_403"] <= 27 and report.failed["http_403"] + report.deferred == 40


def test_a_home_page_is_stored_only_if_it_leads_to_no_article():
    assert crawl_offline({"/": article("Home")}).stored == ["/"]
    assert crawl_offline(stories([1]) | {"/": article("Home", after=f"<a href='{path(1)}'>1</a>")}).stored == [path(1)]
