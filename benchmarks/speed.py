"""CPU time of `extract()` as a share of Trafilatura's, or of another checkout's, taking turns of ten pages.

python -m benchmarks.speed CORPUS [--markdown] [--small] [--against CHECKOUT] [--pages N]
"""

import argparse
import multiprocessing
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.support.pages import article

from ._corpus import sample

PROJECT = Path(__file__).resolve().parents[1]
WARM_UP_PAGES = 20
PAGES_A_TURN = 10

Pages = list[tuple[str | bytes, str | None]]


def use_checkout(path: Path) -> None:
    assert "readable_crawler" not in sys.modules
    sys.path.insert(0, str(path))


def ours(pages: Pages, markdown: bool) -> float:
    from readable_crawler import ExtractOptions, NoContentError, extract

    options, started = ExtractOptions(markdown=markdown), time.process_time()
    for html, url in pages:
        with suppress(NoContentError):
            extract(html, options, url=url)
    return time.process_time() - started


def peer(pages: Pages, markdown: bool) -> float:
    import trafilatura

    started = time.process_time()
    for html, url in pages:
        if markdown:
            trafilatura.extract(
                html, url=url, output_format="markdown", include_links=True, include_images=True, with_metadata=True
            )
        else:
            trafilatura.bare_extraction(html, url=url, with_metadata=True)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--markdown", action="store_true")
    parser.add_argument("--small", action="store_true", help="short generated pages, which show the fixed cost")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout of this project")
    args = parser.parse_args()
    if args.against and not (args.against / "readable_crawler/__init__.py").is_file():
        parser.error(f"{args.against} is not a checkout of this project")
    count = args.pages + WARM_UP_PAGES
    if args.small:
        pages: Pages = [(article(f"Story {number}"), f"https://example.com/story-{number}") for number in range(count)]
    else:
        pages = [(page.html, page.url) for page in sample(args.corpus, count)]
    turns = [pages[start : start + PAGES_A_TURN] for start in range(WARM_UP_PAGES, len(pages), PAGES_A_TURN)]

    # Each side has a process of its own, and only one of them works at a time.
    spawn = multiprocessing.get_context("spawn")
    with spawn.Pool(1, use_checkout, [PROJECT]) as one, spawn.Pool(1, use_checkout, [args.against or PROJECT]) as other:
        sides = ((one, ours), (other, ours if args.against else peer))
        seconds = [
            [process.apply(work, (turn, args.markdown)) for process, work in sides]
            for turn in (pages[:WARM_UP_PAGES], *turns)
        ]
    here, there = (1000 * sum(each[1:]) / (len(pages) - WARM_UP_PAGES) for each in zip(*seconds, strict=True))
    row, name = "with Markdown" if args.markdown else "with metadata", args.against or "Trafilatura"
    print(f"{row}: {here:.1f} ms a page; {name} {there:.1f} ms; ratio {here / there:.3f}")


if __name__ == "__main__":
    main()
