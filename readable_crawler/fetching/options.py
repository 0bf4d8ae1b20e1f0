"""What a caller can change about fetching and rendering."""

import math
from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import urlsplit

from ..extraction.errors import UsageError
from ..extraction.selectors import compile_selector
from ..extraction.urls import is_web_url

RenderMode = Literal["auto", "always", "never"]


@dataclass(frozen=True, slots=True)
class DynamicOptions:
    """Whether and where `extract_from_url()` renders a page. `timeout` is in seconds, for each page."""

    cdp_endpoint: str | None = None
    render: RenderMode | None = None
    wait_for: str | None = None
    timeout: float = 30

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

    @property
    def mode(self) -> RenderMode:
        return self.render or ("always" if self.cdp_endpoint else "auto")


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
