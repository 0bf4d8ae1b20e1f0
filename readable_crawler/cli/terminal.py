"""Keep a page's text from giving orders to the terminal that shows it."""

import json
import re
import sys

PROGRAM = "readable-crawler"

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def harmless(text: str) -> str:
    """Without control characters, but for tabs and line feeds."""
    return _CONTROL.sub("", text)


def harmless_json(value: object) -> str:
    """JSON that loses nothing: the control characters that `json` would leave as they are, are escaped too."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def tell(message: str) -> None:
    """One line on standard error."""
    print(f"{PROGRAM}: {harmless(' '.join(message.splitlines()))}", file=sys.stderr)
