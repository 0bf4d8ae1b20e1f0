"""Make a `Source` from a URL as written and its checked arguments."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from ...extraction._errors import UsageError
from ...extraction._options import OPTION_TYPES, ExtractOptions
from ...extraction._urls import is_web_url, site_of
from ...sites._registry import check_rules
from ._arguments import quoted
from ._cookies import cookies_for, read_cookies
from ._records import Source
from ._secrets import PLACEHOLDER, fill, known_secrets, read_secrets, read_variable, redact

MAX_URL_LENGTH = 8_000

_URL_PARTS = re.compile(r"(?P<scheme>[^:/]*)://(?:(?P<login>[^/?#]*)@)?(?P<host>[^/?#]*)(?P<rest>.*)", re.DOTALL)
_BARE_HOST = re.compile(r"(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::\d+)?(?:[/?]\S*)?")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_PLAIN_FIELDS = ("depth", "max_articles", "since", "allow", "deny", "recheck", "images", "render", "delay")


class SourceBuilder:
    """Thousands of sources may share one file of cookies or rules, and each is read once."""

    def __init__(self) -> None:
        self._cookies = cache(read_cookies)
        self._options = cache(_checked_options)

    def check_shared(self, arguments: Mapping[str, Any]) -> ExtractOptions:
        """Refuse arguments with which no source could be built, and give their extraction options."""
        if "cookies" in arguments:
            self._cookies(arguments["cookies"])
        return self._options(**{name: value for name, value in arguments.items() if name in OPTION_TYPES})

    def build(self, written_url: str, arguments: Mapping[str, Any]) -> Source:
        url, login = split_login(written_url)
        headers = dict(arguments.get("headers", {}))
        user_agent = headers.pop("User-Agent", None)
        user_agent = arguments.get("user_agent", user_agent)
        secrets = read_secrets(" ".join([url, login, user_agent or "", *headers.values()]))
        headers = {name: _header(name, value, secrets) for name, value in headers.items()}
        if login:
            headers.setdefault("Authorization", _basic_authorization(login, secrets))
        jar = self._cookies(arguments["cookies"]) if "cookies" in arguments else []
        cookies = cookies_for(urlsplit(url).hostname or "", jar) if jar else ()
        return Source(
            url=url,
            name=url,
            site=site_of(url),
            options=self.check_shared(arguments),
            headers=headers,
            user_agent=user_agent and _header("User-Agent", user_agent, secrets),
            proxy=_proxy(arguments["proxy"]) if "proxy" in arguments else None,
            cookies=cookies,
            secrets=secrets,
            **{name: arguments[name] for name in _PLAIN_FIELDS if name in arguments},
        )


def split_login(written: str) -> tuple[str, str]:
    """A well-formed URL without its `user:password`, and that. Variables that name the host are no secrets."""
    url = _with_leading_variable(written.strip())
    if parts := _URL_PARTS.fullmatch(url):
        host = PLACEHOLDER.sub(lambda found: read_variable(found[1]), parts["host"])
        scheme = {"feed": "http"}.get(parts["scheme"].lower(), parts["scheme"].lower())
        url = f"{scheme}://{host}{parts['rest']}"
        if "\ufffd" in url:
            raise UsageError(f"{quoted(url)} has letters that are not UTF-8; save the file as UTF-8")
        if len(url) > MAX_URL_LENGTH:
            raise UsageError(f"{quoted(url)} is longer than {MAX_URL_LENGTH:,} characters")
        if is_web_url(url) and url.replace("\u3000", " ").isprintable() and _is_host_name(host):
            return url, parts["login"] or ""
    hint = f"; did you mean https://{written}?" if looks_like_host(written) else ""
    raise UsageError(f"{quoted(redact(written))} is not an http or https URL{hint}")


def looks_like_host(written: str) -> bool:
    return len(written) <= MAX_URL_LENGTH and bool(_BARE_HOST.fullmatch(written))


def _with_leading_variable(written: str) -> str:
    """A URL may begin with a variable that names its site. The site shows in every record, so it is no secret."""
    if not (leading := PLACEHOLDER.match(written)):
        return written
    parts = _URL_PARTS.fullmatch(read_variable(leading[1]))
    if not parts or parts["login"] or parts["rest"].strip("/"):
        raise UsageError(f"{leading[0]} holds more than a site; write the URL out, with ${{NAME}} for its secret part")
    return parts[0] + written[leading.end() :]


def _is_host_name(host: str) -> bool:
    try:
        return bool(host.encode("idna")) and not re.search(r"[,;'()$*%!=&]", host)
    except UnicodeError:
        return False


def _checked_options(**named: Any) -> ExtractOptions:
    if "rules" in named:
        named["rules"] = os.fspath(named["rules"].absolute())
        check_rules(named["rules"])
    return ExtractOptions(**named | {"markdown": True})


def _header(name: str, written: str, secrets: Mapping[str, str]) -> str:
    if not _HEADER_NAME.fullmatch(name):
        raise UsageError(f"{quoted(name)} cannot be the name of a header")
    if not written.isprintable():
        raise UsageError(f"the header {name} holds a line break or another control character")
    return fill(written, secrets).strip()


def _basic_authorization(login: str, secrets: Mapping[str, str]) -> str:
    user, _, password = login.partition(":")
    token = b64encode(":".join(fill(unquote(part), secrets) for part in (user, password)).encode()).decode()
    known_secrets.add(f"Basic {token}", "Basic (hidden)")
    return f"Basic {token}"


def _proxy(written: str) -> str:
    secrets = read_secrets(written)
    proxy = fill(written, secrets)
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    # A password may hold `/` or `#`, so the host is what follows the last `@`.
    scheme, _, rest = proxy.partition("://")
    login, _, host = rest.rpartition("@")
    if not is_web_url(f"{scheme}://{host}"):
        raise UsageError("proxy must be an http or https URL, such as http://proxy.example:3128")
    return f"{scheme}://{quote(login, safe=':%')}@{host}" if login else proxy
