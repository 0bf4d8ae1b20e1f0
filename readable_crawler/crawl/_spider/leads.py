"""Decide which of a source's URLs are queued or skipped, and store them so that a later run can resume."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlsplit

from ...archive.archive import UrlState
from ...archive.records import Lead, Role
from ...extraction.navigation.teasers import is_utility_path
from .._sources import Source
from .._sources.filters import reason_not_to_fetch
from .bounds import Bounds
from .candidates import CandidateFinder
from .frontier import Frontier, Sighting
from .recorder import Recorder
from .scratch import State
from .tasks import Candidate, Mark, RunState, Task, Tier
from .traps import FetchResult, TrapGuard

# Leads of earlier runs that are taken up beyond `max_articles`, since some turn out to be no article.
_SPARE_LEADS = 2000
# A URL that was skipped for one of these may be wanted after all, when it is met again in another place.
_PROVISIONAL_SKIPS = frozenset(
    {
        "read_earlier",
        "dropped_earlier",
        "depth",
        "nofollow",
        "tool",
        "not_html",
        "not_rendered",
        "later_page",
        "trap",
    }
)


class Leads:
    def __init__(self, source: Source, number: int, bounds: Bounds, recorder: Recorder, run: RunState) -> None:
        self.frontier = Frontier(run.scratch, number, source.name)
        self.traps = TrapGuard(self.frontier)
        self._source = source
        self._bounds = bounds
        self._recorder = recorder
        self._run = run
        self._has_trapped = False

    def resume(self, finder: CandidateFinder) -> None:
        """Take up what earlier runs left undone."""
        if not self._run.archive:
            return
        source = self._source
        self._recorder.requeue(source.languages, source.recheck)
        for lead in self._run.archive.unfinished(source.name, source.max_articles + _SPARE_LEADS, source.until):
            candidate = finder.remembered(lead)
            candidate = _met_earlier(candidate, self._run.archive.state(lead.url))
            if self.frontier.get(candidate.key):
                continue
            reason = reason_not_to_fetch(self._source, lead) or (None if self._bounds.admits(lead) else "filtered")
            if not reason:
                self.frontier.add(self._in_its_tier(candidate) if Mark.RETRY in candidate.marks else candidate)
            elif lead.role is Role.ARTICLE:  # a listing that shows it undated must not have it fetched again
                self.skip(candidate, reason, counted=False)

    def add(self, candidates: Iterable[Candidate], page: Task | None = None) -> None:
        """Queue those that are worth fetching, and note the others. `page` is the task that had the links."""
        self._recorder.queued([candidate.lead for candidate in candidates if self._offer(candidate, page)])

    def refresh(self, task: Task) -> None:
        """Give a task what has been learned of its URL since it began."""
        if seen := self.frontier.get(task.key):
            lead = replace(task.lead, depth=min(task.lead.depth, seen.depth))
            task.candidate = task.candidate._replace(lead=lead, marks=task.candidate.marks | seen.marks)

    def reason_to_skip(self, candidate: Candidate) -> str | None:
        """Why a queued lead is no longer worth fetching, by what the run has learned since."""
        if reason := reason_not_to_fetch(self._source, candidate.lead):
            return reason
        if not self._is_in_scope(candidate):
            return "scope"
        return "trap" if self.traps.blocks(candidate) else None

    def reconsider_traps(self) -> None:
        """Queue the links that were skipped as traps, if similar URLs have given new content since."""
        if self._has_trapped and self.traps.has_new_credit:
            self.traps.has_new_credit = False
            for candidate in self.frontier.trapped():
                if not self.traps.blocks(candidate):
                    self.frontier.add(candidate)
                    self._recorder.queued([candidate.lead])

    def skip(self, candidate: Candidate, reason: str, *, counted: bool = True) -> None:
        self.frontier.take(candidate)
        self._has_trapped = self._has_trapped or reason == "trap"
        self._recorder.skipped(candidate, reason, counted=counted)

    def stored_id(self, candidate: Candidate) -> str | None:
        """The article at this URL, if it is stored: by an earlier run, by another source, or under another URL."""
        archive, url = self._run.archive, candidate.lead.url
        if archive and archive.state(url) is UrlState.STORED:
            return archive.id_of(url) or ""
        row = self._run.scratch.run("SELECT id FROM urls WHERE key = ? AND id NOT NULL", candidate.key)
        return row[0] if row else None

    def meet_again(self, candidate: Candidate, seen: Sighting) -> None:
        is_nearer = candidate.lead.depth < seen.depth and not self._bounds.has_no_depth_limit
        # A page that was read as a link is read again if it is a listing's next page, as its links are then nearer.
        is_read_again = is_nearer and candidate.lead.role is Role.LISTING and not self._bounds.whole_site
        if seen.state is State.WAITING or (is_read_again and seen.state < State.WAITING):
            self.frontier.add(self._in_its_tier(candidate._replace(marks=candidate.marks | (seen.marks & Mark.RETRY))))
            return
        if candidate.marks & ~seen.marks:
            self.frontier.mark(candidate.key, candidate.marks)
        if is_nearer:
            self.add(self.frontier.move_nearer(candidate.key, candidate.lead.depth))

    def _offer(self, candidate: Candidate, page: Task | None) -> bool:
        """Queue or skip one candidate. Returns whether it must be added to the archive."""
        seen = self.frontier.get(candidate.key)
        if seen and candidate.objection:
            return False
        if seen and not (seen.state is State.SKIPPED and seen.reason in _PROVISIONAL_SKIPS):
            self.meet_again(candidate, seen)
            return False
        lead, archive = candidate.lead, self._run.archive
        is_beyond = lead.depth > self._bounds.depth
        if reason := candidate.objection if self._is_in_scope(candidate) else "scope":
            self.skip(candidate, reason)
            return False
        if not self._bounds.admits(lead):
            self.skip(candidate, "filtered", counted=not is_beyond)
            return False
        state = archive.state(lead.url) if archive else None
        if state is not None:
            candidate = _met_earlier(candidate, state)
        if state is UrlState.STORED:
            self.traps.note(candidate, FetchResult.NEW)
            self.frontier.take(candidate)
            self._recorder.known(candidate, self.stored_id(candidate))
        elif state is UrlState.LISTING and lead.role is not Role.LISTING and lead.depth >= self._bounds.depth:
            self.skip(candidate, "read_earlier")
        elif state is UrlState.DROPPED and lead.role is not Role.LISTING and not self._is_wanted_now(lead):
            self.skip(candidate, "dropped_earlier")
        elif reason := reason_not_to_fetch(self._source, lead):
            self.skip(candidate, reason, counted=not is_beyond)
        elif is_beyond:
            if not seen or seen.reason != "depth":
                self.skip(candidate, "depth")
            elif candidate.marks & ~seen.marks:
                self.frontier.mark(candidate.key, candidate.marks)
            if page:
                self.frontier.note_beyond_depth(page.key, candidate.key)
        else:
            self.frontier.add(self._in_its_tier(candidate))
        return state is None and not is_beyond

    def _in_its_tier(self, candidate: Candidate) -> Candidate:
        if Mark.RETRY in candidate.marks and candidate.lead.role is not Role.LISTING:
            return candidate._replace(tier=Tier.RETRY)
        is_announced = candidate.lead.role is Role.LISTING or candidate.marks & (Mark.FEED_ENTRY | Mark.HEADLINE)
        is_variant = not is_announced and self.traps.added_parameters(candidate.key)
        return candidate._replace(tier=Tier.VARIANT) if is_variant else candidate

    def _is_in_scope(self, candidate: Candidate) -> bool:
        """The folder bounds pages only: a feed or a sitemap may be anywhere."""
        return candidate.is_syndication or self._bounds.is_in_scope(candidate.key)

    def _is_wanted_now(self, lead: Lead) -> bool:
        """A run in the plain scope leaves out pages about the site itself."""
        return self._bounds.whole_site and is_utility_path(urlsplit(lead.url).path.lower())


def _met_earlier(candidate: Candidate, state: UrlState | None) -> Candidate:
    was_tried = state in (UrlState.FAILED, UrlState.INCOMPLETE)
    return candidate._replace(marks=candidate.marks | Mark.EARLIER_RUN | (Mark.RETRY if was_tried else Mark.NONE))
