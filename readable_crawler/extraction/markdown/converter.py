"""markdownify's converter, told how to write what it has no form for, or no faithful one.

It relies on the layout: white space is collapsed, nesting is shallow, and a block holds at most one run of
inline content, before any other block. Blocks begin with a line break and drafts hold none, which tells them apart.
markdownify is shown only the blocks, each run being one string, because it spends much on each node.
"""

import re
from collections.abc import Callable
from html import escape
from itertools import count, groupby
from typing import Any

from bs4.element import NavigableString, PageElement, Tag
from lxml.html import HtmlElement
from markdownify import MarkdownConverter

from ..patterns import lazy_pattern
from ..standardize.tags import BLOCK_TAGS
from .emphasis import EM, STRONG
from .escaping import BREAK, finish, markup
from .paragraphs import HEADINGS, backticks_around, draft, write_paragraph
from .tables import Cell, write_table

_Base: Any = MarkdownConverter  # its type stub leaves out the methods that a subclass extends

_WORD = lazy_pattern(r"[\w-]+")
_TASKS = {"☐ ": "[ ] ", "☑ ": "[x] "}
_SCHEME_LIKE = lazy_pattern(r"(?!https?:)[A-Za-z][\w+.-]*\\?:\S")
# In a table cell, which is one line, these can only be written as HTML.
_HTML_IN_CELLS = frozenset({"ul", "ol", "li", "blockquote", *HEADINGS})
_LINES_IN_CELLS = frozenset({"p", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "section"})
_REPEATED_BREAKS = lazy_pattern(f"{BREAK}+")


class _Block(Tag):
    """An element of our tree, with as much of Beautiful Soup's as markdownify reads."""

    def __init__(self, source: HtmlElement) -> None:
        super().__init__(name=str(source.tag))
        self.source = source

    def find_parent(self, *args: Any, **kwargs: Any) -> None:
        """markdownify asks each node whether it is in a `<pre>`. No block is."""


def _is_block(element: HtmlElement) -> bool:
    return element.tag in BLOCK_TAGS


def _contents(element: HtmlElement) -> list[PageElement]:
    contents: list[PageElement] = []
    text = element.text
    for is_block, group in groupby(element, _is_block):
        for child in group if is_block else ():
            if text:
                contents.append(NavigableString(text))
            contents.append(_Block(child))
            text = child.tail
        if not is_block:
            text = draft(text, group)
    return [*contents, NavigableString(text)] if text else contents


def _finish_lead(text: str) -> str:
    """The Markdown of a block's content, which may begin with the draft of a run."""
    lead, line_break, blocks = text.partition("\n")
    return (finish(lead) + line_break + blocks if lead else blocks).strip("\n")


def _hang(marker: str, text: str, indent: int) -> str:
    first, *rest = text.split("\n")
    return "\n".join([marker + first, *(line and " " * indent + line for line in rest)])


