"""Resolve and compare URLs: sites, origins, home pages, and the key that is the same for each spelling."""

import re
from urllib.parse import quote, unquote, urljoin, urlsplit

from .domains import public_suffix
from .tracking import TRACKING_PARAMETER

_DEFAULT_PORTS = {"http": 80, "https": 443}
_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid|sid)=[^/]*", re.IGNORECASE)
_ESCAPED_DELIMITER = re.compile(r"(%2[3Ff6B5]|%3[FfDd]|%2b)")
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_HOME_PATH = re.compile(r"(?:(?:^|/)(?:index|default|home)(?:\.\w+)?)?/?", re.IGNORECASE)
_LANGUAGE_FOLDER = re.compile(r"^/[a-z]{2}(?:[-_][a-z]{2})?(?=/|$)", re.IGNORECASE)
_PLAIN_ORIGIN = re.compile(r"https?://[a-z0-9.:-]+(?=/|\Z)")
_PLAIN_PATH = re.compile(r"(?:/[\w%-][\w%.,-]*+)++/?(?:\?[\w%.,=&-]+)?")
_UNSAFE_OR_ESCAPED = re.compile(r"[^!-$&-~]")


def resolve(base: str | None, href: str) -> str | None:
    """`href` made absolute as far as `base` allows; None if it is malformed."""
    if _PLAIN_PATH.fullmatch(href) and (origin := _PLAIN_ORIGIN.match(base or "")):  # most links; `urljoin` is slow
        return origin[0] + href
    try:
        return _CONTROL.sub(lambda match: quote(match[0], errors="replace"), urljoin(base or "", href.strip()))
    except ValueError:
        return None


def is_web_url(url: str) -> bool:
    """Whether this is a well-formed http(s) URL with a host."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        return False
    return parts.scheme in _DEFAULT_PORTS and bool(host) and not re.search(r"[\s<>\\^|\"{}]", host or "")


def origin_of(url: str) -> tuple[str, str, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname or "", parts.port or _DEFAULT_PORTS.get(parts.scheme)


def same_origin(one: str, other: str) -> bool:
    return is_web_url(one) and is_web_url(other) and origin_of(one) == origin_of(other)


def site_of(url: str) -> str:
    """The host of a web URL without `www.`, with its port unless that is the scheme's own."""
    scheme, host, port = origin_of(url)
    host = host.removeprefix("www.").rstrip(".")
    if ":" in host:
        host = f"[{host}]"
    elif not host.isascii():
        host = ".".join(
            part if part.isascii() else "xn--" + part.encode("punycode").decode() for part in host.split(".")
        )
    return host if port == _DEFAULT_PORTS.get(scheme) else f"{host}:{port}"


def within_site(url: str, site: str) -> bool:
    """Whether a web URL is on `site` or one of its subdomains. Those of `github.io` or `gov.uk` have other owners."""
    own = site_of(url)
    if own == site or not own.endswith("." + site):
        return own == site
    return len(public_suffix(own.partition(":")[0])) < len(site.partition(":")[0])


def is_home(url: str, *, any_language: bool = False) -> bool:
    """Whether a URL or a link names a site's home page; with `any_language`, also one such as `/de/`.

    Article ids depend on the answer without `any_language`, so it must not change.
    """
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    path = _LANGUAGE_FOLDER.sub("", parts.path) if any_language else parts.path
    return bool(parts.netloc or parts.path) and not (parts.query or parts.fragment) and bool(_HOME_PATH.fullmatch(path))


def route_of(url: str) -> str:
    """The fragment of a URL or a link if it is a single-page app's route, as in `#/guide` or `#!/guide`; else ""."""
    fragment = url.partition("#")[2]
    return fragment if fragment.startswith(("/", "!/")) else ""


def without_fragment(url: str) -> str:
    """A route stays, since it names a page."""
    return url if route_of(url) else url.partition("#")[0]


def without_tracking(url: str, parameters: re.Pattern[str] = TRACKING_PARAMETER) -> str:
    """The URL to fetch: no tracking parameters, and no fragment unless it is a script's route."""
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if pair and not parameters.fullmatch(pair.split("=")[0])]
    route = route_of(f"#{parts.fragment}")
    return parts._replace(path=_SESSION_IN_PATH.sub("", parts.path), query="&".join(kept), fragment=route).geturl()


def url_key(url: str) -> str:
    """The same for each spelling of one web URL. Ids and the ledger rest on it, so it must not change."""
    parts = urlsplit(without_tracking(url))
    query = "&".join(sorted(_one_spelling(parts.query).split("&")))
    path = _one_spelling(parts.path).rstrip("/")
    return site_of(url) + path + (f"?{query}" if query else "") + (f"#{parts.fragment}" if parts.fragment else "")


def _one_spelling(text: str) -> str:
    if not _UNSAFE_OR_ESCAPED.search(text):
        return text
    # An escaped delimiter differs from the delimiter itself, so those stay escaped.
    return "".join(
        piece.upper()
        if index % 2
        else quote(unquote(piece, errors="surrogateescape"), safe="/&=+:@!$'()*,;[]", errors="surrogateescape")
        for index, piece in enumerate(_ESCAPED_DELIMITER.split(text))
    )
