import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ReadableError, UsageError, open_archive
from readable_crawler.archive.archive import Archive
from readable_crawler.archive.reading import indexing
from tests.support.archives import capture, fill, record


def names(records):
    return [each["url"].rpartition("/")[2] for each in records]


@pytest.fixture
def archive(folder):
    with open_archive(folder) as opened:
        yield opened


def test_selections(archive):
    for selection, expected in [
        ({}, ["notes", "gauge", "cafe", "light", "fish", "docs-old"]),
        ({"limit": 2}, ["notes", "gauge"]),
        ({"limit": 0}, []),
        ({"site": "https://www.News.example/x", "limit": 2}, ["notes", "gauge"]),
        ({"site": "blog.news.example"}, ["notes"]),
        ({"site": "other.example"}, ["docs-old"]),
        ({"site": "other.example:80"}, []),
        ({"site": "ther.example"}, []),
        ({"under": "blog.news.example/docs/"}, ["notes"]),
        ({"under": "https://other.example:8080/docs"}, []),
        ({"language": "DE"}, ["cafe"]),
        ({"language": "d"}, []),
        ({"tag": "essen"}, ["cafe"]),
        ({"state": "gone"}, []),
        ({"state": "live", "match": "keeper"}, ["gauge"]),
        ({"published_since": date(2026, 2, 15)}, ["gauge", "cafe"]),
        ({"published_until": "2025-12-31"}, ["fish", "docs-old"]),
        ({"published_since": "2026-03-04", "published_until": "2026-03-04"}, ["gauge"]),
        ({"published_since": "0001-01-01", "published_until": "9999-12-31", "limit": 1}, ["gauge"]),
        ({"since": "2026-03-20"}, ["gauge"]),
    ]:
        assert names(archive.articles(**selection)) == expected, selection


@pytest.mark.parametrize("selection", [{"sites": "a"}, {"state": "dead"}, {"limit": -1}, {"since": "01/02/2026"}])
def test_a_wrong_selection_is_refused_at_the_call(archive, selection):
    with pytest.raises(UsageError, match=next(iter(selection))):
        archive.articles(**selection)


def test_searches(archive):
    for words, expected in [
        ('"tide gauge"', ["notes", "gauge"]),
        ("“gauge tide”", []),
        ("CAFE muller strasse smorrebrod", ["cafe"]),
        ("ninety", []),
        ("varrow", ["gauge"]),
        ("灯台", ["light"]),
        ("東京湾の灯台", ["light"]),
        ("湾", ["light"]),
        ("abc放送", ["light"]),
        ("黎明", ["fish"]),
        ("北京", []),
        ("tide OR 灯台", []),
        ("gaug*", []),
        ("", []),
    ]:
        assert names(archive.search(words)) == expected, words
    assert names(archive.search("gauge tide"))[0] == "notes"
    assert len(list(archive.search("gauge tide", limit=2))) == 2
    assert names(archive.search("gauge", language="en")) == ["gauge"]


def test_snippets_mark_the_words_as_they_are_written(archive):
    assert next(archive.search("strasse"))["snippet"] == "**Straße** und Smørrebrød."
    assert next(archive.search("図書館"))["snippet"].startswith("東京湾の灯台に**図書館**が")
    assert next(archive.search("gauge tide keeper"))["snippet"].startswith("The **tide gauge** has")


def test_any_input_is_words(archive):
    @given(st.text(st.sampled_from('"*^:()-+{}\0\udc80 aNOTDR灯́') | st.characters()))
    def check(words):
        assert all("snippet" in each for each in archive.search(words))

    check()


def test_get_and_revisions(archive):
    latest = archive.get("https://www.news.example/gauge/?utm_source=x")
    assert latest["revision"] == 2
    assert archive.get(latest["id"][:6].upper()) == archive.get("news.example/gauge") == latest
    assert list(archive.revisions(latest["id"])) == [archive.get(latest["id"], revision=1), latest]
    assert archive.get(latest["id"], revision=3) is archive.get("https://news.example/absent") is None
    assert list(archive.revisions("not a name")) == []


def test_an_ambiguous_id_is_refused(tmp_path):
    fill(tmp_path, record("one", id="ab" * 16), record("two", id="ac" * 16))
    with open_archive(tmp_path) as archive, pytest.raises(UsageError, match="several ids"):
        archive.get("a")


def test_a_folder_that_is_no_archive(tmp_path):
    with pytest.raises(ReadableError, match="not an archive"):
        open_archive(tmp_path)


def test_it_follows_a_running_crawl(folder, archive):
    assert names(archive.search("lock")) == []
    with closing(Archive.open(folder)) as writer:
        made = record("lock", text="The lock gates are new.")
        writer.store(made, capture(made))
        assert names(archive.search("lock")) == []
        writer.commit()
        assert names(archive.search("lock")) == ["lock"]


def test_the_index_is_rebuilt_when_it_is_missing_damaged_or_another_archives(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(indexing, "_BATCH", 2)
    index = folder / "index.sqlite"
    fill(tmp_path / "other", record("pier"))
    with open_archive(tmp_path / "other") as other:
        assert names(other.articles()) == ["pier"]

    def set_version():
        with closing(sqlite3.connect(index)) as database:
            database.execute("PRAGMA user_version = 99")

    for spoil in (
        lambda: index.unlink(missing_ok=True),
        lambda: index.write_bytes(b"junk" * 4096),
        lambda: shutil.copy(tmp_path / "other/index.sqlite", index),
        set_version,
    ):
        spoil()
        with open_archive(folder) as archive:
            assert len(list(archive.articles())) == 6
            assert names(archive.search("keeper")) == ["gauge"]


def test_an_archive_that_cannot_be_written_to_gets_a_temporary_index(folder, archive, monkeypatch):
    monkeypatch.setattr(indexing.os, "access", lambda *_: False)
    assert names(archive.search("keeper")) == ["gauge"]
    assert not (folder / "index.sqlite").exists()


def test_records_that_cannot_be_read_are_reported_until_they_are_back(folder, archive):
    (file,) = (folder / "records").iterdir()
    moved = file.rename(folder / "elsewhere")
    for _ in range(2):
        with pytest.warns(RuntimeWarning, match=file.name):
            assert list(archive.articles()) == []
    moved.rename(file)
    assert len(list(archive.articles())) == 6
