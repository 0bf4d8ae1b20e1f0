from readable_crawler import ExtractOptions
from readable_crawler.extraction.analyse import analyse
from readable_crawler.extraction.page import PageKind
from readable_crawler.fetching.render_policy import RenderPolicy
from tests.support.browsers import scripted_article
from tests.support.pages import article, listing

URL, SAME_SITE, OTHER_SITE = "https://example.com/a", "https://www.example.com/b", "https://example.org/a"


def page(html, **changes):
    analysed = analyse(html, URL, ExtractOptions(), navigation=True)
    for name, value in changes.items():
        setattr(analysed, name, value)
    return analysed


def test_modes():
    policy, empty, whole = RenderPolicy(), page(scripted_article("A")), page(article("A"))
    modes = ("auto", "always", "never")
    assert [policy.starts_in_browser(URL, mode) for mode in modes] == [False, True, False]
    assert [policy.should_render(empty, mode) for mode in modes] == [True, False, False]
    assert not policy.should_render(whole, "auto")


def test_a_site_that_rendering_helped_starts_in_the_browser_until_there_is_none():
    for html in (article("A"), listing([f"/2026/03/story-number-{n}" for n in range(6)])):
        policy, rendered = RenderPolicy(), page(html)
        assert policy.choose(page(scripted_article("A")), rendered) is rendered
        assert [policy.starts_in_browser(url, "auto") for url in (SAME_SITE, OTHER_SITE)] == [True, False]
    policy.browser_missing(Exception("none here"))
    assert not policy.starts_in_browser(SAME_SITE, "auto")
    assert not policy.should_render(page(scripted_article("A")), "auto")


def test_a_browser_that_adds_nothing_is_not_used_for_the_whole_site():
    policy = RenderPolicy()
    chosen = policy.choose(page(article("A"), needs_rendering=True), page(article("A"), needs_rendering=True))
    assert not chosen.needs_rendering
    assert not policy.starts_in_browser(SAME_SITE, "auto")


def test_the_plain_page_and_its_warning_stay_if_the_browser_failed_or_was_turned_away():
    policy, plain = RenderPolicy(), page(article("A"), needs_rendering=True)
    for rendered in (None, page(article("B", inside="<p>More.</p>" * 400), kind=PageKind.CHALLENGE)):
        assert policy.choose(plain, rendered) is plain
        assert plain.needs_rendering
    assert not policy.starts_in_browser(SAME_SITE, "auto")
