import pytest

from readable_crawler import extract_from_url
from readable_crawler.fetching.page import FetchedPage
from readable_crawler.fetching.redirects import refresh_target
from tests.support.pages import article
from tests.support.site import Reply

URL, NEW = "https://a.example/old", "https://a.example/new"


def meta(content):
    return f'<meta http-equiv="Refresh" content="{content}">'


@pytest.mark.parametrize(
    ("body", "target"),
    [
        (meta("0; url=/new"), NEW),
        (article("Moved", head=meta("5;URL='/new'")), NEW),
        (f"<style>{'p {} ' * 2_000}</style>{meta('30; url=/new')}<p>This page has moved.</p>", NEW),
        (article("Read me", head=meta("30; url=/new")), None),
        (meta("900; url=/new") + "<p>A short note.</p>", None),
        (meta("0; url=/old#top"), None),
        (meta("0"), None),
        (f"<noscript>{meta('0; url=/new')}</noscript>", None),
        (f"<!-- {meta('0; url=/new')} -->", None),
        (meta("0; url=javascript:go()"), None),
        (meta("0; url=http://[bad"), None),
        ('<meta charset="gbk">' + meta("0; url=/new?q=中"), f"{NEW}?q=%D6%D0"),
    ],
)
def test_which_refresh_is_a_redirect(body, target):
    assert refresh_target(FetchedPage(URL, 200, {}, body.encode("gbk"))) == target


def test_the_header_counts_and_an_error_pages_refresh_does_not():
    assert refresh_target(FetchedPage(URL, 200, {"refresh": "0;url=/new?a=1&copy=2"}, b"")) == f"{NEW}?a=1&copy=2"
    assert refresh_target(FetchedPage(URL, 404, {"refresh": "0;url=/new"}, meta("0; url=/new").encode())) is None
    assert refresh_target(FetchedPage("https://a.example", 200, {"refresh": "1;url=/"}, b"")) is None


def test_extract_from_url_follows_them(serve):
    site = serve(
        {
            "/a": Reply("Moved", headers={"Refresh": "0; url=/b"}),
            "/b": meta("5; url=/c") + "<p>Moved</p>",
            "/c": article("Live", head=meta("2; url=/c")),
        }
    )
    assert extract_from_url(site.url("/a")).pages == [site.url("/c")]
    assert site.paths == ["/a", "/b", "/c"]
