"""How `list`, `search` and `show` scale from 1,000 articles to 100,000, and the search index's size.

python -m benchmarks.reading [--articles N]

The articles are made up: 400 words each, drawn from 50,000 by Zipf's law.
"""

import argparse
import hashlib
import itertools
import random
import resource
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.reading.index import INDEX_NAME
from readable_crawler.archive.records import Capture, content_hash

SMALL = 1000
RUNS = 7
TARGET_RATIO = 2
WORDS = ["".join(letters) for letters in itertools.islice(itertools.product("abcdefghiklmnoprstu", repeat=4), 50_000)]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
FIRST = ["--limit", "20"]
COMMANDS = {
    "list": ["list", *FIRST],
    "list, one site's, in a year": ["list", "--site", "site-7.example", "--published-until", "2020-12-31", *FIRST],
    "search, a word in 0.1% of the articles": ["search", WORDS[30_000], *FIRST],
    "search, a word in 10%": ["search", WORDS[330], *FIRST],
    "search, a word in all": ["search", WORDS[0], *FIRST],
    "search, a phrase of two words that are in 50% each": ["search", f'"{WORDS[50]} {WORDS[51]}"', *FIRST],
    "show": ["show", "https://site-7.example/story-7"],
}


def fill(folder: Path, count: int) -> None:
    chance = random.Random(0)
    with closing(Archive.open(folder)) as archive:
        for number in range(count):
            words = chance.choices(WORDS, cum_weights=WEIGHTS, k=408)
            source, text = f"https://site-{number % 100}.example/", " ".join(words[8:])
            url = f"{source}story-{number}"
            record = {
                "id": hashlib.sha256(url.encode()).hexdigest()[:32],
                "url": url,
                "source": source,
                "fetched_at": "2026-03-05T06:07:08+00:00",
                "title": " ".join(words[:8]),
                "text_content": text,
                "images": [],
                "metadata": {"published": f"{chance.randrange(2020, 2026)}-0{chance.randrange(1, 10)}-15"},
            }
            archive.revisions.add(record | {"content_hash": content_hash(record)}, Capture(), url)
            archive.mark_alias([url], record["id"])


def cpu_seconds(folder: Path, command: str, *arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    program = [sys.executable, "-m", "readable_crawler", command, str(folder), *arguments]
    subprocess.run(program, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100_000)
    count, ratios = parser.parse_args().articles, []
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        for folder, articles in ((small, SMALL), (large, count)):
            fill(folder, articles)
            seconds, size = cpu_seconds(folder, "list", *FIRST), (folder / INDEX_NAME).stat().st_size
            print(f"{articles:,} articles: indexed in {seconds:.1f} s of CPU time, into {size / 1e6:,.1f} MB")
        for name, command in COMMANDS.items():
            runs = [[cpu_seconds(folder, *command) for folder in (small, large)] for _ in range(RUNS)]
            few, many = map(median, zip(*runs, strict=True))
            ratios.append(many / few)
            print(f"{name:52} {few:.2f} s  {many:.2f} s  x{ratios[-1]:.2f}")
    return int(max(ratios) > TARGET_RATIO)


if __name__ == "__main__":
    raise SystemExit(main())
