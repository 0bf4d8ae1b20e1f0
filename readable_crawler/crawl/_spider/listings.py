"""Read index pages, feeds and sitemaps for leads, and decide how far to follow their next pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...archive.archive import UrlState
from ...archive.records import Listing, Role
from ...archive.times import is_before
from ...extraction.page_links import Navigation
from .._sources import Source
from .._syndication import Syndication
from ..caching import Validators
from .bounds import Bounds
from .candidates import CandidateFinder
from .leads import Leads
from .recorder import Recorder
from .scratch import State
from .tasks import Candidate, Mark, RunState, Task, Tier
from .traps import is_same_but_for_numbers

_BARREN_NEXT_PAGES = 2
_OLD_ARTICLES_THAT_END_A_LISTING = 3
# The ledger keeps these in a listing's `bounds`.
_FEED_SUFFIX = "-feed"
_DOUBTFUL = "doubtful"


@dataclass(slots=True)
class _NextPage:
    """What a listing's earlier pages showed."""

    shown: set[int] = field(default_factory=set)  # hashes of keys
    barren_in_a_row: int = 0  # pages that added nothing to `shown`
    recent_articles: int = 0  # how many the source had read when this page was found


class ListingReader:
    def __init__(self, source: Source, bounds: Bounds, leads: Leads, recorder: Recorder, run: RunState) -> None:
        self._source = source
        self._bounds = bounds
        self._finder = CandidateFinder(source, bounds, run)
        self._leads = leads
        self._recorder = recorder
        self._archive = run.archive if run.discovers else None
        self._next_pages: dict[str, _NextPage] = {}  # by key
        self._shown: set[int] = set()
        self._recent_articles = self._old_articles = 0
        self._last_old_date: str | None = None

    # What earlier runs knew

    def remembered(self, task: Task) -> Listing | None:
        return self._archive.listing(task.lead.url) if self._archive else None

    def was_listing(self, task: Task) -> bool:
        listing = self.remembered(task)
        if self._bounds.whole_site:  # the plain scope takes a manual's chapters for listings
            return listing is not None and listing.bounds == self._bounds.fingerprint(task)
        return listing is not None and listing.bounds != _DOUBTFUL

    def to_revalidate(self, task: Task) -> Listing | None:
        """The task's listing as last read, if a 304 would mean that it has no other leads now."""
        listing = None if task.is_start and self._bounds.whole_site else self.remembered(task)
        return (
            listing if listing and listing.bounds.removesuffix(_FEED_SUFFIX) == self._bounds.fingerprint(task) else None
        )

    def remember_as_doubtful(self, task: Task) -> None:
        """The page may be a section that is empty today, so later runs look again."""
        self._recorder.remember_listing(replace(self.without_leads(task), bounds=_DOUBTFUL))

    def without_leads(self, task: Task) -> Listing:
        """A listing that a later run must read in full."""
        return self._listing(task, Validators(), [])

    # Responses

    def add_sitemaps(self, task: Task, named: Sequence[str], *, start_has_changed: bool) -> None:
        """`named` are those of robots.txt. Without any, the usual place is tried, unless it is a quiet night."""
        self._leads.add(self._finder.announced(task, named))
        for guess in self._finder.announced(task, self._bounds.guessed_sitemaps(task.url) if not named else ()):
            is_known = self._archive is not None and self._archive.listing(guess.lead.url) is not None
            if (
                (start_has_changed or is_known)
                and self._bounds.admits(guess.lead)
                and not self._leads.frontier.get(guess.key)
            ):
                self._leads.frontier.add(guess._replace(marks=Mark.NONE if is_known else Mark.GUESSED))

    def read_unchanged(self, task: Task, listing: Listing) -> None:
        if task.is_start and listing.bounds.endswith(_FEED_SUFFIX):
            self._bounds.keep_to_entries()
        self._recorder.not_modified(task, listing)
        children = (self._finder.remembered(lead, task.url) for lead in listing.children)
        self._leads.add(each._replace(tier=Tier.START) if _is_undated_listing(each) else each for each in children)

    def read_syndication(self, task: Task, syndication: Syndication, validators: Validators) -> None:
        if task.is_start:
            self._bounds.keep_to_entries(entry.url for entry in syndication.entries)
        self._recorder.read_for_links(task)
        if task.lead.depth >= self._bounds.depth:
            return
        found = list(self._finder.entries(task, syndication))
        next_page = next((each for each in found if each.tier is Tier.MORE), None)
        found = [each for each in found if each is not next_page]
        if not syndication.is_whole:  # a 304 would keep the missing entries from every later run
            validators = Validators()
        listing = self._listing(task, validators, [each for each in found if each.lead.role is Role.LISTING])
        self._add(task, found, next_page)
        self._recorder.remember_listing(replace(listing, bounds=listing.bounds + _FEED_SUFFIX))

    def read_index(
        self, task: Task, navigation: Navigation, validators: Validators, *, is_unlisted: bool
    ) -> tuple[Listing, bool]:
        """Returns the listing to remember, and whether it shows articles that no other has shown."""
        found = list(self._finder.links(task, navigation, from_listing=True, is_unlisted=is_unlisted))
        if task.lead.depth >= self._bounds.depth:
            return self.without_leads(task), self._add(task, found, None)
        found = [*self._finder.announced(task, () if is_unlisted else navigation.feeds), *found]
        children = [each for each in found if each.lead.depth < self._bounds.depth and not each.objection]
        next_page = self._finder.next_page(task, navigation.next_listing_url)
        return self._listing(task, validators, children), self._add(task, found, next_page)

    # Next pages and `since`

    def note_article_age(self, published: str | None, *, too_old: bool) -> None:
        self._last_old_date = published if too_old else self._last_old_date
        self._old_articles += too_old
        self._recent_articles += not too_old

    def ends_before(self, candidate: Candidate) -> bool:
        """Whether this is a listing's next page, and the page before it had only articles older than `since`."""
        before = self._next_pages.get(candidate.key)
        only_old = before is not None and before.recent_articles == self._recent_articles
        if ends := only_old and self._old_articles >= _OLD_ARTICLES_THAT_END_A_LISTING:
            self._recorder.next_page_too_old(candidate.lead, self._last_old_date)
        return ends

    def _add(self, task: Task, found: list[Candidate], next_page: Candidate | None) -> bool:
        self._leads.add(found, task)
        # A link to more of its own kind, such as the next month of a calendar, is no sign that a listing is of use.
        followed = [
            each
            for each in found
            if not each.objection and (Mark.HEADLINE in each.marks or not is_same_but_for_numbers(each.key, task.key))
        ]
        articles = [each for each in followed if each.lead.role is Role.ARTICLE or Mark.ENTRY in each.marks] or followed
        shown = {hash(each.key) for each in articles if not self._leads.traps.blocks(each)}
        shows_new = not shown <= self._shown
        self._shown |= shown
        # Against its own pages only: a feed or a sitemap may well have shown a listing's first pages already.
        before = self._next_pages.pop(task.key, None) or _NextPage()
        barren = before.barren_in_a_row + 1 if shown <= before.shown else 0
        before.shown |= shown
        if next_page and (
            reason := "trap" if barren > _BARREN_NEXT_PAGES else self._reason_to_end(next_page, articles)
        ):
            if not (seen := self._leads.frontier.get(next_page.key)) or seen.state is State.SKIPPED:
                self._leads.skip(next_page, reason, counted=False)
        elif next_page:
            self._next_pages[next_page.key] = _NextPage(before.shown, barren, self._recent_articles)
            self._queue_next_page(next_page)
        return shows_new

    def _queue_next_page(self, next_page: Candidate) -> None:
        seen = self._leads.frontier.get(next_page.key)
        if seen and seen.state is not State.SKIPPED:
            self._leads.meet_again(next_page, seen)
        else:
            self._leads.frontier.add(next_page)
        self._recorder.queued_next_page(next_page.lead)

    def _reason_to_end(self, next_page: Candidate, articles: list[Candidate]) -> str | None:
        """A listing is followed until it shows only what earlier runs have, or only what is older than `since`."""
        if not self._bounds.admits(next_page.lead):
            return "filtered"
        dates = [each.lead.published for each in articles if each.lead.published]
        if len(dates) > len(articles) / 2 and all(is_before(date, self._source.since) for date in dates):
            self._recorder.next_page_too_old(next_page.lead, min(dates))
            return "too_old"
        if not self._archive or self._archive.state(next_page.lead.url) is not UrlState.LISTING:
            return None
        wanted = [self._leads.frontier.get(each.key) for each in articles if self._bounds.admits(each.lead)]
        return "read_earlier" if wanted and all(seen and Mark.EARLIER_RUN in seen.marks for seen in wanted) else None

    def _listing(self, task: Task, validators: Validators, children: list[Candidate]) -> Listing:
        return Listing(
            url=task.lead.url,
            etag=validators.etag,
            last_modified=validators.last_modified,
            children=tuple(each.lead for each in children),
            bounds=self._bounds.fingerprint(task),
            validated_url=validators.url,
        )


def _is_undated_listing(candidate: Candidate) -> bool:
    return candidate.lead.role is Role.LISTING and not candidate.lead.published
