"""The parts that steer a crawl, on their own."""

from datetime import UTC, datetime
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.archive.records import Lead, Role
from readable_crawler.archive.times import is_before
from readable_crawler.crawl._identity import id_for, identifying_url
from readable_crawler.crawl._spider.frontier import Frontier
from readable_crawler.crawl._spider.scratch import ScratchDatabase
from readable_crawler.crawl._spider.tasks import Candidate, Tier
from readable_crawler.extraction.url_dates import latest_day_in_url
from readable_crawler.extraction.urls import resolve, site_of, url_key


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://WWW.Example.com:443/a/?utm_source=x&b=2&a=1#top", "example.com/a?a=1&b=2"),
        ("http://example.com:8080/a;jsessionid=9?fbclid=1", "example.com:8080/a"),
        ("http://example.com/新/%e6%96%b0", "example.com/%E6%96%B0/%E6%96%B0"),
        ("http://example.com/a%2fb%7E", "example.com/a%2Fb~"),
        ("http://example.com/?q=%D6%D0", "example.com?q=%D6%D0"),
        ("http://bücher.example/#/story/1", "xn--bcher-kva.example#/story/1"),
    ],
)
def test_url_keys_are_fixed_since_archives_hold_them(url, key):
    assert url_key(url) == key


@given(
    st.sampled_from(["", "http://b.example", "//b.example"]),
    st.lists(st.sampled_from(["/", "/a", "/.", ".", "?", "=", "#", ";"])),
)
def test_links_are_resolved_as_urljoin_does(start, pieces):
    base, href = "https://a.example:81/x/y?z", start + "".join(pieces)
    assert resolve(base, href) == urljoin(base, href)


def test_ids_are_fixed_since_users_hold_them():
    assert id_for("https://www.example.com/story/?utm_medium=feed") == "bb45d001bbbe23da19ca43ec42e5e2fb"


def test_a_site_is_a_host_without_www_with_its_port():
    assert [site_of("https://www.example.com/a"), site_of("http://[::1]:81/")] == ["example.com", "[::1]:81"]


@pytest.mark.parametrize(
    ("path", "canonical", "trusted"),
    [
        ("/story?ref=home", "/story", True),
        ("/story/amp", "/story/", True),
        ("/m/story", "/story", True),
        ("/story", "/?p=7", True),
        ("/story", "/", False),
        ("/story", "/index.html", False),
        ("/news/7", "/news/", False),
        ("/view.php?article_id=7", "/view.php", False),
    ],
)
def test_a_canonical_url_identifies_an_article_unless_many_pages_would_share_it(path, canonical, trusted):
    url, named = f"https://example.com{path}", f"https://example.com{canonical}"
    assert identifying_url(url, named) == (named if trusted else url)


@pytest.mark.parametrize(
    ("path", "latest"),
    [("/2026/03/04/a", "2026-03-04"), ("/2026/02/a", "2026-02-28"), ("/2026/02/7", "2026-02-28"), ("/2026/13/", None)],
)
def test_a_url_is_dated_no_earlier_than_it_can_be(path, latest):
    assert latest_day_in_url(f"https://example.com{path}") == latest


@pytest.mark.parametrize(
    ("published", "hour", "before"),
    [
        ("2026-03-04T01:00:00+09:00", 0, False),
        ("2026-03-03T23:00:00-05:00", 0, True),
        ("2026-03-04", 12, False),
        ("2026-03-04T11:00:00Z", 12, True),
        ("2026", 0, False),
        ("2026-02", 0, True),
        (None, 0, False),
    ],
)
def test_since_leaves_out_only_what_is_surely_older(published, hour, before):
    assert is_before(published, datetime(2026, 3, 4, hour, tzinfo=UTC)) is before


@given(st.lists(st.dates()))
def test_the_frontier_gives_the_newest_first_and_each_once(days):
    frontier, taken = Frontier(ScratchDatabase(), 0, "source"), []
    for day in map(str, days):
        frontier.add(Candidate(day, Lead(url=day, source="", role=Role.ARTICLE, depth=1, published=day), Tier.FRESH))
    while candidate := frontier.peek():
        taken.append(candidate.key)
        frontier.take(candidate)

    assert taken == sorted(set(map(str, days)), reverse=True)
