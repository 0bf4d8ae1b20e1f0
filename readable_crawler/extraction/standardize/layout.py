"""Write a repaired tree, in one walk, as the plain HTML that text and Markdown are made from.

Wrappers and unknown elements go, loose text becomes paragraphs, formatting moves inside the blocks,
and nesting is capped, so later stages may recurse.
"""

import re
from collections.abc import Callable
from html import escape
from typing import ClassVar

from lxml import etree
from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from ..sanitize import UNSHOWN_TAGS, is_safe_link, is_safe_picture
from .blocks import LEAF_TAGS, Block, normalize, write_blocks
from .runs import CODE_FORMATS, Format, Formats, InlineRun, tidy_spaces, with_format
from .tags import BLOCK_TAGS, CALLOUT, CALLOUT_TITLE, EMBED, FORMAT_TAGS, FORMULA, NOTE, NOTE_MARK, NOTES, SPEAKER

# Deeper blocks keep their text and lose their structure. Markdown parsers give up at about this depth too.
MAX_BLOCK_DEPTH = 16
_MOST_COLUMNS_SPANNED = 1000
_MOST_ROWS_SPANNED = 65534

_KEPT_BLOCKS = {
    **{tag: tag for tag in (*(LEAF_TAGS - {"p"}), "blockquote", "figure", "figcaption", "details", "summary")},
    **{tag: tag for tag in ("ul", "ol", "li", "dl", "dd", "table", "tr", "td", "th")},
    "menu": "ul",
    "dir": "ul",
    CALLOUT: "blockquote",
    CALLOUT_TITLE: "p",
    EMBED: "p",
    SPEAKER: "p",
    NOTES: "section",
    NOTE: "li",
}
_TABLE_PARENT = {"caption": "table", "tr": "table", "td": "tr", "th": "tr"}
_FIXED_ATTRIBUTES = {
    CALLOUT_TITLE: ' data-callout-title=""',
    SPEAKER: ' data-speaker=""',
    NOTES: ' role="doc-endnotes"',
}
_CELL_ATTRIBUTES = frozenset({"colspan", "rowspan", "style", "align"})
_NUMBER = lazy_pattern(r"\s*(\d{1,8})(?:px)?\s*", re.ASCII)
_ALIGNMENT = lazy_pattern(r"text-align:\s*(center|right)")
_FORMATS = {tag: Format(name) for tag, name in FORMAT_TAGS.items()}


def lay_out(root: HtmlElement) -> str:
    return _Layout().write(root)


def _attribute(name: str, value: object) -> str:
    return f' {name}="{escape(str(value))}"' if value else ""


def _number(element: HtmlElement, name: str) -> int | None:
    value = element.get(name)
    match = _NUMBER.fullmatch(value) if value else None
    return int(match[1]) if match else None


def _cell_attributes(cell: HtmlElement) -> str:
    if _CELL_ATTRIBUTES.isdisjoint(cell.keys()):
        return ""
    columns = min(_number(cell, "colspan") or 1, _MOST_COLUMNS_SPANNED)
    rows = _number(cell, "rowspan")
    rows = _MOST_ROWS_SPANNED if rows == 0 else min(rows or 1, _MOST_ROWS_SPANNED)
    styled = _ALIGNMENT.search(cell.get("style", ""))
    align = styled[1] if styled else cell.get("align", "").lower()
    return (
        _attribute("colspan", columns > 1 and columns)
        + _attribute("rowspan", rows > 1 and rows)
        + _attribute("align", align in ("center", "right") and align)
    )


def _new_block(element: HtmlElement, source: str, tag: str) -> Block:
    if tag in ("td", "th"):
        return Block(tag, _cell_attributes(element))
    if source in ("ol", "li"):
        return Block(tag, number=_number(element, "start" if source == "ol" else "value"))
    if source in (CALLOUT, EMBED):
        return Block(tag, _attribute("data-callout" if source == CALLOUT else "data-embed", element.get("kind")))
    if source == NOTE:
        return Block(tag, _attribute("id", element.get("id")))
    return Block(tag, _FIXED_ATTRIBUTES.get(source, ""))


