"""The job of analysing one response in a worker process. It imports no Scrapy, so that workers stay small."""

from dataclasses import dataclass

from ...extraction.analyse import analyse
from ...extraction.decoding import decode_with_encoding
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
    link_header: str | None

    def run(self) -> Page:
        encoding, text = decode_with_encoding(self.body, self.content_type, self.options.encoding)
        return analyse(
            text,
            self.url,
            self.options,
            self.site,
            navigation=self.with_links,
            tell_indexes=self.tell_indexes,
            encoding=encoding,
            link_header=self.link_header,
        )
