"""Large menus are emptied before a page is read, and lists of links that matter are not."""

from dataclasses import fields

import numpy as np
import pytest
from lxml import etree

from readable_crawler import ExtractOptions, extract
from readable_crawler.extraction.analyse import analyse
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.outline import Outline, outline_of
from tests.support.pages import paragraphs

URL = "https://example.com/story"
PROSE = "".join(f"<p>{text}</p>" for text in paragraphs("trimming", 5))
ITEMS = "".join(f'<li id="item-{name}"><a href="/{name}">Section {name}</a></li> ' for name in "abcdefghij")


def links_left(before="", after="", prose=PROSE):
    document = parse(f"{before}<div><h1>A story</h1>{prose}</div>{after}", None, trim=True)
    return len(document.outline.hrefs)


@pytest.mark.parametrize(
    "menu", ["<nav>Menu <ul>{}</ul></nav>", "<footer><ul>{}</ul></footer>", '<div id="TopNav"><ul>{}</ul></div>']
)
def test_a_large_menu_is_emptied(menu):
    assert links_left(before=menu.format(ITEMS)) == 0


@pytest.mark.parametrize(
    "markup",
    [
        "<ul>{}</ul>",
        "<main><nav><ul>{}</ul></nav></main>",
        "<div><h1>Contents</h1><nav><ul>{}</ul></nav></div>",
        '<div class="with-menu"><h1>Sources</h1><div><ul>{}</ul></div></div>',
        '<nav><ul>{}<li><a href="?page=2">2</a></ul></nav>',
        '<nav><ul>{}<li><a rel="next" href="/b">Next</a></ul></nav>',
        '<footer><ul>{}<li><a rel="tag" href="/tides">Tides</a></ul></footer>',
    ],
)
def test_a_list_that_may_matter_stays(markup):
    assert links_left(after=markup.format(ITEMS)) >= 10


def test_a_page_without_prose_keeps_its_menu():
    assert links_left(before=f"<nav><ul>{ITEMS}</ul></nav>", prose="") == 10


def test_trimming_later_gives_the_same_page_and_leaves_the_links_readable():
    html = f"<style>p {{}}</style><nav>Menu <ul>{ITEMS}</ul></nav>tail{PROSE}<a href=/x>x</a><footer>{ITEMS}</footer>"
    whole = parse(html, None)
    later = whole.trimmed()
    assert etree.tostring(later.root) == etree.tostring(parse(html, None, trim=True).root)
    assert [link.text for link in whole.outline.tagged("a")].count("Section a") == 2
    expected = outline_of(later.root)
    for name in (field.name for field in fields(Outline)):
        got, wanted = getattr(later.outline, name), getattr(expected, name)
        if name == "by_tag":
            got, wanted = ({tag: numbers for tag, numbers in each.items() if numbers} for each in (got, wanted))
        assert np.array_equal(got, wanted) if isinstance(got, np.ndarray) else got == wanted, name


def test_a_crawl_gets_the_menus_links_and_the_same_content():
    html = f"<nav><ul>{ITEMS}</ul></nav><div><h1>A story</h1>{PROSE}</div>"
    alone, crawled = (analyse(html, URL, ExtractOptions(), navigation=each) for each in (False, True))
    assert [link.url for link in crawled.navigation.links] == [f"https://example.com/{name}" for name in "abcdefghij"]
    assert (crawled.content_html, crawled.score) == (alone.content_html, alone.score)


def test_a_selector_can_name_a_menu():
    html = f"<nav><ul>{ITEMS}</ul></nav><div><h1>A story</h1>{PROSE}</div>"
    assert "Section j" in extract(html, ExtractOptions(content_selector="nav")).text_content
