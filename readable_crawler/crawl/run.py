"""Run one of our spiders without a Scrapy project. For the command line."""

from collections.abc import Mapping

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from .. import settings as our_settings
from ._commands.crawl import Command
from ._feeds import set_feeds
from ._spider.discover import DiscoverSpider
from .spiders import NewsSpider, PagesSpider

_SPIDERS = {"news": NewsSpider, "pages": PagesSpider, "discover": DiscoverSpider}


def run_crawl(
    spider: str, arguments: dict[str, str], feeds: list[str], overrides: Mapping[str, str], *, overwrite: bool
) -> int:
    """Returns the exit status. The spider `discover` lists articles without fetching them."""
    settings = Settings()
    settings.setmodule(our_settings)
    settings.setdict(dict(overrides), priority="cmdline")
    if feeds:
        set_feeds(settings, feeds, overwrite=overwrite)
    command = Command()
    command.crawler_process = AsyncCrawlerProcess(settings)
    return command.run_spider(_SPIDERS[spider], arguments)