class Converter(_Base):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._cells: dict[HtmlElement, str] = {}
        self._items: dict[HtmlElement, str] = {}
        self._second_lists: set[HtmlElement] = set()

    def write(self, element: HtmlElement) -> str:
        return self.process_tag(_Block(element), set()).strip("\n")

    def process_tag(self, node: _Block, parent_tags: set[str]) -> str:
        source = node.source
        if node.name == "pre":
            text = str(source.text_content())
        elif any(map(_is_block, source)):
            node.contents = _contents(source)
            return str(super().process_tag(node, parent_tags))
        else:
            text = draft(source.text, source)
        convert = self.get_conv_fn_cached(node.name)
        return str(convert(node, text, parent_tags)) if convert else text

    def process_text(self, el: NavigableString, parent_tags: set[str]) -> str:
        return str(el)

    def get_conv_fn(self, tag_name: str) -> Callable[..., str] | None:
        convert: Callable[..., str] | None = super().get_conv_fn(tag_name)
        if convert is None or tag_name not in _HTML_IN_CELLS | _LINES_IN_CELLS:
            return convert

        def convert_anywhere(el: _Block, text: str, parent_tags: set[str]) -> str:
            if "tr" not in parent_tags:
                return convert(el, text, parent_tags)
            if tag_name in _LINES_IN_CELLS:
                return BREAK + text + BREAK
            start = f' start="{number}"' if (number := el.source.get("start", "")).isdecimal() else ""
            return markup(f"<{tag_name}{start}>") + text.strip(BREAK) + markup(f"</{tag_name}>")

        return convert_anywhere

    def convert_p(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_p(el, write_paragraph(el.source, text), parent_tags))

    def convert_hN(self, n: int, el: _Block, text: str, parent_tags: set[str]) -> str:
        return self.convert_p(el, text, parent_tags)

    def convert_pre(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        if "tr" in parent_tags:
            code = re.sub(r"[\\`*_~$\[\]]", r"\\\g<0>", escape(text, quote=False))
            return markup("<pre>" + code.replace("\n", "<br>") + "</pre>")
        fence = backticks_around(text).ljust(3, "`")
        language = el.source[0].get("class", "").removeprefix("language-")
        return f"\n\n{fence}{language}\n{text}\n{fence}\n\n"

    def convert_blockquote(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        if _WORD.fullmatch(kind := el.source.get("data-callout", "")):
            has_title = "data-callout-title" in el.source[0].attrib
            text = f"[!{kind}]" + (" " if has_title else "\n\n") + text.lstrip("\n")
        return "\n" + str(super().convert_blockquote(el, text, parent_tags))

    def convert_figure(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{_finish_lead(text)}\n\n"

    def convert_figcaption(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        # Markdown has no captions, and a plain one would pass for a paragraph of the article.
        is_plain = all(part.tag == "a" for part in el.source.iterdescendants())
        return self.convert_figure(el, EM.opening + text + EM.closing if is_plain else text, parent_tags)

    def convert_details(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        gap = "\n" if el.source[0].tag == "summary" else "\n\n"
        return "\n\n<details>" + gap + text.strip("\n") + "\n\n</details>\n\n"

    def convert_summary(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        # Markdown is not read on a line that begins with an HTML block.
        inner = f"\n\n{_finish_lead(text)}\n\n" if len(el.source) else escape(text, quote=False)
        return f"\n\n<summary>{inner}</summary>\n\n"

    def convert_dt(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        term = text if STRONG.opening in text else STRONG.opening + text + STRONG.closing
        return f"\n\n{finish(term)}\n"

    def convert_dd(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        # Indented blocks would be code to a renderer without definition lists.
        is_one_run = "\n" not in text and el.source.getprevious() is not None
        return f"\n: {finish(text)}\n" if is_one_run else f"\n\n{_finish_lead(text)}\n\n"

    def convert_li(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        self._items[el.source] = _finish_lead(text)
        return ""

    def convert_list(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        """The list numbers its items: markdownify counts the earlier ones anew for each."""
        items = [self._items.pop(item) for item in el.source]
        parent = next(el.source.iterancestors()).tag
        if parent == "section":
            return "\n\n" + "\n\n".join(_note(number, item) for number, item in enumerate(items, 1)) + "\n\n"
        previous = el.source.getprevious()
        # Two lists in a row would become one, unless their markers differ.
        if is_second := previous is not None and previous.tag == el.name and previous not in self._second_lists:
            self._second_lists.add(el.source)
        start = int(el.source.get("start", "") or 1)
        lines = []
        for number, item in zip(count(start), items):
            marker = f"{number}{'.)'[is_second]} " if el.name == "ol" else f"{'-*'[is_second]} "
            lines.append(_hang(marker, _TASKS.get(item[:2], item[:2]) + item[2:], len(marker)))
        is_loose = any("\n\n" in item for item in items)
        # Only a list that starts at 1 may follow its item's text directly.
        is_tight = parent == "li" and start == 1
        return ("\n" if is_tight else "\n\n") + ("\n\n" if is_loose else "\n").join(lines) + "\n\n"

    convert_ul = convert_ol = convert_list

    def convert_td(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        line = _REPEATED_BREAKS.sub(BREAK, text.strip(BREAK)) if BREAK in text else text
        self._cells[el.source] = finish(line, "<br>", starts_block=False).replace("|", "\\|")
        return ""

    convert_th = convert_td
    convert_tr = None

    def convert_caption(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{finish(text)}\n\n"

    def convert_table(self, el: _Block, text: str, parent_tags: set[str]) -> str:
        rows = [row for part in el.source if part.tag != "caption" for row in part]
        cells = [[self._cell(cell) for cell in row] for row in rows]
        has_header = all(cell.tag == "th" for cell in rows[0])
        return str(super().convert_table(el, text + write_table(cells, has_header=has_header), parent_tags))

    def _cell(self, cell: HtmlElement) -> Cell:
        columns, rows = int(cell.get("colspan") or 1), int(cell.get("rowspan") or 1)
        return Cell(self._cells.pop(cell), columns, rows, cell.get("align", ""))


def _note(number: int, text: str) -> str:
    # A renderer without footnotes takes a note of one word for a link's URL, which must then have no scheme.
    guard = "&#8203;" if _SCHEME_LIKE.match(text) else ""
    return _hang(f"[^{number}]: ", guard + text, 4)
