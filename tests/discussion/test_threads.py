"""Forum threads: every post under its speaker and date, and nothing else."""

import pytest

from readable_crawler import ExtractOptions, extract, extract_from_url
from tests.support.discussions import ARTICLE, ENGLISH, THREADS, TITLE, Said, bulletin_board, each, page

MARKDOWN = ExtractOptions(markdown=True)
URL = "https://example.com/viewtopic.php?t=7"


def speaker_lines(article):
    return [line for line in article.content_markdown.replace("\\", "").splitlines() if line.startswith("**")]


@pytest.mark.parametrize("name", THREADS)
def test_a_thread_has_each_post_under_its_speaker_and_date(name):
    url, said, html = THREADS[name]
    article = extract(html, MARKDOWN, url=url)
    assert article.text_content == "\n\n".join(post.text for post in said)
    lines = speaker_lines(article)
    assert [line[: line.index("2021") + 10] for line in lines] == [f"**{s.name}** · 2021-05-0{s.day}" for s in said]
    assert article.content_html.count("<p data-speaker") == len(said)
    assert (article.metadata.author, article.metadata.published[:10]) == (said[0].name, "2021-05-03")


def test_a_single_post_is_a_thread_too():
    article = extract(bulletin_board(ENGLISH[:1]), MARKDOWN, url=URL)
    assert speaker_lines(article) == ["**marta_k** · 2021-05-03 20:15"]
    assert article.text_content == ENGLISH[0].text


def test_a_post_keeps_its_quotations_code_tables_and_pictures():
    rich = (
        "<blockquote><cite>marta_k wrote:</cite> What should I check next?</blockquote>Measure it:"
        "<pre>12 links = 304.8</pre>"
        "<table><tr><th>Part</th><th class='date'>Fitted</th></tr>"
        "<tr><td>Chain</td><td class='date'>1 May 2021</td></tr>"
        "</table><img src='/cog.jpg' width='800' height='600'>"
    )
    photo = "<img src='/new-cog.jpg' width='800' height='600'>"
    article = extract(bulletin_board([ENGLISH[0], Said("Owen", 4, rich), Said("ann", 5, photo)]), MARKDOWN, url=URL)
    assert [line.split(" · ")[0] for line in speaker_lines(article)] == ["**marta_k**", "**Owen**", "**ann**"]
    for kept in ("> ", "What should I check next?", "```\n12 links = 304.8", "| Chain | 1 May 2021 |"):
        assert kept in article.content_markdown
    assert [image.url for image in article.images] == ["https://example.com/cog.jpg", "https://example.com/new-cog.jpg"]


def test_a_post_keeps_its_footnotes():
    noted = "<p>Cogs wear<sup>1</sup> and so do rings.<sup>2</sup></p><p>1. Fast in winter.</p><p>2. More slowly.</p>"
    article = extract(bulletin_board([ENGLISH[0], Said("Owen", 4, noted), ENGLISH[3]]), MARKDOWN, url=URL)
    assert "Fast in winter." in article.content_markdown
    assert ENGLISH[3].text in article.text_content


def test_posts_that_say_the_same_are_all_kept():
    said = [ENGLISH[0], *(Said(f"rider{day}", day, "Same here.") for day in range(4, 9))]
    assert extract(bulletin_board(said), url=URL).text_content.count("Same here.") == 5


def test_a_name_stays_text():
    article = extract(bulletin_board([ENGLISH[0], Said("&lt;b&gt;[x](y)", 4, "Hello there.")]), MARKDOWN, url=URL)
    assert "<strong>&lt;b&gt;[x](y)</strong>" in article.content_html
    assert "[x](y)" not in article.content_markdown


def test_remarks_under_answers_are_comments():
    url, _, html = THREADS["question and answers"]
    comments = extract(html, ExtractOptions(include_comments=True), url=url).comments
    assert [(each.author, each.text) for each in comments] == [
        ("zed", f"Side remark {n} about torque.") for n in (2, 3, 4)
    ]


def test_a_content_selector_wins_over_the_thread():
    article = extract(bulletin_board(ENGLISH), ExtractOptions(content_selector="#p2 .content"), url=URL)
    assert article.text_content == ENGLISH[1].text


