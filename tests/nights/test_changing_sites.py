"""Sites edit, move and remove. The archive keeps each article once, in its best copy."""

import pytest

from tests.nights.pages import (
    BLURB,
    CORRECTION,
    RECHECK,
    figure,
    history,
    pages_of,
    post_of,
    site_of,
    story,
    with_parts,
)
from tests.nights.scenarios import Scenarios, check
from tests.support.pages import article, listing, page, paragraphs
from tests.support.simulation import CHALLENGE, EXPIRED, MAINTENANCE, UNKNOWN_NOTICE, picture
from tests.support.site import Reply, redirect
from tests.support.stories import day, path, stories
from tests.support.web import feed

SCENARIOS = Scenarios()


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


@SCENARIOS.add_for({"with recheck": (RECHECK, ["Story 1", "Story 2"]), "without": ({}, ["Story 1"])})
def a_url_that_was_given_up_is_tried_within_recheck(case, variant):
    case.arguments, titles = variant
    case.site.pages = site_of(1, 2)
    for _ in range(3):
        case.site.faults[path(2)] = Reply(status=404)
        yield
        case.site.pages["/"] = listing([path(1)])
    yield
    assert case.titles == titles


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


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name, failures):
    check(failures[name])
