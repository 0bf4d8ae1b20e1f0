"""Run the real commands, each in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
NO_DELAYS = ["-s", "AUTOTHROTTLE_ENABLED=false", "-s", "DOWNLOAD_DELAY=0"]


def environment(**extra):
    return os.environ | {"PYTHONPATH": str(PROJECT), "AWS_EC2_METADATA_DISABLED": "true"} | extra


def crawl_command(*args, spider="news", polite=False, **arguments):
    """`scrapy crawl`, with keywords as `-a` arguments. Run it with `crawl_environment()`."""
    named = [part for name, value in arguments.items() for part in ("-a", f"{name}={value}")]
    return [sys.executable, "-m", "scrapy", "crawl", spider, *([] if polite else NO_DELAYS), *named, *map(str, args)]


def crawl_environment(**extra):
    return environment(SCRAPY_SETTINGS_MODULE="spiders.settings", **extra)


def crawl(folder, *args, env=None, **arguments):
    return _run(crawl_command(*args, **arguments), cwd=folder, env=crawl_environment(**env or {}))


def cli(folder, *args, env=None, **options):
    command = [sys.executable, "-m", "readable_crawler", *map(str, args)]
    return _run(command, cwd=folder, env=environment(**env or {}), **options)


def records(path):
    with Path(path).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _run(command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180, **options)
