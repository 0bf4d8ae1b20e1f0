"""CSV, JSON, XML and FTP: the first write works, and a later one spoils nothing."""

import codecs
import csv
import io
import json
import threading
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer
from scrapy import Spider

from readable_crawler import UsageError
from readable_crawler.crawl._feeds.checks import check_placeholders
from readable_crawler.crawl.exporters import CsvExporter, JsonExporter, XmlExporter
from tests.support.archives import newsroom, record
from tests.support.commands import crawl, records

RELEASED_COLUMNS = """schema_version id url source fetched_at content_hash title content_html content_markdown
text_content length word_count score quality_score parse_time_ms images next_page_url pages complete warnings metadata
debug first_seen revision"""


def export(exporter_class, file, *items, **options):
    exporter = exporter_class(file, **{"encoding": "utf-8", **options})
    exporter.start_exporting()
    for item in items:
        exporter.export_item(item)
    exporter.finish_exporting()
    return file


def appended(path, content, *items, **options):
    path.write_bytes(content)
    with path.open("ab") as file:
        export(CsvExporter, file, *items, **options)
    return path.read_bytes().removeprefix(content)


STORY = record(title="港の橋", metadata={"author": "Ada", "tags": ["roads", "ports"]})


@pytest.mark.parametrize(
    ("content", "added"),
    [
        ("tags,title,mine\r\nx,y,z\r\n", '"roads,ports",港の橋,\r\n'),
        ("\ufeffTitle;My Notes;Author\nx;1;z", "\n港の橋;;Ada\n"),
        ("My articles\r\n\r\ntitle\tauthor\r\n", "港の橋\tAda\r\n"),
        ('title,author\r\nx,"stopped in the mid', '"\r\n港の橋,Ada\r\n'),
        (f'title,author\r\n"{"x" * 200_000}",y\r\n', "港の橋,Ada\r\n"),
    ],
    ids=["reordered", "spreadsheet", "titled", "torn", "long-cell"],
)
def test_appended_rows_follow_the_file(tmp_path, content, added):
    assert appended(tmp_path / "a.csv", content.encode(), STORY).decode() == added


def test_appending_to_utf16_and_under_renamed_fields(tmp_path):
    content = codecs.BOM_UTF16_LE + "By\tHeadline\r\n".encode("utf-16-le")
    added = appended(tmp_path / "a.csv", content, STORY, fields_to_export={"title": "Headline", "author": "By"})
    assert added.decode("utf-16-le") == "Ada\t港の橋\r\n"
    assert appended(tmp_path / "b.csv", b"\xef\xbb\xbfa\r\n", {"a": 1}, encoding="utf-8-sig") == b"1\r\n"


def test_text_never_becomes_a_formula():
    item = {"a": "=1+1", "b": "+49 30", "c": "- a list", "d": ["@you", "x"], "e": " =1", "f": -5, "g": "a=b"}
    written = export(CsvExporter, io.BytesIO(), item).getvalue().decode()
    assert list(csv.reader(io.StringIO(written)))[1] == [
        "'=1+1",
        "'+49 30",
        "'- a list",
        "'@you,x",
        "' =1",
        "-5",
        "a=b",
    ]


TEXT = st.text(st.characters(exclude_categories=()), max_size=6) | st.sampled_from(["@type", "_type", "a:b", "\ud800"])


@given(
    st.dictionaries(
        TEXT, st.recursive(TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=5)
    )
)
def test_xml_and_json_are_well_formed_whatever_a_page_declares(declared):
    item = {"schema_org": declared}
    (found,) = ElementTree.fromstring(export(XmlExporter, io.BytesIO(), item).getvalue()).iter("schema_org")
    assert len(found) == len(declared)
    assert len(json.loads(export(JsonExporter, io.BytesIO(), item).getvalue())[0]["schema_org"]) == len(declared)


def test_placeholders():
    spider = Spider("own", day="monday")
    check_placeholders("a%20b/%(name)s-%(day)s-%(time)s-%(batch_id)03d.jsonl", {}, spider)
    check_placeholders("%(mine)s.jsonl", {"uri_params": lambda params, _: params | {"mine": 1}}, spider)
    with pytest.raises(UsageError, match="malformed placeholder"):
        check_placeholders("%(name)d.jsonl", {}, spider)


@pytest.fixture
def ftp(tmp_path):
    """The address of an FTP server whose files are in `tmp_path / "ftp"`."""
    (tmp_path / "ftp").mkdir()
    authorizer = DummyAuthorizer()
    authorizer.add_user("me", "sesame", str(tmp_path / "ftp"), perm="elramw")
    server = FTPServer(("127.0.0.1", 0), type("Handler", (FTPHandler,), {"authorizer": authorizer}), IOLoop())
    done = threading.Event()

    def serve():
        while not done.is_set():
            server.ioloop.loop(0.02, blocking=False)
        server.close_all()

    (thread := threading.Thread(target=serve, daemon=True)).start()
    yield f"ftp://me:sesame@127.0.0.1:{server.address[1]}"
    done.set()
    thread.join()


def test_a_second_night(tmp_path, serve, ftp):
    site = newsroom(serve, 3)

    def night(*feeds):
        options = [part for feed in feeds for part in ("-o", feed)]
        return crawl(tmp_path, *options, start=site.url("/feed"), archive="archive", max_articles=2)

    feeds = ["all.csv", f"{ftp}/new/all.jsonl", "%(name)s.json"]
    (tmp_path / "news.json").write_text("[\n\n]")  # as a night without articles leaves it
    assert night(*feeds, f"{ftp}/all.xml").returncode == 0
    site.requests.clear()
    for feed, cause in ((f"{ftp}/all.xml", "xml cannot be appended to"), ("%(domain)s.jsonl", "unknown placeholder")):
        run = night(feed)
        assert (run.returncode, site.requests) == (2, [])
        assert cause in run.stderr and "sesame" not in run.stderr and "Traceback" not in run.stderr
    assert night(*feeds).returncode == 0

    assert len(records(tmp_path / "ftp/new/all.jsonl")) == 3
    assert len(ElementTree.parse(tmp_path / "ftp/all.xml").getroot()) == 2
    assert sorted(len(json.loads(path.read_text())) for path in tmp_path.glob("news*.json")) == [1, 2]
    with (tmp_path / "all.csv").open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert header == [*RELEASED_COLUMNS.split(), "author", "published", "language", "site_name", "tags", "comments"]
    assert [row[header.index("language")] for row in rows] == ["en"] * 3
