"""An ordinary Scrapy project that uses readable-crawler's pipelines, site extractors and exporters."""

# Scrapy checks the format of `-o clippings.md` before it loads add-ons.
from readable_crawler.settings import FEED_EXPORTERS  # noqa: F401

ADDONS = {"readable_crawler.crawl.addon.Addon": 100}
READABLE_SITE_EXTRACTORS = ["clippings.sites.CourierExtractor"]

SPIDER_MODULES = ["clippings.spider"]
ROBOTSTXT_OBEY = True
AUTOTHROTTLE_ENABLED = True
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
