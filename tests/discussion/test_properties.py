"""What holds for any arrangement of the parts of posts."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, NoContentError, extract
from tests.support.discussions import ENGLISH, THREADS, Said, bulletin_board

PARTS = st.sampled_from(
    [
        *(f"<div class='{name}'>" for name in ("post", "comment", "comments", "content", "signature", "answer")),
        *("</div>", "</div>", "<li>", "<table><tr><td>", "</table>", "<blockquote>", "<form><textarea></textarea>"),
        *(
            "<h1>Chain</h1>",
            "<h2>Comments</h2>",
            "<img src='/a.jpg' width='800' height='600'>",
            "<a href='/r'>Reply</a>",
        ),
        *(f"<a href='/user/{post.name}'>{post.name}</a><time>{post.day} May 2021</time>" for post in ENGLISH),
        *(f"<p>{post.text}</p>" for post in ENGLISH),
        *(post.text for post in ENGLISH),
    ]
)


@settings(max_examples=40)
@given(
    st.lists(PARTS, min_size=8, max_size=40), st.sampled_from(["https://example.com/a", "https://example.com/topic/7"])
)
def test_asking_for_comments_never_changes_the_body(parts, url):
    with suppress(NoContentError):
        html = "".join(parts)
        off, on = extract(html, url=url), extract(html, ExtractOptions(include_comments=True), url=url)
        assert (on.content_html, on.metadata) == (off.content_html, off.metadata)
        assert all(each.parent is None or each.parent < place for place, each in enumerate(on.comments))


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["ann", "Bo Li"]), st.sampled_from(["+1", "Thanks!", ENGLISH[1].text])), max_size=6
    )
)
def test_no_post_is_lost_however_short_or_often_repeated(replies):
    said = [ENGLISH[0], *(Said(name, 4, text) for name, text in replies)]
    article = extract(bulletin_board(said), url=THREADS["bulletin board"][0])
    assert article.text_content.split("\n\n") == [post.text for post in said]
