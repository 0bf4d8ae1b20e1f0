import subprocess
import sys

import pytest

from readable_crawler.extraction.domains import registrable_domain
from readable_crawler.extraction.url_dates import date_in_url, latest_day_in_url
from readable_crawler.extraction.urls import is_home, within_site


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("news.example.com", "example.com"),
        ("News.One.co.uk.", "one.co.uk"),
        ("ada.github.io", "ada.github.io"),
        ("co.uk", "co.uk"),
        ("a.b.c.kobe.jp", "b.c.kobe.jp"),  # a wildcard rule
        ("www.city.kobe.jp", "city.kobe.jp"),  # and its exception
        ("www.example.xn--55qx5d.cn", "example.xn--55qx5d.cn"),
        ("a.b.unlisted", "b.unlisted"),
        ("localhost", "localhost"),
        ("127.0.0.1", "127.0.0.1"),
        ("::1", "::1"),
        ("", ""),
    ],
)
def test_registrable_domain(host, domain):
    assert registrable_domain(host) == domain


def test_the_suffix_list_is_read_without_tldextracts_code():
    code = "import sys, readable_crawler.extraction.domains as d; print(d.public_suffix('a.co.uk'), *sys.modules)"
    suffix, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert suffix == "co.uk"
    assert "tldextract" not in modules


@pytest.mark.parametrize(
    ("url", "site", "within"),
    [
        ("https://news.one.co.uk/", "one.co.uk", True),
        ("https://other.co.uk/", "one.co.uk", False),
        ("https://www.gov.uk/a", "gov.uk", True),
        ("https://leeds.gov.uk/", "gov.uk", False),
        ("https://ada.github.io/", "github.io", False),
        ("http://news.localhost:81/", "localhost:81", True),
    ],
)
def test_a_site_holds_its_subdomains_unless_others_own_them(url, site, within):
    assert within_site(url, site) is within


def test_home_pages():
    assert all(map(is_home, ["https://example.com", "https://example.com/Index.php", "/", "//example.com/", "home"]))
    assert not any(map(is_home, ["", "#", "/?p=1", "/#/post", "/news/index.html", "/de/", "http://[", "/homework"]))
    assert is_home("/pt-br/index.html", any_language=True)
    assert not is_home("/de/wetter", any_language=True)


@pytest.mark.parametrize(
    ("path", "numbers", "latest"),
    [
        ("/2026/03/04/gauge", (2026, 3, 4), "2026-03-04"),
        ("/2026/02/gauge", (2026, 2), "2026-02-28"),
        ("/2026/03/04", (2026, 3, 4), "2026-03-31"),
        ("/202603/t20260304_17.html", (2026, 3, 4), None),
        ("/sitemap.xml?yyyy=2026&mm=03&dd=04", (2026, 3, 4), None),
        ("/the-2026-flood", (2026,), None),
        ("/story/120260304", (), None),
    ],
)
def test_dates_in_urls(path, numbers, latest):
    url = f"https://2020.example.com{path}"
    assert (date_in_url(url), latest_day_in_url(url)) == (numbers, latest)
