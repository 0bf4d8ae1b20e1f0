"""The text, the pictures, the options, merged pages, and pages of awkward shapes."""

import subprocess
import sys
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, NoContentError, extract
from readable_crawler._extract import read_page
from readable_crawler.extraction.compose import compose
from readable_crawler.extraction.markdown import prefix_footnotes
from readable_crawler.extraction.page import Story
from readable_crawler.extraction.text import count_words
from tests.support.markdown import URL, extract_body, render
from tests.support.pages import article

FIGURE = '<figure><img src="/quay.jpg" alt="Quay" width="800" height="600"><figcaption>At dawn</figcaption></figure>'
VIDEO = '<p>Watch it.</p><iframe title="Launch" src="https://www.youtube.com/embed/EXAMPLE0001"></iframe>'
CITED = '<p>{0} was counted.<sup id="r1"><a href="#n1">1</a></sup></p>'
NOTE = '<ol class="footnotes"><li id="n1">By {0} hand. <a href="#r1">↩</a></li></ol>'


def test_text_has_a_line_for_each_item_and_row():
    text = extract_body(
        "<h2>Tides</h2><p>One<br>two</p><ul><li>Ebb<ul><li>Low</li></ul></li><li>Flood</li></ul>"
        "<table><tr><th>Day</th><th>Hour</th></tr><tr><td>Mon</td><td>6</td></tr></table><pre>a\n  b</pre>"
    ).text_content
    assert text == "Tides\n\nOne\ntwo\n\nEbb\nLow\nFlood\n\nDay\tHour\nMon\t6\n\na\n  b"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("10<sup>6</sup> litres of H<sub>2</sub>O on the 1<sup>st</sup>", "10⁶ litres of H2O on the 1st"),
        ("<ruby>漁港<rt>ぎょこう</rt></ruby>へ\n行く　山田", "漁港へ行く　山田"),
        ("har<wbr>bour&nbsp;wall", "harbour wall"),
        ('<span class="kicker">Weather</span><span>Gales due</span>', "Weather Gales due"),
        ('<span class="a">Mc</span><span>Adam</span> and <a href="/a">tid</a><a href="/b">es</a>', "McAdam and tides"),
        ("<x-line>one</x-line><x-line>two</x-line>", "one\n\ntwo"),
        ("<p><span>un</span><x-part>broken</x-part></p>", "unbroken"),
        ('<span style="display:block">one</span><span>two</span>', "one\n\ntwo"),
        ('<div style="white-space:pre-wrap">one\ntwo</div>', "one\ntwo"),
        (CITED.format("It") + NOTE.format("one"), "It was counted.[1]\n\n[1] By one hand."),
        ("<p>Words.</p>" + FIGURE, "Words."),
        (FIGURE, "At dawn"),
        (VIDEO, "Watch it."),
    ],
)
def test_text(body, text):
    result = extract_body(body)
    assert (result.text_content, result.length) == (text, len(text))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It's a well-known fact — 3.5 m, no less.", 8),
        ("港口今天开放。", 6),
        ("朝市はiPhone 15で予約、できる", 11),
        ("항구가 오늘 열린다", 3),
        ("ท่าเรือเปิดวันนี้", 4),
        ("बंदरगाह आज खुला", 3),
        ("", 0),
    ],
)
def test_word_count(text, count):
    assert count_words(text) == count


@given(st.text("ab1é-'_.“€ \n\t\xa0\u2003"))
def test_a_word_is_whatever_stands_between_spaces_and_has_a_letter_or_digit(text):
    assert count_words(text) == sum(any(map(str.isalnum, token)) for token in text.split())


def test_a_sidenote_is_repaired_as_the_text_is():
    styled = """<span style="font-style:italic">Tides</span>, 10<span style="vertical-align:super">3</span>
        m<span style="position:absolute;left:-9999px">unseen</span>."""
    html = extract_body(f'<p>It rose.<span class="sidenote">See {styled}</span></p>').content_html
    assert "See <em>Tides</em>, 10<sup>3</sup> m." in html


def test_images_have_their_alt_and_caption():
    [image] = extract_body("<p>Words.</p>" + FIGURE).images
    assert (image.url, image.alt, image.caption) == ("https://example.com/quay.jpg", "Quay", "At dawn")


@pytest.mark.parametrize("html", ["", "<p> </p>", "<script>run()</script><hr>"])
def test_a_page_with_nothing_is_refused(html):
    with pytest.raises(NoContentError):
        extract(html)


def test_markdown_option():
    assert extract_body("<p><b>Open</b></p>", markdown=False).content_markdown is None
    assert extract_body("<p><b>Open</b></p>", markdown=True).content_markdown == "**Open**"


