"""Read each fetched page for leads, and decide whether it goes to the pipelines now, later or not at all."""

from dataclasses import replace

from ...archive.records import Listing, Role
from ...extraction.navigation.teasers import is_index_path
from ...extraction.page import Page, PageKind, Story
from ...extraction.urls import is_home
from .._failures import failure
from .._sources import Source
from .._sources.filters import reason_to_drop
from ..caching import Validators
from ..items import StoryItem
from .bounds import Bounds
from .candidates import CandidateFinder
from .chapters import keep_chapters_apart, restore_list_of_sections
from .judging.held import HeldPage
from .judging.judge import has_index_name, is_doubtful, is_post, looks_like_listing, may_be_misread_notice
from .judging.profiles import PageProfile, profile_of
from .leads import Leads
from .listings import ListingReader
from .recorder import WALLS, Recorder
from .review import Review
from .stand_ins import StandIns
from .tasks import Mark, Notice, RunState, Task, key_of
from .traps import FetchResult

_NOTICE_LENGTH = 200  # characters
_LONGEST_INDEX_PATH = 2  # in steps, as in /tag/boats/ and /2026/03/
_HEADLINES_OF_A_SECTION = 3
_NEVER_WANTED = frozenset({PageKind.CHALLENGE, PageKind.CONSENT})


