"""The crawl of one source: choose its next task, and pass on what each page means for the rest."""

from collections import deque
from datetime import UTC, datetime

from ...archive.records import Failure, Lead, Role, SourceReport
from ...archive.times import is_before
from ...extraction.page import Navigation, Page, PageKind, Story
from ...extraction.urls import is_home, url_key
from .._failures import REFUSALS, failure
from .._sources import Source
from ..caching import Validators
from .bounds import Bounds
from .candidates import CandidateFinder
from .classifier import is_notice, is_utility_page, kind_of_found_page, kind_of_given_page
from .leads import Leads
from .listings import ListingReader
from .recorder import WALLS, Recorder
from .tasks import Candidate, RunState, Task, Tier

_FAILURES_IN_A_ROW_TO_GIVE_UP = 25


class SourceCrawl:
    def __init__(self, source: Source, report: SourceReport, number: int, run: RunState) -> None:
        self.source = source
        self.discovers = run.discovers
        self.bounds = Bounds(source, run)
        self.recorder = Recorder(report, number, self.bounds, run)
        self._leads = Leads(source, number, self.bounds, self.recorder, run)
        self.listings = ListingReader(source, self.bounds, self._leads, self.recorder, run)
        self._finder = CandidateFinder(source, self.bounds)
        self._archive = run.archive
        self._rechecks: deque[Lead] = deque()
        self._open: set[Task] = set()
        self._last_resort: Task | None = None
        lead = Lead(url=source.url, source=source.name, role=Role.LINK, depth=0)
        self._start: Task | None = Task(Candidate(url_key(lead.url), lead, Tier.START), is_start=True)
        self._leads.frontier.take(self._start.candidate)

    # Choosing tasks

    @property
    def is_busy(self) -> bool:
        return bool(self._open)

    def next_task(self) -> Task | None:
        """None if there is nothing to fetch until an open task ends."""
        task = self._start_task()
        if task is None and not self._is_given_up and not any(task.decides_order for task in self._open):
            task = self._lead_task() or self._recheck_task() or self._last_resort_task()
        if task:
            self._open.add(task)
        return task

    def end(self, task: Task) -> None:
        self._open.discard(task)

    def close(self, stop_reason: str | None = None) -> None:
        """`stop_reason` says why the run ends before this source has."""
        own_reason = "site_failing" if self._is_given_up else "trap" if self._leads.traps.is_lost else "max_articles"
        self.recorder.close(stop_reason or own_reason)

    @property
    def _is_given_up(self) -> bool:
        return self.recorder.failures_in_a_row >= _FAILURES_IN_A_ROW_TO_GIVE_UP

    def _start_task(self) -> Task | None:
        task, self._start = self._start, None
        if task is None:
            return None
        if self.discovers:
            self._leads.resume(self._finder)
        if self._archive and self.source.recheck:
            self._rechecks.extend(self._archive.recent(self.source.name, datetime.now(UTC) - self.source.recheck))
        may_list = self.discovers and (self.source.depth or is_home(task.url) or self.listings.remembered(task))
        return None if self._is_stored(task.candidate) and not may_list else task

    def _lead_task(self) -> Task | None:
        leads = self._leads
        while not leads.traps.is_lost and self.recorder.report.new + len(self._open) < self.source.max_articles:
            candidate = leads.frontier.peek()
            # Whether a listing's next page is past `since` shows only once this page's articles are in.
            if candidate is None or (candidate.tier is Tier.MORE and self.source.since and self._open):
                return None
            if reason := "too_old" if self.listings.ends_before(candidate) else leads.reason_to_skip(candidate):
                leads.skip(candidate, reason)
                continue
            leads.frontier.take(candidate)
            if not self._is_stored(candidate):
                is_syndication = candidate.lead.role is Role.LISTING and candidate.tier < Tier.MORE
                return Task(candidate, is_syndication=is_syndication)
        return None

    def _recheck_task(self) -> Task | None:
        if not self._rechecks:
            return None
        task = Task(self._finder.remembered(self._rechecks.popleft()), is_recheck=True)
        self._leads.frontier.take(task.candidate)
        return task

    def _last_resort_task(self) -> Task | None:
        report = self.recorder.report
        if not self._last_resort or self._open or report.found or report.deferred or self._leads.frontier.peek():
            return None
        task, self._last_resort = self._last_resort, None
        return task

    def _is_stored(self, candidate: Candidate) -> bool:
        article_id = self._leads.stored_id(candidate)
        if article_id is not None:
            self.recorder.known(candidate, article_id)
        return article_id is not None

    # What a page turned out to be

    def kind_of(self, task: Task, page: Page) -> PageKind:
        if not self.discovers:
            return kind_of_given_page(task, page)
        was_listing = self.listings.was_listing(task)
        kind = kind_of_found_page(task, page, was_listing=was_listing)
        if task.is_start and kind is not page.kind and not was_listing and not is_notice(page):
            self._last_resort = Task(task.candidate, is_start=True, is_last_resort=True)
        return kind

    def read_other(self, task: Task, page: Page, kind: PageKind, validators: Validators) -> None:
        """A page that is no article. The start page is read for links whatever it seems to be."""
        if page.needs_rendering:
            self.recorder.needs_rendering()
        if task.is_start and kind in WALLS and not any(link.teaser for link in page.navigation.links):
            self.recorder.start_failed(failure(task.lead.url, kind.value, f"the site answers with a {kind} page"))
        if task.lead.role is Role.ARTICLE and kind is PageKind.INDEX and is_home(task.url):
            self.recorder.sent_to_home_page(task)
        elif task.is_recheck or not (kind is PageKind.INDEX or task.is_start):
            self._leads.traps.note_other(task.key, lists_new_articles=False)
        else:
            # A script's shell or a wall stays the same while what is behind it changes.
            is_lasting = kind is PageKind.INDEX and not page.needs_rendering
            self.listings.read_index(task, page.navigation, validators if is_lasting else Validators())

    def read_article(self, task: Task, story: Story, navigation: Navigation) -> bool:
        """Returns whether the article is to be stored."""
        self._leads.traps.note_article(task.key)
        if self.bounds.follows_links_of(task) and not (task.is_start and self.source.depth is None):
            self._leads.add(self._finder.links(task, navigation, from_listing=False))
        first = story.pages[0]
        if self.discovers and is_utility_page(task, first):
            self.recorder.dropped(task, "utility")
            return False
        if self.discovers and task.is_start and is_notice(first):
            self.listings.remember_as_doubtful(task)
        published = first.metadata.published
        too_old = is_before(published, self.source.since) and not task.is_recheck
        self.listings.note_article_age(published, too_old=too_old)
        if too_old or not (task.is_start or self.bounds.allows_article(task.lead.url)):
            self.recorder.out_of_bounds(task, "too_old" if too_old else "filtered", published)
            return False
        return True

    def failed(self, task: Task, cause: Failure) -> None:
        self.recorder.failed(task, cause)
        if cause.reason not in REFUSALS:
            self._leads.traps.note_other(task.key, lists_new_articles=task.lead.role is Role.ARTICLE)
