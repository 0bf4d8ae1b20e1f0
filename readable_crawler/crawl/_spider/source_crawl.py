"""The crawl of one source: what to fetch next, and what each page's fate means for the rest."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from ...archive.archive import UrlState
from ...archive.records import Failure, Lead, Listing, Role, SourceReport
from ...archive.times import is_before
from ...extraction.navigation.teasers import is_index_path, is_utility_path
from ...extraction.page import Navigation, Page, PageKind, Story
from ...extraction.urls import site_of, url_key
from .._failures import REFUSALS, SIGNS_OF_OUTAGE, failure
from .._identity import is_home
from .._sources import Source
from .._syndication import Syndication
from .discovery import Found
from .frontier import Tier
from .leads import Leads
from .tasks import RunState, Task, Validators

_LISTED_FAILURES = 100
_FAILURES_IN_A_ROW_TO_GIVE_UP = 25
_NOTICE_LENGTH = 200
_LONGEST_INDEX_PATH = 2  # in steps, as in /tag/boats/ and /2026/03/
# Marks among a listing's bounds.
_FEED, _DOUBTFUL = "-feed", "doubtful"
# An article may stand behind any of these tomorrow.
_WALLS = frozenset({PageKind.CHALLENGE, PageKind.CONSENT, PageKind.LOGIN, PageKind.ERROR})
_WORTH_ANOTHER_TRY = _WALLS | {"empty", "robots_txt"}
_HAD_ALREADY = frozenset({"duplicate", "unchanged", "worse_than_stored"})


class SourceCrawl:
    def __init__(self, source: Source, report: SourceReport, run: RunState) -> None:
        self.source = source
        self.report = report
        self.discovers = run.discovers
        self._run = run
        self._writable = None if run.read_only else run.archive
        self._leads = Leads(source, report, run.archive, read_only=run.read_only)
        self._discovery = self._leads.discovery
        self._rechecks: deque[Lead] = deque()
        self._open: set[Task] = set()
        self._last_resort: Task | None = None
        self._started = False
        self._failures_in_a_row = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._open)

    def next_task(self) -> Task | None:
        """None if there is nothing to fetch until an open task ends."""
        task = self._start_task() if not self._started else None
        if task is None and not self._must_wait():
            task = self._lead_task() or self._recheck_task() or self._last_resort_task()
        if task:
            self._open.add(task)
        return task

    def end(self, task: Task) -> None:
        self._open.discard(task)

    def close(self) -> None:
        self.report.deferred += len(self._leads) + len(self._open)

    # What a request needs to know

    def follows_links_of(self, task: Task) -> bool:
        return (
            self.discovers and not (task.is_recheck or task.is_last_resort) and task.lead.depth < self._discovery.depth
        )

    def sites_for(self, task: Task) -> set[str] | None:
        """Where a redirect may lead: anywhere from the start, a feed or a feed's entry."""
        free = task.decides_order or self._discovery.may_leave_site(task.key, task.lead)
        return None if free else self._discovery.sites

    def last_listing(self, task: Task) -> Listing | None:
        listing = self._remembered(task) if not task.is_last_resort else None
        return listing if listing and listing.bounds.removesuffix(_FEED) == self._bounds(task) else None

    # What a response turned out to be

    def arrived(self, task: Task, url: str) -> None:
        self.report.fetched += 1
        if task.is_start:
            self._discovery.sites.add(site_of(url))

    def kind_of(self, task: Task, page: Page) -> PageKind:
        """The page's own kind, corrected by what the crawl knows."""
        if not self.discovers:
            return page.kind if task.is_recheck and page.kind in _WALLS else PageKind.ARTICLE
        if page.kind is not PageKind.ARTICLE or task.is_last_resort:
            return page.kind
        # A listing stays one on the day that it shows a notice, or a single post.
        listing = self._remembered(task)
        if task.lead.role is Role.LISTING or (listing and listing.bounds != _DOUBTFUL):
            return PageKind.INDEX
        if is_home(page.url or ""):
            if task.is_start and (len(page.text) >= _NOTICE_LENGTH or page.metadata.published):
                self._last_resort = replace(task, is_last_resort=True)
            return PageKind.INDEX
        path = urlsplit(page.url or "").path.lower()
        is_linked_index = task.lead.role is Role.LINK and not task.is_start and is_index_path(path)
        return PageKind.INDEX if is_linked_index and path.rstrip("/").count("/") <= _LONGEST_INDEX_PATH else page.kind

    def read_sitemaps(self, urls: Iterable[str]) -> None:
        self._leads.add(self._discovery.announced(urls, 0))

    def read_unchanged(self, task: Task, listing: Listing) -> None:
        self.report.not_modified += 1
        if task.is_start and listing.bounds.endswith(_FEED):
            self._discovery.keep_to_entries()
        self._failures_in_a_row = 0
        if self._writable:
            self._writable.remember_listing(listing, [])
        found = map(self._discovery.remembered, listing.children)
        self._leads.add(each._replace(tier=Tier.START) if _is_undated_listing(each) else each for each in found)

    def read_syndication(self, task: Task, url: str, syndication: Syndication, validators: Validators) -> None:
        self._failures_in_a_row = 0
        if task.is_start:
            self._discovery.keep_to_entries()
        if not self.follows_links_of(task):
            return
        found = list(self._discovery.entries(syndication, url, task.lead.depth))
        next_page = next((each for each in found if each.tier is Tier.MORE), None)
        found = [each for each in found if each is not next_page]
        children = [each for each in found if each.lead.role is Role.LISTING]
        listing = self._listing(task, validators, children)
        self._leads.add_listing(replace(listing, bounds=listing.bounds + _FEED), found, next_page)

    def read_other(self, task: Task, page: Page, kind: PageKind, validators: Validators) -> None:
        """A page that is no article. The start page is read for links whatever it seems to be."""
        navigation, depth = page.navigation, task.lead.depth
        if page.needs_rendering:
            self.report.warnings["needs_rendering"] += 1
        has_teasers = any(link.teaser for link in navigation.links)
        if task.is_start and kind in _WALLS and not has_teasers:
            self.report.start_failure = failure(task.lead.url, kind.value, f"the site answers with a {kind} page")
        if task.lead.role is Role.ARTICLE and kind is PageKind.INDEX and is_home(page.url or ""):
            if self._writable:  # sites send readers to the front page while an article is unavailable
                self._writable.mark_failed(task.lead.url, self.source.name, "redirect_to_home")
        elif task.is_recheck or not (kind is PageKind.INDEX or task.is_start):
            self._leads.traps.note_other(task.key, lists_new_articles=False)
        elif not self.follows_links_of(task):
            self._leads.add_listing(self._listing(task, Validators(), []), [], None)
        else:
            found = [
                *self._discovery.announced(navigation.feeds, depth),
                *self._discovery.links(navigation, depth, from_listing=True),
            ]
            children = [each for each in found if each.lead.depth < self._discovery.depth]
            # A script's shell or a wall stays the same while what is behind it changes.
            lasting = validators if kind is PageKind.INDEX and not page.needs_rendering else Validators()
            next_page = self._discovery.next_page(navigation.next_listing_url, depth)
            self._leads.add_listing(self._listing(task, lasting, children), found, next_page)

    def read_article(self, task: Task, story: Story, navigation: Navigation) -> bool:
        """Returns whether the article is within the bounds."""
        self._leads.traps.note_article(task.key)
        for url in filter(None, [*(page.url for page in story.pages), story.next_page_url]):
            self._leads.settle(url_key(url))
        if self.follows_links_of(task) and not (task.is_start and self.source.depth is None):
            self._leads.add(self._discovery.links(navigation, task.lead.depth, from_listing=False))
        first = story.pages[0]
        published = first.metadata.published
        if not published and self.discovers and not self._is_undated_article(task, first):
            self.dropped(task, "utility")
            return False
        too_old = is_before(published, self.source.since) and not task.is_recheck
        self._leads.note_age(published, too_old=too_old)
        allowed = task.is_start or self._discovery.allows_article(task.lead.url)
        if too_old or not allowed:
            if self._writable:
                self._writable.postpone(replace(task.lead, role=Role.ARTICLE, published=published))
            self.report.dropped["too_old" if too_old else "filtered"] += 1
        return allowed and not too_old

    # How a task ended

    def stored(self, record: Mapping[str, Any], urls: Iterable[str]) -> None:
        report = self.report
        self._failures_in_a_row = 0
        self._run.stored.update(hash(url_key(url)) for url in urls)
        is_new = record.get("revision", 1) == 1
        report.found += 1
        report.new += is_new
        report.changed += not is_new
        report.extracted += 1
        report.quality_sum += record.get("quality_score", 0)
        report.length_sum += record.get("length", 0)
        report.warnings.update(record.get("warnings", ()))

    def dropped(self, task: Task, reason: str) -> None:
        if reason == "storage_failed":  # the lead stays pending
            self.report.deferred += 1
            return
        self.report.dropped[reason] += 1
        self._failures_in_a_row = self._failures_in_a_row + 1 if reason in SIGNS_OF_OUTAGE else 0
        if reason in _HAD_ALREADY:
            self.report.found += not task.is_recheck
        elif self._writable and reason != PageKind.INDEX and not task.is_start:
            is_login_link = reason == PageKind.LOGIN and task.lead.role is Role.LINK
            if reason in _WORTH_ANOTHER_TRY and not is_login_link:
                self._writable.mark_failed(task.lead.url, self.source.name, reason)
            else:
                self._writable.mark_dropped([task.lead.url], self.source.name, reason)

    def failed(self, task: Task, cause: Failure) -> None:
        if task.is_start:
            self.report.start_failure = cause
        if cause.reason in REFUSALS:
            self.dropped(task, cause.reason)
            return
        self.note_failure(cause)
        self._leads.traps.note_other(task.key, lists_new_articles=task.lead.role is Role.ARTICLE)
        if self._discovery.is_on_site(task.lead.url):
            self._failures_in_a_row = self._failures_in_a_row + 1 if cause.reason in SIGNS_OF_OUTAGE else 0
        if self._writable and not task.is_start:
            self._writable.mark_failed(task.lead.url, self.source.name, cause.reason)

    def note_failure(self, cause: Failure) -> None:
        self.report.failed[cause.reason] += 1
        if len(self.report.failures) < _LISTED_FAILURES:
            self.report.failures.append(cause)

    def _start_task(self) -> Task | None:
        self._started = True
        lead = Lead(url=self.source.url, source=self.source.name, role=Role.LINK, depth=0)
        task = Task(lead, url_key(lead.url), is_start=True)
        self._leads.settle(task.key)
        if self.discovers:
            self._leads.resume()
        self._rechecks.extend(self._leads.due_for_recheck())
        may_list = self.source.depth or is_home(lead.url) or self._remembered(task)
        return None if self._has(task) and not (self.discovers and may_list) else task

    def _must_wait(self) -> bool:
        given_up = self._failures_in_a_row >= _FAILURES_IN_A_ROW_TO_GIVE_UP
        return given_up or any(task.decides_order for task in self._open)

    def _lead_task(self) -> Task | None:
        while not self._leads.traps.is_lost and self.report.new + len(self._open) < self.source.max_articles:
            entry = self._leads.peek()
            # Whether a listing's next page is past `since` shows only once this page's articles are in.
            if entry is None or (entry.tier is Tier.MORE and self.source.since and self._open):
                return None
            self._leads.settle(entry.key, entry.lead.depth)
            is_syndication = entry.lead.role is Role.LISTING and entry.tier < Tier.MORE
            task = Task(entry.lead, entry.key, is_syndication=is_syndication)
            if not self._has(task):
                return task
        return None

    def _recheck_task(self) -> Task | None:
        if not self._rechecks:
            return None
        lead = self._rechecks.popleft()
        return Task(lead, url_key(lead.url), is_recheck=True)

    def _last_resort_task(self) -> Task | None:
        if self._open or self.report.found or self.report.deferred or len(self._leads):
            return None
        task, self._last_resort = self._last_resort, None
        return task

    def _remembered(self, task: Task) -> Listing | None:
        return self._run.archive.listing(task.lead.url) if self._run.archive and self.discovers else None

    def _is_undated_article(self, task: Task, page: Page) -> bool:
        if not task.is_start:
            return task.lead.role is not Role.LINK or not is_utility_path(urlsplit(task.lead.url).path.lower())
        if self._writable and len(page.text) < _NOTICE_LENGTH:
            # It may be a section that is empty today, so later runs look again.
            doubtful = replace(self._listing(task, Validators(), []), bounds=_DOUBTFUL)
            self._writable.remember_listing(doubtful, [])
        return True

    def _has(self, task: Task) -> bool:
        """Whether this URL's article is stored: by an earlier run, another source, or under another URL."""
        archive = self._run.archive
        has = hash(task.key) in self._run.stored or bool(archive and archive.state(task.lead.url) is UrlState.STORED)
        self.report.found += has
        return has

    def _listing(self, task: Task, validators: Validators, children: list[Found]) -> Listing:
        return Listing(
            url=task.lead.url,
            etag=validators.etag,
            last_modified=validators.last_modified,
            children=tuple(each.lead for each in children),
            bounds=self._bounds(task),
        )

    def _bounds(self, task: Task) -> str:
        return f"{self._discovery.bounds}-{task.lead.depth}"


def _is_undated_listing(found: Found) -> bool:
    return found.lead.role is Role.LISTING and not found.lead.published
