"""The manual's examples run, its links lead somewhere, and it names what is public."""

import re
import subprocess
import sys
import textwrap
import tomllib
from dataclasses import fields

import pytest

import readable_crawler
from readable_crawler import settings
from tests.support.commands import PROJECT, environment
from tests.support.pages import article

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(language):
    return [
        pytest.param(textwrap.dedent(block), id=f"{page.name}-{number}")
        for page, text in TEXTS.items()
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


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, example_site, tmp_path):
    code = re.sub(r"https://example\.(com|org)", example_site.origin, code)
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment(), capture_output=True)
    assert result.returncode == 0, result.stderr.decode()


@pytest.mark.parametrize("text", blocks("toml"))
def test_toml_examples_load(text):
    assert tomllib.loads(text)


def anchors(text):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", text, re.M)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|``.*?``|`[^`\n]*`", "", TEXTS[page], flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(TEXTS[target]), f"{path}#{anchor}"


def test_every_page_option_field_and_setting_is_in_the_manual():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in TEXTS[PAGES[0]]] == []
    names = [
        *(
            field.name
            for record in (readable_crawler.ExtractOptions, readable_crawler.Article)
            for field in fields(record)
        ),
        *(name for name in vars(settings) if name.startswith("READABLE_")),
        *(name for name in readable_crawler.__all__ if name != "__version__"),
    ]
    manual = "".join(TEXTS.values())
    assert [name for name in names if not re.search(rf"`(await )?{name}\b", manual)] == []
