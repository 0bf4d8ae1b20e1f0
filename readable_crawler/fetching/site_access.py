"""The headers, cookies and proxy of one `extract_from_url()` call, under the crawl's rules for secrets."""

from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request

from .cookies import CookieFile, parse_cookie_header
from .credentials import Proxy, SiteHeaders, environment_proxy, may_receive_secrets, split_credentials
from .options import DynamicOptions, proxy_url
from .page import FetchedPage
from .secrets import PLACEHOLDER, Redactor, fill, read_secrets
from .user_agent import USER_AGENT


class SiteAccess:
    """Headers and cookies go only to the site of `home`. The proxy and a plain User-Agent apply to every request."""

    def __init__(self, home: str, authorization: str | None, options: DynamicOptions) -> None:
        self.home = home
        written = {name.title(): value for name, value in (options.headers or {}).items()}
        secrets = read_secrets(" ".join(written.values()), {})
        self._redactor = Redactor(secrets)
        self.user_agent = USER_AGENT
        if not PLACEHOLDER.search(written.get("User-Agent", "")):
            self.user_agent = written.pop("User-Agent", USER_AGENT)
        headers = {name: fill(value, secrets).strip() for name, value in written.items()}
        if authorization:
            headers.setdefault("Authorization", authorization)
        self._cookie_header = headers.pop("Cookie", None)
        self.headers = SiteHeaders(home, headers)
        self._proxy = Proxy(*split_credentials(proxy_url(options.proxy))) if options.proxy else None
        # A jar would also send a site's cookies to its other ports and subdomains, so a login has a jar of its own.
        self._shared_jar = CookieJar()
        self._own_jar = CookieJar() if options.cookies or self._cookie_header else self._shared_jar
        if options.cookies:
            for cookie in CookieFile(Path(options.cookies).expanduser()).for_host(urlsplit(home).hostname or ""):
                self._own_jar.set_cookie(cookie)

    def proxy_for(self, url: str) -> Proxy | None:
        return self._proxy or environment_proxy(url)

    def jar_for(self, url: str) -> CookieJar:
        return self._own_jar if may_receive_secrets(self.home, url) else self._shared_jar

    def cookie_header(self, url: str) -> str | None:
        if self._cookie_header and may_receive_secrets(self.home, url):
            return self._cookie_header
        request = Request(url)
        self.jar_for(url).add_cookie_header(request)
        return request.get_header("Cookie")

    def browser_cookies(self, url: str) -> dict[str, str]:
        return parse_cookie_header(self.cookie_header(url) or "")

    def redacted(self, page: FetchedPage) -> FetchedPage:
        """The page with `${NAME}` wherever the site has echoed a secret."""
        redactor = self._redactor
        if not redactor:
            return page
        headers = {name: redactor.in_body(value.encode()).decode() for name, value in page.headers.items()}
        return FetchedPage(redactor.in_url(page.url), page.status, headers, redactor.in_body(page.body))
