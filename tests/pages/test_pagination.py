"""Which link is the next page of the same article."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, extract
from readable_crawler._extract import read_page
from readable_crawler.extraction.pagination.page_urls import PageUrl
from readable_crawler.extraction.pagination.titles import bare_title, page_in_title, without_page_mark
from readable_crawler.extraction.urls import same_origin
from tests.support.pages import article, paragraphs

SITE = "https://example.com"
TITLE = "The harbour wall"


def link(href, text="Next", attributes=""):
    return f'<a href="{href}" {attributes}>{text}</a>'


def next_page(path, after="", *, title=TITLE, **parts):
    found = extract(article(title, after=after, **parts), url=SITE + path).next_page_url
    return found and found.removeprefix(SITE)


@pytest.mark.parametrize(
    ("path", "following"),
    [
        ("/harbour", "/harbour?page=2"),
        ("/harbour?page=1", "/harbour?page=2"),
        ("/harbour?page=2", "/harbour?page=3"),
        ("/harbour", "/harbour?page=1"),
        ("/harbour/", "/harbour/2/"),
        ("/2026/03/harbour-wall/2/", "/2026/03/harbour-wall/3/"),
        ("/news/8841.html", "/news/8841_2.html"),
        ("/news/8841_2.html", "/news/8841_3.html"),
        ("/n/t20260304_8841.shtml", "/n/t20260304_8841_1.shtml"),
        ("/harbour.html", "/harbour-2.html"),
        ("/harbour.html", "/harbour2.html"),
        ("/harbour.html", "/harbour.html/2"),
        ("/harbour/", "/harbour/index_2.html"),
        ("/harbour", "/harbour/page/2"),
        ("/harbour/page/2/", "/harbour/page/3/"),
        ("/harbour/page1.html", "/harbour/page2.html"),
        ("/hafen", "/hafen/seite-2"),
        ("/harbour", "/harbour?p=2"),
        ("/?p=841", "/?p=841&page=2"),
        ("/read.php?id=7", "/read.php?id=7&page=2"),
        ("/harbour?utm_source=feed", "/harbour?page=2"),
        ("/harbour-wall?via=home", "/harbour-wall?page=2"),
        ("/viewtopic.php?t=7", "/viewtopic.php?t=7&start=15"),
        ("/articles/373", "/articles/373/2"),
        ("/%E6%B8%AF/", "/港/2/"),
        ("/#/harbour", "/#/harbour?page=2"),
    ],
)
def test_shapes_of_a_next_page(path, following):
    assert next_page(path, link(following)) == following


LABELS = """Next|NEXT PAGE »|Continue|Continue reading →|»|2|[2]|Page 2|２|Next page: What the comments said
次へ|次のページへ|続きを読む|続き|下一页|下一頁|다음|다음 페이지|<img src='/n.gif' alt='next'>
Weiter|Nächste Seite|Suivant|Page suivante|Siguiente|Próxima|Avanti|Volgende|Następna|Далее|Nästa
<i class='icon-chevron-right'></i>"""


@pytest.mark.parametrize("label", LABELS.replace("\n", "|").split("|"))
def test_words_for_a_next_page(label):
    assert next_page("/harbour/", link("/harbour/2/", label)) == "/harbour/2/"


@pytest.mark.parametrize(
    ("path", "markup"),
    [
        ("/harbour/", link("/ferry/", "The new ferry", "rel=next")),
        ("/harbour/", link("/ferry/")),
        ("/harbour/", link("/harbour-2/", "The harbour wall", "rel=next")),
        ("/harbour.html", link("/harbour-2.html", "Next article")),
        ("/news/8841.html", link("/news/8842.html", "下一篇")),
        ("/news/8841.html", link("/news/8842.html", "下一页")),
        ("/posts/123", link("/posts/124", "Next", "rel=next")),
        ("/posts/1", link("/posts/2")),
        ("/?p=12", link("/?p=13", "Next", "rel=next")),
        ("/index.php?page=12", link("/index.php?page=13")),
        ("/read.php?id=1", link("/read.php?id=2")),
        ("/read.php?id=7", link("/read.php?page=2")),
        ("/read.php?id=7", link("/read.php?id=8&page=2")),
        ("/daily/2026/03/04", link("/daily/2026/03/05")),
        ("/harbour/", link("/harbour/comment-page-2/")),
        ("/harbour", link("/harbour?page=2", "More comments")),
        ("/harbour", f'<div id="comments"><p>Well said.</p>{link("/harbour?page=2")}</div>'),
        ("/harbour/", link("/harbour/page/2/", "« Older Entries")),
        ("/news/harbour", link("/news?page=2", "Next page")),
        ("/harbour", link("https://other.example/harbour?page=2")),
        ("/harbour", link("https://example.com:8443/harbour?page=2")),
        ("/harbour", link("#page-2")),
        ("/harbour", link("/harbour?page=1", "1")),
        ("/harbour?page=all", link("/harbour?page=2", "2")),
        ("/harbour?page=3", link("/harbour?page=2", "Previous") + link("/harbour")),
    ],
)
def test_links_that_are_not_the_next_page(path, markup):
    assert next_page(path, markup) is None


def test_the_head_names_the_next_page_or_the_next_post():
    assert next_page("/harbour", head='<link rel="next" href="/harbour/2">') == "/harbour/2"
    assert next_page("/harbour", head='<link rel="next" href="/ferry">') is None


def test_the_next_page_is_told_from_the_next_post_and_from_later_pages():
    pager = link("?page=1", "1") + link("?page=3", "3") + link("?page=2", "2") + link("?page=9", "»")
    assert next_page("/harbour", link("/ferry", "Next", "rel=next") + pager) == "/harbour?page=2"


def test_a_pager_may_build_on_the_canonical_url():
    head = '<link rel="canonical" href="/harbour-wall/">'
    assert next_page("/?p=841", link("/harbour-wall/2/", "2"), head=head) == "/harbour-wall/2/"
    assert next_page("/harbour", link("/page/2/"), head='<link rel="canonical" href="/">') is None


def test_a_saved_page_without_a_url_still_names_its_next_page():
    assert extract(article(TITLE, after=link("harbour?page=2"))).next_page_url == "harbour?page=2"
    assert extract(article(TITLE, after=link("/ferry-2"))).next_page_url is None


@pytest.mark.parametrize(
    "pager",
    [
        f"<p>Pages: <span>1</span> {link('?page=2', '2')} {link('?page=3', '3')}</p>",
        f"<p>Page 1 of 3</p><p>{link('?page=2', 'Next page: The tide')}</p>",
        f"<div>共3页: <a>上一页</a> <b>1</b> {link('?page=2', '2')} {link('?page=2', '下一页')}</div>",
    ],
)
def test_the_pager_leaves_the_content(pager):
    options = ExtractOptions(content_selector=".body")
    page = read_page(article(TITLE, inside=pager), SITE + "/harbour", options)
    assert page.text.splitlines() == paragraphs(TITLE)
    assert extract(article(TITLE, inside=pager), options, url=page.url).text_content.split("\n\n") == paragraphs(TITLE)


def test_a_link_within_a_sentence_stays():
    inside = f"<p>The plans are on {link('?page=2', 'page 2')}, with the costs.</p>"
    result = extract(article(TITLE, inside=inside), ExtractOptions(content_selector=".body"), url=SITE + "/harbour")
    assert "The plans are on page 2, with the costs." in result.text_content


@pytest.mark.parametrize(
    "title",
    [
        "Tide (2/3)",
        "Tide - Page 2",
        "Tide（2）",
        "Tide_第2页",
        "Tide 第二页",
        "Tide | Seite 2 von 3",
        "Tide（2ページ目）",
    ],
)
def test_page_numbers_in_titles(title):
    assert (bare_title(title), page_in_title(title)) == ("tide", 2)
    assert without_page_mark(title) == "Tide"


def test_other_numbers_in_titles_stay():
    assert bare_title("Weekly notes 2") != bare_title("Weekly notes 3")
    assert page_in_title("The front page 2026 (1984)") is None
    assert without_page_mark("Page 2 and why it is blank") == "Page 2 and why it is blank"


PIECES = [
    "/",
    "?",
    "&",
    "=",
    "#",
    "%",
    "page",
    "p",
    "2",
    "3",
    "9" * 5000,
    "²",
    "-",
    "_",
    ".html",
    "harbour",
    "//",
    "[",
    ":",
]
hrefs = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(min_codepoint=32, max_codepoint=0xD7FF), max_size=3), max_size=8
).map("".join)


@given(hrefs, hrefs, st.sampled_from(["Next", "2", "²", "下一页", "Previous", "1"]) | st.text(max_size=9))
def test_any_link_gives_a_url_of_the_same_origin_or_none(path, href, label):
    url = f"{SITE}/harbour{path}"
    markup = link(href, label) + link(f"/harbour{href}", label)
    page = read_page(f"<h1>Tide</h1><p>It rose, and fell.</p>{markup}", url, ExtractOptions())
    links = page.pagination
    for found in (links.next_url, links.earlier_url, links.maybe_next_url, links.maybe_earlier_url):
        assert found is None or same_origin(found, url)


@given(st.sampled_from(["?page={}", "/{}/", "_{}.html", "/page/{}", "-{}", "?p={}"]), st.integers(1, 90))
def test_a_step_forward_is_a_step_back_the_other_way(shape, number):
    one, other = (PageUrl(f"{SITE}/harbour{shape.format(each)}") for each in (number, number + 1))
    assert one.step_to(other).is_forward
    assert other.step_to(one).is_backward
    assert not other.step_to(one).is_forward
