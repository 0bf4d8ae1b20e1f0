from contextlib import suppress
from dataclasses import fields
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, UsageError
from readable_crawler._values import moment
from readable_crawler.crawl._sources import read_arguments
from readable_crawler.crawl._sources.shards import Shard

START = "https://example.com/"
SITES = [f"site{number}.example" for number in range(1000)]


def plan(**arguments):
    return read_arguments({"start": START} | arguments, spider="news")


def test_defaults():
    (source,) = plan().sources
    assert (source.url, source.name, source.site) == (START, START, "example.com")
    assert (source.depth, source.max_articles, source.images, source.render) == (None, 1000, "link", "auto")
    assert source.options == ExtractOptions(markdown=True)


def test_every_argument_is_typed():
    result = plan(
        depth="0",
        max_articles="５",
        since="2026-03-01",
        allow=r"/\d{4}/",
        deny="tag",
        archive="kept",
        recheck="3d",
        images="Download",
        deadline="1h30m",
        report="s3://bucket/reports/",
        render="never",
        shard="1/1",
        include_images="False",
        min_output_text="50",
        sibling_score_ratio="0.5",
        markdown="false",
        _job="abc",
        _version="1",
    )
    (source,) = result.sources
    assert (source.depth, source.max_articles, source.images, source.render) == (0, 5, "download", "never")
    assert (source.since, source.recheck) == (datetime(2026, 3, 1, tzinfo=UTC), timedelta(days=3))
    assert (source.allow.pattern, source.deny.pattern) == (r"/\d{4}/", "tag")
    assert source.options == ExtractOptions(
        markdown=True, include_images=False, min_output_text=50, sibling_score_ratio=0.5
    )
    run = result.run
    assert (run.archive, run.deadline) == (Path("kept"), timedelta(minutes=90))
    assert (run.report, run.shard, run.options) == ("s3://bucket/reports/", "1/1", source.options)


def test_a_browser_address_means_render_always():
    assert plan(cdp="127.0.0.1:9222").sources[0].render == "always"
    assert plan(cdp="127.0.0.1:9222", render="auto").sources[0].render == "auto"


def test_several_starts_are_taken_once_each_and_share_their_options():
    sources = plan(start="https://a.example/x\n HTTPS://www.a.example/x/  https://b.example/?q=1,2").sources
    assert [source.url for source in sources] == ["https://a.example/x", "https://b.example/?q=1,2"]
    assert sources[0].options is sources[1].options


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"max_article": "5"}, "unknown argument 'max_article'; did you mean 'max_articles'"),
        ({"start_urls": START}, "did you mean 'start'"),
        ({"zzz": "1"}, "known are start, sources"),
        ({"proxy": "http://p.example"}, "TOML"),
        ({"start": None}, "give -a start=URL"),
        ({"start": " "}, "start must be text"),
        ({"start": "example.com"}, "did you mean https://example.com"),
        ({"start": "file:///page.html"}, "not an http or https URL"),
        ({"start": "http://"}, "not an http or https URL"),
        ({"start": "http://a..example/"}, "not an http or https URL"),
        ({"start": "http://a.example:99999/"}, "not an http or https URL"),
        ({"start": "https://a.example/,https://b.example/"}, "with spaces"),
        ({"depth": "-1"}, "depth must be a whole number"),
        ({"max_articles": "0"}, "1 or more"),
        ({"max_articles": "1.000"}, "whole number"),
        ({"since": "01/02/2026"}, "year first"),
        ({"deadline": "5"}, "with its unit"),
        ({"deadline": "0s"}, "deadline must be"),
        ({"allow": "("}, "allow must be a regular expression"),
        ({"images": "yes"}, "link or download"),
        ({"debug": "maybe"}, "debug must be true or false"),
        ({"sibling_score_ratio": "nan"}, "must be a number"),
        ({"content_selector": "div["}, "bad selector"),
        ({"encoding": "klingon"}, "unknown encoding"),
        ({"cdp": "nonsense"}, "HOST:PORT"),
        ({"rules": "missing.toml"}, "missing.toml"),
        ({"cookies": "missing.txt"}, "cannot read the cookies file"),
        ({"sources": "missing.txt"}, "cannot read the sources file"),
        ({"shard": "0/4"}, "counted from 1 to N"),
        ({"shard": "5/4"}, "counted from 1 to N"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, message):
    with pytest.raises(UsageError, match=message):
        plan(**arguments)


def test_the_pages_spider_takes_no_depth():
    with pytest.raises(UsageError, match="follows no links"):
        read_arguments({"start": START, "depth": "2"}, spider="pages")


def test_since():
    assert abs(datetime.now(UTC) - timedelta(days=7) - moment("7d")) < timedelta(hours=1)
    assert moment("2026/3/1") == moment("1 Mar 2026") == datetime(2026, 3, 1, tzinfo=UTC)
    assert moment("2026-03-01T09:00+09:00") == datetime(2026, 3, 1, tzinfo=UTC)


def owners(count):
    return {site: [number for number in range(1, count + 1) if Shard(number, count).holds(site)] for site in SITES}


def test_each_site_has_one_shard_and_a_new_shard_only_takes():
    four, five = owners(4), owners(5)
    assert all(len(held) == 1 for held in four.values())
    assert all(200 < list(four.values()).count([number]) < 300 for number in range(1, 5))
    moved = [site for site in SITES if four[site] != five[site]]
    assert 150 < len(moved) < 250
    assert all(five[site] == [5] for site in moved)


def test_a_site_stays_together_and_an_empty_shard_is_no_error():
    start = "https://a.example/one http://www.a.example/two"
    assert [len(plan(start=start, shard=f"{number}/3").sources) for number in (1, 2, 3)] == [0, 0, 2]


NAMES = ["start", "depth", "since", "allow", "deadline", "shard", "cdp", "archive", "images"]
NAMES += [field.name for field in fields(ExtractOptions) if field.name != "rules"]
VALUES = st.text() | st.text("0123456789/-.:dhT+ ") | st.text("a.:/@[]${}%ü", max_size=12).map("http://".__add__)


@given(st.dictionaries(st.sampled_from(NAMES), VALUES, min_size=1, max_size=2))
def test_any_arguments_give_a_plan_or_a_usage_error(arguments):
    with suppress(UsageError):
        assert all(source.url.startswith("http") and source.site for source in plan(**arguments).sources)
