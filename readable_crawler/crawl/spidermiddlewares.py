"""The spider middleware that chooses a site extractor for each response."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy.spidermiddlewares.base import BaseSpiderMiddleware
from scrapy.utils.misc import load_object

from ..extraction.errors import UsageError
from ..extraction.options import ExtractOptions
from ..sites.reader import MatchedExtractors
from ..sites.registry import find_site_extractor, looks_for_ascii_only, register
from ._context import RunContext
from .items import page_url


def site_extractor_for(response: TextResponse, options: ExtractOptions) -> MatchedExtractors | None:
    # Not `response.text`, which would stay in memory, at up to four times the size, while the page waits.
    bytes_will_do = looks_for_ascii_only() and b"\0" not in response.body  # UTF-16 pads ASCII with zeros
    text = response.body.decode("latin-1" if bytes_will_do else response.encoding, "replace")
    return find_site_extractor(response.url, text, options)


class SiteExtractorMiddleware(BaseSpiderMiddleware):
    """Marks each response with the site extractor that applies to it, in `meta["readable_site_extractor"]`.

    It registers the classes of `READABLE_SITE_EXTRACTORS`, where the first one that matches is used.
    """

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        for path in reversed(crawler.settings.getlist("READABLE_SITE_EXTRACTORS")):
            try:
                register(load_object(path.strip() if isinstance(path, str) else path))
            except (ImportError, NameError, TypeError, ValueError) as error:
                raise UsageError(f"READABLE_SITE_EXTRACTORS: cannot use {path}: {error}") from None
        return cls(crawler)

    def process_spider_input(self, response: Response) -> None:
        reader = site_extractor_for(response, self._options(response)) if isinstance(response, TextResponse) else None
        # Also when there is none: a spider may have copied `meta` from another site's response.
        response.meta["readable_site_extractor"] = reader
        if reader and self.crawler.stats:
            self.crawler.stats.inc_value(f"readable/site_extractor/{reader.name}")

    def get_processed_item(self, item: Any, response: Response | None) -> Any:
        # Pipelines are not given the response, so its mark is left where `ExtractPipeline` finds it.
        if (
            isinstance(response, Response)
            and "readable_site_extractor" in response.meta
            and page_url(item) == response.url
        ):
            RunContext.of(self.crawler).site_extractors[response.url] = response.meta["readable_site_extractor"]
        return item

    def _options(self, response: Response) -> ExtractOptions:
        source = response.meta.get("readable_source")
        options: ExtractOptions = source.options if source else RunContext.of(self.crawler).options
        return options
