"""Run the tutorial and the recipes as they are printed, against sites on loopback."""

import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest
from warcio import StatusAndHeaders, WARCWriter

from tests.support.commands import NO_DELAYS, PROJECT, environment, records
from tests.support.pages import article, listing, page, paragraphs
from tests.support.s3 import KEYS, free_ports
from tests.support.site import Reply

TUTORIAL = (PROJECT / "docs/tutorial.md").read_text(encoding="utf-8")
_, *_SECTIONS = re.split(r"^## (.*)\n", (PROJECT / "docs/recipes.md").read_text(encoding="utf-8"), flags=re.MULTILINE)
RECIPES = dict(zip(_SECTIONS[::2], _SECTIONS[1::2], strict=True))
BLOCK = re.compile(r"(?:Save\sthis\sas\s`(?P<file>[^`]+)`:\n\n)?```(?P<language>\w+)\n(?P<code>.*?)```", re.DOTALL)
PICTURE = Reply((PROJECT / "examples/demo/site/pictures/dawn.svg").read_bytes(), content_type="image/svg+xml")
FIGURE = '<figure><img src="/dawn.svg" width="800" height="450" alt="The pier"></figure>'


@pytest.fixture
def follow(tmp_path, tmp_path_factory):
    """Run a text's shell blocks and save its files, in order. Its `text` blocks must appear in the output."""
    programs = tmp_path_factory.mktemp("bin")
    python, quiet = shlex.quote(sys.executable), shlex.join([*NO_DELAYS, "-s", "TELNETCONSOLE_ENABLED=false"])
    for name, module in {"readable-crawler": "-m readable_crawler", "scrapy": "-m scrapy", "python": ""}.items():
        (programs / name).write_text(
            f'#!/bin/sh\n[ "$1" = crawl ] && set -- "$@" {quiet}\nexec {python} {module} "$@"\n'
        )
        (programs / name).chmod(0o755)

    def run(text, replacements):
        for printed, real in replacements.items():
            text = text.replace(printed, real)
        script, shown = ["trap 'kill $(jobs -p) 2> /dev/null || true' EXIT"], []
        for block in BLOCK.finditer(text):
            if block["file"]:
                script.append(f"printf %s {shlex.quote(block['code'])} > {block['file']}")
            elif block["language"] == "sh":
                script.append(block["code"])
            elif block["language"] == "text":
                shown.append(block["code"])
            else:
                assert block["language"] == "crontab", f"this block is neither run nor saved:\n{block[0]}"
        result = subprocess.run(
            ["bash", "-e", "-c", "\n".join(script)],
            cwd=tmp_path,
            env=environment(PATH=f"{programs}{os.pathsep}{os.environ['PATH']}"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        assert result.returncode == 0, result.stdout
        for lines in shown:
            assert without_seconds(lines) in without_seconds(result.stdout)
        return result.stdout

    return run


@pytest.fixture
def follow_recipe(follow, serve):
    def run(title, pages):
        site = serve({"/dawn.svg": PICTURE} | pages)
        return follow(RECIPES[title], {"https://example.com": site.origin, '"example.com"': '"127.0.0.1"'})

    return run


def without_seconds(text):
    return re.sub(r" in [\d.]+ s", "", text)


def notes(folder):
    return {note.name: note.read_text(encoding="utf-8") for note in sorted(folder.rglob("*.md"))}


def book_files(path):
    """The text of each file in an EPUB."""
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name).decode() for name in book.namelist()}


def test_the_tutorial(follow, tmp_path):
    (tmp_path / "examples").symlink_to(PROJECT / "examples")
    (port,) = free_ports(1)
    until_it_listens = f"until (: < /dev/tcp/127.0.0.1/{port}) 2> /dev/null; do kill -0 $!; sleep 0.1; done"
    output = follow(TUTORIAL, {"8000": str(port), "server.log &": f"server.log &\n{until_it_listens}"})

    folder = tmp_path / "output/tutorial"
    assert [record["revision"] for record in records(folder / "articles.jsonl")] == [1, 1, 1, 1, 1, 2]
    assert ["twelve days" in text for text in notes(folder / "notes").values()] == [False] * 4 + [True]
    for expected in ("# The last night ferry", "[-eleven-]{+twelve+}", "**clockwork**", "**灯台**"):
        assert expected in output
    book = "".join(book_files(folder / "courier.epub").values())
    assert "twelve days" in book and "灯台" not in book


def test_every_recipe_has_a_test():
    names = {"test_" + re.sub(r"\W+", "_", title.lower()) for title in RECIPES}
    assert names <= globals().keys()


def test_a_blog_into_obsidian(follow_recipe, tmp_path):
    link = '<p>We first wrote of this in <a href="/blog/thaw">an earlier post</a>, when the ice was still thick.</p>'
    posts = {"/blog/thaw": article("The thaw", inside=FIGURE), "/blog/flood": article("The flood", inside=link)}
    follow_recipe("A blog into Obsidian", {"/blog/": listing(posts), **posts})

    (_, flood), (thaw_name, thaw) = notes(tmp_path / "vault").items()
    assert f"[an earlier post]({thaw_name})" in flood
    (picture,) = (tmp_path / "vault/images").rglob("*.svg")
    assert picture.name in thaw


