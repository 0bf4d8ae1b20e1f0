"""Decide whether an imported page is kept: as a crawl would where the input has much of its site, and else alone."""

import pickle
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from scrapy.utils.datatypes import LocalCache

from ...archive.archive import Archive
from ...archive.records import Lead, Role
from ...extraction.navigation.teasers import is_utility_path
from ...extraction.page import Page, PageKind, Story
from ...extraction.page_links import Navigation
from ...extraction.urls import is_home, site_of
from .._spider.candidates import marks_of
from .._spider.chapters import keep_chapters_apart, restore_list_of_sections
from .._spider.frontier import Frontier
from .._spider.judging.judge import Judge, is_doubtful, is_post, looks_like_listing
from .._spider.judging.positions import ReadingOrder
from .._spider.judging.profiles import PageProfile, ProfileStore, profile_of, template_hash
from .._spider.scratch import ScratchDatabase
from .._spider.tasks import Candidate, Mark, Tier, key_of

_REMEMBERED_LINKS = 20_000
_SCHEMA = (
    "CREATE TABLE imported (site INTEGER, key TEXT, time TEXT, reason TEXT, position, profile BLOB)",
    "CREATE INDEX imported_by_site ON imported (site, key)",
    "CREATE TABLE imported_stories (number INTEGER PRIMARY KEY, story BLOB)",  # apart, as judging rewrites the others
)


class CapturedStory(NamedTuple):
    story: Story
    captures: tuple[int, ...]  # the number of each page in the `CaptureStore`
    position: float | None = None


def reason_by_itself(page: Page) -> str | None:
    """Why a page is no article, where nothing is known of the links that lead to it."""
    profile = profile_of(Story.of_one(page))
    if page.kind not in (PageKind.ARTICLE, PageKind.INDEX):
        return page.kind
    if is_home(profile.url) or looks_like_listing(profile, Mark.NONE):
        return PageKind.INDEX
    if profile.noindex and not is_post(profile, Mark.NONE):
        return "noindex"
    return "utility" if not profile.published and is_utility_path(profile.path) else None


