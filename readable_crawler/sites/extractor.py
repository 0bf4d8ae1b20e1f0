"""The base class of site extractors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from .hosts import closest_host, read_host

if TYPE_CHECKING:
    from parsel import Selector

Elements: TypeAlias = "Selector | Sequence[Selector] | None"
Text: TypeAlias = "str | Selector | Sequence[str | Selector] | None"


class SiteExtractor:
    """What is known about one site or platform. Name its `hosts`, and override what detection gets wrong.

    One instance reads one page. Each method takes that page whole, and returns None to leave its field to
    detection. An empty selection is left to detection too, but with the warning `selector_missed`.
    """

    hosts: Sequence[str] = ()
    """The hosts that it applies to, with their subdomains."""

    wait_for: str | None = None
    """A selector that a browser waits for before the page is read."""

    def __init__(self, url: str | None) -> None:
        self.url = url

    @classmethod
    def matches(cls, url: str | None, html: str) -> bool:
        """Whether it applies to this page. Override this to recognize a platform by its markup."""
        hosts = [cls.hosts] if isinstance(cls.hosts, str) else cls.hosts
        return closest_host(url, {read_host(host) for host in hosts}) is not None

    def content(self, page: Selector) -> Elements:
        """The elements that hold the article. They are kept whole."""
        return None

    def remove(self, page: Selector) -> Elements:
        """The elements to leave out. An empty selection gives no warning."""
        return None

    def title(self, page: Selector) -> Text:
        """The title, or the element that holds it."""
        return None

    def author(self, page: Selector) -> Text:
        """The authors' names, or the elements that hold them."""
        return None

    def published(self, page: Selector) -> Text:
        """The date as the page writes it, or the element that holds it."""
        return None

    def next_page(self, page: Selector) -> Text:
        """The link to the article's next page, or its URL. An empty selection gives no warning."""
        return None
