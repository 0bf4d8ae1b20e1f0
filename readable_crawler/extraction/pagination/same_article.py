"""Whether a fetched page belongs to an article, and whether it adds anything to it."""

from ..page import Page
from ..patterns import lazy_pattern
from ..urls import is_web_url, url_key
from .page_urls import PageUrl
from .titles import bare_title

_SHORT_TITLE = 4  # a shorter one may be inside any other
_REPEATED_SHARE = 0.9  # of an earlier page, shown again
_NEW_SHARE = 0.2  # of a repeated page, that changing comments and teasers can add

_SOURCE = lazy_pattern(r"""<(?:img|iframe|video|source)\s[^<>]*?\bsrc=("[^"]*"|'[^']*')""")


def key_of(url: str | None) -> str | None:
    return url_key(url) if url and is_web_url(url) else url


def surely_same(one: Page, other: Page) -> bool:
    """The test for a doubtful link: the same title but for a page number, and no other date."""
    name = bare_title(one.title or "")
    is_site_name = name == bare_title(one.metadata.site_name or "")
    return bool(name) and name == bare_title(other.title or "") and not is_site_name and not _dated_apart(one, other)


def plausibly_same(known: list[Page], page: Page) -> bool:
    """The test for a sure link. The title may be a section's heading, if something else ties the page to the rest."""
    first = known[0]
    name, own = bare_title(first.title or ""), bare_title(page.title or "")
    # The pages of a thread differ in date, so an equal title is enough.
    if not name or not own or name == own:
        return True
    if _dated_apart(first, page):
        return False
    return _share_title(first, page) or _share_identity(first, page) or _share_pager(known, page)


def may_be_series(one: Page, other: Page) -> bool:
    """Whether two pages may be undated posts under a standing headline, with nothing but a bare link between them."""
    if any(page.metadata.published or page.pagination.speaks_of_pages or page.is_thread for page in (one, other)):
        return False
    return one.title == other.title and not _share_identity(one, other)


def repeats(known: list[Page], page: Page) -> bool:
    """Whether a page shows an earlier one again, as sites do for a page number that they ignore."""
    seen_pictures = {source for each in known for source in _SOURCE.findall(each.content_html)}
    if not seen_pictures.issuperset(_SOURCE.findall(page.content_html)):
        return False
    lines = set(page.text.splitlines())
    earlier = [set(each.text.splitlines()) for each in known]
    new = _size(lines.difference(*earlier))
    covers_one = any(_size(each & lines) >= _REPEATED_SHARE * _size(each) > 0 for each in earlier)
    return new == 0 or (covers_one and new <= _NEW_SHARE * _size(lines))


def _size(lines: set[str]) -> int:
    return sum(map(len, lines))


def _dated_apart(one: Page, other: Page) -> bool:
    if one.is_thread and other.is_thread:
        return False  # each page has the date of its first post
    dates = one.metadata.published, other.metadata.published
    return all(dates) and len({(date or "")[:10] for date in dates}) > 1


def _share_title(one: Page, other: Page) -> bool:
    """One's title stands within a name of the other, as in "The harbour - T | Site"."""
    for page, named in ((one, other), (other, one)):
        name = bare_title(page.title or "")
        if len(name) >= _SHORT_TITLE and any(name in bare_title(each) for each in named.pagination.titles):
            return True
    return False


def _share_identity(one: Page, other: Page) -> bool:
    """The same canonical URL, unless it is the home page's, or the same moment of publication."""
    canonical = other.metadata.canonical_url
    if canonical and is_web_url(canonical) and key_of(canonical) in map(key_of, (one.url, one.metadata.canonical_url)):
        stem = PageUrl(canonical).plain
        if stem.path or stem.query:
            return True
    published = one.metadata.published or ""
    return "T" in published and "T00:00" not in published and published == other.metadata.published


def _share_pager(known: list[Page], page: Page) -> bool:
    """The page's own pager leads to the pages that are known, or on through the same numbered URLs."""
    links = page.pagination
    keys = {key_of(each.url) for each in known} | {key_of(each.pagination.earlier_url) for each in known}
    back = links.earlier_url or (links.maybe_earlier_url if len(known) > 1 else None)
    # With only a doubtful link back, it may be part of a series.
    on = None if links.maybe_earlier_url else links.next_url
    if not keys.isdisjoint(key_of(url) for url in (back, on) if url):
        return True
    first, onward = known[0].url, links.next_url or links.earlier_url
    step = PageUrl(first).step_to(PageUrl(onward)) if first and onward else None
    return step is not None and (step.here is None or step.there is None)