class SiteReview:
    """Gives the crawl's judge the links among each site's captured pages, and holds those pages until all are read."""

    def __init__(self, archive: Archive, captured_url: Callable[[str], str | None], *, whole_site: bool) -> None:
        """`captured_url` gives the captured page that a link leads to."""
        self.scratch = ScratchDatabase()
        self._archive = archive
        self._captured_url = captured_url
        self._whole_site = whole_site
        self._marked: LocalCache[int, bool] = LocalCache(_REMEMBERED_LINKS)  # most pages repeat the same menus
        for statement in _SCHEMA:
            self.scratch.run(statement)

    def prepare(self, page: Page) -> bool:
        """Correct a page by what is known of its site. Returns whether it may be the first of several."""
        if self._whole_site:
            keep_chapters_apart(page, self._frontier(_site_number(page.url or "")))
            restore_list_of_sections(page)
        profile = profile_of(Story.of_one(page))
        if page.kind is PageKind.INDEX and is_post(profile, Mark.NONE):
            page.kind = PageKind.ARTICLE
        return page.kind is PageKind.ARTICLE and not looks_like_listing(profile, Mark.NONE)

    def hold_if_in_doubt(self, captured: CapturedStory, time: str, *, is_listing: bool) -> bool:
        """Note a story's links. Returns False if it is an article whatever the other pages may show."""
        story = captured.story
        site, host = _site_number(story.pages[0].url or ""), site_of(story.pages[0].url or "")
        profiles, frontier = ProfileStore(self.scratch, site, None), self._frontier(site)
        for page in story.pages:
            page.navigation = self._leading_to_captures(page.navigation, host)
        profile = profile_of(story)
        self._mark(frontier, profile.url, Mark.NONE)
        for page in story.pages:
            profiles.add_alias(key_of(page.url or ""), profile.key)
            for link in page.navigation.links:
                if key_of(link.url).startswith(host) and key_of(link.url) != profile.key:
                    vouches = not link.is_tool and (link.is_headline or not (link.nofollow or profile.noindex))
                    self._mark(frontier, link.url, marks_of(link, from_listing=is_listing) if vouches else Mark.NONE)
        profiles.add(profile, template_hash(story.pages[0]), is_listing=is_listing)
        is_plain = profile.claims_article and profile.published and not is_doubtful(profile, Mark.NONE)
        # A later capture must not overtake one that waits.
        if is_plain and not (self._whole_site or is_home(profile.url) or self._holds(site, profile.key)):
            return False
        self.scratch.run(
            "INSERT INTO imported VALUES (?, ?, ?, NULL, NULL, ?)", site, profile.key, time, pickle.dumps(profile)
        )
        self.scratch.run(
            "INSERT INTO imported_stories VALUES (last_insert_rowid(), ?)", zlib.compress(pickle.dumps(captured), 1)
        )
        return True

    def judged(self) -> Iterator[CapturedStory | str]:
        """Each held story, or the reason why it is left out. A site's come in reading order, then in order of time."""
        for (site,) in self.scratch.rows("SELECT DISTINCT site FROM imported"):
            self._judge(site)
            sql = "SELECT rowid, reason, position FROM imported WHERE site = ? ORDER BY position, time, rowid"
            for number, reason, position in self.scratch.rows(sql, site):
                yield reason or self._story(number)._replace(position=position)

    def _judge(self, site: int) -> None:
        profiles, frontier = ProfileStore(self.scratch, site, None), self._frontier(site)
        judge = Judge(profiles, frontier, whole_site=self._whole_site)
        order = ReadingOrder(self.scratch, site, self._archive)
        # The page with the shortest address stands for a crawl's start.
        (start_key,) = self.scratch.run("SELECT key FROM profiles WHERE source = ? ORDER BY length(key) LIMIT 1", site)
        start = profiles.get_own(start_key)
        judge.heeds_noindex = not (start and start.noindex)

        def marks(page: PageProfile) -> Mark:
            seen = frontier.get(page.key)
            # A post that no captured page links to was asked for by name, as a sitemap's entries are.
            return (seen and seen.marks) or (Mark.SITEMAP_ENTRY if is_post(page, Mark.NONE) else Mark.NONE)

        for number, page in self._profiles(site):
            reason, original = judge.verdict(page, marks(page), is_start=self._whole_site and page.key == start_key)
            if original:
                profiles.add_alias(page.key, original)
            if self._whole_site:
                depth = 0 if page.key == start_key else max(1, page.key.count("/") - start_key.count("/"))
                order.read(page, self._story(number).story.pages[0].navigation, depth)
            elif is_home(page.url):
                reason = reason or PageKind.INDEX
            self.scratch.run("UPDATE imported SET reason = ? WHERE rowid = ?", reason, number)
        if self._whole_site:
            order.begin_batch()
            for _, page in self._profiles(site, "reason IS NULL"):
                order.add(page, marks(page))
            order.number_batch()
            for number, page in self._profiles(site, "reason IS NULL"):
                position = order.archived_position(self._archive.id_of(page.url)) or order.position_of(page.key)
                self.scratch.run("UPDATE imported SET position = ? WHERE rowid = ?", position, number)

    def _leading_to_captures(self, navigation: Navigation, host: str) -> Navigation:
        """With each link spelled as its page's capture is: after redirects, and with the `.html` of a mirror."""

        def target(url: str) -> str:
            return (key_of(url).startswith(host) and self._captured_url(url)) or url

        return replace(
            navigation,
            links=tuple(
                link if (url := target(link.url)) == link.url else replace(link, url=url) for link in navigation.links
            ),
            lists=tuple(each._replace(urls=tuple(map(target, each.urls))) for each in navigation.lists),
            next_url=navigation.next_url and target(navigation.next_url),
            previous_url=navigation.previous_url and target(navigation.previous_url),
            title_url=navigation.title_url and target(navigation.title_url),
        )

    def _mark(self, frontier: Frontier, url: str, marks: Mark) -> None:
        if hash((url, marks)) not in self._marked:
            self._marked[hash((url, marks))] = True
            lead = Lead(url=url, source="", role=Role.LINK, depth=0)
            frontier.add(Candidate(key_of(url), lead, Tier.MORE, marks=marks))

    def _frontier(self, site: int) -> Frontier:
        return Frontier(self.scratch, site, "")

    def _holds(self, site: int, key: str) -> bool:
        return bool(self.scratch.run("SELECT 1 FROM imported WHERE site = ? AND key = ?", site, key))

    def _profiles(self, site: int, condition: str = "TRUE") -> Iterator[tuple[int, PageProfile]]:
        sql = f"SELECT rowid, profile FROM imported WHERE site = ? AND {condition} ORDER BY length(key), key"
        return ((number, pickle.loads(profile)) for number, profile in self.scratch.rows(sql, site))

    def _story(self, number: int) -> CapturedStory:
        (packed,) = self.scratch.run("SELECT story FROM imported_stories WHERE number = ?", number)
        captured: CapturedStory = pickle.loads(zlib.decompress(packed))  # written by this same process
        return captured


def _site_number(url: str) -> int:
    """What the crawl's tables know as the number of a source."""
    return hash(site_of(url))
