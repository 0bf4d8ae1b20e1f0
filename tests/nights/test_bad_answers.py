"""Nothing is settled on one doubtful answer, and the next good night makes the archive whole."""

import pytest

from tests.nights.scenarios import Scenarios, check, play, selected
from tests.support.pages import article, listing, page, paragraphs
from tests.support.simulation import CHALLENGE, EXPIRED, JSON, MAINTENANCE, UNKNOWN_NOTICE, Post, cut, picture
from tests.support.site import Reply, redirect
from tests.support.stories import day, path, stories
from tests.support.web import feed, sitemap

NEWS, PAGES = Scenarios(), Scenarios()
NOTICE_TITLE = "Ilmoitus"


def to_another_host(case):
    elsewhere = case.web.new_host()
    elsewhere.pages["/closed"] = MAINTENANCE
    return redirect(elsewhere.url("/closed"))


BAD_ANSWERS = {
    "maintenance": lambda case: MAINTENANCE,
    "unknown notice": lambda case: UNKNOWN_NOTICE,
    "json": lambda case: JSON,
    "challenge": lambda case: CHALLENGE,
    "to a section": lambda case: redirect("/more/"),
    "to another article": lambda case: redirect(path(0)),
    "to another host": to_another_host,
}


def front_page(*numbers, after=""):
    return stories([0, *numbers]) | {"/": listing(map(path, numbers), after=after), "/more/": listing([path(0)])}


def stories_in(case):
    """Story 0 is where redirects lead, so it may or may not be stored. But no story is there twice, or another's."""
    for each in case.latest:
        assert each["title"] == NOTICE_TITLE or each["text_content"].startswith(paragraphs(each["title"])[0])
    assert len(set(case.titles)) == len(case.titles)
    return [title for title in case.titles if title != "Story 0"]


@NEWS.add_for(BAD_ANSWERS)
def an_article(case, answer):
    case.site.pages = front_page(1, 2)
    case.site.faults[path(2)] = answer(case)
    yield
    yield
    assert stories_in(case) == ["Story 1", "Story 2"]


@NEWS.add_for(BAD_ANSWERS | {"json sent as HTML": lambda case: JSON.body})
def page_2_of_an_article(case, answer):
    post = Post(1, day(1), [paragraphs(f"part {n}") for n in range(3)], has_picture=False)
    case.site.pages = front_page() | {post.path(n): post.html(n) for n in range(3)} | {"/": listing([post.path()])}
    case.site.faults[post.path(1)] = answer(case)
    yield
    assert not case.article(post.title)["complete"]
    yield
    assert (case.article(post.title)["text_content"], case.article(post.title)["complete"]) == (post.text, True)


@NEWS.add_for(BAD_ANSWERS)
def page_2_of_a_listing(case, answer):
    case.site.pages = front_page(3, after="<a rel='next' href='/page/2/'>Next page</a>") | stories([1, 2])
    case.site.pages["/page/2/"] = listing([path(2)], after="<a rel='next' href='/page/3/'>Next page</a>")
    case.site.pages["/page/3/"] = listing([path(1)])
    case.site.faults["/page/2/"] = answer(case)
    yield
    yield
    assert stories_in(case) == ["Story 1", "Story 2", "Story 3"]


@NEWS.add_for(BAD_ANSWERS)
def a_newly_linked_section(case, answer):
    case.site.pages = front_page(1, after="<a href='/harbour/'>Harbour</a>") | stories([2])
    case.site.pages["/harbour/"] = listing([path(2)])
    case.site.faults["/harbour/"] = answer(case)
    yield
    yield
    assert stories_in(case) == ["Story 1", "Story 2"]


@NEWS.add_for(BAD_ANSWERS)
def a_start_that_is_a_section(case, answer):
    case.starts = [case.site.url("/harbour/")]
    case.site.pages = stories([0, 1]) | {"/harbour/": listing([path(1)]), "/more/": listing([path(0)])}
    case.site.faults["/harbour/"] = answer(case)
    yield
    yield
    assert stories_in(case) == ["Story 1"]


@NEWS.add_for(
    {
        "long": f"<p>We are upgrading our site.</p>{''.join(f'<p>{each}</p>' for each in paragraphs('upgrade'))}",
        "dated": "<time datetime='2026-06-01'>1 June 2026</time><p>Our engineers are at work. Do come back soon.</p>",
    }
)
def a_start_that_gives_a_notice_which_is(case, text):
    case.starts, case.site.pages = [case.site.url(path(1))], front_page(1)
    case.site.faults[path(1)] = page("Works", f"<article><h1>Works</h1>{text}</article>")
    yield
    yield
    assert stories_in(case) == ["Story 1"]


@PAGES.add
def a_recheck_follows_a_page_to_another_host(case):
    case.starts, case.arguments, case.site.pages = [case.site.url(path(1))], {"recheck": "1d"}, stories([1])
    yield
    new = case.web.new_host()
    new.pages[path(1)] = article("Story 1", published=day(1), inside="<p>This report has a new home.</p>")
    case.site.pages[path(1)] = redirect(new.url(path(1)), 301)
    yield
    assert case.article("Story 1")["revision"] == 2


@PAGES.add_for(BAD_ANSWERS)
def a_url_of_the_pages_spider(case, answer):
    case.starts = [case.site.url(path(1))]
    case.site.pages = front_page(1)
    case.site.faults[path(1)] = answer(case)
    yield
    yield
    assert stories_in(case) == ["Story 1"]
    yield
    assert not case.site.asked


