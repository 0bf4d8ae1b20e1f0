"""Queue the URLs that index pages, feeds and sitemaps list, and store what is needed to revalidate those."""

from collections.abc import Sequence
from dataclasses import replace

from ...archive.announcements import Announcement
from ...archive.archive import UrlState
from ...archive.records import Listing, Role
from ...extraction.page_links import Navigation
from ...extraction.urls import is_home
from .._sources import Source
from .._syndication import Syndication
from ..caching import Validators
from .bounds import Bounds
from .candidates import CandidateFinder
from .leads import Leads
from .next_pages import NextPages
from .recorder import DOUBTFUL, Recorder
from .tasks import Candidate, Mark, RunState, Task, Tier
from .traps import is_same_but_for_numbers

_FEED_SUFFIX = "-feed"  # the ledger keeps it in a listing's `bounds`
# If a sitemap this large gives all its pages the same date, that is only the time at which it was generated.
_TELLING_SITEMAP = 100


class ListingReader:
    def __init__(self, source: Source, bounds: Bounds, leads: Leads, recorder: Recorder, run: RunState) -> None:
        self._source = source
        self._bounds = bounds
        self._finder = CandidateFinder(source, bounds, run)
        self._leads = leads
        self._recorder = recorder
        self._archive = run.archive if run.discovers else None
        self._shown: set[int] = set()
        self.next_pages = NextPages(source, bounds, leads, recorder, run)

    # What earlier runs knew

    def remembered(self, task: Task) -> Listing | None:
        return self._archive.listing(task.lead.url) if self._archive else None

    def was_listing(self, task: Task) -> bool:
        listing = self.remembered(task)
        if listing and self._archive and not task.is_start and self._archive.state(listing.url) is UrlState.FAILED:
            return False  # what it gave is still in doubt
        if self._bounds.whole_site:  # the plain scope takes a manual's chapters for listings
            return listing is not None and listing.bounds == self._bounds.fingerprint(task)
        return listing is not None and listing.bounds != DOUBTFUL

    def to_revalidate(self, task: Task) -> Listing | None:
        """The task's listing as last read, if a 304 would mean that it has no other leads now."""
        listing = self.remembered(task)
        if (
            listing
            and task.is_start
            and self._bounds.whole_site
            and (not self._bounds.knows_folder or listing.bounds.endswith(_FEED_SUFFIX))
        ):
            return None  # its links tell which folder is to be copied
        return (
            listing if listing and listing.bounds.removesuffix(_FEED_SUFFIX) == self._bounds.fingerprint(task) else None
        )

    def remember_as_doubtful(self, task: Task) -> None:
        """The page may be a section that is empty today, so later runs look again."""
        self._recorder.remember_listing(task, replace(self.without_leads(task), bounds=DOUBTFUL))

    def without_leads(self, task: Task) -> Listing:
        """A listing that a later run must read in full."""
        return self._listing(task, Validators(), [])

    # Responses

    def add_sitemaps(self, task: Task, named: Sequence[str], *, start_has_changed: bool) -> None:
        """`named` are those of robots.txt. Without any, the usual place is tried, unless the start is unchanged."""
        self._leads.add(self._finder.announced(task, named))
        for guess in self._finder.announced(task, self._bounds.guessed_sitemaps(task.url) if not named else ()):
            is_known = self._archive is not None and self._archive.listing(guess.lead.url) is not None
            is_in_doubt = self._archive is not None and self._archive.state(guess.lead.url) is UrlState.FAILED
            if (
                (start_has_changed or is_known or is_in_doubt)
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
        entries = [Announcement(each.url, each.published, each.updated, each.guid) for each in syndication.entries]
        if (
            len(entries) <= _TELLING_SITEMAP
            or len({(each.updated or each.published or "")[:16] for each in entries}) > 1
        ):
            self._recorder.announced(syndication.kind, entries)
        self._recorder.remember_listing(task, replace(listing, bounds=listing.bounds + _FEED_SUFFIX))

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
        listing, is_doubtful_start = self._listing(task, validators, children), task.is_in_doubt or task.temporary
        if task.is_start and is_doubtful_start and not (is_home(task.lead.url) or self.was_listing(task)):
            listing = replace(listing, bounds=DOUBTFUL)  # it may be an article's URL
        return listing, self._add(task, found, next_page)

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
        self.next_pages.follow(task, articles, shown, next_page)
        return shows_new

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
