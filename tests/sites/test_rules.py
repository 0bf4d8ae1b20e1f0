import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, UsageError, extract
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.selectors import select
from readable_crawler.sites.registry import check_rules, find_site_extractor, wait_for
from readable_crawler.sites.rules import KEYS, MAX_RULES_BYTES
from tests.support.odd_site import NOTICE, ODD_PAGE
from tests.support.pages import paragraphs

URL = "https://example.com/notices/part-a"
RULE = 'content = ".words"\nremove = ".plug"\n'
DETECTED = paragraphs("A long story that detection prefers")[0]


@pytest.fixture
def rules(tmp_path):
    def write(text):
        path = tmp_path / "rules.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return ExtractOptions(rules=path, debug=True)

    return write


@pytest.mark.parametrize(
    "rule",
    [
        RULE + 'title = ".head"\nauthor = ".who"\npublished = ".when"\nnext_page = ".onward"',
        RULE + 'title = [".gone", ".head::text"]\nauthor = ".who::text"\npublished = ".when::attr(title)"\n'
        'next_page = ".onward a::attr(href)"',
        """content = ["//div[@class='words']", "//div[@class='words']/p"]\nremove = ["(//p[@class='plug'])[1]"]
        title = "//b/text()"\nauthor = "//i"\npublished = "//u/@title"\nnext_page = "//span/a" """,
    ],
    ids=["css", "css values", "xpath"],
)
def test_every_key(rules, rule):
    article = extract(ODD_PAGE, rules(f'["example.com"]\n{rule}'), url=URL)
    assert (article.title, article.text_content, article.warnings) == ("Pier closed", NOTICE, [])
    assert (article.metadata.author, article.metadata.published) == ("Ada Brook, Ben Ito", "2025-01-09")
    assert article.next_page_url == "https://example.com/notices/part-b"
    assert article.debug.site_extractor == "rule for example.com"
    assert ("p.plug", "Buy our calendar.") in [(gone.selector, gone.text) for gone in article.debug.removals]


