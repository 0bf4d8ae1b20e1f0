"""Gather the pages of one article, without I/O."""

from .._options import ExtractOptions
from .._page import Page, Story


class PageChain:
    def __init__(self, first: Page, options: ExtractOptions) -> None:
        self._pages = [first]
        self._options = options
        self._next = first.pagination.next_url
        self._failed = False

    def wanted(self) -> str | None:
        going = self._options.merge_paginated_content and len(self._pages) < self._options.max_paginated_pages
        return self._next if going and not self._failed else None

    def add(self, page: Page) -> None:
        if any(page.text == known.text for known in self._pages):
            self._next = None
        else:
            self._pages.append(page)
            self._next = page.pagination.next_url

    def fail(self) -> None:
        self._failed = True

    def story(self) -> Story:
        complete = self._next is None or not self._options.merge_paginated_content
        return Story(self._pages, complete, self._next, ["page_failed"] if self._failed else [])
