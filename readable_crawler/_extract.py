"""`extract()`: decode, analyse and compose a page whose HTML the caller already has."""

from collections.abc import Mapping

from .extraction.analyse import analyse
from .extraction.article import Article
from .extraction.compose import compose
from .extraction.decoding import decode_with_encoding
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
    headers: Mapping[str, str] | None = None,
    *,
    tell_indexes: bool = True,
) -> Page:
    """Decode and analyse one page, with the site extractor that applies to it. `headers` has lower-case names."""
    headers = headers or {}
    encoding, text = decode_with_encoding(html, headers.get("content-type"), options.encoding)
    site = find_site_extractor(url, text, options)
    return analyse(
        text, url, options, site, tell_indexes=tell_indexes, encoding=encoding, link_header=headers.get("link")
    )
