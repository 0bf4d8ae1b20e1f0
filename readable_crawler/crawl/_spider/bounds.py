"""How far one source's crawl may go: its sites, its folder, its depth, and its `allow` and `deny` patterns."""

import hashlib
from collections.abc import Iterable
from itertools import takewhile
from urllib.parse import urljoin, urlsplit

from ...archive.records import Lead, Role
from ...extraction.page_links import Navigation
from ...extraction.urls import is_home, is_web_url, site_of, url_key, within_site
from .._sources import Source
from .tasks import Mark, RunState, Task

_DEFAULT_DEPTH = 2
_NO_DEPTH_LIMIT = 10**9
_LONGEST_URL = 2083  # Scrapy's own limit


def depth_of(source: Source, depth_limit: int) -> int:
    """How many links a crawl may go from the start. `depth_limit` is Scrapy's setting, where 0 is none."""
    default = _NO_DEPTH_LIMIT if source.scope == "site" else _DEFAULT_DEPTH
    return min(default if source.depth is None else source.depth, depth_limit or _NO_DEPTH_LIMIT)


class Bounds:
    def __init__(self, source: Source, run: RunState) -> None:
        self.whole_site = source.scope == "site" and run.discovers
        self._source = source
        self._run = run
        self._sites = {source.site}
        self._folder = _folder_of(source.url)  # as a key
        self._keeps_to_entries = False
        # Whether the start's URL alone says which folder is to be copied; see `narrow_to_links`.
        name = urlsplit(source.url).path.rpartition("/")[2]
        self.knows_folder = self.whole_site and (not name or "." in name)
        self.depth = depth_of(source, run.depth_limit)
        self.has_no_depth_limit = self.depth == _NO_DEPTH_LIMIT
        patterns = [pattern and pattern.pattern for pattern in (source.allow, source.deny)]
        given = (source.name, source.depth if self.depth == depth_of(source, 0) else self.depth, patterns)
        self._fingerprint = hashlib.sha256(repr((*given, "site") if self.whole_site else given).encode()).hexdigest()

    def fingerprint(self, task: Task) -> str:
        """Stored with each listing: under other bounds, an unchanged listing could give other leads."""
        return f"{self._fingerprint[:16]}-{0 if self.has_no_depth_limit else task.lead.depth}"

    # What the start turns out to be

    def start_led_to(self, url: str) -> None:
        self._sites.add(site_of(url))
        start, key = url_key(self._source.url), url_key(url)
        if key.startswith(start + "/") or (key == start and urlsplit(url).path.endswith("/")):
            self._folder = start.partition("#")[0].partition("?")[0]  # /blog led to /blog/, or into it
        elif not _is_within(key, self._folder):
            self._folder = _folder_of(url)

    def narrow_to_links(self, url: str, navigation: Navigation) -> None:
        """A start such as `/docs`, with pages below it, names a folder though it has no last slash."""
        start = url_key(url)
        if start == url_key(self._source.url) and any(
            url_key(link.url).startswith(start + "/") for link in navigation.links
        ):
            self._folder = start.partition("#")[0].partition("?")[0]

    def keep_to_entries(self, urls: Iterable[str] = ()) -> None:
        """A start that is a feed or a sitemap means its entries or, with `scope=site`, the folder that holds them."""
        if self.whole_site:
            folders = [_folder_of(url.rstrip("/")).split("/") for url in urls if self.is_on_site(url)]
            shared = takewhile(lambda steps: len(set(steps)) == 1, zip(*folders, strict=False))
            self._folder = "/".join(steps[0] for steps in shared) or self._source.site
        elif self._source.depth is None:
            self.depth, self._keeps_to_entries = 1, True

    def wants_sitemaps(self, start: Task) -> bool:
        """A home page that redirects is still the home page."""
        stands_for_site = self.whole_site or is_home(start.lead.url) or is_home(start.url)
        return self._run.discovers and self.depth > 0 and stands_for_site and not self._keeps_to_entries

    def guessed_sitemaps(self, url: str) -> list[str]:
        """Where a sitemap may be that robots.txt does not name. `url` is the start's, after its redirects."""
        folders = ["", self._folder.partition("/")[2] + "/"] if self.whole_site and "/" in self._folder else [""]
        return [urljoin(url, f"/{folder}sitemap.xml") for folder in folders]

    # Links and redirects

    def is_on_site(self, url: str) -> bool:
        return any(within_site(url, site) for site in self._sites)

    def is_in_scope(self, key: str) -> bool:
        return not self.whole_site or _is_within(key, self._folder)

    def reads_links_of(self, task: Task, *, is_article: bool = False) -> bool:
        """Also at the last depth, where they are not followed but are counted."""
        if self.whole_site:
            return True
        is_alone = task.is_start and is_article and self._source.depth is None
        is_entry = self._keeps_to_entries and task.lead.depth > 0
        return self._run.discovers and not (task.is_recheck or is_alone or is_entry)

    def refusal(self, task: Task, url: str) -> str | None:
        """The reason why the task may not follow a redirect to `url`. The start may lead anywhere."""
        if task.is_start or (task.is_recheck and (task.key == url_key(self._source.url) or not self._run.discovers)):
            return None
        if self._is_denied(url):
            return "filtered"
        if self.whole_site and not task.is_syndication and is_web_url(url) and self.is_on_site(url):
            return None if self.is_in_scope(url_key(url)) else "scope"
        is_feed = task.is_syndication or (Mark.FEED_ENTRY in task.candidate.marks and not self.whole_site)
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


def _folder_of(url: str) -> str:
    return url_key(urljoin(url, "."))


def _is_within(key: str, folder: str) -> bool:
    return key.startswith(folder) and key[len(folder) : len(folder) + 1] in ("", "/", "?", "#")
