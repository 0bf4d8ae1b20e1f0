"""Follow redirects, and decide when a `Refresh` header or a `<meta http-equiv=refresh>` is one."""

import html
import re
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from w3lib.encoding import html_to_unicode
from w3lib.html import get_meta_refresh, remove_comments, remove_tags, remove_tags_with_content
from w3lib.url import safe_url_string

from ..extraction.decoding import encode_query
from ..extraction.urls import is_web_url, same_origin
from .errors import FetchError
from .page import FetchedPage

MAX_REDIRECTS = 10
# In seconds. A refresh that waits this long lets the page be read first, unless there is nothing to read.
REFRESH_DELAY_LIMIT = 6
_STUB_DELAY_LIMIT = 61
_MAX_STUB_TEXT = 400
_MAX_STUB_BYTES = 256 * 2**10
_META_TAG = re.compile(r"<meta\s[^<>]*>", re.IGNORECASE)
_MAY_REFRESH = re.compile(rb"equiv\s*=[\s\"']*refresh", re.IGNORECASE)


async def follow_redirects(url: str, fetch: Callable[[str], Awaitable[FetchedPage]]) -> FetchedPage:
    """The page at the end of the redirects and refreshes. `fetch` gives a redirect's `location` as a whole URL."""
    for _ in range(MAX_REDIRECTS + 1):
        page = await fetch(url)
        target = page.headers.get("location") if 300 <= page.status < 400 else refresh_target(page)
        if target is None:
            return page
        if not is_web_url(target):
            raise FetchError(f"it redirects to {target[:200]!r}, which is not an http or https URL")
        url = target
    raise FetchError(f"more than {MAX_REDIRECTS} redirects")


def refresh_target(page: FetchedPage, delay_limit: float = REFRESH_DELAY_LIMIT) -> str | None:
    """Where the page's refresh redirects to. None if it has none, only reloads the page, or is on an error page."""
    if not 200 <= page.status < 300:
        return None
    try:
        delay, target = _declared_refresh(page)
        if delay is None or not target or not is_web_url(target) or _same_document(target, page.url):
            return None
    except ValueError:  # a malformed URL
        return None
    return target if delay < delay_limit or (delay < _STUB_DELAY_LIMIT and _is_stub(page)) else None


def _declared_refresh(page: FetchedPage) -> tuple[float | None, str | None]:
    if header := page.headers.get("refresh"):  # it has the tag's syntax, and a browser reads it first
        return get_meta_refresh(f'<meta http-equiv="refresh" content="{html.escape(header)}">', page.url)
    if "html" not in (page.content_type or "html").lower() or not _MAY_REFRESH.search(page.body):
        return None, None
    encoding, text = html_to_unicode(page.content_type, page.body)
    return get_meta_refresh(_META_TAG.sub(lambda tag: encode_query(tag[0], encoding), text), page.url)


def _same_document(one: str, other: str) -> bool:
    first, second = urlsplit(safe_url_string(one)), urlsplit(safe_url_string(other))
    return same_origin(one, other) and (first.path or "/", first.query) == (second.path or "/", second.query)


def _is_stub(page: FetchedPage) -> bool:
    if len(page.body) > _MAX_STUB_BYTES:
        return False
    markup = remove_comments(html_to_unicode(page.content_type, page.body)[1])
    text = remove_tags(remove_tags_with_content(markup, ("script", "style", "nav", "header", "footer")))
    return len(" ".join(text.split())) <= _MAX_STUB_TEXT
