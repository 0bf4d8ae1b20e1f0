"""`scope=site`, the judging of pages by their place, and the account of URLs."""

import gc
import re
from collections import Counter
from contextlib import closing

import pytest

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.notes import note_name
from readable_crawler.crawl._identity import identifying_url
from readable_crawler.crawl._spider.judging import held
from readable_crawler.crawl._spider.leads import Leads
from readable_crawler.crawl._spider.source_crawl import SourceCrawl
from readable_crawler.crawl._spider.visit import Visit
from readable_crawler.extraction.navigation import robots_directives
from tests.support.commands import crawl, records
from tests.support.offline import ORIGIN, CachedWorkers, crawl_offline
from tests.support.pages import article, listing
from tests.support.site import Reply, redirect
from tests.support.stories import path, stories
from tests.support.whole_sites import (
    MANUAL,
    NOINDEX,
    POSTS,
    WIKI,
    blog,
    link,
    link_list,
    manual,
    prose,
    shell,
    text_page,
    wiki,
)


def copy(pages, start="/", **arguments):
    return crawl_offline(pages, start, scope="site", **arguments)


def in_every_order(pages, start="/", **arguments):
    """Crawls with the answers in several orders, which must all give the same."""
    workers = CachedWorkers()
    first, *others = (crawl_offline(pages, start, seed=seed, workers=workers, **arguments) for seed in (None, 1, 2, 3))
    positions = {path: item.position for path, item in first.items.items()}
    assert all({path: item.position for path, item in other.items.items()} == positions for other in others)
    assert set(first.asked) <= set(first.account)
    return first


@pytest.mark.parametrize("with_next", [True, False])
def test_a_manual_is_copied_in_reading_order(with_next):
    result = in_every_order(manual(with_next=with_next), "/docs", scope="site")

    assert result.stored == result.in_reading_order == list(MANUAL)
    assert "Search" in result.items["/docs/user/"].story.pages[0].content_html
    assert max(Counter(result.asked).values()) == 1
    fates = {"/docs": "redirect", "/blog/": "skipped scope", "/docs/print.html": "dropped compilation"}
    fates |= {"/docs/_sources/0.rst": "dropped not_html", "/docs/genindex.html": "listing"}
    assert {path: result.fate(path) for path in fates} == fates


def test_numbered_chapters_stay_apart_and_an_articles_pages_are_joined():
    def chapter(number):
        turn = link(f"/page-{number + 1}.html", "Next page") if number < 4 else link("/essay", "Essay")
        return text_page(f"On {'abcde'[number] * 5}", inside=f"<div class='pagination'>{turn}</div>")

    pager = f"<div class='pagination'>{link('/essay?page=2', 'Next page')}</div>"
    pages = {f"/page-{n}.html": chapter(n) for n in range(1, 5)}
    pages |= {"/essay": article("Essay", after=pager), "/essay?page=2": article("Essay", seed=2)}
    result = copy(pages, "/page-1.html")

    assert {path: len(item.story.pages) for path, item in result.items.items()} == dict.fromkeys(list(pages)[:4], 1) | {
        "/essay": 2
    }
    assert result.fate("/essay?page=2") == "part"


def test_later_batches_go_between_earlier_ones(monkeypatch):
    monkeypatch.setattr(held, "_SMALLEST_BATCH", 3)
    order, pages = ["/"], {"/": text_page("Home", count=1, inside=link_list({f"/{c}/": c * 3 for c in "zyx"}))}
    for chapter in "zyx":
        sections = {f"/{chapter}/{name}": chapter + name for name in ("c", "a", "b")}
        pages[f"/{chapter}/"] = text_page(chapter * 3, inside=link_list(sections))
        pages |= {path: text_page(title, count=1) for path, title in sections.items()}
        order += [f"/{chapter}/", *sections]
    result = copy(pages)

    assert result.in_reading_order == order != result.stored


def test_a_blog_gives_its_posts_and_pages_and_nothing_else():
    whole = in_every_order(blog(ORIGIN), scope="site")
    assert whole.in_reading_order == ["/?page_id=7", "/privacy", "/orphan", *POSTS]
    fates = {"/t/sea": "listing", "/?attachment_id=9": "dropped attachment", "/secret": "dropped noindex"}
    fates |= {"/?p=3&replytocom=1": "skipped tool", "/x": "skipped nofollow", "/?p=3&from=mail": "dropped duplicate"}
    assert {path: whole.fate(path) for path in fates} == fates
    assert whole.account["/?p=3&from=mail"]["id"] == whole.account["/?p=3"]["id"]
    assert whole.account["/orphan"]["found_on"] == ORIGIN + "/sitemap.xml"

    plain = in_every_order(blog(ORIGIN))
    assert sorted(plain.stored) == sorted(["/?page_id=7", "/orphan", *POSTS])
    assert plain.fate("/privacy") == "dropped utility"