@PAGES.add
def a_page_that_is_what_it_seems_is_taken_in_the_end_and_then_left_alone(case):
    case.starts = [case.site.url("/404-example")]
    case.site.pages["/404-example"] = page("Page not found", "<h1>Page not found</h1><p>Here is our error page.</p>")
    for _ in range(3):
        assert not case.former_starts or not case.titles
        yield
    assert case.titles == ["Page not found"]


@NEWS.add
def a_notice_of_removal_in_a_new_articles_own_frame(case):
    post = Post(1, day(1), [paragraphs("whole")], has_picture=False)
    case.site.pages = {post.path(): post.html(), "/": listing([post.path()])}
    case.site.faults[post.path()] = post.html(body=EXPIRED * 3)
    yield
    yield
    assert case.article(post.title)["text_content"] == post.text


@NEWS.add
def a_teaser_is_completed_once_the_paywall_opens(case):
    case.site.pages = front_page(1)
    teaser = f"<p>{paragraphs('Story 1')[0]}</p><p class='paywall'>Subscribe to continue reading.</p>"
    case.site.faults[path(1)] = page("Story 1", f"<article><h1>Story 1</h1>{teaser}</article>")
    yield
    assert case.article("Story 1")["warnings"] == ["paywall"]
    yield
    assert case.article("Story 1")["text_content"].split("\n\n") == paragraphs("Story 1")


@NEWS.add_for({"503": Reply(status=503), "cut": cut, "a page": MAINTENANCE})
def a_picture_that_failed(case, answer):
    case.arguments = {"images": "download"}
    figure = '<p><img src="/view.svg" width="800" height="600" alt="A view"></p>'
    case.site.pages = front_page(1) | {path(1): article("Story 1", inside=figure), "/view.svg": picture("view")}
    case.site.faults["/view.svg"] = answer
    yield
    assert case.article("Story 1")["warnings"] == ["image_failed"]
    yield
    stored = case.article("Story 1")
    assert stored["warnings"] == [] and (case.folder / "archive" / stored["images"][0]["path"]).exists()
    assert "](../../../images/" in case.note_path("Story 1").read_text()


@NEWS.add
def the_etag_of_a_cut_feed_is_not_trusted(case):
    case.starts = [case.site.url("/feed")]
    whole = feed({"url": case.site.url(path(n)), "published": day(n)} for n in (2, 1)).body
    same_tag = {"ETag": '"1"'}
    case.site.pages = stories([1, 2]) | {
        "/feed": lambda h: Reply(status=304) if h.headers["If-None-Match"] else Reply(whole)
    }
    case.site.faults["/feed"] = Reply(whole[: whole.index("</entry>") + 30], headers=same_tag)
    yield
    yield
    assert stories_in(case) == ["Story 1", "Story 2"]


@NEWS.add
def a_sitemap_that_nothing_names_is_guessed_again(case):
    case.site.pages = front_page(1) | stories([2]) | {"/sitemap.xml": sitemap({case.site.url(path(2)): day(2)})}
    case.site.faults["/sitemap.xml"] = Reply(status=503)
    yield
    yield
    assert stories_in(case) == ["Story 1", "Story 2"]


@NEWS.add
def doubts_end_when_three_runs_agree(case):
    short = page("Thanks", "<h1>Thanks</h1><p>We raised enough for the new roof, and the builders come next week.</p>")
    links = [path(1), "/news/a-word-from-the-treasurer", "/news/our-old-address-of-story-two"]
    case.site.pages = stories([1, 2]) | {"/": listing(links), links[1]: short, links[2]: redirect(path(2))}
    for _ in range(3):
        yield
        assert set(links[1:]) <= set(case.site.asked) and case.titles == ["Story 1", "Story 2", "Thanks"]
    yield
    assert not set(links) & set(case.site.asked) and len(case.revisions) == 3


@NEWS.add
def old_urls_that_are_refused_keep_no_article_waiting(case):
    refused = [path(number) for number in range(100, 160)]
    case.site.pages = stories([1, 2]) | dict.fromkeys(refused, Reply(status=403)) | {"/": listing([*refused, path(1)])}
    yield
    assert case.titles == ["Story 1"]
    case.site.pages["/"] = listing([*refused, path(2), path(1)])
    yield
    asked = [each for each in case.site.asked if each.startswith("/news/")]
    assert case.titles == ["Story 1", "Story 2"] and asked.index(path(2)) < 12 and len(asked) < 40


@NEWS.add
def a_listing_is_read_past_known_pages_to_what_a_bad_night_hid(case):
    def publish(newest):
        case.site.pages = stories(range(1, newest + 1))
        for place, number in enumerate(range(newest, 0, -1), 1):
            pager = f"<a rel='next' href='/page/{place + 1}/'>Next page</a>" if number > 1 else ""
            case.site.pages[f"/page/{place}/" if place > 1 else "/"] = listing([path(number)], after=pager)

    publish(3)
    yield
    publish(5)
    case.site.faults["/page/2/"] = MAINTENANCE
    yield
    publish(6)
    yield
    assert case.titles == [f"Story {number}" for number in range(1, 7)]


@pytest.fixture(scope="module")
def failures(request, web, runner, tmp_path_factory):
    return {
        **play(selected(request, NEWS), web, runner, tmp_path_factory.mktemp("news")),
        **play(selected(request, PAGES), web, runner, tmp_path_factory.mktemp("pages"), spider="pages"),
    }


@pytest.mark.parametrize("name", NEWS | PAGES)
def test_scenario(name, failures):
    check(failures[name])
