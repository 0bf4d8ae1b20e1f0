"""Sites edit, move, remove and block. The archive keeps each article once, in its best copy, and tells of trouble."""

import pytest

from tests.nights.scenarios import Scenarios, check, play, selected
from tests.support.archives import last_report
from tests.support.pages import article, listing, page, paragraphs
from tests.support.simulation import CHALLENGE, EXPIRED, MAINTENANCE, UNKNOWN_NOTICE, Post, picture
from tests.support.site import Reply, redirect
from tests.support.stories import day, path, stories
from tests.support.web import feed, sitemap

SCENARIOS = Scenarios()
RECHECK = {"recheck": "1d"}
CORRECTION = "<p>An earlier version of this report gave the wrong street for the meeting.</p>"
BLURB = "<p>" + " ".join(paragraphs("the standing blurb", 2)) + "</p>"


def site_of(*numbers):
    return stories(numbers) | {"/": listing(map(path, numbers))}


def story(number, **parts):
    return article(f"Story {number}", published=day(number), **parts)


def figure(url):
    return f'<p><img src="{url}" width="800" height="600" alt="A view"></p>'


def post_of(*parts):
    return Post(1, day(1), list(parts), has_picture=False)


def pages_of(post):
    return {post.path(n): post.html(n) for n in range(len(post.pages))} | {"/": listing([post.path()])}


def history(case):
    """Each revision as the number of its article, in the order of storing, and its own number."""
    ids = list(dict.fromkeys(each["id"] for each in case.revisions))
    return [(ids.index(each["id"]) + 1, each["revision"]) for each in case.revisions]


# A worse copy


@SCENARIOS.add_for(
    {
        "404": Reply(status=404),
        "410": Reply(status=410),
        "notice": None,
        "soft 404": "<h1>Page not found</h1>",
        "a notice in other words": post_of([]).html(body="<p>Our licence has ended, so we cannot show it here.</p>"),
    }
)
def an_article_is_gone_after_two_runs_and_live_when_it_returns(case, answer):
    post, case.arguments = post_of(paragraphs("short", 2)), RECHECK
    case.site.pages = pages_of(post)
    yield
    states = []
    for is_missing in (True, True, False):
        if is_missing:
            case.site.faults[post.path()] = answer or post.html(body=EXPIRED * 4)
        yield
        assert case.article(post.title)["text_content"] == post.text in case.note_path(post.title).read_text()
        states.append((case.article(post.title).get("state"), case.note(post.title).get("state")))
    assert states == [(None, None), ("gone", "gone"), (None, None)] and history(case) == [(1, 1)]


@SCENARIOS.add
def an_article_about_missing_pages_is_not_gone(case):
    post = page(
        "404 pages", f"<h1>404 pages</h1>{BLURB}", f'<meta property="article:published_time" content="{day(1)}">'
    )
    case.starts, case.arguments = [case.site.url("/feed")], RECHECK
    case.site.pages["/feed"] = feed([{"url": case.site.url("/on-errors"), "published": day(1)}])
    for night in range(3):
        case.site.pages["/on-errors"] = f"{post}<!-- {night} -->"
        yield
    assert case.titles == ["404 pages"] and case.report["dropped"] == {"unchanged": 1}


@SCENARIOS.add
def maintenance_is_no_removal(case):
    case.site.pages, case.arguments = site_of(1), RECHECK
    yield
    for _ in range(2):
        case.site.faults[path(1)] = MAINTENANCE
        yield
    assert case.titles == ["Story 1"] and history(case) == [(1, 1)]


@SCENARIOS.add
def page_1_alone_does_not_replace_all_three(case):
    post, case.arguments = post_of(*(paragraphs(f"part {n}") for n in range(3))), RECHECK
    case.site.pages = pages_of(post)
    yield
    case.site.faults[post.path()] = post.html(pager=False)
    yield
    yield
    assert history(case) == [(1, 1)]
    yield
    assert [status for each, status in case.site.answers if each.startswith("/news/")] == [304] * 3


@SCENARIOS.add
def an_edit_on_the_last_page_is_found_though_the_first_answers_304(case):
    post, case.arguments = post_of(*(paragraphs(f"part {n}") for n in range(3))), RECHECK
    case.site.pages = pages_of(post)
    yield
    post.pages[2].append("One more thing was said at the very end of the meeting, and it was not minuted.")
    case.site.pages = pages_of(post)
    yield
    assert case.article(post.title)["text_content"] == post.text


