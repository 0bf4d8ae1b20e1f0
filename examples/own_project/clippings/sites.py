from parsel import Selector, SelectorList

from readable_crawler.sites import SiteExtractor


class CourierExtractor(SiteExtractor):
    """For the sample site in examples/demo: leave its tables out."""

    hosts = ("127.0.0.1",)

    def remove(self, page: Selector) -> SelectorList[Selector]:
        return page.css("table")
