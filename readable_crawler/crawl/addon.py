"""The add-on for a user's own Scrapy project."""

from scrapy.settings import BaseSettings

from ._defaults import apply_defaults

__all__ = ["Addon"]


class Addon:
    """Turns on our pipelines, site extractors, exporters and storages. How the project crawls stays as it is."""

    def update_settings(self, settings: BaseSettings) -> None:
        apply_defaults(settings, ["ITEM_PIPELINES", "SPIDER_MIDDLEWARES", "FEED_EXPORTERS", "FEED_STORAGES"])
