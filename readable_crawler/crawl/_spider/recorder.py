"""Record what became of each URL of a source.

Nothing else in the spider writes an outcome, so the report, the ledger and the run's table of URLs always agree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...archive.archive import UrlState
from ...archive.records import Failure, Lead, Listing, Role, SourceReport
from ...extraction.page import PageKind
from ...extraction.urls import url_key
from .._failures import REFUSALS, SIGNS_OF_OUTAGE
from .bounds import Bounds
from .scratch import State
from .tasks import Candidate, Mark, RunState, Task

# An article may stand behind any of these tomorrow.
WALLS = frozenset({PageKind.CHALLENGE, PageKind.CONSENT, PageKind.LOGIN, PageKind.ERROR})
_WORTH_ANOTHER_TRY = WALLS | {"empty", "robots_txt"}
_HAD_ALREADY = frozenset({"duplicate", "unchanged", "worse_than_stored", "unconfirmed", "removed"})
# The report counts these as dropped, though they were never fetched.
_SKIPS_IN_REPORT = frozenset({"filtered", "too_old"})
_STATE_BY_REASON: dict[str, State] = {
    PageKind.INDEX: State.LISTING,
    "unchanged": State.KNOWN,
    "robots_txt": State.SKIPPED,
    "private_address": State.SKIPPED,
}
_LISTED_FAILURES = 100


class Recorder:
    def __init__(self, report: SourceReport, number: int, bounds: Bounds, run: RunState) -> None:
        self.report = report
        self.failures_in_a_row = 0  # of the kinds that a site gives when it is down or blocks the crawl
        self._number = number  # of the source
        self._bounds = bounds
        self._scratch = run.scratch
        self._ledger = None if run.read_only else run.archive

    # URLs that are not fetched, or not yet

    def queued(self, leads: Sequence[Lead]) -> None:
        if self._ledger and leads:
            self._ledger.queue(leads)

    def queued_next_page(self, lead: Lead) -> None:
        """A listing's next page is due again, even if an earlier run has read it."""
        if self._ledger:
            self._ledger.postpone(lead)

    def next_page_too_old(self, lead: Lead, newest: str | None) -> None:
        """Leave a listing's next page for a run whose `since` reaches back to `newest`."""
        if self._ledger and self._ledger.state(lead.url) is not UrlState.LISTING:
            self._ledger.postpone(replace(lead, published=newest))

    def known(self, candidate: Candidate, article_id: str | None) -> None:
        self.report.found += 1
        self._write(candidate.lead.url, candidate.found_on, State.KNOWN, None, article_id, candidate.key)

    def skipped(self, candidate: Candidate, reason: str, *, counted: bool = True) -> None:
        if counted and reason in _SKIPS_IN_REPORT:
            self.report.dropped[reason] += 1
        if self._ledger and reason == "trap":
            self._ledger.unqueue(candidate.lead.url)
        self._write(candidate.lead.url, candidate.found_on, State.SKIPPED, reason, None, candidate.key)

    # Responses

    def arrived(self) -> None:
        self.report.fetched += 1

    def redirected(self, task: Task, urls: Sequence[str]) -> None:
        """`urls` has the one that was asked for, then each that a redirect led to."""
        task.redirects, task.url = tuple(urls[:-1]), urls[-1]
        self._write_redirects(task)
        if task.redirects:
            self._write(task.url, task.redirects[-1], State.OPEN)

    def joined(self, task: Task, urls: Sequence[str], unfetched: str | None) -> None:
        """The task's page is part of an article with these URLs. None of them is to be fetched on its own."""
        task.url, task.parts = urls[0], tuple(url for url in urls[1:] if url not in task.redirects)
        for url in filter(None, (task.url, unfetched)):
            self._scratch.run(
                "UPDATE urls SET state = ? WHERE key = ? AND source = ? AND state = ?",
                *(State.OPEN, url_key(url), self._number, State.WAITING),
            )
        self._write_parts(task)
        if unfetched:
            self._write(unfetched, task.url, State.SKIPPED, "page_cap")

    def looked_at(self, task: Task, url: str) -> None:
        """A URL that is fetched in case it continues the task's article. Any other outcome overrides this."""
        self._write(url, task.url, State.SKIPPED, "other_page", None, _spelling_key(url))

    def needs_rendering(self) -> None:
        self.report.warnings["needs_rendering"] += 1

    def start_failed(self, cause: Failure) -> None:
        self.report.start_failure = cause

    def remember_listing(self, listing: Listing) -> None:
        """Call this only once its leads are queued: after a 304, nothing else would find those again."""
        if self._ledger:
            self._ledger.remember_listing(listing, [])
            self._ledger.mark_listing(listing.url, self.report.source)

    # How a task ended

    def read_for_links(self, task: Task) -> None:
        """A feed or a sitemap. An index page passes through the pipelines, and ends as dropped."""
        self.failures_in_a_row = 0
        self._end(task, State.LISTING)

    def not_modified(self, task: Task, listing: Listing) -> None:
        self.report.not_modified += 1
        self.remember_listing(listing)
        self.read_for_links(task)

    def stored(self, task: Task, record: Mapping[str, Any]) -> None:
        report = self.report
        self.failures_in_a_row = 0
        is_new = record.get("revision", 1) == 1
        report.found += 1
        report.new += is_new
        report.changed += not is_new
        report.extracted += 1
        report.quality_sum += record.get("quality_score", 0)
        report.length_sum += record.get("length", 0)
        report.warnings.update(record.get("warnings", ()))
        self._end(task, State.STORED, article_id=str(record.get("id", "")))

    def dropped(self, task: Task, reason: str) -> None:
        if reason == "storage_failed":
            self.deferred(task, reason)
            return
        self._count_drop(task, reason)
        self.failures_in_a_row = self.failures_in_a_row + 1 if reason in SIGNS_OF_OUTAGE else 0
        if reason in _HAD_ALREADY:
            self.report.found += not task.is_recheck
        elif self._ledger and reason not in (PageKind.INDEX, "middleware") and not task.is_start:
            is_login_link = reason == PageKind.LOGIN and task.lead.role is Role.LINK
            if reason in _WORTH_ANOTHER_TRY and not is_login_link:
                self._ledger.mark_failed(task.lead.url, task.lead.source, reason)
            else:
                self._ledger.settle(task.lead.url, task.lead.source, UrlState.DROPPED, reason)

    def duplicate(self, task: Task, original_key: str) -> None:
        row = self._scratch.run("SELECT id FROM urls WHERE key = ? AND id NOT NULL", original_key)
        article_id = row[0] if row else self._ledger.id_of(f"https://{original_key}") if self._ledger else None
        self.report.dropped["duplicate"] += 1
        self.report.found += bool(article_id)
        self._end(task, State.DROPPED, "duplicate", article_id)
        if self._ledger and article_id:
            self._ledger.mark_alias([task.lead.url, task.url], article_id)

    def no_sitemap(self, task: Task) -> None:
        """A guess that was wrong is no failure of the site's, and the report leaves it out."""
        self._end(task, State.DROPPED, "no_sitemap")

    def out_of_bounds(self, task: Task, reason: str, published: str | None) -> None:
        """An article that is too old or not allowed. A later run with wider bounds takes it up."""
        self._count_drop(task, reason)
        if self._ledger:
            self._ledger.postpone(replace(task.lead, role=Role.ARTICLE, published=published))

    def sent_to_home_page(self, task: Task) -> None:
        """Sites do that while an article is unavailable, so it is tried again."""
        if self._ledger:
            self._ledger.mark_failed(task.lead.url, task.lead.source, "redirect_to_home")

    def deferred(self, task: Task, reason: str) -> None:
        """The task could not be finished. An archive still has its lead as pending."""
        self.report.deferred += 1
        self._end(task, State.SKIPPED, reason)

    def failed(self, task: Task, cause: Failure) -> None:
        if Mark.GUESSED in task.candidate.marks:
            self.no_sitemap(task)
            return
        if task.is_start:
            self.start_failed(cause)
        if cause.reason in REFUSALS:
            self.dropped(task, cause.reason)
            return
        self._count_failure(cause)
        self._end(task, State.FAILED, cause.reason)
        if self._bounds.is_on_site(task.lead.url):
            self.failures_in_a_row = self.failures_in_a_row + 1 if cause.reason in SIGNS_OF_OUTAGE else 0
        if self._ledger and not task.is_start:
            self._ledger.mark_failed(task.lead.url, task.lead.source, cause.reason)

    def later_page_failed(self, task: Task, cause: Failure) -> None:
        self._count_failure(cause)
        self._write(cause.url, task.url, State.FAILED, cause.reason)

    def close(self, reason: str) -> None:
        """Count what is still queued or under way as left for the next run."""
        sql = "SELECT count(*) FROM urls WHERE source = ? AND state = ? AND reason = 'trap'"
        if (trapped := self._scratch.run(sql, self._number, State.SKIPPED)) and trapped[0]:
            self.report.dropped["trap"] += trapped[0]  # only now, as each could have been queued again
        left = self._scratch.rows(
            "UPDATE urls SET state = ?, reason = ? WHERE source = ? AND state IN (?, ?) RETURNING 1",
            *(State.SKIPPED, reason, self._number, State.WAITING, State.OPEN),
        )
        self.report.deferred += sum(1 for _ in left)

    def _count_drop(self, task: Task, reason: str) -> None:
        self.report.dropped[reason] += 1
        self._end(task, _STATE_BY_REASON.get(reason, State.DROPPED), reason)

    def _count_failure(self, cause: Failure) -> None:
        self.report.failed[cause.reason] += 1
        if len(self.report.failures) < _LISTED_FAILURES:
            self.report.failures.append(cause)

    def _end(self, task: Task, state: State, reason: str | None = None, article_id: str | None = None) -> None:
        self._write(task.url, task.candidate.found_on, state, reason, article_id)
        if article_id is not None:
            self._write_redirects(task, article_id)
            self._write_parts(task, article_id)

    def _write_redirects(self, task: Task, article_id: str | None = None) -> None:
        for url, found_on in zip(task.redirects, (task.candidate.found_on, *task.redirects), strict=False):
            key = url_key(url)
            self._write(
                url, found_on, State.REDIRECT, None, article_id, _spelling_key(url) if key == url_key(task.url) else key
            )

    def _write_parts(self, task: Task, article_id: str | None = None) -> None:
        for url in task.parts:
            if (key := url_key(url)) != url_key(task.url):
                self._write(url, task.url, State.PART, None, article_id, key)

    def _write(
        self,
        url: str,
        found_on: str | None,
        state: State,
        reason: str | None = None,
        article_id: str | None = None,
        key: str | None = None,
    ) -> None:
        self._scratch.run(
            """INSERT INTO urls (key, source, url, found_on, state, reason, id) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET url = ?3, state = ?5, reason = ?6, id = coalesce(?7, id) WHERE state <= ?5""",
            *(key or url_key(url), self._number, url, found_on, state, reason, article_id),
        )


def _spelling_key(url: str) -> str:
    """The key of a row for one spelling of a URL, beside the URL's own row: `/blog` may redirect to `/blog/`."""
    return f"{url_key(url)}\n{url}"
