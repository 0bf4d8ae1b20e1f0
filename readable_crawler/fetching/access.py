"""What a request carries beside its URL, and the page that comes back."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from ..extraction.urls import site_of


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str  # after redirects
    status: int
    content_type: str | None
    body: bytes


@dataclass(frozen=True, slots=True)
class Proxy:
    url: str
    authorization: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class SiteHeaders:
    """Headers that may hold secrets, and so go to the site of `home` alone."""

    home: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    def for_url(self, url: str) -> Mapping[str, str]:
        downgraded = self.home.startswith("https:") and not url.startswith("https:")
        return self.headers if self.headers and not downgraded and site_of(url) == site_of(self.home) else {}


def split_credentials(url: str) -> tuple[str, str | None]:
    """The URL without its user and password, and the value of the header that carries them instead."""
    parts = urlsplit(url)
    if parts.username is None:
        return url, None
    token = b64encode(f"{unquote(parts.username)}:{unquote(parts.password or '')}".encode()).decode()
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), f"Basic {token}"


def environment_proxy(url: str) -> Proxy | None:
    """The proxy that `http_proxy`, `https_proxy` and `no_proxy` name for a URL, as in a crawl."""
    parts = urlsplit(url)
    address = getproxies().get(parts.scheme)
    if not address or proxy_bypass(parts.netloc):
        return None
    return Proxy(*split_credentials(address if "://" in address else f"http://{address}"))
