"""Decide how far to follow a listing's next pages. One that is sorted oldest first is resumed at its last page."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from ...archive.archive import UrlState
from ...archive.listing_ends import ListingEnd, ends_of, runs_newest_first
from ...archive.records import Lead
from ...archive.times import is_before
from .._sources import Source
from .bounds import Bounds
from .leads import Leads
from .recorder import Recorder
from .scratch import State
from .tasks import Candidate, Mark, RunState, Task, Tier, key_of

_BARREN_NEXT_PAGES = 2
_OLD_ARTICLES_THAT_END_A_LISTING = 3
# New articles push the entries that an earlier run missed onto later pages, behind some that it has.
_KNOWN_PAGES_BEFORE_A_GAP = 3
_SAMPLED_ENTRIES = 10
_REMEMBERED_PAGES = 5


@dataclass(slots=True)
class _EarlierPages:
    """What the pages before a listing's next page showed."""

    shown: set[int] = field(default_factory=set)  # hashes of keys
    barren_in_a_row: int = 0  # pages that added nothing to `shown`
    recent_articles: int | None = None  # how many the source had read when this page was found
    urls: list[str] = field(default_factory=list)  # of the last few
    first_entries: list[str] = field(default_factory=list)
    last_entries: list[str] = field(default_factory=list)
    known_pages_to_pass: int = 0
    was_end: bool = False  # an earlier run found the listing to end here


