"""Delay the requests to a site that asks for it, without holding up other sites."""

import asyncio
import logging
import re
from collections import OrderedDict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import islice
from time import monotonic
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider, IgnoreRequest
from scrapy.http import Response

from ..extraction.urls import is_web_url, site_of
from ._scrapy_internals import not_counted_as_active, take_queued
from .politeness import CRAWL_DELAY, UNPACED

logger = logging.getLogger(__name__)

DEFAULT_MAX_WAIT = 300.0  # seconds; the setting is `READABLE_MAX_WAIT`

_PAUSE_WITHOUT_HEADER = 1.0  # after a 429 that does not say how long
_YEAR = 365 * 24 * 3600.0
_POLL_SECONDS = 0.1  # while another request to the site is in flight
_WAITING = "readable_waiting"  # meta key: the site for which this request must be held back
_TURN = "readable_turn"  # meta key: the site for which this request has been let through


class WaitTooLong(IgnoreRequest):
    """The site asks for a longer wait than `READABLE_MAX_WAIT`. `reason` is `retry_after` or `crawl_delay`."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class _PausedWhileQueued(Exception):
    """The request was already in the downloader's queue when its site asked for a pause."""


@dataclass(slots=True)
class _SitePace:
    last_answer: float = float("-inf")
    paused_until: float = 0.0
    paused_for: float = 0.0  # in all, since its last ordinary answer
    delay: float = 0.0
    in_flight: Request | None = None  # with a delay, one request at a time
    waiting: deque[Request] = field(default_factory=deque)
    timer: asyncio.TimerHandle | None = None

    def wait(self) -> float:
        seconds = max(self.paused_until, self.last_answer + self.delay) - monotonic()
        return max(seconds, _POLL_SECONDS) if self.in_flight else seconds


