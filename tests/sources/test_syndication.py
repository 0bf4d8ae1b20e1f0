import gzip
import json
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import LimitError
from readable_crawler.crawl import _syndication
from readable_crawler.crawl._syndication import Entry, looks_like_syndication, read_syndication
from tests.support.pages import article

URL = "https://a.example/news/feed"
RSS = """<?xml version="1.0" encoding="utf-8"?><!-- not <html> --><rss version="2.0"><channel><title>A</title>
<item><link>https://a.example/undated?a=1&b=2&amp;c=3</link></item>
<item><link>/old</link><pubDate>Mon, 02 Mar 2026 10:00:00 +0900</pubDate></item>
<item><guid>https://b.example/記事</guid><pubDate>Tue, 03 Mar 2026 10:00:00 GMT</pubDate></item>
<item><guid>12345</guid><title>No link&nbsp;at all</title></item>
<item><link>javascript:alert(1)</link></item><item><link><![CDATA[https://a.example/c?a=1&b=2]]></link></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="?page=2"/><link rel="self" href="/f"/>
<entry><link rel="edit" href="/edit"/><link href="one"/><published>2026-03-01T00:00:00Z</published>
<updated>2026-04-01T00:00:00Z</updated></entry>
<entry><id>tag:a.example,2026:2</id><link href="two"/><updated>2026-03-02T00:00:00Z</updated></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><item rdf:about="https://a.example/1"><link>https://a.example/1</link>
<dc:date>2026-03-01T09:00:00+09:00</dc:date></item></rdf:RDF>"""
SITEMAP = """\n <?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
xmlns:news="http://www.google.com/schemas/sitemap-news/0.9" xmlns:image="urn:image">
<url><loc> https://a.example/undated?a=1&b=2&amp;c=3 </loc><lastmod>0000-00-00</lastmod></url>
<url><loc>https://a.example/news</loc><lastmod>2026-05-01</lastmod><news:news>
<news:publication_date>2026-03-01T08:00+09:00</news:publication_date></news:news></url>
<url><image:image><image:loc>https://a.example/p.jpg</image:loc></image:image><loc>https://a.example/new</loc>
<lastmod>2026-03-02</lastmod></url><url><loc>https://a.example/month</loc><lastmod>2026-01</lastmod></url></urlset>"""


def read(text):
    return read_syndication(text.encode() if isinstance(text, str) else text, URL)


def links(entries):
    return [entry.url for entry in entries]


def test_rss_comes_newest_first():
    found = read(RSS)
    assert found.kind == "feed"
    assert found.entries == (
        Entry("https://b.example/記事", "2026-03-03T10:00:00+00:00"),
        Entry("https://a.example/old", "2026-03-02T10:00:00+09:00"),
        Entry("https://a.example/undated?a=1&b=2&c=3"),
        Entry("https://a.example/c?a=1&b=2"),
    )
    assert pickle.loads(pickle.dumps(found)) == found


def test_atom_with_its_next_page_and_rdf():
    assert links(read(ATOM).entries) == ["https://a.example/news/two", "https://a.example/news/one"]
    assert links(read(ATOM).listings) == [f"{URL}?page=2"]
    assert read(RDF).entries == (Entry("https://a.example/1", "2026-03-01T09:00:00+09:00"),)


@pytest.mark.parametrize("encoding", ["shift_jis", "euc-jp", "utf-16", "gb18030"])
def test_a_feed_is_read_in_its_own_encoding(encoding):
    assert read(RSS.replace("utf-8", encoding).encode(encoding)) == read(RSS)


def test_a_broken_feed_gives_what_it_can():
    broken = "<b>Warning</b>: stray output\n" + RSS.replace("<title>A", "<title>A<br>").replace("</channel></rss>", "")
    assert read(broken).entries == read(RSS).entries


def test_a_sitemap_prefers_the_news_date_and_may_be_gzipped():
    assert read(SITEMAP).entries == (
        Entry("https://a.example/new", "2026-03-02"),
        Entry("https://a.example/news", "2026-03-01T08:00:00+09:00"),
        Entry("https://a.example/undated?a=1&b=2&c=3"),
        Entry("https://a.example/month"),
    )
    assert read(gzip.compress(SITEMAP.encode())) == read(SITEMAP)
    assert read(gzip.compress(SITEMAP.encode())[:-8]) == read(SITEMAP)


def rss(item):
    return f'<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><item>{item}</item></channel></rss>'


TRANSLATION = '<atom:link rel="alternate" hreflang="de" href="/de/one"/>'


@pytest.mark.parametrize(
    ("feed", "paths"),
    [
        (rss('<guid isPermaLink="true">/one</guid>'), ["/one"]),
        (rss("<guid><![CDATA[one.html]]></guid>"), ["/news/one.html"]),
        (rss("<guid>?p=1</guid>"), ["/news/feed?p=1"]),
        (rss('<guid isPermaLink="false">/one</guid>'), []),
        (rss("<guid><![CDATA[7f3a@a.example]]></guid>"), []),
        (rss(f"<link>/one</link>{TRANSLATION}"), ["/one"]),
        (rss('<atom:link href="/de/one"/><guid>/id/1</guid><link>/one</link>'), ["/one"]),
        (rss(f"<guid>/one</guid>{TRANSLATION}"), ["/one"]),
        (rss(TRANSLATION), ["/de/one"]),
        (
            '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/blog/"><entry xml:base="2026/"><link href="one"/>'
            '</entry><entry><id>https://a.example/id/2</id><link hreflang="en" href="two"/></entry></feed>',
            ["/blog/2026/one", "/blog/two"],
        ),
    ],
)
def test_which_link_of_an_entry_counts(feed, paths):
    assert links(read(feed).entries) == [f"https://a.example{path}" for path in paths]


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_json_feed(sort_keys):
    items = [
        {"id": 1, "url": "/one", "date_published": "2026-03-01T09:00:00+09:00", "content_text": "words " * 9000},
        {"id": "https://a.example/two", "date_modified": "2026-03-02"},
        {"id": "3", "url": None},
        "no item",
    ]
    feed = {"version": "https://jsonfeed.org/version/1.1", "items": items, "next_url": "?page=2"}
    found = read("\ufeff" + json.dumps(feed, sort_keys=sort_keys).replace("/", "\\/"))
    assert found.entries == (
        Entry("https://a.example/two", "2026-03-02"),
        Entry("https://a.example/one", "2026-03-01T09:00:00+09:00"),
    )
    assert (found.kind, links(found.listings)) == ("feed", [f"{URL}?page=2"])
    assert read(json.dumps({"items": items})) is None


