"""Pair marks and notes by their numbers, where no working link joins them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ...element_text import text_before
from ...memo import Memo
from ...patterns import lazy_pattern
from ..class_names import NOTE_BOX, NOTE_HINT
from ..labels import NOTE_LIST_HEADINGS
from ..links import FRAGMENT
from ..source import SourcePage
from ..tags import BLOCK_TAGS
from ..tree import ancestors, is_blank, text_if_small, text_of
from .bodies import NUMBER, WRAPPED_MARK
from .marks import Marks, Targets

_MARK_IN_TEXT = r"\[\d{1,3}\]|[(（]?(?:※|注|註)\d{1,3}[)）]?|[¹²³⁰⁴-⁹]{1,3}"
_FIRST_MARKS_IN_TEXT = ("[1]", "※1", "※１", "注1", "注１", "註1", "¹")
_TEXTS = etree.XPath("descendant::text()[not(ancestor::pre or ancestor::code or ancestor::a or ancestor::sup)]")
_SEVERAL_NUMBERS = lazy_pattern(r"\d{1,3}(?:, ?\d{1,3})+")
_NUMBERED_ID = lazy_pattern(r"(?:fn|ftn|footnote|endnote|note)[-_:]?(\d{1,4})", re.IGNORECASE)
_UNIT = lazy_pattern(r"(?<![^\W\d])[A-Za-zµ]{1,2}$")  # the km of km²
_DRAWN_RULE = lazy_pattern(r"[-_—–*=＿─ ]{3,}")
_HINTS_AT_NOTE = Memo(lambda names: NOTE_HINT.search(names) is not None)
_MOST_WRAPPERS = 3


class _Evidence(Enum):
    """What suggests that a numbered line is a note."""

    NONE = auto()
    SET_APART = auto()  # it is in an <aside> or below a rule, as other things are too
    NAMED = auto()  # a raised or bracketed number, a class, or a heading


def numbered_marks(tree: HtmlElement, text: str) -> Marks:
    """The numbers in the text that look like marks, if they begin at 1."""
    for piece in _TEXTS(tree) if any(mark in text for mark in _FIRST_MARKS_IN_TEXT) else ():
        _wrap(piece.getparent(), piece, _MARK_IN_TEXT, is_tail=piece.is_tail)
    for raised in tree.iter("sup"):
        if not len(raised) and _SEVERAL_NUMBERS.fullmatch(raised.text or ""):
            _wrap(raised, raised.text or "", r"\d+", is_tail=False)
    marks = defaultdict(list)
    seen: set[HtmlElement] = set()
    for element in tree.iter("sup", "a", "span"):
        if element not in seen and _may_be_mark(element) and (number := _number_of_mark(element)):
            seen.update(element.iter())
            marks[f"fn:{number}"].append(element)
    return marks if "fn:1" in marks else {}


def _wrap(owner: HtmlElement, text: str, pattern: str, *, is_tail: bool) -> None:
    """Give each mark in an element's text or tail a <span>. The layout unwraps those that turn out to have no note."""
    before, *rest = re.split(f"({pattern})", text)
    setattr(owner, "tail" if is_tail else "text", before)
    last = owner if is_tail else None
    for label, tail in zip(rest[::2], rest[1::2], strict=True):
        mark = owner.makeelement("span", {WRAPPED_MARK: ""})
        mark.text, mark.tail = label, tail
        if last is None:
            owner.insert(0, mark)
        else:
            last.addnext(mark)
        last = mark


def _may_be_mark(element: HtmlElement) -> bool:
    if element.tag == "span":
        return _HINTS_AT_NOTE[element.get("class", "")] or element.get(WRAPPED_MARK) is not None
    if element.tag == "a":  # a link that is dead, or that only a script follows
        href = element.get("href", "")
        return FRAGMENT in element.attrib or ("#" in href and NOTE_HINT.search(href.partition("#")[2]) is not None)
    link = next(element.iter("a"), next((each for each in ancestors(element, 2) if each.tag == "a"), None))
    return link is None or _may_be_mark(link) or not link.get("href", "").startswith(("http", "/"))


def _number_of_mark(element: HtmlElement) -> int | None:
    match = NUMBER.fullmatch(text_if_small(element) or "")
    if not match or _line_start(element) is not None or any(each.tag == "code" for each in ancestors(element, 2)):
        return None
    number, before = _value(match), text_before(element)[-4:]
    is_plain = match[0] == match["digits"] and element.find("a") is None and element.tag != "a"
    is_power = number > 1 and (before[-1:].isdigit() or (number < 4 and _UNIT.search(before)))
    return None if is_plain and is_power else number


def _value(number: re.Match[str]) -> int:
    return int(unicodedata.normalize("NFKC", number["digits"]))


