"""Decide whether a page is kept, from its content and from the links that lead to it and from it."""

from typing import NamedTuple

from ....extraction.navigation.teasers import is_article_path, is_index_path, is_utility_path
from ....extraction.navigation.words import ARCHIVE_PAGES
from ....extraction.page import PageKind
from ....extraction.url_dates import latest_day_in_url
from ....extraction.urls import is_home
from ..frontier import Frontier
from ..tasks import VOUCHED, Mark
from ..traps import is_same_but_for_numbers
from .copies import CopyFinder, is_compilation, is_made_of
from .profiles import ListEntry, PageProfile, ProfileStore, path_of

# Characters.
_PROSE_LINE = 50  # shorter lines are dates, bylines, counts and labels
_PARAGRAPH = 200
_INTRODUCTION = 300
_EXCERPT = 400
_BESIDE_ENTRY = 100
_ESSAY = 600
_EXCERPTS = 3_000
_BOOK = 20_000

_FEW_ENTRIES = 3
_SAMPLED_ENTRIES = 16
_MOSTLY = 0.7
_NOTICES = frozenset({PageKind.SEARCH, PageKind.LOGIN, PageKind.ERROR, PageKind.CONSENT})


class Verdict(NamedTuple):
    reason: str | None = None  # for dropping the page
    original: str | None = None  # the key of the page that a duplicate repeats


def has_index_name(page: PageProfile) -> bool:
    """A name alone decides nothing, except about a page that has hardly any text of its own."""
    return is_index_path(page.path) or page.path.rstrip("/").rpartition("/")[2].partition(".")[0] in ARCHIVE_PAGES


def is_post(page: PageProfile, marks: Mark) -> bool:
    """Whether the site says that this is a dated article: in a feed, in the page's markup or in its URL."""
    if not page.published or page.title_key:
        return False
    is_list = page.kind is PageKind.INDEX or _leads_with_headlines(page)
    if is_list and has_index_name(page) and (page.entries or Mark.FEED_ENTRY not in marks):
        return False
    has_dated_url = bool(latest_day_in_url(page.url)) and is_article_path(page.path)
    may_claim = page.kind is not PageKind.INDEX or len(_article_entries(page)) <= _FEW_ENTRIES
    return Mark.FEED_ENTRY in marks or (may_claim and (page.claims_article or has_dated_url))


def looks_like_listing(page: PageProfile, marks: Mark) -> bool:
    """As far as the page alone shows."""
    is_list = page.kind is PageKind.INDEX or (page.kind is PageKind.EMPTY and bool(page.entries))
    return (is_list or bool(page.title_key) or _leads_with_headlines(page)) and not is_post(page, marks)


def may_be_misread_notice(page: PageProfile) -> bool:
    """An article about errors, searching or logging in can bear the same title as the thing itself."""
    return page.kind in _NOTICES and page.prose_length(_PROSE_LINE) >= _INTRODUCTION / 2


def is_doubtful(page: PageProfile, marks: Mark) -> bool:
    """Whether pages that are yet to be read could show that this one is not worth keeping."""
    if page.kind is not PageKind.ARTICLE or looks_like_listing(page, marks):
        return True
    if Mark.FEED_ENTRY in marks and page.published:
        return False
    has_variant_url = "?" in page.key or page.key.rpartition("/")[2].startswith("index.")
    if has_variant_url or page.canonical_key or page.noindex or Mark.TAG in marks or _is_linked_only_by_picture(marks):
        return True
    if is_post(page, marks):
        return False
    is_short = page.prose_length(_PROSE_LINE) <= _allowance(len(page.entries))
    return has_index_name(page) or page.length > _BOOK or (is_short and bool(page.entries))


