"""The facts about a page that the tests of its kind share, each computed when first needed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import urlsplit

from ..article import Metadata
from ..document import Document
from ..element_text import fold, short_text
from ..findings import Content, Declared
from ..length import text_length
from ..patterns import lazy_pattern
from ..urls import is_web_url, route_of
from .teaser_counts import TeaserCounts, count_teasers

_TITLE_BREAK = lazy_pattern(r"\s[-–—·•»«‹›/]\s|[|_:!?。、,…–—()]|\.(?:\s|\.|$)|(?<![a-z])-|-(?![a-z])")
_ARTICLE_TYPE = lazy_pattern("Article|Posting|^Report$|^Recipe$|^QAPage$|^Review$|^HowTo$")
_MOST_TEXT = 20_000  # above every threshold of length
_HEADLINE = 20  # characters


def title_parts(title: str) -> list[str]:
    return [part.strip() for part in _TITLE_BREAK.split(fold(title)) if part.strip()]


@dataclass
class PageFacts:
    document: Document
    declared: Declared
    content: Content
    metadata: Metadata

    @cached_property
    def size(self) -> int:
        return text_length(self.content.text[:_MOST_TEXT])

    @cached_property
    def lines(self) -> list[str]:
        """The start of the content, in lower case."""
        return fold(self.content.text[:_MOST_TEXT]).splitlines()

    @cached_property
    def path(self) -> str | None:
        """The URL's path, query and script route in lower case."""
        if not self.document.url or not is_web_url(self.document.url):
            return None
        parts = urlsplit(self.document.url[:2_000].lower())
        route = route_of(f"#{parts.fragment}").lstrip("!")
        return (parts.path.rstrip("/") + route or "/") + (f"?{parts.query}" if parts.query else "")

    @cached_property
    def teasers(self) -> TeaserCounts:
        return count_teasers(self.document, self.declared.title_element, self.content)

    @cached_property
    def titles(self) -> list[str]:
        """The <title>, then the headline or, if there is none, the first main headings."""
        tagged = self.document.outline.tagged
        head = "".join(short_text(element) for element in islice(tagged("title"), 1))
        shown = self.declared.title_element
        if shown is not None and text_length(headline := short_text(shown)) >= _HEADLINE and headline in head:
            return [head, headline]
        fallback = islice(tagged("h2"), 1 if text_length(head) < 2 * _HEADLINE else 0)
        return [head, *map(short_text, list(islice(tagged("h1"), 2)) or fallback)]

    @property
    def has_date_or_headline(self) -> bool:
        """The page has a date, or a heading that reads as a headline and that its title repeats."""
        head, *headings = self.titles
        return bool(self.metadata.published) or any(
            text_length(each) >= _HEADLINE and each in head for each in headings
        )

    @cached_property
    def has_article_type(self) -> bool:
        return any(map(_ARTICLE_TYPE.search, self.declared.schema_types))

    @property
    def declares_article(self) -> bool:
        """The page declares an article with a date, which error and login templates do not."""
        return bool(self.metadata.published) and (self.has_article_type or self.declared.og_type == "article")
