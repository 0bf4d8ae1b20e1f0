import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.archive import ledger, segments, url_table
from readable_crawler.archive.archive import Archive, ArchiveBusyError, ArchiveError, UrlState
from readable_crawler.archive.records import Lead, Listing, Original, Role
from readable_crawler.archive.revisions import StoreResult
from readable_crawler.archive.warc import pack, unpack
from tests.support.archives import FETCHED, SOURCE, archived, capture, fill, record, warc_records

TEXT = record()["text_content"]


@pytest.fixture
def archive(tmp_path):
    with closing(Archive.open(tmp_path)) as opened:
        yield opened


def lead(name, published=None, role=Role.ARTICLE):
    return Lead(url=SOURCE + name, source=SOURCE, role=role, depth=1, published=published)


def due(archive, limit=-1):
    return [each.url.removeprefix(SOURCE) for each in archive.unfinished(SOURCE, limit)]


def test_a_doubtful_copy_is_stored_once_the_next_run_confirms_it(tmp_path):
    copies = [TEXT, TEXT[:300], TEXT, TEXT[:300], TEXT[:310], TEXT[:310]]
    results = [fill(tmp_path, record(text=text))[0] for text in copies]
    assert results == ["stored", "unconfirmed", "unchanged", "unconfirmed", "unconfirmed", "stored"]
    assert [each["revision"] for each in archived(tmp_path)] == [1, 2]


def test_a_forgotten_article_is_neither_due_nor_revised_nor_delivered(archive):
    made = record(complete=False, warnings=["page_failed"])
    archive.store(made, capture(made))
    archive.forget_articles([made["id"]])
    archive.request_recheck(made["url"], SOURCE)

    assert archive.store(record(), capture(record())) is StoreResult.UNCHANGED
    archive.outbox.set_run_feeds([archive.outbox.feed("a.jsonl", "jsonl file file")])
    assert [*due(archive), *archive.due_rechecks(SOURCE), *archive.recent(SOURCE, None)] == []
    assert [*archive.outbox.backlog(), *archive.revisions.serials()] == []


def test_a_stored_article_is_known_by_each_of_its_urls_and_is_never_demoted(archive):
    made = record()
    archive.queue([lead("short")])
    archive.store(made, capture(made, aliases=[SOURCE + "short"]))
    archive.mark_failed(made["url"], SOURCE, "timeout")
    archive.settle(made["url"], SOURCE, UrlState.DROPPED, "consent")
    archive.postpone(lead("short"))

    for url in ("http://www.news.example/bridge/?utm_source=x", SOURCE + "short"):
        assert (archive.state(url), archive.id_of(url)) == (UrlState.STORED, made["id"])
    assert due(archive) == []
    assert list(archive.revisions.with_same_content(record("bridge"))) == [made]
    assert not list(archive.revisions.with_same_content(record(url="https://other.example/")))
    fetched = datetime.fromisoformat(FETCHED)
    assert [each.url for each in archive.recent(SOURCE, fetched)] == [made["url"]]
    assert not list(archive.recent(SOURCE, fetched + timedelta(seconds=1)))


def test_an_incomplete_article_is_due_until_it_is_completed(archive):
    part = record(text=TEXT[:600], complete=False, warnings=["page_failed"])
    archive.store(part, capture(part, aliases=[SOURCE + "bridge/", SOURCE + "short"]))
    archive.mark_failed(part["url"], SOURCE, "timeout")
    assert (due(archive), archive.state(part["url"])) == (["bridge"], UrlState.INCOMPLETE)

    archive.store(whole := record(), capture(whole, url=SOURCE + "moved"))

    assert (due(archive), whole["revision"]) == ([], 2)


def test_listings_come_first_then_the_newest_and_then_retries(archive):
    leads = [lead("z"), lead("a"), lead("old", "2025-01-01"), lead("new", "2026-01-01"), lead("map", role=Role.LISTING)]
    listing = Listing(url=SOURCE, etag='"1"', last_modified=None, children=(leads[-1],), bounds="b")
    archive.queue(leads)
    archive.remember_listing(listing)
    archive.mark_listing(SOURCE, SOURCE)
    archive.mark_failed(SOURCE + "failed", SOURCE, "timeout")

    assert due(archive) == ["map", "new", "old", "z", "a", "failed"]
    assert due(archive, 2) == ["map", "new", "failed"]
    assert (archive.listing(SOURCE), archive.state(SOURCE)) == (listing, UrlState.LISTING)


def test_a_missing_page_is_given_up_soon_and_an_outage_only_after_a_week(tmp_path, monkeypatch):
    def night():
        with closing(Archive.open(tmp_path)) as archive:
            for _ in range(2):
                archive.mark_failed(SOURCE + "missing", SOURCE, "http_404")
            archive.mark_failed(SOURCE + "down", SOURCE, "timeout")
            return due(archive)

    assert [night() for _ in range(6)] == [["missing", "down"]] * 2 + [["down"]] * 4
    monkeypatch.setattr(url_table, "RETRY_PERIOD", timedelta(0))
    assert night() == []


