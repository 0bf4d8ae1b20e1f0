"""Each file in pages/ is an article's body, beside the Markdown that it must give."""

from pathlib import Path

import pytest

from benchmarks.fidelity import differences
from readable_crawler import ExtractOptions, extract
from tests.support.markdown import URL, extract_body
from tests.support.pages import page, paragraphs

FOLDER = Path(__file__).with_name("pages")
NAMES = sorted({path.stem for path in FOLDER.iterdir()})


def read(name, suffix):
    return (FOLDER / f"{name}.{suffix}").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_markdown_is_as_expected(name):
    article = extract_body(read(name, "html"))
    assert article.content_markdown + "\n" == read(name, "md")
    assert differences(article) == []


@pytest.mark.parametrize("name", NAMES)
def test_detection_keeps_all_of_it(name):
    first, second, last = paragraphs(name, 3)
    body = f"<p>{first}</p><p>{second}</p>{read(name, 'html')}<p>{last}</p>"
    html = page("Harbour notes", f"<article><h1>Harbour notes</h1><div class='post-body'>{body}</div></article>")
    markdown = extract(html, ExtractOptions(markdown=True), url=URL).content_markdown
    assert markdown.replace(f"\n\n{last}", "") + "\n" == f"{first}\n\n{second}\n\n{read(name, 'md')}"
