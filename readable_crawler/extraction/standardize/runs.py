"""Write one paragraph's text and formatting as tidy inline HTML.

A tag is opened only when text arrives that needs it. So no formatting is empty, doubled or split in two,
and none begins or ends with a space.
"""

from html import escape
from typing import NamedTuple

from ..patterns import lazy_pattern

_UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
# A line break in the source of Chinese or Japanese text is no space.
_WRAPPED_LINE = lazy_pattern(rf"(?<=[{_UNSPACED}])[ \t\r]*\n[ \t\r\n]*(?=[{_UNSPACED}])")
_SPACES = lazy_pattern(r"[^\S\u3000]+")  # an ideographic space is part of the writing
_INVISIBLE = "\u200b\u2060\ufeff"
_BREAK = "<br>"
CODE_FORMATS = ("code", "kbd")


class Format(NamedTuple):
    tag: str
    attributes: str = ""


Formats = tuple[Format, ...]


def with_format(formats: Formats, new: Format) -> Formats:
    """`formats` with one more inside. Code stays innermost, since Markdown has no markup within it."""
    if not formats:
        return (new,)
    if any(each.tag == new.tag for each in formats):
        return tuple(new if each.tag == new.tag == "a" else each for each in formats)
    if formats[-1].tag in CODE_FORMATS:
        return (*formats[:-1], new, formats[-1]) if new.tag == "a" else formats
    return (*formats, new)


def tidy_spaces(text: str) -> str:
    if text.isprintable() and "  " not in text:  # only plain spaces are printable
        return text.strip()
    if text.isascii():
        return " ".join(text.split())
    text = text.strip()
    if "\n" in text:
        text = _WRAPPED_LINE.sub("", text)
    text = _SPACES.sub(" ", text) if "\u3000" in text else " ".join(text.split())
    return text.strip(_INVISIBLE + " ")


class InlineRun:
    __slots__ = ("_gap", "_open", "_unbroken", "parts")

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._open: Formats = ()
        self._gap = ""  # the space or break to write if more follows
        self._unbroken = 0  # how many of the open formats the page has not closed since

    @property
    def ends_in_break(self) -> bool:
        return self._gap == _BREAK

    def add_text(self, text: str, formats: Formats) -> None:
        if text[0].isspace():
            self.add_space()
            if text.isspace():
                return
        if core := tidy_spaces(text):
            self.add_html(escape(core, quote=False), formats)
            if text[-1].isspace():
                self._gap = " "

    def add_space(self) -> None:
        self._gap = self._gap or " "

    def add_break(self) -> None:
        self._gap = _BREAK

    def leave_format(self, remaining: Formats) -> None:
        self._unbroken = min(self._unbroken, len(remaining))

    def add_html(self, html: str, formats: Formats) -> None:
        gap = self._gap if self.parts else ""
        if formats or self._open:
            shared = self._shared_with(formats, gap)
            self._close(shared)
            gap += "".join([f"<{tag}{attributes}>" for tag, attributes in formats[shared:]])
            self._open, self._unbroken = formats, len(formats)
        self.parts.append(gap + html)
        self._gap = ""

    def finish(self) -> str:
        """The HTML so far. The run then starts afresh."""
        self._gap = ""
        if not self.parts:
            return ""
        self._close(0)
        html = "".join(self.parts)
        self.parts, self._open = [], ()
        return html

    def _shared_with(self, formats: Formats, gap: str) -> int:
        shared = 0
        for old, new in zip(self._open, formats, strict=False):
            if old != new or (gap == _BREAK and new.tag in CODE_FORMATS):
                break
            shared += 1
        return min(shared, self._unbroken) if gap else shared

    def _close(self, keep: int) -> None:
        for each in reversed(self._open[keep:]):
            self.parts.append(f"</{each.tag}>")
