"""A page of a line or a picture is easily outweighed by what its theme puts around it."""

import pytest

from readable_crawler import extract

KEYS = "".join(
    f"<p>Press <kbd>{key}</kbd> to {action} in this handbook</p>"
    for key, action in {"N": "turn to the following chapter", "F": "find a word", "T": "change the colours"}.items()
)


def test_a_panel_above_the_main_text_gives_neither_title_nor_text():
    article = extract(
        f"<title>trim - Sailmaker</title><div id='help-popup'><h2>Keys that help</h2><div>{KEYS}</div></div>"
        "<h1>Sailmaker</h1><main><h1>trim</h1><p>Trims a sail.</p></main>"
    )
    assert (article.title, article.text_content) == ("trim", "Trims a sail.")


def test_a_photo_posts_footer_is_not_its_text():
    article = extract(
        "<title>Heron</title><main><article><h1>Heron</h1><div><img src='/heron.jpg' width='900' height='600'></div>"
        "<footer><div>Sorted as <a href='/c/1'>Birds</a>, <a href='/c/2'>Rivers</a></div></footer></article></main>",
        url="https://site.example/heron",
    )
    assert (article.text_content, len(article.images)) == ("", 1)


@pytest.mark.parametrize("declared", ["boats:rules", "boats:rules [Canal wiki]"])
def test_a_pages_name_in_its_url_is_not_its_title(declared):
    html = f"<title>{declared}</title><div>boats:rules</div><h1>Who gives way</h1><p>The boat that goes uphill.</p>"
    assert extract(html, url="https://site.example/w?id=boats:rules").title == "Who gives way"
