import pytest
from lxml.html import fromstring

from readable_crawler import ExtractOptions, UsageError, extract
from readable_crawler.sites import SiteExtractor, register
from tests.support.odd_site import NOTICE, ODD_PAGE, Notices

URL = "https://news.example.com/notice"


def test_a_registered_class_reads_its_own_hosts():
    detected = extract(ODD_PAGE, url=URL).text_content
    register(Notices)
    article = extract(ODD_PAGE, ExtractOptions(debug=True), url=URL)
    assert (article.title, article.text_content, article.debug.site_extractor) == ("Pier closed", NOTICE, "Notices")
    assert extract(ODD_PAGE, url="https://example.org/notice").text_content == detected != NOTICE


def test_the_latest_class_wins_and_may_go_by_markup():
    register(Notices)

    @register
    class ByMarkup(SiteExtractor):
        @classmethod
        def matches(cls, url, html):
            return 'class="notice"' in html

        def author(self, page):
            return [name.upper() for name in page.css(".who::text").getall()]

        def next_page(self, page):
            return self.url and self.url + "?part=2"

    assert extract(ODD_PAGE).metadata.author == "ADA BROOK, BEN ITO"
    assert extract(ODD_PAGE, url=URL).next_page_url == URL + "?part=2"


def test_a_class_may_add_markup_with_comments():
    @register
    class Adding(SiteExtractor):
        hosts = ("news.example.com",)

        def content(self, page):
            notice = page.css(".notice")
            notice[0].root.append(fromstring("<div><!-- more -->Added <p>words.</p></div>"))
            return notice

    assert extract(ODD_PAGE, url=URL).text_content.split()[-2:] == ["Added", "words."]


def test_a_rule_goes_before_a_class_field_by_field(tmp_path):
    register(Notices)
    (tmp_path / "rules.toml").write_text('[example.com]\ntitle = ".when"')
    article = extract(ODD_PAGE, ExtractOptions(rules=tmp_path / "rules.toml"), url=URL)
    assert (article.title, article.text_content) == ("9 January 2025", NOTICE)


def test_content_selector_goes_before_a_class():
    register(Notices)
    assert extract(ODD_PAGE, ExtractOptions(content_selector=".when"), url=URL).text_content == "9 January 2025"


@pytest.mark.parametrize(
    ("method", "said"),
    [
        ({"author": lambda self, page: page.css(".gone")[0]}, "IndexError"),
        ({"content": lambda self, page: page.css(".words").get()}, "not text"),
        ({"matches": classmethod(lambda cls, url, html: 1 / 0)}, "ZeroDivisionError"),
    ],
)
def test_a_class_that_raises_costs_a_warning(caplog, method, said):
    detected = extract(ODD_PAGE, url=URL)
    register(type("Broken", (Notices,), method))
    article = extract(ODD_PAGE, url=URL)
    assert (article.title, article.content_html) == (detected.title, detected.content_html)
    assert article.warnings == ["site_extractor_failed"]
    assert "Broken" in caplog.text
    assert said in caplog.text


def test_chosen_content_is_still_sanitized():
    register(Notices)
    page = ODD_PAGE.replace(NOTICE, '<a href="javascript:go()" onclick="go()">Closed</a><script>go()</script>')
    article = extract(page, url=URL)
    assert article.text_content == "Closed"
    assert "go()" not in article.content_html


@pytest.mark.parametrize(
    ("extractor", "said"),
    [
        (dict, "not a subclass"),
        (type("Path", (SiteExtractor,), {"hosts": ["example.com/news"]}), "Path: .* not a host"),
        (type("Waits", (Notices,), {"wait_for": "p["}), "Waits: bad selector"),
        (type("Nowhere", (SiteExtractor,), {}), "Nowhere: .*hosts"),
    ],
)
def test_a_class_that_cannot_work_is_refused(extractor, said):
    with pytest.raises(UsageError, match=said):
        register(extractor)
