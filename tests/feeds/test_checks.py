import os
import socket

import pytest
from scrapy.settings import Settings

from readable_crawler import UsageError, settings
from readable_crawler.crawl._feeds import check_feeds
from tests.support.s3 import KEYS


def check(feeds, extra=None, **options):
    check_feeds(Settings({"FEED_EXPORTERS": settings.FEED_EXPORTERS, "FEEDS": feeds, **(extra or {})}), **options)


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("mine")


@pytest.mark.parametrize(
    ("feeds", "message"),
    [
        ({"file/a.jsonl": {}}, "cannot write to file/a.jsonl: Not a directory"),
        ({"file/": {"format": "markdown"}}, "cannot write to file/: Not a directory"),
        ({"x" * 300 + ".jsonl": {}}, "File name too long"),
        ({"sftp://me:secret@127.0.0.1/a.jsonl": {}}, "sftp://127.0.0.1/a.jsonl has the unknown scheme 'sftp'"),
        ({"a.doc": {}}, "unknown format 'doc'"),
        ({"a.jsonl": {"encoding": "klingon"}}, "unknown encoding"),
        ({"folder/": {"format": "csv"}}, "takes only markdown or jsonl"),
        ({"a.jsonl": {"batch_item_count": 5}}, "batch_id"),
        ({"a.jsonl": {}, "./a.jsonl": {}}, "two feeds"),
        ({"s3:///a.jsonl": {}}, "names no bucket"),
        ({"ftp://127.0.0.1/": {"format": "jsonl"}}, "names no file"),
        ({"file": {"format": "json"}}, "file exists, and json cannot be appended to"),
        ({"file": {"format": "xml"}}, "file exists, and xml cannot be appended to"),
        ({"file": {"format": "csv"}}, "file exists, and it has no header that names a field"),
        ({"file": {"format": "csv", "postprocessing": []}}, "its CSV header cannot be read"),
        ({"s3://[/a.jsonl": {}}, "malformed"),
    ],
)
def test_refusals(feeds, message):
    with pytest.raises(UsageError, match=message):
        check(feeds)


@pytest.mark.parametrize("report", ["file/report.json", "ftp://127.0.0.1/report.json", "a.jsonl"])
def test_a_bad_place_for_the_report(report):
    with pytest.raises(UsageError, match="report"):
        check({"a.jsonl": {}}, report=report)


def test_checking_changes_nothing(tmp_path):
    os.mkfifo("pipe")
    feeds = {"new/deep/": {"format": "markdown"}, "%(name)s/a.jsonl": {}, tmp_path / "b.csv": {}}
    check(feeds | {name: {"format": "jsonl", "overwrite": True} for name in ("file", "pipe", "stdout:")}, report="r/")
    assert {path.name for path in tmp_path.iterdir()} == {"file", "pipe"}
    assert (tmp_path / "file").read_text() == "mine"


def test_an_outage_stops_only_a_run_without_an_archive(monkeypatch):
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        store = KEYS | {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        check({"s3://bucket/": {"format": "jsonl"}}, store, archived=True)
        with pytest.raises(UsageError, match="Could not connect"):
            check({"s3://bucket/": {"format": "jsonl"}}, store)
