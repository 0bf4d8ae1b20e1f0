"""The downloader of our spiders, and the middleware that keeps them on their site."""

from typing import Any

from scrapy import Request, Spider
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.defer import CancelledError, Deferred, fail

from ..extraction.urls import is_web_url, within_site
from ._failures import OffSiteRedirectError
from ._scrapy_internals import clear_queues

__all__ = ["OnSiteRedirectMiddleware", "StoppableDownloader"]


class StoppableDownloader(Downloader):
    """Can cancel its requests. When a crawl stops, Scrapy's own waits out every delay and time-out."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._unanswered: set[Deferred[Response | Request]] = set()
        self._abandoned = False

    def get_slot_key(self, request: Request) -> str:
        # Two ports of one host are two sites, each with its own pace.
        slot: str = request.meta.get(self.DOWNLOAD_SLOT) or urlparse_cached(request).netloc.rpartition("@")[2].lower()
        return slot

    def fetch(self, request: Request, spider: Spider | None = None) -> Deferred[Response | Request]:
        if self._abandoned:
            return fail(CancelledError())
        answer = super().fetch(request)
        self._unanswered.add(answer)
        return answer.addBoth(self._forget, answer)

    def _abandon(self) -> None:
        self._abandoned = True
        clear_queues(self)
        for answer in list(self._unanswered):
            answer.cancel()

    def _forget(self, result: Any, answer: Deferred[Response | Request]) -> Any:
        self._unanswered.discard(answer)
        return result


class OnSiteRedirectMiddleware:
    """Refuses a redirect out of the sites in `meta["readable_sites"]`, before the other host is contacted."""

    def process_request(self, request: Request) -> None:
        if "redirect_urls" in request.meta:
            _refuse_off_site(request, request.url)

    def process_response(self, request: Request, response: Response) -> Response:
        if "playwright" in response.flags:  # a browser follows redirects itself
            _refuse_off_site(request, response.url)
        return response


def _refuse_off_site(request: Request, url: str) -> None:
    sites = request.meta.get("readable_sites")
    if sites and not (is_web_url(url) and any(within_site(url, site) for site in sites)):
        raise OffSiteRedirectError(f"it redirects to {url}")
