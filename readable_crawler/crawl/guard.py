"""Keeps a crawl of a public site away from private addresses."""

import logging
from collections.abc import Sequence
from typing import Any, Self
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.datatypes import LocalCache
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.defer import Deferred
from w3lib.url import safe_url_string

from ..fetching.addresses import AddressGuard, AddressPolicy, default_policy
from ..fetching.credentials import environment_proxy
from ..fetching.errors import AddressRefusedError

logger = logging.getLogger(__name__)

_MAX_CACHED_HOSTS = 100_000


class AddressGuardMiddleware:
    """Refuses a request for a private address, unless its source starts at one. Each redirect passes through it.

    It leaves the addresses that it admitted in `meta["readable_addresses"]`, and `RenderingDownloadHandler` connects
    to those, so no second look-up can give another answer.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self.policy = AddressPolicy(look_up=_look_up)
        self._guards: LocalCache[str, AddressGuard] = LocalCache(_MAX_CACHED_HOSTS)
        self._unresolved: LocalCache[str, bool] = LocalCache(_MAX_CACHED_HOSTS)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if crawler.settings.getbool("READABLE_ALLOW_PRIVATE") or default_policy().private == "allow":
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if not (host := urlparse_cached(request).hostname):
            return
        # Where only a proxy can resolve names, each look-up of ours may take its whole time limit to fail.
        if host in self._unresolved and _is_proxied(request):
            request.meta["readable_addresses"] = ()
            return
        try:
            request.meta["readable_addresses"] = addresses = await self.guard_for(request).admit(host)
        except AddressRefusedError as error:
            assert self._crawler.stats is not None
            self._crawler.stats.inc_value("readable/address_refused")
            logger.debug("Refused %s: %s", request, error)
            raise
        if not addresses:
            self._unresolved[host] = True

    def guard_for(self, request: Request) -> AddressGuard:
        start = _start_of(request)
        if start not in self._guards:
            self._guards[start] = AddressGuard(self.policy, urlsplit(safe_url_string(start)).hostname or "")
        return self._guards[start]


def _start_of(request: Request) -> str:
    """The source's URL. Another spider has no sources, so there it is the page that led to this request."""
    if source := request.meta.get("readable_source"):
        return str(source.url)
    if referer := request.headers.get("Referer"):
        return referer.decode("latin-1")
    return str(request.meta.get("redirect_urls", [request.url])[0])


def _is_proxied(request: Request) -> bool:
    source = request.meta.get("readable_source")
    return bool(request.meta.get("proxy") or (source and source.proxy) or environment_proxy(request.url))


async def _look_up(host: str) -> Sequence[str]:
    """Ask Scrapy's resolver, with its cache and its time limit."""
    from twisted.internet import reactor

    answer = _ResolutionReceiver()
    reactor.nameResolver.resolveHostName(answer, host)
    return await maybe_deferred_to_future(answer.complete)


class _ResolutionReceiver:
    """Twisted's `IResolutionReceiver`."""

    def __init__(self) -> None:
        self._addresses: list[str] = []
        self.complete: Deferred[Sequence[str]] = Deferred()

    def resolutionBegan(self, _resolution: object) -> None:
        pass

    def addressResolved(self, address: Any) -> None:
        self._addresses.append(address.host)

    def resolutionComplete(self) -> None:
        self.complete.callback(self._addresses)
