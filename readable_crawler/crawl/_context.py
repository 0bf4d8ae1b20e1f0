"""What the components of one crawl share: its sources, options and archive."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

from scrapy.crawler import Crawler
from scrapy.utils.datatypes import LocalCache

from ..archive.archive import Archive
from ..extraction.options import ExtractOptions
from ..sites.reader import MatchedExtractors
from ._sources import Source

_ATTRIBUTE = "_readable_context"
_RECENT_PAGES = 10_000


@dataclass(slots=True)
class RunContext:
    """Our spiders fill it in before any component is built. Under a user's own spider it keeps its defaults."""

    crawler: Crawler
    sources: Mapping[str, Source] = field(default_factory=dict)  # by name
    archive: Archive | None = None
    cdp: str | None = field(default=None, repr=False)  # a hosted browser's address holds its key
    has_summary: bool = False  # the spider prints errors when it ends, so components need not log them
    is_listed: Callable[[str], bool] = lambda _: False  # whether a page, feed or sitemap has named a URL in this run
    # By URL, the site extractor of each recent page that a user's spider yielded, for `ExtractPipeline`.
    site_extractors: LocalCache[str, MatchedExtractors | None] = field(
        default_factory=lambda: LocalCache(_RECENT_PAGES)
    )

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        if _ATTRIBUTE not in vars(crawler):
            vars(crawler)[_ATTRIBUTE] = cls(crawler)
        context: Self = vars(crawler)[_ATTRIBUTE]
        return context

    @property
    def options(self) -> ExtractOptions:
        """The options for pages without a source. Any spider may set `extract_options`, at any time."""
        return getattr(self.crawler.spider, "extract_options", None) or ExtractOptions()
