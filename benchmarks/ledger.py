"""What a ledger of a million articles adds to a run, beside an empty one.

python -m benchmarks.ledger [--articles N]
"""

import argparse
import hashlib
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from readable_crawler.archive.archive import Archive, UrlState
from readable_crawler.archive.records import Lead, Role

SOURCES = 100
LISTED_A_SOURCE = 100  # stored articles that a source's listings still show
NEW_A_SOURCE = 10
TARGET_SECONDS = 1.0


def source_name(number: int) -> str:
    return f"https://site-{number}.example/"


def url_of(number: int) -> str:
    return f"{source_name(number % SOURCES)}2026/03/a-story-of-the-usual-length-{number:08}"


def digest(number: int) -> str:
    return hashlib.sha256(str(number).encode()).hexdigest()


def fill(folder: Path, articles: int) -> None:
    """The rows that storing these articles leaves. Their records and responses are not needed."""

    def rows() -> Iterator[tuple[str, ...]]:
        for number in range(articles):
            url, content_hash = url_of(number), digest(number)
            key, source = url.removeprefix("https://"), source_name(number % SOURCES)
            yield key, url, source, content_hash[:32], content_hash, "2026-03-04T05:06:07+00:00", key.partition("/")[0]

    with closing(Archive.open(folder)) as archive:
        ledger = archive.ledger
        ledger.rows("PRAGMA cache_size=-500000")
        ledger.write("CREATE TEMP TABLE made (key, url, source, id, hash, time, site)")
        ledger.write_many("INSERT INTO made VALUES (?, ?, ?, ?, ?, ?, ?)", rows())
        for statement in (
            "INSERT INTO urls (key, url, source, state, article) SELECT key, url, source, 'stored', id FROM made",
            "INSERT INTO articles SELECT id, site, source, time, key, url, 'A title', hash, 1, 'live', NULL FROM made",
            "INSERT INTO revisions SELECT NULL, id, 1, hash, time, '{}', 1, 0, 0, 2, 0, 0, 0 FROM made",
            "INSERT INTO sketches SELECT random() % 1e9, serial FROM revisions, json_each('[1,2,3,4,5]') ORDER BY 1",
            "INSERT INTO announcements SELECT key, 'feed', 0, 0, url FROM made",
        ):
            ledger.write(statement)
        assert archive.commit(), archive.failure


def night(folder: Path, articles: int) -> tuple[float, float, int]:
    """CPU and wall seconds of a run's dealings with the ledger, and how many listed articles it knew."""
    chance = random.Random(0)
    listed = [url_of(chance.randrange(articles)) for _ in range(SOURCES * LISTED_A_SOURCE)]
    new = range(articles, articles + SOURCES * NEW_A_SOURCE)
    cpu, wall = time.process_time(), time.perf_counter()
    with closing(Archive.open(folder)) as archive:
        archive.outbox.set_run_feeds([archive.outbox.feed("articles.jsonl", "jsonl file file")])
        assert not list(archive.outbox.backlog())
        for source in map(source_name, range(SOURCES)):
            archive.listing(source)
            archive.unfinished(source, 3000)
            list(archive.recent(source, datetime.now(UTC) - timedelta(days=3)))
        known = sum(archive.state(url) is UrlState.STORED for url in listed)
        for number in new:
            archive.queue([Lead(url=url_of(number), source=source_name(number % SOURCES), role=Role.ARTICLE, depth=1)])
            record = {
                "url": url_of(number),
                "source": "",
                "title": str(number),
                "metadata": {},
                "content_hash": digest(number),
                "text_content": f"{number} a. {number} b. {number} c. {number} d.",
            }
            archive.revisions.latest(digest(number)[:32])
            list(archive.revisions.with_same_content(record))
            archive.revisions.with_similar_text(record, articles)
    return time.process_time() - cpu, time.perf_counter() - wall, known


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1_000_000)
    articles = parser.parse_args().articles
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        fill(empty, 0)
        fill(full, articles)
        size = (full / "ledger.sqlite").stat().st_size
        (empty_cpu, empty_wall, _), (full_cpu, full_wall, known) = night(empty, articles), night(full, articles)
    assert known == SOURCES * LISTED_A_SOURCE
    print(f"{SOURCES} sources, {known:,} known and {SOURCES * NEW_A_SOURCE:,} new URLs")
    print(f"empty ledger: {empty_cpu:.2f} s CPU, {empty_wall:.2f} s wall")
    print(f"{articles:,} articles ({size / 1e6:,.0f} MB): {full_cpu:.2f} s CPU, {full_wall:.2f} s wall")
    print(f"added: {full_cpu - empty_cpu:.2f} s CPU (target: under {TARGET_SECONDS:g} s)")
    return int(full_cpu - empty_cpu >= TARGET_SECONDS)


if __name__ == "__main__":
    raise SystemExit(main())
