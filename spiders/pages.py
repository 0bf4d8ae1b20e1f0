from readable_crawler.crawl import spiders


class PagesSpider(spiders.PagesSpider):
    """scrapy crawl pages -a sources=urls.txt"""
