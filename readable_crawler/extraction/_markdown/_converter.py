"""markdownify's converter, told how to write what it has no form for, or no faithful one.

It relies on the layout: white space is collapsed, nesting is shallow, and a block holds at most one run of
inline content, before any other block. Blocks begin with a line break and drafts hold none, which tells them apart.
"""

import re
from collections.abc import Callable
from html import escape
from itertools import count
from typing import Any

from bs4.element import NavigableString, Tag
from markdownify import ATX, MarkdownConverter

from ._emphasis import DELETED, EM, STRONG, Emphasis
from ._escaping import BREAK, escape_label, escape_tex, finish, finish_heading, link_destination, link_label, markup
from ._tables import Cell, write_table

_Base: Any = MarkdownConverter  # its type stub leaves out the methods that a subclass extends
_Convert = Callable[["Converter", Tag, str, set[str]], str]

_BACKTICKS = re.compile(r"`+")
_AUTOLINK = re.compile(r"https?://[^\s<>\\|`%]+")  # a renderer would show `%20` as a space
_WORD = re.compile(r"[\w-]+")
_TASKS = {"☐ ": "[ ] ", "☑ ": "[x] "}
_SCHEME_LIKE = re.compile(r"(?!https?:)[A-Za-z][\w+.-]*\\?:\S")
# In a table cell, which is one line, these can only be written as HTML.
_HTML_IN_CELLS = frozenset({"ul", "ol", "li", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})
_LINES_IN_CELLS = frozenset({"p", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "section"})
_REPEATED_BREAKS = re.compile(f"{BREAK}+")


def _value(element: Tag, name: str) -> str:
    return str(element.attrs.get(name, ""))


def _children(element: Tag) -> list[Tag]:
    return [child for child in element.contents if isinstance(child, Tag)]


def _finish_lead(text: str) -> str:
    """The Markdown of a block's content, which may begin with the draft of a run."""
    draft, line_break, blocks = text.partition("\n")
    return (finish(draft) + line_break + blocks if draft else blocks).strip("\n")


def _hang(marker: str, text: str, indent: int) -> str:
    first, *rest = text.split("\n")
    return "\n".join([marker + first, *(line and " " * indent + line for line in rest)])


def _emphasis(kind: Emphasis) -> _Convert:
    return lambda self, el, text, parent_tags: kind.opening + text + kind.closing


def _as_html(self: "Converter", el: Tag, text: str, parent_tags: set[str]) -> str:
    return markup(f"<{el.name}>") + text + markup(f"</{el.name}>")


