"""The downloads that one article needs, decided without a network."""

from readable_crawler import ExtractOptions
from readable_crawler.extraction.analyse import analyse
from readable_crawler.fetching.errors import BrowserError, FetchError
from readable_crawler.fetching.plan import Download, FetchPlan
from readable_crawler.fetching.render_policy import RenderPolicy
from tests.support.browsers import scripted_article
from tests.support.pages import article

URL, SECOND = "https://example.com/story", "https://example.com/story?page=2"
PAGER = '<div class="pagination"><a href="/story?page=2" rel="next">Next page</a></div>'


def page(html, url=URL):
    return analyse(html, url, ExtractOptions())


def plan_for(mode, url=URL):
    return FetchPlan(url, ExtractOptions(), mode, RenderPolicy())


def test_a_scripted_page_is_rendered_at_its_final_url_and_its_next_page_starts_in_the_browser():
    plan = plan_for("auto", "https://example.com/old#/route")
    plan.add(page(scripted_article("Story")))
    assert (plan.wanted, plan.first_page) == (Download(f"{URL}#/route", in_browser=True), None)
    plan.add(rendered := page(article("Story", seed=1, after=PAGER)))
    assert (plan.wanted, plan.first_page) == (Download(SECOND, in_browser=True), rendered)

    assert not plan.fail(BrowserError("crashed"))
    assert plan.wanted == Download(SECOND, in_browser=False)
    plan.add(page(article("Story", seed=2), SECOND))
    assert (plan.wanted, len(plan.story().pages), plan.story().complete) == (None, 2, True)


def test_the_plain_page_stands_in_when_rendering_fails():
    plan = plan_for("auto")
    plan.add(plain := page(scripted_article("Story")))
    assert not plan.fail(FetchError("HTTP 403", 403))
    assert (plan.wanted, plan.first_page, plain.needs_rendering) == (None, plain, True)


def test_with_render_always_a_browser_error_loses_the_page():
    plan = plan_for("always")
    assert plan.fail(BrowserError("crashed"))
    assert (plan.wanted, plan.first_page) == (None, None)


def test_a_lost_later_page_leaves_the_story_incomplete():
    plan = plan_for("never")
    plan.add(page(article("Story", after=PAGER)))
    assert plan.fail(FetchError("HTTP 500", 500))
    assert (plan.wanted, plan.story().complete, plan.story().next_page_url) == (None, False, SECOND)
