"""A user's own spider, which asks for every URL at once. Run by `scrapy runspider`."""

from scrapy import Request, Spider


class PlainSpider(Spider):
    name = "plain"
    custom_settings = {  # noqa: RUF012
        "ROBOTSTXT_OBEY": True,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "USER_AGENT": "readable-crawler/1.0",
        "DOWNLOADER_MIDDLEWARES": {
            "readable_crawler.crawl.access.SourceAccessMiddleware": 90,
            "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
            "readable_crawler.crawl.politeness.PoliteRobotsMiddleware": 100,
            "readable_crawler.crawl.pacing.PacingMiddleware": 950,
        },
    }

    async def start(self):
        for url in self.urls.split():
            yield Request(url, errback=self.failed, meta={"download_slot": url.split("/")[2]})

    async def parse(self, response):
        self.crawler.engine.downloader._slot_gc(age=-60)  # as after an idle minute
        if response.url.endswith("/with-pictures"):
            for number in range(2):
                await self.crawler.engine.download_async(Request(response.urljoin(f"/picture{number}")))
        yield {"url": response.url, "outcome": "fetched"}

    def failed(self, failure):
        error = failure.value
        yield {"url": failure.request.url, "outcome": getattr(error, "reason", None) or error.response.status}
