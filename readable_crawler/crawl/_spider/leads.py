"""Decide which of a source's leads are fetched, in step with the archive so that a later run can carry on."""

from collections.abc import Iterable

from ...archive.archive import UrlState
from ...archive.records import Lead, Role
from ...archive.times import is_before
from .._sources import Source
from .bounds import Bounds
from .candidates import CandidateFinder
from .frontier import Frontier, Sighting
from .recorder import Recorder
from .scratch import State
from .tasks import Candidate, Mark, RunState
from .traps import TrapGuard

# Leads of earlier runs that are taken up beyond `max_articles`, since some turn out to be no article.
_SPARE_LEADS = 2000
# A URL that was skipped for one of these may be wanted after all, when it is met again in another role.
_PROVISIONAL_SKIPS = frozenset({"read_earlier", "dropped_earlier"})


class Leads:
    def __init__(self, source: Source, number: int, bounds: Bounds, recorder: Recorder, run: RunState) -> None:
        self.frontier = Frontier(run.scratch, number, source.name)
        self.traps = TrapGuard()
        self._source = source
        self._bounds = bounds
        self._recorder = recorder
        self._run = run

    def resume(self, finder: CandidateFinder) -> None:
        """Take up what earlier runs left undone."""
        if not self._run.archive:
            return
        for lead in self._run.archive.unfinished(self._source.name, self._source.max_articles + _SPARE_LEADS):
            candidate = finder.remembered(lead)
            candidate = candidate._replace(marks=candidate.marks | Mark.EARLIER_RUN)
            if self.frontier.get(candidate.key):
                continue
            reason = "too_old" if self._is_too_old(lead) else None if self._bounds.admits(lead) else "filtered"
            if not reason:
                self.frontier.add(candidate)
            elif lead.role is Role.ARTICLE:  # a listing that shows it undated must not have it fetched again
                self.skip(candidate, reason, counted=False)

    def add(self, candidates: Iterable[Candidate]) -> None:
        self._recorder.queued(self.offer(candidates))

    def offer(self, candidates: Iterable[Candidate]) -> list[Lead]:
        """Queue those that are worth fetching. Returns the leads that the archive has yet to hear of."""
        return [candidate.lead for candidate in candidates if self._offer(candidate)]

    def reason_to_skip(self, candidate: Candidate) -> str | None:
        """Why a queued lead is no longer worth fetching, by what the run has learned since."""
        if self._is_too_old(candidate.lead):
            return "too_old"
        is_trap = candidate.lead.role is not Role.LISTING and self.traps.is_trap(candidate.key, candidate.lead)
        return "trap" if is_trap else None

    def skip(self, candidate: Candidate, reason: str, *, counted: bool = True) -> None:
        self.frontier.take(candidate)
        self._recorder.skipped(candidate, reason, counted=counted)

    def stored_id(self, candidate: Candidate) -> str | None:
        """The article at this URL, if it is stored: by an earlier run, by another source, or under another URL."""
        archive, url = self._run.archive, candidate.lead.url
        if archive and archive.state(url) is UrlState.STORED:
            return archive.id_of(url) or ""
        row = self._run.scratch.run("SELECT id FROM urls WHERE key = ? AND id NOT NULL", candidate.key)
        return row[0] if row else None

    def _offer(self, candidate: Candidate) -> bool:
        seen = self.frontier.get(candidate.key)
        if seen and not (seen.state is State.SKIPPED and seen.reason in _PROVISIONAL_SKIPS):
            self.meet_again(candidate, seen)
            return False
        lead, archive = candidate.lead, self._run.archive
        if not self._bounds.admits(lead):
            self.skip(candidate, "filtered")
            return False
        state = archive.state(lead.url) if archive else None
        if state is not None:
            candidate = candidate._replace(marks=candidate.marks | Mark.EARLIER_RUN)
        if state is UrlState.STORED:
            self.traps.note_article(candidate.key)
            self.frontier.take(candidate)
            self._recorder.known(candidate, self.stored_id(candidate))
        elif state is UrlState.LISTING and lead.role is not Role.LISTING and lead.depth >= self._bounds.depth:
            self.skip(candidate, "read_earlier")
        elif state is UrlState.DROPPED and lead.role is not Role.LISTING:
            self.skip(candidate, "dropped_earlier")
        elif self._is_too_old(lead):
            self.skip(candidate, "too_old")
        else:
            self.frontier.add(candidate)
        return state is None

    def meet_again(self, candidate: Candidate, seen: Sighting) -> None:
        # A page that was read as a link is read again if it is a listing's next page, as its links are then nearer.
        is_nearer_listing = candidate.lead.role is Role.LISTING and candidate.lead.depth < seen.depth
        if seen.state is State.WAITING or (is_nearer_listing and seen.state < State.WAITING):
            self.frontier.add(candidate)
        elif candidate.marks & ~seen.marks:
            self.frontier.mark(candidate.key, candidate.marks)

    def _is_too_old(self, lead: Lead) -> bool:
        return is_before(lead.published, self._source.since)
