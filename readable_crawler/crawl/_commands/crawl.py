"""`scrapy crawl`, with an exit status that says how the run went. Scrapy's own is 0 whatever happens."""

import argparse
import asyncio
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from types import FrameType
from typing import Any

from scrapy import Spider, signals
from scrapy.commands import crawl
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.exceptions import UsageError as ScrapyUsageError
from scrapy.utils.defer import deferred_from_coro

from ..._heap import share_one_heap
from ..._startup import begin_loading, end_loading
from ...extraction.errors import ReadableError, UsageError
from .._scrapy_internals import create_crawler, engine_is_running
from .._spider.exit_status import NOTHING_STORED, OK, WRONG_CALL, ExitStatus

_SIGNAL_STATUS = 128


class Command(crawl.Command):
    _signal: int | None = None

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        begin_loading()
        # Its import walks the stack and every loaded module, so it is much quicker before ours are loaded.
        import_module("scrapy.core.downloader.contextfactory")
        super().process_options(args, opts)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.crawler_process
        if len(args) != 1:
            raise ScrapyUsageError(f"name one spider, not {' '.join(args) or 'none'}; arguments go after -a")
        if args[0] not in (names := self.crawler_process.spider_loader.list()):
            raise ScrapyUsageError(f"no spider named {args[0]!r}; there are {', '.join(names)}", print_help=False)
        if isinstance(self.crawler_process, AsyncCrawlerProcess):
            self.exitcode = self.run_spider(args[0], opts.spargs).code
        else:  # a project that has chosen another reactor for spiders of its own
            end_loading()
            super().run(args, opts)

    def run_spider(self, spider: type[Spider] | str, arguments: dict[str, Any]) -> ExitStatus:
        # Not at the top, since Scrapy imports this module for every command.
        from .._feeds import output_errors
        from .._sources import redact
        from .._spider.base import ArticleSpider

        process = self.crawler_process
        assert isinstance(process, AsyncCrawlerProcess)
        _allow_many_sockets()
        share_one_heap()
        crawler = create_crawler(self, spider)
        crawler.signals.connect(end_loading, signals.engine_started)
        running = process.crawl(crawler, **arguments)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)
        process.start(install_signal_handlers=False)

        if running.done() and (error := running.exception()):
            if not isinstance(error, ReadableError):
                raise error
            print(f"error: {redact(str(error))}", file=sys.stderr)
            return ExitStatus(WRONG_CALL if isinstance(error, UsageError) else NOTHING_STORED, [redact(str(error))])
        if isinstance(crawler.spider, ArticleSpider):
            status = crawler.spider._finish()
        else:
            lines = output_errors(crawler)
            for line in lines:
                print(f"Output was not stored: {line}", file=sys.stderr)
            status = ExitStatus(NOTHING_STORED if lines else OK, lines)
        return ExitStatus(_SIGNAL_STATUS + self._signal, []) if self._signal else status

    def _on_signal(self, number: int, _frame: FrameType | None) -> None:
        if self._signal:
            os._exit(_SIGNAL_STATUS + number)  # as safe as `kill -9`, which an archive survives
        self._signal = number
        os.write(2, b"\nStopping; send the signal again to stop at once.\n")
        asyncio.get_event_loop().call_soon_threadsafe(self._stop)

    def _stop(self) -> None:
        from .._spider.base import ArticleSpider

        assert isinstance(self.crawler_process, AsyncCrawlerProcess)
        # Before its engine runs, a crawler does not hear `stop`.
        if not all(map(engine_is_running, self.crawler_process.crawlers)):
            asyncio.get_event_loop().call_later(0.1, self._stop)
        elif isinstance(spider := next((each.spider for each in self.crawler_process.crawlers), None), ArticleSpider):
            spider._stop("shutdown")  # it first stores the pages that it holds
        else:
            deferred_from_coro(self.crawler_process.stop())


def _allow_many_sockets() -> None:
    """Each host keeps a connection open, and the usual soft limit is 1,024 files."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
