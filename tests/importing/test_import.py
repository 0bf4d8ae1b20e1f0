import gzip
import os
import zipfile
from datetime import UTC, datetime
from io import BytesIO

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from readable_crawler.cli.main import main
from readable_crawler.crawl._importing.captures import _response_in, _saved_page, _url_of_file
from readable_crawler.crawl._importing.inputs import InputFile
from readable_crawler.crawl._scrapy_internals import compression_modules
from tests.support.archives import archived
from tests.support.commands import cli, records
from tests.support.pages import article, listing, paragraphs

NEXT = '<nav class="pagination"><a rel="next" href="{}">Next page</a></nav>'
PAGE = article("Packed").encode()
brotli, zstd = compression_modules()


def warc(*captures):
    """Each capture is a URL, the day of March, a body, and perhaps a status and headers."""
    writer = WARCWriter(BytesIO(), gzip=True)
    for url, day, body, status, headers in ((*each, "200 OK", {})[:5] for each in captures):
        data = body if isinstance(body, bytes) else body.encode()
        http = StatusAndHeaders(status, list(({"Content-Type": "text/html"} | headers).items()), protocol="HTTP/1.1")
        date = {"WARC-Date": f"2026-03-{day:02}T10:00:00Z"}
        writer.write_record(
            writer.create_warc_record(
                url, "response", BytesIO(data), len(data), warc_headers_dict=date, http_headers=http
            )
        )
    return writer.out.getvalue()


def test_articles_pages_and_revisions_go_into_an_archive_once(tmp_path, serve):
    site = serve()
    edited = article("Gauge", inside=f"<p>{paragraphs('added')[0]}</p>")
    (tmp_path / "late.warc.gz").write_bytes(
        warc((site.url("/gauge"), 9, edited), (site.url("/ferry?page=2"), 5, article("Ferry", seed="second")))
    )
    (tmp_path / "early.warc").write_bytes(
        gzip.decompress(
            warc(
                (site.url("/"), 5, listing(["/gauge", "/ferry", "/lost-half"])),
                (
                    site.url("/gauge"),
                    5,
                    gzip.compress(article("Gauge").encode()),
                    "200 OK",
                    {"Content-Encoding": "gzip"},
                ),
                (site.url("/gauge"), 7, article("Gauge")),
                (site.url("/copy-of-gauge"), 8, article("Gauge")),
                (site.url("/ferry"), 5, article("Ferry", after=NEXT.format("/ferry?page=2"))),
                (site.url("/lost-half"), 5, article("Half", after=NEXT.format("/lost-half?page=2"))),
                (site.url("/gone"), 5, article("Gone"), "404 Not Found", {}),
                (site.url("/pier.png"), 5, b"\x89PNG", "200 OK", {"Content-Type": "image/png"}),
            )
        )
    )
    for _ in range(2):
        done = cli(tmp_path, "import", "late.warc.gz", "early.warc", "--archive", "archive", "-o", "all.jsonl")
        assert done.returncode == 0, done.stderr
        found = sorted(records(tmp_path / "all.jsonl"), key=lambda each: (each["title"], each["revision"]))
        assert [(each["title"], each["fetched_at"][8:10], len(each["pages"]), each["complete"]) for each in found] == [
            ("Ferry", "05", 2, True),
            ("Gauge", "05", 1, True),
            ("Gauge", "09", 1, True),
            ("Half", "05", 1, False),
        ]
        assert len(archived(tmp_path / "archive")) == 4 and found[1]["id"] == found[2]["id"]
    assert "http_404 1" in done.stderr and "not_html 1" in done.stderr
    assert site.requests == []

    # Our own responses are an input too.
    assert cli(tmp_path, "import", "archive/responses", "-o", "again.jsonl").returncode == 0
    assert {each["content_hash"] for each in records(tmp_path / "again.jsonl")} == {
        each["content_hash"] for each in found
    }


def test_a_mirror_a_wacz_and_damaged_files(tmp_path):
    folder = tmp_path / "in/news.example/2026"
    folder.mkdir(parents=True)
    (folder / "story.html").write_text(article("Mirrored", after=NEXT.format("story-2.html")))
    (folder / "story-2.html").write_text(article("Mirrored", seed="rest"))
    (folder / "style.css").write_text("p { color: red }")
    for page in folder.iterdir():
        os.utime(page, (0, 1_772_618_400))
    for name in ("Whole", "Short"):
        with zipfile.ZipFile(path := tmp_path / f"in/{name}.wacz", "w") as container:
            container.writestr("archive/data.warc.gz", warc((f"https://far.example/{name}", 1, article(name))))
    path.write_bytes(path.read_bytes()[:-30])
    two = warc(*((f"https://cut.example/{name}", 1, article(name)) for name in ("Before", "After")))
    (tmp_path / "in/cut.warc.gz").write_bytes(two[:-200])

    done = cli(tmp_path, "import", "in", "-o", "all.jsonl")
    found = {each["title"]: each for each in records(tmp_path / "all.jsonl")}
    assert sorted(found) == ["Before", "Mirrored", "Short", "Whole"]
    mirrored = found["Mirrored"]
    assert mirrored["pages"] == [f"https://news.example/2026/story{end}.html" for end in ("", "-2")]
    assert mirrored["fetched_at"] == "2026-03-04T10:00:00+00:00"
    errors = [line.split()[2] for line in done.stderr.splitlines() if "error:" in line]
    assert (done.returncode, sorted(errors)) == (1, ["in/Short.wacz", "in/cut.warc.gz"])


