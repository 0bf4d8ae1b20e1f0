import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.metadata import HEADLINE, json_ld, meta, news_article, read

GOOD = news_article(author="Ada Marsh")
NAMES = "@type @id @graph author name headline publisher image url keywords datePublished mainEntity hasPart @value"
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["Article", "#a", "\ud800", "http://["]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=4),
    max_leaves=8,
)


def strict_json(value):
    return json.loads(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())


def test_the_head_fills_every_field():
    head = (
        meta("og:site_name", "Example Courier")
        + meta("og:description", "The gauge &amp;amp; its drum.")
        + meta("og:image", "//img.example.com/a b.jpg")
        + meta("article:tag", "Tides")
        + meta("article:tag", "Whitby, Yorkshire")
        + '<link rel="canonical" href="../gauge"><link rel="Shortcut Icon" href="/i.png">'
    )
    found = read(head=head, lang="en_gb", url="https://www.example.com:8443/stories/1/").metadata
    assert (found.site_name, found.description) == ("Example Courier", "The gauge & its drum.")
    assert (found.domain, found.language, found.tags) == ("example.com", "en-GB", ["Tides", "Whitby, Yorkshire"])
    assert found.image == "https://img.example.com/a%20b.jpg"
    assert found.canonical_url == "https://www.example.com:8443/stories/gauge"
    assert found.favicon == "https://www.example.com:8443/i.png"


def test_json_ld_fills_what_the_head_lacks():
    article = {"@type": ["BlogPosting"], "image": {"@id": "#i"}, "publisher": {"@id": "#p"}, "inLanguage": "ja"}
    article |= {"keywords": "潮、港, Tides, tides", "description": "<p>The gauge.</p>"}
    graph = {"@graph": [article, {"@id": "#i", "url": "/a.jpg"}, {"@id": "#p", "name": "Example Courier"}]}
    found = read(head=json_ld(graph)).metadata
    assert (found.image, found.site_name) == ("https://news.example.com/a.jpg", "Example Courier")
    assert (found.language, found.description, found.tags) == ("ja", "The gauge.", ["潮", "港", "Tides"])
    assert found.schema_org == [graph]


def test_unknown_is_none():
    record = read(url=None).to_dict()["metadata"]
    known = {name: value for name, value in record.items() if value is not None}
    assert known == {"language": "en", "tags": [], "schema_org": []}


def test_the_language_option_is_only_a_fallback():
    assert read(language="de").metadata.language == "de"
    assert read(language="de", lang="fr").metadata.language == "fr"


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "data:image/png;base64,AA", "file:///etc/hosts", "http://[", "/a"]
)
def test_urls_are_absolute_web_addresses(url):
    head = meta("og:image", url) + f'<link rel="canonical" href="{url}"><link rel="icon" href="{url}">'
    found = read(head=head, url=None).metadata
    assert (found.image, found.canonical_url, found.favicon) == (None, None, None)


@pytest.mark.parametrize(
    "broken",
    ['{"@type": "Article", "author": "Tom', "", "null", "[1, 2]", "[" * 50_000, '{"a":' * 500 + "1" + "}" * 500],
    ids=lambda block: block[:12],
)
def test_a_broken_block_costs_only_itself(broken):
    found = read(head=json_ld(broken) + GOOD).metadata
    assert (found.author, len(found.schema_org)) == ("Ada Marsh", 1)


@pytest.mark.parametrize(
    "block",
    [
        '//<![CDATA[\n{"@type": "Article", "author": "Ada Marsh"}\n//]]>',
        '<!-- {"@type": "Article", "author": "Ada Marsh"} -->',
        '{"@type": "Article", /* who */ "author": ["Ada Marsh",], "url": "https://example.com/,]", }',
        '{"@type": "Article", "description": "it\\\'s two\nlines", "author": "Ada Marsh"};',
        '{"@type": "WebSite"}, {"@type": "Article", "author": "Ada Marsh"}',
    ],
)
def test_the_usual_slips_are_forgiven(block):
    assert read(head=json_ld(block)).metadata.author == "Ada Marsh"


def test_schema_org_is_strict_json():
    block = '{"a": NaN, "b": -Infinity, "c": 1e999, "d": %s, "\\ud800": "\\udc00 \\ud83d\\ude00"}' % ("9" * 5000)
    expected = [{"a": None, "b": None, "c": None, "d": None, "\ufffd": "\ufffd 😀"}]
    assert strict_json(read(head=json_ld(block)).metadata.schema_org) == expected


@given(st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=5))
def test_any_json_ld_leaves_a_record_that_can_be_written(node):
    assert strict_json(read(head=json_ld({"@type": "Article", **node})).to_dict())["title"] == HEADLINE
