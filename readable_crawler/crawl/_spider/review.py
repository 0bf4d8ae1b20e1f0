"""Profile each page of a source, and judge in batches the pages that were held until more of the site was known."""

from ...extraction.page import Page, PageKind
from ...extraction.urls import is_home
from .._sources import Source
from .bounds import Bounds
from .judging.held import HeldPage, HeldPages
from .judging.judge import Judge, Verdict, is_doubtful, is_post
from .judging.positions import ReadingOrder
from .judging.profiles import PageProfile, ProfileStore, template_hash
from .leads import Leads
from .recorder import Recorder
from .tasks import Mark, RunState, Task, key_of
from .traps import FetchResult

# Pages that differ only in their numbers are a calendar or the like, unless the site lists them or they are long.
_PAGES_OF_ONE_TEMPLATE = 6
_LONG_PAGES_OF_ONE_TEMPLATE = 2_000
_LONG_PAGE = 200  # characters
_DEEPEST_TABLE_OF_CONTENTS = 3


class Review:
    def __init__(self, source: Source, bounds: Bounds, leads: Leads, recorder: Recorder, run: RunState) -> None:
        number = leads.frontier.number
        self.held = HeldPages(run.scratch, number)
        self._whole_site = bounds.whole_site
        self._frontier = leads.frontier
        self._report = recorder.report
        self._archive = run.archive
        self._profiles = ProfileStore(run.scratch, number, run.archive)
        self._judge = Judge(self._profiles, leads.frontier, whole_site=bounds.whole_site)
        self._order = ReadingOrder(run.scratch, number, run.archive)
        self._long_templated_pages = 0

    def add(self, task: Task, profile: PageProfile, page: Page, *, is_listing: bool) -> tuple[bool, FetchResult]:
        """Store a page's profile. Returns whether it is read for the first time, and whether its text is new."""
        if task.is_start:
            self._judge.heeds_noindex = not profile.noindex
        for url in (task.lead.url, *task.redirects, *task.parts):
            self._profiles.add_alias(key_of(url), profile.key)
        if not is_listing:
            self._frontier.mark(profile.key, task.candidate.marks)
        template = template_hash(page)
        is_templated = self._profiles.count_with_template(template, 1) > 0
        is_first_reading = self._profiles.add(profile, template, is_listing=is_listing)
        if page.kind is PageKind.LOGIN or self.is_unlisted(task, profile):
            return is_first_reading, FetchResult.JUNK
        if self._whole_site:
            self._order.read(profile, page.navigation, task.lead.depth)
        if is_listing or page.kind is not PageKind.ARTICLE:
            return is_first_reading, FetchResult.NOTHING
        if not is_first_reading or self._judge.repeats_known_page(profile):
            return is_first_reading, FetchResult.JUNK
        if is_templated and self._may_be_generated(profile, task.candidate.marks):
            return is_first_reading, FetchResult.JUNK
        if is_templated and not self._is_listed(profile):
            self._long_templated_pages += profile.length >= _LONG_PAGE
            is_long = profile.length >= _LONG_PAGE and self._long_templated_pages <= _LONG_PAGES_OF_ONE_TEMPLATE
            is_copy = bool(self._profiles.with_same_content(profile))
            return is_first_reading, FetchResult.NEW if is_long and not is_copy else FetchResult.NOTHING
        return is_first_reading, FetchResult.NEW

    def is_unlisted(self, task: Task, page: PageProfile) -> bool:
        return not task.is_start and self._judge.is_unlisted(page, task.candidate.marks)

    def is_utility(self, task: Task, page: PageProfile) -> bool:
        return self._judge.is_utility(page, task.candidate.marks)

    def hold(self, held: HeldPage, page: PageProfile, *, is_repeat: bool, is_suspect: bool) -> None:
        is_likely = held.item.kind is PageKind.ARTICLE
        marks = held.task.candidate.marks
        doubtful = not is_likely or is_repeat or self._may_be_generated(page, marks) or is_doubtful(page, marks)
        self.held.add(held, page.key, is_doubtful=doubtful or is_suspect, is_likely=is_likely, is_repeat=is_repeat)

    def judge_batch(self, *, with_doubtful: bool) -> None:
        kept, start = [], None
        for number, key, is_start, is_repeat in self.held.take_batch(with_doubtful=with_doubtful):
            page = self._profiles.get_own(key)
            verdict = Verdict("duplicate", key) if is_repeat or not page else self._verdict(page, is_start=is_start)
            if verdict.original:
                self._profiles.add_alias(key, verdict.original)
            self.held.decide(number, verdict)
            if page and is_start and not self._whole_site:
                start = number, page
            elif verdict.reason is None:
                kept.append(key)
        if start:
            self.held.decide(start[0], Verdict(None if self._keeps_home(start[1], kept) else PageKind.INDEX))
        if self._whole_site:
            self._order.begin_batch()
            for page in filter(None, map(self._profiles.get_own, kept)):
                self._order.add(page, self._judge.marks_of(page))
            self._order.number_batch()
        self.held.sort()

    def next_judged(self) -> tuple[HeldPage, Verdict] | None:
        return self.held.pop()

    def position_of(self, task: Task) -> float | None:
        return self.archived_position(task) or self._order.position_of(key_of(task.url))

    def archived_position(self, task: Task) -> float | None:
        """A stored page keeps its place."""
        return self._order.archived_position(self._archive.id_of(task.url)) if self._archive else None

    def _verdict(self, page: PageProfile, *, is_start: bool) -> Verdict:
        marks = self._judge.marks_of(page)
        verdict = self._judge.verdict(page, marks, is_start=is_start)
        may_be_generated = verdict.reason is None and self._may_be_generated(page, marks)
        if may_be_generated and self._profiles.count_like(page.key, _PAGES_OF_ONE_TEMPLATE) >= _PAGES_OF_ONE_TEMPLATE:
            return Verdict("trap")
        return verdict

    def _may_be_generated(self, page: PageProfile, marks: Mark) -> bool:
        return page.length < _LONG_PAGE and not self._is_listed(page) and not is_post(page, marks)

    def _keeps_home(self, page: PageProfile, kept: list[str]) -> bool:
        """A home page is stored if it leads to no article, or if it redirects to a post."""
        leads_to_none = not (kept or self._report.found or self._report.deferred or self._frontier.peek())
        return leads_to_none or (not is_home(page.url, any_language=True) and is_post(page, self._judge.marks_of(page)))

    def _is_listed(self, page: PageProfile) -> bool:
        """By a feed, a sitemap, or a list or a menu near the start."""
        seen = self._frontier.get(page.key)
        if seen is None or seen.marks & (Mark.FEED_ENTRY | Mark.SITEMAP_ENTRY):
            return True
        return bool(seen.marks & Mark.LIST_ITEM) and seen.depth <= _DEEPEST_TABLE_OF_CONTENTS
