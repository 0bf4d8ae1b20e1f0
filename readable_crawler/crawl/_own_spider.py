"""Open and close the archive for a user's own spider, which is given it with `-a archive=DIR`."""

from os import PathLike
from pathlib import Path

from scrapy import signals
from scrapy.crawler import Crawler

from ..archive.archive import Archive
from ..archive.records import RunReport
from ..archive.times import stamp
from ._context import RunContext
from ._feeds import FeedCoordinator, finish_run
from ._feeds.destinations import OutputError


def open_archive_of_own_spider(crawler: Crawler) -> None:
    """Does nothing for our spiders, which have opened theirs, or for a spider without that argument."""
    context, folder = RunContext.of(crawler), vars(crawler.spider).get("archive") if crawler.spider else None
    if context.archive or not folder or not isinstance(folder, str | PathLike):
        return
    context.archive = archive = Archive.open(Path(folder).expanduser())
    started = stamp()

    def close() -> None:
        coordinator = FeedCoordinator.of(crawler)
        reason = crawler.stats.get_value("finish_reason", "shutdown")
        report = RunReport(
            started=started,
            finished=stamp(),
            finish_reason=reason,
            shard=None,
            sources=[],
            output_errors=coordinator.errors,
        )
        finish_run(report, archive, None, crawler.settings)
        archive.close()
        if archive.failure:
            coordinator.fail(OutputError(archive.failure), stops=False)

    crawler.signals.connect(close, signals.engine_stopped, weak=False)