def test_a_videos_date_is_not_its_pages():
    video = "<video:video><video:publication_date>2019-01-01</video:publication_date></video:video>"
    urls = f"<url><loc>/a</loc>{video}<lastmod>2026-03-01</lastmod></url><url><loc>/b</loc>{video}</url>"
    assert [entry.published for entry in read(f"<urlset>{urls}</urlset>").entries] == ["2026-03-01", None]


@pytest.mark.parametrize("text", [RSS, ATOM, RDF, SITEMAP])
def test_a_file_that_stops_short_is_not_whole(text):
    assert read(text + "<!-- cached -->").is_whole
    assert not read(text[:-12]).is_whole


def test_an_index_without_dates_goes_by_its_names():
    names = ["map-2025-12.xml", "map-2026-2.xml", "map-2026-10.xml.gz", "news.xml"]
    found = read(f"<sitemapindex>{''.join(f'<sitemap><loc>/{name}</loc></sitemap>' for name in names)}</sitemapindex>")
    assert (found.kind, found.entries) == ("sitemap", ())
    assert links(found.listings) == [f"https://a.example/{name}" for name in reversed(names)]


@pytest.mark.parametrize("half", ["&#xD800;", "&#55357;"])
def test_half_a_surrogate_pair_costs_nothing(half):
    assert read(SITEMAP.replace("urn:image", half)) == read(SITEMAP)


def test_a_sitemap_in_plain_text():
    found = read("\ufeffhttps://a.example/1\r\n\r\nhttps://a.example/2\r\n")
    assert (found.kind, links(found.entries)) == ("sitemap", ["https://a.example/1", "https://a.example/2"])


@pytest.mark.parametrize(
    "body",
    [
        article("Feeds", inside="<rss></rss>"),
        "<!doctype html><title>A</title><feed >",
        "<p>Licensed <rdf:RDF xmlns:rdf='urn:x'></rdf:RDF> words</p>",
        "https://a.example/ is a fine site",
        "",
        b"\x1f\x8b\x08broken",
    ],
)
def test_other_bodies_are_neither(body):
    assert not looks_like_syndication(body.encode() if isinstance(body, str) else body)
    assert read(body) is None


@pytest.mark.parametrize(
    "template",
    ["<urlset><url><loc>{}</loc></url></urlset>", "<rss><channel><item><link>{}</link></item></channel></rss>"],
)
def test_entities_are_neither_expanded_nor_fetched(template, serve, tmp_path):
    site = serve()
    (tmp_path / "private").write_text("private")
    laughs = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    outside = f'<!ENTITY f SYSTEM "{(tmp_path / "private").as_uri()}"><!ENTITY w SYSTEM "{site.url()}">'
    doctype = f'<!DOCTYPE x SYSTEM "{site.url()}" [<!ENTITY e0 "ha">{laughs}{outside}]>'
    (entry,) = read(doctype + template.format("https://a.example/&e9;&f;&w;")).entries
    assert len(entry.url) < 40
    assert "private" not in entry.url
    assert site.requests == []


def test_sizes_are_limited_after_decompression(monkeypatch):
    with pytest.raises(LimitError, match="larger than 50 MiB"):
        read(gzip.compress(b"<urlset>" + b" " * 51 * 2**20, compresslevel=1))
    with pytest.raises(LimitError, match="larger than 16 MiB"):
        read(b"<rss>" + b" " * 17 * 2**20)
    with pytest.raises(LimitError, match="2,000,000 elements"):
        read(b"<urlset>" + b"<a/>" * 2_000_000)
    monkeypatch.setattr(_syndication, "MAX_SITEMAP_ENTRIES", 3)
    with pytest.raises(LimitError, match="more than 3 entries"):
        read(SITEMAP)


PIECES = st.sampled_from([b"<", b">", b"&#", b"&#x110000;", b"<![CDATA[", b"<!", b"//[", b"9999"]) | st.binary(
    max_size=3
)


@given(st.sampled_from([RSS, ATOM, RDF, SITEMAP]), st.lists(st.tuples(st.integers(0, 700), PIECES), max_size=6))
def test_damaged_files_give_web_urls_or_nothing(text, edits):
    body = text.encode()
    for position, piece in edits:
        body = body[:position] + piece + body[position + 1 :]
    with suppress(LimitError):
        found = read(body)
        assert found is None or all(url.lower().startswith("http") for url in links(found.entries + found.listings))


def test_every_member_of_a_gzip_file_is_read():
    members = [b"<urlset><url><loc>/a</loc></url>", b"<url><loc>/b</loc></url></urlset>"]
    sitemap = read_syndication(b"".join(map(gzip.compress, members)), "https://example.com/sitemap.xml.gz")
    assert [entry.url for entry in sitemap.entries] == ["https://example.com/a", "https://example.com/b"]
