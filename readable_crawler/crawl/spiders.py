"""The spiders. A project offers them by subclassing them in one of its `SPIDER_MODULES`."""

from ._spider.base import ArticleSpider

__all__ = ["NewsSpider", "PagesSpider"]


class NewsSpider(ArticleSpider):
    """Takes an article, or a home page, section, feed or sitemap whose articles it finds."""

    name = _kind = "news"


class PagesSpider(ArticleSpider):
    """Takes exactly the pages that it is given, of any kind."""

    name = _kind = "pages"
