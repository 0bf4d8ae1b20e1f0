"""What the tests of a page's kind share."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import urlsplit

from .._article import Metadata
from .._document import Document
from .._findings import Content, Declared
from .._pagination.labels import fold, link_text
from .._urls import is_web_url

_TITLE_BREAK = re.compile(r"\s[-–—·•»«‹›/]\s|[|_:!?。、,…–—()]|\.(?:\s|\.|$)|(?<![a-z])-|-(?![a-z])")
_ARTICLE_TYPE = re.compile("Article|Posting|^Report$|^Recipe$|^QAPage$|^Review$|^HowTo$")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_MOST_MEASURED = 6_000  # above every threshold of length


def plain(text: str) -> str:
    return fold(text).replace("’", "'")


def weight(text: str) -> int:
    """A text's length, where a Chinese, Japanese or Korean character counts three."""
    return len(text) if text.isascii() else len(text) + 2 * len(_UNSPACED.findall(text[:_MOST_MEASURED]))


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
        return weight(self.content.text)

    @cached_property
    def lines(self) -> list[str]:
        """The start of the content, in lower case."""
        return plain(self.content.text[:_MOST_MEASURED]).splitlines()

    @cached_property
    def path(self) -> str | None:
        """The URL's path, query and script route in lower case."""
        if not self.document.url or not is_web_url(self.document.url):
            return None
        parts = urlsplit(self.document.url[:2_000].lower())
        route = parts.fragment.lstrip("!") if parts.fragment.startswith(("/", "!/")) else ""
        return (parts.path.rstrip("/") + route or "/") + (f"?{parts.query}" if parts.query else "")

    @cached_property
    def titles(self) -> list[str]:
        """The head's title and the main headings."""
        root = self.document.root
        headings = list(islice(root.iter("h1"), 2)) or list(islice(root.iter("h2"), 1))
        return [text for element in (*islice(root.iter("title"), 1), *headings) if (text := link_text(element))]

    @cached_property
    def has_article_type(self) -> bool:
        return any(map(_ARTICLE_TYPE.search, self.declared.schema_types))

    @property
    def claims_article(self) -> bool:
        """The page declares an article with a date, which error and login templates do not."""
        return bool(self.metadata.published) and (self.has_article_type or self.declared.og_type == "article")