def test_markdownify_is_imported_only_for_markdown():
    code = """
import sys, readable_crawler as r
for markdown in False, True:
    r.extract("<p>Open", r.ExtractOptions(markdown=markdown, content_selector="body"))
    print(len({"bs4", "markdownify"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["0", "2"]


def test_a_joined_article_is_titled_without_a_page_number():
    options = ExtractOptions()
    pages = [
        replace(read_page(article("Count", seed=fish), f"{URL}/{fish}", options), title=f"Count ({number}/2)")
        for number, fish in enumerate(("cod", "ling"), 1)
    ]
    assert compose(Story(pages), options).title == "Count"
    assert compose(Story(pages[:1]), options).title == "Count (1/2)"


def test_standardize_option():
    body = (
        '<div class="admonition tip" onclick="run()"><p>Bring <b>oil</b>.</p></div><p>And <a href="/rope">rope</a>.</p>'
    )
    repaired, as_found = extract_body(body), extract_body(body, standardize=False)
    assert repaired.content_html.startswith('<blockquote data-callout="tip"><p>Bring <strong>oil</strong>.')
    assert "<div><p>Bring <b>oil</b>.</p></div>" in as_found.content_html
    assert as_found.content_markdown == "Bring **oil**.\n\nAnd [rope](https://example.com/rope)."


@pytest.mark.parametrize(
    ("body", "url"),
    [
        (VIDEO, "https://www.youtube.com/watch?v=EXAMPLE0001"),
        (
            '<p>Watch it.</p><blockquote class="twitter-tweet"><p>Launch</p>'
            '<a href="https://x.com/example_office_00/status/1?s=20">4 May</a></blockquote>',
            "https://x.com/example_office_00/status/1",
        ),
        (
            '<p>Watch it.</p><a class="link-card" href="https://example.org/a"><div class="title">Launch</div></a>',
            "https://example.org/a",
        ),
    ],
)
def test_decode_embeds_as_urls_option(body, url):
    linked, plain = extract_body(body), extract_body(body, decode_embeds_as_urls=True)
    assert "Launch" in linked.content_markdown
    assert f"]({url})" in linked.content_markdown
    assert plain.content_markdown == plain.text_content == f"Watch it.\n\n{url}"


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("body", ["<p>Words.</p>" + FIGURE, FIGURE])
def test_include_images_option(body, standardize):
    shown = extract_body(body, standardize=standardize)
    hidden = extract_body(body, standardize=standardize, include_images=False)
    assert "quay.jpg" in shown.content_html
    assert "quay.jpg" not in hidden.content_html + hidden.content_markdown
    assert (hidden.images, hidden.text_content) == ([], shown.text_content)


def test_notes_are_fetched_from_outside_the_content():
    html = article("Fish count", inside=CITED.format("Cod"), after=f"<footer>{NOTE.format('one')}</footer>")
    result = extract(html, ExtractOptions(markdown=True, content_selector=".body"), url=URL)
    assert result.content_markdown.endswith("Cod was counted.[^1]\n\n[^1]: By one hand.")


def test_long_small_print_is_fetched_but_stays_out_of_the_text():
    note = NOTE.format("a very careful " * 120)
    html = article("Fish count", inside=CITED.format("Cod"), after=f"<footer>{note}</footer>")
    result = extract(html, ExtractOptions(markdown=True, content_selector=".body"), url=URL)
    assert "[^1]: By a very careful" in result.content_markdown
    assert result.text_content.endswith("Cod was counted.[1]")


def test_single_dollars_are_formulas_on_a_page_that_typesets_them():
    body = "<p>Let $a*b$ be the area, at $5 or $6 each.</p>"
    assert "data-math" not in extract_body(body).content_html
    assert extract_body(body, head='<script src="/mathjax.js"></script>').content_html.count("data-math") == 1


def test_merged_pages_keep_their_notes_apart_and_the_story_unchanged():
    options = ExtractOptions(markdown=True, content_selector=".body")
    pages = [
        read_page(article("Count", seed=fish, inside=(CITED + NOTE).format(fish)), f"{URL}/{fish}", options)
        for fish in ("cod", "ling")
    ]
    story = Story([pages[0], replace(pages[1], needs_rendering=True)], complete=False, warnings=["page_failed"])
    before = deepcopy(story)
    result = compose(story, options)
    assert "cod was counted.[^1]" in result.content_markdown
    assert result.content_markdown.endswith("ling was counted.[^2]\n\n[^1]: By cod hand.\n\n[^2]: By ling hand.")
    html = render(result.content_html)
    assert html.css("li::attr(id)").getall() == ["n1", "n1-2"]
    assert html.css("sup a::attr(href)").getall() == ["#n1", "#n1-2"]
    assert (result.complete, result.warnings) == (False, ["page_failed", "needs_rendering"])
    assert story == before


def test_prefixing_footnotes_leaves_code_and_text_alone():
    code = "<p><code>[^1]</code> and [^1]</p><ul><li><pre>[^1]</pre></li></ul>"
    markdown = extract_body(code + CITED.format("Cod") + NOTE.format("one")).content_markdown
    prefixed = prefix_footnotes(markdown, "a1")
    assert prefixed == markdown.replace(".[^1]", ".[^a1-1]").replace("[^1]:", "[^a1-1]:") != markdown


@pytest.mark.parametrize(
    "opening",
    ["<blockquote>", "<ul><li>", "<b><i>", "<table><tr><td>", "<div class=admonition>", "<math><mrow>", "<pre><span>"],
)
@pytest.mark.parametrize("standardize", [True, False])
def test_deep_nesting_keeps_every_word(opening, standardize):
    depth = 1900 // opening.count("<")
    result = extract_body(f"{opening}7 " * depth, standardize=standardize)
    assert result.text_content.count("7") == result.content_markdown.count("7") == depth


def test_huge_spans_do_not_multiply_the_output():
    wide = "<th colspan=1000 rowspan=9999>a</th>" * 300
    body = f"<table><tr>{wide}</tr>{'<tr><td colspan=99999999999>b</td><td>c</td></tr>' * 300}</table>"
    markdown = extract_body(body).content_markdown
    assert len(markdown) < len(body)
    assert (markdown.count("a"), markdown.count("b")) == (300, 300)
