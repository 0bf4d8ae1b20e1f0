"""Threads and comments in a crawl's records and notes, and at the command line."""

from hypothesis import given
from hypothesis import strategies as st
from parsel import Selector

from readable_crawler import extract
from readable_crawler.archive.notes import note
from readable_crawler.archive.records import content_hash
from readable_crawler.extraction.discussion import comments_as_html
from tests.support.commands import cli, crawl, records
from tests.support.discussions import COMMENT_SECTIONS, ENGLISH, article_with, bulletin_board, page

COMMENTED = article_with(COMMENT_SECTIONS["nested list"][1])
NESTED = f"""## Comments

> **marta_k** · 2021-05-03 10:00
>
> {ENGLISH[0].text}
>
> > **Owen Pryce** · 2021-05-04 10:00
> >
> > {ENGLISH[1].text}
> >
> > > **spoke77** · 2021-05-05 10:00
> > >
> > > Agreed.

> **marta_k** · 2021-05-06 10:00
>
> {ENGLISH[3].text}
"""


def test_a_crawl_joins_a_thread_and_ends_a_note_with_its_comments(serve, tmp_path):
    first, second = "/viewtopic.php?t=7", "/viewtopic.php?t=7&start=2"
    links = (
        f"<a href='{second}'>Chain keeps slipping, page 2</a> <a href='/2021/05/towpath/'>Towpath is dry at last</a>"
    )
    site = serve(
        {
            "/": page(f"<h1>Spokes</h1>{links}", "Home"),
            first: bulletin_board(ENGLISH[:2], f"<div><b>1</b> <a href='{second}'>2</a></div>"),
            second: bulletin_board(ENGLISH[2:], f"<div><a href='{first}'>1</a> <b>2</b></div>"),
            "/2021/05/towpath/": COMMENTED,
        }
    )
    crawl(
        tmp_path, "-o", "out.jsonl", "-o", "notes/:markdown", start=site.url(), render="never", include_comments="true"
    )
    article, thread = sorted(records(tmp_path / "out.jsonl"), key=lambda record: record["url"])
    assert thread["pages"] == [site.url(first), site.url(second)]
    assert thread["text_content"] == "\n\n".join(post.text for post in ENGLISH)
    assert [comment["parent"] for comment in article["comments"]] == [None, 0, 1, None]
    assert article["content_hash"] == content_hash(extract(COMMENTED).to_dict())
    [written] = tmp_path.glob("notes/**/*towpath*.md")
    assert written.read_text(encoding="utf-8").replace("\\_", "_").endswith(f"is over.\n\n{NESTED}")


def test_the_command_prints_comments_after_the_body(tmp_path):
    (tmp_path / "page.html").write_text(COMMENTED, encoding="utf-8")
    printed = cli(tmp_path, "extract", "page.html", "--markdown", "--include-comments").stdout
    assert printed.replace("\\_", "_").endswith(f"is over.\n\n{NESTED}")


def test_a_users_own_item_may_mean_something_else_by_comments():
    assert note({"text_content": "Words.", "comments": 12}).endswith(b"\nWords.\n")


@given(st.lists(st.none() | st.integers(-1, 12), max_size=14))
def test_each_comment_is_written_once_and_in_order_whatever_its_parent(parents):
    comments = [{"html": f"<p>{place}</p>", "parent": parent} for place, parent in enumerate(parents)]
    html = comments_as_html(comments)
    assert Selector(text=html or " ", type="html").css("blockquote > p::text").getall() == list(
        map(str, range(len(parents)))
    )
    assert html.count("<blockquote>") == html.count("</blockquote>") == len(parents)
