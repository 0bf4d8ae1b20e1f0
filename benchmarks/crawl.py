"""Crawl, extract and store corpus pages served on loopback.

python -m benchmarks.crawl CORPUS peers     2,000 pages, beside Trafilatura, newspaper4k and a bare spider
python -m benchmarks.crawl CORPUS scale     20,000 pages beside 2,000
python -m benchmarks.crawl CORPUS latency   2,000 hosts with polite defaults, at 200 ms and at none
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path
from statistics import harmonic_mean

from ._corpus import CorpusPage, sample
from ._runs import NO_DELAYS, PROJECT, Cost, count_lines, measure, scrapy_crawl
from ._sites import Pages, origin, serving

_CANONICAL = re.compile(rb"<link[^>]*canonical[^>]*>|<meta[^>]*og:url[^>]*>", re.IGNORECASE)
_HEAD = re.compile(rb"<head\b[^>]*>|(?=<body)|$", re.IGNORECASE)
_SENTENCE_END = re.compile(rb"(?=\.\s*</p>)", re.IGNORECASE)
_MARK = b"\0"
_HOSTS = 200


def copies_of(pages: list[CorpusPage]) -> Pages:
    """`/N` is a copy of page N, modulo their number, with a canonical URL and a word of its own."""
    templates = []
    for page in pages:
        body = _SENTENCE_END.sub(b" copy" + _MARK, _CANONICAL.sub(b"", page.body.replace(_MARK, b"")))
        body = _HEAD.sub(lambda head: head[0] + b'<link rel="canonical" href="/' + _MARK + b'">', body, count=1)
        templates.append((f"text/html; charset={page.encoding}" if page.encoding else "text/html", body.split(_MARK)))

    def serve(_host: int, path: str) -> tuple[str, bytes] | None:
        if not path[1:].isdigit():
            return None
        content_type, pieces = templates[int(path[1:]) % len(templates)]
        return content_type, path[1:].encode().join(pieces)

    return serve


def write_urls(folder: Path, count: int, hosts: int, distinct: int) -> None:
    # Shifted each round, so that no host serves two copies of a page.
    (folder / "urls.txt").write_text("".join(f"{origin((n + n // distinct) % hosts)}/{n}\n" for n in range(count)))


def report(name: str, stored: int, cost: Cost) -> float:
    rate = stored / cost.seconds
    print(
        f"{name:28} {stored:6,} stored in {cost.seconds:5.0f} s: {rate:6.1f} pages a second,"
        f" {1000 * cost.cpu_seconds / stored:5.1f} ms of CPU a page, {cost.megabytes:4.0f} MB",
        flush=True,
    )
    return rate


def ours(folder: Path, name: str, *args: str) -> tuple[float, Cost]:
    (folder / "ours.jsonl").unlink(missing_ok=True)
    cost = measure(scrapy_crawl("pages", "-a", "sources=urls.txt", "-o", "ours.jsonl", *args), folder)
    return report(name, count_lines(folder / "ours.jsonl"), cost), cost


def beside_peers(folder: Path, pages: list[CorpusPage], count: int) -> None:
    write_urls(folder, count, _HOSTS, len(pages))
    tools, scripts = Path(sys.executable).parent, PROJECT / "benchmarks/peers"
    with serving(copies_of(pages), _HOSTS):
        before, _ = ours(folder, "readable-crawler", *NO_DELAYS)
        config = ["--config-file", str(trafilatura_config(folder))]
        options = ["--markdown", "--links", "--images", "--with-metadata", *config]
        cost = measure([str(tools / "trafilatura"), "-i", "urls.txt", "-o", "peer", *options], folder, ours=False)
        peer_rate = report("Trafilatura", sum(1 for _ in (folder / "peer").rglob("*.*")), cost)
        # Once on each side of the peer's long run, since a shared machine's speed drifts.
        after, _ = ours(folder, "readable-crawler, again", *NO_DELAYS)
        for name, share, command in (
            ("bare Scrapy, no extraction", 1, [sys.executable, "-m", "scrapy", "runspider", str(scripts / "bare.py")]),
            ("newspaper4k", 0.1, [sys.executable, str(scripts / "with_newspaper.py")]),
        ):
            write_urls(folder, int(share * count), _HOSTS, len(pages))
            cost = measure(command, folder, ours=False)
            report(name, count_lines(folder / "peer.jsonl"), cost)
    print(f"{harmonic_mean([before, after]) / peer_rate:.2f} times Trafilatura's pages a second")


def trafilatura_config(folder: Path) -> Path:
    """Its own defaults, without the pause between two requests to a host, and allowing loopback."""
    from trafilatura.settings import use_config

    config = use_config()
    config["DEFAULT"].update(SLEEP_TIME="0", SSRF_PROTECTION="off")
    with (folder / "trafilatura.cfg").open("w") as file:
        config.write(file)
    return folder / "trafilatura.cfg"


def at_scale(folder: Path, pages: list[CorpusPage], count: int) -> None:
    runs = []
    with serving(copies_of(pages), _HOSTS):
        for size in (count, 10 * count):
            write_urls(folder, size, _HOSTS, len(pages))
            runs.append(ours(folder, f"{size:,} pages", *NO_DELAYS))
    (small_rate, small), (large_rate, large) = runs
    print(f"time a page x{small_rate / large_rate:.2f}, peak memory x{large.megabytes / small.megabytes:.2f}")


def with_latency(folder: Path, pages: list[CorpusPage], count: int) -> None:
    write_urls(folder, count, count, len(pages))
    rates = []
    for latency in (0, 0.2):
        with serving(copies_of(pages), count, latency):
            rates.append(ours(folder, f"{count:,} hosts at {latency * 1000:.0f} ms")[0])
    print(f"{rates[1] / rates[0]:.0%} of the rate without latency")


def main() -> None:
    rows = {"peers": beside_peers, "scale": at_scale, "latency": with_latency}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("row", choices=rows)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--largest", type=int, default=sys.maxsize, help="leave out pages of more bytes than this")
    args = parser.parse_args()
    pages = [page for page in sample(args.corpus, args.pages) if len(page.body) <= args.largest]
    with tempfile.TemporaryDirectory() as folder:
        rows[args.row](Path(folder), pages, args.pages)


if __name__ == "__main__":
    main()
