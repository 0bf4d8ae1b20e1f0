import asyncio
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psutil
import pytest

from readable_crawler import ReadableError, UsageError, aiter_articles, iter_articles
from readable_crawler.archive.reports import read_status
from tests.support.archives import newsroom
from tests.support.commands import environment

FAST = {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": False}


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_plain_script_prints_and_writes_nothing(serve, tmp_path):
    site = newsroom(serve, 3)
    (tmp_path / "script.py").write_text(f"""
from readable_crawler import iter_articles
print(*sorted(each["title"] for each in iter_articles({site.url("/feed")!r}, settings={FAST}, max_articles=2)))
""")
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, env=environment(), capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("Report number 0 Report number 1\n", "")
    assert [path.name for path in tmp_path.iterdir()] == ["script.py"]


def test_a_slow_caller_holds_the_crawl_back_and_misses_nothing(serve, tmp_path):
    site = newsroom(serve, 120)
    arguments = {"archive": tmp_path, "deadline": timedelta(minutes=5), "settings": FAST | {"READABLE_WORKERS": 1}}
    first = []
    for record in iter_articles(site.url("/feed"), **arguments):
        first.append(record["url"])
        if len(first) == 3:
            count = -1
            while count != (count := len(site.requests)):
                time.sleep(2)
            assert count < 100
            break
    assert read_status(tmp_path).last_run["output_errors"] == []
    with ThreadPoolExecutor() as pool:
        second = pool.submit(lambda: [each["url"] for each in iter_articles(site.url("/feed"), **arguments)]).result()
    assert sorted(first + second) == sorted(site.url(f"/story/{number}") for number in range(120))


def test_in_a_running_loop_and_with_cancelling(serve):
    site = newsroom(serve, 2)
    site.pages["/never"] = lambda _: time.sleep(60)

    async def titles(*paths):
        records = aiter_articles(map(site.url, paths), spider="pages", settings=FAST)
        return sorted([each["title"] async for each in records])

    async def main():
        stuck = asyncio.create_task(titles("/never"))
        assert await titles("/story/0", "/story/1") == ["Report number 0", "Report number 1"]
        stuck.cancel()
        with pytest.raises(asyncio.CancelledError):
            await stuck
        with pytest.raises(ReadableError, match="404") as raised:
            list(iter_articles(site.url("/absent"), settings=FAST))
        assert not isinstance(raised.value, UsageError)

    asyncio.run(main())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"spider": "blogs"}, "spider must be"),
        ({"start": []}, "nothing to crawl"),
        ({"images": "download"}, "archive="),
        ({"settings": {"FEED_URI_PARAMS": lambda: None}}, "another process"),
        ({"max_article": 3}, "did you mean 'max_articles'"),
    ],
)
def test_a_wrong_call(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        list(iter_articles(**{"start": "http://127.0.0.1:9/"} | arguments))
