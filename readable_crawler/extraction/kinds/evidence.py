"""What the tests of a page's kind share."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import urlsplit

from ..article import Metadata
from ..document import Document
from ..findings import Content, Declared
from ..length import text_length
from ..pagination.labels import fold, link_text
from ..patterns import lazy_pattern
from ..urls import is_web_url
from .cards import Cards, count_cards

_TITLE_BREAK = lazy_pattern(r"\s[-–—·•»«‹›/]\s|[|_:!?。、,…–—()]|\.(?:\s|\.|$)|(?<![a-z])-|-(?![a-z])")
_ARTICLE_TYPE = lazy_pattern("Article|Posting|^Report$|^Recipe$|^QAPage$|^Review$|^HowTo$")
_MOST_TEXT = 20_000  # above every threshold of length
_HEADLINE = 20  # characters


def plain(text: str) -> str:
    return fold(text).replace("’", "'")


def title_parts(title: str) -> list[str]:
    return [part.strip() for part in _TITLE_BREAK.split(plain(title)) if part.strip()]


@dataclass
class Evidence:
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
        return plain(self.content.text[:_MOST_TEXT]).splitlines()

    @cached_property
    def path(self) -> str | None:
        """The URL's path, query and script route in lower case."""
        if not self.document.url or not is_web_url(self.document.url):
            return None
        parts = urlsplit(self.document.url[:2_000].lower())
        route = parts.fragment.lstrip("!") if parts.fragment.startswith(("/", "!/")) else ""
        return (parts.path.rstrip("/") + route or "/") + (f"?{parts.query}" if parts.query else "")

    @cached_property
    def cards(self) -> Cards:
        return count_cards(self.document, self.declared.title_element, self.content)

    @cached_property
    def titles(self) -> list[str]:
        """The head's title, then the main headings. Those of boxes such as "Search" count only without a headline."""
        tagged = self.document.outline.tagged
        head = "".join(link_text(element) for element in islice(tagged("title"), 1))
        shown = self.declared.title_element
        if shown is not None and text_length(headline := link_text(shown)) >= _HEADLINE and headline in head:
            return [head, headline]
        fallback = islice(tagged("h2"), 1 if text_length(head) < 2 * _HEADLINE else 0)
        return [head, *map(link_text, list(islice(tagged("h1"), 2)) or fallback)]

    @property
    def is_headlined(self) -> bool:
        """The page has a date, or a heading that reads as a headline and that its title repeats."""
        head, *headings = self.titles
        return bool(self.metadata.published) or any(
            text_length(each) >= _HEADLINE and each in head for each in headings
        )

    @cached_property
    def has_article_type(self) -> bool:
        return any(map(_ARTICLE_TYPE.search, self.declared.schema_types))

    @property
    def claims_article(self) -> bool:
        """The page declares an article with a date, which error and login templates do not."""
        return bool(self.metadata.published) and (self.has_article_type or self.declared.og_type == "article")
