import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, extract
from tests.support.pictures import TEXT, URL, pictures, story

IMG = '<img src="weir.jpg">'
HEADLINE = "The ferry will run again from May"

CLUTTER = {
    "pixel": '<img src="hit?id=1" width="1" height="1">',
    "styled pixel": '<img src="hit?id=1" style="width:0;height:0" width="1">',
    "tracker": '<img src="https://vg01.met.vgwort.de/na/1">',
    "hidden": '<img src="hit?id=1" style="display:none">',
    "hidden box": '<div hidden><img src="x.jpg"></div>',
    "rule": '<img src="x.png" width="600" height="2">',
    "icon": '<img src="x.png" width="24" height="24">',
    "icon by name": '<img src="/assets/icon-print.svg">',
    "icon with a hash": '<img src="icon_mic__bk022nglfpaq_large_2x.png">',
    "decoration": '<img src="dot-bg.svg" alt="dots" width="173">',
    "avatar": '<img class="avatar avatar-96" src="x.jpg" width="96" height="96">',
    "author": '<div class="authorBox"><img src="x.jpg"></div>',
    "logo": '<img src="/static/site-logo.png">',
    "advertisement": '<div class="ad-slot"><img src="x.jpg" width="640" height="400"></div>',
    "banner size": '<a href="https://shop.example/"><img src="x.jpg" width="728" height="90"></a>',
    "labelled": '<img src="x.jpg" alt="Advertisement">',
    "related": '<div class="related-posts"><img src="x.jpg"></div>',
    "teaser in one link": f'<div><a href="/ferry"><img src="x.jpg"><span>{HEADLINE}</span></a></div>',
    "teaser in two links": f'<div><a href="/ferry"><img src="x.jpg"></a><h3><a href="/ferry">{HEADLINE}</a></h3></div>',
    "teaser without a link on it": f'<div><img src="x.jpg"><h3><a href="/ferry">{HEADLINE}</a></h3></div>',
    "map tile": '<img src="https://maps.example/maps/vt?pb=1" width="256" height="256">',
    "template": '<template><img src="x.jpg"></template>',
}


@pytest.mark.parametrize("markup", CLUTTER.values(), ids=CLUTTER)
def test_clutter_among_the_text(markup):
    assert pictures(story(IMG + markup)) == ["weir.jpg"]


CONTENT = {
    "linked to its source": f'<a href="https://photos.example/1">{IMG}</a>',
    "floated aside": f"<aside><figure>{IMG}<figcaption>Dawn</figcaption></figure></aside>",
    "a state, not a name": f'<div class="has-sidebar no-ads">{IMG}</div>',
    "letters of a hash": f'<div class="css-1ad9x3">{IMG}</div>',
    "shown on wide screens": f'<div class="hidden md:block">{IMG}</div>',
    "in a table": f"<table><tr><th>View</th><th>Year</th></tr><tr><td>{IMG}</td><td>1990</td></tr></table>",
}


@pytest.mark.parametrize("markup", CONTENT.values(), ids=CONTENT)
def test_content_that_looks_like_clutter(markup):
    assert [found.split(":")[0] for found in pictures(story(markup))] == ["weir.jpg"]


@pytest.mark.parametrize(
    "places",
    [
        {"lead": f'<div class="post-thumbnail">{IMG}</div><p class="byline">By Ada Brook, 4 March 2026</p>'},
        {"lead": f'<a href="{URL}">{IMG}</a>'},
        {"above": f"<figure>{IMG}</figure>"},
        {"top": IMG, "head": f'<meta property="og:image" content="{URL}weir.jpg?w=1200">'},
        {"lead": IMG, "inside": '<img src="weir-600x400.jpg">'},
        {"last": f"<p>{IMG}</p>"},
    ],
    ids=["below the title", "linked to itself", "above the title", "declared", "repeated in the body", "last"],
)
def test_pictures_at_the_edges(places):
    assert pictures(story(**places)) == ["weir.jpg"]


def test_pictures_away_from_the_text():
    page = story(
        top='<a href="/"><img src="masthead.png"></a><img src="skyline.jpg" width="1200" height="150">',
        lead='<img src="ada.jpg" width="100" height="100">',
        after='<div><img src="calendar.jpg"><h3>From our shop</h3><img src="mug.jpg"></div>',
    )
    assert pictures(page) == []


def test_a_looping_gallery_gives_each_slide_once():
    def slide(number, more="", style=""):
        caption = f'<div class="caption">View {number}</div>'
        return f'<li class="slide {more}" style="{style}"><img data-src="{number}.jpg">{caption}</li>'

    slides = slide(3, "slick-cloned") + slide(1) + slide(2, style="display:none") + slide(3) + slide(1, "slick-cloned")
    strip = "".join(f'<img src="thumbs/{number}.jpg" width="90">' for number in (1, 2, 3))
    page = story(f'<div class="gallery"><ul>{slides}</ul><div>{strip}</div></div>')
    assert pictures(page) == ["1.jpg: View 1", "2.jpg: View 2", "3.jpg: View 3"]
    assert extract(page).content_html.count("View 3") == 1


