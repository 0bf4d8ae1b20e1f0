"""`import` beside warcio with Trafilatura in one process, on one WARC file of corpus pages; and its peak memory.

python -m benchmarks.imports CORPUS [--pages N] [--copies N]

`--copies` measures memory instead: it repeats the pages under other hosts, to make a larger input.
"""

import argparse
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from training.corpus import Corpus

from ._runs import Cost, measure

TARGET_RATIO = 3
PEER = """
import sys, trafilatura
from warcio.archiveiterator import ArchiveIterator
with open(sys.argv[1], "rb") as file, open("peer.jsonl", "w") as out:
    for record in ArchiveIterator(file):
        url, html = record.rec_headers["WARC-Target-URI"], record.content_stream().read()
        print(trafilatura.extract(html, url=url, output_format="json", with_metadata=True), file=out)
"""


def write_warc(path: Path, pages: list[bytes], copies: int) -> None:
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for copy in range(copies):
            for number, body in enumerate(pages):
                http = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], protocol="HTTP/1.1")
                url = f"https://site-{copy}-{number}.example/a-story"
                writer.write_record(
                    writer.create_warc_record(url, "response", BytesIO(body), len(body), http_headers=http)
                )


def ours(folder: Path) -> Cost:
    return measure([sys.executable, "-m", "readable_crawler", "import", "in.warc", "-O", "ours.jsonl"], folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=600)
    parser.add_argument("--copies", type=int)
    arguments = parser.parse_args()
    corpus = Corpus(arguments.corpus)
    labels = [label for label in corpus.labels if label["kind"] == "article"]
    chosen = labels[:: max(1, len(labels) // arguments.pages)][: arguments.pages]
    pages = [corpus.page(label).html.encode() for label in chosen]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_warc(folder / "in.warc", pages, arguments.copies or 1)
        count, size = len(pages) * (arguments.copies or 1), (folder / "in.warc").stat().st_size
        own = ours(folder)
        print(f"{count:,} pages, {size / 1e6:,.0f} MB: {count / own.seconds:.1f} a second, peak {own.megabytes:.0f} MB")
        if arguments.copies:
            return 0
        peer = measure([sys.executable, "-c", PEER, "in.warc"], folder, ours=False)
    print(f"warcio with Trafilatura: {count / peer.seconds:.1f} a second; x{peer.seconds / own.seconds:.2f}")
    return int(peer.seconds / own.seconds < TARGET_RATIO)


if __name__ == "__main__":
    raise SystemExit(main())
