"""Run one of our spiders without a Scrapy project. For the command line and `iter_articles`."""

from collections.abc import Mapping
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from .. import settings as our_settings
from ._commands.crawl import Command
from ._feeds import set_feeds
from ._spider.discover import DiscoverSpider
from ._spider.exit_status import ExitStatus
from .spiders import NewsSpider, PagesSpider

_SPIDERS = {"news": NewsSpider, "pages": PagesSpider, "discover": DiscoverSpider}


def run_crawl(
    spider: str, arguments: dict[str, Any], feeds: list[str], overrides: Mapping[str, Any], *, overwrite: bool
) -> ExitStatus:
    """The spider `discover` lists articles without fetching them."""
    settings = project_settings(overrides)
    if feeds:
        set_feeds(settings, feeds, overwrite=overwrite)
    return run_spider(_SPIDERS[spider], arguments, settings)


def project_settings(overrides: Mapping[str, Any]) -> Settings:
    settings = Settings()
    settings.setmodule(our_settings)
    settings.setdict(dict(overrides), priority="cmdline")
    return settings


def run_spider(spider: type[Spider], arguments: dict[str, Any], settings: Settings) -> ExitStatus:
    command = Command()
    command.crawler_process = AsyncCrawlerProcess(settings)
    return command.run_spider(spider, arguments)
