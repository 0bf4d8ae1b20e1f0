"""Run one of our spiders without a Scrapy project. For the command line."""

from collections.abc import Mapping

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from .. import settings as our_settings
from ._commands.crawl import Command
from ._feeds import set_feeds
from ._spider.discover import DiscoverSpider
from .spiders import NewsSpider


def run_crawl(arguments: dict[str, str], feeds: list[str], overrides: Mapping[str, str], *, discover: bool) -> int:
    """Returns the exit status. With `discover`, articles are listed and not fetched."""
    settings = Settings()
    settings.setmodule(our_settings)
    settings.setdict(dict(overrides), priority="cmdline")
    if feeds:
        set_feeds(settings, feeds)
    command = Command()
    command.crawler_process = AsyncCrawlerProcess(settings)
    return command.run_spider(DiscoverSpider if discover else NewsSpider, arguments)
