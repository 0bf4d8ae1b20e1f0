"""A body that a page holds only as data for its scripts."""

import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, extract
from readable_crawler.extraction.script_body.data import read_value
from readable_crawler.extraction.script_body.rich_text import RichTextWriter
from tests.support.pages import article, page, paragraphs

TITLE, URL = "The tide gauge is back", "https://example.com/news/tide-gauge/"
TEXTS, OTHER = paragraphs("script body", 3), paragraphs("another story", 5)
HTML, OTHER_HTML = ("".join(f"<p>{text}</p>" for text in each) for each in (TEXTS, OTHER))
MARKDOWN = f"{TEXTS[0]}\n\n## Results\n\n- One\n- Two\n\n![The gauge](/gauge.jpg)\n\n```\na < b\n```"
RELATED = [{"title": "Another story", "slug": "another", "content": OTHER_HTML}]


def as_json(data):
    return f'<script type="application/json">{json.dumps(data).replace("<", chr(92) + "u003c")}</script>'


def post(body, key="body"):
    return as_json({"props": {"post": {"title": TITLE, key: body, "excerpt": OTHER[0], "related": RELATED}}})


def shell(data):
    return page(TITLE, f"<h1>{TITLE}</h1><div id=text></div>") + data


def nodes(make):
    return [make(text) for text in TEXTS]


SHAPES = {
    "HTML": post(HTML, "contentHtml"),
    "plain text": post("\n\n".join(TEXTS), "article_text"),
    "strings": post(TEXTS, "paragraphs"),
    "typed blocks": post([*nodes(lambda text: {"type": "text", "content": text}), {"type": "ad", "text": "Buy."}]),
    "blocks with data": post({"blocks": nodes(lambda text: {"type": "paragraph", "data": {"text": text}})}),
    "spans": post(
        nodes(lambda text: {"_type": "block", "style": "normal", "children": [{"text": text[:9]}, {"text": text[9:]}]})
    ),
    "a document": post(
        {"nodeType": "document", "content": nodes(lambda text: {"nodeType": "paragraph", "content": [{"value": text}]})}
    ),
    "rendered fields": as_json([*RELATED, {"title": {"rendered": TITLE}, "content": {"rendered": HTML}}]),
    "front matter": as_json({"page": {"frontmatter": {"title": TITLE}, "html": HTML}, "posts": RELATED}),
    "flattened": as_json([["Reactive", 1], {"story": 2, "self": 1}, {"headline": 3, "body": 4}, TITLE, HTML]),
    "JSON in JSON": as_json({"status": 200, "body": json.dumps({"title": TITLE, "content": HTML})}),
    "an assignment": f"<script>window.STATE = {json.dumps({'title': TITLE, 'body': HTML})}; start()</script>",
    "JSON.parse": f"<script>let s = JSON.parse({json.dumps(json.dumps({'title': TITLE, 'body': HTML}))})</script>",
    "a literal": f"<script>app({{id: 7, open: !0, story: {{title: '{TITLE}', /* a */ html: `{HTML}`,}}}})</script>",
    "an attribute": f'<div data-page="{escape(json.dumps({"post": {"title": TITLE, "body": HTML}}))}"></div>',
    "no title": as_json({"articleBody": HTML, "cookieBanner": {"text": OTHER_HTML}}),
}


@pytest.mark.parametrize("data", SHAPES.values(), ids=SHAPES)
def test_the_body_is_found_in_each_shape_of_data(data):
    result = extract(shell(data), url=URL)
    assert (result.title, result.text_content.split("\n\n"), result.warnings) == (TITLE, TEXTS, [])


def test_a_bare_shell_gets_the_story_that_its_url_names():
    texts = ["港の潮位計が九年ぶりに動き出した。修理は町の時計店が引き受け、部品は高校の実習室で作られた。" * 2] * 2
    data = as_json({"entries": [*RELATED, {"slug": "tide-gauge", "title": "潮位計が復活", "body": texts}]})
    result = extract(f"<title>App</title><div id=app></div><script src=/app.js></script>{data}", url=URL)
    assert (result.title, result.text_content.split("\n\n"), result.metadata.language) == ("潮位計が復活", texts, "ja")


