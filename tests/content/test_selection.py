"""Which text is kept, on small pages that each show one kind of difficulty."""

import json

import pytest
from parsel import Selector

from readable_crawler import NoContentError, extract
from tests.support.pages import page, paragraphs

TITLE = "The ferry timetable changes"
ONE, TWO, THREE, FOUR = paragraphs("selection")
LEGAL = (
    "This site and its owners accept no liability for any loss, however caused, that arises from the use of what is "
    "published here. Nothing may be copied, stored or passed on without written consent, and these terms may change "
    "at any time, without notice, at the sole discretion of the publisher."
)
FRAMES = {
    "semantic": "<nav><a href='/'>Home</a> <a href='/a'>About</a></nav><main><article><h1>{title}</h1>{body}</article>"
    "{after}</main><footer>Made in Alder Weir</footer>",
    "named": "<div class='menu'><a href='/'>Home</a> <a href='/a'>About</a></div><div class='post'><h1>{title}</h1>"
    "<div class='post-content'>{body}</div></div>{after}<div class='footer'>Made in Alder Weir</div>",
    "bare": "<div><a href='/'>Home</a> <a href='/a'>About</a></div><div><h1>{title}</h1><div>{body}</div></div>{after}",
}


def p(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def lines(article):
    return [line for line in article.text_content.splitlines() if line]


@pytest.fixture(params=FRAMES)
def read(request):
    def read(body, after="", head=""):
        inner = FRAMES[request.param].format(title=TITLE, body=body, after=after)
        return extract(f"<html><head><title>{TITLE}</title>{head}</head><body>{inner}</body></html>")

    return read


def test_a_plain_article_comes_out_exactly(read):
    assert lines(read(p(ONE, TWO, THREE))) == [ONE, TWO, THREE]


@pytest.mark.parametrize(
    ("middle", "selector", "count"),
    [
        ("<h2>Setup</h2>", "h2", 1),
        ("<p>Not so.</p>", "p", 4),
        ("<pre><code>ls</code></pre>", "pre", 1),
        ("<hr>", "hr", 1),
        ("<ul><li>Oak</li><li>Ash</li><li>Elm</li></ul>", "li", 3),
        ("<ul><li><a href='//a.example/'>Tide tables</a><li><a href='//b.example/'>Charts</a></ul>", "li", 2),
        ("<p>Two papers matter:</p><ol><li><a href='/1'>The survey</a><li><a href='/2'>The reply</a></ol>", "li", 2),
        ("<p><a href='/old'>An older plan was dropped because nobody would pay for the ramp.</a></p>", "a", 1),
        ("<table><tr><th>Day<th>Boats<tr><td>Mon<td><tr><td>Tue<td>4</table>", "td", 4),
        ("<blockquote><p>Never again.</p><footer>A pilot</footer></blockquote>", "blockquote:contains('A pilot')", 1),
        ("<dl><dt>Neap</dt><dd>A small tide</dd></dl>", "dd", 1),
        ("<section id='related-work'><h2>Related work</h2><p>Two other ports tried it.</p></section>", "h2", 1),
        ("<section id='comments-from-pilots'><h2>Comments from pilots</h2><p>Most liked it.</p></section>", "h2", 1),
    ],
)  # fmt: skip
def test_nothing_is_lost_from_the_middle_of_a_body(read, middle, selector, count):
    article = read(p(ONE, TWO) + middle + p(THREE))
    assert len(Selector(article.content_html).css(selector)) == count
    assert (lines(article)[0], lines(article)[-1]) == (ONE, THREE)


@pytest.mark.parametrize(
    "clutter",
    [
        "<div class='ad-slot'>Advertisement <a href='/x'>Cheap sofas</a></div>",
        "<p><strong>Read more:</strong> <a href='/x'>Cheap sofas are coming to the high street</a></p>",
        "<p>Lesen Sie auch: <a href='/x'>Cheap sofas sind bald wieder zu haben</a></p>",
        "<div class='share-buttons'><a href='/x'>Cheap sofas</a> <a href='/y'>Facebook</a></div>",
        "<div class='newsletter'><p>Sign up for our newsletter, and get Cheap sofas in your inbox.</p><input></div>",
        "<aside class='related'><h3>Related</h3><ul><li><a href='/x'>Cheap sofas are coming</a></li></ul></aside>",
        "<p style='DISPLAY:none'>Cheap sofas are sold here, at all hours, to anyone who asks for one politely.</p>",
        "<div aria-hidden='true'>Cheap sofas</div>",
        "<p class='hidden'>Cheap sofas</p>",
    ],
)
def test_clutter_goes_from_the_middle_and_the_end(read, clutter):
    assert lines(read(p(ONE, TWO) + clutter + p(THREE) + clutter)) == [ONE, TWO, THREE]


@pytest.mark.parametrize(
    "after",
    [
        "<div id='comments'><h3>4 comments</h3>"
        + "".join(f"<div class='comment'><b>kim</b>{p(text)}</div>" for text in paragraphs("comments"))
        + "</div>",
        f"<div class='author-bio'><h4>About the author</h4>{p('Kim is a reporter who covers ports.')}</div>",
        "<section><h2>You might also like</h2>"
        + "".join(f"<div><h3><a href='/{n}'>Another story about boats</a></h3>{p(text[:90])}</div>"
                  for n, text in enumerate(paragraphs("teasers")))
        + "</section>",
    ],
    ids=["comments", "author", "teasers"],
)  # fmt: skip
def test_what_follows_an_article_is_left_out(read, after):
    assert lines(read(p(ONE, TWO, THREE), after)) == [ONE, TWO, THREE]


def test_a_body_split_by_advertisements_keeps_its_short_parts(read):
    parts = [p("It began badly."), p(ONE, TWO), p(THREE), p("The vote is on Friday.")]
    body = "<div class='ad'>Advertisement</div>".join(
        f"<div class='row'><div class='cell'>{part}</div></div>" for part in parts
    )
    assert lines(read(body)) == ["It began badly.", ONE, TWO, THREE, "The vote is on Friday."]


@pytest.mark.parametrize(
    "wrapper", ["<footer>{}</footer>", "<div class='disclaimer'>{}</div>", "<div class='cookie-notice'>{}</div>"]
)
def test_a_short_article_beats_longer_boilerplate(read, wrapper):
    notice = "The ferry will not run on Monday, because the ramp is being repaired."
    assert lines(read(p(notice), wrapper.format(p(LEGAL, LEGAL[::-1])))) == [notice]


def test_two_sentences_and_twenty_pictures_come_out_whole(read):
    urls = [f"https://example.com/photos/{number}.jpg" for number in range(20)]
    pictures = "".join(f"<p><img src='{url}' width='900' height='600'></p>" for url in urls)
    article = read(
        p("The fair opened at dawn.") + pictures + p("It closes on Sunday."), f"<div class='legal'>{p(LEGAL)}</div>"
    )
    assert lines(article) == ["The fair opened at dawn.", "It closes on Sunday."]
    assert [image.url for image in article.images] == urls


@pytest.mark.parametrize("hiding", ["style='display:none'", "hidden", "style='opacity: 0'", "class='invisible'"])
def test_a_body_that_waits_for_a_script_is_kept(read, hiding):
    assert lines(read(f"<div {hiding}>{p(ONE, TWO)}<p hidden>Draft note.</p>{p(THREE)}</div>")) == [ONE, TWO, THREE]


@pytest.mark.parametrize("attributes", ["class='hidden md:block'", "hidden='until-found'", "style='opacity: 0.9'"])
def test_what_only_looks_hidden_is_kept(read, attributes):
    assert lines(read(f"{p(ONE)}<p {attributes}>{TWO}</p>{p(THREE)}")) == [ONE, TWO, THREE]


def test_the_long_rest_of_a_text_behind_a_button_is_kept(read):
    rest = paragraphs("rest", 5)
    body = f"{p(ONE, TWO, THREE, FOUR)}<button>Show all</button><div style='display:none'>{p(*rest)}</div>"
    assert lines(read(body))[-5:] == rest


@pytest.mark.parametrize("line", ["March 4, 2026", "By Kim Example", "2026年3月4日", "Advertisement"])
def test_an_unnamed_date_byline_or_label_is_left_out(read, line):
    assert lines(read(p(line, ONE, TWO))) == [ONE, TWO]


def test_a_body_that_the_page_holds_twice_comes_out_once(read):
    body = f"<h2>Fares</h2>{p(ONE, 'So it goes.', TWO)}"
    assert lines(read(f"<div class='wide'>{body}</div><div class='narrow'>{body}</div>")) == [
        "Fares",
        ONE,
        "So it goes.",
        TWO,
    ]


def test_a_wrapper_named_like_clutter_keeps_its_article(read):
    assert lines(read(f"<div class='ads sidebar-right social'>{p(ONE, TWO)}</div>")) == [ONE, TWO]


def test_text_around_a_removed_block_does_not_run_together(read):
    assert lines(read(f"{ONE}<div class='ad'>Advertisement</div>{TWO}")) == [ONE, TWO]


def test_the_byline_is_left_out(read):
    assert lines(read(f"<p class='byline'>By Kim Example, 4 March 2026</p>{p(ONE, TWO)}")) == [ONE, TWO]


def test_a_page_laid_out_with_a_table_and_a_form():
    menu = "<td><a href='/'>Home</a><br><a href='/n'>News</a></td>"
    cell = f"<td><b>{TITLE}</b><br><br>{ONE}<br><br>{TWO}</td>"
    article = extract(f"<title>{TITLE}</title><form><table><tr>{menu}{cell}</tr></table></form>")
    assert lines(article) == [ONE, TWO]


def test_a_forum_keeps_its_replies():
    posts = "".join(
        f"<div class='message'><div class='userinfo'><a href='/u'>kim</a> Posts: 12</div>"
        f"<div class='message-body'>{text}</div></div>"
        for text in (ONE, TWO, THREE, FOUR)
    )
    text = extract(page(TITLE, f"<h1>{TITLE}</h1>{posts}"), url="https://example.com/forum/thread/12").text_content
    assert all(post in text for post in (ONE, TWO, THREE, FOUR))


def declared(body):
    data = {"@context": "https://schema.org", "@type": "NewsArticle", "headline": TITLE, "articleBody": body}
    return f"<script type='application/ld+json'>{json.dumps(data)}</script>"


@pytest.mark.parametrize("body", [f"{ONE}\n\n{TWO}", p(ONE, TWO)], ids=["text", "markup"])
def test_the_declared_body_stands_in_for_a_missing_one(read, body):
    assert lines(read("<div id='app'>Loading</div>", head=declared(body))) == [ONE, TWO]


def test_a_visible_body_beats_the_declared_one(read):
    article = read(f"{p(ONE)}<h2>Fares</h2>{p(TWO)}", head=declared(f"{ONE} Fares {TWO}"))
    assert "<h2>Fares</h2>" in article.content_html


@pytest.mark.parametrize(
    ("html", "text"),
    [("Hi", "Hi"), ("<h1>Only a title</h1>", "Only a title"), ("<nav><a href='/'>Home</a></nav>", "Home")],
)
def test_any_text_at_all_is_a_result(html, text):
    assert extract(html).text_content == text


@pytest.mark.parametrize("html", ["", "<div> </div>", "<script>let a = 1</script>"])
def test_a_page_without_text_or_pictures_has_no_content(html):
    with pytest.raises(NoContentError):
        extract(html)


def test_quality_is_higher_for_an_article_than_for_a_page_of_offers(read):
    # A grid of like cards is content, so each box here has a name of its own.
    names = ["deal", "review", "delivery", "stock", "brand", "bundle", "outlet", "gift"]
    offers = "".join(
        f"<div class='{name}'><a href='/{n}'>Offer {n}</a><div>£{n}.99</div><div>{text[: 20 * n]}</div>"
        "<button>Add to cart</button></div>"
        for n, (name, text) in enumerate(zip(names, paragraphs("offers", 8), strict=True))
    )
    doubtful = extract(page("Shop", offers)).quality_score
    assert 0 <= doubtful < 0.9 < read(p(ONE, TWO, THREE)).quality_score <= 1
