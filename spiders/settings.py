"""Your settings. Those of readable-crawler come first, so anything below overrides them."""

from readable_crawler.settings import *  # noqa: F403

SPIDER_MODULES = ["spiders"]
NEWSPIDER_MODULE = "spiders"
