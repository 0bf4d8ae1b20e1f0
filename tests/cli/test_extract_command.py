import io
import json
import os
import quopri
import signal
import subprocess
import sys
import threading
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, __version__, extract
from readable_crawler.cli.main import main
from readable_crawler.cli.terminal import harmless, harmless_json
from readable_crawler.fetching.options import DynamicOptions
from tests.support.commands import cli, environment
from tests.support.pages import article, paragraphs
from tests.support.site import Reply

URL = "https://example.com/news/tides"
JAPANESE = "港の潮位計は春の点検を終え、来週から新しい記録を取り始める予定です。"
EXTRAS = f"""<p>{JAPANESE} The pilots keep <a href="tables">their own tables</a> of the tides, as they always have.</p>
<figure><img src="/gauge.jpg" width="800" height="600" alt="The gauge"></figure>"""
PAGE = article("Tides", inside=EXTRAS, head='<meta name="author" content="Ada Quill">')
COMMAND = [sys.executable, "-m", "readable_crawler"]


@pytest.fixture(autouse=True)
def saved_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(PAGE, encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(*args):
        try:
            status = main(args)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


def test_each_form_of_output(run):
    expected = extract(PAGE, ExtractOptions(markdown=True), url=URL)

    def printed(*flags):
        done = run("page.html", "--url", URL, *flags)
        assert (done.status, done.err) == (0, "")
        return done.out.rstrip("\n")

    markdown = expected.content_markdown.rstrip("\n")
    assert printed() == expected.content_html.rstrip("\n")
    assert printed("--markdown") == printed("--property", "content_markdown") == markdown
    assert json.loads(printed("--json", "--markdown")) | {"parse_time_ms": 0} == expected.to_dict() | {
        "parse_time_ms": 0
    }
    assert JAPANESE in printed("--json")
    _, front, body = printed("--frontmatter").split("---\n", 2)
    assert (yaml.safe_load(front)["title"], yaml.safe_load(front)["url"], body) == ("Tides", URL, f"\n{markdown}")
    values = {
        "title": "Tides",
        "author": "Ada Quill",
        "metadata.author": "Ada Quill",
        "complete": "true",
        "modified": "",
    }
    assert {name: printed("--property", name) for name in values} == values
    assert json.loads(printed("--property", "images"))[0]["url"] == "https://example.com/gauge.jpg"
    assert printed("--property", "images", "--no-images") == "[]"


def test_standard_input_and_the_default_command(run, monkeypatch):
    expected = run("extract", "page.html", "--markdown").out
    assert paragraphs("Tides")[0] in expected
    for args in (["-", "--markdown"], ["--markdown"], ["--markdown", "page.html"]):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PAGE.encode())))
        assert run(*args).out == expected
    assert run(Path("page.html").absolute().as_uri(), "--markdown").out == expected


def test_help_has_examples_and_a_flag_for_each_option(run):
    assert "examples:" in run("--help").out
    assert run("--version").out == f"readable-crawler {__version__}\n"
    assert (run().status, run().out) == (2, "")
    shown = run("extract", "--help").out
    for field in (*fields(ExtractOptions), *fields(DynamicOptions)):
        flag = field.name.removesuffix("_endpoint").replace("_", "-")
        assert f"--{flag}" in shown or f"--no-{flag}" in shown


def test_explanations_go_to_standard_error(run):
    assert run("page.html", "--content-selector", "footer", "--markdown").out.startswith("All rights reserved")
    done = run("page.html", "--content-selector", ".absent", "--debug")
    assert done.out == run("page.html").out
    assert "selector_missed" in done.err
    assert "container: " in done.err


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (["gone.html"], 2, "gone.html: No such file"),
        (["www.example.com/story"], 2, "write https://www.example.com/story"),
        (["."], 2, "Is a directory"),
        (["extrct", "page.html"], 2, "did you mean 'extract'"),
        (["report.pdf"], 1, "report.pdf: the input is binary"),
        (["empty.html"], 1, "empty.html: "),
        (["page.html", "--property", "titel"], 2, "unknown property 'titel'; did you mean 'title'"),
        (["page.html", "--content-selector", "p[\n"], 2, "bad selector"),
        (["page.html", "--encoding", "klingon"], 2, "unknown encoding"),
        (["page.html", "--min-output-text", "many"], 2, "--min-output-text"),
        (["page.html", "--rules", "gone.toml"], 2, "gone.toml"),
        (["page.html", "--expected", "gone.md"], 2, "gone.md"),
        (["page.html", "--url", "news/tides"], 2, "--url must be"),
        (["page.html", "--cdp", "127.0.0.1:9222"], 2, "only a URL"),
        (["page.html", "--json", "--frontmatter"], 2, "cannot be combined"),
        (["page.html", "-o", "gone/out.html"], 2, "there is no folder"),
        (["ftp://127.0.0.1/"], 2, "ftp://127.0.0.1/"),
    ],
)
def test_an_error_is_one_line_and_leaves_the_output_alone(run, args, status, cause):
    Path("report.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    Path("empty.html").touch()
    Path("kept").write_text("before")
    done = run(args[0], "-o", "kept", *args[1:])
    assert (done.status, done.out, done.err.count("\n")) == (status, "", 1)
    assert cause in done.err
    assert Path("kept").read_text() == "before"


def test_output_replaces_the_file_behind_a_link_and_keeps_its_mode(run):
    Path("note.md").touch(0o600)
    Path("link.md").symlink_to("note.md")
    assert run("page.html", "--markdown", "-o", "link.md").out == ""
    assert Path("note.md").read_text(encoding="utf-8") == run("page.html", "--markdown").out
    assert Path("note.md").stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in Path().iterdir()) == ["link.md", "note.md", "page.html"]


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
def test_a_file_that_the_shell_has_open_is_not_replaced(run):
    with Path("log").open("a") as log:
        print("before", file=log, flush=True)
        run("page.html", "--property", "title", "-o", f"/dev/fd/{log.fileno()}")
        print("after", file=log)
    assert Path("log").read_text() == "before\nTides\nafter\n"


