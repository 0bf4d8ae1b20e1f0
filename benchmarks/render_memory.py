"""Does memory stay flat while a crawl renders page after page?

    python -m benchmarks.render_memory [--pages 300]

A real crawl renders a loopback site. Memory is the proportional set size of the crawl and all its descendants
(driver, browser, workers), which counts shared pages once. It needs Linux.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.browsers import alive, scripted_article
from tests.support.commands import crawl_command, crawl_environment, records
from tests.support.site import Site

STRETCHES = 6
MOST_GROWTH = 1.15  # of the last stretch over the second; the first holds the start of the browser and the workers
# Each page keeps 8 MB, so a page that is not let go of shows at once.
BALLAST = "window.ballast = new Float64Array(1e6).fill(1)"


def mebibytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=300)
    pages = parser.parse_args().pages
    site = Site({f"/{number}": scripted_article(f"Story {number}", script=BALLAST) for number in range(pages)})
    samples: list[list[tuple[float, float]]] = [[] for _ in range(STRETCHES)]
    seen: set[psutil.Process] = set()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "urls.txt").write_text("\n".join(map(site.url, site.pages)))
        command = crawl_command("-o", "out.jsonl", spider="pages", sources="urls.txt", render="always")
        with subprocess.Popen(command, cwd=folder, env=crawl_environment()) as crawl:
            own = psutil.Process(crawl.pid)
            while crawl.poll() is None:
                if 0 < (done := len(site.pages.keys() & site.paths)) < pages:
                    seen.update(others := own.children(recursive=True))
                    samples[done * STRETCHES // pages].append((mebibytes([own]), mebibytes([own, *others])))
                time.sleep(1)
        stored = len(records(Path(folder, "out.jsonl")))
    site.close()

    print("pages      crawl MiB  all MiB  (medians)")
    totals = []
    for index, stretch in enumerate(samples):
        alone, total = map(statistics.median, zip(*stretch, strict=True))
        totals.append(total)
        print(f"{index * pages // STRETCHES + 1:>4}-{(index + 1) * pages // STRETCHES:<4} {alone:>10.0f} {total:>8.0f}")
    growth, left = totals[-1] / totals[1], alive(seen)
    print(f"stored {stored} of {pages}; growth {growth:.2f} (at most {MOST_GROWTH}); {len(left)} processes left")
    return 0 if stored == pages and growth <= MOST_GROWTH and not left else 1


if __name__ == "__main__":
    sys.exit(main())
