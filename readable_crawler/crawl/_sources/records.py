"""A crawl's arguments, once they are checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http.cookiejar import Cookie
from pathlib import Path
from typing import Literal

from ...extraction.options import ExtractOptions
from ...extraction.urls import is_web_url, site_of

DEFAULT_MAX_ARTICLES = 1_000


@dataclass(frozen=True, kw_only=True, slots=True)
class RunArguments:
    """What holds for the whole run."""

    archive: Path | None = None
    deadline: timedelta | None = None
    report: str | None = None
    shard: str | None = None
    cdp: str | None = field(default=None, repr=False)  # a hosted browser's address holds its key
    options: ExtractOptions = field(default_factory=lambda: ExtractOptions(markdown=True))


@dataclass(frozen=True, kw_only=True, slots=True, eq=False)
class Source:
    """One place to start from, with its own bounds and its own way in."""

    url: str  # a secret stands in it as `${NAME}`; the access middleware fills that in
    name: str  # for records and reports
    site: str
    depth: int | None = None
    max_articles: int = DEFAULT_MAX_ARTICLES
    since: datetime | None = None
    allow: re.Pattern[str] | None = None
    deny: re.Pattern[str] | None = None
    recheck: timedelta | None = None
    images: Literal["link", "download"] = "link"
    render: Literal["auto", "always", "never"] = "auto"
    options: ExtractOptions = field(default_factory=lambda: ExtractOptions(markdown=True))
    delay: float | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    user_agent: str | None = field(default=None, repr=False)
    proxy: str | None = field(default=None, repr=False)
    cookies: tuple[Cookie, ...] = field(default=(), repr=False)
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)  # by name, those that its site may be told

    def owns(self, url: str) -> bool:
        """Whether `url` may be sent this source's secrets: it is on the very same site, and no less encrypted."""
        downgraded = self.url.startswith("https:") and not url.startswith("https:")
        return not downgraded and is_web_url(url) and site_of(url) == self.site


@dataclass(frozen=True, slots=True)
class Plan:
    run: RunArguments
    sources: list[Source]
    errors: list[str]  # one line for each bad line of the sources file


@dataclass(frozen=True, slots=True)
class WrittenSource:
    """A source as its file gives it, not yet checked."""

    line: int
    url: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    argument_lines: Mapping[str, int] = field(default_factory=dict)  # of those that stand on a line of their own


@dataclass(frozen=True, slots=True)
class BadLine:
    line: int
    cause: str


@dataclass(frozen=True, slots=True)
class SourcesFile:
    lines: list[WrittenSource | BadLine]
    defaults: Mapping[str, object] = field(default_factory=dict)
