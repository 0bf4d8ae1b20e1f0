"""The tree is the one that a browser builds, and hostile markup stays cheap."""

import gc

import pytest
import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from readable_crawler import ExtractOptions, LimitError, extract
from readable_crawler.extraction.parsing import MAX_ATTRIBUTES, parse_html
from tests.support.pages import page, paragraphs

FIRST, *REST = paragraphs("parsing", 4)
MARKUP = (
    '<p>|</p>|<b>|</b>|<a href="?a=1&b">|<table>|<td>|<svg>|</svg>|<math>|<o:p>|<li>|<h2>|<embed>|</html>|<a"b>|<a:>|'
    '<x:y xmlns:x="u" x:z=1>|<i xmlns="">|<i @a="b" xml:id="1" xml:space=x>|<!--|-->|<?a|<script>|</script>|'
    '&amp;|&lt;|&nbsp;|]]>|<![CDATA[| xmlns="u"|word |語|"|>'
)


def story(middle):
    rest = "".join(f"<p>{text}</p>" for text in REST)
    return page("A story", f"<article><h1>A story</h1><p>{FIRST}</p>{middle}{rest}</article>")


@pytest.mark.parametrize(
    "markup",
    [
        '<embed src="plan.pdf">',
        '<svg viewBox="0 0 9 9"><path d="M0 0">',
        "<math><mi>x",
        '<noscript><iframe src="/count"/></noscript>',
        "</body></html>",
        "<table><tr><td>A cell</td></tr><div></table>",
        "<p " + " ".join(f"a{number}" for number in range(45_000)) + ">Crowded.</p>",
    ],
    ids=lambda markup: markup[:12],
)
def test_the_article_goes_on_after_markup_that_a_browser_reads(markup):
    text = extract(story(markup)).text_content
    assert all(paragraph in text for paragraph in (FIRST, *REST))


def test_self_closed_elements_of_xhtml_are_empty():
    html = '<?xml version="1.0"?>' + story('<script src="a.js"/><iframe src="/a" />')
    assert REST[-1] in extract(html).text_content


def test_names_have_no_namespace_and_text_keeps_its_xmlns():
    root = parse_html(
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:o="urn:o" xml:lang="de"><o:p></o:p>'
        '<svg><use xlink:href="#a"/></svg><code>&lt;a xmlns="urn:b"&gt;</code>'
    )
    assert [element.tag for element in root.iter()] == ["html", "head", "body", "o:p", "svg", "use", "code"]
    assert (root.get("lang"), root.find(".//use").get("xlink:href")) == ("de", "#a")
    assert root.text_content() == '<a xmlns="urn:b">'


def test_an_element_keeps_its_first_attributes():
    root = parse_html("<p class=lead " + " ".join(f"a{number}" for number in range(1000)) + ">")
    assert (len(root.find(".//p").keys()), root.find(".//p").get("class")) == (MAX_ATTRIBUTES, "lead")


def test_structure_survives_below_the_depth_at_which_browsers_flatten():
    inner = f"<p>{FIRST}&#1;</p><script>secret()</script><h2>A heading</h2><p>{REST[0]}</p>"
    markdown = extract("<div>" * 1500 + inner, ExtractOptions(markdown=True)).content_markdown
    assert FIRST in markdown and f"\n\n{REST[0]}" in markdown and "secret" not in markdown


def test_elements_that_the_parser_repeats_count_toward_the_limit():
    with pytest.raises(LimitError, match="elements"):
        extract("".join(f"<p><b id={number}>a" for number in range(40_000)))


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from(MARKUP.split("|")), max_size=25).map("".join))
def test_no_text_is_lost_on_the_way_to_lxml(html):
    assert etree.tostring(parse_html(html), method="text", encoding="unicode") == turbohtml.parse(html).root.text


def test_the_garbage_collector_stays_on_while_a_page_is_read(monkeypatch):
    monkeypatch.setattr(gc, "disable", lambda: pytest.fail("extract() turned off its caller's collector"))
    assert FIRST in extract(story(""), ExtractOptions(markdown=True)).text_content
