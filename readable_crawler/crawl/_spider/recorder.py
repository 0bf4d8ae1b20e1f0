"""Record what became of each URL of a source.

Nothing else in the spider writes an outcome, so the report, the ledger and the run's table of URLs always agree.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from ...archive.announcements import Announcement, note_announcements
from ...archive.archive import Archive, UrlState
from ...archive.listing_ends import ListingEnd, remember_end, remove_end
from ...archive.records import Capture, Failure, Lead, Listing, Role, SourceReport
from ...extraction.notice_text import opens_with_maintenance
from ...extraction.page import PageKind
from ...extraction.urls import is_home, url_key
from .._failures import REFUSALS, SIGNS_OF_OUTAGE
from .bounds import Bounds
from .scratch import State
from .tasks import Candidate, FetchPurpose, Mark, RunState, Task

# Pages that block access to an article. The same URL may give the article in a later run.
WALLS = frozenset({PageKind.CHALLENGE, PageKind.CONSENT, PageKind.LOGIN, PageKind.ERROR})
_WORTH_ANOTHER_TRY = WALLS | {"empty", "robots_txt", "same_page", "redirected"}
_TURNED_AWAY = (WALLS - {PageKind.LOGIN}) | {"same_page", "redirected", "off_site"}
_REFUSED_REDIRECTS = frozenset({"off_site", "filtered", "scope", "private_address"})
_MISSING = frozenset({"http_404", "http_410"})
_SHORT_POST = 1_000  # characters
_HAD_ALREADY = frozenset({"duplicate", "unchanged", "worse_than_stored", "unconfirmed", "removed"})
# The report counts these as dropped, though they were never fetched.
_SKIPS_IN_REPORT = frozenset({"filtered", "too_old", "too_new"})
_STATE_BY_REASON: dict[str, State] = {
    PageKind.INDEX: State.LISTING,
    "unchanged": State.KNOWN,
    "robots_txt": State.SKIPPED,
    "private_address": State.SKIPPED,
}
_LISTED_FAILURES = 100
DOUBTFUL = "doubtful"  # in a start's `Listing.bounds`: it may be no listing, but each run looks at it again


class Recorder:
    def __init__(self, report: SourceReport, number: int, bounds: Bounds, run: RunState) -> None:
        self.report = report
        # Of the kinds that a site gives when it is down or blocks the crawl.
        self.failures_in_a_row: Counter[FetchPurpose] = Counter()
        self._number = number  # of the source
        self._bounds = bounds
        self._scratch = run.scratch
        self._ledger = None if run.read_only else run.archive

    # URLs that are not fetched, or not yet

    def queued(self, leads: Sequence[Lead]) -> None:
        if self._ledger and leads:
            self._ledger.queue(leads)

    def requeue(self, languages: Sequence[str], recheck: timedelta | None) -> None:
        """Reopen the settled URLs that this run's arguments ask for."""
        if self._ledger:
            self._ledger.requeue_for_languages(self.report.source, languages)
            if recheck:
                self._ledger.requeue_failed(self.report.source, datetime.now(UTC) - recheck)

    def queued_next_page(self, page: ListingEnd) -> None:
        """A listing's next page is due again, even if an earlier run has read it."""
        if self._ledger:
            self._ledger.postpone(page.lead)
            remember_end(self._ledger, page)

    def listing_ends(self, end: ListingEnd) -> None:
        if self._ledger:
            remember_end(self._ledger, end)

    def listing_goes_on(self, page: Lead) -> None:
        """The page is not one at which later runs need to look for new articles."""
        if self._ledger:
            remove_end(self._ledger, page)

    def announced(self, kind: str, announcements: Iterable[Announcement]) -> None:
        if self._ledger:
            note_announcements(self._ledger, self.report.source, kind, announcements)

    def next_page_too_old(self, lead: Lead, newest: str | None) -> None:
        """Leave a listing's next page for a run whose `since` reaches back to `newest`."""
        if self._ledger and self._ledger.state(lead.url) is not UrlState.LISTING:
            self._ledger.postpone(replace(lead, published=newest))

    def known(self, candidate: Candidate, article_id: str | None) -> None:
        self.report.found += 1
        self._write(candidate.lead.url, candidate.found_on, State.KNOWN, None, article_id, candidate.key)
        if self._ledger and article_id and self._ledger.is_gone(article_id):  # it is listed, so it may be back
            self._ledger.request_recheck(self._ledger.lead_of(article_id) or candidate.lead.url, self.report.source)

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

    def remember_listing(self, task: Task, listing: Listing) -> None:
        """Call this only once its leads are queued: after a 304, nothing else would find those again."""
        if not self._ledger:
            return
        url, source, is_article = listing.url, self.report.source, task.lead.role is Role.ARTICLE
        # A notice is newer than the listing behind it, so a server that compares dates would go on answering 304.
        self._ledger.remember_listing(replace(listing, last_modified=None) if task.is_in_doubt else listing)
        if task.is_start and listing.bounds == DOUBTFUL:
            return
        if is_article and task.redirects and (task.temporary or is_home(task.url)):
            self._ledger.mark_failed(url, source, "redirected")
        elif not task.is_start and (is_article or task.temporary or task.is_in_doubt):
            self._ledger.mark_doubtful(url, source, "index", settles_as=UrlState.LISTING)
        else:
            self._ledger.mark_listing(url, source)

    # How a task ended

    def read_for_links(self, task: Task) -> None:
        """A feed or a sitemap. An index page passes through the pipelines, and ends as dropped."""
        self.failures_in_a_row[task.purpose] = 0
        self._end(task, State.LISTING)

    def not_modified(self, task: Task, listing: Listing) -> None:
        self.report.not_modified += 1
        task.is_in_doubt = self._ledger is not None and self._ledger.earlier_streak(listing.url, "index") > 0
        self.remember_listing(task, listing)
        self.read_for_links(task)

    def unchanged(self, task: Task, pages: Sequence[str]) -> None:
        """Each page of a stored article has answered 304."""
        task.parts = tuple(pages[1:])
        self.dropped(task, "unchanged")
        if self._ledger:
            self._ledger.mark_unchanged(task.lead.url, task.lead.source)
            self._end(task, State.KNOWN, article_id=self._ledger.id_of(task.lead.url))

    def stored(self, task: Task, record: Mapping[str, Any]) -> None:
        report = self.report
        self.failures_in_a_row[task.purpose] = 0
        is_new = record.get("revision", 1) == 1
        report.found += 1
        report.new += is_new
        report.changed += not is_new
        report.extracted += 1
        report.quality_sum += record.get("quality_score", 0)
        report.length_sum += record.get("length", 0)
        report.warnings.update(record.get("warnings", ()))
        if _is_short_post(record):
            report.short_posts.add(hash(record["text_content"]))
        self._end(task, State.STORED, article_id=str(record.get("id", "")))

    def dropped(self, task: Task, reason: str) -> None:
        if reason == "storage_failed":
            self.deferred(task, reason)
            return
        self._count_drop(task, reason)
        self._count_outage(task, reason)
        if task.lead.role is Role.ARTICLE and not (task.has_article or task.notice):
            cause = reason if self._bounds.is_on_site(task.url) or not task.temporary else "off_site"
            self.report.turned_away.update({cause} & _TURNED_AWAY if reason not in _HAD_ALREADY else ())
        if reason in _HAD_ALREADY:
            self.report.found += not task.is_recheck or (self._bounds.whole_site and not task.is_counted)
        elif self._ledger and reason != "middleware":
            self._record_drop(self._ledger, task, reason)

    def removed(self, task: Task) -> None:
        """A stored article's URL has given a notice of its removal."""
        self._count_drop(task, "removed")
        if self._ledger:
            self._ledger.mark_missing(task.lead.url, task.lead.source)

    def duplicate(self, task: Task, capture: Capture, original_key: str) -> None:
        row = self._scratch.run("SELECT id FROM urls WHERE key = ? AND id NOT NULL", original_key)
        article_id = row[0] if row else self._ledger.id_of(f"https://{original_key}") if self._ledger else None
        self.report.dropped["duplicate"] += 1
        self.report.found += bool(article_id)
        self._end(task, State.DROPPED, "duplicate", article_id)
        if self._ledger and article_id:
            self._ledger.mark_duplicate(task.url, task.lead.source, capture, article_id, is_in_doubt=task.is_in_doubt)

    def no_sitemap(self, task: Task, reason: str) -> None:
        """A guessed sitemap URL gave no sitemap. That is not the site's failure, so the report leaves it out."""
        self._end(task, State.DROPPED, "no_sitemap")
        # It belongs to no source, so that it is only guessed again and never resumed as a lead.
        if self._ledger and reason not in _MISSING:
            self._ledger.mark_doubtful(task.lead.url, "", "no_sitemap", settles_as=UrlState.DROPPED)
        elif self._ledger and self._ledger.known(task.lead.url):
            self._ledger.settle(task.lead.url, "", UrlState.DROPPED, "no_sitemap")

    def out_of_bounds(self, task: Task, reason: str, published: str | None) -> None:
        """An article that is too old, too new or not allowed. A later run with wider bounds takes it up."""
        self._count_drop(task, reason)
        if self._ledger:
            self._ledger.postpone(replace(task.lead, role=Role.ARTICLE, published=published))

    def in_other_language(self, task: Task, wanted: Sequence[str]) -> None:
        self._count_drop(task, "language")
        if self._ledger:
            self._ledger.mark_other_language(task.lead.url, task.lead.source, wanted)

    def deferred(self, task: Task, reason: str) -> None:
        """The task could not be finished. An archive still has its lead as pending."""
        self.report.deferred += 1
        self._end(task, State.SKIPPED, reason)

    def failed(self, task: Task, cause: Failure) -> None:
        if Mark.GUESSED in task.candidate.marks:
            self.no_sitemap(task, cause.reason)
            return
        if task.is_start:
            self.start_failed(cause)
        if cause.reason in REFUSALS:
            self.dropped(task, cause.reason)
            return
        self._count_failure(cause)
        self._end(task, State.FAILED, cause.reason)
        if self._bounds.is_on_site(task.lead.url):
            self._count_outage(task, cause.reason)
        if self._ledger and task.has_article and cause.reason in _MISSING:
            self._ledger.mark_missing(task.lead.url, task.lead.source)
        elif self._ledger and (task.has_article or not task.is_start):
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

    def _record_drop(self, ledger: Archive, task: Task, reason: str) -> None:
        url, source, is_link = task.lead.url, task.lead.source, task.lead.role is Role.LINK and not task.is_start
        if reason == PageKind.INDEX and not (task.has_article and ledger.id_of(url)):
            return  # see `remember_listing`
        is_wrong = reason in _REFUSED_REDIRECTS or (reason == "not_html" and task.is_in_doubt)
        if (reason in _WORTH_ANOTHER_TRY and not (is_link and reason == PageKind.LOGIN)) or (is_wrong and not is_link):
            ledger.mark_failed(url, source, reason)
        elif task.is_start and not task.has_article:
            return  # each run asks for it anyway
        elif is_wrong or task.temporary or (task.is_in_doubt and reason not in (PageKind.LOGIN, "pipeline")):
            ledger.mark_doubtful(url, source, reason, settles_as=UrlState.DROPPED)
        else:
            ledger.settle(url, source, UrlState.DROPPED, reason)

    def _count_outage(self, task: Task, reason: str) -> None:
        self.failures_in_a_row[task.purpose] = (
            self.failures_in_a_row[task.purpose] + 1 if reason in SIGNS_OF_OUTAGE else 0
        )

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


def _is_short_post(record: Mapping[str, Any]) -> bool:
    """Short by its author's choice, as far as can be told. A user's pipeline may have taken any field away."""
    text = record.get("text_content")
    if not isinstance(text, str) or len(text) >= _SHORT_POST or record.get("warnings"):
        return False
    return not (opens_with_maintenance(text) or text.endswith(("…", "...")))


def _spelling_key(url: str) -> str:
    """The key of a row for one spelling of a URL, beside the URL's own row: `/blog` may redirect to `/blog/`."""
    return f"{url_key(url)}\n{url}"