@pytest.mark.parametrize(
    "body",
    [
        [
            {"type": "paragraph", "text": TEXTS[0]},
            {"type": "heading", "level": 2, "text": "Results"},
            {"type": "list", "items": ["One", "Two"]},
            {"type": "image", "url": "/gauge.jpg", "alt": "The gauge"},
            {"type": "code", "code": "a < b"},
        ],
        MARKDOWN,
    ],
    ids=["blocks", "Markdown"],
)
def test_structure_and_pictures_are_kept(body):
    markdown = extract(shell(post(body)), ExtractOptions(markdown=True), url=URL).content_markdown
    assert markdown == MARKDOWN.replace("/gauge", "https://example.com/gauge")


@pytest.mark.parametrize(
    "html",
    [
        shell(as_json({"posts": RELATED * 2})),
        shell(as_json({"title": TITLE, "content": RELATED})),
        shell(as_json({"title": TITLE, "summaryText": OTHER_HTML, "comments": [{"body": OTHER_HTML}]})),
        shell(as_json({"text": f"a {{ content: '{OTHER[0]}' }}\n" * 4})),
        article(TITLE, after=as_json({"body": OTHER_HTML})),
    ],
    ids=["other stories", "an index", "a summary and comments", "a style sheet", "a page that shows its body"],
)
def test_other_data_is_not_taken_for_the_body(html):
    assert OTHER[0] not in extract(html, url=URL).text_content


def test_a_standfirst_that_the_page_shows_stays_above_the_body():
    html = page(TITLE, f"<h1>{TITLE}</h1><p>{OTHER[1]}</p><div><p>{TEXTS[0][:150]}…</p></div>") + post(HTML)
    assert extract(html, url=URL).text_content.split("\n\n") == [OTHER[1], *TEXTS]


def test_markup_in_the_data_is_sanitized():
    result = extract(shell(post(HTML + "<script>run()</script><p onclick=run()>End.</p>")), url=URL)
    assert result.text_content.endswith("End.") and "run()" not in result.content_html


def test_data_that_names_one_node_again_and_again_stays_small():
    flattened = [{"children": 1}]
    for level in range(1, 40):
        flattened.append([level + 1] * 10)
    assert len(RichTextWriter().write(read_value(json.dumps([*flattened, "word"])))) < 5 * 2**20


KEYS = st.sampled_from(["type", "text", "children", "data", "title", "level", "url", "items", "style", "file"])
WORDS = st.sampled_from(["list", "image", "heading", "code", "link", "paragraph", "<b>", "\ud800", "\x01", TEXTS[0]])
VALUES = st.recursive(WORDS | st.integers(0, 3) | st.none(), lambda each: st.lists(each) | st.dictionaries(KEYS, each))


@settings(max_examples=40, derandomize=True)
@given(VALUES)
def test_any_blocks_can_be_written(body):
    assert isinstance(RichTextWriter().write(body), str)


@settings(max_examples=40, derandomize=True)
@given(st.dictionaries(st.text("ab", min_size=1), st.text() | st.lists(st.text()), max_size=4))
def test_json_inside_code_is_read_as_json_is(value):
    assert read_value(f"state = {json.dumps(value)};") == {"state": value}


PICTURE = '<figure><img src="/{0}.jpg" width="900" height="600"><figcaption>The {0} at dawn</figcaption></figure>'


@pytest.mark.parametrize("in_data", ["", PICTURE.format("pier")])
def test_the_lead_picture_that_the_page_shows_is_kept_once(in_data):
    shown = page(TITLE, f"<article><h1>{TITLE}</h1>{PICTURE.format('pier')}<div id=text></div></article>")
    found = extract(shown + post(in_data + HTML), url=URL)
    assert [(each.url, each.caption) for each in found.images] == [("https://example.com/pier.jpg", "The pier at dawn")]
    assert found.text_content == "\n\n".join(TEXTS)


@pytest.mark.parametrize(
    ("pictures", "data"),
    [
        ("", {"loginContent": OTHER_HTML}),
        ("", {"content": escape(escape(OTHER_HTML.replace("</p>", "</p>\n\n")))}),
        (PICTURE.format("pier") + PICTURE.format("quay"), {"content": OTHER_HTML}),
    ],
)
def test_text_that_nothing_ties_to_the_page_does_not_replace_a_short_post(pictures, data):
    line = "The gauge went back on the pier this morning."
    shown = page(TITLE, f"<article><h1>{TITLE}</h1><p>{line}</p>{pictures}</article>")
    assert extract(shown + as_json(data), url=URL).text_content == line
