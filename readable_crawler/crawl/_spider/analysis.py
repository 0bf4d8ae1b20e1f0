"""The job of analysing one response in a worker process. It imports no Scrapy, so that workers stay small."""

from dataclasses import dataclass

from ...extraction.analyse import analyse
from ...extraction.decoding import decode
from ...extraction.findings import SiteReader
from ...extraction.options import ExtractOptions
from ...extraction.page import Page


@dataclass(frozen=True, kw_only=True, slots=True)
class AnalysisJob:
    url: str
    body: bytes
    content_type: str | None
    options: ExtractOptions
    site: SiteReader | None
    with_links: bool
    tell_indexes: bool
    rendered: bool

    def run(self) -> Page:
        # A browser has decoded the page already, so the user's `encoding` no longer applies.
        text = decode(self.body, self.content_type, "utf-8" if self.rendered else self.options.encoding)
        return analyse(
            text, self.url, self.options, self.site, navigation=self.with_links, tell_indexes=self.tell_indexes
        )
