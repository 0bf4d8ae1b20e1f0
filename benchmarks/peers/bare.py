"""Scrapy alone: fetch each URL of urls.txt and store its size."""

from pathlib import Path
from typing import ClassVar

from scrapy import Spider


class BareSpider(Spider):
    name = "bare"
    start_urls = Path("urls.txt").read_text().split()
    custom_settings: ClassVar = {
        "FEEDS": {"peer.jsonl": {"format": "jsonl", "overwrite": True}},
        "LOG_ENABLED": False,
        "METAREFRESH_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
    }

    def parse(self, response):
        return {"url": response.url, "bytes": len(response.body)}
