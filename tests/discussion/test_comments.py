"""Readers' comments: never in the body, and in `comments` when asked for."""

import pytest

from readable_crawler import ExtractOptions, extract
from readable_crawler.extraction.discussion import apply
from tests.support.discussions import ARTICLE, COMMENT_SECTIONS, ENGLISH, article_with, each, page

WITH_COMMENTS = ExtractOptions(include_comments=True, markdown=True)
URL = "https://example.com/2021/05/towpath/"
PHOTO = "<p><img src='/towpath.jpg' width='1000' height='700'></p><p>Dry at last.</p>"
ONE_COMMENT = """<div class='comments'><div class='comment' id='c{n}'><span class='author'>{name}</span>
    <time datetime='2021-05-0{day}'>Monday</time><div class='text'>TEXT</div></div></div>"""


@pytest.mark.parametrize("name", COMMENT_SECTIONS)
def test_comments_come_in_order_with_author_date_and_parent(name):
    said, section = COMMENT_SECTIONS[name]
    comments = extract(article_with(section), WITH_COMMENTS, url=URL).comments
    assert [(each.author, each.published[:10], each.text) for each in comments] == [
        (each.name, f"2021-05-0{each.day}", each.text) for each in said
    ]
    assert [each.parent for each in comments] == [None, 0, 1, None]
    assert comments[2].html == f"<p>{said[2].text}</p>"


@pytest.mark.parametrize("name", COMMENT_SECTIONS)
@pytest.mark.parametrize("body", [ARTICLE, PHOTO], ids=["article", "photo"])
def test_comments_never_enter_the_body(name, body):
    said, section = COMMENT_SECTIONS[name]
    html = article_with(section, body)
    off, on = extract(html, url=URL), extract(html, WITH_COMMENTS, url=URL)
    assert off.comments == []
    assert (on.content_html, on.metadata) == (off.content_html, off.metadata)
    assert off.text_content == extract(article_with("", body), url=URL).text_content
    assert off.metadata.author == "Ida Marsh"
    assert len(on.comments) == len(said)


def test_a_single_long_comment_is_not_the_body_of_a_photo_post():
    section = each(ENGLISH[:1], ONE_COMMENT).replace("TEXT", ARTICLE * 2)
    article = extract(article_with(section, PHOTO), WITH_COMMENTS, url=URL)
    assert (article.text_content, len(article.images)) == ("Dry at last.", 1)
    assert [each.author for each in article.comments] == ["marta_k"]


def test_a_comment_is_sanitized_and_its_links_are_absolute():
    text = "<p onclick='x()'>See <a href='/map'>the map</a> <a href='javascript:x()'>now</a>.</p><script>x()</script>"
    [comment] = extract(
        article_with(each(ENGLISH[:1], ONE_COMMENT).replace("TEXT", text)), WITH_COMMENTS, url=URL
    ).comments
    assert comment.html == '<p>See <a href="https://example.com/map">the map</a> now.</p>'


@pytest.mark.parametrize(
    "section",
    [
        "<div id='comments'><h3>No comments yet</h3><form class='comment-form'><p class='comment-form-author'>"
        "<label>Name</label></p><p>Your address will not be published.</p><textarea></textarea></form></div>",
        "<div class='comments'><h3>Comments</h3><div class='comment'><span class='user-name'>Choose a name</span>"
        "<p>Be the first to add your thoughts.</p></div></div>",
        "<ul class='recent-comments'>"
        + each(ENGLISH, "<li class='comment'><b class='author'>{name}</b> {day} May 2021<p>{text}</p></li>")
        + "</ul>",
    ],
    ids=["empty form", "placeholder", "comments on other pages"],
)
def test_an_article_without_comments_has_none(section):
    assert extract(article_with(section), WITH_COMMENTS, url=URL).comments == []


def test_an_opinion_piece_is_no_comment():
    byline = "<p class='author'>Ida Marsh</p><time>1 May 2021</time>"
    piece = f"<div class='comment'>{byline}<div class='body'>{ARTICLE}</div></div>"
    article = extract(page(f"<h1>Fix the towpath</h1>{piece}", "Fix the towpath"), WITH_COMMENTS, url=URL)
    assert "canal trust" in article.text_content
    assert article.comments == []


def test_comments_are_not_searched_for_unless_wanted(monkeypatch):
    monkeypatch.setattr(apply, "find_discussion", None)
    assert "canal trust" in extract(article_with(COMMENT_SECTIONS["nested list"][1]), url=URL).text_content


@pytest.mark.parametrize("heading", ["Reactions", "Three responses"])
def test_a_section_that_is_headed_like_comments_stays_in_the_article(heading):
    said = (
        "The lock keepers welcomed the new towpath, but asked who would pay for cutting back the nettles each summer."
    )
    section = f"<section class='discussion'><h2>{heading}</h2><p>{said}</p></section>"
    assert said in extract(article_with("", ARTICLE + section), url=URL).text_content
