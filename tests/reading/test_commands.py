import json
import re
import sys

import pytest

from readable_crawler.cli.main import main
from tests.support.archives import fill, properties, record

GAUGE = "https://news.example/gauge"


@pytest.fixture
def run(folder, capsys):
    def run(command, *arguments, status=0):
        assert main([command, str(folder), *arguments]) == status
        return capsys.readouterr()

    return run


def test_list_gives_plain_lines_or_json(run):
    lines = run("list").out.splitlines()
    assert len(lines) == 6
    assert lines[1].split("\t")[1:] == ["2026-03-04", "live", GAUGE, "A century of tides"]
    (found,) = map(json.loads, run("list", "--json", "--language", "en").out.splitlines())
    assert (found["url"], found["state"], found["revision"]) == (GAUGE, "live", 2)
    assert "--published-since must be a date" in run("list", "--published-since", "soon", status=2).err


def test_search_takes_anything_but_a_mistyped_flag_as_words(run):
    assert json.loads(run("search", "-keeper", "--json", "--clock").out)["snippet"].count("**") == 4
    assert run("search", "-hello", "--").out == ""
    assert "unrecognized" in run("search", "tide", "--limt", "3", status=2).err


def test_show(run):
    assert properties(run("show", GAUGE).out)["revision"] == 2
    assert "for ninety years" in json.loads(run("show", GAUGE, "--revision", "1", "--json").out)["text_content"]
    assert "its latest is 2" in run("show", GAUGE, "--revision", "3", status=1).err
    assert "has no article" in run("show", GAUGE + "s", status=1).err


def test_diff(run):
    assert run("diff", GAUGE).out.splitlines()[2:] == [
        "",
        "author: [-Mara Quill-]{+Ines Varrow+}",
        "",
        "The tide gauge has drawn the sea for [-ninety-]{+one hundred+} years.",
    ]
    assert "[-one hundred-]{+ninety+}" in run("diff", GAUGE, "2", "1").out
    assert "only one revision" in run("diff", "https://news.example/cafe").err


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_page_gives_no_orders_to_the_terminal(run, folder, monkeypatch, is_terminal):
    odd = "Orders \x1b]0;x\x07\x9b [red]\t[/blue]"
    fill(folder, record("odd", title=odd, text=odd), record("odd", title=f"{odd} more", text=f"{odd} more"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    for arguments in (["list"], ["search", "orders"], ["show", "news.example/odd"], ["diff", "news.example/odd"]):
        shown = run(*arguments).out
        plain = re.sub(r"\x1b\[[\d;]*m", "", shown)
        assert (plain != shown) is is_terminal
        assert "[/blue]" in plain
        assert re.sub(r"\s", "", plain).isprintable()