def test_a_wikis_tools_cost_few_requests():
    result = in_every_order(wiki(), scope="site")

    assert sorted(result.stored) == WIKI
    assert len(result.asked) < 40 < len(result.account) and result.fate("/wiki/Mill") == "dropped error"


def test_noindex_says_nothing_where_the_start_has_it_or_a_text_links_to_the_page():
    inside = f"<p>The long account of how the gauge was first built is in {link('/b', 'the notes')} of that year.</p>"
    pages = {"/": text_page("Home", inside=inside, menu=link("/a", "A"))}
    pages |= {"/a": text_page("A", head=NOINDEX), "/b": text_page("B", head=NOINDEX)}
    assert sorted(copy(pages).stored) == ["/", "/b"]
    assert sorted(copy(pages | {"/": pages["/"].replace("<head>", "<head>" + NOINDEX)}).stored) == ["/", "/a", "/b"]


def test_a_mailing_lists_indexes_are_no_chapters_and_its_replies_are_no_copies():
    messages = {f"/{n}.html": f"Re: locks ({'abc'[n]})" for n in range(3)}
    views = {"/thread.html": "By thread", "/date.html": "By date"}
    pages = {view: shell(title, f"<h1>{title}</h1>{link_list(views | messages)}") for view, title in views.items()}
    for n, message in enumerate(messages):
        quoted = "".join(prose(earlier) for earlier in range(n))
        pages[message] = shell(
            "Re: locks", f"<h1>Re: locks</h1><blockquote>{quoted}</blockquote>{prose(n, 3 if n < 2 else 1)}"
        )
    assert sorted(copy(pages, "/thread.html").stored) == list(messages)


@pytest.mark.parametrize(
    ("start", "lands_on", "kept"),
    [
        ("/blog", "/blog/", {"/blog/a"}),
        ("/blog", "/blog", {"/blog/a"}),
        ("/", "/wiki/Main", {"/blog/a", "/v3/a", "/wiki/a"}),
        ("/latest/", "/v3/", {"/v3/a"}),
        ("/wiki/Main", "/wiki/Main", {"/wiki/a"}),
    ],
)
def test_the_crawl_stays_in_the_starts_folder(start, lands_on, kept):
    others = {"/blog/a": "A", "/v3/a": "B", "/wiki/a": "C"}
    pages = {path: text_page(title, count=1) for path, title in others.items()}
    pages |= {start: redirect(lands_on), lands_on: text_page("Start", count=1, menu=link_list(others))}
    assert set(copy(pages, start).stored) == {lands_on, *kept}


class Endless(dict):
    """A calendar whose months each have a line of text, and a relative link that leads ever deeper."""

    def get(self, path, default=None):
        if month := re.fullmatch(r"/events\?month=(\d+)", path):
            following = link(f"/events?month={int(month[1]) + 1}", "Later")
            return shell("Events", f"<h1>Events</h1><p>Nothing is planned for month {month[1]}.</p>{following}")
        return text_page("Loop", count=1, menu=link("loop/", "On")) if "loop" in path else super().get(path, default)


def test_the_trap_guards_end_an_endless_site():
    result = copy(Endless({"/": text_page("Home", menu=link("/events?month=1", "Events") + link("/loop/", "Loop"))}))
    assert sorted(result.stored) == ["/", "/loop/"] and len(result.asked) < 50


def test_a_home_page_may_redirect_or_be_a_frameset():
    teasers = f"<p>Our latest report, which took all winter, is on {link(path(1), 'the harbour wall')}.</p>"
    prose_home = {"/": redirect("/en/welcome"), "/en/welcome": text_page("Welcome", inside=teasers)}
    assert crawl_offline(stories([1]) | prose_home).stored == [path(1)]

    frames = {"/": "<frameset><frame src='/menu.html'><frame src='/news.html'></frameset>"}
    frames |= {"/menu.html": listing([path(1)]), "/news.html": listing([path(2)])}
    assert sorted(crawl_offline(stories([1, 2]) | frames, depth=1).stored) == [path(1), path(2)]


def test_a_missing_sitemap_is_no_failure():
    for answer in (Reply(status=404), Reply(status=500), text_page("Any path gives this page")):
        result = crawl_offline(stories([1]) | {"/": listing([path(1)]), "/sitemap.xml": answer})
        assert (result.stored, result.report.failed, result.report.dropped) == ([path(1)], {}, {"index": 1})
        assert result.fate("/sitemap.xml") == "dropped no_sitemap"


