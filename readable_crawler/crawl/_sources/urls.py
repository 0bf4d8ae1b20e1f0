"""Check a source's URL, and separate its login and secrets from the part that may be shown."""

import re
from dataclasses import dataclass, field

from ...extraction.errors import UsageError
from ...extraction.urls import is_web_url
from ...fetching.secrets import DISTINCTIVE_LENGTH, PLACEHOLDER, read_variable
from .arguments import quoted

MAX_URL_LENGTH = 8_000

_URL_PARTS = re.compile(r"(?P<scheme>[^:/]*)://(?:(?P<login>[^/?#]*)@)?(?P<host>[^/?#]*)(?P<rest>.*)", re.DOTALL)
_URL_START = re.compile(r"[a-z]{1,10}://|\$\{", re.IGNORECASE)
_BARE_HOST = re.compile(r"(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::\d+)?(?:[/?]\S*)?")
_LONG_QUERY_VALUE = re.compile(rf"=([^&#=]{{{DISTINCTIVE_LENGTH},}})")


@dataclass(frozen=True, slots=True)
class SourceUrl:
    url: str  # well-formed, with `${NAME}` for its secrets
    login: str = field(repr=False)  # `user:password`, as written
    secrets: dict[str, str] = field(repr=False)  # those that are only a part of their variable


def read_source_url(written: str) -> SourceUrl:
    """The site shows in every record, so a variable that names it is filled in, and is no secret."""
    url, secrets = _with_leading_variable(written.strip())
    if parts := _URL_PARTS.fullmatch(url):
        host = PLACEHOLDER.sub(lambda found: read_variable(found[1]), parts["host"])
        scheme = {"feed": "http"}.get(parts["scheme"].lower(), parts["scheme"].lower())
        url = f"{scheme}://{host}{parts['rest']}"
        if "\ufffd" in url:
            raise UsageError(f"{quoted(url)} has letters that are not UTF-8; save the file as UTF-8")
        if len(url) > MAX_URL_LENGTH:
            raise UsageError(f"{quoted(url)} is longer than {MAX_URL_LENGTH:,} characters")
        if is_web_url(url) and url.replace("\u3000", " ").isprintable() and _is_host_name(host):
            return SourceUrl(url, parts["login"] or "", secrets)
    hint = f"; did you mean https://{written}?" if looks_like_host(written) else ""
    without_login = re.sub(r"^([^:]*://)[^:]*:.*@", r"\1", written[:MAX_URL_LENGTH])
    raise UsageError(f"{quoted(without_login)} is not an http or https URL{hint}")


def is_url_like(written: str) -> bool:
    return bool(_URL_START.match(written))


def looks_like_host(written: str) -> bool:
    return len(written) <= MAX_URL_LENGTH and bool(_BARE_HOST.fullmatch(written))


def _with_leading_variable(written: str) -> tuple[str, dict[str, str]]:
    """Of a variable that holds a whole URL, all that follows the site is the secret."""
    leading = PLACEHOLDER.match(written)
    if not leading or not (parts := _URL_PARTS.fullmatch(read_variable(leading[1]))):
        return written, {}
    name, private = leading[1], parts["rest"].strip("/")
    if not private:
        return parts[0] + written[leading.end() :], {}
    # The site may repeat the key alone, in its links.
    keys = {f"{name}_{number}": key for number, key in enumerate(_LONG_QUERY_VALUE.findall(private), 1)}
    url = f"{parts[0][: parts.start('rest')]}/{leading[0]}{written[leading.end() :]}"
    return url, {name: parts["rest"].removeprefix("/"), **keys}


def _is_host_name(host: str) -> bool:
    try:
        return bool(host.encode("idna")) and not re.search(r"[,;'()$*%!=&]", host)
    except UnicodeError:
        return False
