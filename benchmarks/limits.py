"""Go just past each stated limit, in a process whose memory and time are capped, and print the refusal.

python -m benchmarks.limits
"""

import gzip
import multiprocessing
import resource
import time

from readable_crawler import ReadableError, extract, extract_from_url
from readable_crawler.crawl._syndication import read_syndication
from tests.support.site import Reply, Site

MEMORY_CAP = 512 * 2**20
CPU_SECONDS_CAP = 10
URL = "https://example.com/"


def packed(start: bytes, megabytes: int) -> bytes:
    return gzip.compress(start) + gzip.compress(b" " * 2**20) * megabytes


def fetch_bomb() -> None:
    body = gzip.compress(b" " * 2**27, 1)
    extract_from_url(Site({"/": Reply(body, headers={"Content-Encoding": "gzip"})}).url())


TRIALS = {
    "page size": lambda: extract(b"<p>" + b"a" * 33 * 2**20),
    "page size, gzipped": fetch_bomb,
    "elements": lambda: extract("<br>" * 5_000_000),
    "nesting": lambda: extract("<div>" * 400_000),
    "sitemap, 4 GB gzipped": lambda: read_syndication(packed(b"<urlset>", 4096), URL),
    "feed, 4 GB gzipped": lambda: read_syndication(packed(b"<rss><channel>", 4096), URL),
    "sitemap entries": lambda: read_syndication(b"<urlset>" + b"<url><loc>/a</loc></url>" * 200_001, URL),
}


def attempt(name: str) -> str:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
    started = time.process_time()
    try:
        TRIALS[name]()
    except ReadableError as error:
        return f"{name:22} {time.process_time() - started:5.2f} s  {error}"
    raise AssertionError(f"{name} was not refused")


def main() -> None:
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as fresh_process:
        for name in TRIALS:
            print(fresh_process.apply_async(attempt, (name,)).get(12 * CPU_SECONDS_CAP))


if __name__ == "__main__":
    main()