NOT_THREADS = {
    "index of a blog": ("https://example.com/", each(ENGLISH, """
        <article class='post'><h2><a href='/ride-{n}/'>Ride number {n}</a></h2>
        <p><a href='/author/{n}'>{name}</a> {day} May 2021</p><div class='content'><p>{text}</p></div></article>""")),
    "list of topics": ("https://example.com/forum/repairs/", "<table>" + each(ENGLISH, """
        <tr class='topic'><td><a href='/topic/{n}'>Cog of {name} {n}</a><div class='text'>{text}</div></td>
        <td><a href='/user/{n}'>{name}</a> {day} May 2021</td></tr>""") + "</table>"),
    "release notes": ("https://example.com/changes", each(ENGLISH, """
        <section class='entry'><h2>Version 1.{n}</h2><p><b>{name}</b>, {day} May 2021</p><div>
        <p>{text}</p></div></section>""")),
    "timeline": ("https://example.com/history", each(ENGLISH, """
        <div class='item'><strong>Stage {n}</strong> <span>{day} May 2021</span><div><p>{text}</p></div></div>""")),
    "sentence about people": ("https://example.com/episode-9", "<p>Recorded on 3 May 2021. Our guests were Prof. "
        "<a href='/people/ann'>Ann Lee</a> of the college and Dr. <a href='/people/bo'>Bo Li</a>, who fix bikes.</p>"),
    "dated notice": ("https://example.com/topics/towpath", f"<article><p>Since 3 May 2021:</p>{ARTICLE}</article>"),
    "testimonials below an article": ("https://example.com/towpath", ARTICLE + each(ENGLISH[1:], """
        <div class='item'><p>{text}</p><span class='author'>{name}</span> <span>{day} May 2021</span></div>""")),
    "article at a forum's address": ("https://forum.example.com/towpath",
        f"<div>{ARTICLE}</div><div class='sidebar'>" + each(ENGLISH, """
        <div class='post'>
        <a href='/user/{n}'>{name}</a> {day} May 2021<div class='text'>{text}</div></div>""") + "</div>"),
}  # fmt: skip


@pytest.mark.parametrize("name", NOT_THREADS)
def test_other_repeated_structures_are_no_threads(name):
    url, body = NOT_THREADS[name]
    assert "data-speaker" not in extract(page(f"<h1>{TITLE}</h1>{body}"), url=url).content_html


@pytest.mark.parametrize(
    "paths",
    [
        ["/viewtopic.php?t=7", "/viewtopic.php?t=7&start=2", "/viewtopic.php?t=7&start=4"],
        ["/threads/chain.71/", "/threads/chain.71/page-2", "/threads/chain.71/page-3"],
        ["/thread-7100-1-1.html", "/thread-7100-2-1.html", "/thread-7100-3-1.html"],
        ["/index.php?topic=71.0", "/index.php?topic=71.2", "/index.php?topic=71.4"],
    ],
)
@pytest.mark.parametrize("start", [0, 2])
def test_a_thread_is_joined_over_its_pages(serve, paths, start):
    """Each page repeats the first post, and the pages end with the same words."""
    replies = [ENGLISH[1], Said("ann", 5, "Thanks!"), ENGLISH[3], Said("bob", 7, "Thanks!"), Said("cy", 8, "Me too.")]
    pages = {}
    for number, path in enumerate(paths):
        links = [f"<b>{n + 1}</b>" if n == number else f"<a href='{each}'>{n + 1}</a>" for n, each in enumerate(paths)]
        links += [f"<a href='{following}'>Next</a>" for following in paths[number + 1 : number + 2]]
        said = [ENGLISH[0], *replies[2 * number : 2 * number + 2]]
        pages[path] = bulletin_board(said, f"<div class='pagination'>{' '.join(links)}</div>")
    site = serve(pages)
    article = extract_from_url(site.url(paths[start]))
    assert article.text_content == "\n\n".join(post.text for post in [ENGLISH[0], *replies])
    assert article.pages == [site.url(path) for path in paths]
    assert (article.complete, article.metadata.author) == (True, "marta_k")
