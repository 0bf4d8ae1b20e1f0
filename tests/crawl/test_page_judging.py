"""Pages that look like listings but are not, and the other way round, as various publishing software makes them."""

import pytest

from tests.support.offline import ORIGIN, crawl_offline
from tests.support.site import Reply
from tests.support.whole_sites import NOINDEX, link, link_list, prose, shell, sitemap, text_page

DATE = "<time class='published' datetime='2026-03-01'>1 March 2026</time>"


def copy(pages):
    return crawl_offline(pages, scope="site")


def home(labels, **parts):
    return {"/": text_page("Home", count=1, inside=link_list(labels), **parts)}


def post(title, body, heading=None):
    return shell(title, f"<article><h1>{heading or title}</h1>{DATE}<div>{body}</div></article>")


def test_a_listing_of_one_post_is_not_that_posts_original():
    pages = {
        "/notes/low-water": post("Low water", prose("low", 1)),
        "/t/x": post("Low water", prose("low", 1), link("/notes/low-water", "Low water")),
    }
    pages |= {"/": text_page("Home"), "/sitemap.xml": sitemap(ORIGIN + path for path in pages)}
    assert sorted(copy(pages).stored) == ["/", "/notes/low-water"]


def test_a_tags_page_that_shows_one_post_without_a_link_is_a_listing():
    pages = {
        "/low-water.html": post("Low water", prose("low", 3)),
        "/tag/tides.html": post("Tides", prose("low", 3) + "<p>That is all for now.</p>"),
    }
    pages |= {"/": text_page("Home"), "/sitemap.xml": sitemap(ORIGIN + path for path in pages)}
    assert sorted(copy(pages).stored) == ["/", "/low-water.html"]


def test_a_forum_of_one_thread_is_a_listing():
    row = f"<div>{link('/swap/beans', 'Spare beans')}</div><div>Last post {DATE.replace('03-01', '03-09')}</div>"
    pages = {"/swap/": shell("Swaps", f"<h1>Swaps</h1>{row}"), "/swap/beans": post("Spare beans", prose("beans"))}
    assert sorted(copy(pages | {"/": text_page("Home", menu=link("/swap/", "Swaps"))}).stored) == ["/", "/swap/beans"]


def test_a_short_message_is_no_list_of_its_neighbours():
    messages = {f"/msg{n}.html": f"Re: moorings ({'abc'[n]})" for n in range(3)}
    pages = home(messages)
    for path, title in messages.items():
        others = "".join(f"<li>In reply: {link(*each)}</li>" for each in messages.items() if each[0] != path)
        body = "<p>Thanks, that did it.</p>" if path == "/msg1.html" else prose(title)
        pages[path] = post(title, f"{body}<ul>{others}</ul>")
    assert set(messages) <= set(copy(pages).stored)


@pytest.mark.parametrize("name", ["tags", "search"])
def test_a_post_may_be_named_like_an_index(name):
    pages = {f"/blog/{name}/": post("Ear tags for ewes", prose(name)), "/blog/hay/": post("Hay", prose("hay"))}
    cards = "".join(f"<article><h2>{link(path, path[6:-1].title())}</h2>{DATE}</article>" for path in pages)
    assert sorted(crawl_offline(pages | {"/": shell("Farm", cards)}).stored) == sorted(pages)


def test_short_chapters_in_a_folder_named_like_an_index_are_kept():
    chapters = {"/user/login.html": "Signing the log", "/user/tags.html": "Labels"}
    first, second = chapters
    pages = home(chapters) | {
        first: shell("Signing", "<h1>Signing</h1><p>Sign each page.</p>", footer=link(second, "Next", "rel=next")),
        second: shell("Labels", "<h1>Labels</h1><p>Label each jar.</p>", footer=link(first, "Back", "rel=prev")),
    }
    assert set(chapters) <= set(copy(pages).stored)


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/terms.html", shell("Terms", f"<h1>Terms</h1><p>G</p><p>{link('/a#gauge', 'gauge')}, see float</p>")),
        ("/archive.html", shell("Years", f"<h1>Years</h1><p>{link('/2025/', '2025')} (seven of them so far)</p>")),
        ("/albums/", shell("Albums", "<h1>Albums</h1>", footer="Written in the mill, and served from a shed")),
        ("/a.md", Reply("<!--\ntitle: Gauge\n-->\n\nThe gauge stands by the pier.", content_type="text/markdown")),
        ("/index.html", text_page("Home", count=1, inside="<p>This is the first page of all.</p>")),
    ],
)
def test_a_page_with_nothing_of_its_own_is_left_out(path, page):
    menu = link_list({"/a": "Gauge", path: "Other"})
    result = copy({"/": text_page("Home", count=1, menu=menu), "/a": text_page("Gauge"), path: page})
    assert len(result.stored) == 2 and "/a" in result.stored


def test_a_wiki_with_names_in_its_queries_is_copied_in_its_start_pages_order():
    articles = {"/w?id=weirs": "Weirs", "/w?id=search": "Search", "/w?id=locks": "Locks"}
    pages = home(articles, menu=link("/w?id=start", "Start") + link("/w?list=all", "All pages"))
    pages |= {path: text_page(title, count=2) for path, title in articles.items()} | {"/w?id=start": pages["/"]}
    everything = {path: path[6:] for path in sorted(pages) if path != "/"}
    pages["/w?list=all"] = shell("All pages", f"<h1>All pages</h1>{link_list(everything)}", head=NOINDEX)
    assert copy(pages).in_reading_order == ["/w?id=start", *articles]


def test_a_link_may_say_that_a_page_is_a_tags():
    notes = {"/hay": "Making hay", "/silage": "Making silage"}
    pages = home(notes) | {"/on/grass": shell("Grass", f"<h1>Grass</h1>{link_list(notes)}")}
    pages |= {path: text_page(title, footer=link("/on/grass", "grass", "rel=tag")) for path, title in notes.items()}
    assert sorted(copy(pages).stored) == ["/", *notes]


def test_a_feed_of_edits_is_not_followed():
    edit = "/w?id=locks&rev=7&do=diff"
    feed = f"<rss><channel><item><link>{ORIGIN}{edit.replace('&', '&amp;')}</link></item></channel></rss>"
    pages = {"/": text_page("Home", head="<link rel='alternate' type='application/rss+xml' href='/edits'>")}
    pages |= {"/edits": Reply(feed, content_type="application/rss+xml"), edit: text_page("Locks")}
    assert copy(pages).fate(edit) == "skipped tool"
