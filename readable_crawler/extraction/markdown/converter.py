"""The markdownify converter for blocks, which overrides those that markdownify lacks or would write ambiguously.

It relies on the layout: white space is collapsed, nesting is shallow, and a block holds at most one run of inline
content, before any other block. A converted block begins with a line break, and the draft of a run contains none.
"""

import re
from collections.abc import Callable
from html import escape
from itertools import count

from bs4.element import Tag
from markdownify import ATX

from ..patterns import lazy_pattern
from .emphasis import EM, STRONG
from .escaping import BREAK, escape_tex, finish, finish_heading, markup
from .inline import InlineConverter, attribute, first_child
from .tables import Cell, write_table

_PART = "\x04"  # begins each list item and table cell, so that the list or table can split its text again
_WORD = lazy_pattern(r"[\w-]+")
_BACKTICKS = lazy_pattern(r"`+")
_TASKS = {"☐ ": "[ ] ", "☑ ": "[x] "}
_SCHEME_LIKE = lazy_pattern(r"(?!https?:)[A-Za-z][\w+.-]*\\?:\S")
_REPEATED_BREAKS = lazy_pattern(f"{BREAK}+")
# A table cell is one line of Markdown, so blocks in it become HTML or are separated by <br>.
_HTML_IN_CELLS = frozenset({"ul", "ol", "li", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})
_LINES_IN_CELLS = frozenset({"p", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "section"})


class Converter(InlineConverter):
    def __init__(self) -> None:
        super().__init__(heading_style=ATX)

    def get_conv_fn(self, tag_name: str) -> Callable[..., str] | None:
        convert: Callable[..., str] | None = super().get_conv_fn(tag_name)
        if convert is None or not (tag_name in _HTML_IN_CELLS or tag_name in _LINES_IN_CELLS):
            return convert
        return lambda el, text, parent_tags: (
            _block_in_cell(el, text) if "tr" in parent_tags else convert(el, text, parent_tags)
        )

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.has_attr("data-math"):
            text = f"$$\n{escape_tex(text[2:-2], own_line=True)}\n$$"
        elif attribute(el, "data-embed") == "url" and finish(url := el.get_text()) == url:
            text = url
        else:
            text = finish(text)
        return str(super().convert_p(el, text, parent_tags))

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_hN(n, el, finish_heading(text), parent_tags))

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "tr" in parent_tags:
            code = re.sub(r"[\\`*_~$\[\]]", r"\\\g<0>", escape(text, quote=False))
            return markup("<pre>" + code.replace("\n", "<br>") + "</pre>")
        fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
        language = attribute(first_child(el) or el, "class").removeprefix("language-")
        return f"\n\n{fence}{language}\n{text}\n{fence}\n\n"

    def convert_blockquote(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _WORD.fullmatch(kind := attribute(el, "data-callout")):
            has_title = (first_child(el) or el).has_attr("data-callout-title")
            text = f"[!{kind}]" + (" " if has_title else "\n\n") + text.lstrip("\n")
        return "\n" + str(super().convert_blockquote(el, text, parent_tags))

    def convert_figure(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{_finish_first_run(text)}\n\n"

    def convert_figcaption(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Markdown has no captions, and a plain one would look like a paragraph of the article.
        is_plain = all(part.name == "a" for part in el.descendants if isinstance(part, Tag))
        return self.convert_figure(el, EM.around(text) if is_plain else text, parent_tags)

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        gap = "\n" if (first_child(el) or el).name == "summary" else "\n\n"
        return "\n\n<details>" + gap + text.strip("\n") + "\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Markdown is not read on a line that begins with an HTML block.
        inner = f"\n\n{_finish_first_run(text)}\n\n" if first_child(el) else escape(text, quote=False)
        return f"\n\n<summary>{inner}</summary>\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{finish(text if STRONG.opening in text else STRONG.around(text))}\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Indented blocks would be code to a renderer without definition lists.
        is_one_run = "\n" not in text and el.previous_sibling is not None
        return f"\n: {finish(text)}\n" if is_one_run else self.convert_figure(el, text, parent_tags)

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The list adds the marker. markdownify would count the earlier items for each one, in quadratic time."""
        return _PART + _finish_first_run(text)

    def convert_list(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        items = text.split(_PART)[1:]
        parent = (el.parent or el).name
        if parent == "section":
            return "\n\n" + "\n\n".join(_footnote(number, item) for number, item in enumerate(items, 1)) + "\n\n"
        previous = _previous_tag(el)
        # Two lists in a row would become one, unless their markers differ.
        if is_second := previous is not None and previous.name == el.name and not previous.has_attr("data-second"):
            el["data-second"] = ""
        start = int(attribute(el, "start") or 1)
        lines = []
        for number, item in zip(count(start), items):
            marker = f"{number}{'.)'[is_second]} " if el.name == "ol" else f"{'-*'[is_second]} "
            lines.append(_hanging_indent(marker, _TASKS.get(item[:2], item[:2]) + item[2:], len(marker)))
        is_loose = any("\n\n" in item for item in items)
        # Only a list that starts at 1 may follow its item's text directly.
        is_tight = parent == "li" and start == 1
        return ("\n" if is_tight else "\n\n") + ("\n\n" if is_loose else "\n").join(lines) + "\n\n"

    convert_ul = convert_ol = convert_list

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        line = _REPEATED_BREAKS.sub(BREAK, text.strip(BREAK)) if BREAK in text else text
        return _PART + finish(line, "<br>", starts_block=False).replace("|", "\\|")

    convert_th = convert_td
    convert_tr = None  # a merged cell affects later rows, so the table lays them all out

    def convert_caption(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{finish(text)}\n\n"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        caption, *texts = text.split(_PART)
        remaining = iter(texts)
        rows = [_tags_in(row) for part in _tags_in(el) if part.name != "caption" for row in _tags_in(part)]
        cells = [[_cell(cell, next(remaining)) for cell in row] for row in rows]
        has_header = all(cell.name == "th" for cell in rows[0])
        return str(super().convert_table(el, caption + write_table(cells, has_header=has_header), parent_tags))


def _tags_in(tag: Tag) -> list[Tag]:
    return [child for child in tag.contents if isinstance(child, Tag)]


def _previous_tag(tag: Tag) -> Tag | None:
    return next((sibling for sibling in tag.previous_siblings if isinstance(sibling, Tag)), None)


def _cell(tag: Tag, text: str) -> Cell:
    if not tag.attrs:
        return Cell(text)
    return Cell(text, int(attribute(tag, "colspan") or 1), int(attribute(tag, "rowspan") or 1), attribute(tag, "align"))


def _block_in_cell(block: Tag, text: str) -> str:
    if block.name in _LINES_IN_CELLS:
        return BREAK + text + BREAK
    start = f' start="{number}"' if (number := attribute(block, "start")).isdecimal() else ""
    return markup(f"<{block.name}{start}>") + text.strip(BREAK) + markup(f"</{block.name}>")


def _finish_first_run(text: str) -> str:
    """The Markdown of a block's content, which may begin with the draft of a run."""
    run, line_break, blocks = text.partition("\n")
    return (finish(run) + line_break + blocks if run else blocks).strip("\n")


def _hanging_indent(marker: str, text: str, indent: int) -> str:
    first, *rest = text.split("\n")
    return "\n".join([marker + first, *(line and " " * indent + line for line in rest)])


def _footnote(number: int, text: str) -> str:
    # A renderer without footnotes takes a note of one word for a link's URL, which must then have no scheme.
    guard = "&#8203;" if _SCHEME_LIKE.match(text) else ""
    return _hanging_indent(f"[^{number}]: ", guard + text, 4)
