"""A run's feeds get what no earlier run delivered."""

from contextlib import closing, contextmanager

from readable_crawler.archive.archive import Archive
from tests.support.archives import capture, record


@contextmanager
def run(folder, *addresses):
    """Gives the archive, each feed's number, and the serials that each feed is owed at the start."""
    with closing(Archive.open(folder)) as archive:
        feeds = {address: archive.outbox.feed(address, address.partition(":")[0]) for address in addresses}
        archive.outbox.set_run_feeds(list(feeds.values()))
        backlog = list(archive.outbox.backlog())
        owed = [[serial for serial, to in backlog if feed.number in to] for feed in feeds.values()]
        yield archive, [feed.number for feed in feeds.values()], owed


def store(archive, *names):
    for name in names:
        archive.store(record(name), capture(record(name)))


def owed(folder, *addresses):
    with run(folder, *addresses) as (_, _, backlog):
        return backlog


def test_each_feed_gets_only_what_it_missed(tmp_path):
    with run(tmp_path, "file:a", "s3:b") as (archive, (local, remote), _):
        store(archive, "one", "two", "three")
        archive.outbox.mark_delivered(local, [1, 2])
        archive.outbox.mark_delivered(remote, [1])

    assert owed(tmp_path, "file:a", "s3:b") == [[3], [2, 3]]
    assert owed(tmp_path, "csv:new") == [[3]]
    assert owed(tmp_path, "s3:b") == [[2, 3]]


def test_a_feed_named_anew_each_night_takes_over_from_the_last(tmp_path):
    with run(tmp_path, "file:monday", "s3:b") as (archive, (_, remote), _):
        store(archive, "one")
        archive.outbox.mark_delivered(remote, [1])

    assert owed(tmp_path, "file:tuesday", "s3:b") == [[1], []]
    assert owed(tmp_path, "file:monday") == [[]]


def test_an_export_counts_for_its_own_destination_only(tmp_path):
    with run(tmp_path) as (archive, _, _):
        store(archive, "one", "two")
    with closing(Archive.open(tmp_path)) as archive:
        archive.outbox.mark_delivered(archive.outbox.feed("file:a", "file").number, [1])

    assert owed(tmp_path, "file:a", "s3:b") == [[2], [1, 2]]
