"""How far one source's crawl may go: its sites, its depth, and its `allow` and `deny` patterns."""

import hashlib

from ...archive.records import Lead, Role
from ...extraction.urls import is_web_url, site_of, within_site
from .._sources import Source
from .tasks import Mark, RunState, Task

_DEFAULT_DEPTH = 2
_LONGEST_URL = 2083  # Scrapy's own limit


class Bounds:
    def __init__(self, source: Source, run: RunState) -> None:
        self._source = source
        self._run = run
        self._sites = {source.site}
        wanted = _DEFAULT_DEPTH if source.depth is None else source.depth
        self.depth = min(wanted, run.depth_limit or wanted)
        patterns = [pattern and pattern.pattern for pattern in (source.allow, source.deny)]
        given = (source.name, source.depth if self.depth == wanted else self.depth, patterns)
        # Stored with each listing: under other bounds, an unchanged listing could give other leads.
        self.fingerprint = hashlib.sha256(repr(given).encode()).hexdigest()[:16]

    def start_led_to(self, url: str) -> None:
        self._sites.add(site_of(url))

    def keep_to_entries(self) -> None:
        """A start that is a feed or a sitemap means its entries, unless the user asked for a depth."""
        if self._source.depth is None:
            self.depth = 1

    def is_on_site(self, url: str) -> bool:
        return any(within_site(url, site) for site in self._sites)

    def follows_links_of(self, task: Task) -> bool:
        return self._run.discovers and not (task.is_recheck or task.is_last_resort) and task.lead.depth < self.depth

    def refusal(self, task: Task, url: str) -> str | None:
        """The reason why the task may not follow a redirect to `url`. The start may lead anywhere."""
        if task.is_start:
            return None
        if self._is_denied(url):
            return "filtered"
        is_feed = task.is_syndication or Mark.FEED_ENTRY in task.candidate.marks
        may_leave_site = is_feed or not self.is_on_site(task.lead.url)
        return None if may_leave_site or (is_web_url(url) and self.is_on_site(url)) else "off_site"

    def _is_denied(self, url: str) -> bool:
        return bool(self._source.deny and self._source.deny.search(url))

    def allows_article(self, url: str) -> bool:
        return not self._source.allow or bool(self._source.allow.search(url))

    def admits(self, lead: Lead) -> bool:
        """`deny` keeps the crawl off any URL. `allow` picks articles, so what may be a section passes it."""
        if len(lead.url) > _LONGEST_URL or self._is_denied(lead.url):
            return False
        may_list = lead.role is Role.LISTING or (lead.role is Role.LINK and lead.depth < self.depth)
        return may_list or self.allows_article(lead.url)