class PacingMiddleware:
    """Honours `Crawl-delay`, a source's `delay` and `Retry-After`. It must come last, next to the downloader.

    It keeps its own timers, since AutoThrottle and jitter lower a download slot's delay and idle slots are discarded.
    A request that must wait leaves the downloader, where it would count against `CONCURRENT_REQUESTS`, and is
    scheduled again when its time comes.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._max_wait = crawler.settings.getfloat("READABLE_MAX_WAIT", DEFAULT_MAX_WAIT)
        self._sites: OrderedDict[str, _SitePace] = OrderedDict()  # least recently used first

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls(crawler)
        crawler.signals.connect(middleware._hold_back, signals.request_scheduled)
        crawler.signals.connect(middleware._apply_retry_after, signals.response_downloaded)
        crawler.signals.connect(middleware._stay_open, signals.spider_idle)
        crawler.signals.connect(middleware._stop_timers, signals.spider_closed)
        return middleware

    async def process_request(self, request: Request) -> Request | None:
        if not is_web_url(request.url) or request.meta.get(UNPACED):
            return None
        name = site_of(request.url)
        site = self._site(name)
        site.delay = max(site.delay, self._delay_for(request))
        # A request from `engine.download_async()` comes straight back, without passing the scheduler.
        must_wait_here = request.meta.pop(_WAITING, None)
        while (wait := site.wait()) > 0:
            if self._waits_too_long(site):
                raise WaitTooLong("retry_after", f"the site asked to be left alone for {site.paused_for:,.0f} seconds")
            if not must_wait_here:
                return _marked_as_waiting(request, name)
            await self._wait_here(request, min(wait, 1))
        request.meta[_TURN] = name
        site.in_flight = request if site.delay else None
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        self._end_turn(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        self._end_turn(request)
        return _marked_as_waiting(request, site_of(request.url)) if isinstance(exception, _PausedWhileQueued) else None

    def _delay_for(self, request: Request) -> float:
        asked: float = request.meta.get(CRAWL_DELAY, 0.0)
        if asked > self._max_wait:
            detail = f"robots.txt asks for {asked:,.0f} seconds between requests, more than READABLE_MAX_WAIT"
            raise WaitTooLong("crawl_delay", detail)
        source = request.meta.get("readable_source")
        return max(asked, source.delay if source and source.delay and site_of(request.url) == source.site else 0.0)

    def _waits_too_long(self, site: _SitePace) -> bool:
        return site.paused_for > self._max_wait and site.paused_until > monotonic()

    def _site(self, name: str) -> _SitePace:
        if name not in self._sites:
            self._forget_idle_sites()
            self._sites[name] = _SitePace()
        self._sites.move_to_end(name)
        return self._sites[name]

    def _forget_idle_sites(self) -> None:
        for name, site in list(islice(self._sites.items(), 2)):  # checking two for each new site bounds the table
            if site.waiting or site.wait() > 0 or site.last_answer + self._max_wait > monotonic():
                self._sites.move_to_end(name)
            else:
                del self._sites[name]

    def _end_turn(self, request: Request) -> None:
        if name := request.meta.pop(_TURN, None):
            site = self._site(name)
            site.last_answer = monotonic()
            if site.in_flight is request:
                site.in_flight = None
            self._set_timer(site, site.wait())

    async def _wait_here(self, request: Request, seconds: float) -> None:
        if not self._crawler.crawling:
            raise IgnoreRequest("the crawl is stopping")
        with not_counted_as_active(self._crawler.engine.downloader, request):
            await asyncio.sleep(seconds)

    def _hold_back(self, request: Request) -> None:
        if name := request.meta.pop(_WAITING, None):
            site = self._site(name)
            site.waiting.append(request)
            self._set_timer(site, site.wait())
            raise IgnoreRequest  # here it only keeps the request from the scheduler; no errback is called

    def _set_timer(self, site: _SitePace, seconds: float) -> None:
        if site.timer:
            site.timer.cancel()
        seconds = 0 if self._waits_too_long(site) else seconds  # they are refused at once
        site.timer = asyncio.get_running_loop().call_later(seconds, self._release, site) if site.waiting else None

    def _release(self, site: _SitePace) -> None:
        one_by_one = site.delay > 0 and not self._waits_too_long(site)
        if not (one_by_one and site.in_flight):
            for _ in range(1 if one_by_one else len(site.waiting)):
                self._crawler.engine.crawl(site.waiting.popleft())
        # In case that request is dropped on its way, and so never ends its turn.
        self._set_timer(site, max(site.delay, _POLL_SECONDS))

    def _apply_retry_after(self, request: Request, response: Response) -> None:
        """Called before the downloader starts the next request of its queue."""
        if not (name := request.meta.get(_TURN)):
            return
        site, now = self._site(name), monotonic()
        seconds = retry_after(response)
        if seconds is None:
            if site.paused_until <= now:
                site.paused_for = 0.0
            return
        site.paused_for += max(0.0, now + seconds - max(site.paused_until, now))
        site.paused_until = max(site.paused_until, now + seconds)
        if self._waits_too_long(site):
            request.meta["dont_retry"] = True
        logger.info("%s asks for a pause of %.0f s", name, seconds, extra={"spider": self._crawler.spider})
        self._crawler.stats.inc_value("pacing/retry_after")
        downloader, slot_key = self._crawler.engine.downloader, request.meta["download_slot"]
        for download in take_queued(downloader, slot_key, lambda queued: queued.meta.get(_TURN) == name):
            download.errback(_PausedWhileQueued())

    def _stay_open(self) -> None:
        if any(site.waiting for site in self._sites.values()):
            raise DontCloseSpider

    def _stop_timers(self) -> None:
        for site in self._sites.values():
            site.waiting.clear()
            self._set_timer(site, 0)


def retry_after(response: Response) -> float | None:
    """The seconds that a 429 or 503 asks for, as a number or as a date (RFC 9110, section 10.2.3)."""
    if response.status not in (429, 503):
        return None
    written = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", written):
        return min(float(written), _YEAR)
    if until := _http_date(written):
        # By the server's own clock, which may be wrong.
        now = _http_date((response.headers.get("Date") or b"").decode("latin-1")) or datetime.now(UTC)
        return max(0.0, (until - now).total_seconds())
    return _PAUSE_WITHOUT_HEADER if response.status == 429 else None


def _http_date(written: str) -> datetime | None:
    with suppress(ValueError, OverflowError, IndexError):
        when = parsedate_to_datetime(written)
        return when if when.tzinfo else when.replace(tzinfo=UTC)
    return None


def _marked_as_waiting(request: Request, site: str) -> Request:
    return request.replace(meta=request.meta | {_WAITING: site}, dont_filter=True)
