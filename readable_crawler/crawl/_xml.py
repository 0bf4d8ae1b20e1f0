"""Parse untrusted XML: recover from errors, and never expand entities."""

import re
from typing import Any

LENIENT_PARSING: dict[str, Any] = {
    "recover": True,
    "encoding": "utf-8",
    "resolve_entities": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}

_CDATA = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
# lxml lets half a surrogate pair in, and then cannot decode it.
_SURROGATE = rb"#0*(?:5529[6-9]|55[3-9]\d\d|56\d{3}|57[0-2]\d\d|573[0-3]\d|5734[0-3]);|#x0*[dD][89a-fA-F]\w\w;"
_BARE_AMPERSAND = re.compile(rb"&(?:(?=%b)|(?!(?:lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)(?:amp;)?)" % _SURROGATE)


def without_entities(xml: bytes) -> bytes:
    """Make text of each `&` that is not one of XML's own escapes.

    Many files leave the `&` of a URL bare, and a recovering parser would drop the parameter after it.
    """
    pieces = _CDATA.split(xml)
    pieces[::2] = [_BARE_AMPERSAND.sub(b"&#38;", piece) for piece in pieces[::2]]
    return b"".join(pieces)
