"""A record as one line of JSON."""

import json

from .records import Record

_ENCODER = json.JSONEncoder(ensure_ascii=False)
# Legal inside a JSON string, but many readers of lines take them for a line's end.
_LINE_ENDS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def json_line(record: Record, encoder: json.JSONEncoder = _ENCODER, encoding: str = "utf-8") -> bytes:
    text = encoder.encode(record)
    for character, escape in _LINE_ENDS.items():
        text = text.replace(character, escape)
    return (text + "\n").encode(encoding, "replace")  # a page's own JSON may hold half a surrogate pair
