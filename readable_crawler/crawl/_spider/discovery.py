"""Which URLs a source's pages, feeds and sitemaps lead to, within the source's bounds."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...archive.records import Lead, Role
from ...extraction.page import Navigation
from ...extraction.urls import is_web_url, site_of, url_key, within_site, without_tracking
from .._sources import Source
from .._syndication import Syndication
from .dates import date_in_url
from .frontier import Tier
from .traps import is_same_but_for_numbers

_DEFAULT_DEPTH = 2
_LONGEST_URL = 2083


class Found(NamedTuple):
    key: str
    lead: Lead
    tier: Tier


class Discovery:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._feed_entries: set[int] = set()
        self.sites = {source.site}
        self.depth = _DEFAULT_DEPTH if source.depth is None else source.depth

    def keep_to_entries(self) -> None:
        """A start that is a feed or a sitemap means its entries, unless the user asked for a depth."""
        if self._source.depth is None:
            self.depth = 1

    @property
    def bounds(self) -> str:
        """Changes when an unchanged listing could give other leads than it did."""
        patterns = [pattern and pattern.pattern for pattern in (self._source.allow, self._source.deny)]
        return hashlib.sha256(repr((self._source.name, self._source.depth, patterns)).encode()).hexdigest()[:16]

    def is_on_site(self, url: str) -> bool:
        return any(within_site(url, site) for site in self.sites)

    def may_leave_site(self, key: str, lead: Lead) -> bool:
        """A feed's entry may redirect anywhere. From an earlier run, only its date tells that it is no mere link."""
        return (
            hash(key) in self._feed_entries or lead.published != date_in_url(lead.url) or not self.is_on_site(lead.url)
        )

    def allows_article(self, url: str) -> bool:
        return not self._source.allow or bool(self._source.allow.search(url))

    def admits(self, lead: Lead) -> bool:
        """`deny` keeps the crawl off any URL. `allow` picks articles, so what may be a section passes it."""
        if len(lead.url) > _LONGEST_URL or (self._source.deny and self._source.deny.search(lead.url)):
            return False
        may_list = lead.role is Role.LISTING or (lead.role is Role.LINK and lead.depth < self.depth)
        return may_list or self.allows_article(lead.url)

    def links(self, navigation: Navigation, depth: int, *, from_listing: bool) -> Iterator[Found]:
        next_key = url_key(navigation.next_listing_url) if navigation.next_listing_url and from_listing else None
        for link in navigation.links:
            if not self.is_on_site(link.url):
                continue
            key = url_key(link.url)
            if link.teaser and key != next_key:
                yield self._found(link.url, Role.ARTICLE, depth + 1, Tier.FRESH if from_listing else Tier.BACKLOG, key)
            # A pager's numbers are reached one by one, as next pages, which add no depth.
            elif not (next_key and is_same_but_for_numbers(key, next_key)):
                yield self._found(link.url, Role.LINK, depth + 1, self._link_tier(depth + 1), key)

    def next_page(self, url: str | None, depth: int) -> Found | None:
        if not url or not self.is_on_site(url):
            return None
        return Found(url_key(url), Lead(url=url, source=self._source.name, role=Role.LISTING, depth=depth), Tier.MORE)

    def announced(self, urls: Iterable[str], depth: int) -> Iterator[Found]:
        """Feeds and sitemaps. Those of the start page may be on another host, as a feed service's are."""
        for url in urls:
            if is_web_url(url) and (depth == 0 or self.is_on_site(url)):
                lead = Lead(url=url, source=self._source.name, role=Role.LISTING, depth=depth)
                yield Found(url_key(url), lead, Tier.START)

    def entries(self, syndication: Syndication, url: str, depth: int) -> Iterator[Found]:
        """A feed's entries count wherever they point; a sitemap speaks for its own site only."""
        is_feed = syndication.kind == "feed"
        for entry in syndication.entries:
            if is_web_url(entry.url) and (is_feed or self._is_related(entry.url)):
                key = url_key(entry.url)
                if is_feed:
                    self._feed_entries.add(hash(key))
                tier = Tier.FRESH if is_feed or entry.published or date_in_url(entry.url) else Tier.BACKLOG
                yield self._found(entry.url, Role.ARTICLE, depth + 1, tier, key, entry.published)
        for entry in syndication.listings:
            if is_web_url(entry.url) and (self._is_related(entry.url) or site_of(entry.url) == site_of(url)):
                lead = Lead(
                    url=entry.url, source=self._source.name, role=Role.LISTING, depth=depth, published=entry.published
                )
                yield Found(url_key(entry.url), lead, Tier.MORE if is_feed else Tier.FRESH)

    def remembered(self, lead: Lead) -> Found:
        """A lead from an earlier run."""
        if lead.role is Role.LINK:
            tier = self._link_tier(lead.depth)
        elif lead.published:
            tier = Tier.FRESH
        else:
            tier = Tier.MORE if lead.role is Role.LISTING else Tier.BACKLOG
        return Found(url_key(lead.url), lead, tier)

    def _found(self, url: str, role: Role, depth: int, tier: Tier, key: str, published: str | None = None) -> Found:
        url = without_tracking(url)
        published = published or date_in_url(url)
        return Found(key, Lead(url=url, source=self._source.name, role=role, depth=depth, published=published), tier)

    def _link_tier(self, depth: int) -> Tier:
        return Tier.MORE if depth < self.depth else Tier.UNLIKELY

    def _is_related(self, url: str) -> bool:
        return self.is_on_site(url) or within_site(self._source.url, site_of(url))
