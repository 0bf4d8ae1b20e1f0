"""Progress and the closing summary, on standard error."""

import logging
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from scrapy.settings import BaseSettings
from scrapy.statscollectors import StatsCollector

from ...archive.records import RunReport, SourceReport
from .._feeds.destinations import Destination
from .._sources import Source, redact
from .account import sample_urls, skipped_by_reason
from .bounds import depth_of
from .exit_status import ExitStatus, by_reason, total
from .scratch import ScratchDatabase

if TYPE_CHECKING:
    from rich.status import Status

_LISTED_FAILURES = 20
_SECONDS_BETWEEN_LINES = 30
_STATS = {
    "readable/feed/redelivered": "Delivered from earlier runs",
    "readable/feed/left_alone": "Notes left as they were (already there, edited or deleted)",
    "readable/images/stored": "Pictures stored",
    "readable/images/failed": "Pictures left as links, as their download failed",
}
_UNFOLLOWED = ("tool", "nofollow", "not_html")
_ADVICE = {
    "max_articles": "came after the limit; raise `-a max_articles`, or run again with the same archive",
    "deadline": "came after the deadline; raise `-a deadline`, or run again with the same archive",
    "scope": "lay outside the start's folder; start from a higher one to copy them",
    "too_old": "lay before `since`; an earlier `-a since` takes them",
    "too_new": "lay after `until`; a later `-a until` takes them",
    "language": "led to articles in other languages; add those to `-a languages`",
    "filtered": "lay outside `-a allow` or within `-a deny`",
    "utility": "led to pages about the site itself; `-a scope=site` copies them",
    "not_rendered": "led to routes that only a browser shows; `-a render=always` follows them",
}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class SummaryPrinter:
    """Progress is a live line on a terminal; elsewhere, such as in a log or cron's mail, a line now and then."""

    def __init__(self, settings: BaseSettings) -> None:
        self._settings = settings
        self._sources: list[Source] = []
        self._live_line: Status | None = None
        self._started = self._last_line = time.monotonic()

    def say(self, line: str) -> None:
        line = _CONTROL.sub(" ", redact(line))
        print(line, file=sys.stderr, flush=True)
        if self._settings["LOG_FILE"]:  # under Scrapyd, that file is all that a user sees of a job
            logging.getLogger("readable_crawler").warning("%s", line)

    def begin(self, sources: list[Source], source_errors: list[str]) -> None:
        self._sources = sources
        for error in source_errors:
            self.say(f"Skipped: {error}")
        if not self._settings.getbool("READABLE_PROGRESS"):
            return
        self.say(f"Crawling {sources[0].name if len(sources) == 1 else _count(len(sources), 'source')}")
        # Log lines would tear a live line.
        if sys.stderr.isatty() and (self._settings["LOG_FILE"] or self._settings["LOG_LEVEL"] not in ("DEBUG", "INFO")):
            from rich.console import Console

            self._live_line = Console(stderr=True).status("")
            self._live_line.start()

    def progress(self, reports: list[SourceReport]) -> None:
        if self._live_line:
            self._live_line.update(_progress_line(reports))
        elif time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES and self._settings.getbool(
            "READABLE_PROGRESS"
        ):
            self._last_line = time.monotonic()
            self.say(_progress_line(reports))

    def summary(
        self, report: RunReport, status: ExitStatus, stats: StatsCollector, scratch: ScratchDatabase, *, stored: bool
    ) -> None:
        if self._live_line:
            self._live_line.stop()
        sources = report.sources
        new, changed = sum(source.new for source in sources), sum(source.changed for source in sources)
        known = sum(source.found for source in sources) - new - changed
        verb = "Found" if not stored else "Extracted" if report.output_errors else "Stored"
        self.say(
            f"{verb} {_count(new + changed, 'article')}{f' ({changed:,} changed)' if changed else ''}"
            f" in {time.monotonic() - self._started:.0f} s{f'; had {known:,} already' if known > 0 else ''}"
        )
        if new + changed and not report.output_errors:
            for uri in self._settings.getdict("FEEDS"):
                self.say(f"  Output:   {Destination.of(str(uri))}")
        for stat, wording in _STATS.items():
            if number := stats.get_value(stat):
                self.say(f"  {wording}: {number:,}")
        for name in report.edited_notes[:_LISTED_FAILURES]:
            self.say(f"    {name}  was not updated, as you have edited it")
        if len(report.edited_notes) > _LISTED_FAILURES:
            self.say("    and more; the run's report lists them")
        for label, counts in (
            ("Dropped: ", total(source.dropped for source in sources)),
            ("Warnings:", total(source.warnings for source in sources)),
            ("Failed:  ", total(source.failed for source in sources)),
        ):
            if counts:
                self.say(f"  {label} {counts.total():,} ({by_reason(counts)})")
            for reason, _ in counts.most_common() if label == "Dropped: " else ():
                for url in sample_urls(scratch, reason):
                    self.say(f"    {url}  {reason}")
        failures = [failure for source in sources for failure in source.failures]
        for failure in failures[:_LISTED_FAILURES]:
            self.say(f"    {failure.url}  {failure.detail}")
        if len(failures) > _LISTED_FAILURES:
            self.say("    and more; `-a report=FILE` lists them")
        if deferred := sum(source.deferred for source in sources):
            why = (
                "max_articles, or a site that kept failing"
                if report.finish_reason == "finished"
                else report.finish_reason
            )
            self.say(f"  Not fetched: {_count(deferred, 'link')} ({why})")
        for line in self._advice(skipped_by_reason(scratch), total(source.dropped for source in sources)):
            self.say(f"  {line}")
        for line in status.problems:
            self.say(line)

    def _advice(self, skipped: Counter[str], dropped: Counter[str]) -> Iterator[str]:
        """What each bound has left out, and what to change."""
        if unfollowed := Counter({reason: skipped[reason] for reason in _UNFOLLOWED if skipped[reason]}):
            yield f"Skipped:  {unfollowed.total():,} ({by_reason(unfollowed)})"
        if skipped["depth"]:
            yield f"{_count(skipped['depth'], 'link')} lay beyond {self._depth_advice()}"
        counts = skipped | Counter(
            {reason: dropped[reason] for reason in ("too_old", "too_new", "language", "filtered", "utility")}
        )
        for reason, advice in _ADVICE.items():
            if counts[reason]:
                yield f"{_count(counts[reason], 'link')} {advice}"

    def _depth_advice(self) -> str:
        limit = self._settings.getint("DEPTH_LIMIT")
        depths = {depth_of(source, limit) for source in self._sources}
        bound = f"depth {min(depths)}" if len(depths) == 1 else "the sources' depths"
        if limit in depths and limit:
            return f"{bound}; a higher `DEPTH_LIMIT` reaches them"
        if any(source.depth is not None for source in self._sources):
            return f"{bound}; `-a scope=site` without `-a depth` copies them"
        return f"{bound}; `-a scope=site` copies them"


def _progress_line(reports: list[SourceReport]) -> str:
    fetched = sum(report.fetched for report in reports)
    stored = sum(report.new + report.changed for report in reports)
    failed = sum(report.failed.total() for report in reports)
    return f"{fetched:,} fetched, {stored:,} stored, {failed:,} failed"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
