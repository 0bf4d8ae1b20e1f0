"""What `extract()` promises for any input."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readable_crawler import (
    ExtractOptions,
    LimitError,
    NoContentError,
    NotHtmlError,
    ReadableError,
    UsageError,
    extract,
)
from tests.support.commands import PROJECT, environment
from tests.support.pages import article, paragraphs

SAMPLES = [path.read_bytes() for path in sorted((PROJECT / "examples/demo/site").rglob("*.html"))]
SAMPLES += [path.read_bytes() for path in sorted((PROJECT / "tests/format").rglob("*.html"))]
SPLINTERS = (
    b"< > </ <!-- </html> <table> <td\tcolspan=9e9> <pre> <math> <svg> <o:p> <a\thref=//[> <img\tsrcset=,,> &#0; &#x1; "
    b'&#xD800; \x00 \xff\xfe " <base\thref=http://[> <ol\tstart=\xc2\xb2> <template> <noscript> <li> <h1> <a:b\t{x}=1>'
).split(b" ")


def test_importing_loads_neither_scrapy_nor_playwright():
    code = "import sys; from readable_crawler import *; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment(), text=True).split()
    assert "readable_crawler" in loaded
    assert {"scrapy", "twisted", "playwright", "httpx", "boto3"}.isdisjoint(loaded)


@pytest.mark.parametrize("html", ["", " \n", b"", "<html></html>", "<!-- nothing -->", "<script>let a = 1</script>"])
def test_a_page_with_nothing_raises_no_content(html):
    with pytest.raises(NoContentError):
        extract(html)


@pytest.mark.parametrize("data", [b"%PDF-1.7\n1 0 obj", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02"])
def test_binary_input_is_refused(data):
    with pytest.raises(NotHtmlError):
        extract(data)


@pytest.mark.parametrize(
    ("piece", "times", "cause"), [("a", 33 * 2**20, "32 MiB"), ("<br>", 500_001, "elements"), ("<div>", 2100, "deep")]
)
def test_input_past_a_limit_is_refused(piece, times, cause):
    with pytest.raises(LimitError, match=cause):
        extract(piece * times)


def test_the_deepest_page_allowed_loses_nothing():
    first, last = paragraphs("deep", 2)
    result = extract(f"<p>{first}</p>{'<div>' * 1990}<p>{last}</p>", ExtractOptions(markdown=True))
    assert last in result.content_markdown


def test_encoding_overrides_a_wrong_label():
    html = article("Привет, мир").encode("koi8-r")
    assert extract(html, ExtractOptions(encoding="koi8-r")).title == "Привет, мир"
    assert extract(html).title != "Привет, мир"


@pytest.mark.parametrize(
    "options",
    [
        {"markdown": "yes"},
        {"min_output_text": -1},
        {"max_paginated_pages": 0},
        {"encoding": "klingon"},
        {"language": "en\r\nCookie: a"},
        {"content_selector": "p["},
        {"content_selector": "//p[nope()]"},
    ],
)
def test_a_bad_option_is_refused_at_once(options):
    with pytest.raises(UsageError):
        ExtractOptions(**options)


@settings(max_examples=150)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(SPLINTERS) | st.binary(max_size=4))),
    st.sampled_from([None, "https://example.com/a/2", "", "file:///a", "http://[", "https://example.com/\x1f\ud800"]),
    st.builds(ExtractOptions, markdown=st.just(True), standardize=st.booleans(), debug=st.booleans()),
)
def test_only_our_own_errors_come_out_of_a_mutated_page(html, cuts, url, options):
    for place, length, splinter in cuts:
        start = int(place * len(html))
        html = html[:start] + splinter + html[start + length :]
    with suppress(ReadableError):
        result = extract(html, options, url=url)
        assert result.length == len(result.text_content) and 0 <= result.quality_score <= 1