class NextPages:
    def __init__(self, source: Source, bounds: Bounds, leads: Leads, recorder: Recorder, run: RunState) -> None:
        self._source = source
        self._bounds = bounds
        self._leads = leads
        self._recorder = recorder
        self._archive = run.archive if run.discovers else None
        self._before: dict[str, _EarlierPages] = {}  # by the next page's key
        self._old_dates: dict[str, str] = {}  # of the fetched articles that were too old, by key
        self._recent_articles = 0

    def resume(self) -> None:
        """Take up the listings that an earlier run left unfinished, and those that may grow at their end."""
        for end in ends_of(self._archive, self._source.name) if self._archive else ():
            before = _EarlierPages(urls=end.earlier_pages, first_entries=end.first_entries)
            if not end.last_entries:  # it is yet to be read, and so is queued already
                self._before[key_of(end.lead.url)] = replace(before, known_pages_to_pass=_KNOWN_PAGES_BEFORE_A_GAP)
            elif self._archive and runs_newest_first(self._archive, end):
                self._recorder.listing_goes_on(end.lead)
            elif self._bounds.admits(end.lead):
                self._read_end(end.lead, before)

    def follow(self, task: Task, entries: list[Candidate], shown: set[int], next_page: Candidate | None) -> None:
        """A page of a listing has been read. `shown` has the hashes of the keys of its entries that count."""
        before = self._before.pop(task.key, None)
        # Against its own pages only: a feed or a sitemap may well have shown a listing's first pages already.
        is_barren = shown <= before.shown if before else not shown
        task.is_in_doubt = task.is_in_doubt or is_barren
        urls = [each.lead.url for each in entries if not (before and hash(each.key) in before.shown)][:_SAMPLED_ENTRIES]
        before = before or _EarlierPages(first_entries=urls)
        is_sound = not (task.is_in_doubt or task.temporary)
        if before.was_end and is_sound and not any(map(self._is_known, entries)):
            self._read_previous(task.lead, before)  # removals may have moved new entries onto it
        if next_page:
            after = replace(
                before,
                barren_in_a_row=before.barren_in_a_row + 1 if is_barren else 0,
                recent_articles=None if before.was_end else self._recent_articles,
                urls=[*before.urls, task.lead.url][-_REMEMBERED_PAGES:],
                last_entries=urls,
            )
            after.shown |= shown
            self._turn_to(next_page, entries, after)
        if is_sound and next_page:
            self._recorder.listing_goes_on(task.lead)
        elif is_sound and before.urls:
            self._recorder.listing_ends(ListingEnd(task.lead, before.urls, before.first_entries, urls))

    def note_missing(self, task: Task) -> None:
        """A listing that has lost its last page now ends on the page before."""
        if (before := self._before.pop(task.key, None)) and before.was_end:
            self._read_previous(task.lead, before)
            if self._archive and self._archive.earlier_streak(task.lead.url, "http_404"):
                self._recorder.listing_goes_on(task.lead)

    def note_article_age(self, task: Task, published: str | None, *, too_old: bool) -> None:
        if too_old and published:
            self._old_dates[task.key] = published
        self._recent_articles += not too_old

    def ends_before(self, candidate: Candidate) -> bool:
        """Whether this is a listing's next page, and the page before it had only articles older than `since`."""
        before = self._before.get(candidate.key)
        if before is None or before.recent_articles != self._recent_articles:
            return False
        dates = [date for url in before.last_entries if (date := self._old_dates.get(key_of(url)))]
        if ends := len(self._old_dates) >= _OLD_ARTICLES_THAT_END_A_LISTING and not _are_rising(dates):
            self._recorder.next_page_too_old(candidate.lead, next(reversed(self._old_dates.values())))
        return ends

    def _turn_to(self, next_page: Candidate, entries: list[Candidate], before: _EarlierPages) -> None:
        seen, resumed = self._leads.frontier.get(next_page.key), self._before.get(next_page.key)
        reason = "trap" if before.barren_in_a_row > _BARREN_NEXT_PAGES else self._reason_to_end(next_page, entries)
        if reason == "read_earlier" and (before.was_end or before.known_pages_to_pass > 0):
            reason, before.known_pages_to_pass = None, before.known_pages_to_pass - 1
        if reason:
            if not seen or seen.state is State.SKIPPED:
                self._leads.skip(next_page, reason, counted=False)
            return
        if resumed:
            before.known_pages_to_pass = max(before.known_pages_to_pass, resumed.known_pages_to_pass)
        self._before[next_page.key] = before
        if seen and seen.state is not State.SKIPPED:
            self._leads.meet_again(next_page, seen)
        else:
            self._leads.frontier.add(next_page)
        if (seen := self._leads.frontier.get(next_page.key)) and seen.state is State.WAITING:
            self._recorder.queued_next_page(ListingEnd(next_page.lead, before.urls, before.first_entries, []))

    def _reason_to_end(self, next_page: Candidate, entries: list[Candidate]) -> str | None:
        """A listing is followed until it shows only what earlier runs have, or only what is older than `since`."""
        if not self._bounds.admits(next_page.lead):
            return "filtered"
        dates = [each.lead.published for each in entries if each.lead.published]
        is_old = len(dates) > len(entries) / 2 and all(is_before(date, self._source.since) for date in dates)
        if is_old and not _are_rising(dates):
            self._recorder.next_page_too_old(next_page.lead, min(dates))
            return "too_old"
        if not self._archive or self._archive.state(next_page.lead.url) is not UrlState.LISTING:
            return None
        wanted = [each for each in entries if self._bounds.admits(each.lead)]
        return "read_earlier" if wanted and all(map(self._is_known, wanted)) else None

    def _is_known(self, entry: Candidate) -> bool:
        seen = self._leads.frontier.get(entry.key)
        return seen is not None and Mark.EARLIER_RUN in seen.marks

    def _read_end(self, lead: Lead, before: _EarlierPages) -> None:
        key = key_of(lead.url)
        seen = self._leads.frontier.get(key)
        if seen is None or seen.state in (State.SKIPPED, State.WAITING):
            self._before[key] = replace(before, was_end=True)
            self._leads.frontier.add(Candidate(key, lead, Tier.MORE))

    def _read_previous(self, lead: Lead, before: _EarlierPages) -> None:
        if before.urls:
            earlier = _EarlierPages(urls=before.urls[:-1], first_entries=before.first_entries)
            self._read_end(replace(lead, url=before.urls[-1]), earlier)


def _are_rising(dates: list[str]) -> bool:
    steps = [one < other for one, other in pairwise(dates) if one != other]
    return 2 * sum(steps) > len(steps)
