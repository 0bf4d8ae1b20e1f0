"""Read the exact source text out of a highlighted listing."""

from lxml import etree
from lxml.html import HtmlElement

from ..element_text import text_before
from ..memo import Memo
from ..patterns import lazy_pattern
from .class_names import CODE_CHROME, CODE_LINE, GUTTER, LONGEST
from .tree import is_blank, text_if_small

_LINE_TAGS = frozenset({"div", "p", "li", "tr", "pre"})
_CHROME_TAGS = frozenset({"button", "svg", "script", "style", "textarea", "template", "select"})
_SHOWN_AS_BLOCK = lazy_pattern(r"display:\s*(?:block|flex|table-row)")
_TABLE_TAGS = frozenset({"table", "tbody", "tr", "ol", "ul"})  # white space between their children is not code


def _kind_of(class_value: str) -> str:
    names = [name[:LONGEST] for name in class_value.lower().split()]
    for kind, pattern in (("gutter", GUTTER), ("chrome", CODE_CHROME), ("line", CODE_LINE)):
        if any(pattern.fullmatch(name) for name in names):
            return kind
    return ""


_KINDS = Memo(_kind_of)


def is_line(element: HtmlElement) -> bool:
    if _KINDS[element.get("class", "")] == "line" or "data-selectable-paragraph" in element.attrib:
        return True
    style = element.get("style")
    return style is not None and element.tag == "span" and _SHOWN_AS_BLOCK.search(style) is not None


def is_gutter_cell(cell: HtmlElement) -> bool:
    number = cell.get("data-line-number") or text_if_small(cell) or ""
    return _KINDS[cell.get("class", "")] == "gutter" and number.isdecimal()


def is_chrome(element: HtmlElement) -> bool:
    """Whether this is a button, a toolbar or line numbers."""
    kind = _KINDS[element.get("class", "")]
    if element.tag in _CHROME_TAGS or kind == "chrome":
        return next(element.iter("pre", "code"), None) is None or element.tag == "button"
    if kind == "gutter":  # some highlighters give the same class to the listing that has one
        return all(is_blank(text) or _is_numbers(text) for text in element.itertext())
    return _is_numbers(element.text or "") and not len(element) and _stands_as_gutter(element)


def _stands_as_gutter(number: HtmlElement) -> bool:
    """Whether a number with no gutter class cannot be selected, or has a cell of its own before the line."""
    if "user-select:none" in number.get("style", "").replace(" ", "") or "select-none" in number.get("class", ""):
        return True
    line = number.getnext()
    is_first = number.getprevious() is None and is_blank(text_before(number)) and is_blank(number.tail)
    return (
        is_first and line is not None and line.tag in ("div", "td") and line.getnext() is None and number.tag != "div"
    )


def _is_numbers(text: str) -> bool:
    return "".join(text.split()).strip(".:|").isdecimal()


class _Lines:
    """Joins text so that a line ends once, whether an element, a <br> or a line break in the text ends it."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._line_ended = False  # by an element, and no line break has been written for it yet

    @property
    def at_start(self) -> bool:
        return self._line_ended or not self.parts or self.parts[-1].endswith("\n")

    def add(self, text: str) -> None:
        if self._line_ended and not text.startswith(("\n", "\r")):
            self.parts.append("\n")
        self._line_ended = False
        self.parts.append(text)

    def start_line(self) -> int:
        if self._line_ended or not self.at_start:
            self.add("\n")
        return len(self.parts)

    def end_line(self, start: int) -> None:
        self._line_ended = len(self.parts) == start or not self.parts[-1].endswith("\n")


def _are_line_numbers(numbers: list[int], parts: list[str]) -> bool:
    """Whether they count every line, and run into the code somewhere, as numbers in the code itself would not."""
    if len(numbers) < 2 or len(numbers) <= "".join(parts).strip().count("\n"):
        return False
    values = [int(parts[index][-6:]) for index in numbers]
    is_glued = any(parts[index + 1][:1].isalpha() for index in numbers if index + 1 < len(parts))
    return is_glued and values == list(range(values[0], values[0] + len(values)))


def code_text(listing: HtmlElement, *, preformatted: bool) -> str:
    """Where the text is not `preformatted` and elements mark the lines, its own line breaks are only HTML's."""
    lines = _Lines()
    starts: list[int | None] = []
    numbers: list[int] = []  # the parts that are a number in an element of its own, at the start of a line
    walk = etree.iterwalk(listing, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if event == "start":
            if element is not listing and is_chrome(element):
                walk.skip_subtree()
                starts.append(None)
                continue
            # In the middle of a line, `line` names a kind of token, such as a line comment.
            starts.append(lines.start_line() if tag in _LINE_TAGS or (lines.at_start and is_line(element)) else None)
            if tag == "br":
                lines.add("\n")
            text, holder = element.text, tag
            if text and text.isdecimal() and lines.at_start and element is not listing and not len(element):
                lines.add(text)
                numbers.append(len(lines.parts) - 1)
                continue
        else:
            if (start := starts.pop()) is not None:
                lines.end_line(start)
            if element is listing:
                break
            text, holder = element.tail, next(element.iterancestors()).tag
        if not text or (holder in _TABLE_TAGS and text.isspace()):
            continue
        if not preformatted and "\n" in text and holder != "pre":
            text = "".join(line.lstrip(" \t") if index else line for index, line in enumerate(text.split("\n")))
        if text:
            lines.add(text)
    for index in numbers if _are_line_numbers(numbers, lines.parts) else ():
        lines.parts[index] = ""
    return "".join(lines.parts).replace("\xa0", " ").replace("\u200b", "")
