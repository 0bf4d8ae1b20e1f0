"""What one source has left to fetch, in step with the archive so that a later run can carry on."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from ...archive.archive import Archive, UrlState
from ...archive.records import Lead, Listing, Role, SourceReport
from ...archive.times import is_before
from ...extraction.urls import url_key
from .._sources import Source
from .discovery import Discovery, Found
from .frontier import Entry, Frontier
from .traps import TrapWatch

# Room in memory beyond `max_articles`, for the leads that turn out to be no article.
_SPARE_LEADS = 2000
_BARREN_NEXT_PAGES = 2
_OLD_ARTICLES_THAT_END_A_LISTING = 3


class Leads:
    def __init__(self, source: Source, report: SourceReport, archive: Archive | None, *, read_only: bool) -> None:
        self.discovery = Discovery(source)
        self.traps = TrapWatch()
        self._source = source
        self._report = report
        self._archive = archive
        self._writable = None if read_only else archive
        self._frontier = Frontier(source.max_articles + _SPARE_LEADS)
        self._from_earlier_runs: set[int] = set()
        self._listed: set[int] = set()
        # For each next page: what the pages before it showed, and how many in a row added nothing to that.
        self._pages_before: dict[str, tuple[set[int], int]] = {}
        self._old_articles = 0
        self._last_old_date: str | None = None
        self._next_pages: dict[str, int] = {}  # each with `_recent_articles` as it was when the page was found
        self._recent_articles = 0

    def __len__(self) -> int:
        return len(self._frontier) + self._frontier.overflowed

    def resume(self) -> None:
        """Take up what earlier runs left undone."""
        if self._archive:
            for lead in self._archive.unfinished(self._source.name, self._source.max_articles + _SPARE_LEADS):
                found = self.discovery.remembered(lead)
                self._from_earlier_runs.add(hash(found.key))
                if self.discovery.admits(lead) and not is_before(lead.published, self._source.since):
                    self._frontier.add(*found)
                elif lead.role is Role.ARTICLE:  # a listing that shows it undated must not have it fetched again
                    self.settle(found.key)

    def due_for_recheck(self) -> list[Lead]:
        if not self._archive or not self._source.recheck:
            return []
        return self._archive.recent(self._source.name, datetime.now(UTC) - self._source.recheck)

    def peek(self) -> Entry | None:
        """The best lead that is still worth fetching."""
        while entry := self._frontier.peek():
            if reason := self._reason_to_skip(entry):
                self._report.dropped[reason] += 1
                self.settle(entry.key)
                if self._writable and reason == "trap":
                    self._writable.forget(entry.lead.url)
                elif entry.key in self._next_pages:
                    self._leave_for_wider_since(entry.lead, self._last_old_date)
            else:
                return entry
        return None

    def settle(self, key: str, depth: int = 0) -> None:
        self._frontier.settle(key, depth)

    def note_age(self, published: str | None, *, too_old: bool) -> None:
        self._last_old_date = published if too_old else self._last_old_date
        self._old_articles += too_old
        self._recent_articles += not too_old

    def add(self, found: Iterable[Found]) -> None:
        """Leads from an article, from robots.txt, or from a listing that has not changed."""
        durable = self._offer_all(found)
        if self._writable and durable:
            self._writable.queue(durable)

    def add_listing(self, listing: Listing, found: list[Found], next_page: Found | None) -> None:
        """Leads from an index, a feed or a sitemap. Its validators are stored with them, never before."""
        key = url_key(listing.url)
        durable = self._offer_all(found)
        articles = [each for each in found if each.lead.role is Role.ARTICLE] or found
        shown = {hash(each.key) for each in articles if not self.traps.is_trap(each.key, each.lead)}
        self.traps.note_other(key, lists_new_articles=not shown <= self._listed)
        self._listed |= shown
        # Against its own pages only: a feed or a sitemap may well have shown a listing's first pages already.
        shown_before, streak = self._pages_before.pop(key, (set(), 0))
        streak = streak + 1 if shown <= shown_before else 0
        shown_before |= shown
        if next_page and streak <= _BARREN_NEXT_PAGES and self._leads_further(next_page, articles):
            self._pages_before[next_page.key] = shown_before, streak
            self._next_pages[next_page.key] = self._recent_articles
            self._frontier.add(*next_page)
            if self._writable:
                self._writable.postpone(next_page.lead)
        if self._writable:
            self._writable.remember_listing(listing, durable)

    def _leads_further(self, next_page: Found, articles: list[Found]) -> bool:
        """A listing is followed until it shows only what earlier runs have, or only what is older than `since`."""
        if not self.discovery.admits(next_page.lead):
            return False
        dates = [each.lead.published for each in articles if each.lead.published]
        if len(dates) > len(articles) / 2 and all(is_before(date, self._source.since) for date in dates):
            self._leave_for_wider_since(next_page.lead, min(dates))
            return False
        if not self._archive or self._archive.state(next_page.lead.url) is not UrlState.LISTING:
            return True
        wanted = {hash(each.key) for each in articles if self.discovery.admits(each.lead)}
        return not wanted or not wanted <= self._from_earlier_runs

    def _leave_for_wider_since(self, next_page: Lead, newest: str | None) -> None:
        if self._writable and self._writable.state(next_page.url) is not UrlState.LISTING:
            self._writable.postpone(replace(next_page, published=newest))

    def _offer_all(self, found: Iterable[Found]) -> list[Lead]:
        return [each.lead for each in found if self._offer(each)]

    def _offer(self, found: Found) -> bool:
        """Returns whether the archive has yet to hear of this lead."""
        key, lead, _ = found
        too_old = is_before(lead.published, self._source.since)
        if key in self._frontier:
            self._frontier.add(*found)
            return False
        if not self.discovery.admits(lead):
            self._report.dropped["filtered"] += 1
            self.settle(key)
            return False
        state = self._archive.state(lead.url) if self._archive else None
        if state is not None:
            self._from_earlier_runs.add(hash(key))
        if state is UrlState.LISTING and lead.role is not Role.LISTING and lead.depth >= self.discovery.depth:
            return False
        if state is UrlState.STORED:
            self._report.found += 1
            self.traps.note_article(key)
            self.settle(key)
        elif state is UrlState.DROPPED and lead.role is not Role.LISTING:
            self.settle(key)
        elif too_old:
            self._report.dropped["too_old"] += 1
            self.settle(key)
        else:
            self._frontier.add(*found)
        return state is None

    def _reason_to_skip(self, entry: Entry) -> str | None:
        if is_before(entry.lead.published, self._source.since):
            return "too_old"
        if entry.key in self._next_pages:
            only_old = self._next_pages[entry.key] == self._recent_articles
            return "too_old" if only_old and self._old_articles >= _OLD_ARTICLES_THAT_END_A_LISTING else None
        if entry.lead.role is not Role.LISTING and self.traps.is_trap(entry.key, entry.lead):
            return "trap"
        return None
