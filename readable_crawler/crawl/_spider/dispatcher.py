"""Share the downloader among sites in turn, so that no site holds up the rest."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...archive.records import SourceReport
from .._sources import Source
from .source_crawl import SourceCrawl
from .tasks import RunState, Task


@dataclass(slots=True, eq=False)
class _Site:
    unstarted: deque[tuple[Source, SourceReport]] = field(default_factory=deque)
    ready: deque[SourceCrawl] = field(default_factory=deque)
    waiting: set[SourceCrawl] = field(default_factory=set)  # for a task of their own to end
    downloads: int = 0
    in_line: bool = False


class Dispatcher:
    """Requests are made only as there is room for them, so Scrapy's scheduler stays nearly empty."""

    def __init__(self, sources: list[Source], run: RunState, most: int, most_a_site: int) -> None:
        self.reports = [SourceReport(source=source.name) for source in sources]
        self._run = run
        self._most = most
        self._most_a_site = most_a_site
        self._downloads = 0
        self._sites: dict[str, _Site] = {}
        self._line: deque[_Site] = deque()
        for source, report in zip(sources, self.reports, strict=True):
            if source.site not in self._sites:
                self._sites[source.site] = _Site()
            self._sites[source.site].unstarted.append((source, report))
            self._wake(source)

    def tasks(self) -> Iterator[tuple[SourceCrawl, Task]]:
        """Tasks for as long as there is room. The caller reports each download that it begins."""
        while self._line and self._downloads < self._most:
            site = self._line.popleft()
            if site.downloads < self._most_a_site and (picked := self._pick(site)):
                self._line.append(site)
                yield picked
            else:
                site.in_line = False

    def download_began(self, source: Source) -> None:
        self._downloads += 1
        self._sites[source.site].downloads += 1

    def download_ended(self, source: Source) -> None:
        self._downloads -= 1
        self._sites[source.site].downloads -= 1
        self._wake(source)

    def _wake(self, source: Source) -> None:
        site = self._sites[source.site]
        if not site.in_line:
            site.in_line = True
            self._line.append(site)

    def close(self) -> None:
        """Count what is left as deferred."""
        for site in self._sites.values():
            for _, report in site.unstarted:
                report.deferred += 1
            for crawl in (*site.ready, *site.waiting):
                crawl.close()
        self._line.clear()

    def end(self, crawl: SourceCrawl, task: Task) -> None:
        crawl.end(task)
        site = self._sites[crawl.source.site]
        if crawl in site.waiting:
            site.waiting.remove(crawl)
            site.ready.append(crawl)
        self._wake(crawl.source)

    def _pick(self, site: _Site) -> tuple[SourceCrawl, Task] | None:
        """A site's sources take turns too, once each has begun. Single pages, which may be many, begin one by one."""
        while site.ready or site.unstarted:
            if site.unstarted and (not site.ready or self._run.discovers):
                site.ready.appendleft(SourceCrawl(*site.unstarted.popleft(), self._run))
            crawl = site.ready.popleft()
            if task := crawl.next_task():
                site.ready.append(crawl)
                return crawl, task
            if crawl.is_busy:
                site.waiting.add(crawl)
            else:
                crawl.close()
        return None