class Converter(_Base):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(heading_style=ATX, bs4_options={"features": "lxml", "multi_valued_attributes": None})
        self._cells: dict[int, str] = {}  # by the cell's identity; so too below
        self._items: dict[int, str] = {}
        self._second_lists: set[int] = set()

    def process_text(self, el: NavigableString, parent_tags: set[str]) -> str:
        return "" if el == "\n" else str(el)  # it stands between blocks

    def get_conv_fn(self, tag_name: str) -> Callable[..., str] | None:
        convert: Callable[..., str] | None = super().get_conv_fn(tag_name)
        if convert is None or tag_name not in _HTML_IN_CELLS | _LINES_IN_CELLS:
            return convert

        def convert_block(el: Tag, text: str, parent_tags: set[str]) -> str:
            if "tr" not in parent_tags:
                return convert(el, text, parent_tags)
            if tag_name in _LINES_IN_CELLS:
                return BREAK + text + BREAK
            start = f' start="{number}"' if (number := _value(el, "start")).isdecimal() else ""
            return markup(f"<{tag_name}{start}>") + text.strip(BREAK) + markup(f"</{tag_name}>")

        return convert_block

    convert_strong = _emphasis(STRONG)
    convert_em = _emphasis(EM)
    convert_del = _emphasis(DELETED)
    convert_sub = convert_mark = convert_ins = convert_ruby = convert_rt = convert_rp = _as_html

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return BREAK

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "pre" in parent_tags else markup(super().convert_code(el, text, parent_tags))

    convert_kbd = convert_code

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        links = _children(el)
        if links and _value(links[0], "role") == "doc-noteref" and (number := links[0].get_text()).isdecimal():
            return markup(f"[^{number}]")
        return _as_html(self, el, text, parent_tags)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        url = _value(el, "href")
        if not url:
            return text
        if text == url and _AUTOLINK.fullmatch(url):
            return markup(f"<{url}>")
        return markup("[") + link_label(text) + markup(f"]({link_destination(url)})")

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        url = _value(el, "src")
        return markup(f"![{escape_label(_value(el, 'alt'))}]({link_destination(url)})") if url else ""

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return markup(f"${escape_tex(text[1:-1])}$") if "data-math" in el.attrs else text

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "data-math" in el.attrs:
            return f"\n\n$$\n{escape_tex(text[2:-2], own_line=True)}\n$$\n\n"
        if _value(el, "data-embed") == "url" and finish(url := el.get_text()) == url:
            return f"\n\n{url}\n\n"
        return str(super().convert_p(el, finish(text), parent_tags))

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_hN(n, el, finish_heading(text), parent_tags))

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "tr" in parent_tags:
            code = re.sub(r"[\\`*_~$\[\]]", r"\\\g<0>", escape(text, quote=False))
            return markup("<pre>" + code.replace("\n", "<br>") + "</pre>")
        fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
        language = _value(_children(el)[0], "class").removeprefix("language-")
        return f"\n\n{fence}{language}\n{text}\n{fence}\n\n"

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _WORD.fullmatch(kind := _value(el, "data-callout")):
            has_title = "data-callout-title" in _children(el)[0].attrs
            text = f"[!{kind}]" + (" " if has_title else "\n\n") + text.lstrip("\n")
        return "\n" + str(super().convert_blockquote(el, text, parent_tags))

    def convert_figure(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{_finish_lead(text)}\n\n"

    convert_figcaption = convert_figure

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        gap = "\n" if _children(el)[0].name == "summary" else "\n\n"
        return "\n\n<details>" + gap + text.strip("\n") + "\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Markdown is not read on a line that begins with an HTML block.
        inner = f"\n\n{_finish_lead(text)}\n\n" if _children(el) else escape(text, quote=False)
        return f"\n\n<summary>{inner}</summary>\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        term = text if STRONG.opening in text else STRONG.opening + text + STRONG.closing
        return f"\n\n{finish(term)}\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Indented blocks would be code to a renderer without definition lists.
        is_one_run = "\n" not in text and el.previous_sibling is not None
        return f"\n: {finish(text)}\n" if is_one_run else f"\n\n{_finish_lead(text)}\n\n"

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self._items[id(el)] = _finish_lead(text)
        return ""

    def convert_list(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The list numbers its items: markdownify counts the earlier ones anew for each."""
        items = [self._items.pop(id(item)) for item in _children(el)]
        if "section" in parent_tags and el.parent is not None and el.parent.name == "section":
            return "\n\n" + "\n\n".join(_note(number, item) for number, item in enumerate(items, 1)) + "\n\n"
        previous = el.previous_sibling
        previous = previous.previous_sibling if isinstance(previous, NavigableString) else previous
        # Two lists in a row would become one, unless their markers differ.
        if (
            is_second := isinstance(previous, Tag)
            and previous.name == el.name
            and id(previous) not in self._second_lists
        ):
            self._second_lists.add(id(el))
        start = int(_value(el, "start") or 1)
        lines = []
        for number, item in zip(count(start), items):
            marker = f"{number}{'.)'[is_second]} " if el.name == "ol" else f"{'-*'[is_second]} "
            lines.append(_hang(marker, _TASKS.get(item[:2], item[:2]) + item[2:], len(marker)))
        is_loose = any("\n\n" in item for item in items)
        # Only a list that starts at 1 may follow its item's text directly.
        is_tight = el.parent is not None and el.parent.name == "li" and start == 1
        return ("\n" if is_tight else "\n\n") + ("\n\n" if is_loose else "\n").join(lines) + "\n\n"

    convert_ul = convert_ol = convert_list

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        draft = _REPEATED_BREAKS.sub(BREAK, text.strip(BREAK)) if BREAK in text else text
        self._cells[id(el)] = finish(draft, "<br>", starts_block=False).replace("|", "\\|")
        return ""

    convert_th = convert_td
    convert_tr = None

    def convert_caption(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{finish(text)}\n\n"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        rows = [_children(row) for part in _children(el) if part.name != "caption" for row in _children(part)]
        cells = [[self._cell(cell) for cell in row] for row in rows]
        has_header = all(cell.name == "th" for cell in rows[0])
        return str(super().convert_table(el, text + write_table(cells, has_header=has_header), parent_tags))

    def _cell(self, el: Tag) -> Cell:
        columns, rows = int(_value(el, "colspan") or 1), int(_value(el, "rowspan") or 1)
        return Cell(self._cells.pop(id(el)), columns, rows, _value(el, "align"))


def _note(number: int, text: str) -> str:
    # A renderer without footnotes takes a note of one word for a link's URL, which must then have no scheme.
    guard = "&#8203;" if _SCHEME_LIKE.match(text) else ""
    return _hang(f"[^{number}]: ", guard + text, 4)