def test_expected(run):
    markdown = run("page.html", "--markdown").out
    Path("good.md").write_bytes(markdown.replace("\n", "\r\n").encode("utf-8-sig"))
    Path("good.json").write_text(json.dumps(json.loads(run("page.html", "--json").out), indent=4))
    Path("bad.md").write_text(f"A lost line\n{markdown}", encoding="utf-8")
    assert run("page.html", "--markdown", "--expected", "good.md").status == 0
    assert run("page.html", "--json", "--expected", "good.json").status == 0
    done = run("page.html", "--markdown", "--expected", "bad.md", "-o", "out.md")
    assert (done.status, Path("out.md").exists()) == (1, False)
    assert "\n-A lost line\n" in done.err


@pytest.mark.parametrize("encoding", ["shift_jis", "euc-jp", "iso-2022-jp", "gb18030", "utf-16"])
def test_a_saved_page_gives_what_the_served_one_does(run, serve, encoding):
    page = PAGE.replace('charset="utf-8"', f'charset="{encoding}"')
    url = serve({"/news/tides": Reply(page.encode(encoding), content_type="text/html")}).url("/news/tides")
    noted = page.replace("<html", f"\n<!-- saved from url=({len(url):04}){url} -->\n<html")
    Path("saved.html").write_bytes(noted.replace("\n", "\r\n").encode(encoding))
    served = run(url, "--frontmatter", "--render", "never").out
    assert JAPANESE in served
    assert url.replace("tides", "tables") in served
    assert run("saved.html", "--frontmatter").out == served


def test_a_page_saved_as_a_single_file(run):
    head = f"""From: <Saved by a browser>\nSubject: Tides\nMIME-Version: 1.0\nContent-Type: multipart/related;
\ttype="text/html";\n\tboundary="part"\n\n--part\nContent-Type: text/html
Content-Transfer-Encoding: quoted-printable\nContent-Location: {URL}\n\n"""
    saved = head.encode() + quopri.encodestring(PAGE.encode()) + b"\n--part--\n"
    Path("page.mhtml").write_bytes(saved.replace(b"\n", b"\r\n"))
    assert run("page.mhtml", "--markdown").out == run("page.html", "--markdown", "--url", URL).out


def test_pictures_that_a_browser_saved_beside_the_page_are_not_given_a_web_address(run):
    Path("Tides_files").mkdir()
    noted = f"<!-- saved from url=(0030){URL} -->" + PAGE.replace("/gauge.jpg", "./Tides_files/gauge.jpg")
    Path("Tides.html").write_text(noted, encoding="utf-8")
    markdown = run("Tides.html", "--markdown").out
    assert "(Tides_files/gauge.jpg)" in markdown
    assert "(https://example.com/news/tables)" in markdown


def test_a_page_cannot_give_orders_to_the_terminal(run):
    orders = "\x1b]0;title\x07\x9b2J&#27;[1m\x7f"
    Path("page.html").write_text(article(f"Tides {orders}", inside=f"<p>{paragraphs(1)[0]}{orders}</p>"), "utf-8")
    for flags in ([], ["--frontmatter", "--debug"], ["--json"], ["--property", "title"], ["--property", orders]):
        done = run("page.html", *flags)
        assert (done.out + done.err).replace("\n", "").isprintable()


@given(st.text())
def test_harmless_json_loses_nothing(text):
    assert json.loads(harmless_json(text)) == text
    assert harmless(harmless_json(text)) == harmless_json(text)


def test_a_file_needs_no_crawler_and_is_printed_in_utf_8_anywhere(tmp_path):
    done = cli(
        tmp_path, "page.html", "--frontmatter", env={"PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "ascii"}
    )
    assert JAPANESE in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "lxml" in imported
    assert not imported & {"scrapy", "twisted", "playwright", "httpx", "boto3", "numpy.ma"}


@pytest.mark.parametrize("module", ["cli.main", "settings", "crawl._commands.crawl"])
def test_numpy_is_not_loaded_before_a_command_has_limited_its_threads(module):
    script = f"import sys, readable_crawler.{module}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], env=environment(), check=False).returncode == 0


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "page.html"], stdout=writing, stderr=subprocess.PIPE, env=environment())
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_is_quiet(serve):
    asked, over = threading.Event(), threading.Event()

    def never_answer(_):
        asked.set()
        over.wait(60)

    command = [*COMMAND, serve({"/": never_answer}).url(), "-o", "out.html"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment(), preexec_fn=heed_ctrl_c) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    over.set()
    assert not Path("out.html").exists()


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it, and so would its children


@given(st.lists(st.sampled_from([b"Content-Type: multipart/related; boundary=b\n", b"\n--b\n", b"\n"]) | st.binary()))
def test_a_damaged_single_file_gives_a_status(pieces):
    opening = b"Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html"
    Path("odd.mhtml").write_bytes(opening + b"".join(pieces))
    assert main(["odd.mhtml", "-o", "out.html"]) in (0, 1)
