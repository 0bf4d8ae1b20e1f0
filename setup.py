"""pyproject.toml describes the package. This file is for `scrapyd-deploy`, whose egg holds the Scrapy project too."""

import sys

from setuptools import find_packages, setup

if "bdist_egg" in sys.argv:
    setup(
        packages=find_packages(include=["readable_crawler*", "spiders*"]),
        entry_points={"scrapy": ["settings = spiders.settings"]},
    )
else:
    setup(
        packages=find_packages(include=["readable_crawler*"]),
        entry_points={"console_scripts": ["readable-crawler = readable_crawler.cli.main:main"]},
    )
