"""Share the downloader among sites in turn, so that no site holds up the rest."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from ...archive.records import SourceReport
from .._sources import Source
from .source_crawl import SourceCrawl
from .tasks import RunState, Task


@dataclass(slots=True, eq=False)
class _SiteQueue:
    unstarted: deque[int] = field(default_factory=deque)  # the sources' numbers
    ready: deque[SourceCrawl] = field(default_factory=deque)
    waiting: set[SourceCrawl] = field(default_factory=set)  # for a task of their own to end
    downloads: int = 0
    is_queued: bool = False


class Dispatcher:
    """Requests are made only as there is room for them, so Scrapy's scheduler stays nearly empty."""

    def __init__(self, sources: list[Source], run: RunState, max_downloads: int, max_site_downloads: int) -> None:
        self.reports = [SourceReport(source=source.name) for source in sources]
        self._sources = sources
        self._run = run
        self._max_downloads = max_downloads
        self._max_site_downloads = max_site_downloads
        self._downloads = 0
        self._is_stopping = False
        self._sites: dict[str, _SiteQueue] = {}
        self._queue: deque[_SiteQueue] = deque()
        for number, source in enumerate(sources):
            if source.site not in self._sites:
                self._sites[source.site] = _SiteQueue()
            self._sites[source.site].unstarted.append(number)
            self._enqueue(source)

    def tasks(self) -> Iterator[tuple[SourceCrawl, Task]]:
        """Tasks for as long as there is room. The caller reports each download that it begins."""
        while self._queue and (self._is_stopping or self._downloads < self._max_downloads):
            site = self._queue.popleft()
            has_room = self._is_stopping or site.downloads < self._max_site_downloads
            if has_room and (picked := self._pick(site)):
                self._queue.append(site)
                yield picked
            else:
                site.is_queued = False

    def stop(self) -> None:
        """From now on, the only tasks are those of pages that have been fetched and held."""
        self._is_stopping = True
        for site in self._sites.values():
            for crawl in (*site.ready, *site.waiting):
                self._wake(crawl)

    def download_began(self, source: Source) -> None:
        self._downloads += 1
        self._sites[source.site].downloads += 1

    def download_ended(self, source: Source) -> None:
        self._downloads -= 1
        self._sites[source.site].downloads -= 1
        self._enqueue(source)

    def _enqueue(self, source: Source) -> None:
        site = self._sites[source.site]
        if not site.is_queued:
            site.is_queued = True
            self._queue.append(site)

    def close(self, reason: str) -> None:
        """End the sources that are not done, because the run has stopped for this reason."""
        for site in self._sites.values():
            for crawl in chain(site.ready, site.waiting, map(self._new_crawl, site.unstarted)):
                crawl.close(reason)
        self._queue.clear()

    def end(self, crawl: SourceCrawl, task: Task) -> None:
        crawl.end(task)
        self._wake(crawl)

    def _wake(self, crawl: SourceCrawl) -> None:
        site = self._sites[crawl.source.site]
        if crawl in site.waiting:
            site.waiting.remove(crawl)
            site.ready.append(crawl)
        self._enqueue(crawl.source)

    def _new_crawl(self, number: int) -> SourceCrawl:
        return SourceCrawl(self._sources[number], self.reports[number], number, self._run)

    def _pick(self, site: _SiteQueue) -> tuple[SourceCrawl, Task] | None:
        """A site's sources take turns too, once each has begun. Single pages, which may be many, begin one by one."""
        while site.ready or (site.unstarted and not self._is_stopping):
            if site.unstarted and not self._is_stopping and (not site.ready or self._run.discovers):
                site.ready.appendleft(self._new_crawl(site.unstarted.popleft()))
            crawl = site.ready.popleft()
            if task := crawl.next_task(is_stopping=self._is_stopping):
                site.ready.append(crawl)
                return crawl, task
            if crawl.is_busy or self._is_stopping:
                site.waiting.add(crawl)
            else:
                crawl.close()
        return None
