"""Read a `cookies.txt`, as browser extensions and curl write it."""

import re
from http.cookiejar import Cookie
from pathlib import Path

from .._text_files import read_text
from ..extraction.errors import UsageError

# `MozillaCookieJar` refuses a file without its first comment, and quotes a bad line, secret and all, in its error.
_START = r"(?:#HttpOnly_)?(?P<domain>[^\s#]+){0}(?P<subdomains>true|false){0}(?P<path>/{1}){0}(?P<secure>true|false)"
_EXPIRES = r"(?P<expires>-?\d{1,20})(?:\.\d+)?"
# With tabs, a name may be empty or hold spaces. An editor or a paste may have turned the tabs into spaces.
_LAYOUTS = [
    re.compile(layout, re.IGNORECASE)
    for layout in (
        _START.format(r"\t", r"[^\t]*") + rf"\t(?:{_EXPIRES})?\t(?P<name>[^\t]*)(?:\t(?P<value>.*))?",
        _START.format(r"\s+", r"\S*") + rf"\s+{_EXPIRES}\s+(?P<name>[^\s=]+)(?:\s+(?P<value>\S[^\t]*))?",
    )
]


class CookieFile:
    """A whole browser's export may hold lines that we cannot read. Each matters only to its own site."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._cookies: list[Cookie] = []
        self._bad_lines: list[tuple[int, str]] = []  # each with its first word, which should be a domain
        for number, line in enumerate(map(str.strip, read_text(path, "cookies").split("\n")), 1):
            if fields := next(filter(None, (layout.fullmatch(line) for layout in _LAYOUTS)), None):
                self._cookies.append(_cookie(fields))
            elif (line := line.removeprefix("#HttpOnly_")) and not line.startswith("#"):
                self._bad_lines.append((number, line.split()[0].lower()))
        if not self._cookies:
            raise self._error(self._bad_lines[0][0]) if self._bad_lines else UsageError(f"{path} holds no cookie")

    def for_host(self, host: str) -> tuple[Cookie, ...]:
        """The cookies that a browser would send to `host`, with or without `www.`."""
        for number, domain in self._bad_lines:
            if _covers(domain, host):
                raise self._error(number)
        return tuple(cookie for cookie in self._cookies if _covers(cookie.domain, host))

    def _error(self, number: int) -> UsageError:
        return UsageError(f"line {number} of {self._path} is not a cookie in the Netscape cookies.txt format")


def parse_cookie_header(header: str) -> dict[str, str]:
    pairs = (pair.strip().partition("=") for pair in header.split(";"))
    return {name: value for name, _, value in pairs if name}


def _covers(domain: str, host: str) -> bool:
    bare = host.removeprefix("www.")
    is_own = domain.lstrip(".").removeprefix("www.") in (bare, f"{bare}.local")
    return is_own or (domain.startswith(".") and bare.endswith(domain))


def _cookie(fields: re.Match[str]) -> Cookie:
    host = re.sub(r":\d+$", "", fields["domain"].lower().lstrip("."))
    is_name = "." in host and not host[-1].isdigit()
    subdomains = is_name and (fields["domain"].startswith(".") or fields["subdomains"].lower() == "true")
    expires = int(fields["expires"] or 0)
    return Cookie(
        version=0,
        # `http.cookiejar` keeps a cookie without a name as a name without a value.
        name=fields["name"] or fields["value"] or "",
        value=fields["value"] or "" if fields["name"] else None,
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
