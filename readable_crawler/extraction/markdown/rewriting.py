"""Change the footnote labels or the links of Markdown that we wrote. Code stays as it is."""

import re
from collections.abc import Callable

from ..patterns import lazy_pattern
from .escaping import escape_text

_FENCE = lazy_pattern(r"(?:[ >]|[-*] |\d+[.)] |\[\^\d+\]: )*(`{3,})[^`]*")
_ESCAPE_OR_CODE = r"\\.|(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)"
_DESTINATION = r"(?:[^\s()]|\([^\s()]*\))+"
_FOOTNOTE_MARK = lazy_pattern(rf"{_ESCAPE_OR_CODE}|\[\^(?P<number>\d+)\]")
_LINK = lazy_pattern(
    rf"{_ESCAPE_OR_CODE}|!\[(?:\\.|[^\[\]\\])*\]\({_DESTINATION}\)"
    rf"|\]\((?P<destination>{_DESTINATION})\)|<(?P<autolink>https?://[^\s<>]+)>"
)


def prefix_footnotes(markdown: str, prefix: str) -> str:
    """Turn each `[^n]` of an article's Markdown into `[^PREFIX-n]`, so that several articles can share a file."""

    def prefixed(match: re.Match[str]) -> str:
        return f"[^{prefix}-{match['number']}]" if match["number"] else match[0]

    return _outside_fences(markdown, lambda line: _FOOTNOTE_MARK.sub(prefixed, line) if "[^" in line else line)


def replace_links(markdown: str, new_destination: Callable[[str], str | None]) -> str:
    """Point each link at what `new_destination` gives for it, if anything. Pictures stay."""

    def replaced(match: re.Match[str]) -> str:
        old = match["destination"] or match["autolink"]
        if not (new := old and new_destination(old)):
            return match[0]
        return f"]({new})" if match["destination"] else f"[{escape_text(old)}]({new})"

    return _outside_fences(markdown, lambda line: _LINK.sub(replaced, line))


def _outside_fences(markdown: str, change: Callable[[str], str]) -> str:
    lines = markdown.split("\n")
    open_fence = ""
    for index, line in enumerate(lines):
        if open_fence:
            open_fence = "" if line.lstrip(" >") == open_fence else open_fence
            continue
        if fence := _FENCE.fullmatch(line):
            open_fence = fence[1]
        lines[index] = change(line)
    return "\n".join(lines)
