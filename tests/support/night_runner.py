"""Run many real crawls in one process, since starting Python and Scrapy costs more than a small night does."""

import asyncio
import io
import json
import os
import subprocess
import sys
import threading
from contextlib import redirect_stderr
from dataclasses import dataclass

from tests.support.commands import environment

SETTINGS = {
    "AUTOTHROTTLE_ENABLED": False,
    "DOWNLOAD_DELAY": 0,
    "RETRY_ENABLED": False,
    "ROBOTSTXT_OBEY": False,
    "READABLE_INLINE_PAGES": 10**6,
    "READABLE_PROGRESS": False,
}


@dataclass
class Night:
    status: int | None  # None if the run was killed
    summary: str = ""


class NightRunner:
    def __init__(self):
        self._process = None

    def crawl(self, folder, *feeds, spider="news", settings=None, **arguments):
        if self._process is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self._process = subprocess.Popen([sys.executable, "-m", __name__], env=environment(), **pipes)
        job = [str(folder), feeds, spider, SETTINGS | (settings or {}), arguments]
        print(json.dumps(job), file=self._process.stdin, flush=True)
        watchdog = threading.Timer(180, self.kill)
        watchdog.start()
        answer = self._process.stdout.readline()
        watchdog.cancel()
        if not answer:
            self.close()
        return Night(*json.loads(answer or "[null]"))

    def kill(self):
        """As `kill -9` does. Another thread may call it during a crawl."""
        if process := self._process:
            process.kill()

    def close(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None


async def _serve():
    from scrapy.crawler import AsyncCrawlerRunner
    from scrapy.settings import Settings

    from readable_crawler.crawl._feeds import set_feeds
    from readable_crawler.crawl.spiders import NewsSpider, PagesSpider

    while line := await asyncio.to_thread(sys.stdin.readline):
        folder, feeds, spider, overrides, arguments = json.loads(line)
        os.chdir(folder)
        settings = Settings()
        settings.setmodule("readable_crawler.settings")
        settings.setdict(overrides, priority="cmdline")
        set_feeds(settings, feeds)
        runner = AsyncCrawlerRunner(settings)
        crawler = runner.create_crawler({"news": NewsSpider, "pages": PagesSpider}[spider])
        with redirect_stderr(io.StringIO()) as summary:
            await runner.crawl(crawler, **arguments)
            status = crawler.spider._finish().code
        print(json.dumps([status, summary.getvalue()]), flush=True)


if __name__ == "__main__":
    from scrapy.utils.defer import deferred_from_coro
    from scrapy.utils.reactor import install_reactor

    install_reactor("twisted.internet.asyncioreactor.AsyncioSelectorReactor")
    from twisted.internet import task

    task.react(lambda _: deferred_from_coro(_serve()))
