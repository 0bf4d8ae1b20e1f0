"""The facts about an element that every stage asks for: whether it is hidden, its class words, its text's length."""

import pytest

from readable_crawler import extract
from readable_crawler.extraction.class_words import name_words
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.length import text_length
from readable_crawler.extraction.visibility import Hidden, find_hidden, why_hidden

PROSE = "<p>The ferry left the harbour at six, an hour late, with the first of the season's sheep on board.</p>" * 4


@pytest.mark.parametrize(
    ("attributes", "reason"),
    [
        ("hidden", Hidden.NOT_DISPLAYED),
        ("hidden='until-found'", None),
        ("style='DISPLAY: None'", Hidden.NOT_DISPLAYED),
        ("style='backface-visibility: hidden'", None),
        ("class='note d-none'", Hidden.NOT_DISPLAYED),
        ("class='d-none d-md-block'", None),
        ("class='hidden lg:flex'", None),
        ("class='overflow-hidden'", None),
        ("class='u-visually-hidden' hidden", Hidden.SCREEN_READER_ONLY),
        ("class='md:sr-only not-sr-only'", None),
        ("style='opacity:0'", Hidden.TRANSPARENT),
        ("style='opacity:0.8'", None),
        ("style='position:absolute;left:-9999px'", Hidden.OFF_SCREEN),
        ("aria-hidden='true'", Hidden.ARIA_HIDDEN),
        ("aria-hidden='true' style='display:none'", Hidden.NOT_DISPLAYED),
    ],
)
def test_an_element_and_the_whole_page_give_the_same_reason(attributes, reason):
    outline = parse(f"<div {attributes}>Words</div>", None).outline
    [number] = outline.places("div")
    assert why_hidden(outline.elements[number]) is reason
    assert dict(find_hidden(outline)) == ({number: reason} if reason else {})


def test_only_a_closed_dialog_is_hidden():
    outline = parse("<dialog>Closed</dialog><dialog open>Open</dialog>", None).outline
    assert [outline.elements[number].text for number, _ in find_hidden(outline)] == ["Closed"]


@pytest.mark.parametrize("hiding", ["class='d-none'", "class='display-none'", "hidden", "style='display:none'"])
def test_the_title_the_text_and_the_pictures_agree_on_what_is_hidden(hiding):
    picture = "<img src='https://example.com/secret.jpg' width='800' height='600'>"
    article = extract(
        f"<article><h1>Sheep take the ferry<span {hiding}> secret</span></h1>{PROSE}"
        f"<div {hiding}><p>A secret line.</p>{picture}</div>{PROSE.replace('six', 'ten')}</article>"
    )
    assert article.title == "Sheep take the ferry"
    assert "secret" not in article.content_html


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("postMeta__date", "post meta date"),
        ("HTMLContent", "html content"),
        ("col2left", "col left"),
        ("content-with-sidebar", "content"),
        ("has-sidebar", ""),
        ("md:flex", ""),
        ("css-1ad3x", "css"),
    ],
)
def test_class_words(name, words):
    assert name_words(name) == tuple(words.split())


def test_only_chinese_japanese_and_korean_characters_count_extra():
    assert [text_length(text) for text in ("ferry", "паром", "Fähre", "渡轮", "フェリー", "배")] == [5, 5, 5, 6, 12, 3]
