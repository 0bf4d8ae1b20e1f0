"""Parse a robots.txt for one User-Agent, following RFC 9309."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from protego import Protego

from ..extraction.urls import is_web_url, resolve

MAX_ROBOTS_BYTES = 512 * 2**10  # section 2.5 asks for at least 500 KiB

_RECORD = re.compile(r"\s*([a-z]+(?:[- ]?(?:agent|delay))?)\s*[:\s](.*)", re.IGNORECASE)
_PRODUCT_TOKEN = re.compile(r"[\w-]+")
_BROWSER_LIKE = re.compile(r"compatible; *([\w-]+)", re.IGNORECASE)
_RULES = {"allow": "Allow", "disallow": "Disallow", "crawldelay": "Crawl-delay"}


@dataclass(slots=True)
class _Group:
    agents: set[str] = field(default_factory=set)
    rules: list[str] = field(default_factory=list)


def product_token(user_agent: str) -> str:
    """`name` of `name/1.0 (+https://...)`, or of `Mozilla/5.0 (compatible; name/1.0)`."""
    if named := _BROWSER_LIKE.search(user_agent):
        return named[1].lower()
    first = _PRODUCT_TOKEN.match(user_agent.strip())
    return first[0].lower() if first else "*"


class RobotsRules:
    """Protego matches the paths. The group is chosen here: Protego would take `read` to name `readable-crawler`."""

    def __init__(self, body: bytes, url: str, token: str) -> None:
        records = list(_records(body))
        groups = _groups(records)
        own = [group for group in groups if token in group.agents] or [each for each in groups if "*" in each.agents]
        text = "\n".join(["User-agent: *", *(rule for group in own for rule in group.rules)])
        self._parser = Protego.parse(text)
        self.crawl_delay: float = self._parser.crawl_delay(token) or 0.0
        named = (resolve(url, value) for name, value in records if name == "sitemap" and value)
        self.sitemaps = [each for each in dict.fromkeys(named) if each and is_web_url(each)]
        self.size = len(text) + sum(map(len, self.sitemaps))

    def allows(self, url: str) -> bool:
        return bool(self._parser.can_fetch(url, "*"))


def _records(body: bytes) -> Iterator[tuple[str, str]]:
    lines = body[:MAX_ROBOTS_BYTES].splitlines()
    if len(body) > MAX_ROBOTS_BYTES:
        lines.pop()  # cut short, a rule would cover more than it says
    for line in lines:
        if record := _RECORD.match(line.decode("utf-8-sig", "replace").partition("#")[0]):
            yield re.sub("[- ]", "", record[1].lower()), " ".join(record[2].split())


def _groups(records: list[tuple[str, str]]) -> list[_Group]:
    groups = [_Group()]  # rules before the first `User-agent` are nobody's
    for name, value in records:
        if name == "useragent":
            if groups[-1].rules:
                groups.append(_Group())
            if token := re.match(r"\*(?!\S)|[\w-]+", value):
                groups[-1].agents.add(token[0].lower())
        elif name in _RULES:
            groups[-1].rules.append(f"{_RULES[name]}: {value}")
    return groups