def _line_start(element: HtmlElement) -> HtmlElement | None:
    """The block or <br> whose line this element begins, if it begins one."""
    for each in (element, *ancestors(element, _MOST_WRAPPERS + 1)):
        if each.tag in BLOCK_TAGS:
            return each
        previous = each.getprevious()
        if text_before(each).strip().strip("[("):
            return None
        if previous is not None and (previous.tag == "br" or previous.tag in BLOCK_TAGS):
            return previous
        if previous is not None and (previous.getprevious() is not None or text_if_small(previous) != ""):
            return None
        if previous is not None and not is_blank(text_before(previous)):
            return None
    return None


def numbered_targets(marks: Marks, page: SourcePage) -> Targets:
    """For each mark, the first line after it that opens with its number and looks like a note."""
    found: dict[_Evidence, Targets] = {evidence: {} for evidence in _Evidence}
    series: dict[tuple[HtmlElement | None, int], _Evidence] = {}
    for number, element, line, evidence in _numbered_lines(page.root):
        name = f"fn:{number}"
        if page.position(element) <= page.position(marks.get(name, marks["fn:1"])[0]):
            continue
        # Only the first of a series of notes stands right below the rule or the heading.
        box = line.getparent()
        if evidence is _Evidence.NONE:
            evidence = series.get((box, number - 1)) or _evidence_around(line)
        if evidence is not _Evidence.NONE:
            series[box, number] = series[line, number] = evidence  # a <br>'s box is the block of the first line
        found[evidence].setdefault(name, element)
    named, set_apart = found[_Evidence.NAMED], found[_Evidence.SET_APART]
    if "fn:1" in named and 2 * len(named.keys() & marks) >= len(marks):
        return named
    return set_apart if set_apart.keys() == marks.keys() else {}


def _numbered_lines(root: HtmlElement) -> Iterator[tuple[int, HtmlElement, HtmlElement, _Evidence]]:
    """Each line that has a number: that, the element that holds it, the line's block or <br>, and its own evidence."""
    for element in root.iter():
        if element.tag == "ol":
            start = element.get("start", "")
            first = int(start) if start.isdecimal() and len(start) < 5 else 1
            for number, item in enumerate(element.iterchildren("li"), first):
                yield number, item, item, _Evidence.NONE
        elif element.tag != "sup" and (named := _NUMBERED_ID.fullmatch(element.get("id", ""))):
            yield int(named[1]), element, element, _Evidence.NAMED
        elif element.tag not in ("pre", "code") and (match := NUMBER.match(_opening_text(element))):
            line = element if element.tag == "br" else _line_start(element)
            if line is not None:
                yield _value(match), element, line, _evidence_of_number(match, element)


def _opening_text(element: HtmlElement) -> str:
    return ((element.tail if element.tag == "br" else element.text) or "")[:200].lstrip()


def _evidence_of_number(number: re.Match[str], element: HtmlElement) -> _Evidence:
    is_raised = not number["digits"].isdecimal() or any(each.tag == "sup" for each in (element, *ancestors(element, 2)))
    links_back = element.tag == "a" and NOTE_HINT.search(element.get("href", "").partition("#")[2])
    is_named = is_raised or links_back or number["prefix"] or number[0].startswith(("[", "【", "〔"))
    return _Evidence.NAMED if is_named else _Evidence.NONE


def _evidence_around(line: HtmlElement) -> _Evidence:
    boxes = [line, *ancestors(line, _MOST_WRAPPERS)]
    if any(NOTE_BOX.search(f"{box.get('class', '')} {box.get('id', '')} {box.get('role', '')}") for box in boxes):
        return _Evidence.NAMED
    label = _line_above(boxes)
    if label.lower().strip(":：[]【】") in NOTE_LIST_HEADINGS:
        return _Evidence.NAMED
    is_set_apart = _DRAWN_RULE.fullmatch(label) or any(box.tag == "aside" for box in boxes)
    # A list of links in an <aside> names other articles.
    link = line.find(".//a")
    is_link = link is not None and text_if_small(line) is not None and 2 * len(text_of(link)) > len(text_of(line))
    return _Evidence.SET_APART if is_set_apart and not is_link else _Evidence.NONE


def _line_above(boxes: list[HtmlElement]) -> str:
    """The text right above the first box, whose ancestors follow it. An <hr> reads as dashes."""
    for box in boxes:
        if text := text_before(box).strip():
            return text
        for previous in islice(box.itersiblings(preceding=True), _MOST_WRAPPERS):
            if next(previous.iter("hr"), None) is not None and text_if_small(previous) == "":
                return "---"
            if (label := text_if_small(previous)) != "":
                return label or ""
    return ""
