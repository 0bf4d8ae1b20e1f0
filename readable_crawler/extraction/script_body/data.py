"""Read the data that a page hands to its scripts, as JSON or as JavaScript literals. Nothing is run."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..outline import Outline
from ..patterns import lazy_pattern

_MOST_TEXT = 2 * 2**20  # of all a page's scripts together
_SHORTEST_DATA = 200
_DEEPEST = 64
_DATA_ATTRIBUTES = ("data-page", "data-props", "data-state", "data-json", "props")
_TOKEN = lazy_pattern(
    r"""(?s)"(?P<double>(?:[^"\\]++|\\.)*+)"?|'(?P<single>(?:[^'\\\n]++|\\.)*+)'?|`(?P<back>(?:[^`\\]++|\\.)*+)`?"""
    r"|(?P<name>[\w$]++)\s*+[:=]|[\w$]++|//[^\n]*+|(?P<sign>[{}\[\]:,;])"
)
_ESCAPE = lazy_pattern(r"(?s)\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))")
_ESCAPED_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\n": ""}


def read_script_data(outline: Outline) -> Iterator[Any]:
    """The value of each script and of each application root's data attribute. JSON-LD is left to `metadata`."""
    texts = [each.text or "" for each in outline.tagged("script") if "ld+json" not in each.get("type", "")]
    roots = (outline.elements[number] for number in (outline.depth <= 3).nonzero()[0].tolist())
    texts += filter(None, (root.get(name) for root in roots for name in _DATA_ATTRIBUTES))
    room = _MOST_TEXT
    for text in texts:
        if _SHORTEST_DATA <= len(text) <= room:
            room -= len(text)
            yield read_value(text)


def read_value(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return _with_references_resolved(json.loads(text, strict=False))
    return _read_literals(text)


def _with_references_resolved(value: Any) -> Any:
    """Nuxt and SvelteKit flatten their data into one list, whose objects and lists hold positions in it."""
    if not isinstance(value, list):
        return value
    holders = [each for each in value if isinstance(each, dict)]
    if not holders or not all(type(child) is int for each in holders for child in each.values()):
        return value
    for each in value:
        children = each.items() if isinstance(each, dict) else enumerate(each) if isinstance(each, list) else ()
        for key, child in children:
            if type(child) is int and 0 <= child < len(value):
                each[key] = value[child]
    return value[0]


def _read_literals(code: str) -> dict[str, Any]:
    """The strings in JavaScript code, nested as its brackets are, each under the name that it is given."""
    top: dict[str, Any] = {}
    stack: list[Any] = [top]
    key: str | None = None
    string: str | None = None  # the last one read, which is a key if a colon follows
    for count, token in enumerate(_TOKEN.finditer(code + ";")):
        kind = token.lastgroup
        text = token[kind] if kind else ""
        if kind == "sign" and text == ":":
            key, string = string, None
            continue
        values: list[Any] = [] if string is None else [string]
        opened: Any = {"{": {}, "[": []}.get(text) if kind == "sign" and len(stack) < _DEEPEST else None
        for value in values if opened is None else [*values, opened]:
            if isinstance(stack[-1], list):
                stack[-1].append(value)
            else:
                stack[-1][key if key and key not in stack[-1] else f"#{count}"] = value
            key = None
        string = _unescaped(text) if kind in ("double", "single", "back") else None
        if opened is not None:
            stack.append(opened)
        elif kind == "name":
            key = text
        elif kind == "sign":
            key = None
            if text in "}]" and len(stack) > 1:
                stack.pop()
    return top


def _unescaped(string: str) -> str:
    if "\\" not in string:
        return string
    plain = _ESCAPE.sub(
        lambda m: chr(int(m[1] or m[2], 16)) if m[3] is None else _ESCAPED_LETTERS.get(m[3], m[3]), string
    )
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # joins surrogate pairs
