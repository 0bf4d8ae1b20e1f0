"""The manual's examples run, its links lead somewhere, and it names what is public."""

import argparse
import re
import shlex
import subprocess
import sys
import textwrap
import tomllib
from dataclasses import fields

import pytest

import readable_crawler
from readable_crawler import Article, DynamicOptions, ExtractOptions, Metadata, settings
from readable_crawler.cli.main import main
from readable_crawler.crawl._feeds.csv_layout import FLAT_COLUMNS, RECORD_COLUMNS
from readable_crawler.crawl._sources import arguments
from tests.released.interface import exists
from tests.support.commands import PROJECT, environment
from tests.support.pages import article

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
MANUAL = "\n".join(TEXTS.values())
RUN_AS_WALKTHROUGHS = ("tutorial.md", "recipes.md")


def blocks(language, without=()):
    return [
        pytest.param(textwrap.dedent(block), id=f"{page.name}-{number}")
        for page, text in TEXTS.items()
        if page.name not in without
        for number, block in enumerate(re.findall(rf"```{language}\n(.*?)^ *```", text, re.DOTALL | re.MULTILINE))
    ]


class AnyPath:
    def get(self, path, default=None):
        return default if path == "/robots.txt" else article("A story")


@pytest.fixture
def example_site(serve, tmp_path):
    (tmp_path / "page.html").write_text(article("A story"))
    site = serve()
    site.pages = AnyPath()
    return site


@pytest.mark.parametrize("code", blocks("python", without=RUN_AS_WALKTHROUGHS))
def test_python_examples_run(code, example_site, tmp_path):
    code = re.sub(r"https://example\.(com|org)", example_site.origin, code)
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment(), capture_output=True)
    assert result.returncode == 0, result.stderr.decode()


@pytest.mark.parametrize("text", blocks("toml"))
def test_toml_examples_load(text):
    assert tomllib.loads(text)


def test_the_commands_have_the_flags_and_arguments_that_are_shown(monkeypatch):
    parse = argparse.ArgumentParser.parse_intermixed_args

    def check_only(parser, words):
        arguments.read_spider_arguments(dict(getattr(parse(parser, words), "arguments", ())))
        return argparse.Namespace(run=lambda _: 0)

    monkeypatch.setattr(argparse.ArgumentParser, "parse_intermixed_args", check_only)
    lines = re.findall(r"^(?:ExecStart=\S+/)?readable-crawler (.*)", MANUAL, re.MULTILINE)
    assert lines
    assert [line for line in lines if main(shlex.split(line, comments=True))] == []


def anchors(text):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|``.*?``|`[^`\n]*`", "", TEXTS[page], flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(TEXTS[target]), f"{path}#{anchor}"


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in TEXTS[PAGES[0]]] == []


def first_column(page, heading):
    """The names in the first table after a heading."""
    section = TEXTS[PROJECT / "docs" / page].partition(f"\n## {heading}\n")[2]
    rows = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    return {name for row in rows for name in re.findall(r"`([\w.]+)`", row.split("|")[1])}


def names(record):
    return {field.name for field in fields(record)}


def test_one_table_has_every_crawl_argument():
    known = {*arguments._RUN_ARGUMENTS, *arguments._SHARED_ARGUMENTS, *arguments._SOURCE_ARGUMENTS}
    assert first_column("crawling.md", "Arguments") == known - names(ExtractOptions)


def test_one_table_has_every_option():
    assert first_column("extraction.md", "Options") == names(ExtractOptions)
    assert first_column("api.md", "One article") == names(DynamicOptions)


def test_one_table_has_every_field_of_the_record():
    record = (set(RECORD_COLUMNS) - set(FLAT_COLUMNS)) | names(Article)
    assert first_column("output.md", "The record") == record | {f"metadata.{name}" for name in names(Metadata)}


def test_one_table_has_our_settings_and_their_defaults():
    shown = first_column("scrapy.md", "Settings")
    assert shown >= {name for name in vars(settings) if name.startswith("READABLE_")}
    assert [name for name in shown if f"| `{name}` | `{getattr(settings, name)!r}` |" not in MANUAL] == []


def test_every_public_name_is_in_the_manual():
    public = set(readable_crawler.__all__) - {"__version__"}
    assert [name for name in public if not re.search(rf"`{name}\b", MANUAL)] == []


def test_import_paths_exist():
    components = re.findall(r"`([a-z]+\.[A-Z]\w+)`", TEXTS[PROJECT / "docs/scrapy.md"])
    paths = re.findall(r"`(readable_crawler\.[\w.]+)`", MANUAL) + [f"readable_crawler.crawl.{x}" for x in components]
    assert components
    assert [path for path in paths if not exists(path)] == []


def test_the_modules_that_the_architecture_names_exist():
    package = PROJECT / "readable_crawler"
    paths = [f"/{path.relative_to(PROJECT).as_posix()}{'/' * path.is_dir()}" for path in package.rglob("*")]
    named = re.findall(r"`([\w/]+(?:\.py|/))`", TEXTS[PROJECT / "docs/architecture.md"])
    elsewhere = [name for name in named if not any(path.endswith(f"/{name}") for path in paths)]
    assert [name for name in elsewhere if not (PROJECT / name).exists()] == []