def test_a_site_is_judged_and_ordered_as_in_a_crawl(tmp_path):
    names = ["welcome", "install", "search", "error", "appendix"]
    menu = "<nav><ul>" + "".join(f'<li><a href="/docs/{name}">{name}</a></li>' for name in names) + "</ul></nav>"

    def chapter(name, inside=""):
        text = "".join(f"<p>{each}</p>" for each in paragraphs(name))
        return f"<title>{name}</title>{menu}<main><h1>{name.title()}</h1>{text}{inside}</main>"

    book = "".join(f"<p>{each}</p>" for name in names for each in paragraphs(name))
    pages = {name: chapter(name) for name in sorted(names)} | {"print": f"<main><h1>The manual</h1>{book}</main>"}
    (tmp_path / "a.warc.gz").write_bytes(warc(*((f"https://a.example/docs/{n}", 1, p) for n, p in pages.items())))
    for _ in range(2):
        done = cli(tmp_path, "import", "a.warc.gz", "-a", "scope=site", "--archive", "archive", "-o", "all.jsonl")
        found = sorted(records(tmp_path / "all.jsonl"), key=lambda each: each["position"])
        assert [each["title"].lower() for each in found] == names and "compilation 1" in done.stderr, done.stderr


def test_a_revisit_can_bring_an_earlier_text_back(tmp_path):
    url, first = "https://a.example/gauge", warc(("https://a.example/gauge", 1, article("Gauge")))
    writer = WARCWriter(BytesIO(), gzip=True)
    digest = _response_in(gzip.decompress(first)).digest
    date = {"WARC-Date": "2026-03-03T10:00:00Z"}
    writer.write_record(writer.create_revisit_record(url, digest, url, "2026-03-01T10:00:00Z", warc_headers_dict=date))
    edited = warc((url, 2, article("Gauge", inside=f"<p>{paragraphs('added')[0]}</p>")))
    (tmp_path / "a.warc.gz").write_bytes(writer.out.getvalue() + first + edited)
    cli(tmp_path, "import", "a.warc.gz", "-o", "all.jsonl")
    one, two, three = records(tmp_path / "all.jsonl")
    assert one["content_hash"] == three["content_hash"] != two["content_hash"] and three["fetched_at"][8:10] == "03"


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("br", brotli.compress(PAGE)), ("zstd", zstd.compress(PAGE)), ("GZIP", gzip.compress(PAGE)), ("br", PAGE)],
    ids=["brotli", "zstd", "gzip", "unpacked already"],
)
def test_packed_and_chunked_bodies(encoding, body):
    headers = {"Content-Encoding": encoding, "Transfer-Encoding": "Chunked"}
    for stored in (body, b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)):
        captured = _response_in(gzip.decompress(warc(("https://a.example/a", 1, stored, "200 OK", headers))))
        assert (captured.response.body, captured.is_truncated) == (PAGE, False)


@pytest.mark.parametrize(
    ("converted", "original"),
    [
        ("index.html%3Fp=7.html#top", "./?p=7#top"),
        ("../guide/index.html", "../guide/"),
        ("view.php%3Fid=2", "view.php?id=2"),
        ("reindex.html", "reindex.html"),
        ("https://b.example/index.html", "https://b.example/index.html"),
        ("go?to=a%3Fb", "go?to=a%3Fb"),
    ],
)
def test_the_links_that_wget_converted_lead_to_the_site_again(converted, original):
    file = InputFile("", "a.example/page.html", datetime.now(UTC), False, BytesIO)
    assert _saved_page(file, f'<a href="{converted}">'.encode()).response.body == f'<a href="{original}">'.encode()


@pytest.mark.parametrize(
    ("name", "canonical", "url"),
    [
        ("mirror/www.news.example/a b/index.html", None, "https://www.news.example/a%20b/"),
        ("127.0.0.1:8000/index.html?p=7.html", None, "http://127.0.0.1:8000/?p=7"),
        ("saved/Story.html", "http://news.example/story", "http://news.example/story"),
        ("saved/deep/Story.html", None, "http://localhost/deep/Story.html"),
    ],
)
def test_the_url_of_a_saved_file(name, canonical, url):
    assert _url_of_file(name, canonical) == url


def test_wrong_calls_and_extract_pointing_here(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.warc").write_bytes(gzip.decompress(warc(("https://news.example/a", 1, article("A")))))
    assert main(["a.warc"]) == 1
    assert "readable-crawler import" in capsys.readouterr().err
    assert "takes no argument 'depth'" in cli(tmp_path, "import", "a.warc", "-o", "a.jsonl", "-a", "depth=2").stderr
    missing = cli(tmp_path, "import", "absent", "-o", "a.jsonl")
    assert missing.returncode == 2 and "cannot read absent" in missing.stderr
