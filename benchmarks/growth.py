"""How time and memory grow when a page is ten times the size, for each way of being large.

python -m benchmarks.growth
"""

import gc
import multiprocessing
import resource
import time
from statistics import median

from readable_crawler import ExtractOptions, extract
from tests.support.pages import page, paragraphs

OPTIONS = ExtractOptions(markdown=True)
URL = "https://example.com/large"
ROUNDS = 7
FACTOR = 10


def prose(count: int, wrapper: str = "<p>{}</p>") -> str:
    return "".join(map(wrapper.format, paragraphs("growth", count)))


SHAPES = {
    "long": lambda n: prose(1000 * n),
    "wide": lambda n: "".join(f"<div><span>Item {i}</span> <b>and its note.</b></div>" for i in range(2000 * n)),
    "deep": lambda n: prose(190 * n, "<div><p>{}</p>") + "</div>" * 190 * n,
    "one table": lambda n: (
        f"{prose(3)}<table>{''.join(f'<tr><td>Row {i}<td>{i}<td>Open.' for i in range(1000 * n))}</table>"
    ),
    "links": lambda n: (
        prose(3) + "".join(f"<p>See <a href='/{i}'>note {i}</a>, and go on.</p>" for i in range(2000 * n))
    ),
}


def cost(shape: str, times: int) -> tuple[float, float]:
    """The CPU time of one extraction, and the megabytes that the process grew by at its peak."""
    extract(page("Warm", prose(3)), OPTIONS)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    html = page("Large", f"<article><h1>Large</h1>{SHAPES[shape](times)}</article>")
    extract(html, OPTIONS, url=URL)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    gc.collect()
    # Both sizes are timed for equally long, or only the small one could fit into a shared machine's quick moments.
    repeats, started = FACTOR // times, time.process_time()
    for _ in range(repeats):
        extract(html, OPTIONS, url=URL)
    return (time.process_time() - started) / repeats, grown / 1024


def main() -> None:
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as fresh_process:
        for shape in SHAPES:
            rounds = [
                (*fresh_process.apply(cost, (shape, 1)), *fresh_process.apply(cost, (shape, FACTOR)))
                for _ in range(ROUNDS)
            ]
            small_time, small_memory, time_, memory = map(median, zip(*rounds, strict=True))
            print(
                f"{shape:10} time {small_time:.3f} s to {time_:.2f} s, x{time_ / small_time:.1f};"
                f" memory {small_memory:.1f} MB to {memory:.1f} MB, x{memory / small_memory:.1f}"
            )


if __name__ == "__main__":
    main()
