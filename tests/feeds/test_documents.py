"""Parquet, EPUB and Atom."""

import io
import json
import shutil
import subprocess
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import feedparser
import pyarrow.parquet as pq
import pytest
from lxml import etree

from readable_crawler.archive.formats.atom import write_atom
from readable_crawler.archive.formats.epub import write_epub
from readable_crawler.archive.formats.parquet import SCHEMA, write_parquet
from readable_crawler.archive.formats.spool import Spool
from readable_crawler.archive.pictures import keep_picture
from readable_crawler.crawl import document_exporters
from tests.support.archives import SOURCE, fill, newsroom, record
from tests.support.commands import cli, crawl
from tests.support.pages import article
from tests.support.site import Reply

ODD = "Fish & <chips> \x0b"
SVG = """<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:editor="urn:editor" width="800" height="450" onload="run()">
<editor:grid/><script>run()</script><rect width="9" height="9" editor:label="x"/></svg>"""
AWKWARD_HTML = f"""
<p>Notes<sup id="ref:1"><a href="#note-1" role="doc-noteref">1</a></sup> and <a href="#absent">a dead end</a>.</p>
<p><a href="{SOURCE}late#part">Later</a> <a href="https://far.example/a b|c?d=[1]%#x#y">odd</a> <a href="/rel">near</a>
<a href="https://far.example/"><img src="https://far.example/p.png" alt="Not downloaded" width="50%"></a></p>
<figure><img src="{SOURCE}pier.svg"><figcaption>One</figcaption><p>Two</p><figcaption>Three</figcaption></figure>
<ul>Loose<li>item</li></ul><li>stray</li><dl><dt>Term only</dt></dl><h2><div>Block</div></h2>
<table><tr><th align="right"><h3>Head</h3></th><td colspan="0">cell</td></tr></table>
<details><p>No summary</p></details><p><ruby>灯<rp>(</rp><rt>とう</rt><rp>)</rp></ruby><ruby>台<rt>だい</rt></ruby></p>
<section role="doc-endnotes"><ol start="x"><li id="note-1">A note</li><li id="note-1">Again</li></ol></section>
"""


def written(write, *records, **options):
    spool, file = Spool(), io.BytesIO()
    for each in records:
        spool.add(each)
    write(spool, file, **options)
    return io.BytesIO(file.getvalue())


def chapter_titles(file):
    contents = etree.fromstring(zipfile.ZipFile(file).read("EPUB/contents.xhtml"))
    return [link.text for link in contents.iter("{*}a")]


def test_parquet_has_one_schema_and_the_latest_revisions():
    graph = [{"@type": "Article", "author": {"name": "A"}}, {"author": ["B"]}]
    dated = record("a", revision=2, metadata={"published": "2026-03-04T09:00:00+09:00", "schema_org": graph})
    table = pq.read_table(written(write_parquet, dated, record("a", revision=1), {"title": "\ud800 a user's item"}))
    assert table.schema == pq.read_table(written(write_parquet)).schema == SCHEMA
    first, second = table.to_pylist()
    assert (first["revision"], first["published_utc"]) == (2, datetime(2026, 3, 4, tzinfo=UTC))
    assert json.loads(first["schema_org"]) == graph
    assert (second["title"], second["published_utc"]) == ("? a user's item", None)


def test_atom_has_the_full_text_newest_first():
    new = record("new", title=ODD, content_html="<p>Whole</p><script>run()</script>", metadata={"published": "2026-05"})
    feed = feedparser.parse(written(write_atom, record("old"), new, title=None, address="a.atom"), sanitize_html=False)
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", "news.example")
    assert [entry.link for entry in feed.entries] == [f"{SOURCE}new", f"{SOURCE}old"]
    assert (feed.entries[0].title, feed.entries[0].content[0].value) == ("Fish & <chips>", "<p>Whole</p>")


