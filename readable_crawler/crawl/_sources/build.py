"""Make a `Source` from a URL as written and its checked arguments."""

import os
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import unquote, urlsplit

from ...extraction.errors import UsageError
from ...extraction.options import OPTION_TYPES, ExtractOptions
from ...extraction.urls import site_of
from ...fetching.cookies import CookieFile
from ...fetching.options import check_header, proxy_url
from ...fetching.secrets import fill, known_secrets, read_secrets
from ...sites.registry import check_rules
from .records import NO_LIMIT, Source
from .urls import SourceUrl

_PLAIN_FIELDS = (
    "scope",
    "depth",
    "max_articles",
    "since",
    "until",
    "languages",
    "allow",
    "deny",
    "recheck",
    "images",
    "render",
    "delay",
    "tags",
)


class SourceBuilder:
    """Thousands of sources may share one file of cookies or rules, and each is read once."""

    def __init__(self) -> None:
        self._cookies = cache(CookieFile)
        self._options = cache(_checked_options)

    def check_shared(self, arguments: Mapping[str, Any]) -> ExtractOptions:
        """Refuse arguments with which no source could be built, and give their extraction options."""
        if "cookies" in arguments:
            self._cookies(arguments["cookies"])
        if "since" in arguments and "until" in arguments and arguments["until"] < arguments["since"]:
            raise UsageError("until is before since, so no article could be kept")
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
        if arguments.get("scope") == "site":
            arguments = {"max_articles": NO_LIMIT, **arguments}
        return Source(
            url=url,
            name=url,
            site=site_of(url),
            options=self.check_shared(arguments),
            headers=headers,
            user_agent=user_agent and _header("User-Agent", user_agent, secrets),
            proxy=proxy_url(arguments["proxy"]) if "proxy" in arguments else None,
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
    check_header(name, written)
    return fill(written, secrets).strip()


def _basic_authorization(login: str, secrets: Mapping[str, str]) -> str:
    user, _, password = login.partition(":")
    token = b64encode(":".join(fill(unquote(part), secrets) for part in (user, password)).encode()).decode()
    known_secrets.add(f"Basic {token}", "Basic (hidden)")
    return f"Basic {token}"
