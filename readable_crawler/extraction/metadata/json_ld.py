"""Read a page's JSON-LD blocks into values that are safe to write as JSON again."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from lxml.html import HtmlElement

from ..patterns import lazy_pattern

Node = dict[str, Any]

MAX_DEPTH = 32
MAX_TOTAL_LENGTH = 2 * 2**20
_LARGEST_INTEGER = 2**63

_SURROGATE = lazy_pattern("[\ud800-\udfff]")
_SURROGATE_ESCAPE = lazy_pattern(r"\\u[dD][89a-fA-F]")
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
# A string is matched first, so that nothing inside one is taken for a mistake.
_STRING_OR_MISTAKE = lazy_pattern(rf"({_STRING})|/\*(?:.*?\*/|.*)|//[^\n]*|,(?=\s*+[\]}}])", re.DOTALL)
_ESCAPE = lazy_pattern(r'(\\["\\/bfnrtu])|\\')
_OPENING = lazy_pattern(r"[{\[]")
_NEXT_VALUE = lazy_pattern(r"[\s,;]*+(?=[{\[])")


def read_blocks(scripts: Iterable[HtmlElement]) -> list[Node]:
    """The top-level objects of every block that can be read."""
    objects: list[Node] = []
    room = MAX_TOTAL_LENGTH
    for script in scripts:
        if "ld+json" not in script.get("type", "").lower():
            continue
        text = script.text or ""
        if len(text) <= room:
            room -= len(text)
            for value in _values(text) or _values(_repaired(text)):
                objects += [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
    return objects


def _number(text: str) -> float | None:
    number = float(text)
    return number if math.isfinite(number) else None


def _integer(text: str) -> float | None:
    return int(text) if abs(float(text)) < _LARGEST_INTEGER else _number(text)


_DECODER = json.JSONDecoder(strict=False, parse_float=_number, parse_int=_integer, parse_constant=_number)


def _values(text: str) -> list[Any]:
    """The JSON values in a block, whatever comment or CDATA marks stand around them."""
    text = text.replace("<![CDATA[", "", 1) if "<![CDATA[" in text[:40] else text
    opening = _OPENING.search(text)
    values: list[Any] = []
    position = opening.start() if opening else None
    while position is not None:
        try:
            value, end = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError):
            break
        if text.count("{", position, end) + text.count("[", position, end) < MAX_DEPTH or _is_shallow(value):
            values.append(value)
        following = _NEXT_VALUE.match(text, end)
        position = following.end() if following else None
    if _SURROGATE_ESCAPE.search(text):
        return list(json.loads(_SURROGATE.sub("\ufffd", json.dumps(values, ensure_ascii=False))))
    return values


def _repaired(text: str) -> str:
    """The block without the mistakes of hand-written templates: comments, trailing commas and unknown escapes."""
    return _STRING_OR_MISTAKE.sub(lambda match: _ESCAPE.sub(r"\1", match[1] or ""), text)


def _is_shallow(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return True
    return False
