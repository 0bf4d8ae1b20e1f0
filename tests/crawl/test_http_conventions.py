"""Real crawls of sites that redirect, refresh and cut their answers short."""

import json
from contextlib import closing

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.records import Capture
from tests.support.addresses import secure
from tests.support.archives import record
from tests.support.browsers import needs_chromium, scripted_article, shell
from tests.support.commands import crawl, records
from tests.support.cut_responses import CUT, WHOLE
from tests.support.pages import article, listing
from tests.support.site import Reply, redirect


def refresh(content):
    return f'<meta http-equiv="refresh" content="{content}">'


def test_refreshes_cut_answers_and_robots_errors(serve, tmp_path):
    site = serve(
        {
            **CUT,
            "/header": Reply("Moved", headers={"Refresh": "0; url=/1"}),
            "/stub": f"<style>{'p {} ' * 2_000}</style>{refresh('5; url=/2')}<p>Moved</p>",
            "/gone": Reply(refresh("0; url=/never"), 404),
            "/1": article("One"),
            "/2": article("Two", head=refresh("1; url=/2")),
        }
    )
    whole = [serve({path: reply}).url(path) for path, reply in WHOLE.items()]
    sealed = serve({"/cut": CUT["/cut/reset"], "/whole": WHOLE["/whole/closed"]})
    secure(sealed, "news.test", tmp_path)
    closed = [serve({"/robots.txt": Reply(refresh("0; url=/"), status), "/": article("No")}) for status in (429, 503)]
    starts = [*map(site.url, ["/header", "/stub", "/gone", *CUT]), *whole, *map(sealed.url, sealed.pages)]
    starts += [each.url() for each in closed]
    settings = ["-s", "RETRY_TIMES=0", "-s", "DOWNLOAD_VERIFY_CERTIFICATES=false"]

    run = crawl(tmp_path, "-o", "out.jsonl", *settings, spider="pages", start=" ".join(starts), report="report.json")

    assert "Traceback" not in run.stderr
    stored = {record["url"] for record in records(tmp_path / "out.jsonl")}
    assert stored == {site.url("/1"), site.url("/2"), sealed.url("/whole"), *whole}
    report = json.loads((tmp_path / "report.json").read_text())
    assert {each["source"]: [*each["failed"]] for each in report["sources"] if each["failed"]} == {
        **{url: ["connection"] for url in [*map(site.url, CUT), sealed.url("/cut")]},
        **{each.url(): ["robots_server_error"] for each in closed},
        site.url("/gone"): ["http_404"],
    }
    assert "/never" not in site.paths
    assert [each.paths for each in closed] == [["/robots.txt"]] * 2


def tagged(body, **options):
    """Answers 304 to any request with the ETag that it gives every page, as a server that derives it badly does."""
    return lambda handler: (
        Reply(status=304) if handler.headers["If-None-Match"] else Reply(body, headers={"ETag": '"1"'}, **options)
    )


def feed(*paths):
    return f"<rss><channel>{''.join(f'<item><link>{path}</link></item>' for path in paths)}</channel></rss>"


def test_two_nights_of_redirects_validators_and_addresses(serve, tmp_path):
    story = "/2026/03/story-{}".format
    elsewhere = serve({"/mapped": article("Mapped"), "/fed": article("Fed")})
    links = [story(1), story("denied"), story("table?q=表"), story("old?pk_id=1"), story("old?pk_id=2")]
    site = serve(
        {
            "/": redirect("/issue/1/"),
            "/issue/1/": tagged(listing(links).encode("gbk"), content_type="text/html; charset=gbk"),
            "/issue/2/": tagged(listing([story(2), *links[-2:]])),
            story(1): Reply(article("One"), headers={"Link": "</one>; rel=canonical"}),
            story(2): article("Two"),
            story("denied"): redirect("/private/story"),
            story("table?q=%B1%ED"): article("Table"),
            story("old?pk_id=1"): article("Old", seed="edited since"),
            story("old?pk_id=2"): article("Sibling"),
        }
    )
    entries = "".join(f"<url><loc>/{name}</loc><lastmod>2026-03-01</lastmod></url>" for name in "ab")
    mapped = serve({"/map": redirect("/map.xml"), "/map.xml": tagged(f"<urlset>{entries}</urlset>")})
    mapped.pages |= {"/a": article("A"), "/b": redirect(elsewhere.url("/mapped"))}
    fed = serve({"/feed": tagged(feed("/a", "/b")[:-45]), "/a": redirect(elsewhere.url("/fed")), "/b": article("B")})
    with closing(Archive.open(tmp_path / "archive")) as archive:  # as the first release stored `old?pk_id=1`
        old = record("old") | {"url": site.url(story("old")), "title": "Old"}
        old["metadata"]["published"] = "2026-03-04"
        archive.store(old, Capture())

    def night(name):
        starts = f"{site.url()} {mapped.url('/map')} {fed.url('/feed')}"
        run = crawl(tmp_path, "-o", name, start=starts, archive="archive", deny="/private/", depth=1)
        assert run.returncode == 0, run.stderr
        return {each["title"]: each for each in records(tmp_path / name)}

    first = night("1.jsonl")
    assert first.keys() == {"One", "Table", "Old", "Sibling", "A", "Fed"}
    assert (first["Old"]["id"], first["One"]["metadata"]["canonical_url"]) == (old["id"], site.url("/one"))
    assert "/private/story" not in site.paths and "/mapped" not in elsewhere.paths

    site.pages["/"], fed.pages["/feed"] = redirect("/issue/2/"), tagged(feed("/a", "/b"))
    assert night("2.jsonl").keys() == {"Two", "B"}
    assert [(seen.path, "if-none-match" in seen.headers) for seen in mapped.requests if "map" in seen.path][2:] == [
        ("/map", False),
        ("/map.xml", True),
    ]


@needs_chromium
def test_redirects_in_the_browser_keep_to_the_bounds_and_the_cache_keeps_out(serve, tmp_path):
    story = "/2026/03/story-{}".format
    elsewhere = serve()
    links = [story(name) for name in ("secret", "denied", "away", "table?q=表")]
    cards = "".join(f'<h2><a href="{link}">Read the whole story at {link} today</a></h2>' for link in links)
    front = shell(f"<h1>Latest news</h1>{cards}").replace("\\u8868", "表").encode("gbk")
    site = serve(
        {
            "/robots.txt": Reply("User-agent: *\nDisallow: /secret", content_type="text/plain"),
            "/": Reply(front, content_type="text/html; charset=gbk"),
            story("secret"): redirect("/secret"),
            story("denied"): shell("", script="location = '/private/story'"),
            story("away"): redirect(elsewhere.url()),
            story("table?q=%B1%ED"): scripted_article("Table"),
        }
    )
    cache = ["-s", "HTTPCACHE_ENABLED=true", "-s", f"HTTPCACHE_DIR={tmp_path / 'cache'}"]

    run = crawl(tmp_path, "-o", "out.jsonl", *cache, start=site.url(), deny="/private/", report="report.json")

    assert [each["title"] for each in records(tmp_path / "out.jsonl")] == ["Table"], run.stderr
    dropped = json.loads((tmp_path / "report.json").read_text())["sources"][0]["dropped"]
    assert dropped == {"index": 1, "robots_txt": 1, "filtered": 1, "off_site": 1}
    assert not {"/secret", "/private/story"} & set(site.paths) and elsewhere.paths == []
