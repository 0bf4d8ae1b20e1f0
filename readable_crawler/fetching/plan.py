"""Decide which downloads one article needs: each of its pages, fetched plainly, in a browser, or both.

Nothing here does I/O. A crawl and `extract_from_url()` each make the downloads in their own way.
"""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urldefrag, urljoin

from ..extraction.options import ExtractOptions
from ..extraction.page import Page, Story
from ..extraction.pagination import PageChain
from .errors import BrowserError, BrowserUnavailableError
from .options import RenderMode
from .render_policy import RenderPolicy


@dataclass(frozen=True, slots=True)
class Download:
    url: str
    in_browser: bool


class FetchPlan:
    """While `wanted` is a download, make it and call `add()` or `fail()`. Then take the `story()`."""

    def __init__(
        self,
        url: str,
        options: ExtractOptions,
        mode: RenderMode,
        rendering: RenderPolicy,
        is_article: Callable[[str], bool] | None = None,
    ) -> None:
        self._is_article = is_article  # see `PageChain`
        self._options = options
        self._mode = mode
        self._rendering = rendering
        self._chain: PageChain | None = None
        self._plain: Page | None = None  # kept while the same page is in a browser
        self._browser_failed = False
        self.first_page: Page | None = None  # set once the choice between its plain and rendered forms is made
        self.wanted: Download | None = None
        self._want_page(url)

    def add(self, page: Page) -> None:
        """Hand over the page that the wanted download gave."""
        assert self.wanted
        if self._plain:
            self._accept(self._rendering.choose(self._plain, page))
        elif self.wanted.in_browser:
            page.needs_rendering = False
            self._accept(page)
        elif not self._browser_failed and self._rendering.should_render(page, self._mode):
            self._plain = page
            self.wanted = Download(_after_redirects(self.wanted.url, page), in_browser=True)
        else:
            self._accept(page)

    def fail(self, error: BaseException | None = None) -> bool:
        """Report that the wanted download failed. Returns whether the page is lost, as no plain form can stand in."""
        assert self.wanted
        if isinstance(error, BrowserError) and self._mode == "auto":
            self._browser_failed = True
            if isinstance(error, BrowserUnavailableError):
                self._rendering.browser_missing(error)
            if not self._plain:
                self.wanted = Download(self.wanted.url, in_browser=False)
                return False
        if self._plain:
            self._accept(self._plain)
            return False
        if self._chain:
            self._chain.fail()
        self._want_page(self._chain.wanted() if self._chain else None)
        return True

    def story(self) -> Story:
        """The article's pages. Only for a plan that has its `first_page`."""
        assert self._chain
        return self._chain.story()

    def _accept(self, page: Page) -> None:
        self._plain = None
        if self._chain:
            self._chain.add(page)
        else:
            self.first_page = page
            self._chain = PageChain(page, self._options, self._is_article)
        self._want_page(self._chain.wanted())

    def _want_page(self, url: str | None) -> None:
        self.wanted = Download(url, self._rendering.starts_in_browser(url, self._mode)) if url else None


def _after_redirects(requested: str, page: Page) -> str:
    """The page's final URL, with the requested fragment, which may be a route for its scripts."""
    fragment = urldefrag(requested).fragment
    return urljoin(page.url or requested, f"#{fragment}" if fragment else "")
