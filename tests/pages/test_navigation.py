"""A page's links, its feeds, and an index's next page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.extraction.document import parse
from readable_crawler.extraction.navigation import find_navigation
from readable_crawler.extraction.urls import is_web_url

SITE = "https://example.com"


def navigate(html, path="/news/"):
    return find_navigation(parse(html, SITE + path))


def link(href, text="x", attributes=""):
    return f'<a href="{href}" {attributes}>{text}</a>'


def test_links_are_absolute_distinct_pages_in_order():
    kept = ["b#top", " /a ", "b", "../c", "//other.example/d", "#/route", "/e.html?file=x.pdf", "/learn/node.js"]
    dropped = ["#top", "", "mailto:a@example.com", "javascript:go()", "file:///x", "http://[", "/a.JPG", "/b.pdf?v=2"]
    assert [each.url.removeprefix(SITE) for each in navigate("".join(map(link, kept + dropped))).links] == [
        "/news/b",
        "/a",
        "/c",
        "https://other.example/d",
        "/news/#/route",
        "/e.html?file=x.pdf",
        "/learn/node.js",
    ]


@pytest.mark.parametrize(
    ("markup", "teaser"),
    [
        (link("/2026/03/wall"), True),
        (link("/local/the-harbour-wall-stands"), True),
        (link("/n/884123.html"), True),
        (link("/?p=841"), True),
        (link("/wall", "The harbour wall stands at last"), True),
        (link("/wall", "港の防波堤がついに完成"), True),
        (f"<h2>{link('/wall', 'Wall')}</h2>", True),
        (link("/wall", "") + link("/wall", "The harbour wall stands at last"), True),
        (link("/sport", "Sport"), False),
        (link("/2026/03/", "March 2026"), False),
        (link("/tag/walls-of-the-harbour", "Everything about the harbour walls"), False),
        (link("/news/page/2", "2"), False),
        (link("/privacy-policy", "How we look after your data"), False),
        (f"<nav>{link('/arts-and-the-city', 'Arts')}</nav>", False),
    ],
)
def test_teasers(markup, teaser):
    assert [each.teaser for each in navigate(markup).links] == [teaser]


def test_announced_feeds_without_those_of_comments():
    head = """<link rel="alternate" type="application/rss+xml" href="/feed/">
        <link rel="Alternate" type="application/atom+xml; charset=utf-8" href="atom.xml">
        <link rel="alternate" type="application/rss+xml" href="/comments/feed/">
        <link rel="alternate" type="application/rss+xml" title="Wall » Kommentar-Feed" href="/wall/feed/">
        <link rel="alternate" hreflang="de" href="/de/">"""
    assert navigate(head).feeds == (f"{SITE}/feed/", f"{SITE}/news/atom.xml")


@pytest.mark.parametrize(
    ("path", "markup", "following"),
    [
        ("/", link("/page/2/", "« Older posts"), "/page/2/"),
        ("/page/2/", link("/", "Next »") + link("/page/3/", "« Previous"), "/page/3/"),
        ("/news/", '<link rel="next" href="?page=2">', "/news/?page=2"),
        ("/news/?page=2", "".join(link(f"?page={n}", n) for n in (1, 9, 3, 4)), "/news/?page=3"),
        ("/news/", link("?page=1", "2") + link("?page=2", "3"), "/news/?page=1"),
        ("/news/", link("?start=40", "3") + link("?start=20", "2") + link("?start=900", "»"), "/news/?start=20"),
        ("/news/", link("index_1.html", "下一页") + link("index_9.html", "尾页"), "/news/index_1.html"),
        ("/news/", link("list_7_2.html", "下一页"), "/news/list_7_2.html"),
        ("/news/", f"<b>1</b> {link('/list.php?c=7&pg=2', '2')}", "/list.php?c=7&pg=2"),
        ("/news/", link("?after=c81f", "Load more"), "/news/?after=c81f"),
        ("/news/", link("/older", "次へ"), "/older"),
        ("/p1", link("/p2", "More"), "/p2"),
        ("/news/", link("/news/2", "Continue reading") + link("/news/1", "The first story"), None),
        ("/news/", link("/thread-9/page-2", "2"), None),
        ("/news/?page=3", link("?page=2", "Previous") + link("?page=2", "2"), None),
        ("/news/", link("?month=2026-04", "Next"), None),
        ("/news/", link("https://other.example/news/?page=2", "Next"), None),
        ("/2026/03/wall", link("/2026/03/ferry", "Next", "rel=next"), None),
    ],
)
def test_next_listing_page(path, markup, following):
    assert navigate(markup, path).next_listing_url == (following and SITE + following)


PIECES = [
    "/",
    "//",
    "?",
    "#",
    "!",
    "..",
    ".",
    "page=",
    "2",
    "²",
    "http:",
    "HTTPS://",
    "[",
    "@",
    ":",
    " ",
    "\n",
    "a",
    "%",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=8))
def test_any_href_gives_a_web_url_or_nothing(hrefs):
    found = navigate("".join(link(href, "Next") for href in hrefs))
    urls = [each.url for each in found.links]
    assert len(set(urls)) == len(urls)
    assert all(map(is_web_url, urls))
    assert found.next_listing_url in (None, *urls)
