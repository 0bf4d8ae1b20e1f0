"""A kill at each byte of an append, which a real kill hits too seldom to test."""

from contextlib import closing

import pytest

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.outbox import OutputEntry
from readable_crawler.crawl._feeds.file_sink import recover_appends, salvage
from tests.support.archives import capture, record

ENTRIES = [OutputEntry(1, b'{"id": 1}\n'), OutputEntry(2, b"# Two\n\ntext\n\n"), OutputEntry(3, b'{"id": 3}\n')]
BATCH = b"".join(entry.data for entry in ENTRIES)


@pytest.mark.parametrize(("earlier", "joint"), [(b"", b""), (b"earlier\n", b""), (b"no line end", b"\n")])
def test_whole_entries_stay_and_a_torn_one_goes(tmp_path, earlier, joint):
    feed = tmp_path / "feed"
    for length in range(len(BATCH) + 1):
        feed.write_bytes(earlier + joint + BATCH[:length])
        whole = salvage(feed, len(earlier), ENTRIES)
        assert whole == ENTRIES[: sum(length >= end for end in (10, 23, 33))]
        assert feed.read_bytes() == earlier + joint + b"".join(entry.data for entry in whole)


@pytest.mark.parametrize(
    ("content", "whole"),
    [(b'{"id": 7}\n', 0), (b"theirs\n" + BATCH, 3), (BATCH[:13] + b"theirs\n", 1), (BATCH + b"{", 3)],
)
def test_what_another_program_appended_is_spared(tmp_path, content, whole):
    (tmp_path / "feed").write_bytes(content)
    assert salvage(tmp_path / "feed", 0, ENTRIES) == ENTRIES[:whole]
    assert (tmp_path / "feed").read_bytes() == content


def test_the_next_run_is_owed_only_what_did_not_reach_the_file(tmp_path):
    path = tmp_path / "feed"
    with closing(Archive.open(tmp_path / "archive")) as archive:
        feed = archive.outbox.feed(str(path), "jsonl")
        archive.outbox.set_run_feeds([feed])
        for name in "abc":
            archive.store(record(name), capture(record(name)))
        archive.outbox.begin_append(feed.number, str(path), 0, ENTRIES)
    path.write_bytes(BATCH[:15])

    with closing(Archive.open(tmp_path / "archive")) as archive:
        assert recover_appends(archive) == []
        archive.outbox.set_run_feeds([archive.outbox.feed(str(path), "jsonl")])
        assert [serial for serial, _ in archive.outbox.backlog()] == [2, 3]
        assert archive.outbox.pending_appends() == []
    assert path.read_bytes() == ENTRIES[0].data
