"""Copy a generated manual with `scope=site`, check its reading order, and measure the crawl's memory as it grows.

    python -m benchmarks.whole_site [PAGES]

The pages are as cheap as possible, so that what is measured is the crawl's own bookkeeping.
"""

import argparse
import json
import random
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from ._runs import NO_DELAYS, measure, scrapy_crawl

SECTIONS = 99  # of each chapter
WORDS = "tide gauge lock sluice pump weir barge rope quay chart lamp keel".split()  # noqa: SIM905


def manual_page(number: int, pages: int) -> str:
    """Page 0 lists the chapters, a chapter lists its sections, and "Next" leads through them all."""
    if number == 0:
        listed = range(1, pages, SECTIONS + 1)
    else:
        listed = range(number + 1, min(number + SECTIONS + 1, pages)) if number % (SECTIONS + 1) == 1 else range(0)
    items = "".join(f"<li><a href='/{each}.html'>Part {each}</a>" for each in listed)
    text = " ".join(random.Random(number).choices(WORDS, k=45))
    following = f"<link rel='next' href='/{number + 1}.html'>" if number + 1 < pages else ""
    return f"<title>Part {number}</title>{following}<main><h1>Part {number}</h1><p>{text}.</p><ul>{items}</ul></main>"


def serve(pages: int) -> ThreadingHTTPServer:
    """At each tenth of the pages, prints the resident megabytes of the crawl's own process."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True
        served = 0

        def do_GET(self) -> None:
            name = self.path.removeprefix("/").removesuffix(".html") or "0"
            body = manual_page(int(name), pages).encode() if name.isdigit() else b""
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
            Handler.served += bool(body)
            if body and Handler.served % (pages // 10) == 0:
                megabytes = psutil.Process().children()[0].memory_info().rss / 1e6
                print(f"{Handler.served:>7,} pages  {megabytes:.0f} MB", flush=True)

        def log_message(self, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=int, nargs="?", default=50_000)
    pages = parser.parse_args().pages
    server = serve(pages)
    arguments = ["-a", f"start=http://127.0.0.1:{server.server_port}/", "-a", "scope=site", "-a", "urls=urls.jsonl"]
    with tempfile.TemporaryDirectory() as name:
        cost = measure(scrapy_crawl("news", *NO_DELAYS, *arguments, "-o", "out.jsonl"), Path(name))
        with (Path(name) / "out.jsonl").open("rb") as lines:
            order = sorted((record["position"], record["title"]) for record in map(json.loads, lines))
    in_order = [title for _, title in order] == [f"Part {number}" for number in range(pages)]
    print(f"{len(order):,} of {pages:,} pages, {'in' if in_order else 'NOT in'} reading order")
    print(f"{cost.cpu_seconds:.0f} CPU-seconds; at most {cost.megabytes:.0f} MB with the workers")


if __name__ == "__main__":
    main()