def test_a_divider_is_no_picture_but_an_author_may_show_one_twice():
    assert pictures(story(text=[f'{paragraph}</p><p><img src="leaf.png">' for paragraph in TEXT])) == []
    twice = [TEXT[0] + IMG, *TEXT[1:4], TEXT[4] + IMG, TEXT[5]]
    assert pictures(story(text=twice)) == ["weir.jpg", "weir.jpg"]


SERIES = {
    "paragraphs": '<p><img src="{0}.jpg"></p>',
    "figures": '<figure><img data-src="{0}.jpg"><figcaption>View {0}</figcaption></figure>',
    "attachments": '<div class="gallery-item"><a href="view-{0}/"><img src="{0}.jpg" width="150"></a></div>',
    "backgrounds": '<div class="tile" style="background-image: url({0}.jpg)"></div>',
    "numbered": '<div class="c"><span>{0} of 20</span><img src="{0}.jpg"><a href="#share">Share this view</a></div>',
}
SIDEBAR = "".join(f'<li><a href="/{n}"><img src="other{n}.jpg">{HEADLINE} {n}</a></li>' for n in range(30))


@pytest.mark.parametrize("text", [[], ["The weir was drained on Monday. These are the views."]], ids=["none", "two"])
@pytest.mark.parametrize("item", SERIES.values(), ids=SERIES)
def test_a_picture_story_comes_out_whole(item, text):
    series = "".join(map(item.format, range(20)))
    page = story(text=text, last=f"</div><div>{series}", after=f"<ul>{SIDEBAR}</ul>")
    assert [found.split(":")[0] for found in pictures(page)] == [f"{number}.jpg" for number in range(20)]


def test_a_page_of_one_picture():
    assert pictures(f"<html><body>{IMG}</body></html>") == ["weir.jpg"]


def test_remove_small_images():
    page = story(f'{IMG}<p><img src="tick.png" width="16" height="16"></p>')
    assert pictures(page) == ["weir.jpg"]
    assert pictures(page, remove_small_images=False) == ["weir.jpg", "tick.png"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<img class="wp-smiley" src="a.png" alt="🙂" style="height: 1em">', "🙂"),
        ('<img src="1f30a.svg" alt="🌊" width="16" height="16">', "🌊"),
        ('<img class="latex" src="/latex.php?latex=x%5E2" alt="x^2" width="14" height="11">', "x^2"),
        ('<img class="math" src="f1.png" width="14" height="11">', "f1.png"),
    ],
)
def test_emoji_and_formulas_are_not_small_images(markup, expected):
    page = story(text=[f"{paragraph} {markup}" for paragraph in TEXT])
    assert extract(page, ExtractOptions(markdown=True)).content_markdown.count(expected) == len(TEXT)


def test_a_selector_takes_every_real_picture_in_it_and_none_outside():
    page = story('<img class="logo" src="crest.png"><img src="hit" width="1">', lead=IMG)
    assert pictures(page, content_selector=".body") == ["crest.png"]


def test_debug_says_why_a_picture_went():
    page = story(CLUTTER["icon"] + CLUTTER["author"], top=IMG)
    removals = extract(page, ExtractOptions(debug=True)).debug.removals
    assert {
        ("div.top > img", "picture away from the content", "weir.jpg"),
        ("div.body > img", "small image", "x.png"),
        ("div.authorBox > img", "avatar picture", "x.jpg"),
    } <= {(gone.selector, gone.reason, gone.text) for gone in removals}


def test_many_pictures_deep_in_a_page():
    series = "".join(f'<img src="{number}.jpg">' for number in range(500))
    assert len(pictures(story("<div>" * 1500 + series + "</div>" * 1500))) == 500


_PIECES = st.sampled_from(
    [
        *(f"<{end}{tag}>" for tag in ("figure", "figcaption", "picture", "noscript", "div", "p") for end in ("", "/")),
        *('<a href="/x">', "</a>", '<div class="caption">', '<div class="gallery">', '<source srcset="s.jpg 2x">'),
        *(IMG, '<img data-src="b.jpg">', '<amp-img src="c.jpg">', "<td>", "<li>", '<a href="http://[">', "word "),
    ]
)


@given(st.lists(_PIECES, max_size=14).map("".join), st.sampled_from([None, "body"]))
def test_no_markup_costs_the_text_before_it_or_says_a_word_twice(markup, selector):
    article = extract(story(last=markup), ExtractOptions(content_selector=selector))
    assert TEXT[0] in article.text_content
    assert article.content_html.count("word") <= markup.count("word")
