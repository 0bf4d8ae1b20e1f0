"""Give real tags to what a page marks only by a style, a role or a custom element."""

import re

from lxml.html import HtmlElement

from ..element_text import text_before
from ..patterns import lazy_pattern
from ..visibility import Hidden, why_hidden
from .icons import ICON_TAGS, is_font_icon
from .tags import BLOCK_TAGS, FORMAT_TAGS
from .tooltips import find_tooltip
from .tree import ancestors, classes, erase, is_blank, is_small, new_child, rewrite, set_text_before

_CODE_TAGS = ("code", "kbd", "samp", "tt")
_WORD_TAGS = ("span", "i", "em", "a", "abbr", "dfn", "small", "sup", "div", *ICON_TAGS)  # of icons and tooltips
_LABEL_TAGS = ("span", "a", "time")
_LABELS_MEET = lazy_pattern(r"(?:[a-z]{3}|\d|[a-z]:|\s\S*[a-z]\.)\n[A-Z]")
_TAG_OF_STYLE = {
    "sup": lazy_pattern(r"vertical-align:\s*super"),
    "sub": lazy_pattern(r"vertical-align:\s*sub"),
    "del": lazy_pattern(r"text-decoration(?:-line)?:\s*line-through"),
    "strong": lazy_pattern(r"(?<!-)font-weight:\s*(?:bold|[6-9]00)"),
    "em": lazy_pattern(r"(?<!-)font-style:\s*italic"),
    "div": lazy_pattern(r"display:\s*block"),
}
_MEANINGFUL_STYLE = lazy_pattern(
    "vertical-|line-through|font-[ws]|display|absolute|white-space|mso-list"
)  # any of these
_NOT_BOLD = lazy_pattern(r"(?<!-)font-weight:\s*(?:normal|[1-4]00)")
_KEEPS_BREAKS = lazy_pattern(r"white-space:\s*(?:pre-wrap|pre-line|break-spaces)")
_TAG_OF_ROLE = {
    "list": "ul",
    "listitem": "li",
    "paragraph": "p",
    "table": "table",
    "row": "tr",
    "cell": "td",
    "gridcell": "td",
    "columnheader": "th",
    "rowheader": "th",
}
_SEMANTIC_ATTRIBUTES = frozenset({"style", "role"})
_WORD_LIST_ITEM = lazy_pattern(r"mso-list:\s*l\d+ level(\d)")
_PHRASE_PARENTS = frozenset({"p", "span", "a", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", *FORMAT_TAGS})


def repair_semantics(root: HtmlElement, *, remove_hidden: bool) -> None:
    elements = list(root.iterdescendants())
    for element in list(root.iter(*_WORD_TAGS)):
        if element.keys() or element.tag in ICON_TAGS:
            _remove_unseen_words(element, remove_hidden)
    with_attributes = [each for each in elements if not _SEMANTIC_ATTRIBUTES.isdisjoint(each.keys())]
    for element in with_attributes:
        if not _MEANINGFUL_STYLE.search(style := element.get("style", "").lower()):
            continue
        if remove_hidden and _is_out_of_sight(element):
            erase(element)
        else:
            _apply_style(element, style)
    for element in with_attributes:
        _apply_role(element)
    for element in elements:
        if "-" in (tag := str(element.tag)) and not tag.startswith("readable-") and _stands_alone(element):
            element.tag = "div"
    for element in root.iter(*_LABEL_TAGS):
        if element.tail is None:
            _separate_labels(element)
    for element in list(root.iter(*_REPAIRS)):
        _REPAIRS[str(element.tag)](element)


def _remove_unseen_words(element: HtmlElement, remove_hidden: bool) -> None:
    if is_font_icon(element):
        erase(element)
    elif remove_hidden and (tooltip := find_tooltip(element)) is not None:
        rewrite(tooltip, "span")


def _is_out_of_sight(element: HtmlElement) -> bool:
    """A few words beside others, pushed off the screen or given no size."""
    if why_hidden(element) is not Hidden.OFF_SCREEN or not is_small(element):
        return False
    beside = (element.getprevious(), element.getnext())
    return not (is_blank(text_before(element)) and is_blank(element.tail) and beside == (None, None))


def _apply_style(element: HtmlElement, style: str) -> None:
    tag = element.tag
    if "white-space" in style and tag != "pre" and _KEEPS_BREAKS.search(style) and not len(element):
        _keep_breaks(element)
    if tag in ("span", "font"):
        element.tag = next((name for name, pattern in _TAG_OF_STYLE.items() if pattern.search(style)), tag)
    elif tag in ("b", "strong") and _NOT_BOLD.search(style):
        element.tag = "span"
    elif tag == "p" and (item := _WORD_LIST_ITEM.search(style)):
        _repair_word_item(element, int(item[1]))


def _keep_breaks(element: HtmlElement) -> None:
    element.text, *lines = (element.text or "").split("\n")
    for line in lines:
        new_child(element, "br").tail = line


def _repair_word_item(paragraph: HtmlElement, level: int) -> None:
    """Word writes a list as paragraphs, each with its bullet as text."""
    bullets = (
        span for span in paragraph.iter("span") if "mso-list:ignore" in span.get("style", "").lower().replace(" ", "")
    )
    bullet = next(bullets, None)
    if bullet is None:
        return
    is_numbered = re.match(r"\s*\(?\w+[.)]", bullet.text_content()) is not None
    erase(bullet)
    previous = paragraph.getprevious()
    if previous is None or previous.get("data-readable-list") is None:
        previous = paragraph.makeelement("ol" if is_numbered else "ul", {"data-readable-list": ""})
        paragraph.addprevious(previous)
    for _ in range(level - 1):
        last = next(previous.iterchildren(reversed=True), None)
        if last is not None:
            previous = last if last.tag != "li" else new_child(previous, "ol" if is_numbered else "ul")
    paragraph.tag = "li"
    previous.append(paragraph)


def _apply_role(element: HtmlElement) -> None:
    if element.tag not in ("div", "span", "p"):
        return
    role = element.get("role", "")
    if role == "heading":
        level = element.get("aria-level", "2")
        element.tag = f"h{level}" if level in ("1", "2", "3", "4", "5", "6") else "h2"
    elif role in _TAG_OF_ROLE:
        element.tag = _TAG_OF_ROLE[role]


def _stands_alone(element: HtmlElement) -> bool:
    """A custom element is inline unless a style sheet says otherwise, but one with no text beside it is a block."""
    parent = element.getparent()
    if (
        parent is None
        or parent.tag in _PHRASE_PARENTS
        or not (is_blank(element.tail) and is_blank(text_before(element)))
    ):
        return False
    beside = (each for each in (element.getprevious(), element.getnext()) if each is not None)
    return all(each.tag in BLOCK_TAGS or "-" in str(each.tag) for each in beside)


def _separate_labels(first: HtmlElement) -> None:
    """Put a space between labels that only CSS separates, as in <span>Weather</span><span>Gales due</span>."""
    second = first.getnext()
    if second is None or second.tag not in _LABEL_TAGS or not (first.keys() or second.keys()):
        return
    if is_small(first) and is_small(second) and not any(each.tag in _CODE_TAGS for each in ancestors(first, 3)):
        meeting = f"{first.text_content()[-30:]}\n{second.text_content()[:1]}"
        first.tail = " " if _LABELS_MEET.search(meeting) else None


def _repair_emoji(picture: HtmlElement) -> None:
    if "emoji" in classes(picture) and (alt := picture.get("alt")):
        rewrite(picture, "span", " " if alt[0].isalpha() else alt)  # a word in `alt` only describes it


def _repair_checkbox(box: HtmlElement) -> None:
    is_in_item = any(each.tag == "li" for each in ancestors(box, 3))
    if box.get("type", "").lower() == "checkbox" and is_in_item and is_blank(text_before(box)):
        rewrite(box, "span", "☑ " if "checked" in box.attrib else "☐ ")


def _repair_quotation(quotation: HtmlElement) -> None:
    before, inside = text_before(quotation), quotation.text or ""
    if not inside.lstrip().startswith(tuple("\"'“„«‘「")) and not before.endswith(tuple('"“„«「')):
        set_text_before(quotation, before + "“")
        quotation.tail = "”" + (quotation.tail or "")


def _repair_ruby_text(reading: HtmlElement) -> None:
    """Parentheses keep a reading apart from its word wherever ruby is not shown."""
    previous = reading.getprevious()
    if (previous is None or previous.tag != "rp") and reading.text_content().strip():
        opening, closing = reading.makeelement("rp"), reading.makeelement("rp")
        opening.text, closing.text = "（", "）"
        closing.tail, reading.tail = reading.tail, None
        reading.addprevious(opening)
        reading.addnext(closing)


def _repair_reversed_list(items: HtmlElement) -> None:
    if "reversed" in items.attrib:
        own = items.findall("li")
        start = items.get("start", "")
        first = int(start) if start.isdecimal() and len(start) < 9 else len(own)
        for number, item in zip(range(first, -1, -1), own, strict=False):
            item.set("value", str(number))


_REPAIRS = {
    "ol": _repair_reversed_list,
    "img": _repair_emoji,
    "input": _repair_checkbox,
    "q": _repair_quotation,
    "rt": _repair_ruby_text,
}
