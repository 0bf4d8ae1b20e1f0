from readable_crawler.crawl import spiders


class NewsSpider(spiders.NewsSpider):
    """scrapy crawl news -a start=URL"""
