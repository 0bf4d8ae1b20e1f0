"""Feeds, sitemaps and listings, their bounds, and what a second run asks for."""

import gzip

from tests.support.commands import cli, crawl, records
from tests.support.pages import article, listing, page
from tests.support.site import Reply, redirect
from tests.support.stories import day, path, stored, stories, tagged

SITEMAP = "xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'"


def atom(entries):
    items = "".join(
        f"<entry><link href='{url}'/><published>{day(n)}T08:00:00Z</published></entry>" for url, n in entries
    )
    return Reply(f"<feed xmlns='http://www.w3.org/2005/Atom'>{items}</feed>", content_type="application/atom+xml")


def sitemap(entries, root="urlset", item="url"):
    items = "".join(f"<{item}><loc>{url}</loc><lastmod>{day(n)}</lastmod></{item}>" for url, n in entries)
    return f"<?xml version='1.0'?><{root} {SITEMAP}>{items}</{root}>"


def paged_listing(numbers, size=5, wrap=tagged):
    chunks = [numbers[start : start + size] for start in range(0, len(numbers), size)]
    pages = {}
    for index, chunk in enumerate(chunks, 1):
        pager = "".join(f"<a href='/page/{n}/'>{n}</a> " for n in range(2, len(chunks) + 1) if n != index)
        pager += f"<a rel='next' href='/page/{index + 1}/'>Next</a>" if index < len(chunks) else ""
        pages["/" if index == 1 else f"/page/{index}/"] = wrap(
            listing(map(path, chunk), after=f"<div class='pagination'>{pager}</div>")
        )
    return pages


def test_a_home_page_leads_to_its_feed_and_its_sitemaps(serve, tmp_path):
    site, other = serve(stories(range(1, 6))), serve(stories([6, 7, 8]))
    site.pages |= {
        "/": listing([path(1)], head="<link rel='alternate' type='application/atom+xml' href='/feed'>"),
        "/feed": atom([(site.url(path(2)), 2), (other.url(path(6)), 6), (site.url("/click"), 8)]),
        "/click": redirect(other.url(path(8))),
        "/robots.txt": Reply(f"Sitemap: {site.url('/index.xml')}", content_type="text/plain"),
        "/index.xml": Reply(sitemap([(site.url("/a.xml.gz"), 4)], "sitemapindex", "sitemap"), content_type="text/xml"),
        "/a.xml.gz": Reply(
            gzip.compress(sitemap([(site.url(path(3)), 3), (site.url(path(4)), 4), (other.url(path(7)), 7)]).encode()),
            content_type="application/gzip",
        ),
    }
    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url())

    assert stored(tmp_path / "out.jsonl") == [1, 2, 3, 4, 6, 8], result.stderr


def test_max_articles_takes_the_newest_and_the_next_run_carries_on(serve, tmp_path):
    site = serve(stories(range(9)))
    site.pages["/sitemap.xml"] = tagged(sitemap([(site.url(path(n)), n) for n in (3, 8, 0, 5, 7, 1, 2, 6, 4)]))

    for run, expected in enumerate([[5, 6, 7, 8], [1, 2, 3, 4], [0]]):
        crawl(tmp_path, "-o", f"{run}.jsonl", start=site.url("/sitemap.xml"), archive="archive", max_articles=4)
        assert stored(tmp_path / f"{run}.jsonl") == expected
    assert all(site.paths.count(path(n)) == 1 for n in range(9))


def test_a_listing_is_followed_to_its_end_once_and_then_as_far_as_it_is_new(serve, tmp_path):
    site = serve(stories(range(32)) | paged_listing(range(24, -1, -1)))

    def run(**arguments):
        site.requests.clear()
        result = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), archive="archive", depth=1, **arguments)
        assert result.returncode == 0, result.stderr
        return [path for path in site.paths if not path.startswith("/news/")]

    run(max_articles=7)
    assert stored(tmp_path / "out.jsonl") == list(range(18, 25))
    run()
    assert stored(tmp_path / "out.jsonl") == list(range(25))
    run()
    assert site.paths == ["/robots.txt", "/"] and "if-none-match" in site.requests[-1].headers

    site.pages |= paged_listing(range(31, -1, -1))
    assert run() == ["/robots.txt", "/", "/sitemap.xml", "/page/2/", "/page/3/"]
    assert stored(tmp_path / "out.jsonl") == list(range(32))


