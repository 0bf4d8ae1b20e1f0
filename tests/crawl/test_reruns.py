"""A bad night, a cut run or a moved page must not cost an article for good."""

from tests.support.commands import crawl, records
from tests.support.pages import article, listing, page, paragraphs
from tests.support.site import redirect
from tests.support.stories import day, path, stored, stories, tagged

NOTICE = page("A word to our readers", "<h1>A word to our readers</h1><p>We are moving to a new server this week.</p>")
CHALLENGE = "<title>Just a moment...</title><h1>Checking your browser before accessing the site.</h1>"


def nightly(folder, *starts, **arguments):
    return crawl(folder, "-o", "out.jsonl", start=" ".join(starts), archive="archive", **arguments)


def test_a_listing_that_shows_a_notice_is_reported_and_read_again(serve, tmp_path):
    home, section = serve(stories([1, 2]) | {"/": listing([path(1)])}), serve(stories([3]) | {"/sport/": NOTICE})
    starts = home.url(), section.url("/sport/")
    nightly(tmp_path, *starts)

    home.pages["/"] = NOTICE
    result = nightly(tmp_path, *starts)
    assert result.returncode == 3 and home.url() in result.stderr

    home.pages["/"], section.pages["/sport/"] = listing([path(2), path(1)]), listing([path(3)])
    assert nightly(tmp_path, *starts).returncode == 0
    titles = sorted(record["title"] for record in records(tmp_path / "out.jsonl"))
    assert titles == ["A word to our readers", "Story 1", "Story 2", "Story 3"]


def test_plain_links_outlast_a_cut_run_a_challenge_and_a_redirect_to_the_home_page(serve, tmp_path):
    days = {f"/d{n}": article(f"Story {n}") for n in range(4)}
    links = "".join(f"<li><a href='/d{n}'>Day {n}</a>" for n in range(4))
    home = tagged(listing([path(4)], after=f"<ul>{links}</ul>"))
    site = serve(days | {"/": home, "/d0": CHALLENGE, path(4): redirect("/")})
    nightly(tmp_path, site.url(), max_articles=1, depth=1)
    assert len(stored(tmp_path / "out.jsonl")) == 1

    site.pages |= days | stories([4])
    nightly(tmp_path, site.url(), depth=1)
    assert stored(tmp_path / "out.jsonl") == [0, 1, 2, 3, 4]


def test_an_article_that_has_moved_keeps_its_id(serve, tmp_path):
    site = serve(stories([1]) | {"/": listing([path(1)])})
    nightly(tmp_path, site.url())

    moved = article("Story 1", published=day(1), inside="<p>A correction came.</p>")
    site.pages |= {path(1): redirect("/a-better-name", 301), "/a-better-name": moved}
    nightly(tmp_path, site.url(), recheck="1d")
    first, second = records(tmp_path / "out.jsonl")
    assert (second["id"], second["revision"]) == (first["id"], 2)


def test_pages_that_only_look_like_articles_are_not_stored(serve, tmp_path):
    def full_post(number):
        text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs(f"Story {number}"))
        return f"<h2>Story {number}</h2>{text}<a href='/p{number}'>permalink</a>"

    def briefing(number):
        head = "<link rel='canonical' href='/briefing'>"
        return article("Story 9", seed=f"briefing {number}", published=day(number), head=head)

    menu = "".join(f"<a href='{href}'>More</a> " for href in ("/contact", "/tag/boats/", "/b1", "/b2"))
    blog = serve(
        {
            "/": page("A blog", full_post(1) + full_post(2) + menu),
            "/p1": article("Story 1"),
            "/p2": article("Story 2"),
            "/b1": briefing(1),
            "/b2": briefing(2),
            "/contact": page("Contact", "<h1>Contact</h1><p>Ring us on any weekday, between nine and five.</p>"),
            "/tag/boats/": page("Boats", full_post(1)),
        }
    )
    one_page_site = serve({"/": article("Story 3")})
    result = crawl(tmp_path, "-o", "out.jsonl", start=f"{blog.url()} {one_page_site.url()}")

    assert stored(tmp_path / "out.jsonl") == [1, 2, 3, 9, 9], result.stderr
