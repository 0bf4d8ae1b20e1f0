"""The cases of RFC 9309, section by section."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.http import Response

from readable_crawler.crawl._robots import MAX_ROBOTS_BYTES, RobotsRules, product_token
from readable_crawler.crawl.pacing import retry_after


def rules(text):
    return RobotsRules(text.encode(), "https://a.example/robots.txt", "readable-crawler")


@pytest.mark.parametrize(
    ("text", "allowed", "forbidden"),
    [
        # 2.2.1: the whole token, in any case; its groups are combined; `*` only if there is none
        ("User-agent: READABLE-Crawler/2.0\nDisallow: /a\nUser-agent: *\nDisallow: /", "/b", "/a"),
        ("User-agent: read\nUser-agent: crawler\nDisallow: /\nUser-agent: *\nDisallow: /a", "/b", "/a"),
        ("User-agent: *\nDisallow: /a\nUser-agent: x\nDisallow: /c\nUser-agent: *\nDisallow: /b", "/c", "/a /b"),
        ("User-agent: *\nDisallow: /\nUser-agent: readable-crawler\nDisallow:", "/a", ""),
        ("User-agent: *\nDisallow: /\nUser-agent: readable-crawler", "/a", ""),
        ("User-agent: x\nDisallow: /", "/a", ""),
        # 2.2.2: the longest match wins, and `Allow` a tie; paths keep their case; escapes are compared decoded
        ("Disallow: /a\nUser-agent: *\nDisallow: /b", "/a /B", "/b"),
        ("User-agent: *\nAllow: /a/\nDisallow: /a/b\nDisallow: /c\nAllow: /c", "/a/x /c", "/a/b"),
        ("User-agent: *\nDisallow: /", "/robots.txt", "/ /a"),
        ("User-agent: *\nDisallow: /ツ\nDisallow: /%62az\nDisallow: /q?x=1", "/q", "/%E3%83%84 /baz /q?x=1"),
        # 2.2.3: `*`, `$` and comments
        ("User-agent: * # all\nDisallow: /*.gif$ # pictures\nDisallow: /a*z", "/x.gif?1 /za", "/b/x.gif /a/z/"),
        # 2.2.4: other records do not end a group
        ("User-agent: *\nSitemap: /m.xml\nNoindex: /x\n\nUser-agent: x\nDisallow: /a", "/b", "/a"),
        # Unlike there, a `Crawl-delay` does: whoever wrote this did not mean to shut everyone out.
        ("User-agent: *\nCrawl-delay: 1\n\nUser-agent: x\nDisallow: /", "/a", ""),
        ("\ufeffuser-agent:*\rdisallow:/a\r\nnonsense\nDisallow : /b", "/c", "/a /b"),
    ],
)
def test_matching(text, allowed, forbidden):
    paths = f"{allowed} {forbidden}".split()
    assert [path for path in paths if rules(text).allows(f"https://a.example{path}")] == allowed.split()


def test_500_kib_are_read_and_a_rule_cut_short_is_not():
    head = "User-agent: *\n#" + "x" * 500 * 1024 + "\nDisallow: /a\n#"
    found = rules(head.ljust(MAX_ROBOTS_BYTES - len("\nDisallow: /"), "x") + "\nDisallow: /private")
    assert not found.allows("https://a.example/a")
    assert found.allows("https://a.example/b")


def test_delay_and_sitemaps():
    found = rules("Sitemap: /m.xml\nUser-agent: x\nCrawl-delay: 9\nUser-agent: *\nCrawl-delay: 1.5\nSitemap: ftp://x")
    assert (found.crawl_delay, found.sitemaps) == (1.5, ["https://a.example/m.xml"])


def test_product_token():
    assert product_token("readable-crawler/0.1 (+https://example.com/crawler)") == "readable-crawler"
    assert product_token("Mozilla/5.0 (compatible; MyBot/1.0)") == "mybot"


@given(st.lists(st.sampled_from(["User-agent:", "Disallow:", "Sitemap:", "Crawl-delay:", *"*\n/$%["]) | st.text()))
def test_any_file_can_be_read(pieces):
    found = rules("User-agent: *\n" + "".join(pieces))
    assert found.allows("https://a.example/robots.txt")
    assert found.crawl_delay >= 0


def asked(status, written, **headers):
    return retry_after(Response("https://a.example/", status, {"Retry-After": written, **headers}))


def test_retry_after():
    assert (asked(429, "7"), asked(503, " 7 "), asked(200, "7"), asked(503, "soon")) == (7, 7, None, None)
    assert asked(503, "Sun, 01 Mar 2026 10:00:30 GMT", Date="Sun, 01 Mar 2026 10:00:00 GMT") == 30
    assert asked(503, "Sunday, 06-Nov-94 08:49:37 GMT") == asked(503, "Sun Nov  6 08:49:37 1994") == 0
    assert asked(429, "-5") == 1


@given(st.text() | st.from_regex(r"Sun, [0-9]{1,3} Mar [0-9]{1,12} [0-9:]{1,9} [-+][0-9]{1,12}", fullmatch=True))
def test_any_retry_after_gives_a_finite_pause(written):
    assert 0 <= asked(429, written) < float("inf")
