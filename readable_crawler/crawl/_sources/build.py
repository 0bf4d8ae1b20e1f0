"""Make a `Source` from a URL as written and its checked arguments."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from ...extraction.errors import UsageError
from ...extraction.options import OPTION_TYPES, ExtractOptions
from ...extraction.urls import is_web_url, site_of
from ...sites.registry import check_rules
from .arguments import quoted
from .cookies import CookieFile
from .records import Source
from .secrets import fill, known_secrets, read_secrets
from .urls import SourceUrl

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_PLAIN_FIELDS = ("depth", "max_articles", "since", "allow", "deny", "recheck", "images", "render", "delay")


class SourceBuilder:
    """Thousands of sources may share one file of cookies or rules, and each is read once."""

    def __init__(self) -> None:
        self._cookies = cache(CookieFile)
        self._options = cache(_checked_options)

    def check_shared(self, arguments: Mapping[str, Any]) -> ExtractOptions:
        """Refuse arguments with which no source could be built, and give their extraction options."""
        if "cookies" in arguments:
            self._cookies(arguments["cookies"])
        return self._options(**{name: value for name, value in arguments.items() if name in OPTION_TYPES})

    def build(self, address: SourceUrl, arguments: Mapping[str, Any]) -> Source:
        url, login = address.url, address.login
        headers = dict(arguments.get("headers", {}))
        user_agent = headers.pop("User-Agent", None)
        user_agent = arguments.get("user_agent", user_agent)
        secrets = read_secrets(" ".join([url, login, user_agent or "", *headers.values()]), address.secrets)
        headers = {name: _header(name, value, secrets) for name, value in headers.items()}
        if login:
            headers.setdefault("Authorization", _basic_authorization(login, secrets))
        host = urlsplit(url).hostname or ""
        cookies = self._cookies(arguments["cookies"]).for_host(host) if "cookies" in arguments else ()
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


def _checked_options(**named: Any) -> ExtractOptions:
    if "rules" in named:
        named["rules"] = os.fspath(named["rules"].absolute())
        check_rules(named["rules"])
    named["markdown"] = True
    return ExtractOptions(**named)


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
    proxy = fill(written, read_secrets(written, {}))
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    # A password may hold `/` or `#`, so the host is what follows the last `@`.
    scheme, _, rest = proxy.partition("://")
    login, _, host = rest.rpartition("@")
    if not is_web_url(f"{scheme}://{host}"):
        raise UsageError("proxy must be an http or https URL, such as http://proxy.example:3128")
    return f"{scheme}://{quote(login, safe=':%')}@{host}" if login else proxy