class Judge:
    def __init__(self, profiles: ProfileStore, frontier: Frontier, *, whole_site: bool) -> None:
        self.heeds_noindex = True  # where the start page has it, it says nothing about a page
        self._profiles = profiles
        self._frontier = frontier
        self._copies = CopyFinder(profiles, frontier)
        self._whole_site = whole_site

    def verdict(self, page: PageProfile, marks: Mark, *, is_start: bool) -> Verdict:
        if page.kind in _NOTICES and not self._is_about_a_notice(page, marks):
            return Verdict(page.kind)
        if self.is_unlisted(page, marks) and not is_start:
            return Verdict("noindex")
        if self._is_listing(page, marks):
            return Verdict(PageKind.INDEX)
        if page.kind is PageKind.EMPTY and not page.entries:
            return Verdict(page.kind)
        neighbours = self._profiles.sharing_lines(page)
        for original in self._copies.better_copies(page, neighbours):
            if not self._is_listing(original, self.marks_of(original)):  # a listing of one post has that post's text
                return Verdict("duplicate", original.key)
        if _is_attachment(page, marks):
            return Verdict("attachment")
        if not is_post(page, marks) and is_compilation(page, neighbours):
            return Verdict("compilation")
        shows_post = (each.published and not has_index_name(each) and is_made_of(page, each) for each in neighbours)
        if has_index_name(page) and not is_post(page, marks) and any(shows_post):
            return Verdict(PageKind.INDEX)
        return Verdict("utility" if self.is_utility(page, marks) and not is_start else None)

    def marks_of(self, page: PageProfile) -> Mark:
        seen = self._frontier.get(page.key)
        return seen.marks if seen else Mark.NONE

    def is_unlisted(self, page: PageProfile, marks: Mark) -> bool:
        """The page asks not to be indexed, and either only menus lead to it or it is no prose, as a tool is not."""
        if not (page.noindex and self.heeds_noindex) or marks & (Mark.FEED_ENTRY | Mark.SITEMAP_ENTRY | Mark.HEADLINE):
            return False
        return not marks & VOUCHED or 2 * page.prose_length(_PROSE_LINE) < page.length

    def is_utility(self, page: PageProfile, marks: Mark) -> bool:
        """An undated page about the site itself, such as `/contact`, which only a copy of the whole site keeps."""
        is_announced = page.published or marks & (Mark.FEED_ENTRY | Mark.HEADLINE)
        return not self._whole_site and not is_announced and is_utility_path(page.path)

    def repeats_known_page(self, page: PageProfile) -> bool:
        names_known = page.canonical_key is not None and self._frontier.get(page.canonical_key) is not None
        return names_known or ("?" in page.key and bool(self._copies.other_views(page, [])))

    def _is_about_a_notice(self, page: PageProfile, marks: Mark) -> bool:
        """Whether a page that is titled "Error" or "Search" is an article on the subject."""
        if self._profiles.with_same_content(page):  # a site gives its real notice for many URLs
            return False
        if self._is_in_sequence(page) or (marks & (Mark.FEED_ENTRY | Mark.HEADLINE) and page.published):
            return True
        has_paragraphs = page.prose_length(_PARAGRAPH) >= 2 * _PARAGRAPH and not ("?" in page.key and page.entries)
        is_listed = bool(marks & (Mark.LIST_ITEM | Mark.ENTRY | Mark.SITEMAP_ENTRY))
        return self._whole_site and page.kind in (PageKind.ERROR, PageKind.SEARCH) and has_paragraphs and is_listed

    def _is_listing(self, page: PageProfile, marks: Mark) -> bool:
        if is_post(page, marks):
            return False
        if self._bears_title_of_another(page) or (Mark.TAG in marks and _article_entries(page)):
            return True
        targets = self._targets(page)
        own = _own_prose(page, targets)
        if not _is_list(page, targets, own):
            is_vouched = marks & (Mark.FEED_ENTRY | Mark.HEADLINE) or self._is_in_sequence(page) or is_home(page.url)
            return has_index_name(page) and own < _INTRODUCTION and not is_vouched
        if page.published and Mark.HEADLINE in marks and not has_index_name(page) and len(targets) < 2:
            return False  # a short post, with a link to another
        if any(entry.key == page.next_key for entry in page.entries) and not page.has_pager:
            return False  # a chapter, whose next page is its first section
        if self._lists_posts(targets, levels=2):
            has_essay = page.lead_length >= _ESSAY and own >= _ESSAY and not has_index_name(page)
            is_chapter = self._is_in_sequence(page) and not page.leads_with_headline and not has_index_name(page)
            return not (self._whole_site and (has_essay or is_chapter))
        if not self._whole_site and (page.kind is PageKind.INDEX or page.leads_with_headline):
            return True
        if self._is_in_sequence(page):
            return False
        if is_home(page.url):
            return not targets and own < _INTRODUCTION
        has_sections = any(each and each.key.startswith(page.key + "/") for each in targets.values())
        if (has_index_name(page) and not has_sections) or page.has_pager:
            return own < (_EXCERPTS if page.kind is PageKind.INDEX else _ESSAY) or page.leads_with_headline
        if not targets:
            return not page.entries and _is_index_of_terms(page, own)
        return own < _INTRODUCTION and any(_lists_the_same(page, other) for other in targets.values() if other)

    def _bears_title_of_another(self, page: PageProfile) -> bool:
        """As a listing does that shows one post in full. Another view of the same page is left to be a duplicate."""
        named = self._profiles.get(page.title_key) if page.title_key else None
        if named is None or named.key == page.key or named.title_key:
            return False
        return has_index_name(page) or named.key.partition("?")[0] != page.key.partition("?")[0]

    def _is_in_sequence(self, page: PageProfile) -> bool:
        """Whether "Next" and "Previous" lead through this page, as through a manual."""
        for key in filter(None, (page.next_key, page.previous_key) if not page.has_pager else ()):
            other = self._profiles.get(key)
            if (
                other
                and other.key != page.key
                and not all(each.entries and _is_bare_index(each) for each in (page, other))
            ):
                return True
        return False

    def _targets(self, page: PageProfile) -> dict[ListEntry, PageProfile | None]:
        """A sample of the page's entries, without those that its neighbours show too, as they would a sidebar."""
        entries = _article_entries(page) or page.entries
        met = [entry for entry in entries if self._frontier.get(entry.key)]
        sample = met[: _SAMPLED_ENTRIES // 2] + met[_SAMPLED_ENTRIES // 2 :][-_SAMPLED_ENTRIES // 2 :]
        found = {entry: self._profiles.get(entry.key) for entry in sample}
        found = {entry: other for entry, other in found.items() if other is None or not _is_peer(page, other)}
        own = {}
        for entry, target in found.items():
            others = [each for each in found.values() if each and each is not target]
            if not others or 2 * sum(entry in each.entries for each in others) <= len(others):
                own[entry] = target
        return own or (found if page.kind is PageKind.INDEX else {})

    def _lists_posts(self, targets: dict[ListEntry, PageProfile | None], levels: int) -> bool:
        """Whether most entries lead to dated pages, or to listings of such."""
        votes = [vote for each in targets.items() if (vote := self._is_post_or_listing(*each, levels)) is not None]
        return bool(votes) and 2 * sum(votes) >= len(votes)

    def _is_post_or_listing(self, entry: ListEntry, page: PageProfile | None, levels: int) -> bool | None:
        if page is None:
            url = f"https://{entry.key}"
            return True if is_index_path(path_of(url)) or latest_day_in_url(url + "/") else None
        if page.published or (_is_bare_index(page) and not self._is_in_sequence(page)):
            return True
        return levels > 1 and page.kind is PageKind.INDEX and self._lists_posts(self._targets(page), levels - 1)


def _is_bare_index(page: PageProfile) -> bool:
    """It is named like an index or a member's page, and nothing in it says otherwise."""
    is_list = page.kind is PageKind.INDEX or page.leads_with_headline
    return has_index_name(page) and (is_list or page.prose_length(_PROSE_LINE) < _INTRODUCTION)


def _is_peer(page: PageProfile, other: PageProfile) -> bool:
    """The page itself, or one of its series that links back to it, as a mailing list's messages do."""
    links_back = any(entry.key == page.key for entry in other.entries)
    return other.key == page.key or (links_back and is_same_but_for_numbers(page.key, other.key))


def _is_index_of_terms(page: PageProfile, own: int) -> bool:
    """Its links lead to places within other pages, and so are no entries."""
    return page.linked_length >= _MOSTLY * page.length or (page.linked_length > 0 and not own)


def _article_entries(page: PageProfile) -> tuple[ListEntry, ...]:
    """Without the links to its tags and its author, which any post has."""
    return tuple(each for each in page.entries if each.is_headline or not is_index_path(path_of(f"https://{each.key}")))


def _leads_with_headlines(page: PageProfile) -> bool:
    """A headline that links to another page comes before most of the text."""
    lead = page.lead_length
    return page.leads_with_headline and lead <= _INTRODUCTION and (lead < _PROSE_LINE or 2 * lead < page.length)


def _allowance(entries: int) -> int:
    """The most text that a listing has besides its entries and their excerpts."""
    return min(_BESIDE_ENTRY * entries, _ESSAY)


def _own_prose(page: PageProfile, targets: dict[ListEntry, PageProfile | None]) -> int:
    """The length of the page's paragraphs, other than the excerpts of the pages that it lists."""
    others = [each for each in targets.values() if each]
    borrowed = {line.opening for other in others for line in other.lines} | {other.description for other in others}
    prose = (line for line in page.lines if line.length >= _PROSE_LINE and not line.is_picture)
    return sum(line.length for line in prose if line.opening not in borrowed)


def _is_list(page: PageProfile, targets: dict[ListEntry, PageProfile | None], own: int) -> bool:
    if page.kind in (PageKind.INDEX, PageKind.EMPTY) or page.linked_length > _MOSTLY * page.length > _INTRODUCTION:
        return True
    if not (page.entries or page.published or own) and 4 * page.linked_length > sum(line.length for line in page.lines):
        return True  # terms and links, without a sentence
    headlines = [target for entry, target in targets.items() if entry.is_headline]
    if headlines and _leads_with_headlines(page):
        return not all(headlines) or own <= _INTRODUCTION + _EXCERPT * len(page.entries)
    articles = _article_entries(page)
    listed = sum(entry in articles for entry in targets)
    is_borrowed = own < page.prose_length(_PROSE_LINE) / 2
    # A list of one has that page's text, has been given that page's date, or is the folder that holds it.
    is_holder = any(
        each and each.published and (each.published == page.published or each.key.startswith(page.key + "/"))
        for each in targets.values()
    )
    return own <= _allowance(listed) and (listed > 1 or (listed == 1 and (is_borrowed or is_holder)))


def _lists_the_same(page: PageProfile, other: PageProfile) -> bool:
    """As the indexes by date, by author and by subject of one mailing list do."""
    own, others = ({entry.key for entry in each.entries} - {page.key, other.key} for each in (page, other))
    return len(own & others) >= _MOSTLY * max(len(own), len(others), 2)


def _is_linked_only_by_picture(marks: Mark) -> bool:
    return Mark.PICTURE_LINK in marks and not marks & (Mark.TEXT_LINK | Mark.FEED_ENTRY)


def _is_attachment(page: PageProfile, marks: Mark) -> bool:
    """The page of one picture of an article: only that picture leads to it, and it has little to say."""
    is_reached_so = Mark.ARTICLE_PICTURE_LINK in marks and _is_linked_only_by_picture(marks)
    return is_reached_so and not page.claims_article and page.prose_length(_PROSE_LINE) < _ESSAY
