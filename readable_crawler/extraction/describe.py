"""Describe elements for the `debug` option, as CSS selectors that a user can paste into a site rule."""

import re

from lxml.html import HtmlElement

from .article import Removal

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*")
_MOST_STEPS = 4


def describe(element: HtmlElement) -> str:
    """A short CSS selector: the path from the nearest ancestor with an id or a class."""
    steps: list[str] = []
    current: HtmlElement | None = element
    while current is not None and len(steps) < _MOST_STEPS:
        tag = str(current.tag) if _PLAIN_NAME.fullmatch(str(current.tag)) else "*"
        name = current.get("id", "")
        classes = [word for word in current.get("class", "").split() if _PLAIN_NAME.fullmatch(word)]
        suffix = f"#{name}" if _PLAIN_NAME.fullmatch(name) else "".join(f".{word}" for word in classes[:2])
        steps.append(tag + suffix)
        current = None if suffix or tag == "body" else current.getparent()
    return " > ".join(reversed(steps))


def removal(element: HtmlElement, reason: str, text: str | None = None) -> Removal:
    """The debug entry for an element that was left out."""
    words = (element.text_content() if text is None else text).split()
    return Removal(describe(element), reason, " ".join(words[:60])[:120])
