"""Gathering and joining the pages of one article."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml.html import fragment_fromstring

from readable_crawler import ExtractOptions
from readable_crawler._extract import read_page
from readable_crawler.extraction.compose import compose
from readable_crawler.extraction.pagination import PageChain, drop_repeats
from tests.support.commands import crawl, records
from tests.support.pages import article, page, paragraphs

SITE = "https://example.com"
TITLE = "The harbour wall"
PATHS = ["/harbour", "/harbour?page=2", "/harbour?page=3"]
CHALLENGE = "<title>Just a moment...</title><p>Verifying you are human. This may take a few seconds.</p>"
NOTICE = page("Ilmoitus", "<h1>Ilmoitus</h1><p>Sivusto on hetken poissa käytöstä.</p>")


def story_site(paths=PATHS, titles=None, pager="words", **parts):
    pages = {}
    for index, path in enumerate(paths):
        if pager == "numbers":
            links = [f'<a href="{to}">{n + 1}</a>' if to != path else f"<b>{n + 1}</b>" for n, to in enumerate(paths)]
        else:
            links = [f'<a href="{to}">Next</a>' for to in paths[index + 1 : index + 2]]
            if index and pager == "words":
                links.append(f'<a href="{paths[index - 1]}">Previous</a>')
        title = titles[index] if titles else TITLE
        pages[path] = article(title, seed=f"page {index}", after=f"<div>{' '.join(links)}</div>", **parts)
    return pages


def gather(pages, start=PATHS[0], **options):
    """The story, and the paths that were asked for after the start."""
    options = ExtractOptions(**options)
    chain = PageChain(read_page(pages[start], SITE + start, options), options)
    asked = []
    while url := chain.wanted():
        asked.append(url.removeprefix(SITE))
        if asked[-1] in pages:
            chain.add(read_page(pages[asked[-1]], url, options))
        else:
            chain.fail()
    return chain.story(), asked


def paths_of(story):
    return [each.url.removeprefix(SITE) for each in story.pages]


@pytest.mark.parametrize("pager", ["words", "numbers"])
@pytest.mark.parametrize(
    "paths",
    [
        PATHS,
        ["/story/", "/story/2/", "/story/3/"],
        ["/story/1", "/story/2", "/story/3"],
        ["/story", "/story-2", "/story-3"],
        ["/story", "/story?p=2", "/story?p=3"],
        ["/a/77.html", "/a/77_1.html", "/a/77_2.html"],
        ["/t.php?t=7", "/t.php?t=7&start=10", "/t.php?t=7&start=20"],
        ["/thread-77-1-1.html", "/thread-77-2-1.html", "/thread-77-3-1.html"],
    ],
)
def test_any_start_gives_the_whole_article_and_fetches_each_page_once(paths, pager):
    if pager == "words" and "thread" in paths[0]:
        pages = {
            path: html.replace(">Next<", ">下一页<").replace(">Previous<", ">上一页<")
            for path, html in story_site(paths).items()
        }
    else:
        pages = story_site(paths, pager=pager)
    for start in paths:
        story, asked = gather(pages, start)
        assert (paths_of(story), story.complete, story.next_page_url) == (paths, True, None)
        assert sorted([start, *asked]) == sorted(paths)


def test_a_last_page_without_a_link_back_still_leads_to_page_one():
    assert paths_of(gather(story_site(pager="next only"), PATHS[2])[0]) == PATHS


@pytest.mark.parametrize("mark", ["{} ({}/3)", "{} - Page {}", "{}（{}）", "{}_第{}页"])
def test_later_titles_may_carry_the_page_number(mark):
    titles = [TITLE, mark.format(TITLE, 2), mark.format(TITLE, 3)]
    result = compose(gather(story_site(titles=titles, pager="next only"))[0], ExtractOptions())
    assert result.title == TITLE
    assert result.text_content.split("\n\n") == [each for n in range(3) for each in paragraphs(f"page {n}")]


@pytest.mark.parametrize("start", [0, 2])
@pytest.mark.parametrize("paths", [PATHS, ["/story/", "/story/2/", "/story/3/"]])
def test_later_pages_may_go_by_a_section_heading(paths, start):
    pages = story_site(paths, titles=[TITLE, "What the divers found", "Who pays"])
    assert paths_of(gather(pages, paths[start])[0]) == paths


@pytest.mark.parametrize(
    ("path", "stranger"),
    [
        (PATHS[1], article("A new ferry")),
        (PATHS[1], article("A new ferry", published="2026-05-01", after='<a href="/harbour">Previous</a>')),
        ("/harbour-2", article(TITLE, seed="a year before", published="2025-03-04")),
        ("/harbour-2", article("A new ferry", after='<a href="/harbour">Previous</a>')),
    ],
)
def test_a_strangers_article_is_not_joined(path, stranger):
    story, asked = gather(story_site(["/harbour", path]) | {path: stranger})
    assert (asked, paths_of(story), story.complete, story.next_page_url) == ([path], ["/harbour"], True, None)


def test_a_loop_ends_cleanly():
    pages = story_site()
    pages[PATHS[2]] = article(TITLE, seed="end", after='<a rel="next" href="/harbour">Next page</a>')
    story, asked = gather(pages)
    assert (paths_of(story), story.complete, asked) == (PATHS, True, PATHS[1:])


def test_a_page_that_repeats_the_first_ends_the_article():
    pages = story_site()
    pages[PATHS[1]] = article(TITLE, seed="page 0", after='<a href="?page=3">Next</a>')
    story, asked = gather(pages)
    assert (paths_of(story), story.complete, story.warnings, asked) == (PATHS[:1], True, [], PATHS[1:2])


def test_a_gallery_may_repeat_its_text_under_new_pictures():
    def slide(number, after):
        picture = f'<p><img src="/photo-{number}.jpg" width="900" height="600"></p>'
        return article(TITLE, inside=picture, after=after)

    pages = {PATHS[0]: slide(1, '<a href="?page=2">Next</a>'), PATHS[1]: slide(2, "")}
    result = compose(gather(pages)[0], ExtractOptions())
    assert [image.url for image in result.images] == [f"{SITE}/photo-1.jpg", f"{SITE}/photo-2.jpg"]
    assert result.text_content.split("\n\n") == paragraphs(TITLE)


@pytest.mark.parametrize("answer", [None, CHALLENGE, NOTICE, page("Page not found", "<h1>Page not found</h1>"), ""])
def test_a_failed_page_keeps_what_was_fetched(answer):
    pages = {path: html for path, html in (story_site() | {PATHS[2]: answer}).items() if html is not None}
    story, _ = gather(pages)
    assert (paths_of(story), story.complete, story.warnings) == (PATHS[:2], False, ["page_failed"])
    assert story.next_page_url == SITE + PATHS[2]


@pytest.mark.parametrize("missing", [0, 1])
def test_a_failed_earlier_page_keeps_the_others(missing):
    pages = story_site(pager="numbers")
    del pages[PATHS[missing]]
    story, _ = gather(pages, PATHS[2])
    assert (paths_of(story)[-1], story.complete, story.warnings) == (PATHS[2], False, ["page_failed"])
    assert paths_of(story) == sorted(paths_of(story))


def test_a_doubtful_link_that_fails_costs_nothing():
    story, asked = gather({"/harbour": article(TITLE, after='<a href="/harbour-2">Next</a>')})
    assert (asked, story.complete, story.warnings, story.may_go_on) == (["/harbour-2"], True, [], True)


@pytest.mark.parametrize(("label", "joined"), [("Next", 1), ("Next page", 2)])
def test_undated_posts_under_one_headline_are_joined_only_as_pages(label, joined):
    def post(seed, after=""):
        return page(TITLE, f"<h1>{TITLE}</h1>{''.join(f'<p>{each}</p>' for each in paragraphs(seed))}{after}")

    pages = {"/harbour": post(1, f'<a rel="next" href="/harbour-2">{label}</a>'), "/harbour-2": post(2)}
    story, _ = gather(pages)
    assert (len(story.pages), story.complete) == (joined, True)


def test_max_paginated_pages_cuts_the_article_and_says_so():
    story, asked = gather(story_site(), max_paginated_pages=2)
    assert (paths_of(story), story.complete, story.next_page_url) == (PATHS[:2], False, SITE + PATHS[2])
    assert asked == PATHS[1:2]
    assert gather(story_site(), max_paginated_pages=3)[0].complete


def test_without_merge_paginated_content_the_next_page_is_only_named():
    story, asked = gather(story_site(), PATHS[1], merge_paginated_content=False)
    assert (paths_of(story), asked, story.next_page_url) == (PATHS[1:2], [], SITE + PATHS[2])


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5), st.integers(0, 3)), min_size=4, max_size=4),
    st.integers(1, 4),
)
def test_any_web_of_links_ends_within_the_cap_and_repeats_nothing(wiring, cap):
    pages = {
        f"/harbour?page={number}": f"<h1>{TITLE}</h1><p>{paragraphs(seed)[0]}</p>"
        f'<div><a href="?page={back}">Previous page</a> <a href="?page={on}">Next page</a></div>'
        for number, (back, on, seed) in enumerate(wiring, 1)
    }
    story, asked = gather(pages, "/harbour?page=3", max_paginated_pages=cap)
    assert len(set(asked)) == len(asked)
    assert 1 <= len({each.text for each in story.pages}) == len(story.pages) <= cap


def test_the_repeated_title_lead_picture_and_closing_line_go_but_a_refrain_stays():
    frame = "<div><p>A lead.</p><img src='/lead.jpg'>{0}<p>Row, boys.</p><h3>Tools</h3>{0}<p>Write to us.</p></div>"
    first = fragment_fromstring(frame.format("<p>One.</p>"))
    second = fragment_fromstring(f"<div><h2>{TITLE} (2/2)</h2>{frame.format('<p>Two.</p>')}</div>")
    drop_repeats([first, second], TITLE)
    assert list(second.itertext()) == ["Two.", "Row, boys.", "Tools", "Two."]
    assert (len(first.findall(".//img")), len(second.findall(".//img"))) == (1, 0)


def test_a_crawl_from_a_listing_that_links_to_later_pages_stores_one_whole_article(serve, tmp_path):
    teasers = "".join(f'<h2><a href="{path}">Read about the harbour wall today</a></h2>' for path in PATHS[1:])
    site = serve(story_site() | {"/": page("Latest", teasers)})
    done = crawl(tmp_path, "-o", "out.jsonl", start=site.url("/"), render="never")
    assert done.returncode == 0, done.stderr
    [record] = records(tmp_path / "out.jsonl")
    assert (record["pages"], record["complete"]) == ([site.url(path) for path in PATHS], True)


def test_a_lead_in_lines_without_paragraphs_goes_too():
    trees = [fragment_fromstring(f"<div>A lead.<br><br>{text}<br>Write to us.</div>") for text in ("One.", "Two.")]
    drop_repeats(trees, TITLE)
    assert [list(tree.itertext()) for tree in trees] == [["A lead.", "One.", "Write to us."], ["Two."]]


def test_a_later_pages_own_heading_is_kept():
    trees = [fragment_fromstring(f"<div><p>Part {n}.</p></div>") for n in range(4)]
    drop_repeats(trees, TITLE, [TITLE, "Who pays", f"{TITLE} - Page 3", f"{TITLE}: The divers"])
    assert [tree.findtext("h2") for tree in trees] == [None, "Who pays", None, "The divers"]


@pytest.mark.parametrize("start", [0, 1, 2])
def test_a_numbered_series_of_articles_is_not_joined(start):
    paths = [f"/coast-walk-{n}.html" for n in (1, 2, 3)]
    pages = story_site(paths, titles=["To the lighthouse", "Along the dunes", "Round the bay"])
    assert paths_of(gather(pages, paths[start])[0]) == [paths[start]]


@pytest.mark.parametrize("names", [("part-2", "part-3"), ("the-tide", "who-pays")])
def test_pages_may_have_names_for_numbers(names):
    paths = ["/harbour-wall", *(f"/harbour-wall/{name}" for name in names)]
    pages = {path: html.replace(">Next<", ">Next page: read on<") for path, html in story_site(paths).items()}
    assert paths_of(gather(pages, paths[0])[0]) == paths


@pytest.mark.parametrize("start", [0, 2])
@pytest.mark.parametrize(
    ("title", "later", "sentence", "onward"),
    [
        ("渔港的一天", "{}_第{}页", "第{}天清晨，渔船靠岸，码头上开始分拣海带。", "下一页"),
        ("港の一日", "{}（{}/3）", "{}日目の朝、漁船が港に戻った。", "次へ"),
    ],
)
def test_short_pages_without_metadata_are_joined(title, later, sentence, onward, start):
    paths = ["/n/8841.html", "/n/8841_2.html", "/n/8841_3.html"]
    pages = {}
    for index, path in enumerate(paths):
        name = later.format(title, index + 1) if index else title
        links = [f'<a href="{to}">{n + 1}</a>' for n, to in enumerate(paths) if to != path]
        links += [f'<a href="{to}">{onward}</a>' for to in paths[index + 1 : index + 2]]
        pages[path] = (
            f"<title>{name}</title><h1>{name}</h1><div><p>{sentence.format(index + 1)}</p>"
            f'<p>{" ".join(links)}</p></div><p><a href="/n/8842.html">下一篇：山村的秋天</a></p>'
        )
    result = compose(gather(pages, paths[start])[0], ExtractOptions())
    assert (result.title, result.complete) == (title, True)
    assert result.text_content.split("\n\n") == [sentence.format(n) for n in (1, 2, 3)]