@SCENARIOS.add_for({"its middle": (slice(0, 12, 5), 1), "its ending": (slice(0, 3), 2)})
def a_real_edit_that_cuts(case, variant):
    kept, nights = variant
    post, case.arguments = post_of(paragraphs("long", 12)), RECHECK
    case.site.pages = pages_of(post)
    yield
    post.pages[0] = post.pages[0][kept]
    case.site.pages = pages_of(post)
    for _ in range(nights):
        assert history(case) == [(1, 1)]
        yield
    assert case.article(post.title)["text_content"] == post.text


@SCENARIOS.add_for({"302": 302, "301": 301})
def an_article_that_redirects_to_another_never_overwrites_it(case, status):
    case.site.pages, case.arguments = site_of(1) | stories([2]), RECHECK
    yield
    case.site.faults[path(1)] = redirect(path(2), status)
    yield
    case.site.pages[path(1)] = story(1, inside=CORRECTION)
    yield
    assert history(case) == [(1, 1), (2, 1), (1, 2)]
    assert [case.note(title)["title"] for title in ("Story 1", "Story 2")] == ["Story 1", "Story 2"]


@SCENARIOS.add
def a_reused_picture_url_gives_each_article_its_own_picture(case):
    case.arguments = {"images": "download", **RECHECK}
    for number in (1, 2):
        case.site.pages |= {"/": listing([path(number)]), "/today.svg": picture(number)}
        case.site.pages[path(number)] = story(number, inside=figure("/today.svg"))
        yield
        case.site.pages[path(1)] = story(1, inside=figure("/today.svg") + CORRECTION)
    for number in (1, 2):
        stored = case.article(f"Story {number}")["images"][0]["path"]
        assert (case.folder / "archive" / stored).read_text() == picture(number).body


# One article stored twice, or two stored as one


@SCENARIOS.add_for({"same title": "Story 1", "new title": "A better headline"})
def a_new_slug_with_an_edit_keeps_its_id(case, title):
    case.site.pages = site_of(1)
    yield
    moved = "/news/a-better-name-for-it"
    edited = article(title, seed="Story 1", published=day(1), inside=CORRECTION)
    case.site.pages = {"/": listing([moved]), path(1): redirect(moved, 301), moved: edited}
    yield
    assert history(case) == [(1, 1), (1, 2)] and case.article(title)["url"] == case.site.url(moved)


@SCENARIOS.add_for({"the start redirects": False, "the user gives the new start": True})
def a_site_that_moves_to_another_host_keeps_its_ids(case, has_new_start):
    def own_story(number, **parts):  # dozens of the other sites here have the usual texts at these paths
        return {path(number): story(number, seed=f"{has_new_start} {number}", **parts)}

    case.site.pages = site_of(1, 2) | own_story(1) | own_story(2)
    yield
    new = case.web.new_host()
    new.pages = case.site.pages | own_story(2, inside=CORRECTION)
    case.site.pages = {each: redirect(new.url(each), 301) for each in new.pages}
    case.starts = [new.url()] if has_new_start else case.starts
    yield
    assert case.titles == ["Story 1", "Story 2"] and len(case.revisions) == 3
    new.pages, case.arguments = new.pages | own_story(1, inside=CORRECTION), RECHECK
    yield
    assert case.article("Story 1")["revision"] == 2 and path(1) not in case.site.asked


@SCENARIOS.add
def a_site_keeps_its_ids_though_its_old_host_has_only_404s(case):
    case.site.pages = site_of(1) | {path(1): story(1, seed="emptied")}
    yield
    new = case.web.new_host()
    new.pages, case.site.pages, case.starts = case.site.pages, {}, [new.url()]
    yield
    assert history(case) == [(1, 1)]


@SCENARIOS.add
def a_move_to_a_known_copys_url_keeps_a_new_author(case):
    copy, case.arguments = "/news/the-same-report-again", RECHECK
    case.site.pages = site_of(1) | {path(1): with_parts()}
    yield
    case.site.pages |= {"/": listing([copy]), copy: with_parts()}
    yield
    case.site.pages |= {path(1): redirect(copy, 301), copy: with_parts(author="Bo Lindqvist")}
    yield
    assert history(case) == [(1, 1), (1, 2)]


@SCENARIOS.add_for({"the new URL": ("/news/a-better-name", UNKNOWN_NOTICE), "the old URL": (path(1), CHALLENGE)})
def a_move_is_seen_through_a_bad_answer_at(case, fault):
    case.site.pages = site_of(1)
    yield
    moved = "/news/a-better-name"
    case.site.pages = {"/": listing([moved]), path(1): redirect(moved, 301), moved: story(1, inside=CORRECTION)}
    case.site.faults.update([fault])
    yield
    yield
    assert case.titles == ["Story 1"] and case.article("Story 1")["revision"] == 2


