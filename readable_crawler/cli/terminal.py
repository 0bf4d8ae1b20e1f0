"""Remove control characters from a page's text before it is printed, so that it cannot send escape sequences."""

import json
import re
import sys

PROGRAM = "readable-crawler"

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_BREAKS_A_LINE = re.compile("[\t\n\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Without control characters, but for tabs and line feeds."""
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    """Safe as one cell of a line: no control character, tab or line break, and nothing that reorders the line."""
    return _BREAKS_A_LINE.sub(" ", harmless(text))


def harmless_json(value: object) -> str:
    """JSON that loses nothing: the control characters that `json` would leave as they are, are escaped too."""
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tell(message: str) -> None:
    """One line on standard error."""
    print(f"{PROGRAM}: {harmless(' '.join(message.splitlines()))}", file=sys.stderr)
