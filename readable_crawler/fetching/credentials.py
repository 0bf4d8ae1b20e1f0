"""Headers, logins and proxies, and which URLs a secret may be sent to."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from ..extraction.urls import is_web_url, site_of


@dataclass(frozen=True, slots=True)
class Proxy:
    url: str
    authorization: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class SiteHeaders:
    """Headers that may hold secrets, and are therefore sent only to the site of `home`."""

    home: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    def for_url(self, url: str) -> Mapping[str, str]:
        return self.headers if self.headers and may_receive_secrets(self.home, url) else {}


def may_receive_secrets(home: str, url: str) -> bool:
    """Whether the secrets meant for `home` may be sent to `url`: it is on the same site, and no less encrypted."""
    downgraded = home.startswith("https:") and not url.startswith("https:")
    return not downgraded and is_web_url(url) and site_of(url) == site_of(home)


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
