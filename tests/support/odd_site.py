"""A page on which detection takes the wrong text, and a site extractor for it."""

from readable_crawler.sites import SiteExtractor
from tests.support.pages import article

NOTICE = "The pier is closed until Friday."
ODD_PAGE = article(
    "A long story that detection prefers",
    after=f"""<section class="notice"><b class="head">Pier closed</b><i class="who">Ada Brook</i>
    <i class="who">Ben Ito</i><u class="when" title="2025-01-09">9 January 2025</u>
    <div class="words"><p>{NOTICE}</p><p class="plug">Buy our calendar.</p></div>
    <span class="onward"><a href="part-b">Onward</a></span></section>""",
)


class Notices(SiteExtractor):
    hosts = ("example.com", "127.0.0.1")

    def content(self, page):
        return page.css(".words")

    def remove(self, page):
        return page.css(".plug")

    def title(self, page):
        return page.css(".head::text").get()
