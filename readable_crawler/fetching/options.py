"""What a caller can change about fetching and rendering."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, get_args
from urllib.parse import quote, urlsplit

from ..extraction.errors import UsageError
from ..extraction.selectors import compile_selector
from ..extraction.urls import is_web_url
from .secrets import PLACEHOLDER, fill, read_secrets

RenderMode = Literal["auto", "always", "never"]

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


@dataclass(frozen=True, slots=True)
class DynamicOptions:
    """How `extract_from_url()` fetches and renders a page. `timeout` is in seconds, for each page.

    `headers`, and the `cookies` of a cookies.txt file, are sent only to the URL's own site.
    """

    cdp_endpoint: str | None = None
    render: RenderMode | None = None
    wait_for: str | None = None
    timeout: float = 30
    headers: Mapping[str, str] | None = field(default=None, repr=False, hash=False)
    cookies: str | PathLike[str] | None = None
    proxy: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.cdp_endpoint is not None:
            normalize_endpoint(self.cdp_endpoint)
        if self.render is not None and self.render not in get_args(RenderMode):
            raise UsageError(f"render must be auto, always or never, not {self.render!r}")
        if self.wait_for is not None:
            if not isinstance(self.wait_for, str):
                raise UsageError(f"wait_for must be a CSS or XPath selector, not {self.wait_for!r}")
            compile_selector(self.wait_for)
        is_number = isinstance(self.timeout, int | float) and not isinstance(self.timeout, bool)
        if not (is_number and 0 < self.timeout < math.inf):
            raise UsageError(f"timeout must be a number of seconds above 0, not {self.timeout!r}")
        self._check_access()

    def _check_access(self) -> None:
        """No message here quotes a value, which may be secret."""
        headers = {} if self.headers is None else self.headers
        if not isinstance(headers, Mapping) or not all(isinstance(each, str) for each in (*headers, *headers.values())):
            raise UsageError("headers must map names to values, both as text")
        for name, value in headers.items():
            check_header(name, value)
        if not isinstance(self.cookies, str | PathLike | None):
            raise UsageError(
                'cookies must be the path of a cookies.txt; give single cookies as headers={"Cookie": ...}'
            )
        if not isinstance(self.proxy, str | None):
            raise UsageError("proxy must be a URL, as text")
        if self.proxy is not None and not PLACEHOLDER.search(self.proxy):
            proxy_url(self.proxy)

    @property
    def mode(self) -> RenderMode:
        return self.render or ("always" if self.cdp_endpoint else "auto")


def check_header(name: str, value: str) -> None:
    if not _HEADER_NAME.fullmatch(name):
        shown = re.sub(r"(?s):.+", ":...", name)[:120]  # what follows a colon is probably a value
        raise UsageError(f"{shown!r} cannot be the name of a header")
    if not value.isprintable():
        raise UsageError(f"the header {name} holds a line break or another control character")


def proxy_url(written: str) -> str:
    """A proxy's URL with its `${NAME}`s filled in, a scheme, and an escaped login."""
    proxy = fill(written, read_secrets(written, {}))
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    # A password may hold `/` or `#`, so the host is what follows the last `@`.
    scheme, _, rest = proxy.partition("://")
    login, _, host = rest.rpartition("@")
    if not is_web_url(f"{scheme}://{host}"):
        raise UsageError("proxy must be an http or https URL, such as http://proxy.example:3128")
    return f"{scheme}://{quote(login, safe=':%')}@{host}" if login else proxy


def normalize_endpoint(address: str) -> str:
    """A CDP address in the form that Playwright needs. Without a path, only http:// works with every browser."""
    if isinstance(address, str):
        text = address.strip()
        scheme, rest = text.split("://", 1) if "://" in text else ("", text)
        scheme = scheme.lower()
        if scheme in ("", "http", "https", "ws", "wss") and is_web_url(f"http://{rest}"):
            parts = urlsplit(f"http://{rest}")
            if scheme == "ws" and not parts.path.strip("/") and not parts.query:
                return f"http://{parts.netloc}"
            if scheme:
                return f"{scheme}://{rest}"
            if parts.port:
                return f"ws://{rest}" if parts.path.startswith("/devtools/") else f"http://{rest}"
    raise UsageError("the CDP endpoint must be HOST:PORT, http://HOST:PORT or ws://HOST:PORT/devtools/browser/ID")