def test_what_a_killed_run_had_not_committed_is_cut_off(tmp_path):
    killed = Archive.open(tmp_path)
    killed.store(record("kept"), capture(record("kept")))
    killed.commit()
    killed.store(record("lost"), capture(record("lost")))
    killed.ledger.close()
    killed._lock.close()
    for path in [*tmp_path.glob("records/*"), *tmp_path.glob("responses/*")]:
        path.write_bytes(path.read_bytes()[:-40])
    (tmp_path / "responses/mine.txt").write_text("not the archive's")

    with closing(Archive.open(tmp_path)) as archive:
        assert (archive.state(SOURCE + "kept"), archive.state(SOURCE + "lost")) == (UrlState.STORED, None)

    (tmp_path / "responses/mine.txt").unlink()
    assert [each["url"] for each in archived(tmp_path)] == [SOURCE + "kept"]
    assert [entry[:2] for entry in warc_records(tmp_path)] == [("warcinfo", None), ("response", SOURCE + "kept")]


def test_full_files_are_followed_by_new_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(segments, "SEGMENT_BYTES", 1)
    made = [record(name) for name in "abc"]
    fill(tmp_path, *made)

    assert [kind for kind, *_ in warc_records(tmp_path)] == ["warcinfo", "response"] * 3
    with closing(Archive.open(tmp_path)) as archive:
        assert [archive.revisions.record(serial) for serial in archive.revisions.serials()] == made
        assert list(archive.revisions.serials(datetime(2027, 1, 1, tzinfo=UTC))) == []


def test_a_response_is_stored_without_its_framing_and_its_cookies(archive):
    headers = (("Content-Encoding", "br"), ("Content-Length", "2"), ("Set-Cookie", "a=b"), ("X-Note", "a\r\nb: é"))
    archive.store(made := record(), capture(made, body=b"<p>plain</p>", headers=headers))

    (stored,) = unpack(archive.revisions.responses(1)[0])

    assert stored.headers == (("X-Note", "a b: \\xe9"), ("Content-Length", "12"))


@given(st.lists(st.tuples(st.binary(), st.booleans(), st.lists(st.tuples(st.text(), st.text()))), max_size=3))
def test_any_bodies_and_headers_survive_the_warc(pages):
    originals = [
        Original(
            url=SOURCE + "橋", status=200, headers=tuple(headers), body=body, fetched_at=FETCHED, rendered=rendered
        )
        for body, rendered, headers in pages
    ]
    assert [(each.body, each.rendered) for each in unpack(pack(originals))] == [page[:2] for page in pages]


def test_a_busy_archive_is_refused_until_it_is_closed(tmp_path, archive):
    with pytest.raises(ArchiveBusyError, match="another run"):
        Archive.open(tmp_path)
    archive.close()
    Archive.open(tmp_path).close()


@pytest.mark.parametrize(
    ("script", "message"),
    [("PRAGMA user_version=99", "version 99.*upgrade"), ("PRAGMA application_id=1", "another program")],
)
def test_a_ledger_that_is_not_ours_to_read_is_left_alone(tmp_path, script, message):
    fill(tmp_path, record())
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as ledger:
        ledger.executescript(script)
    before = (tmp_path / "ledger.sqlite").read_bytes()

    with pytest.raises(ArchiveError, match=message):
        Archive.open(tmp_path)
    assert (tmp_path / "ledger.sqlite").read_bytes() == before


def test_an_older_ledger_is_migrated(tmp_path, monkeypatch):
    fill(tmp_path / "archive", record())
    (tmp_path / "migrations").mkdir()
    newer = ledger.LEDGER_VERSION + 1
    (tmp_path / f"migrations/{newer}.sql").write_text("UPDATE articles SET title = upper(title)")
    monkeypatch.setattr(ledger, "LEDGER_VERSION", newer)
    monkeypatch.setattr(ledger, "files", lambda _: tmp_path)

    with closing(Archive.open(tmp_path / "archive")) as archive:
        assert archive.ledger.value("SELECT title FROM articles") == "ABOUT THE BRIDGE"
        assert archive.ledger.value("PRAGMA user_version") == newer


@pytest.mark.parametrize(
    ("name", "message"), [("archive", "it is a file"), ("archive/ledger.sqlite", "not a database")]
)
def test_something_else_in_the_archives_place(tmp_path, name, message):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("Some notes of mine. " * 20)
    with pytest.raises(ArchiveError, match=message):
        Archive.open(tmp_path / "archive")


def test_an_archive_whose_ledger_is_lost_is_not_quietly_begun_again(tmp_path):
    fill(tmp_path, record())
    (tmp_path / "ledger.sqlite").unlink()
    with pytest.raises(ArchiveError, match=r"has records but no ledger\.sqlite"):
        Archive.open(tmp_path)
