"""Short pages and fragments, where the model has little to go by, lose nothing."""

import pytest

from readable_crawler import ExtractOptions, extract
from tests.support.pages import page, paragraphs

TITLE = "Notes on the cache"
BODY = "".join(f"<p>{text}</p>" for text in paragraphs("small pages"))


def text_of(html):
    return extract(html).text_content


def article(body):
    return page(TITLE, f"<article><h1>{TITLE}</h1>{body}</article>")


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>a <b>b</b></p><ul><li>c</li></ul>", "a **b**\n\n- c"),
        ("<p>a</p><h2>Trees</h2><ul><li>c</li></ul>", "a\n\n## Trees\n\n- c"),
        ("<ul><li><a href='/a'>Oak</a></ul><p>One link.</p>", "- [Oak](/a)\n\nOne link."),
        (
            "<nav><a href='/'>Home</a></nav><main><h1>Tip</h1><p>Try:</p><pre>ls</pre><h2>See also</h2>"
            "<ul><li><a href='https://manual.example/'>The manual</a></ul></main>",
            "Try:\n\n```\nls\n```\n\n## See also\n\n- [The manual](https://manual.example/)",
        ),
    ],
)
def test_a_short_text_stays_whole(html, markdown):
    assert extract(html, ExtractOptions(markdown=True)).content_markdown.strip() == markdown


@pytest.mark.parametrize(
    "html",
    ["<p>{}</p>", "<textarea>{}</textarea>", "<select><option>{}</select>", "<svg><text>{}</text></svg>"],
)
def test_whatever_a_page_shows_is_better_than_nothing(html):
    assert text_of(html.format("Advertisement")) == "Advertisement"


@pytest.mark.parametrize(
    "box", ["<div class='sourceCode'><pre class='sourceCode'>{}</pre></div>", "<div class='alert alert-info'>{}</div>"]
)
def test_a_short_listing_or_callout_at_the_top_is_no_byline(box):
    assert text_of(article(box.format("needs version two") + BODY)).startswith("needs version two")


@pytest.mark.parametrize(("label", "is_kept"), [("Storage", True), ("Our newsletter", False)])
def test_a_closing_callout_stays_unless_it_is_a_pitch(label, is_kept):
    box = f"<div class='admonition'><p class='admonition-title'>See also</p><p><a href='/s'>{label}</a></p></div>"
    assert (label in text_of(article(BODY + box))) is is_kept


def test_a_shadow_root_is_shown_and_another_template_is_not():
    shadow = f"<x-post><template shadowrootmode='open'>{BODY}<template><p>Blank row.</p></template></template></x-post>"
    assert text_of(article(shadow)) == text_of(article(BODY))


def test_a_thread_that_stands_in_noscript_is_read():
    thread = page(TITLE, f"<section id='main'></section><noscript><h1>{TITLE}</h1><div>{BODY}</div></noscript>")
    assert text_of(thread) == text_of(article(BODY))


def test_a_short_post_beats_its_comments_and_sidebar():
    post = "<div class='entry-content'>I fixed it.<br><br>It took a week<div>Photos soon</div></div>"
    for beside in ("comments", "sidebar"):
        html = page(TITLE, f"<div class='hentry'><h1>{TITLE}</h1>{post}</div><div class='{beside}'>{BODY}</div>")
        assert text_of(html).split("\n\n") == ["I fixed it.", "It took a week", "Photos soon"]


@pytest.mark.parametrize(
    "end",
    [
        "<hr><p><a href='/'>Back to the index</a></p><p>© 2024 Kim Example</p><p>Tags: <a href='/t'>bicycles</a></p>",
        "<h3>Comments</h3><p>No comments yet.</p><p>Was this page helpful?</p>",
    ],
)
def test_unmarked_lines_that_close_the_page_are_left_out(end):
    assert text_of(article(f"<p>I fixed it.</p><p>Back to work.</p>{end}")) == "I fixed it.\n\nBack to work."


def test_a_formula_may_end_the_text():
    assert text_of(article(BODY + r"<p>Hence</p><div class='math'>\[h = 1 - m\]</div>")).endswith("h = 1 - m$$")