class PageReader:
    def __init__(self, source: Source, bounds: Bounds, leads: Leads, recorder: Recorder, run: RunState) -> None:
        self.listings = ListingReader(source, bounds, leads, recorder, run)
        self.review = Review(source, bounds, leads, recorder, run)
        self._source = source
        self._bounds = bounds
        self._finder = CandidateFinder(source, bounds, run)
        self._leads = leads
        self._recorder = recorder
        self._discovers = run.discovers
        self._has_archive = run.archive is not None
        self._stand_ins = StandIns(run)

    def prepare(self, task: Task, page: Page) -> None:
        """Correct a task's first page by what the crawl knows, before its other pages are looked for."""
        if page.kind not in (PageKind.ARTICLE, PageKind.INDEX) and self._stand_ins.is_stored_article(task, page):
            page.kind = PageKind.ARTICLE
        if not self._discovers:
            return
        self._leads.refresh(task)
        if self._bounds.whole_site:
            keep_chapters_apart(page, self._leads.frontier)
            restore_list_of_sections(page)
        if page.kind is PageKind.INDEX and key_of(task.url) == task.key:
            is_kept_chapter = self._bounds.whole_site and task.is_recheck
            if is_kept_chapter or is_post(profile_of(Story.of_one(page)), task.candidate.marks):
                page.kind = PageKind.ARTICLE

    def kind_of(self, task: Task, page: Page) -> PageKind:
        """How the page is read for now. A page that is held may later be judged otherwise."""
        if not self._discovers:
            return self._kind_of_given_page(task, page)
        if page.kind not in (PageKind.ARTICLE, PageKind.EMPTY) or (task.is_recheck and self._bounds.whole_site):
            return page.kind
        profile = profile_of(Story.of_one(page))
        if page.navigation.frames or (page.kind is PageKind.ARTICLE and self._is_known_listing(task, profile)):
            return PageKind.INDEX
        # An article that the user has named is crawled alone, so it takes more to call it a listing.
        is_named = task.is_recheck or (task.is_start and not self._bounds.whole_site)
        if is_named and sum(entry.is_headline for entry in profile.entries) < _HEADLINES_OF_A_SECTION:
            return page.kind
        return PageKind.INDEX if looks_like_listing(profile, task.candidate.marks) else page.kind

    def read(self, task: Task, story: Story, item: StoryItem, validators: Validators) -> StoryItem | None:
        """Returns the item, if it is to go to the pipelines now."""
        first = story.pages[0]
        if first.needs_rendering and item.kind is not PageKind.ARTICLE:
            self._recorder.needs_rendering()
        if task.is_start and item.kind in WALLS and not any(link.teaser for link in first.navigation.links):
            self._recorder.start_failed(failure(task.url, item.kind, f"the site answers with a {item.kind} page"))
        self._stand_ins.examine(task, story, item.kind)
        if self._stands_in(task, first, item.kind):
            return None
        if not self._discovers:
            return item if item.kind is not PageKind.ARTICLE or self._is_in_bounds(task, first) else None
        if task.lead.role is Role.ARTICLE and task.redirects and is_home(task.url) and not is_home(task.lead.url):
            self._recorder.dropped(task, "redirected")  # as sites do while an article is unavailable
            return None
        profile = profile_of(story)
        if task.is_start:
            self._bounds.narrow_to_links(task.url, first.navigation)
        is_first_reading, result = self.review.add(task, profile, first, is_listing=item.kind is PageKind.INDEX)
        listing, shows_new = self._follow_links(task, story, item.kind, profile, validators)
        self._leads.traps.note(
            task.candidate, FetchResult.NEW if shows_new and result is not FetchResult.JUNK else result
        )
        if item.kind is PageKind.ARTICLE and not self._is_in_bounds(task, first):
            return None
        is_suspect = self._stand_ins.must_wait(task)
        if is_suspect or self._must_wait(task, item.kind, profile, first):
            self.review.hold(
                HeldPage(task, item, listing), profile, is_repeat=not is_first_reading, is_suspect=is_suspect
            )
            return None
        if listing:
            self._recorder.remember_listing(task, listing)
        elif task.is_start and item.kind is PageKind.ARTICLE and (task.is_in_doubt or task.temporary):
            self.listings.remember_as_doubtful(task)
        if task.is_recheck:
            item.position = self.review.archived_position(task)
        return item

    def release(self, *, may_store: bool) -> Task | None:
        """The next judged page that is to go through the pipelines, as a task that carries its item."""
        while held := self.review.next_judged():
            (task, item, listing), (reason, original) = held
            if self._stand_ins.is_same_page(task):
                self._recorder.dropped(task, "same_page")
            elif reason is None and not may_store:
                self._recorder.deferred(task, "max_articles")
            elif reason is None:
                if item.kind is PageKind.ARTICLE or self._is_in_bounds(task, item.story.pages[0]):
                    if listing and task.is_start and not self._bounds.whole_site:
                        self._recorder.remember_listing(task, listing)
                    task.item = replace(item, kind=PageKind.ARTICLE, position=self.review.position_of(task))
                    return task
            elif original:
                self._recorder.duplicate(task, item.capture, original)
            elif reason in tuple(PageKind):  # the pipelines drop it, unless the user has switched that off
                if reason == PageKind.INDEX:
                    self._recorder.remember_listing(task, listing or self.listings.without_leads(task))
                task.item = replace(item, kind=PageKind(reason))
                return task
            else:
                self._recorder.dropped(task, reason)
        return None

    def _kind_of_given_page(self, task: Task, page: Page) -> PageKind:
        """The `pages` spider takes any kind of page, except a block page that an archive would keep for good."""
        if page.kind in WALLS and task.has_article:
            return page.kind
        is_doubted = self._stand_ins.is_doubted(task, page.kind) or (self._has_archive and page.kind in _NEVER_WANTED)
        return page.kind if page.kind in WALLS and is_doubted else PageKind.ARTICLE

    def _stands_in(self, task: Task, page: Page, kind: PageKind) -> bool:
        """Drops a page that tells of a stored article's removal, or is a notice to which a temporary redirect led."""
        if task.has_article and task.notice is Notice.REMOVAL:
            self._recorder.removed(task)
            return True
        is_other = task.is_in_doubt or page.kind is PageKind.INDEX
        if kind is PageKind.ARTICLE and task.temporary and is_other and self._stand_ins.is_doubted(task, "redirected"):
            if task.is_start and self._discovers:
                self._recorder.start_failed(
                    failure(task.lead.url, "redirected", f"it redirects to a notice at {task.url}")
                )
            self._recorder.dropped(task, "redirected")
            return True
        return False

    def _is_home(self, task: Task) -> bool:
        """A home page that redirects is still the home page."""
        return is_home(task.url) or (task.is_start and is_home(task.lead.url))

    def _is_known_listing(self, task: Task, page: PageProfile) -> bool:
        """A known listing stays a listing, even on a day when it shows only a notice or a single post."""
        if self._is_home(task) or self.listings.was_listing(task):
            return True
        if self._bounds.whole_site:
            return False
        path = page.path.partition("?")[0]
        is_linked_index = task.lead.role is Role.LINK and not task.is_start and is_index_path(path)
        is_short = path != "/" and path.rstrip("/").count("/") <= _LONGEST_INDEX_PATH
        leads_with_text = not page.entries or page.lead_length >= _NOTICE_LENGTH
        may_be_post = is_post(page, Mark.NONE) or (page.published and leads_with_text)
        return task.lead.role is Role.LISTING or (is_linked_index and is_short and not may_be_post)

    def _follow_links(
        self, task: Task, story: Story, kind: PageKind, profile: PageProfile, validators: Validators
    ) -> tuple[Listing | None, bool]:
        """Returns the listing that the page is, if it looks like one, and whether it shows new articles."""
        first = story.pages[0]
        is_unlisted = self.review.is_unlisted(task, profile)
        if task.is_recheck and not self._bounds.whole_site:
            return None, False
        # The start page is read for links whatever it seems to be.
        if kind is PageKind.INDEX or (task.is_start and kind is not PageKind.ARTICLE):
            # A script's shell or a wall stays the same while what is behind it changes.
            is_lasting = kind is PageKind.INDEX and not first.needs_rendering
            lasting = validators if is_lasting else Validators()
            return self.listings.read_index(task, first.navigation, lasting, is_unlisted=is_unlisted)
        if kind is PageKind.ARTICLE or self._bounds.whole_site or may_be_misread_notice(profile):
            for page in story.pages if self._bounds.reads_links_of(task, is_article=True) else ():
                found = self._finder.links(task, page.navigation, from_listing=False, is_unlisted=is_unlisted)
                self._leads.add(found, task)
                if task.is_start and self._bounds.whole_site:
                    self._leads.add(self._finder.announced(task, page.navigation.feeds))
        return None, False

    def _must_wait(self, task: Task, kind: PageKind, profile: PageProfile, page: Page) -> bool:
        """Whether the page is held until more of the site is known."""
        marks = task.candidate.marks
        if task.is_recheck or (page.needs_rendering and kind is not PageKind.ARTICLE):
            return False
        if kind not in (PageKind.ARTICLE, PageKind.INDEX):
            return may_be_misread_notice(profile) and not task.is_start
        if kind is PageKind.INDEX and (
            (self.listings.was_listing(task) and not task.redirects) or page.navigation.frames
        ):
            return False
        if self._bounds.whole_site:
            return True
        if kind is PageKind.ARTICLE:
            is_announced = task.lead.role is Role.ARTICLE or bool(profile.published)
            is_plain = is_announced and not is_doubtful(profile, marks) and not self.review.is_utility(task, profile)
            return not (task.is_start or is_plain)
        if task.is_start:  # a home page that reads as an article is stored if it leads to no other
            return self._is_home(task) and page.kind is PageKind.ARTICLE and not _is_notice(page)
        is_sure = has_index_name(profile) or (page.kind is PageKind.INDEX and not profile.published)
        return not (is_sure or task.lead.role is Role.LISTING)

    def _is_in_bounds(self, task: Task, page: Page) -> bool:
        if task.has_article:
            return True
        published = page.metadata.published
        reason = reason_to_drop(self._source, published, page.metadata.language)
        self.listings.next_pages.note_article_age(task, published, too_old=reason == "too_old")
        if reason == "language":
            self._recorder.in_other_language(task, self._source.languages)
            return False
        if reason or not (task.is_start or self._bounds.allows_article(task.lead.url)):
            self._recorder.out_of_bounds(task, reason or "filtered", published)
            return False
        return True


def _is_notice(page: Page) -> bool:
    """Short and undated, as an empty section or a maintenance page is."""
    return len(page.text) < _NOTICE_LENGTH and not page.metadata.published
