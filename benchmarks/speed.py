"""CPU time of `extract()` as a share of Trafilatura's, taking turns of fifty pages.

python -m benchmarks.speed CORPUS [--markdown] [--pages N]
"""

import argparse
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import trafilatura

from readable_crawler import ExtractOptions, NoContentError, extract

from ._corpus import sample

MARKDOWN = ExtractOptions(markdown=True)
WORK = {
    ("with metadata", "ours"): lambda html, url: extract(html, url=url),
    ("with metadata", "peer"): lambda html, url: trafilatura.bare_extraction(html, url=url, with_metadata=True),
    ("with Markdown", "ours"): lambda html, url: extract(html, MARKDOWN, url=url),
    ("with Markdown", "peer"): lambda html, url: trafilatura.extract(
        html, url=url, output_format="markdown", include_links=True, include_images=True, with_metadata=True
    ),
}
WARM_UP_PAGES = 20
PAGES_A_TURN = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=500)
    # One row a process, or the second would find each page's class names cached.
    parser.add_argument("--markdown", action="store_true")
    args = parser.parse_args()
    row = "with Markdown" if args.markdown else "with metadata"
    pages = sample(args.corpus, args.pages + WARM_UP_PAGES)
    seconds: Counter[tuple[str, str]] = Counter()
    for start in [0, *range(WARM_UP_PAGES, len(pages), PAGES_A_TURN)]:
        turn = [(page.html, page.url) for page in pages[start : start + PAGES_A_TURN if start else WARM_UP_PAGES]]
        for name in ((row, "ours"), (row, "peer")):
            started = time.process_time()
            for html, url in turn:
                with suppress(NoContentError):
                    WORK[name](html, url)
            seconds[name] += (time.process_time() - started) * bool(start)
    ours, peer = (1000 * seconds[row, who] / (len(pages) - WARM_UP_PAGES) for who in ("ours", "peer"))
    print(f"{row}: {ours:.1f} ms a page; Trafilatura {peer:.1f} ms; ratio {ours / peer:.3f}")


if __name__ == "__main__":
    main()
