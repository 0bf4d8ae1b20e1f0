"""Turn callouts, alerts and admonitions into blockquotes with a kind and a title."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ..element_text import text_before
from ..patterns import lazy_pattern
from ..visibility import is_invisible
from .class_names import CALLOUT_DECORATION, CALLOUT_KINDS, CALLOUT_TITLE, LONGEST
from .roles import ElementRole, ElementsByRole
from .tags import CALLOUT, HEADING_TAGS
from .tags import CALLOUT_TITLE as TITLE_TAG
from .tree import classes, erase, is_blank, is_small, new_child, text_if_small, text_of

_BOX_TAGS = ("div", "aside", "section", "blockquote", "p", "details", "figure", "dl", "table")
_MOST_ELEMENTS = 400
_MOST_POSSIBLE_ELEMENTS = 40
_LONGEST_POSSIBLE = 1200
_LONGEST_TITLE = 120
_LONGEST_DECORATION = 20
_MOST_LEADING_ELEMENTS = 12
_WRITTEN_KIND = lazy_pattern(r"\s*\[!(\w+)\][+-]?[ \t]*(.*)\n?")


def find_callouts(by_role: ElementsByRole) -> list[HtmlElement]:
    return [box for box in by_role[ElementRole.CALLOUT] if _is_box(box, _MOST_ELEMENTS)]


def _is_box(element: HtmlElement, most_elements: int) -> bool:
    if element.tag not in _BOX_TAGS or is_invisible(element):
        return False
    if not is_small(element, most_elements) or next(element.iter("h1", "form"), None) is not None:
        return False
    return len(text_of(element)) > sum(len(text_of(caption)) + 1 for caption in element.iter("figcaption"))


def repair_callouts(root: HtmlElement, by_role: ElementsByRole) -> None:
    boxes = find_callouts(by_role)
    certain = set(boxes)
    if boxes or by_role[ElementRole.POSSIBLE_CALLOUT]:
        longest = min(_LONGEST_POSSIBLE, len(text_of(root)) // 2)
        possible = (box for box in by_role[ElementRole.POSSIBLE_CALLOUT] if _is_box(box, _MOST_POSSIBLE_ELEMENTS))
        boxes += [box for box in possible if len(text_of(box)) <= longest]
    known = set(boxes)
    for box in boxes:
        parent = box.getparent()
        # A theme may repeat the class on the box's own parts.
        if not (parent is not None and parent in known and (len(parent) == 1 or box.tag == "p" or box not in certain)):
            _repair(box)
    for quote in list(root.iter("blockquote")):
        _repair_written(quote)


def _kind(box: HtmlElement) -> str | None:
    stated = " ".join(box.get(name, "") for name in ("data-callout", "data-callout-type", "data-type", "class"))
    named = [word for word in re.findall(r"[a-z]+", stated.lower()) if word in CALLOUT_KINDS and word != "alert"]
    kinds = [CALLOUT_KINDS[word] for word in named]
    return kinds[0] if kinds else None


def _repair(box: HtmlElement) -> None:
    for part in list(islice(box.iterdescendants(), _MOST_LEADING_ELEMENTS)):
        if _is_decoration(part) and len(text_of(part)) < min(_LONGEST_DECORATION, len(text_of(box))):
            erase(part)
    title = _title(box)
    kind = _kind(box) or (CALLOUT_KINDS.get(text_of(title).lower().rstrip(":：")) if title is not None else None)
    if title is not None:
        title.tag = TITLE_TAG
    for table in box.findall("table") if "admonitionblock" in classes(box) else ():
        table.tag = "div"
    for part in box.iterchildren("dt", "dd"):
        part.tag = "div"
    box.tag = CALLOUT
    box.set("kind", kind or "note")


def _is_decoration(part: HtmlElement) -> bool:
    if part.tag == "td":
        return False  # Asciidoctor writes the title in the icon's place
    return part.tag == "button" or any(CALLOUT_DECORATION.fullmatch(name[:LONGEST].lower()) for name in classes(part))


def _title(box: HtmlElement) -> HtmlElement | None:
    """An element before any other text, which is named or tagged as a title."""
    if not is_blank(box.text):
        return None
    for part in islice(box.iterdescendants(), _MOST_LEADING_ELEMENTS):
        if not is_blank(text_before(part)):
            return None
        if part.tag in (*HEADING_TAGS, "summary", "dt") or CALLOUT_TITLE.search(part.get("class", "").lower()):
            text = text_if_small(part)
            if text and len(text) <= _LONGEST_TITLE:
                return part
        if not is_blank(part.text):
            return None
    return None


def _repair_written(quote: HtmlElement) -> None:
    """A blockquote that begins `[!NOTE]`, from an engine that did not know the syntax."""
    first = quote[0] if len(quote) and is_blank(quote.text) else quote
    match = _WRITTEN_KIND.match(first.text or "")
    if not match or match[1].lower() not in CALLOUT_KINDS:
        return
    is_title = match[0].endswith("\n") or not len(first) or first[0].tag == "br"
    first.text = (first.text or "")[match.end() if is_title else match.start(2) :]
    quote.tag = CALLOUT
    quote.set("kind", CALLOUT_KINDS[match[1].lower()])
    if is_title and match[2] and first is not quote and (match[0].endswith("\n") or len(first) or len(quote) > 1):
        quote.insert(0, new_child(quote, TITLE_TAG, match[2]))
    elif is_title:
        first.text = match[2] + " " + first.text
