import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import UsageError
from readable_crawler.crawl._sources import read_arguments
from readable_crawler.crawl._sources.bookmarks import read_html_bookmarks
from tests.support.commands import cli, records
from tests.support.pages import article, paragraphs

A, B = "https://a.example/tides?x=1&region=north", "https://b.example/港"
FIREFOX = f"""<!DOCTYPE NETSCAPE-Bookmark-file-1>
<!-- This is an automatically generated file. <A HREF="https://not.example/"> -->
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE><H1>Bookmarks Menu</H1>
<DL><p>
    <DT><A HREF="place:sort=8&maxResults=10">Most visited</A>
    <DT><H3 ADD_DATE="1">A folder</H3>
    <DL><p>
        <DT><A HREF="{A}" ADD_DATE="1" ICON="data:image/png;base64,AA==" TAGS="sea">It's #1 > all</A>
        <DD>A note
        <DT><A HREF="javascript:go('<a href=https://not.example/>')">A script</A>
    </DL><p>
    <DT><a href='{B}'>港</a>
    <DT><A HREF="{A.replace("&", "&amp;")}" TAGS="R&amp;D, ">Filed twice</A>
</DL>"""
POCKET = f"""title,url,time_added,tags,status
#1 of the tides,{A},1700000000,sea|R&D,unread
A file,file:///home/me/a.pdf,1700000000,,unread
"Ports, old and new",{B},1700000000,,archive
No address,,1700000000,,unread
"""
INSTAPAPER = f"""URL,Title,Selection,Folder,Timestamp,Tags
instapaper-private://email/1,A letter,,Unread,1700000000,[]
{A},Tides,"A quotation
of two lines, with https://not.example/",Unread,1700000000,"[""sea"",""R&D""]"
{B},Ports,,Archive,1700000000,[]
about:blank,Blank,,Archive,1700000000,
"""
RESAVED = f"My list;;\n\nTitle;URL;Time Added;Tags\n#1;{A};1,7E+09;sea|R&D\n;;;\nB;{B};1;\nC;about:x;1;\nD;;1;\n"


def read(folder, name, data):
    (folder / name).write_bytes(data)
    return read_arguments({"sources": folder / name}, spider="pages")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("b.html", FIREFOX), ("export", FIREFOX), ("p.csv", POCKET), ("i.csv", INSTAPAPER), ("p.txt", RESAVED)],
    ids=["browser", "no-extension", "pocket", "instapaper", "spreadsheet"],
)
def test_every_export_gives_the_same_sources(tmp_path, name, text, encoding):
    plan = read(tmp_path, name, text.replace("\n", "\r\n").encode(encoding))
    assert [(source.url, source.tags) for source in plan.sources] == [(A, ("sea", "R&D")), (B, ())]
    assert plan.errors == [f"{tmp_path / name}: 2 bookmarks that are no web address"]


def test_a_bad_web_address_is_named_and_a_file_without_any_is_refused(tmp_path):
    text = f'<dl>\n<dt><a href="{A}">A</a>\n<dt><a href="https://">B</a>\n<dt><a href="{A}&k=${{HOME}}">C</a>'
    assert [error.split(", ")[1][:6] for error in read(tmp_path, "b.html", text.encode()).errors] == [
        "line 3",
        "line 4",
    ]
    with pytest.raises(UsageError, match="1 bookmark that is no web address"):
        read(tmp_path, "b.html", b'<a href="about:blank">A</a>')


@given(
    st.lists(st.sampled_from(["<a ", "href", "tags", "=", '"', "'", ">", "<!--", "-->", "&#0;", "\n", A])).map("".join)
)
def test_any_markup_gives_entries_on_its_own_lines(text):
    assert all(1 <= entry.line <= text.count("\n") + 1 for entry in read_html_bookmarks(text))


def test_the_pages_spider_from_the_command_line(serve, tmp_path):
    site = serve(
        {"/": article("Tides", head='<meta property="article:tag" content="Sea">', after='<a href="/b">More</a>')}
    )
    (tmp_path / "b.html").write_text(f'<DT><A HREF="{site.url()}" TAGS="sea,mine">A</A><DT><A HREF="about:blank">B</A>')
    (tmp_path / "out.jsonl").write_text('{"old": true}\n')

    run = cli(
        tmp_path,
        *[
            "crawl",
            "--spider",
            "pages",
            "-a",
            "sources=b.html",
            "-O",
            "out.jsonl",
            "-L",
            "debug",
            "--archive",
            "archive",
        ],
    )

    assert run.returncode == 0, run.stderr
    assert "1 bookmark that is no web address" in run.stderr and "DEBUG" in run.stderr
    (record,) = records(tmp_path / "out.jsonl")
    assert record["metadata"]["tags"] == ["Sea", "mine"] and paragraphs("Tides")[0] in record["text_content"]
    assert cli(tmp_path, *["export", "archive", "--reextract", "-o", "again.jsonl"]).returncode == 0
    assert records(tmp_path / "again.jsonl")[0]["metadata"]["tags"] == ["Sea", "mine"]