@SCENARIOS.add
def a_similar_article_beside_one_that_stays_is_its_own(case):
    case.site.pages = site_of(1)
    yield
    case.site.pages |= {"/": listing([path(2), path(1)]), path(2): story(1, inside=CORRECTION)}
    yield
    assert history(case) == [(1, 1), (2, 1)]


@SCENARIOS.add
def a_short_notice_under_a_changing_query_is_stored_once(case):
    notice = page("Pool closed", "<h1>Pool closed</h1><p>The pool is closed on Friday, as its filters are renewed.</p>")
    for visit in range(3):
        link = f"/news/a-word-on-swimming?visit={visit}"
        case.site.pages = {"/": listing([link]), link: notice}
        yield
    assert history(case) == [(1, 1)]


@SCENARIOS.add_for({"own canonical URL": "", "one canonical URL": "<link rel='canonical' href='/cartoon/today'>"})
def a_daily_cartoon_is_stored_each_day(case, head):
    def cartoon(number):
        body = f"<article><h1>The daily cartoon</h1>{BLURB}{figure(f'/cartoons/{number}.png')}</article>"
        return page(
            "The daily cartoon", body, f'{head}<meta property="article:published_time" content="{day(number)}">'
        )

    for numbers in ([2, 1], [3, 2, 1]):
        case.site.pages = {path(number): cartoon(number) for number in numbers} | {"/": listing(map(path, numbers))}
        yield
    assert history(case) == [(1, 1), (2, 1), (3, 1)]


COLUMN_PATHS = {
    "numbered": ["/column/1", "/column/2", "/column/3"],
    "numbered slugs": ["/column/from-the-editor", "/column/from-the-editor-2", "/column/from-the-editor-3"],
    "named": ["/column/on-frost", "/column/on-ferries", "/column/on-bread"],
}


@SCENARIOS.add_for(COLUMN_PATHS)
def undated_posts_of_a_column_are_not_joined(case, paths):
    case.site.pages["/"] = listing(paths)
    for own, following in zip(paths, [*paths[1:], None], strict=True):
        text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs(own))
        onward = f'<nav><a rel="next" href="{following}">Next</a></nav>' if following else ""
        head = f'<link rel="next" href="{following}">' if following else ""
        case.site.pages[own] = page(
            "From the editor", f"<article><h1>From the editor</h1>{text}</article>{onward}", head
        )
    yield
    assert sorted((each["pages"], each["complete"]) for each in case.latest) == [
        ([case.site.url(each)], True) for each in sorted(paths)
    ]


@SCENARIOS.add_for({"plain": {}, "with recheck": RECHECK})
def a_feeds_new_entry_at_yesterdays_url_is_a_new_article(case, arguments):
    case.starts, case.arguments = [case.site.url("/feed")], arguments
    for number, correction in ((1, ""), (2, ""), (3, CORRECTION)):
        entry = {"url": case.site.url("/briefing"), "id": f"urn:{number}", "published": day(number)}
        text = article("The briefing", seed=min(number, 2), published=day(min(number, 2)), inside=correction)
        case.site.pages = {"/feed": feed([entry]), "/briefing": text}
        yield
    assert history(case) == [(1, 1), (2, 1), (2, 2)]


@SCENARIOS.add
def a_short_undated_entry_stays_live_when_the_next_takes_its_url(case):
    case.starts = [case.site.url("/feed")]
    for number in (1, 2):
        entry = {"url": case.site.url("/today"), "id": f"urn:{number}", "published": day(number)}
        text = page("In brief", f"<h1>In brief</h1><p>{paragraphs(f'brief {number}')[0]}</p>")
        case.site.pages = {"/feed": feed([entry]), "/today": text}
        yield
    assert case.titles == ["In brief"] * 2


# Changes


def with_parts(author="Ada Quill", link="/minutes/1", image="/a.jpg?sig=1", time="5 minutes"):
    inside = f"<p>The minutes are <a href='{link}'>on the council's pages</a> for anyone to read.</p>{figure(image)}"
    html = story(1, head=f'<meta name="author" content="{author}">', inside=inside)
    return html.replace("<p>", f"<p>Updated {time} ago. ", 1)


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


@pytest.fixture(scope="module")
def failures(request, web, runner, tmp_path_factory):
    return play(selected(request, SCENARIOS), web, runner, tmp_path_factory.mktemp("nights"))


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name, failures):
    check(failures[name])
