"""A crawl's arguments, once they are checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http.cookiejar import Cookie
from pathlib import Path
from typing import Literal

from ...extraction.options import ExtractOptions

DEFAULT_MAX_ARTICLES = 1_000
NO_LIMIT = 10**12


@dataclass(frozen=True, kw_only=True, slots=True)
class RunArguments:
    """The arguments that apply to the whole run."""

    archive: Path | None = None
    deadline: timedelta | None = None
    report: str | None = None
    shard: str | None = None
    cdp: str | None = field(default=None, repr=False)  # a hosted browser's address holds its key
    options: ExtractOptions = field(default_factory=lambda: ExtractOptions(markdown=True))
    urls: Path | None = None  # the file for the account


@dataclass(frozen=True, kw_only=True, slots=True, eq=False)
class Source:
    """A start URL with its own limits, options and credentials."""

    url: str  # a secret stands in it as `${NAME}`; the access middleware fills that in
    name: str  # for records and reports
    site: str
    depth: int | None = None
    max_articles: int = DEFAULT_MAX_ARTICLES
    since: datetime | None = None
    until: datetime | None = None
    languages: tuple[str, ...] = ()  # in lower case; none means any
    allow: re.Pattern[str] | None = None
    deny: re.Pattern[str] | None = None
    recheck: timedelta | None = None
    images: Literal["link", "download"] = "link"
    render: Literal["auto", "always", "never"] = "auto"
    options: ExtractOptions = field(default_factory=lambda: ExtractOptions(markdown=True))
    delay: float | None = None
    tags: tuple[str, ...] = ()  # a bookmark's, which its records get
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    user_agent: str | None = field(default=None, repr=False)
    proxy: str | None = field(default=None, repr=False)
    cookies: tuple[Cookie, ...] = field(default=(), repr=False)
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)  # by name; only its own site is sent them
    scope: Literal["articles", "site"] = "articles"


@dataclass(frozen=True, slots=True)
class CrawlPlan:
    run: RunArguments
    sources: list[Source]
    errors: list[str]  # one line for each bad line of the sources file


@dataclass(frozen=True, slots=True)
class SourceEntry:
    """A source as its file gives it, not yet checked."""

    line: int
    url: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    argument_lines: Mapping[str, int] = field(default_factory=dict)  # of those that stand on a line of their own
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BadLine:
    line: int
    cause: str


@dataclass(frozen=True, slots=True)
class SourcesFile:
    lines: list[SourceEntry | BadLine]
    defaults: Mapping[str, object] = field(default_factory=dict)
    other_bookmarks: int = 0  # left out, since they are no web address
