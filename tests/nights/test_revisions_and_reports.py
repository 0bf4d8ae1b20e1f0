"""Real changes make revisions, and a site that blocks or gives nothing is reported."""

import pytest

from tests.nights.pages import CORRECTION, RECHECK, site_of, story, with_parts
from tests.nights.scenarios import Scenarios, check
from tests.support.archives import last_report
from tests.support.pages import listing, page, paragraphs
from tests.support.simulation import Post
from tests.support.site import Reply, redirect
from tests.support.stories import day, path, stories
from tests.support.web import feed, sitemap

SCENARIOS = Scenarios()


# Changes


@SCENARIOS.add_for(
    {
        "author": ({"author": "Bo Lindqvist"}, 2),
        "link": ({"link": "/minutes/2"}, 2),
        "picture": ({"image": "/b.jpg?sig=1"}, 2),
        "relative time": ({"time": "3 hours"}, 1),
        "a time in words": ({"time": "one hour and ten minutes"}, 1),
        "a resizer's picture": ({"image": "/a.jpg?sig=1&src=b.jpg"}, 2),
        "signature": ({"image": "/a.jpg?sig=2", "link": "/minutes/1?token=9"}, 1),
    }
)
def which_changes_make_a_revision(case, variant):
    changes, count = variant
    case.site.pages, case.arguments = site_of(1) | {path(1): with_parts()}, RECHECK
    yield
    case.site.pages[path(1)] = with_parts(**changes)
    yield
    assert len(case.revisions) == count and (path(1), 200) in case.site.answers


@SCENARIOS.add_for({"feed": True, "sitemap": False})
def a_date_that_moves_has_the_article_fetched_again(case, is_feed):
    def announce(updated):
        entries = [
            {"url": case.site.url(path(n)), "published": day(n), "updated": updated.get(n, day(n))} for n in (1, 2)
        ]
        case.site.pages["/list"] = (
            feed(entries) if is_feed else sitemap({each["url"]: each["updated"] for each in entries})
        )

    case.starts, case.site.pages = [case.site.url("/list")], stories([1, 2])
    announce({})
    yield
    announce({1: day(9)})
    case.site.pages[path(1)] = story(1, inside=CORRECTION)
    case.site.faults[path(1)] = Reply(status=503)
    yield
    yield
    assert case.site.answers == [("/list", 304), (path(1), 200)] and case.article("Story 1")["revision"] == 2
    yield
    assert case.site.answers == [("/list", 304)]


@SCENARIOS.add
def a_copied_site_is_revalidated_and_links_of_changed_pages_are_followed(case):
    case.arguments = {"scope": "site"}
    chapter = story(2, inside="<p>The <a href='/news/all/'>list of all reports</a> has more on this.</p>")
    case.site.pages = site_of(1) | {path(2): chapter, "/news/all/": listing([path(1), path(2)])} | stories([3, 4])
    case.site.pages[path(1)] = story(1, inside=f"<p>It goes on in <a href='{path(2)}'>the next report</a>.</p>")
    yield
    yield
    pages = ["/", path(1), path(2), "/news/all/"]
    assert sorted(each for each in case.site.answers if each[0] in pages) == sorted((each, 304) for each in pages)
    case.site.pages[path(2)] = chapter.replace("has more on this", f"and <a href='{path(3)}'>a sequel</a> have more")
    case.site.pages["/news/all/"] = listing([path(1), path(2), path(4)])
    yield
    assert case.titles == [f"Story {number}" for number in range(1, 5)] and case.article("Story 2")["revision"] == 2


@SCENARIOS.add_for({"oldest first": 1, "newest first": -1})
def a_listing_is_read_at_the_end_where_it_grows(case, order):
    def publish(count):
        numbers = list(range(1, count + 1))[::order]
        case.site.pages = stories(numbers)
        for place, start in enumerate(range(0, count, 2), 1):
            pager = f"<a rel='next' href='/page/{place + 1}/'>Next page</a>" if start + 2 < count else ""
            case.site.pages[f"/page/{place}/" if start else "/"] = listing(
                map(path, numbers[start : start + 2]), after=pager
            )

    for count in (5, 7, 7):
        publish(count)
        yield
        assert case.titles == [f"Story {number}" for number in range(1, count + 1)]
    assert [each for each in case.site.asked if each.startswith("/page/")] == (["/page/4/"] if order == 1 else [])