def test_a_listing_is_followed_past_the_pages_that_a_sitemap_covers(serve, tmp_path):
    site = serve(stories(range(12)) | paged_listing(range(11, -1, -1), size=2))
    site.pages["/robots.txt"] = Reply(f"Sitemap: {site.url('/news.xml')}", content_type="text/plain")
    site.pages["/news.xml"] = sitemap([(site.url(path(n)), n) for n in range(2, 12)])
    crawl(tmp_path, "-o", "out.jsonl", start=site.url())

    assert stored(tmp_path / "out.jsonl") == list(range(12))


def test_since_ends_a_listing_and_a_wider_since_finds_what_was_left(serve, tmp_path):
    site = serve(stories(range(30)) | paged_listing(range(29, -1, -1)))

    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), archive="archive", since=day(23))
    assert stored(tmp_path / "out.jsonl") == list(range(23, 30))
    assert "/page/5/" not in site.paths and "too_old" in result.stderr

    crawl(tmp_path, "-o", "out.jsonl", start=site.url(), archive="archive", since=day(4))
    assert stored(tmp_path / "out.jsonl") == list(range(4, 30))


def test_allow_picks_articles_through_sections_and_discover_lists_the_same(serve, tmp_path):
    sections = "<a href='/world/'>World</a> <a href='/video/'>Video</a>"
    site = serve(
        stories([1, 2, 11, 12, 13])
        | {
            "/": listing([path(1), path(2)], after=sections),
            "/world/": listing([path(11), path(12), path(2)]),
            "/video/": listing([path(13)]),
        }
    )
    bounds = ["-a", "allow=number-1", "-a", "deny=/video/|-12$"]

    listed = cli(tmp_path, "discover", site.url(), *bounds)
    assert listed.stdout.split() == [site.url(path(1)), site.url(path(11))], listed.stderr
    assert site.paths == ["/robots.txt", "/", "/sitemap.xml", "/world/"] and list(tmp_path.iterdir()) == []

    crawled = cli(tmp_path, "crawl", site.url(), "-o", "out.jsonl", *bounds, "-s", "AUTOTHROTTLE_ENABLED=false")
    assert stored(tmp_path / "out.jsonl") == [1, 11], crawled.stderr
    assert {path(2), path(12), "/video/"}.isdisjoint(site.paths)


class Endless(dict):
    """Every month has a next month, and every filter another filter."""

    def get(self, path, default=None):
        if path.startswith("/calendar/"):
            month = int(path.split("/")[2])
            days = "".join(f"<a href='/day/{month}/{n}/'>{n}</a> " for n in range(1, 29))
            return page("Events", f"<h1>Events</h1>{days}<a rel='next' href='/calendar/{month + 1}/'>Next</a>")
        if path.startswith("/day/"):
            return page("Events", "<h1>Events</h1><a href='/calendar/1/'>Calendar</a>")
        if path.startswith("/browse?"):
            filters = "".join(f"<a href='{path}&f{n}={len(path)}'>Filter {n}</a> " for n in range(20))
            return listing(["/news/story-number-1", "/news/story-number-2", "/news/story-number-3"], after=filters)
        return super().get(path, default)


def test_calendars_and_filters_do_not_trap_a_crawl(serve, tmp_path):
    site = serve()
    traps = "<a href='/calendar/1/'>Events</a> <a href='/browse?all=1'>Browse</a>"
    site.pages = Endless(stories([1, 2, 3]) | {"/": listing([path(1), path(2)], after=traps)})
    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), depth=10)

    assert stored(tmp_path / "out.jsonl") == [1, 2, 3]
    assert len(site.paths) < 150 and "trap" in result.stderr


def test_a_rerun_retries_what_failed_and_rechecks_on_request(serve, tmp_path):
    site = serve(stories([1, 2]) | {"/": tagged(listing(map(path, [1, 2, 3]))), path(3): Reply(status=500)})
    arguments = {"start": site.url(), "archive": "archive"}
    crawl(tmp_path, "-o", "first.jsonl", **arguments)

    site.pages |= stories([3]) | {path(1): article("Story 1", published=day(1), inside="<p>A correction came.</p>")}
    crawl(tmp_path, "-o", "second.jsonl", **arguments)
    assert stored(tmp_path / "second.jsonl") == [3]

    result = crawl(tmp_path, "-o", "third.jsonl", recheck="3d", **arguments)
    [changed] = records(tmp_path / "third.jsonl")
    [first] = [record for record in records(tmp_path / "first.jsonl") if record["title"] == "Story 1"]
    assert (changed["id"], changed["revision"]) == (first["id"], 2)
    assert result.returncode == 0 and "1 changed" in result.stderr
