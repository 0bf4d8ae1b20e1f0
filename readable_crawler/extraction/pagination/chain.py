"""Decide which pages of an article to fetch. It does no I/O, so a crawl and `extract_from_url` share it."""

from collections.abc import Callable

from ..notice_text import may_be_notice, opens_with_maintenance, own_date
from ..options import ExtractOptions
from ..page import Page, PageKind, Story
from ..urls import same_origin
from .page_urls import PageUrl
from .same_article import key_of, may_be_series, plausibly_same, repeats, surely_same

_NOTICE_KINDS = frozenset({PageKind.ERROR, PageKind.CHALLENGE, PageKind.LOGIN, PageKind.CONSENT, PageKind.EMPTY})


class PageChain:
    """While `wanted()` gives a URL, fetch it and call `add()` or `fail()`; then take the `story()`.

    It first walks back to page 1, and then forward. No URL is wanted twice.
    """

    def __init__(self, first: Page, options: ExtractOptions, is_article: Callable[[str], bool] | None = None) -> None:
        """`is_article` tells whether the site presents a URL as an article of its own."""
        self._is_article = is_article
        self._most = options.max_paginated_pages
        self._pages = [first]  # joined, in order
        self._ahead: list[Page] = []  # passed on the way back and not yet reached again, in order
        self._asked = {key_of(first.url)}  # each URL asked for, and where it led
        self._wanted: str | None = None
        self._doubtful = False
        self._going_back = True
        self._complete = True
        self._failed = self._may_go_on = False
        self._unfetched: str | None = None
        if options.merge_paginated_content and first.kind is PageKind.ARTICLE:
            self._go_back()
        else:
            self._unfetched = first.pagination.next_url

    def wanted(self) -> str | None:
        """The URL to fetch now, or None when there is nothing more to fetch."""
        return self._wanted

    def add(self, page: Page) -> None:
        """Offer the page that the wanted URL gave. It is joined only if it belongs to the article."""
        wanted = self._wanted
        if wanted is None:
            return
        if (page.url and not same_origin(page.url, wanted)) or self._stands_in(page, wanted):
            self.fail()
            return
        self._asked.add(key_of(page.url))
        if self._going_back:
            self._add_earlier(page)
        else:
            self._add_later(page)

    def fail(self) -> None:
        """Say that the wanted URL could not be fetched."""
        if self._wanted is None:
            return
        if self._doubtful:
            self._may_go_on = True
        else:
            self._failed, self._complete = True, False
            self._unfetched = None if self._going_back else self._wanted
        self._go_forward()

    def story(self) -> Story:
        if self._wanted is not None:  # asked before the end, as when a run stops
            later = None if self._going_back else self._wanted
            return Story((self._pages + self._ahead)[: self._most], self._doubtful and self._complete, later)
        warnings = ["page_failed"] if self._failed else []
        return Story(list(self._pages), self._complete, self._unfetched, warnings, self._may_go_on)

    def _stands_in(self, page: Page, wanted: str) -> bool:
        """Whether this is what a site gives while the wanted page is unavailable."""
        if page.kind in _NOTICE_KINDS:
            # A short page of the article can look like an error page, but an error page does not bear its title.
            return page.kind is not PageKind.ERROR or not surely_same(self._pages[0], page)
        was_redirected = page.url is not None and key_of(page.url) != key_of(wanted)
        is_notice_like = may_be_notice("", page.title, page.text, own_date(wanted, page.metadata.published))
        if self._pages[-1].pagination.trusted and not self._going_back:
            return was_redirected and not plausibly_same(self._pages, page)
        if repeats(self._pages, page):
            return False
        if is_notice_like and (opens_with_maintenance(page.text) or (self._pages[0].title and not page.title)):
            return True
        # Against the first page alone, as a link back to it that was only guessed from the URL then counts for nothing.
        is_unrelated_notice = is_notice_like and not plausibly_same(self._pages[:1], page)
        return is_unrelated_notice or (was_redirected and not self._belongs(page))

    def _belongs(self, page: Page) -> bool:
        if not self._going_back and self._pages[-1].pagination.trusted:
            return True
        if may_be_series(self._pages[0], page) and (
            self._doubtful or (self._is_article and page.url and self._is_article(page.url))
        ):
            return False
        if self._doubtful or page.kind is not PageKind.ARTICLE:
            return surely_same(self._pages[0], page) or (page.kind is PageKind.ARTICLE and self._links_back(page))
        return plausibly_same(self._pages, page)

    def _links_back(self, page: Page) -> bool:
        """Whether a doubtful link is confirmed by a sure link in the other direction."""
        links = page.pagination
        return bool(links.next_url if self._going_back else links.earlier_url) and plausibly_same(self._pages, page)

    def _add_earlier(self, page: Page) -> None:
        if not self._belongs(page) or any(key_of(page.url) == key_of(each.url) for each in self._pages + self._ahead):
            self._go_forward()
            return
        if not repeats([page], self._pages[0]):
            self._ahead.insert(0, self._pages[0])
        self._pages = [page]
        self._go_back()

    def _add_later(self, page: Page) -> None:
        if not repeats(self._pages, page) and self._belongs(page):
            self._ahead = [each for each in self._ahead if not repeats([page], each)]
            self._pages.append(page)
        self._go_forward()

    def _go_back(self) -> None:
        links = self._pages[0].pagination
        url = links.earlier_url or links.maybe_earlier_url
        if url is None or key_of(url) in self._asked:
            self._go_forward()
        elif len(self._asked) > self._most:
            self._complete = False
            self._go_forward()
        else:
            self._want(url, doubtful=links.earlier_url is None)

    def _go_forward(self) -> None:
        """Want the next page. Past a gap, go on with the pages that were fetched on the way back."""
        self._going_back, self._wanted = False, None
        while True:
            links = self._pages[-1].pagination
            url = links.next_url or links.maybe_next_url
            # Once the URLs have proved to be page numbers, the next one is no longer in doubt.
            doubtful = links.next_url is None and not self._continues_numbering(url)
            is_new = url is not None and key_of(url) not in self._asked
            if len(self._pages) >= self._most:
                self._stop_at_cap(url if is_new and not doubtful else None)
            elif url and is_new:
                self._want(url, doubtful=doubtful)
            elif self._ahead:
                self._pages.append(self._ahead.pop(0))
                continue
            return

    def _continues_numbering(self, url: str | None) -> bool:
        if len(self._pages) < 2 or not url or not self._pages[0].url:
            return False
        step = PageUrl(self._pages[0].url).step_to(PageUrl(url))
        return step is not None and step.there is not None and step.there - (step.here or 1) <= len(self._pages)

    def _stop_at_cap(self, url: str | None) -> None:
        if left := url or (self._ahead[0].url if self._ahead else None):
            self._complete, self._unfetched = False, self._unfetched or left

    def _want(self, url: str, *, doubtful: bool) -> None:
        self._wanted, self._doubtful = url, doubtful
        self._asked.add(key_of(url))
