"""Turn the links of pages, feeds and sitemaps into candidates for a source's queue."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from ...archive.records import Lead, Role
from ...archive.times import is_after
from ...extraction.navigation.teasers import is_tool
from ...extraction.page_links import Link, Navigation
from ...extraction.url_dates import latest_day_in_url
from ...extraction.urls import is_web_url, site_of, within_site, without_tracking
from .._sources import Source
from .._syndication import Syndication
from .bounds import Bounds
from .tasks import Candidate, Mark, RunState, Task, Tier, key_of
from .traps import is_same_but_for_numbers


class CandidateFinder:
    """Each method takes the task whose response holds the links."""

    def __init__(self, source: Source, bounds: Bounds, run: RunState) -> None:
        self._source = source
        self._bounds = bounds
        self._recent = run.recent_links

    def links(
        self, task: Task, navigation: Navigation, *, from_listing: bool, is_unlisted: bool = False
    ) -> Iterator[Candidate]:
        """`is_unlisted` says that the page asks not to be indexed, and that only menus lead to it."""
        next_url = navigation.next_listing_url if from_listing and not self._bounds.whole_site else None
        next_key, depth = next_url and key_of(next_url), task.lead.depth + 1
        is_closed = is_unlisted and "nofollow" in navigation.robots
        for link in navigation.links:
            objection = "nofollow" if is_closed and not link.is_headline else self._objection(task, link)
            vouches = not objection and (link.is_headline or not is_unlisted)
            marks = marks_of(link, from_listing=from_listing) if vouches else Mark.NONE
            if not (
                from_listing or self._is_worth_offering(link, marks, objection, depth)
            ) or not self._bounds.is_on_site(link.url):
                continue
            key = key_of(link.url)
            is_teaser = link.teaser and key != next_key
            # A pager's numbers are reached one by one, as next pages, which add no depth.
            if not is_teaser and next_key and not link.is_entry and is_same_but_for_numbers(key, next_key):
                objection = objection or "later_page"
            tier = (Tier.FRESH if from_listing else Tier.BACKLOG) if is_teaser else self._link_tier(depth)
            candidate = self._page(task, link.url, key, Role.ARTICLE if is_teaser else Role.LINK, tier)
            yield candidate._replace(marks=marks if key != task.key else Mark.NONE, objection=objection)
        yield from self._others(task, navigation)

    def _others(self, task: Task, navigation: Navigation) -> Iterator[Candidate]:
        """Frames, which are the page itself and so add no depth; what only the head links to; and files."""
        embedded = (
            (*navigation.iframes, navigation.next_url, navigation.previous_url) if self._bounds.whole_site else ()
        )
        for url in filter(self._bounds.is_on_site, filter(None, (*navigation.frames, *embedded, *navigation.files))):
            candidate = self._page(task, url, key_of(url), Role.LINK, self._link_tier(task.lead.depth + 1))
            if url in navigation.frames:
                lead = replace(candidate.lead, depth=task.lead.depth)
                yield candidate._replace(lead=lead, tier=Tier.MORE, marks=Mark.CONTENT_LINK)
            elif url in embedded:
                yield candidate._replace(objection="tool" if is_tool(url.lower()) else None)
            else:
                yield candidate._replace(objection="not_html")

    def _objection(self, task: Task, link: Link) -> str | None:
        if link.is_tool:
            return "tool"
        if link.nofollow and not link.is_headline:  # some sites mark even their own headlines so
            return "nofollow"
        # Only a script gives a route a page of its own.
        if "#" in link.url and not task.is_rendered:
            is_same_document = key_of(link.url).partition("#")[0] == key_of(task.url).partition("#")[0]
            return "not_rendered" if is_same_document or self._source.render == "never" else None
        return None

    def _is_worth_offering(self, link: Link, marks: Mark, objection: str | None, depth: int) -> bool:
        """False for a link that was recently offered with the same marks, as a menu's links are on every page."""
        fingerprint = hash((id(self._source), link.url, link.teaser, marks, objection))
        if self._recent.get(fingerprint, depth + 1) <= depth:
            return False
        if depth <= self._bounds.depth or objection:
            self._recent[fingerprint] = 0 if self._bounds.has_no_depth_limit else depth
        return True

    def next_page(self, task: Task, url: str | None) -> Candidate | None:
        return self._listing(task, url, Tier.MORE) if url and self._bounds.is_on_site(url) else None

    def announced(self, task: Task, urls: Iterable[str]) -> Iterator[Candidate]:
        """Feeds and sitemaps. Those of the start page may be on another host, as a feed service's are."""
        for url in urls:
            if is_web_url(url) and (task.lead.depth == 0 or self._bounds.is_on_site(url)):
                yield self._listing(task, url, Tier.START)

    def entries(self, task: Task, syndication: Syndication) -> Iterator[Candidate]:
        """A feed's entries may be on any site; a sitemap's must be on its own."""
        is_feed = syndication.kind == "feed"
        for entry in syndication.entries:
            if is_web_url(entry.url) and (is_feed or self._is_related(entry.url)):
                tier = Tier.FRESH if is_feed or entry.published or latest_day_in_url(entry.url) else Tier.BACKLOG
                # A late change says nothing about whether the article was published by `until`.
                is_moot = entry.may_be_older and is_after(entry.published, self._source.until)
                published = None if is_moot else entry.published
                candidate = self._page(task, entry.url, key_of(entry.url), Role.ARTICLE, tier, published)
                if is_tool(entry.url.lower()) and not task.is_start:  # a wiki's feed lists the differences of its edits
                    candidate = candidate._replace(objection="tool")
                if is_feed:
                    candidate = candidate._replace(lead=replace(candidate.lead, from_feed=True), marks=Mark.FEED_ENTRY)
                yield candidate if is_feed else candidate._replace(marks=Mark.SITEMAP_ENTRY)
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
        # The ledger stores no marks. A URL that was queued as an article had more than a menu link.
        marks = Mark.FEED_ENTRY if lead.from_feed else Mark.CONTENT_LINK if lead.role is Role.ARTICLE else Mark.NONE
        return Candidate(key_of(lead.url), lead, tier, found_on, marks)

    def _page(self, task: Task, url: str, key: str, role: Role, tier: Tier, published: str | None = None) -> Candidate:
        url = without_tracking(url)
        published = published or latest_day_in_url(url)
        lead = Lead(url=url, source=self._source.name, role=role, depth=task.lead.depth + 1, published=published)
        return Candidate(key, lead, tier, task.url)

    def _listing(self, task: Task, url: str, tier: Tier, published: str | None = None) -> Candidate:
        lead = Lead(url=url, source=self._source.name, role=Role.LISTING, depth=task.lead.depth, published=published)
        return Candidate(key_of(url), lead, tier, task.url)

    def _link_tier(self, depth: int) -> Tier:
        return Tier.MORE if depth < self._bounds.depth else Tier.UNLIKELY

    def _is_related(self, url: str) -> bool:
        return self._bounds.is_on_site(url) or within_site(self._source.url, site_of(url))


def marks_of(link: Link, *, from_listing: bool) -> Mark:
    marks = _marks_for(
        link.has_words, link.has_picture, link.in_content, link.is_listed, link.is_entry, link.is_headline, from_listing
    )
    return marks | Mark.TAG if link.is_tag else marks


@cache
def _marks_for(
    has_words: bool,
    has_picture: bool,
    in_content: bool,
    is_listed: bool,
    is_entry: bool,
    is_headline: bool,
    from_listing: bool,
) -> Mark:
    # On an article, only the entries within its content count. The others are buttons and sidebar links.
    counts = is_entry and (from_listing or in_content)
    conditions = {
        Mark.TEXT_LINK: has_words,
        Mark.PICTURE_LINK: has_picture,
        Mark.ARTICLE_PICTURE_LINK: has_picture and not from_listing,
        Mark.CONTENT_LINK: in_content and has_words,
        Mark.LIST_ITEM: is_listed,
        Mark.ENTRY: counts,
        Mark.HEADLINE: counts and is_headline,
    }
    return Mark(sum(mark for mark, applies in conditions.items() if applies))
