"""What a response's encoding and headers mean for the URLs in its page."""

import pytest

from readable_crawler import ExtractOptions, extract, extract_from_url
from readable_crawler.extraction.analyse import analyse
from readable_crawler.extraction.tracking import FORMERLY_STRIPPED
from readable_crawler.extraction.urls import without_tracking
from tests.support.pages import article, listing
from tests.support.site import Reply

URL = "https://a.example/news/story"


@pytest.mark.parametrize(("encoding", "query"), [("gbk", "%B1%ED"), ("shift_jis", "%95%5C"), ("utf-8", "%E8%A1%A8")])
def test_a_query_is_escaped_in_the_pages_encoding(encoding, query):
    page = article("Story", inside='<p>See <a href="/表?q=表#表">the table</a> for the figures of this year.</p>')
    found = extract(page.replace("utf-8", encoding).encode(encoding), url=URL)
    assert f'href="https://a.example/%E8%A1%A8?q={query}#%E8%A1%A8"' in found.content_html


def test_a_next_page_is_asked_for_in_the_pages_encoding(serve):
    def gbk(page):
        return Reply(page.replace('<meta charset="utf-8">', "").encode("gbk"), content_type="text/html; charset=gbk")

    pager = '<div class="pagination"><a href="?t=表&page=2" rel="next">Next page</a></div>'
    site = serve(
        {"/s?t=%B1%ED": gbk(article("S", seed=1, after=pager)), "/s?t=%B1%ED&page=2": gbk(article("S", seed=2))}
    )
    assert extract_from_url(site.url("/s?t=%B1%ED")).pages == list(map(site.url, site.pages))


@pytest.mark.parametrize(
    ("header", "head", "canonical"),
    [
        ('</api>; title="a, b"; rel="https://api.example/", <one>; rel="canonical"', "", "https://a.example/news/one"),
        ("</one>;REL=canonical", '<meta property="og:url" content="/two">', "https://a.example/one"),
        ("</one>; rel=canonical", '<link rel="canonical" href="/two">', "https://a.example/two"),
        ('</one>; rel=shortlink; title="canonical"', "", None),
    ],
)
def test_the_link_header_names_the_canonical_url(header, head, canonical):
    page = analyse(article("Story", head=head), URL, ExtractOptions(), link_header=header)
    assert page.metadata.canonical_url == canonical


def test_extract_from_url_reads_the_link_header(serve):
    site = serve({"/": Reply(article("Story"), headers={"Link": "</story>; rel=canonical"})})
    assert extract_from_url(site.url()).metadata.canonical_url == site.url("/story")


@pytest.mark.parametrize("name", ["pk_id", "at_page", "ns_id", "mc_story", "itm_id"])
def test_only_known_tracking_parameters_are_stripped(name):
    url = f"{URL}?pk_campaign=a&{name}=1&MC_CID=2&at_medium=3&ns_source=4&utm_anything=5"
    assert without_tracking(url) == f"{URL}?{name}=1"
    assert without_tracking(url, FORMERLY_STRIPPED) == URL


def test_a_json_feed_is_announced_and_an_api_is_not():
    links = {"/a.json": "application/feed+json", "/feed.json": "application/json", "/api/pages/2": "application/json"}
    head = "".join(f'<link rel="alternate" type="{kind}" href="{path}">' for path, kind in links.items())
    page = analyse(listing([], head=head), URL, ExtractOptions(), navigation=True)
    assert page.navigation.feeds == ("https://a.example/a.json", "https://a.example/feed.json")
