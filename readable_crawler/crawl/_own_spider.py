"""Open and close the archive for a user's own spider, which is given it with `-a archive=DIR`."""

from os import PathLike
from pathlib import Path

from scrapy import signals
from scrapy.crawler import Crawler

from ..archive.archive import Archive
from ..archive.records import RunReport, SourceReport
from ..archive.times import stamp
from ._context import RunContext
from ._feeds import FeedCoordinator, finish_run
from ._feeds.destinations import OutputError
from .items import ArticleItem


def open_archive_of_own_spider(crawler: Crawler) -> None:
    """Does nothing for our spiders, which have opened theirs, or for a spider without that argument."""
    context, folder = RunContext.of(crawler), vars(crawler.spider).get("archive") if crawler.spider else None
    if context.archive or not folder or not isinstance(folder, str | PathLike):
        return
    context.archive = archive = Archive.open(Path(folder).expanduser())
    started, counts = stamp(), SourceReport(source=crawler.spidercls.name)

    def count(item: object) -> None:
        if isinstance(item, ArticleItem):
            is_new = item.get("revision", 1) == 1
            counts.new += is_new
            counts.changed += not is_new

    def close() -> None:
        counts.fetched = crawler.stats.get_value("response_received_count", 0)
        counts.found = counts.new + counts.changed + crawler.stats.get_value("readable/item_dropped/unchanged", 0)
        coordinator = FeedCoordinator.of(crawler)
        reason = crawler.stats.get_value("finish_reason", "shutdown")
        report = RunReport(
            started=started,
            finished=stamp(),
            finish_reason=reason,
            shard=None,
            sources=[counts],
            output_errors=coordinator.errors,
        )
        finish_run(report, archive, None, crawler.settings)
        archive.close()
        if archive.failure:
            coordinator.fail(OutputError(archive.failure), stops=False)

    crawler.signals.connect(count, signals.item_scraped, weak=False)
    crawler.signals.connect(close, signals.engine_stopped, weak=False)
