"""Read a `cookies.txt`, as browser extensions and curl write it."""

import re
from http.cookiejar import Cookie
from pathlib import Path

from ...extraction.errors import UsageError
from .files import read_text

# `MozillaCookieJar` refuses a file without its first comment, and quotes a bad line, secret and all, in its error.
_COOKIE = re.compile(
    r"(?:#HttpOnly_)?(?P<domain>[^\s#]+)\s+(?P<subdomains>true|false)\s+(?P<path>/\S*)\s+(?P<secure>true|false)"
    r"(?:\s+(?P<expires>-?\d{1,20})(?:\.\d+)?\s+|\t\t)(?P<name>[^\s=]+)(?:\s+(?P<value>\S[^\t]*))?",
    re.IGNORECASE,
)


def read_cookies(path: Path) -> list[Cookie]:
    cookies = []
    for number, line in enumerate(map(str.strip, read_text(path, "cookies").split("\n")), 1):
        if fields := _COOKIE.fullmatch(line):
            cookies.append(_cookie(fields))
        elif line and not line.startswith("#"):
            raise UsageError(f"line {number} of {path} is not a cookie in the Netscape cookies.txt format")
    if not cookies:
        raise UsageError(f"{path} holds no cookie")
    return cookies


def cookies_for(host: str, cookies: list[Cookie]) -> tuple[Cookie, ...]:
    """Those of a browser's cookies that it would send to `host`, with or without `www.`."""
    bare = host.removeprefix("www.")
    return tuple(
        cookie
        for cookie in cookies
        if cookie.domain.lstrip(".").removeprefix("www.") in (bare, f"{bare}.local")
        or (cookie.domain_specified and bare.endswith(cookie.domain))
    )


def _cookie(fields: re.Match[str]) -> Cookie:
    host = re.sub(r":\d+$", "", fields["domain"].lower().lstrip("."))
    is_name = "." in host and not host[-1].isdigit()
    subdomains = is_name and (fields["domain"].startswith(".") or fields["subdomains"].lower() == "true")
    expires = int(fields["expires"] or 0)
    return Cookie(
        version=0,
        name=fields["name"],
        value=fields["value"] or "",
        port=None,
        port_specified=False,
        # `http.cookiejar` knows a host without a dot as `host.local`.
        domain=f".{host}" if subdomains else host if "." in host else f"{host}.local",
        domain_specified=subdomains,
        domain_initial_dot=subdomains,
        path=fields["path"],
        path_specified=True,
        secure=fields["secure"].lower() == "true",
        expires=expires if expires > 0 else None,
        discard=False,
        comment=None,
        comment_url=None,
        rest={},
    )
