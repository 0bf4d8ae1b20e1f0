from contextlib import closing

import pytest
from scrapy.settings import Settings

from readable_crawler.archive.records import RunReport, SourceReport
from readable_crawler.crawl._spider.exit_status import OK, ExitStatus
from readable_crawler.crawl._spider.scratch import ScratchDatabase
from readable_crawler.crawl._spider.summary import SummaryPrinter


class NoStats:
    def get_value(self, name):
        return None


@pytest.mark.parametrize("password", ["secret", "p@ss", "a/b"])
def test_the_summary_names_a_feed_without_its_login(password, capsys):
    printer = SummaryPrinter(Settings({"FEEDS": {f"ftp://me:{password}@127.0.0.1/a.jsonl": {}}}))
    sources = [SourceReport(source="a", found=1, new=1)]
    report = RunReport(started="", finished="", finish_reason="finished", shard=None, sources=sources)
    with closing(ScratchDatabase()) as scratch:
        printer.summary(report, ExitStatus(OK, []), NoStats(), scratch, stored=True)
    assert "  Output:   ftp://127.0.0.1/a.jsonl" in capsys.readouterr().err.splitlines()
