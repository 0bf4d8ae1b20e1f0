"""Whatever the page, its Markdown renders back to the same words, and no output can run anything."""

import re
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parsel import Selector

from benchmarks.fidelity import differences
from readable_crawler import ExtractOptions, NoContentError, extract
from readable_crawler.extraction.markdown import escape_text
from tests.support.markdown import URL, extract_body, render

PIECES = [
    *"*_`~$[]()<>&!#+-=|\\:^.\"'",
    *("**", "__", "~~", "```", "1.", "2)", "---", "](", "[^1]", "[x]", "&amp;", "<b>", "<a@b.c>", "\\(", "$$"),
    *("tide", "Quay", "7", "港", "。", "「", "」", "€", "é", " ", " ", " ", " ", "\n", "\xa0", "\u3000"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
INLINE = ["b", "i", "s", "code", "span", "sup", "mark", "u", "a href='/a(b'", "a href='/c d'"]
BLOCKS = ["p", "div", "h2", "blockquote", "ul", "ol", "ol start=0", "li", "pre", "dl", "dt", "dd", "details", "summary"]
BLOCKS += ["figure", "figcaption", "div class=admonition", "table", "tr", "td", "th colspan=2", "td rowspan=2"]
TABLE = "<table><tr><th>a</th><th>b</th></tr><tr><td>c</td><td>{}</td></tr></table>"


def markup(wrappers, leaves):
    def wrapped(inner):
        return st.tuples(st.sampled_from(wrappers), st.lists(inner, max_size=4)).map(
            lambda pair: pair[0].replace("{}", "".join(pair[1]))
        )

    return st.lists(st.recursive(leaves, wrapped, max_leaves=8), min_size=1, max_size=4).map("".join)


def elements(tags):
    return [f"<{tag}>{{}}</{tag.split()[0]}>" for tag in tags]


LEAVES = st.one_of(TEXTS.map(escape), TEXTS.map(escape), st.sampled_from(["<br>", "word", " "]))


def shown(selector):
    return " ".join(selector.xpath("string()").get().split())


@settings(max_examples=80)
@given(markup(elements(INLINE), LEAVES))
def test_a_paragraph_renders_to_the_same_characters_and_formatting(body):
    article = extract_body(f"<p>{body}</p><p>end</p>")
    if "data-math" in article.content_html:
        return  # this renderer knows no formulas
    html = Selector(text=article.content_html.replace("<br>", " "))
    rendered = render(article.content_markdown)
    assert shown(rendered) == shown(html)
    for tag in ("p", "strong", "em", "del, s", "code", "a", "sup", "br", "ul, ol, h1, h2, hr, table, blockquote, pre"):
        assert len(rendered.css(tag)) == len(Selector(text=article.content_html).css(tag)), tag


@settings(max_examples=80)
@given(markup([*elements(INLINE + BLOCKS), TABLE], LEAVES | st.just("<hr>")))
def test_no_word_or_block_is_lost_in_markdown(body):
    assert differences(extract_body(f"<p>start</p>{body}")) == []


@given(markup([*elements(INLINE + BLOCKS), TABLE], st.sampled_from(["tide ", " quay", "<br>", "<hr>"])))
def test_no_word_is_lost_in_standardizing(body):
    html = extract_body(f"<p>start</p>{body}").content_html
    assert [html.count(word) for word in ("tide", "quay")] == [body.count(word) for word in ("tide", "quay")]


@given(TEXTS)
def test_a_title_stays_text(title):
    assert shown(render(f"# {escape_text(title)}").css("h1")) == " ".join(title.split())


ACTIVE = [
    "<script>run()</script>",
    "<img src=/a.png width=500 height=400 onerror=run()>",
    "<img src='javascript:run()' width=500 height=400>",
    "<img src='data:image/svg+xml,<svg onload=run()>' width=500 height=400>",
    "<img src=/b.png width=500 height=400 alt='](javascript:run()) <img src=x onerror=run()>'>",
    "<a href=' jav&#9;ascript:run()'>go</a>",
    "<a href='javascript&amp;colon;run()'>go</a>",
    "<a href='/x) [a](javascript:run()'>go</a>",
    "<a href='data:text/html,run()' onclick=run() style='x:y'>go</a>",
    "<iframe src='javascript:run()' srcdoc='<script>run()</script>' allowfullscreen></iframe>",
    "<iframe src='https://example.org/embed?url=javascript:run()' title='<script>run()</script>'></iframe>",
    "<video src='javascript:run()' onplay=run()></video><object data='javascript:run()'></object>",
    "<svg><a xlink:href='javascript:run()'><text>go</text></a></svg>",
    "<form action='javascript:run()'><button formaction='javascript:run()'>go</button></form>",
    "<math><mtext><table><mglyph><style><img src=x onerror=run()>",
    "<noscript><p title='</noscript><img src=/x onerror=run()>'>",
    "<meta http-equiv=refresh content='0;javascript:run()'><style>a{}</style>",
    "<pre data-lang='a\n```\n<script>run()</script>'>```\n&lt;script>run()&lt;/script></pre>",
    "<span data-tex='<img src=x onerror=run()> [a](javascript:run()) <javascript:run()> `'></span>",
    "<p data-math=block>$$\n\n&lt;script>run()&lt;/script>$$</p><span data-math><b>&lt;script></b></span>",
    "<script type='math/tex; mode=display'><img src=x onerror=run()></script>",
    "<blockquote data-callout='x]\n<script>run()</script>'>go</blockquote>",
    "<p>x<sup><a href=#n1>1</a></sup></p><p id=n1>javascript:run()</p>",
    "<p>x<sup><a href=#n2>2</a></sup>(javascript:run())</p><p id=n2>the note</p>",
    "<readable-note-mark note='\"><script>'>](javascript:run())</readable-note-mark>",
    "<readable-notes>x<ul><li>y</li></ul></readable-notes><section><ol><li>z</li></ol></section>",
    *map(escape, ["<script>run()</script>", "[a](javascript:run())", "<javascript:run()>", "[a]: javascript:run()"]),
    *("`", "\\", "[a]", "[", "&lt;", "img src=x onerror=run()&gt;"),
]
INERT_TAGS = """
html body p div section span br hr h1 h2 h3 h4 h5 h6 blockquote pre figure figcaption details summary ul ol
li dl dt dd table caption thead tbody tr th td img a strong b em i del s u mark sub sup code""".split()  # noqa: SIM905


def assert_inert(selector):
    for element in selector.root.iter():
        assert element.tag in INERT_TAGS
        for name, value in element.items():
            assert not name.startswith("on")
            assert name != "style" or value.startswith("text-align:")
            if name in ("href", "src"):
                assert not re.match(r"(?i)(javascript|vbscript|data):", re.sub(r"[\x00-\x20]", "", value))


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "rules.toml"
    path.write_text('["example.com"]\ncontent = "#all"\n')
    return path


@settings(max_examples=80)
@given(
    body=markup([*elements(INLINE + BLOCKS), TABLE], st.sampled_from(ACTIVE)),
    chosen_by=st.sampled_from(["detection", "content_selector", "rules"]),
    standardize=st.booleans(),
    as_urls=st.booleans(),
    url=st.sampled_from([URL, None]),
)
def test_no_output_holds_active_content(rules, body, chosen_by, standardize, as_urls, url):
    choice = {"content_selector": {"content_selector": "#all"}, "rules": {"rules": rules}}.get(chosen_by, {})
    options = ExtractOptions(markdown=True, standardize=standardize, decode_embeds_as_urls=as_urls, **choice)
    try:
        article = extract(f"<div id=all><p>The ferry runs again from Monday.</p>{body}</div>", options, url=url)
    except NoContentError:
        return
    assert_inert(Selector(text=article.content_html))
    assert_inert(render(article.content_markdown))
    assert all(re.match(r"https://|/", image.url) for image in article.images)