def test_a_book_goes_by_position_or_else_by_date():
    records = [record("c", metadata={"published": "2026"}), record("d", metadata={"published": "2025"})]
    records += [record("a", position=10), record("b", position=2.5)]
    book = written(write_epub, *records, title=None, pictures=None)
    assert chapter_titles(book) == [f"About the {name}" for name in "badc"]


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
def test_a_book_of_awkward_markup_passes_epubcheck(tmp_path):
    images = [{"url": f"{SOURCE}pier.svg", "path": keep_picture(tmp_path, SVG.encode())}]
    comments = [{"author": ODD, "published": None, "text": "Well said", "parent": parent} for parent in (None, 0)]
    early = record("early", title=ODD, content_html=AWKWARD_HTML, images=images, comments=comments)
    late = record("late", title=None, metadata={"language": "zh_Hant_x", "published": "2027"})
    book = written(write_epub, early, late, title=None, pictures=tmp_path)
    (tmp_path / "book.epub").write_bytes(book.getvalue())
    program = Path(shutil.which("epubcheck")).resolve()
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", program] if program.suffix == ".jar" else [program]
    checked = subprocess.run([*command, "--failonwarnings", "book.epub"], cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr

    page = etree.fromstring(zipfile.ZipFile(book).read("EPUB/chapter-00001.xhtml"))
    assert all(word in "".join(page.itertext()) for word in ("Three", "Loose", "stray", "Term only", "Block", "Again"))
    assert [picture.get("src") for picture in page.iter("{*}img")] == [images[0]["path"]]
    assert {"#note-1", "chapter-00002.xhtml"} <= {link.get("href") for link in page.iter("{*}a")}
    assert b"run()" not in zipfile.ZipFile(book).read(f"EPUB/{images[0]['path']}")


def test_a_crawl_writes_each_format_and_does_not_append(tmp_path, serve):
    site = newsroom(serve, 2)
    site.pages["/story/0"] = article("Pictured", inside='<img src="/pier.svg" width="800" height="450">')
    site.pages["/pier.svg"] = Reply(SVG, content_type="image/svg+xml")
    feeds = ["-o", "a.parquet", "-o", "a.epub", "-o", "a.atom", "-s", "READABLE_FEED_TITLE=Harbour news"]
    assert crawl(tmp_path, *feeds, start=site.url("/feed"), images="download").returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.atom", "a.epub", "a.parquet"]
    assert pq.read_table(tmp_path / "a.parquet").num_rows == len(chapter_titles(tmp_path / "a.epub")) == 2
    assert any(name.endswith(".svg") for name in zipfile.ZipFile(tmp_path / "a.epub").namelist())
    assert feedparser.parse((tmp_path / "a.atom").read_bytes()).feed.title == "Harbour news"

    site.requests.clear()
    again = crawl(tmp_path, "-o", "a.epub", start=site.url("/feed"))
    assert (again.returncode, site.paths) == (2, [])
    assert "-O" in again.stderr


def test_a_file_is_replaced_only_by_a_whole_one(tmp_path):
    fill(tmp_path / "archive", record("one"))
    fill(tmp_path / "archive", record("two"))
    (tmp_path / "a.epub").write_text("the old book")
    lost = min((tmp_path / "archive/records").iterdir())
    moved = lost.rename(tmp_path / "archive/elsewhere")
    assert cli(tmp_path, "export", "archive", "-O", "a.epub").returncode == 1
    assert (tmp_path / "a.epub").read_text() == "the old book"
    moved.rename(lost)
    assert cli(tmp_path, "export", "archive", "-O", "a.epub").returncode == 0
    assert chapter_titles(tmp_path / "a.epub") == ["About the one", "About the two"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.epub", "archive"]


def test_parquet_names_its_missing_library(monkeypatch):
    assert document_exporters.ParquetExporter.why_unusable() is None
    monkeypatch.setattr(document_exporters, "find_spec", lambda _: None)
    assert "pip install pyarrow" in document_exporters.ParquetExporter.why_unusable()
