"""Leave the title to the record, keep H1 out of the body, and take permalinks off headings."""

import re
import unicodedata

from lxml.html import HtmlElement

from .class_names import PERMALINK
from .labels import PERMALINK_LABELS
from .links import FRAGMENT
from .tags import HEADING_TAGS
from .tree import erase, outermost, text_if_small, text_of

_LONGEST_HEADING = 400
_MARKS = "#¶§🔗⚓∞↩\ufe0e\ufe0f\u200b "


def repair_headings(root: HtmlElement, title: str | None) -> None:
    headings = outermost(root.iter(*HEADING_TAGS))
    for heading in headings:
        if len(heading):
            _remove_permalinks(heading)
            # An unclosed heading swallows the paragraphs after it.
            if heading.find(".//p") is not None and len(text_of(heading)) > _LONGEST_HEADING:
                heading.tag = "div"
            if heading.find(".//img") is not None and not text_of(heading):  # it only makes a picture a block
                heading.tag = "div"
        if (link := heading.getparent()) is not None and link.tag == "a" and FRAGMENT in link.attrib and len(link) == 1:
            link.tag = "span"
        for beside in (heading.getprevious(), heading.getnext()):
            if beside is not None and beside.tag in ("a", "span") and _is_permalink_mark(beside):
                erase(beside)
    top_level = list(root.iter("h1"))
    if title:
        opening = [heading for heading in headings[:1] if _opens(root, heading)]
        for heading in (*top_level[:1], *opening):
            # A page that has only its headline keeps it.
            if _comparable(text_of(heading)) == _comparable(title) and text_of(heading) != text_of(root):
                _drop_words(heading)
    for heading in top_level:
        if heading.tag == "h1":
            heading.tag = "h2"


def _drop_words(heading: HtmlElement) -> None:
    pictures = list(heading.iter("img"))
    erase(heading)
    for picture in pictures:
        picture.tail = None
        heading.append(picture)


def _opens(root: HtmlElement, heading: HtmlElement) -> bool:
    first = next((text for text in root.itertext() if text.strip()), None)
    return first is not None and first == next((text for text in heading.itertext() if text.strip()), None)


def _comparable(text: str) -> str:
    return "".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


def _is_permalink_mark(element: HtmlElement) -> bool:
    is_named = PERMALINK.search(element.get("class", "")) is not None
    if not (is_named or element.tag == "button" or FRAGMENT in element.attrib):
        return False
    text = text_if_small(element)
    if text is None or (not is_named and element.find(".//img") is not None):
        return False
    text = text.strip(_MARKS).lower()
    return text in ("", "link", "copy", "[edit]") or (
        text.startswith(PERMALINK_LABELS) and text != _parent_text(element)
    )


def _parent_text(element: HtmlElement) -> str | None:
    """A permalink is never all of its parent's text."""
    parent = element.getparent()
    text = text_if_small(parent) if parent is not None else None
    return text and text.strip(_MARKS).lower()


def _remove_permalinks(heading: HtmlElement) -> None:
    for part in list(heading.iterdescendants("a", "span", "button", "div")):
        if _is_permalink_mark(part):
            erase(part)
        elif part.tag == "a" and (FRAGMENT in part.attrib or PERMALINK.search(part.get("class", ""))):
            part.tag = "span"
