"""The request to render one page."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ..addresses import AddressGuard, literal_address
from ..credentials import Proxy, SiteHeaders


@dataclass(frozen=True, kw_only=True, slots=True)
class RenderJob:
    url: str
    guard: AddressGuard
    timeout: float
    user_agent: str
    language: str | None
    site_headers: SiteHeaders
    wait_for: str | None = None
    must_appear: bool = False  # a site rule's `wait_for` is only a hint, since the site's other pages lack it
    cookies: Mapping[str, str] = field(default_factory=dict, repr=False)
    proxy: Proxy | None = None
    verify_tls: bool = True
    # Called before the page goes on to another URL, by redirect or by script. It raises to stop that.
    check_navigation: Callable[[str], Awaitable[None]] | None = None

    @property
    def hosts(self) -> tuple[str, ...]:
        """The host name without `www.`, and with it."""
        host = (urlsplit(self.url).hostname or "").removeprefix("www.")
        return (host,) if literal_address(host) else (host, f"www.{host}")
