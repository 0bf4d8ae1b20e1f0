"""Normalize the host names in site rules and extractors, and match URLs against them."""

import re
from collections.abc import Container

from ..extraction.errors import UsageError
from ..extraction.urls import is_web_url, origin_of, site_of

_HOST = re.compile(r"(?:https?://)?(?:\*?\.)?(?P<host>[\w.-]+|\[[\da-f:.]+\])(?P<port>:\d+)?/?", re.IGNORECASE)


def read_host(written: str) -> str:
    """One spelling for `Example.com`, `www.example.com`, `*.example.com` and `https://example.com/`."""
    found = _HOST.fullmatch(written.strip())
    if not found or not is_web_url(f"http://{found['host']}{found['port'] or ''}"):
        raise UsageError(f"{written!r} is not a host, such as example.com or example.com:8080")
    return site_of(f"http://{found['host']}") + (found["port"] or "")


def closest_host(url: str | None, hosts: Container[str]) -> str | None:
    """The most specific of `hosts` that covers `url`. A host without a port covers every port."""
    if not url or not is_web_url(url):
        return None
    _, name, port = origin_of(url)
    host = site_of(f"http://[{name}]" if ":" in name else f"http://{name}")
    while host:
        for candidate in (f"{host}:{port}", host):
            if candidate in hosts:
                return candidate
        host = host.partition(".")[2]
    return None
