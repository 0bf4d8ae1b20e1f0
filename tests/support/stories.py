"""Numbered stories, one a day, for tests of what a crawl finds."""

import hashlib
from datetime import date, timedelta

from tests.support.commands import records
from tests.support.pages import article
from tests.support.site import Reply


def day(number):
    return (date(2026, 1, 1) + timedelta(number)).isoformat()


def path(number):
    return f"/news/story-number-{number}"


def stories(numbers):
    return {path(n): article(f"Story {n}", published=day(n)) for n in numbers}


def stored(file):
    return sorted(int(record["title"].split()[1]) for record in records(file))


def tagged(body):
    """Answers 304 to its own ETag."""
    tag = f'"{hashlib.sha256(body.encode()).hexdigest()}"'
    return lambda handler: (
        Reply(status=304) if handler.headers["If-None-Match"] == tag else Reply(body, headers={"ETag": tag})
    )
