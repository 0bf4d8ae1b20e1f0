import asyncio
import os
import subprocess
import sys
import time

import psutil
import pytest

from readable_crawler import LimitError, NotHtmlError, extract
from readable_crawler._cores import usable_cores
from readable_crawler._workers import WorkerCrashError, WorkerPool
from tests.support.browsers import alive, wait_until
from tests.support.commands import crawl, environment, records
from tests.support.pages import article, listing


def run_all(pool, *jobs):
    async def gather():
        return await asyncio.gather(*(pool.run(*job) for job in jobs), return_exceptions=True)

    try:
        return asyncio.run(gather())
    finally:
        pool.close()


def test_the_first_jobs_start_no_process():
    pids = run_all(WorkerPool(1, inline_first=2), *[[os.getpid]] * 3)
    assert pids[:2] == [os.getpid()] * 2 and pids[2] != os.getpid()
    assert not psutil.pid_exists(pids[2])


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        (None, {}, 16),
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/jobs/night:1", {"jobs/cpu.max": "200000 100000", "jobs/night:1/cpu.max": "400000 100000"}, 2),
        ("0::/jobs/night", {"jobs/day/cpu.max": "200000 100000"}, 16),
        ("2:cpuset:/\n1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
        ("1:cpu,cpuacct:/box", {"cpu,cpuacct/cpu.cfs_quota_us": "20000", "cpu,cpuacct/cpu.cfs_period_us": "5000"}, 4),
    ],
)
def test_a_cpu_quota_limits_the_usable_cores(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)))
    texts = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (texts | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert usable_cores(tmp_path) == cores


def test_a_job_that_fails_costs_only_itself():
    jobs = [os._exit, 9], [time.sleep, 600], [extract, b"%PDF-"], [int, "x"], [print, "noise"], [lambda: 7], [abs, -1]
    results = run_all(WorkerPool(2, time_limit=5), *jobs)
    assert list(map(type, results[:4])) == [WorkerCrashError, LimitError, NotHtmlError, RuntimeError]
    assert results[4:] == [None, 7, 1]


def test_a_busy_worker_does_not_outlive_its_parent():
    script = """if True:
        import asyncio, os
        from readable_crawler._workers import WorkerPool
        asyncio.run(WorkerPool(1).run(exec, "import os, time; print(os.getpid(), flush=True); time.sleep(600)"))
    """
    with subprocess.Popen([sys.executable, "-c", script], env=environment(), stderr=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stderr.readline()))
        parent.kill()
        assert parent.stderr.read() == b""  # the pipe closes when the worker has gone too
    wait_until(lambda: not alive([worker]))


def test_a_worker_gives_back_the_memory_of_a_large_job():
    # The last block lives on, so freeing the others does not shrink the heap.
    fill = "import sys; sys.last_block = [b'x' * 50_000 for _ in range(2_000)][-1]"
    resident = [eval, "__import__('psutil').Process().memory_info().rss"]
    before, _, full, _, after = run_all(WorkerPool(1), resident, [exec, fill], resident, [len, bytes(2**22)], resident)
    assert full > before + 80e6 and after < before + 20e6


def test_a_crawl_loads_no_web_framework(serve, tmp_path):
    site = serve({"/": article("Light")})
    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0 and "lxml.etree" in result.stderr and "aiohttp" not in result.stderr


BREAKER = """
import os, time
from readable_crawler.sites import SiteExtractor

class Breaker(SiteExtractor):
    hosts = ["127.0.0.1"]

    def content(self, page):
        if page.css("#crash"):
            os._exit(9)
        if page.css("#hang"):
            time.sleep(600)
"""


def test_a_page_that_breaks_its_worker_costs_a_crawl_that_page(serve, tmp_path):
    pages = {
        f"/the-{name}-story": article(name, inside=f"<p id='{name}'>.</p>")
        for name in ("crash", "hang", "fair", "good")
    }
    site = serve({"/": listing(pages), **pages})
    (tmp_path / "breaker.py").write_text(BREAKER)
    settings = ["READABLE_SITE_EXTRACTORS=breaker.Breaker", "READABLE_INLINE_PAGES=0", "READABLE_PAGE_TIME_LIMIT=6"]
    result = crawl(tmp_path, "-o", "out.jsonl", *(f"-s{each}" for each in settings), start=site.url())

    assert result.returncode == 0, result.stderr
    assert sorted(record["title"] for record in records(tmp_path / "out.jsonl")) == ["fair", "good"]
    assert "worker_crashed 1" in result.stderr and "over_limit 1" in result.stderr
