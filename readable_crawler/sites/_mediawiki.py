"""Wikipedia in any language, and every other MediaWiki site."""

from parsel import Selector

from ._extractor import Elements, SiteExtractor


class MediaWiki(SiteExtractor):
    @classmethod
    def matches(cls, url: str | None, html: str) -> bool:
        return 'mw-parser-output"' in html

    def content(self, page: Selector) -> Elements:
        return page.css(".mw-parser-output") or None

    def remove(self, page: Selector) -> Elements:
        return page.css(".navbox, .reflist, .references, .reference, .mw-editsection, .catlinks, .toc")
