"""Small model-written pages, each a kind of fault that extractors are known for, through the whole of `extract()`."""

import base64
import json
from pathlib import Path

import pytest

from readable_crawler import ExtractOptions, extract
from tests.support.markdown import render

with Path(__file__).with_name("cases.jsonl").open(encoding="utf-8") as lines:
    CASES = [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    html = case["html"] if "html" in case else base64.b64decode(case["html_base64"])
    article = extract(html, ExtractOptions(markdown=True, **case.get("options", {})), url=case["url"])
    rendered = render(article.content_markdown)
    views = {
        "text": " ".join(article.text_content.split()),
        "html": article.content_html,
        "markdown": article.content_markdown,
        "rendered_text": " ".join(rendered.xpath("string()").get().split()),
    }
    for key, wanted in case["expect"].items():
        view, _, check = key.rpartition("_")
        if check == "has":
            assert [piece for piece in wanted if piece not in views[view]] == [], key
        elif check == "lacks":
            assert [piece for piece in wanted if piece in views[view]] == [], key
        elif check == "order":
            rest = views[view]
            for piece in wanted:
                assert piece in rest
                rest = rest.partition(piece)[2]
        elif key == "rendered":
            assert [[selector, len(rendered.css(selector))] for selector, _ in wanted] == wanted
        elif key == "tags":
            assert sorted(map(str.casefold, article.metadata.tags)) == sorted(map(str.casefold, wanted))
        elif key in ("published", "language"):
            assert (getattr(article.metadata, key) or "").startswith(wanted)
        else:
            assert {"title": article.title, "author": article.metadata.author}[key] == wanted