def test_a_manual_as_an_epub(follow_recipe, tmp_path):
    def chapter(title, after):
        return page(title, f"<h1>{title}</h1>{''.join(f'<p>{text}</p>' for text in paragraphs(title))}{after}")

    pages = {
        "/docs/": chapter("Welcome", '<a rel="next" href="/docs/setup">Next</a>'),
        "/docs/setup": chapter("Setup", FIGURE + '<a rel="next" href="/docs/care">Next</a>'),
        "/docs/care": chapter("Care", ""),
    }
    follow_recipe("A manual as an EPUB", pages)

    files = book_files(tmp_path / "manual.epub")
    (contents,) = (text for text in files.values() if 'epub:type="toc"' in text)
    assert re.findall(r">(Welcome|Setup|Care)</a>", contents) == ["Welcome", "Setup", "Care"]
    assert ">The manual</dc:title>" in "".join(files.values())
    assert any(name.endswith(".svg") for name in files)


@pytest.mark.xdist_group("s3")
def test_a_nightly_news_archive_in_s3(follow, serve, s3):
    paper = serve({"/": listing(["/story", "/video/clip"]), "/story": article("A story", published="")})
    blog = serve({"/post": article("A post", published="")})
    entry = f"<item><title>A post</title><link>{blog.url('/post')}</link></item>"
    blog.pages["/feed"] = Reply(f'<rss version="2.0"><channel>{entry}</channel></rss>', content_type="text/xml")
    bucket = s3.bucket()
    replacements = {
        "https://example.com": paper.origin,
        "https://example.org": blog.origin,
        "https://s3.example.com": s3.endpoint,
        "YOUR_KEY": KEYS["AWS_ACCESS_KEY_ID"],
        "YOUR_SECRET": KEYS["AWS_SECRET_ACCESS_KEY"],
        "my-bucket": bucket,
    }
    recipe = RECIPES["A nightly news archive in S3"]
    jobs = re.findall(r"\* \* \* (readable-crawler .*)", recipe)
    output = follow(recipe + "```sh\n" + "\n".join(jobs).replace("/srv/news/", "") + "\n```", replacements)
    lines = b"".join(s3.objects(bucket, "news/").values()).splitlines()

    assert sorted(json.loads(line)["title"] for line in lines) == ["A post", "A story"]
    assert "/video/clip" not in paper.paths
    assert len(re.findall(r"^ok ", output, re.MULTILINE)) == 2


def test_a_data_set_from_warc_files_into_pandas(follow, tmp_path):
    pages = {
        "later": article("The later story", published="2026-03-05"),
        "earlier": article("The earlier story", published="2026-03-01"),
        "german": article("Eine Geschichte").replace('lang="en"', 'lang="de"'),
    }
    (tmp_path / "warcs").mkdir()
    with (tmp_path / "warcs/crawl.warc.gz").open("wb") as file:
        writer = WARCWriter(file)
        for path, html in pages.items():
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            url, body = f"https://news.example/{path}", html.encode()
            writer.write_record(
                writer.create_warc_record(url, "response", BytesIO(body), len(body), http_headers=headers)
            )
    output = follow(RECIPES["A data set from WARC files into pandas"], {})

    assert re.findall(r"The \w+ story|Eine Geschichte", output) == ["The earlier story", "The later story"]


def test_my_bookmarks(follow, serve, tmp_path):
    site = serve({"/roses": article("Roses"), "/boats": article("Boats")})
    tags = {"/roses": "gardening", "/boats": "sea", "/dead": "sea"}
    entries = "".join(f'<DT><A HREF="{site.url(path)}" TAGS="{tag}">A page</A>\n' for path, tag in tags.items())
    (tmp_path / "bookmarks.html").write_text(f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{entries}</DL>")
    output = follow(RECIPES["My bookmarks"], {})

    assert ["- gardening" in text for text in notes(tmp_path / "vault").values()] == [False, True]
    assert site.url("/dead") in output
    assert output.endswith("\tRoses\n") and "Boats" not in output


def test_mending_a_site(follow_recipe, tmp_path):
    advert = "Our readers drink Harbour Roast every morning, and they say that the day goes better for it."
    inside = (
        f'<p class="kx7">{advert}</p><p>The last word went to <span class="kx2">Mara Quill</span> of the board.</p>'
    )
    output = follow_recipe("Mending a site", {"/": listing(["/story"]), "/story": article("A story", inside=inside)})

    before, _, after = output.partition("---\ntitle: A story")
    assert advert in before and advert not in after
    (note,) = notes(tmp_path / "vault").values()
    assert "author: Mara Quill" in note and advert not in note


def test_my_own_scrapy_project(follow_recipe, tmp_path):
    follow_recipe("My own Scrapy project", {"/": listing(["/story"]), "/story": article("A story")})

    (record,) = records(tmp_path / "articles.jsonl")
    assert (record["title"], record["section"]) == ("A story", "front page")
    assert len(notes(tmp_path / "notes")) == 1
