"""Turn the links of pages, feeds and sitemaps into candidates for a source's queue."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...archive.records import Lead, Role
from ...extraction.page import Navigation
from ...extraction.url_dates import latest_day_in_url
from ...extraction.urls import is_web_url, site_of, url_key, within_site, without_tracking
from .._sources import Source
from .._syndication import Syndication
from .bounds import Bounds
from .tasks import Candidate, Mark, Task, Tier
from .traps import is_same_but_for_numbers


class CandidateFinder:
    """Each method takes the task whose response holds the links."""

    def __init__(self, source: Source, bounds: Bounds) -> None:
        self._source = source
        self._bounds = bounds

    def links(self, task: Task, navigation: Navigation, *, from_listing: bool) -> Iterator[Candidate]:
        next_key = url_key(navigation.next_listing_url) if navigation.next_listing_url and from_listing else None
        for link in navigation.links:
            if not self._bounds.is_on_site(link.url):
                continue
            key = url_key(link.url)
            if link.teaser and key != next_key:
                yield self._page(task, link.url, key, Role.ARTICLE, Tier.FRESH if from_listing else Tier.BACKLOG)
            # A pager's numbers are reached one by one, as next pages, which add no depth.
            elif not (next_key and is_same_but_for_numbers(key, next_key)):
                yield self._page(task, link.url, key, Role.LINK, self._link_tier(task.lead.depth + 1))

    def next_page(self, task: Task, url: str | None) -> Candidate | None:
        return self._listing(task, url, Tier.MORE) if url and self._bounds.is_on_site(url) else None

    def announced(self, task: Task, urls: Iterable[str]) -> Iterator[Candidate]:
        """Feeds and sitemaps. Those of the start page may be on another host, as a feed service's are."""
        for url in urls:
            if is_web_url(url) and (task.lead.depth == 0 or self._bounds.is_on_site(url)):
                yield self._listing(task, url, Tier.START)

    def entries(self, task: Task, syndication: Syndication) -> Iterator[Candidate]:
        """A feed's entries count wherever they point; a sitemap speaks for its own site only."""
        is_feed = syndication.kind == "feed"
        for entry in syndication.entries:
            if is_web_url(entry.url) and (is_feed or self._is_related(entry.url)):
                tier = Tier.FRESH if is_feed or entry.published or latest_day_in_url(entry.url) else Tier.BACKLOG
                candidate = self._page(task, entry.url, url_key(entry.url), Role.ARTICLE, tier, entry.published)
                if is_feed:
                    candidate = candidate._replace(lead=replace(candidate.lead, from_feed=True), marks=Mark.FEED_ENTRY)
                yield candidate
        for entry in syndication.listings:
            if is_web_url(entry.url) and (self._is_related(entry.url) or site_of(entry.url) == site_of(task.url)):
                yield self._listing(task, entry.url, Tier.MORE if is_feed else Tier.FRESH, entry.published)

    def remembered(self, lead: Lead, found_on: str | None = None) -> Candidate:
        """A lead from an earlier run."""
        if lead.role is Role.LINK:
            tier = self._link_tier(lead.depth)
        elif lead.published:
            tier = Tier.FRESH
        else:
            tier = Tier.MORE if lead.role is Role.LISTING else Tier.BACKLOG
        return Candidate(url_key(lead.url), lead, tier, found_on, Mark.FEED_ENTRY if lead.from_feed else Mark.NONE)

    def _page(self, task: Task, url: str, key: str, role: Role, tier: Tier, published: str | None = None) -> Candidate:
        url = without_tracking(url)
        published = published or latest_day_in_url(url)
        lead = Lead(url=url, source=self._source.name, role=role, depth=task.lead.depth + 1, published=published)
        return Candidate(key, lead, tier, task.url)

    def _listing(self, task: Task, url: str, tier: Tier, published: str | None = None) -> Candidate:
        lead = Lead(url=url, source=self._source.name, role=Role.LISTING, depth=task.lead.depth, published=published)
        return Candidate(url_key(url), lead, tier, task.url)

    def _link_tier(self, depth: int) -> Tier:
        return Tier.MORE if depth < self._bounds.depth else Tier.UNLIKELY

    def _is_related(self, url: str) -> bool:
        return self._bounds.is_on_site(url) or within_site(self._source.url, site_of(url))
