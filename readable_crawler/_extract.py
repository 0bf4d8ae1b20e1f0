"""`extract()`: site extractors and both halves of extraction, for HTML that the caller already has."""

from .extraction.analyse import analyse
from .extraction.article import Article
from .extraction.compose import compose
from .extraction.decoding import decode
from .extraction.errors import UsageError
from .extraction.options import ExtractOptions
from .extraction.page import Page, Story
from .sites.registry import find_site_extractor


def extract(html: str | bytes, options: ExtractOptions | None = None, *, url: str | None = None) -> Article:
    """Extract the article from one page. `url` resolves its links and selects a site extractor."""
    if not isinstance(html, str | bytes):
        raise UsageError(f"html must be str or bytes, not {type(html).__name__}")
    options = options or ExtractOptions()
    return compose(Story.of_one(read_page(html, url, options, tell_indexes=False)), options)


def read_page(
    html: str | bytes,
    url: str | None,
    options: ExtractOptions,
    content_type: str | None = None,
    *,
    tell_indexes: bool = True,
) -> Page:
    """Decode and analyse one page, with the site extractor that applies to it."""
    text = decode(html, content_type, options.encoding)
    return analyse(text, url, options, find_site_extractor(url, text, options), tell_indexes=tell_indexes)
