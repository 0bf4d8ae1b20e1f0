"""Decide which pages need a browser, and whether the rendered page is better than the plain one."""

from ..extraction.page import Page, PageKind
from ..extraction.urls import site_of
from .errors import warn_once
from .options import RenderMode

# A browser always adds a little, such as a consent notice. This much more shows that script builds the content.
_MIN_GAIN = 1.5
_NO_CONTENT_KINDS = frozenset({PageKind.CHALLENGE, PageKind.CONSENT, PageKind.LOGIN, PageKind.ERROR, PageKind.EMPTY})


class RenderPolicy:
    """Remembers, for one crawl or one article, which sites need a browser and whether there is one."""

    def __init__(self) -> None:
        self._scripted_sites: set[str] = set()
        self._has_browser = True

    def starts_in_browser(self, url: str, mode: RenderMode) -> bool:
        """Whether to skip the plain fetch."""
        if mode != "auto":
            return mode == "always"
        return self._has_browser and site_of(url) in self._scripted_sites

    def should_render(self, plain: Page, mode: RenderMode) -> bool:
        """Whether a page that was fetched plainly should be fetched again, in a browser."""
        return mode == "auto" and self._has_browser and plain.needs_rendering

    def choose(self, plain: Page, rendered: Page | None) -> Page:
        """The better of a page's two forms; `rendered` is None if the browser failed."""
        if rendered is None or (rendered.kind in _NO_CONTENT_KINDS and plain.kind not in _NO_CONTENT_KINDS):
            return plain
        gain = max(
            len(rendered.text) / max(len(plain.text), 1),
            _teaser_count(rendered) / max(_teaser_count(plain), 1),
        )
        if gain >= _MIN_GAIN and plain.url and rendered.kind not in _NO_CONTENT_KINDS:
            self._scripted_sites.add(site_of(plain.url))
        became_article = rendered.kind is PageKind.ARTICLE and plain.kind is not PageKind.ARTICLE
        chosen = rendered if gain >= 1 or became_article or plain.kind in _NO_CONTENT_KINDS else plain
        chosen.needs_rendering = False  # rendering has been tried
        return chosen

    def browser_missing(self, error: Exception) -> None:
        """Stop asking for a browser, and tell the user why."""
        self._has_browser = False
        warn_once(f"Pages that need a browser are kept as fetched: {error}")


def _teaser_count(page: Page) -> int:
    return sum(link.teaser for link in page.navigation.links)
