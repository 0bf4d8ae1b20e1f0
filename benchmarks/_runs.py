"""Run a command, and measure all of its processes."""

import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

PROJECT = Path(__file__).resolve().parents[1]
NO_DELAYS = ["-s", "AUTOTHROTTLE_ENABLED=false", "-s", "DOWNLOAD_DELAY=0"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the summed resident sets


def scrapy_crawl(spider: str, *args: str) -> list[str]:
    quiet = ["-s", "READABLE_PROGRESS=false"]
    # Corpus pages name real hosts, which must not be contacted.
    offline = ["-a", "render=never", "-a", "images=link", "-s", "METAREFRESH_ENABLED=false"]
    return [sys.executable, "-m", "scrapy", "crawl", spider, *quiet, *offline, *args]


def measure(command: list[str], folder: Path, *, ours: bool = True) -> Cost:
    env = os.environ | {"PYTHONPATH": str(PROJECT)} | ({"SCRAPY_SETTINGS_MODULE": "spiders.settings"} if ours else {})
    started, cpu_before, peak = time.monotonic(), _cpu_of_children(), 0
    with psutil.Popen(
        command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stderr=None if ours else subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.25)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} ended with status {process.returncode}")
    return Cost(time.monotonic() - started, _cpu_of_children() - cpu_before, peak / 1e6)


def count_lines(path: Path) -> int:
    with path.open("rb") as lines:
        return sum(1 for _ in lines)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
