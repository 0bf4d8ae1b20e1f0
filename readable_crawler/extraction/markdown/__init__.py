"""Convert laid-out, sanitized HTML to CommonMark with GFM's tables, task lists, footnotes and formulas."""

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from .escaping import escape_text

__all__ = ["escape_text", "prefix_footnotes", "to_markdown"]

_FENCE = lazy_pattern(r"(?:[ >]|[-*] |\d+[.)] |\[\^\d+\]: )*(`{3,})[^`]*")
_CODE_OR_MARK = lazy_pattern(r"\\.|(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|\[\^(\d+)\]")


def to_markdown(body: HtmlElement) -> str:
    # markdownify and Beautiful Soup are slow to import, and many runs write no Markdown.
    from .converter import Converter
    from .soup import to_soup

    return str(Converter().convert_soup(to_soup(body))).strip("\n")


def prefix_footnotes(markdown: str, prefix: str) -> str:
    """Turn each `[^n]` of an article's Markdown into `[^PREFIX-n]`, so that several articles can share a file."""
    lines = markdown.split("\n")
    open_fence = ""
    for index, line in enumerate(lines):
        if open_fence:
            open_fence = "" if line.lstrip(" >") == open_fence else open_fence
            continue
        if fence := _FENCE.fullmatch(line):
            open_fence = fence[1]
        if "[^" in line:
            lines[index] = _CODE_OR_MARK.sub(lambda match: f"[^{prefix}-{match[2]}]" if match[2] else match[0], line)
    return "\n".join(lines)
