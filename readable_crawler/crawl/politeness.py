"""Download, cache and obey each host's robots.txt."""

import asyncio
import logging
from collections import OrderedDict
from dataclasses import dataclass
from time import monotonic
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http.request import NO_CALLBACK
from scrapy.utils.httpobj import urlparse_cached

from ._robots import RobotsRules, product_token
from ._sources import Source

logger = logging.getLogger(__name__)

CRAWL_DELAY = "readable_crawl_delay"  # meta key, read by `PacingMiddleware`
UNPACED = "readable_unpaced"  # meta key: `PacingMiddleware` must not hold this request back

_RULES_TTL = 24 * 3600  # seconds; section 2.4
_FAILURE_TTL = 60
_MAX_REDIRECTS = 10  # section 2.3.1.2 asks for at least five
_MAX_CACHED_BYTES = 8 * 2**20  # of rules as text, for all hosts together
_BYTES_PER_HOST = 256
_FETCH_PRIORITY = 1000
_INHERITED_META = {"readable_source", "download_slot", UNPACED}


class RobotsRefusal(IgnoreRequest):
    """`reason` is `robots_txt`, `robots_server_error` (a 5xx or a 429), or `unreachable` (`cause` says how)."""

    def __init__(self, reason: str, detail: str, cause: Exception | None = None) -> None:
        super().__init__(detail)
        self.reason = reason
        self.cause = cause


@dataclass(frozen=True, slots=True)
class _RobotsResult:
    """The rules of one robots.txt, or the reason why it could not be read."""

    expires: float
    rules: RobotsRules | None = None
    refusal: RobotsRefusal | None = None

    @property
    def size(self) -> int:
        return _BYTES_PER_HOST + (self.rules.size if self.rules else 0)


class PoliteRobotsMiddleware:
    """Takes the place of Scrapy's, which reads an error page as rules and crawls on when the file is unreachable."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        # With `ROBOTSTXT_OBEY` off it stays on, to say where a site's sitemaps are.
        self._obey = crawler.settings.getbool("ROBOTSTXT_OBEY")
        self._robots_user_agent: str | None = crawler.settings["ROBOTSTXT_USER_AGENT"]
        self._user_agent: str = crawler.settings["USER_AGENT"] or ""
        self._results: OrderedDict[tuple[str, str], _RobotsResult] = OrderedDict()  # least recently used first
        self._downloads: dict[tuple[str, str], asyncio.Task[_RobotsResult]] = {}
        self._cached_bytes = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if not self._obey or request.meta.get("dont_obey_robotstxt") or not request.url.startswith("http"):
            return
        result = await self._result_for(request)
        refusal = result.refusal
        if result.rules and not result.rules.allows(request.url):
            refusal = RobotsRefusal("robots_txt", "forbidden by robots.txt")
        if refusal:
            logger.debug("Not fetching %s: %s", request, refusal, extra={"spider": self._crawler.spider})
            self._crawler.stats.inc_value("robotstxt/forbidden")
            raise RobotsRefusal(refusal.reason, str(refusal), refusal.cause)  # a shared one would gather tracebacks
        request.meta[CRAWL_DELAY] = result.rules.crawl_delay if result.rules else 0.0

    async def check_browser_redirect(self, request: Request, url: str) -> None:
        """Raise `RobotsRefusal` if the page of `request`, which is open in a browser, may not go on to `url`."""
        # That page holds its site's download slot and turn until it is read, so robots.txt must not wait for either.
        meta = {"readable_source": request.meta.get("readable_source"), "download_slot": f"robots {url}", UNPACED: True}
        await self.process_request(Request(url, headers={"User-Agent": request.headers.get("User-Agent")}, meta=meta))

    async def sitemaps(self, url: str, source: Source | None = None) -> list[str]:
        """The sitemaps that the robots.txt of `url`'s host names."""
        headers = {"User-Agent": source.user_agent} if source and source.user_agent else None
        result = await self._result_for(
            Request(url, headers=headers, meta={"readable_source": source} if source else None)
        )
        return list(result.rules.sitemaps) if result.rules else []

    async def _result_for(self, request: Request) -> _RobotsResult:
        parts = urlparse_cached(request)
        sent = (request.headers.get("User-Agent") or b"").decode("latin-1")
        token = product_token(self._robots_user_agent or sent or self._user_agent)
        key = f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}/robots.txt", token
        if (known := self._results.get(key)) and known.expires > monotonic():
            self._results.move_to_end(key)
            return known
        if key not in self._downloads:
            self._downloads[key] = asyncio.create_task(self._download_and_cache(key, request))
        return await asyncio.shield(self._downloads[key])

    async def _download_and_cache(self, key: tuple[str, str], request: Request) -> _RobotsResult:
        try:
            result = await self._download(*key, request)
        finally:
            del self._downloads[key]
        if expired := self._results.pop(key, None):
            self._cached_bytes -= expired.size
        self._results[key] = result
        self._cached_bytes += result.size
        while self._cached_bytes > _MAX_CACHED_BYTES:
            self._cached_bytes -= self._results.popitem(last=False)[1].size
        return result

    async def _download(self, url: str, token: str, wanted: Request) -> _RobotsResult:
        meta = {name: value for name, value in wanted.meta.items() if name in _INHERITED_META}
        meta |= {"dont_obey_robotstxt": True, "allow_offsite": True, "redirect_ttl": _MAX_REDIRECTS}
        self._crawler.stats.inc_value("robotstxt/request_count")
        try:
            response = await self._crawler.engine.download_async(
                Request(url, NO_CALLBACK, meta=meta, priority=_FETCH_PRIORITY)
            )
        except Exception as error:
            if type(error) is IgnoreRequest:  # too many redirects: the file counts as unavailable
                return _RobotsResult(monotonic() + _RULES_TTL)
            detail = f"the site did not answer for robots.txt ({str(error) or type(error).__name__})"
            return _RobotsResult(monotonic() + _FAILURE_TTL, refusal=RobotsRefusal("unreachable", detail, error))
        self._crawler.stats.inc_value(f"robotstxt/response_status_count/{response.status}")
        if response.status >= 500 or response.status == 429:
            detail = f"robots.txt answered HTTP {response.status}, and until it can be read nothing may be fetched"
            return _RobotsResult(monotonic() + _FAILURE_TTL, refusal=RobotsRefusal("robots_server_error", detail))
        rules = RobotsRules(response.body, response.url, token) if response.status < 300 else None
        return _RobotsResult(monotonic() + _RULES_TTL, rules)
