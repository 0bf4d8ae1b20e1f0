"""Read `${NAME}` from the environment, and put the name back wherever the value turns up."""

import html
import os
import re
from collections.abc import Mapping
from functools import cached_property
from urllib.parse import quote, quote_plus

from ..extraction.errors import UsageError

PLACEHOLDER = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
# A shorter value may well be part of an ordinary word or number.
DISTINCTIVE_LENGTH = 8

# `%` stays, for a token that was copied from a URL. A secret in the path may bring a query with it.
_KEPT_IN_QUERY = "/=:%"
_KEPT_IN_PATH = "/=:%?&+,;@"
_PLACEHOLDER_IN_URL = re.compile(r"(?:\$|%24)(?:\{|%7[Bb])([A-Za-z_][A-Za-z0-9_]*)(?:\}|%7[Dd])")
_ORIGIN = re.compile(r"[^/]*//[^/?#]*")
_PASSWORD_IN_URL = re.compile(r"(?<=://)[^\s/@:]{0,256}:[^\s/]{0,256}@")


class Redactor:
    """Replaces secrets, in each spelling that a URL, HTML or JSON gives them, with their placeholders."""

    def __init__(self, secrets: Mapping[str, str] | None = None) -> None:
        self._replacements: dict[str, str] = {}
        for name, value in (secrets or {}).items():
            self.add(value, f"${{{name}}}")

    def __bool__(self) -> bool:
        return bool(self._replacements)

    def add(self, value: str, replacement: str) -> None:
        escaped = (quote(value, safe=kept) for kept in (_KEPT_IN_PATH, _KEPT_IN_QUERY, "/", ""))
        for spelling in (value, *escaped, quote_plus(value), html.escape(value), value.replace("/", r"\/")):
            self._replacements.setdefault(spelling, replacement)
        self.__dict__.pop("_pattern", None)

    def in_text(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._replacements[found[0]], text) if self else text

    def in_url(self, url: str) -> str:
        """The host is left alone, so that the URL still leads where it did."""
        origin = _ORIGIN.match(url)
        end = origin.end() if origin else 0
        return url[:end] + self.in_text(url[end:])

    def in_body(self, body: bytes) -> bytes:
        for spelling in self._longest_first():
            if len(spelling) >= DISTINCTIVE_LENGTH:
                body = body.replace(spelling.encode(), self._replacements[spelling].encode())
        return body

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(
            "|".join(
                re.escape(each) if len(each) >= DISTINCTIVE_LENGTH else rf"(?<![\w.{{]){re.escape(each)}(?!\w|\.\d)"
                for each in self._longest_first()
            )
        )

    def _longest_first(self) -> list[str]:
        return sorted(self._replacements, key=len, reverse=True)


# Logging is shared by the whole process, so the secrets to keep out of it are too.
known_secrets = Redactor()


def redact(text: str) -> str:
    """`text` with `${NAME}` in place of each secret that was read, and without the passwords of URLs."""
    return _PASSWORD_IN_URL.sub("", known_secrets.in_text(text))


def read_variable(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise UsageError(f"the environment variable {name} is {'empty' if name in os.environ else 'not set'}")
    if not value.isprintable():
        raise UsageError(f"the environment variable {name} holds a line break or another control character")
    return value


def read_secrets(text: str, given: Mapping[str, str]) -> dict[str, str]:
    """The `given` secrets, and the others that `text` names. From now on `redact` hides them."""
    secrets = {name: read_variable(name) for name in PLACEHOLDER.findall(text) if name not in given} | dict(given)
    for name, value in secrets.items():
        known_secrets.add(value, f"${{{name}}}")
    return secrets


def fill(text: str, secrets: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: secrets[found[1]], text)


def fill_url(url: str, secrets: Mapping[str, str]) -> str:
    """`url` with the given secrets, and no others, in place of their names, however those were escaped on the way."""

    def filled(found: re.Match[str]) -> str:
        kept = _KEPT_IN_QUERY if "?" in url[: found.start()] else _KEPT_IN_PATH
        return quote(secrets[found[1]], safe=kept) if found[1] in secrets else found[0]

    return _PLACEHOLDER_IN_URL.sub(filled, url)