@pytest.mark.parametrize(
    "header",
    [
        '["example.com"]',
        "[example.com]",
        '[sites."example.com"]',
        "[sites.example.com]",
        '["WWW.Example.com"]',
        '["*.example.com"]',
        '["https://www.example.com/"]',
    ],
)
def test_spellings_of_a_host(rules, header):
    assert extract(ODD_PAGE, rules(f"{header}\n{RULE}"), url=URL).text_content == NOTICE


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://www.example.com/a", "example.com"),
        ("http://EXAMPLE.com.:81/a", "example.com"),
        ("https://deep.shop.example.com/a", "example.com"),
        ("https://m.blog.example.com/a", "blog.example.com"),
        ("http://example.com:8080/a", "example.com:8080"),
        ("https://xn--bcher-kva.example/a", "xn--bcher-kva.example"),
        ("https://sites.example.org/a", "sites.example.org"),
        ("https://notexample.com/a", None),
        ("https://example.com.evil.example/a", None),
        ("not a url", None),
        (None, None),
    ],
)
def test_the_closest_host_wins(rules, url, host):
    hosts = ["example.com", "blog.example.com", "example.com:8080", "bücher.example", "sites.example.org"]
    reader = find_site_extractor(url, "", rules("".join(f'["{each}"]\n{RULE}' for each in hosts)))
    assert (reader and reader.name) == (host and f"rule for {host}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(rules, encoding):
    text = '# 通知\r\n\r\n["example.com"]\r\nContent = " .words "\r\nREMOVE = [".plug",]\r\nnext-page = []\r\n'
    assert extract(ODD_PAGE, rules(text.encode(encoding)), url=URL).text_content == NOTICE


def test_a_changed_file_is_read_again(rules):
    assert extract(ODD_PAGE, rules(f"[example.com]\n{RULE}"), url=URL).text_content == NOTICE
    assert extract(ODD_PAGE, rules('[example.com]\ncontent = ".plug"'), url=URL).text_content == "Buy our calendar."


@pytest.mark.parametrize("rule", ['content = ".gone"', 'content = "head meta"', 'title = ".gone"', 'author = "//x"'])
def test_a_rule_that_stopped_matching_falls_back(rules, rule):
    article = extract(ODD_PAGE, rules(f"[example.com]\n{rule}"), url=URL)
    assert DETECTED in article.text_content
    assert (article.title, article.warnings) == ("A long story that detection prefers", ["selector_missed"])


def test_a_page_may_have_nothing_to_remove_and_no_next_page(rules):
    assert extract(ODD_PAGE, rules('[example.com]\nremove = ".gone"\nnext_page = ".gone"'), url=URL).warnings == []


def test_remove_works_with_detection_and_spares_what_other_keys_name(rules):
    options = rules('[example.com]\nremove = [".body p:first-child", ".notice", "html", "body"]\nauthor = ".who"')
    article = extract(ODD_PAGE, options, url=URL)
    assert DETECTED not in article.text_content
    assert article.word_count > 100
    assert article.metadata.author == "Ada Brook, Ben Ito"


def test_remove_spares_a_wrapper_of_the_content(rules):
    options = rules('[example.com]\ncontent = ".words"\nremove = ["section", ".plug"]')
    assert extract(ODD_PAGE, options, url=URL).text_content == NOTICE


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ('[example.com]\ncontnet = "p"', ["'contnet'", "example.com", "did you mean 'content'"]),
        ('[example.com]\nzzz = "p"', ["'zzz'", "next_page"]),
        ('[example.com]\ntitle = "h1["', ["'title'", "bad selector"]),
        ('[example.com]\nremove = ["p", "//p[nope()]"]', ["'remove'", "bad selector"]),
        ('[example.com]\ncontent = ""', ["'content'", "bad selector"]),
        ('[example.com]\ncontent = "p::text"', ["'content'", "must select elements"]),
        ("[example.com]\nauthor = 3", ["'author'", "in quotes"]),
        ('["example.com"]\ncontent = {css = "p"}', ["'content'", "in quotes"]),
        ('[example.com]\ntitle = "b"\nTitle = "i"', ["'Title'", "twice"]),
        ('content = "p"', ["'content'", "no host"]),
        ('["example.com/news"]\ncontent = "p"', ["example.com/news", "not a host"]),
        ('[example.com]\ntitle = "b"\n[www.example.com]\ntitle = "i"', ["twice"]),
        ("[example.com]\ncontent = .words", ["not valid TOML", "line 2"]),
        ('[example.com]\ntitle = ".é"'.encode("latin-1"), ["UTF-8"]),
        pytest.param("a = " + "[" * 5000, ["nest"], id="deep"),
        pytest.param("#" * (MAX_RULES_BYTES + 1), ["larger than"], id="huge"),
    ],
)
def test_a_bad_file_is_refused_on_any_page(rules, text, parts):
    with pytest.raises(UsageError) as raised:
        extract(ODD_PAGE, rules(text))
    assert all(part in str(raised.value) for part in ["rules.toml", *parts]), raised.value


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_an_unreadable_file_is_refused(tmp_path, name):
    with pytest.raises(UsageError, match="cannot read the rules file"):
        check_rules(tmp_path / name)


@pytest.mark.parametrize("written", ['".words"', '[".gone", ".words"]', """[".words", "//x[@a='b']"]"""])
def test_wait_for_is_one_selector(rules, written):
    options = rules(f"[example.com]\nwait_for = {written}")
    assert [each.get("class") for each in select(parse(ODD_PAGE, URL).root, wait_for(URL, options))] == ["words"]
    assert wait_for("https://example.org/", options) is None


def test_a_rule_crosses_to_a_worker(rules):
    reader = pickle.loads(pickle.dumps(find_site_extractor(URL, "", rules('[example.com]\ntitle = ".head"'))))
    assert reader.read(parse(ODD_PAGE, URL)).title == "Pier closed"


_SELECTORS = st.lists(
    st.sampled_from(
        [*"p.#[]()/@*>, :=|\\'", "words", "::text", "::attr(x)", ":not(", ":nth-child(", "count(", "//", "text()", "1"]
    ),
    max_size=6,
).map("".join)


@given(st.dictionaries(st.sampled_from(KEYS), _SELECTORS, max_size=2), st.just(b"") | st.binary(max_size=12))
def test_any_file_works_or_is_refused(tmp_path_factory, rule, noise):
    path = tmp_path_factory.mktemp("rules") / "rules.toml"
    lines = "".join(f"{key} = '''{selector} '''\n" for key, selector in rule.items())
    path.write_bytes(f"[example.com]\n{lines}".encode() + noise)
    with suppress(UsageError):
        reader = find_site_extractor(URL, "", ExtractOptions(rules=path))
        assert reader is None or "site_extractor_failed" not in reader.read(parse(ODD_PAGE, URL)).warnings
