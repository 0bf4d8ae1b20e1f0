"""The downloader of our spiders, and the middlewares that decide which redirects they follow."""

from typing import Any

from scrapy import Request, Spider
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.redirect import RedirectMiddleware
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.defer import CancelledError, Deferred, fail

from ..fetching.page import FetchedPage
from ..fetching.redirects import refresh_target
from ._failures import RedirectRefusedError
from ._scrapy_internals import clear_queues
from ._sources import redact

__all__ = ["OnSiteRedirectMiddleware", "RefreshMiddleware", "StoppableDownloader"]

_REFRESH_HEADERS = ("refresh", "content-type")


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
    """Stops a redirect that leaves the crawl's bounds, before its target is requested.

    `meta["readable_refusal"]` is a function that gives the reason for refusing a URL, or None to allow it.
    """

    def process_request(self, request: Request) -> None:
        if "redirect_urls" in request.meta:
            self.check(request, request.url)

    def check(self, request: Request, url: str) -> None:
        if (refusal := request.meta.get("readable_refusal")) and (reason := refusal(redact(url))):
            raise RedirectRefusedError(reason, url)


class RefreshMiddleware(RedirectMiddleware):
    """Replaces Scrapy's `MetaRefreshMiddleware`, which reads only a page's first 4 kB and no `Refresh` header, and
    which also follows the refresh of an error page or of a page that reloads itself.
    """

    enabled_setting = "METAREFRESH_ENABLED"

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        headers = {name: (response.headers.get(name) or b"").decode(errors="replace") for name in _REFRESH_HEADERS}
        page = FetchedPage(response.url, response.status, headers, response.body)
        if target := refresh_target(page, self.crawler.settings.getfloat("METAREFRESH_MAXDELAY")):
            redirect = response.replace(status=303, headers={"Location": target})
            if isinstance(redirected := super().process_response(request, redirect), Request):
                return redirected
        return response
