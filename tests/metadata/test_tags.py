import pytest

from tests.support.metadata import meta, news_article, read

LINKS = '<a href="/tag/tides/">tides</a>, <a href="/tag/sea-walls/">sea walls</a>'
ITEMS = '<li><a href="/t/1">tides</a></li><li><a href="/t/2">sea walls</a></li>'
OTHERS = '<a rel="tag" href="/tag/ferries/">ferries</a> <a rel="tag" href="/tag/bees/">bees</a>'


@pytest.mark.parametrize(
    "page",
    [
        {"end": '<p>In <a rel="tag" href="/1">tides</a> and <a rel="category tag" href="/2">sea walls</a></p>'},
        {"end": f"<footer>{LINKS}</footer>"},
        {"below": f"<div>14 June 2021 · {LINKS}</div>"},
        {"above": f"<div>{LINKS}</div>"},
        {"after": f"<footer>Schlagwörter: {LINKS}</footer>"},
        {"end": f'<ul class="post-tags">{ITEMS}</ul>'},
        {"end": f'<nav class="tag-list"><ul>{ITEMS}</ul></nav>'},
        {"end": '<div>タグ： <a href="/1">tides</a> <a href="/2">sea walls</a></div>'},
        {"end": '<div><a href="/?tag=1">#tides</a> <a href="/?tag=2"><span>#</span>sea walls</a></div>'},
        {"end": '<div class="tags"><span class="tag">tides</span><span class="tag">sea walls</span></div>'},
        {"end": "<div>Tags: tides, sea walls</div>"},
        {"end": f"<div>{LINKS}</div>", "head": meta("keywords", "news, Whitby, best newspaper")},
        {"end": f"<div>{LINKS}</div>", "head": news_article(keywords="Tides")},
    ],
    ids=str,
)
def test_shown_tags_are_read(page):
    assert [tag.lower() for tag in read(**page).metadata.tags] == ["tides", "sea walls"]


def test_a_long_list_is_read_to_its_end():
    items = "".join(f'<li><a href="/tags/{number}/">topic {number}</a></li>' for number in range(40))
    assert len(read(end=f"<ul>{items}</ul>").metadata.tags) == 40


@pytest.mark.parametrize(
    "page",
    [
        {"after": f"<aside>{OTHERS}</aside>"},
        {"after": f"<div><h3>Topics</h3><div>{OTHERS}</div></div>"},
        {"end": f'<div class="tagcloud">{OTHERS}</div>'},
        {"top": f"<nav>{OTHERS}</nav>"},
        {"end": f'<div><h3><a href="/2">Ferry times change this winter</a></h3><p>{OTHERS}</p></div>'},
        {"end": '<p>The board also talked about <a href="/tag/ferries/">ferries</a> for an hour or so.</p>'},
        {"end": f'<div id="comments"><p>{OTHERS}</p></div>'},
    ],
    ids=str,
)
def test_other_tags_are_not_the_articles(page):
    assert read(**page).metadata.tags == []
    assert read(f"<div>{LINKS}</div>", **page).metadata.tags == ["tides", "sea walls"]


@pytest.mark.parametrize(
    "junk",
    [
        "Paywalled:false",
        "premium=1",
        "Metered: true",
        "layout:wide",
        "{{ post.tags }}",
        "${keywords}",
        "%TAGS%",
        "undefined",
        "__featured",
    ],
)
def test_flags_prefixes_and_placeholders_are_left_out(junk):
    keywords = ["Tag:Tides", junk, "topic/Sea walls", "Star Trek: Voyager", "C#", "std::vector"]
    expected = ["Tides", "Sea walls", "Star Trek: Voyager", "C#", "std::vector"]
    assert read(head=news_article(keywords=keywords)).metadata.tags == expected
    assert read(head=meta("keywords", ", ".join(keywords))).metadata.tags == expected
