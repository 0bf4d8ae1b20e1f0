"""Find footnote marks in the text, and the elements that they lead to."""

import re
from collections import defaultdict

from lxml import etree
from lxml.html import HtmlElement

from ...patterns import lazy_pattern
from ..class_names import NOTE_HINT
from ..labels import NOTE_LIST_HEADINGS
from ..links import FRAGMENT
from ..tags import NOTE_MARK
from ..tree import ancestors, is_blank, rewrite, set_text_before, short_text, text_before, text_of
from .bodies import MARK

Marks = dict[str, list[HtmlElement]]  # by the note's id
Targets = dict[str, HtmlElement]

_WITH_ID = etree.XPath("descendant::*[@id]")
_NOT_A_NOTE = lazy_pattern(r"(?:fig|tab|eq|sec|thm|line|page|comment|post|reply|l\d)|.*\.[FTE]\d+$", re.IGNORECASE)
_SAYS_MARK = lazy_pattern(r"noteref|footnote-?ref")
_SAYS_BACK = lazy_pattern(r"back(?!ground)")
_NUMBERED_ID = lazy_pattern(r"(?:fn|ftn|footnote|endnote|note)[-_:]?(\d{1,4})", re.IGNORECASE)
_BASE_OF_POWER = lazy_pattern(r"\d$|(?<![^\W\d])[^\W\d]{1,2}$")  # 10², km²
_LONGEST_WORDED_MARK = 20
_MOST_WRAPPERS = 3


def linked_marks(tree: HtmlElement) -> Marks:
    marks = defaultdict(list)
    for link in tree.iter("a"):
        if (name := link.get(FRAGMENT)) and _is_mark(link, name):
            marks[name].append(link)
    return marks


def _is_mark(link: HtmlElement, name: str) -> bool:
    text = short_text(link)
    names = " ".join(link.get(attribute, "") for attribute in ("class", "role", "rel"))
    if text is None or _SAYS_BACK.search(names):
        return False
    if not MARK.fullmatch(text):
        return len(text) < _LONGEST_WORDED_MARK and _SAYS_MARK.search(names) is not None
    near = {each.tag for each in ancestors(link, _MOST_WRAPPERS)}
    if near & {"pre", "code"} or _NOT_A_NOTE.match(name):
        return False
    is_raised = "sup" in near or link.find(".//sup") is not None
    return is_raised or text[0] in "[【*†※" or NOTE_HINT.search(f"{names} {name}") is not None


def linked_targets(root: HtmlElement) -> Targets:
    named = {name: link for link in root.iter("a") if (name := link.get("name"))}
    named |= {element.get("id"): element for element in _WITH_ID(root)}
    # Sites that show their users' Markdown put a prefix on its ids, but not on the links to them.
    return {name.removeprefix("user-content-"): element for name, element in named.items()} | named


def numbered_marks(tree: HtmlElement) -> Marks:
    """Raised numbers that link nowhere, if they begin at 1."""
    marks = defaultdict(list)
    for raised in tree.iter("sup"):
        number = (short_text(raised) or "").strip("[]()")
        if not number.isdecimal() or _opens_block(raised) or any(each.tag == "a" for each in ancestors(raised, 2)):
            continue
        link = raised.find(".//a")
        if link is None:
            is_mark = not _BASE_OF_POWER.search(text_before(raised)[-4:]) or not text_before(raised)[-1].isascii()
        else:
            is_mark = FRAGMENT in link.attrib or not link.get("href", "").startswith(("http", "/"))
        if is_mark:
            marks[f"fn:{number}"].append(raised)
    return marks if "fn:1" in marks else {}


def numbered_targets(root: HtmlElement) -> Targets:
    """Notes by their number: paragraphs that open with it, elements whose id holds it, or the items of a list."""
    openers = [(text_of(raised).strip("[]()."), raised) for raised in root.iter("sup") if _opens_block(raised)]
    numbered = [(match[1], each) for each in _WITH_ID(root) if (match := _NUMBERED_ID.fullmatch(each.get("id")))]
    lists = [each for each in root.iter("ol") if _is_note_list(each)]
    items = [(str(number), item) for each in lists[-1:] for number, item in enumerate(each.iterchildren("li"), 1)]
    for found in (openers, [pair for pair in numbered if pair[1].tag != "sup"], items):
        if found and [number for number, _ in found] == [str(number) for number in range(1, len(found) + 1)]:
            return {f"fn:{number}": element for number, element in found}
    return {}


def _opens_block(raised: HtmlElement) -> bool:
    previous = raised.getprevious()
    return (previous is None or previous.tag == "br") and is_blank(text_before(raised)) and not is_blank(raised.tail)


def _is_note_list(element: HtmlElement) -> bool:
    names = " ".join(f"{each.get('class')} {each.get('id')}" for each in (element, *ancestors(element, 2)))
    heading = element.getprevious()
    label = (short_text(heading) or "") if heading is not None else ""
    return "footnote" in names.lower() or label.lower().rstrip(":：") in NOTE_LIST_HEADINGS


def rewrite_mark(link: HtmlElement, name: str) -> None:
    """The mark takes the place of its link, and of the wrappers and brackets that hold nothing else."""
    mark = link
    own_id = link.get("id") or link.get("name")
    for parent in ancestors(link, _MOST_WRAPPERS):
        text = short_text(parent)
        if parent.tag not in ("sup", "span", "small", "cite") or text is None:
            break
        if text.strip("[]() ") != text_of(link).strip("[]() ") or len(parent.findall(f".//{NOTE_MARK}")):
            break
        mark, own_id = parent, own_id or parent.get("id")
    before, after = text_before(mark), mark.tail or ""
    if before.endswith("[") and after.startswith("]"):
        set_text_before(mark, before[:-1])
        mark.tail = after[1:]
    elif any(each.tag in ("sup", "cite") for each in ancestors(mark, 1)) and not (before + after).strip("[](),; \n"):
        set_text_before(mark, "")  # one of several marks in a row
        mark.tail = None
    rewrite(mark, NOTE_MARK, note=name, id=own_id or "")