def test_links_beyond_the_depth_are_followed_once_their_page_is_found_nearer():
    older = link("/page/2/", "Older posts", "rel='next'")
    pages = stories([0, 2]) | {path(1): article("Story 1", after=link(path(2), "The second story of the harbour"))}
    pages |= {"/": listing([path(0)], after=link("/sport/", "Sport") + older), "/sport/": listing([path(1)])}
    pages["/page/2/"] = listing([path(0)], after=older.replace("2", "3"))
    assert crawl_offline(pages).fate(path(2)) == "skipped depth"
    assert path(2) in in_every_order(pages | {"/page/3/": listing([path(1)])}).stored


def test_max_articles_holds_for_a_whole_site_and_the_next_run_carries_on(tmp_path):
    with closing(Archive.open(tmp_path)) as archive:
        first = copy(manual(), "/docs/", archive=archive, max_articles=3)
        second = copy(manual(), "/docs/", archive=archive)
    assert len(first.stored) == 3 and {*first.stored, *second.stored} == set(MANUAL)


@pytest.mark.parametrize(
    ("value", "directives"),
    [
        ("NOINDEX, follow", {"noindex", "follow"}),
        ("none", {"none", "noindex", "nofollow"}),
        ("otherbot: noindex", set()),
    ],
)
def test_robots_directives_for_another_crawler_are_ignored(value, directives):
    assert robots_directives(value) == directives


def test_a_route_counts_in_the_id():
    assert identifying_url(f"{ORIGIN}/docs/#/a", f"{ORIGIN}/docs/") == f"{ORIGIN}/docs/#/a"


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/", "index"),
        ("/guide/", "guide"),
        ("/guide/Install.html", "guide/Install"),
        ("/?page_id=7", "page_id=7"),
        ("/docs/#/guide/a", "docs/guide/a"),
        ("/%2E%2E/%2Fetc/con/a.md/%E6%B8%AF:%00", "_/-etc/_con/a_md/港-"),
    ],
)
def test_an_undated_pages_note_is_named_for_its_path(path, name):
    record = {"url": ORIGIN + path, "position": 1, "content_hash": "", "metadata": {}}
    assert note_name(record) == f"site.example/{name}.md"


def test_a_site_is_copied_into_records_and_notes_with_an_account(serve, tmp_path):
    site = serve(manual())
    twins = {"/docs/faq": "Questions", "/docs/FAQ/": "Answers"}
    site.pages |= {path: text_page(title) for path, title in twins.items()}
    site.pages["/docs/"] = site.pages["/docs/"].replace("<footer>", f"<footer>{link_list(twins)}")
    arguments = {"start": site.url("/docs"), "scope": "site", "archive": "archive", "urls": "urls.jsonl"}
    result = crawl(tmp_path, "-o", "out.jsonl", "-o", "notes/:markdown", **arguments)

    assert result.returncode == 0, result.stderr
    copied = sorted(records(tmp_path / "out.jsonl"), key=lambda record: record["position"])
    assert [record["title"] for record in copied] == [*MANUAL.values(), *twins.values()]
    assert f"[Search]({site.url('/docs/user/search.html')})" in copied[2]["content_markdown"]
    names = {note.relative_to(tmp_path / "notes").as_posix().partition("/")[2] for note in tmp_path.rglob("*.md")}
    assert {"docs.md", "docs/user/search.md", "docs/faq.md"} < names and len(set(map(str.lower, names))) == len(copied)
    account = {line["url"]: line for line in records(tmp_path / "urls.jsonl")}
    assert set(map(site.url, site.paths[1:])) <= set(account)
    assert {url: line["id"] for url, line in account.items() if line["outcome"] == "stored"} == {
        record["url"]: record["id"] for record in copied
    }
    assert (tmp_path / "archive/urls.jsonl").read_bytes() == (tmp_path / "urls.jsonl").read_bytes()
    assert f"{site.url('/docs/print.html')}  compilation" in result.stderr
    assert "1 link lay outside the start's folder" in result.stderr

    shallow = crawl(tmp_path, "-o", "plain.jsonl", start=site.url("/docs/user/"), depth=1)
    assert re.search(r"\d+ links lay beyond depth 1; `-a scope=site`", shallow.stderr), shallow.stderr


def test_a_crawl_frees_its_pages_without_the_garbage_collector():
    gc.collect()
    gc.disable()
    try:
        before = sum(isinstance(each, Visit | SourceCrawl | Leads) for each in gc.get_objects())
        assert crawl_offline({"/": text_page("Home")}, scope="site").stored == ["/"]
        assert sum(isinstance(each, Visit | SourceCrawl | Leads) for each in gc.get_objects()) == before
    finally:
        gc.enable()
