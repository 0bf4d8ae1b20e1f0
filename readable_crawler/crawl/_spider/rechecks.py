"""Choose which stored articles are fetched again, and ask for them conditionally."""

from collections.abc import Iterator
from datetime import UTC, datetime

from ...archive.records import Lead
from .._sources import Source
from ..caching import Validators
from .bounds import Bounds
from .candidates import CandidateFinder
from .leads import Leads
from .scratch import State
from .tasks import Mark, RunState, Task

_FETCHED_IN_THIS_RUN = frozenset({State.WAITING, State.OPEN, State.STORED})


class Rechecks:
    def __init__(self, source: Source, bounds: Bounds, leads: Leads, run: RunState) -> None:
        self._source = source
        self._bounds = bounds
        self._leads = leads
        self._finder = CandidateFinder(source, bounds, run)
        self._archive = None if run.read_only else run.archive
        self._pending: Iterator[Lead] | None = None
        self._has_queued_listings = False

    def queue_listings(self) -> bool:
        """With `scope=site`, an unchanged page leads nowhere, so every known listing is asked for. Only once a run."""
        if self._has_queued_listings or not (self._archive and self._bounds.whole_site):
            return False
        self._has_queued_listings = True
        self._leads.add(map(self._finder.remembered, self._archive.listings_of(self._source.name)))
        return True

    def next_task(self, *, is_idle: bool) -> Task | None:
        """`is_idle` says that no task is open which could yet ask for a recheck."""
        task = self._next()
        if task is None and is_idle:
            self._pending = self._due()
            task = self._next()
        return task

    def validators(self, task: Task) -> list[Validators]:
        """For each page of the task's stored article, if 304s for them all would leave nothing to do."""
        if not (self._archive and task.has_article) or (task.is_start and self._must_read_start(task)):
            return []
        link_bounds, pages = self._archive.validators(task.lead.url)
        if self._bounds.reads_links_of(task) and link_bounds != self._bounds.fingerprint(task):
            return []  # its links have not been followed under these bounds
        # A notice is newer than the article behind it, so a server that compares dates would go on answering 304.
        trusts_dates = task.is_recheck or self._bounds.whole_site
        return [Validators(url, etag, last_modified if trusts_dates else None) for url, etag, last_modified in pages]

    def _must_read_start(self, task: Task) -> bool:
        return self._bounds.reads_links_of(task) and not self._bounds.knows_folder

    def _due(self) -> Iterator[Lead]:
        return iter(self._archive.due_rechecks(self._source.name) if self._archive else ())

    def _all(self) -> Iterator[Lead]:
        yield from self._due()
        if self._archive and self._bounds.whole_site:
            yield from self._archive.recent(self._source.name, None)
        elif self._archive and self._source.recheck:
            yield from self._archive.recent(self._source.name, datetime.now(UTC) - self._source.recheck)

    def _next(self) -> Task | None:
        frontier, self._pending = self._leads.frontier, self._pending or self._all()
        for candidate in map(self._finder.remembered, self._pending):
            seen = frontier.get(candidate.key)
            if seen and (seen.state in _FETCHED_IN_THIS_RUN or Mark.REFETCHED in seen.marks):
                continue
            if self._bounds.is_in_scope(candidate.key):
                marks = candidate.marks | Mark.REFETCHED | (seen.marks if seen else Mark.NONE)
                frontier.take(candidate := candidate._replace(marks=marks))
                return Task(candidate, is_recheck=True, has_article=True, is_counted=bool(seen))
        return None