@SCENARIOS.add
def since_does_not_end_a_listing_that_runs_oldest_first(case):
    case.arguments, case.site.pages = {"since": day(7)}, stories(range(1, 9))
    case.site.pages["/"] = listing(map(path, range(1, 5)), after="<a rel='next' href='/page/2/'>Next page</a>")
    case.site.pages["/page/2/"] = listing(map(path, range(5, 9)))
    yield
    assert case.titles == ["Story 7", "Story 8"]


@SCENARIOS.add
def a_note_keeps_the_users_keys_and_an_edited_one_is_named(case):
    case.site.pages, case.arguments = site_of(1, 2), RECHECK
    yield
    marked, edited = case.note_path("Story 1"), case.note_path("Story 2")
    marked.write_text(marked.read_text().replace("url:", "read: true\nurl:", 1))
    edited.write_text(edited.read_text() + "\nMy own remark.\n")
    case.site.pages |= {path(number): story(number, inside=CORRECTION) for number in (1, 2)}
    yield
    assert (case.note("Story 1")["read"], case.note("Story 1")["revision"], case.note("Story 2")["revision"]) == (
        True,
        2,
        1,
    )
    name = edited.relative_to(case.folder).as_posix()
    assert last_report(case.folder / "archive")["edited_notes"] == [name] and name in case.summary


# Silence


def block_page(case, number):
    text = (
        f"Your request could not be served from this network. If you write to us, quote the reference 18.{number}af3."
    )
    return page("Service notice", f"<h1>Service notice</h1><p>{text}</p>")


def long_consent_page(case, number):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs("terms", 5))
    return page(
        "Ennen kuin jatkat", f"<h1>Ennen kuin jatkat</h1>{text}<p>Tunnus {number}0071 on liitetty valintaasi.</p>"
    )


def coded_page(case, number):
    text = f"You may not view {path(number)} from this network. If you write to us, quote REF-{'QXZ'[number % 3]}K."
    return page("Service notice", f"<h1>Service notice</h1><p>{text}</p>")


def sent_away(case, number):
    elsewhere = case.web.new_host()
    elsewhere.pages[f"/wall?from={number}"] = block_page(case, number)
    return redirect(elsewhere.url(f"/wall?from={number}"))


WALLS = {"a block page": block_page, "a code": coded_page, "a long page": long_consent_page, "another host": sent_away}


@SCENARIOS.add_for({f"{name}, {start}": (wall, start) for name, wall in WALLS.items() for start in ("/", "/feed")})
def a_night_on_which_every_new_article_meets_a_wall_is_blocked(case, variant):
    def publish(*numbers):
        entries = ({"url": case.site.url(path(number)), "published": day(number)} for number in numbers)
        case.site.pages = site_of(*numbers) | {"/feed": feed(entries)}

    wall, start = variant
    case.starts, case.arguments = [case.site.url(start)], RECHECK
    publish(1, 2)
    yield
    publish(1, 2, 3, 4, 5)
    case.site.faults = {path(number): wall(case, number) for number in (3, 4, 5)}
    yield
    assert (case.report["status"], case.titles) == ("blocked", ["Story 1", "Story 2"])
    yield
    assert (case.report["status"], len(case.titles), len(case.revisions)) == ("ok", 5, 5), case.report


@SCENARIOS.add
def a_source_that_never_gives_an_article_is_reported_by_its_third_run(case):
    case.site.pages["/"] = listing([])
    for _ in range(3):
        yield
    assert case.report["status"] == "nothing" and f"{case.site.url()} yields nothing" in case.summary


@SCENARIOS.add_for({"dated": True, "undated": False})
def short_posts_do_not_make_a_source_worse(case, is_dated):
    case.site.pages = site_of(1, 2, 3)
    yield
    posts = [Post(n, day(n), [[paragraphs(n)[0].partition(". ")[0] + "."]], has_picture=False) for n in range(4, 8)]
    case.site.pages |= {post.path(): post.html() for post in posts} | {"/": listing(post.path() for post in posts)}
    if not is_dated:
        for post, title in zip(posts, ["Ferry late", "Bins", "Lost cat", "Fair day"], strict=True):
            case.site.pages[post.path()] = page(title, f"<article><h1>{title}</h1><p>{post.text}</p></article>")
    yield
    assert (case.report["new"], case.report["status"]) == (4, "ok")


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name, failures):
    check(failures[name])
