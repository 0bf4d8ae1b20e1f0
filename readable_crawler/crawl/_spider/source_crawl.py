"""The crawl of one source: choose its next task."""

from ...archive.records import Failure, Lead, Role, SourceReport
from ...extraction.urls import is_home, url_key
from .._sources import Source
from .bounds import Bounds
from .candidates import CandidateFinder
from .leads import Leads
from .pages import PageReader
from .rechecks import Rechecks
from .recorder import Recorder
from .tasks import VOUCHED, Candidate, FetchPurpose, Mark, RunState, Task, Tier
from .traps import FetchResult

_FAILURES_IN_A_ROW_TO_GIVE_UP = 25


class SourceCrawl:
    def __init__(self, source: Source, report: SourceReport, number: int, run: RunState) -> None:
        self.source = source
        self.discovers = run.discovers
        self.bounds = Bounds(source, run)
        self.recorder = Recorder(report, number, self.bounds, run)
        self._leads = Leads(source, number, self.bounds, self.recorder, run)
        self.pages = PageReader(source, self.bounds, self._leads, self.recorder, run)
        self.listings = self.pages.listings
        self._held = self.pages.review.held
        self._finder = CandidateFinder(source, self.bounds, run)
        self._archive = run.archive
        self.rechecks = Rechecks(source, self.bounds, self._leads, run)
        self._has_tried_far_end = False
        self._open: set[Task] = set()
        lead = Lead(url=source.url, source=source.name, role=Role.LINK, depth=0)
        self._start: Task | None = Task(Candidate(url_key(lead.url), lead, Tier.START), is_start=True)
        self._leads.frontier.take(self._start.candidate)

    @property
    def is_busy(self) -> bool:
        return bool(self._open)

    def next_task(self, *, is_stopping: bool = False) -> Task | None:
        """None if there is nothing to do until an open task ends. A run that is stopping fetches no more."""
        if self._held.is_batch_full or (is_stopping and self._held.has_ready):
            self._judge(with_doubtful=False)
        task = self._released_task() or (None if is_stopping else self._fetching_task())
        # With nothing left to fetch, all is known that can be known about the held pages.
        while task is None and not self._open and not is_stopping and self._held.has_unjudged:
            self._judge(with_doubtful=True)
            task = self._released_task() or self._fetching_task()
        if task:
            self._open.add(task)
        return task

    def end(self, task: Task) -> None:
        self._open.discard(task)

    def failed(self, task: Task, cause: Failure) -> None:
        self.recorder.failed(task, cause)
        if cause.reason == "http_404":
            self.listings.next_pages.note_missing(task)
        is_wanted = task.lead.role is Role.ARTICLE or task.candidate.marks & VOUCHED
        result = FetchResult.UNKNOWN if is_wanted else FetchResult.NOTHING
        self._leads.traps.note(task.candidate, FetchResult.JUNK if cause.reason == "not_html" else result)

    def close(self, stop_reason: str | None = None) -> None:
        """`stop_reason` says why the run ends before this source has."""
        is_failing = any(map(self._is_given_up, FetchPurpose))
        self.recorder.close(stop_reason or ("site_failing" if is_failing else "max_articles"))

    def is_article(self, url: str, task: Task) -> bool:
        """Whether the site presents this URL as an article of its own, anywhere but on the task's page."""
        known = self._archive.known(url) if self._archive else None
        return bool(known and known.is_lead) or self._leads.frontier.is_listed_article(url_key(url), besides=task.url)

    def _is_given_up(self, purpose: FetchPurpose) -> bool:
        return self.recorder.failures_in_a_row[purpose] >= _FAILURES_IN_A_ROW_TO_GIVE_UP

    def _judge(self, *, with_doubtful: bool) -> None:
        if not self._held.has_judged:  # one batch at a time
            self.pages.review.judge_batch(with_doubtful=with_doubtful)

    def _released_task(self) -> Task | None:
        """Judged pages go through the pipelines one by one, so that they are written in reading order."""
        if not self._held.has_judged or any(task.item for task in self._open):
            return None
        return self.pages.release(may_store=self.recorder.report.new < self.source.max_articles)

    def _fetching_task(self) -> Task | None:
        if task := self._start_task():
            return task
        if any(task.decides_order for task in self._open):
            return None
        if self._is_given_up(FetchPurpose.NEW):
            return self._far_end_task()
        self._has_tried_far_end = False
        task = self._lead_task() or (self._lead_task() if self.rechecks.queue_listings() else None)
        if task or self._is_given_up(FetchPurpose.RECHECK):
            return task
        return self.rechecks.next_task(is_idle=not self._open)

    def _far_end_task(self) -> Task | None:
        """Before giving up on a failing source, try one article from the other end of its queue."""
        if self._open or self._has_tried_far_end or not (candidate := self._leads.frontier.last_article()):
            return None
        self._has_tried_far_end = True
        self._leads.frontier.take(candidate)
        return Task(candidate)

    def _start_task(self) -> Task | None:
        task, self._start = self._start, None
        if task is None:
            return None
        if self.discovers:
            self._leads.resume(self._finder)
            self.listings.next_pages.resume()
        if self.bounds.whole_site:
            return self._with_article(task)
        may_list = self.discovers and (self.source.depth or is_home(task.url) or self.listings.remembered(task))
        return None if self._is_stored(task.candidate) and not may_list else self._with_article(task)

    def _lead_task(self) -> Task | None:
        leads = self._leads
        while self.recorder.report.new + self._held.likely_articles + len(self._open) < self.source.max_articles:
            if (candidate := leads.frontier.peek()) is None and not self._open:
                leads.reconsider_traps()
                candidate = leads.frontier.peek()
            if candidate is None or self._must_wait(candidate):
                return None
            if candidate.tier is Tier.RETRY and self._is_given_up(FetchPurpose.RETRY):
                return None
            is_past_since = self.listings.next_pages.ends_before(candidate)
            if reason := "too_old" if is_past_since else leads.reason_to_skip(candidate):
                leads.skip(candidate, reason)
                continue
            leads.frontier.take(candidate)
            if not self._is_stored(candidate):
                leads.traps.note_request(candidate)
                return self._with_article(Task(candidate))
        return None

    def _must_wait(self, candidate: Candidate) -> bool:
        """Whether the results of the open tasks could change how this lead is treated."""
        if candidate.tier is Tier.VARIANT:  # it is compared with the page that it may repeat
            return any(task.candidate.tier < Tier.VARIANT and not task.item for task in self._open)
        # Whether a listing's next page is past `since` shows only once this page's articles are in.
        is_section = candidate.lead.role is Role.LISTING or not self.bounds.whole_site
        return candidate.tier is Tier.MORE and is_section and bool(self.source.since and self._open)

    def _with_article(self, task: Task) -> Task:
        if self._archive and (known := self._archive.known(task.lead.url)) and known.is_lead:
            task.has_article = True
            self._leads.frontier.mark(task.key, Mark.REFETCHED)
        return task

    def _is_stored(self, candidate: Candidate) -> bool:
        article_id = self._leads.stored_id(candidate)
        if article_id is not None:
            self.recorder.known(candidate, article_id)
        return article_id is not None
