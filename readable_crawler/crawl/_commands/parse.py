"""`scrapy parse`. For our spiders, its URL is their `start`."""

import argparse
import sys

from scrapy.commands import parse

from ...extraction.errors import UsageError
from .._spider.exit_status import WRONG_CALL


class ParseCommand(parse.Command):
    def set_spidercls(self, url: str, opts: argparse.Namespace) -> None:
        # Not at the top, since Scrapy imports this module for every command.
        from .._sources import read_arguments, redact
        from .._spider.base import ArticleSpider
        from .._spider.preview import PreviewSpider

        super().set_spidercls(url, opts)
        if self.spidercls and issubclass(self.spidercls, ArticleSpider):
            opts.spargs["start"] = url
            try:
                read_arguments(opts.spargs, spider=self.spidercls._kind)
            except UsageError as error:
                print(f"error: {redact(str(error))}", file=sys.stderr)
                self.spidercls, self.exitcode = None, WRONG_CALL
            else:
                self.spidercls = type(self.spidercls.__name__, (PreviewSpider, self.spidercls), {})
