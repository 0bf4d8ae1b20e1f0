"""Turn a Scrapy request, with the headers that the downloader middlewares added, into a `RenderJob`."""

from functools import partial

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.url import add_http_if_no_scheme

from ...fetching.addresses import AddressGuard, AddressPolicy
from ...fetching.browser.job import RenderJob
from ...fetching.cookies import parse_cookie_header
from ...fetching.credentials import Proxy, SiteHeaders
from ...fetching.user_agent import USER_AGENT
from ..downloader import OnSiteRedirectMiddleware
from ..guard import AddressGuardMiddleware
from ..politeness import PoliteRobotsMiddleware

DEFAULT_TIMEOUT = 30

_SET_BY_BROWSER = ("accept", "accept-encoding", "connection", "host", "referer", "if-none-match", "if-modified-since")


def render_job_for(request: Request, crawler: Crawler) -> RenderJob:
    headers = {
        name.decode("latin-1").lower(): b", ".join(values).decode(errors="replace")
        for name, values in request.headers.items()
        if values
    }
    user_agent, language = headers.pop("user-agent", USER_AGENT), headers.pop("accept-language", None)
    cookies = parse_cookie_header(headers.pop("cookie", ""))
    proxy, proxy_authorization = request.meta.get("proxy"), headers.pop("proxy-authorization", None)
    middleware = crawler.get_downloader_middleware(AddressGuardMiddleware)
    return RenderJob(
        url=request.url,
        guard=middleware.guard_for(request) if middleware else AddressGuard(AddressPolicy("allow"), ""),
        timeout=crawler.settings.getfloat("READABLE_RENDER_TIMEOUT", DEFAULT_TIMEOUT),
        user_agent=user_agent,
        language=language,
        site_headers=SiteHeaders(request.url, {n: v for n, v in headers.items() if n not in _SET_BY_BROWSER}),
        wait_for=request.meta.get("readable_wait_for"),
        cookies=cookies,
        proxy=Proxy(add_http_if_no_scheme(proxy), proxy_authorization) if proxy else None,
        verify_tls=crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"),
        check_navigation=partial(_check_navigation, request, crawler),
    )


async def _check_navigation(request: Request, crawler: Crawler, url: str) -> None:
    """A browser follows redirects itself, so the middlewares that would check them are asked from here."""
    if bounds := crawler.get_downloader_middleware(OnSiteRedirectMiddleware):
        bounds.check(request, url)
    robots = crawler.get_downloader_middleware(PoliteRobotsMiddleware)
    if robots and not request.meta.get("dont_obey_robotstxt"):
        await robots.check_browser_redirect(request, url)
