"""Each text option changes the result as it says."""

import pytest
from parsel import Selector

from readable_crawler import ExtractOptions, extract
from tests.support.pages import article, page, paragraphs

TITLE = "A new ramp for the ferry"
ONE, TWO, THREE, FOUR = paragraphs("options")
EXTRA = "The pilots, who were not asked, say that the old ramp would have lasted for another ten years."


def text_of(html, **options):
    return extract(html, ExtractOptions(**options)).text_content


def with_middle(middle):
    return page(TITLE, f"<article><h1>{TITLE}</h1><p>{ONE}</p><p>{TWO}</p>{middle}<p>{THREE}</p></article>")


@pytest.mark.parametrize(
    ("option", "middle", "words"),
    [
        ("remove_hidden_elements", f"<p hidden>{EXTRA}</p>", EXTRA),
        ("remove_hidden_elements", f"<div style='display:none'>{EXTRA}</div>", EXTRA),
        ("remove_hidden_elements", f"<p>{FOUR} <span class='sr-only'>Unseen words</span></p>", "Unseen words"),
        ("remove_exact_selectors", f"<p class='advertisement'>{EXTRA}</p>", EXTRA),
        ("remove_exact_selectors", f"<div class='ad'><p>{EXTRA}</p></div>", EXTRA),
        ("remove_exact_selectors", f"<nav>{EXTRA}</nav>", EXTRA),
        ("remove_partial_selectors", "<div class='inline-promo-box'>Tickets are on sale.</div>", "Tickets"),
        ("remove_low_scoring", "<div><a href='/a'>Read more</a> | <a href='/b'>Print</a></div>", "Print"),
    ],
)
def test_a_removal_can_be_turned_off(option, middle, words):
    html = with_middle(middle)
    assert words not in text_of(html)
    lenient = text_of(html, **{option: False})
    assert words in lenient
    assert ONE in lenient
    assert "Front page" not in lenient


@pytest.mark.parametrize("selector", ["aside p", "//aside/p", "(//aside)[1]"])
def test_a_content_selector_overrides_detection(selector):
    html = article(TITLE, after="<aside><p>First note.</p><p>Second<span hidden> secret</span> note.</p></aside>")
    found = extract(html, ExtractOptions(content_selector=selector))
    assert found.text_content.split() == ["First", "note.", "Second", "note."]
    assert "selector_missed" not in found.warnings


def test_a_selected_element_is_kept_even_if_hidden():
    assert text_of(article(TITLE, after="<div id='x' hidden>A note.</div>"), content_selector="#x") == "A note."


def test_a_content_selector_that_misses_falls_back_with_a_warning():
    found = extract(article(TITLE), ExtractOptions(content_selector="#nothing"))
    assert found.text_content == text_of(article(TITLE))
    assert "selector_missed" in found.warnings


def test_a_short_result_is_retried_with_removals_relaxed():
    parts = "".join(f"<p class='ad'>{text}</p>" for text in (ONE, TWO, THREE))
    html = page(TITLE, f"<article><h1>{TITLE}</h1><p>{EXTRA}</p>{parts}</article>")
    strict = extract(html, ExtractOptions(min_output_text=0, debug=True))
    lenient = extract(html, ExtractOptions(debug=True))
    assert (strict.text_content, strict.debug.retries) == (EXTRA, 0)
    assert lenient.debug.retries == 1
    assert all(text in lenient.text_content for text in (EXTRA, ONE, TWO, THREE))


TWO_PARTS = page(
    TITLE,
    f"<h1>{TITLE}</h1><div id='story'><div id='long'><p>{ONE}</p><p>{TWO}</p><p>{THREE}</p></div>"
    f"<div id='short'><p>{FOUR}</p><p>{EXTRA}</p><div><a href='/p'>Print</a></div></div></div>",
)


def test_sibling_score_ratio_decides_which_siblings_win_too():
    assert "Print" in text_of(TWO_PARTS, remove_low_scoring=False)
    assert "Print" not in text_of(TWO_PARTS, remove_low_scoring=False, sibling_score_ratio=0.9)


def test_min_candidate_text_decides_which_containers_get_votes():
    usual = extract(TWO_PARTS, ExtractOptions(debug=True))
    demanding = extract(TWO_PARTS, ExtractOptions(debug=True, min_candidate_text=1000))
    assert (usual.debug.container, demanding.debug.container) == ("div#long", "div#story")
    assert demanding.score > usual.score
    assert text_of(TWO_PARTS, min_candidate_text=10**6) == usual.text_content


def test_debug_names_each_removal_so_that_a_rule_can_use_it():
    middle = (
        "<div class='ad'>Cheap sofas</div><p id='draft' hidden>Draft words</p>"
        f"<div class='big-promo'>Win a prize</div><p>{FOUR}<i class='sr-only'>Unseen words</i></p>"
    )
    html = with_middle(middle)
    removals = extract(html, ExtractOptions(debug=True)).debug.removals
    reasons = {removal.text: removal.reason for removal in removals}
    assert reasons[TITLE] == "title"
    assert reasons["Cheap sofas"] == "exact_selector"
    assert reasons["Win a prize"] == "partial_selector"
    assert reasons["Draft words"] == reasons["Unseen words"] == "hidden"
    assert reasons["All rights reserved by the Courier trust"].startswith("outside_content (0.0")
    for removal in removals:
        assert removal.text in Selector(html).css(removal.selector).xpath("string()").getall()
    assert extract(html).debug is None