class _Layout:
    def __init__(self) -> None:
        self._blocks = [Block("")]
        self._run = InlineRun()
        self._formats: Formats = ()
        self._outer_formats: list[Formats] = []
        self._in_leaf = False
        self._in_table = False

    def write(self, root: HtmlElement) -> str:
        closers: list[Callable[[], None] | None] = []
        run = self._run
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                if close := closers.pop():
                    close()
                text = element.tail
            elif (tag := str(element.tag)) in self._LEAF_HANDLERS:
                self._LEAF_HANDLERS[tag](self, element)
                walk.skip_subtree()
                closers.append(None)
                continue
            else:
                if tag in BLOCK_TAGS:
                    closers.append(self._open_block(element, tag))
                else:
                    closers.append(self._open_format(element, tag) if tag in _FORMATS or tag == "a" else None)
                text = element.text
            if text and (run.parts or not text.isspace()):
                run.add_text(text, self._formats)
        self._end_run()
        return write_blocks(self._blocks[0].children)

    def _end_run(self) -> None:
        if self._in_leaf:
            self._run.add_space()
        elif html := self._run.finish():
            self._blocks[-1].children.append(html)

    def _open_block(self, element: HtmlElement, source: str) -> Callable[[], None]:
        self._end_run()
        tag = _KEPT_BLOCKS.get(source)
        if tag is None or not self._may_open(tag):
            return self._end_run
        self._blocks.append(_new_block(element, source, tag))
        self._in_leaf = tag in LEAF_TAGS
        self._in_table |= tag == "table"
        return self._close_block

    def _may_open(self, tag: str) -> bool:
        if self._in_leaf:
            return False
        if tag in _TABLE_PARENT:
            return self._blocks[-1].tag == _TABLE_PARENT[tag]
        return len(self._blocks) <= MAX_BLOCK_DEPTH and not (tag == "table" and self._in_table)

    def _close_block(self) -> None:
        self._in_leaf = False
        self._end_run()
        block = self._blocks.pop()
        self._in_table &= block.tag != "table"
        self._blocks[-1].children += normalize(block)

    def _add_block(self, block: Block) -> None:
        self._end_run()
        self._blocks[-1].children.append(block)

    def _open_format(self, element: HtmlElement, tag: str) -> Callable[[], None] | None:
        if tag == "a":
            href = element.get("href", "").strip()
            if not href or not is_safe_link(href):
                return None
            new: Format | None = Format("a", _attribute("href", href))
        elif tag == "abbr":
            new = Format(tag, _attribute("title", element.get("title")))
        else:
            new = _FORMATS.get(tag)
        if new is None:
            return None
        self._outer_formats.append(self._formats)
        self._formats = with_format(self._formats, new)
        return self._close_format

    def _close_format(self) -> None:
        self._formats = self._outer_formats.pop()
        self._run.leave_format(self._formats)

    def _formats_without(self, *tags: str) -> Formats:
        return tuple(each for each in self._formats if each.tag not in tags)

    def _add_break(self, element: HtmlElement) -> None:
        if self._in_leaf or self._run.ends_in_break:
            self._end_run()
        else:
            self._run.add_break()

    def _add_rule(self, element: HtmlElement) -> None:
        self._end_run()
        if self._blocks[-1].tag in ("", "blockquote", "details"):
            self._add_block(Block("hr"))

    def _add_picture(self, element: HtmlElement) -> None:
        source = element.get("src", "").strip()
        if source and is_safe_picture(source):
            alt = escape(tidy_spaces(element.get("alt", "")))
            size = "".join(_attribute(name, _number(element, name)) for name in ("width", "height"))
            links = tuple(each for each in self._formats if each.tag == "a")
            self._run.add_html(f'<img src="{escape(source)}" alt="{alt}"{size}>', links)

    def _add_code(self, element: HtmlElement) -> None:
        for line_break in element.iter("br"):
            line_break.text = "\n"
        lines = element.text_content().rstrip().replace("\r\n", "\n").replace("\r", "\n").split("\n")
        code = "\n".join(lines[next((index for index, line in enumerate(lines) if line.strip()), 0) :])
        if code and self._in_leaf:
            self._run.add_text(f" {code} ", with_format(self._formats, _FORMATS["code"]))
        elif code:
            language = element.get("language")
            start = f"<code{_attribute('class', language and f'language-{language}')}>"
            self._add_block(Block("pre", children=[f"{start}{escape(code, quote=False)}</code>"]))
        for picture in element.iter("img"):
            self._add_picture(picture)
        self._end_run()

    def _add_formula(self, element: HtmlElement) -> None:
        tex = escape(" ".join(element.text_content().split()), quote=False)
        if not tex:
            return
        if element.get("display") == "block" and not (self._in_leaf or self._in_table):
            self._add_block(Block("p", ' data-math="block"', [f"$${tex}$$"]))
        else:
            self._run.add_html(f'<span data-math="inline">${tex}$</span>', self._formats_without(*CODE_FORMATS))

    def _add_note_mark(self, element: HtmlElement) -> None:
        link = f'<a href="#{escape(element.get("note", ""))}" role="doc-noteref">{escape(element.text or "")}</a>'
        mark = f"<sup{_attribute('id', element.get('id'))}>{link}</sup>"
        self._run.add_html(mark, self._formats_without("a", "sup", "sub", *CODE_FORMATS))

    _LEAF_HANDLERS: ClassVar[dict[str, Callable[["_Layout", HtmlElement], None]]] = {
        **dict.fromkeys(UNSHOWN_TAGS, lambda self, element: None),
        "br": _add_break,
        "hr": _add_rule,
        "img": _add_picture,
        "pre": _add_code,
        FORMULA: _add_formula,
        NOTE_MARK: _add_note_mark,
    }
