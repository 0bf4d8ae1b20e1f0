"""One pool of workers for each crawl, shared by the spider and the pipelines."""

from weakref import WeakKeyDictionary

from scrapy import signals
from scrapy.crawler import Crawler

from .._workers import WorkerPool
from ._context import RunContext

# A page this large gets a worker, and so a time limit, even in a small crawl.
HEAVY_PAGE_BYTES = 2**20

_POOLS: WeakKeyDictionary[Crawler, WorkerPool] = WeakKeyDictionary()


def workers_of(crawler: Crawler) -> WorkerPool:
    if crawler not in _POOLS:
        settings = crawler.settings
        inline_pages = settings.getint("READABLE_INLINE_PAGES", 25)
        is_small = len(RunContext.of(crawler).sources) <= inline_pages
        _POOLS[crawler] = pool = WorkerPool(
            settings.getint("READABLE_WORKERS"),
            settings.getfloat("READABLE_PAGE_TIME_LIMIT", 60),
            # A page is two jobs: analysing and composing.
            inline_first=2 * inline_pages if is_small else 0,
        )
        crawler.signals.connect(pool.close, signals.engine_stopped)
    return _POOLS[crawler]
