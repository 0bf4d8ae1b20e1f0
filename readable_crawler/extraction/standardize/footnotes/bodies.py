"""Find where a footnote's text begins and ends, given the element that its mark links to."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice, takewhile

from lxml import etree
from lxml.html import HtmlElement

from ...document import new_element
from ...element_text import text_before
from ...patterns import lazy_pattern
from ..class_names import BACKLINK, NOTE_HINT
from ..labels import BACKLINK_LABELS
from ..source import SourcePage
from ..tags import BLOCK_TAGS, HEADING_TAGS, NOTE
from ..tooltips import find_tooltip
from ..tree import ancestors, erase, is_blank, is_small, rewrite, set_text_before, text_if_small

MARK = lazy_pattern(
    r"[\[(（【〔]?\s*(?:(?:(?:note|fn|footnote|nb|注|註|脚注|※|\*|\^)\s*)?\d{1,4}[a-z]?|"
    r"[*†‡§※]{1,3}|[a-z]|[ivx]{2,5}|[⁰¹²³⁴-⁹①-⑳]{1,3})"
    r"\s*[\])）】〕]?[.:]?",
    re.IGNORECASE,
)
# A number that can pair a mark with its note where no link does.
NUMBER = lazy_pattern(
    r"[\[(（【〔]?(?P<prefix>(?:note|fn|注|註|脚注|※|\*)\s?)?(?P<digits>\d{1,3}+|[⁰¹²³⁴-⁹]{1,3}+)(?![.,:/-]?\d)"
    r"(?:[\])）】〕][.:：]?|[.:：、．]|(?<![0-9０-９])|(?![^\s])|(?(prefix)|(?!)))",
    re.IGNORECASE,
)
WRAPPED_MARK = "data-readable-mark"  # on a <span> that was put around a mark in plain text
_ARROWS = "↩↑⤴↵⏎^\ufe0e\ufe0f[]() "
_AROUND_NUMBER = "[]()（）【】〔〕.: \t\n\xa0"
# In brackets, before a full stop, or all of its element's text: not the 3 of "3 boats" or "3.5 m".
_LEADING_NUMBER = lazy_pattern(r"\s*(?:[\[(（【〔]\S{1,8}?[\])）】〕][.:]?|\w{1,5}[.:)](?!\d)|[*†‡§※]+\d*|\S{1,8}\s*$)")
_LEFTOVER_PUNCTUATION = lazy_pattern(r"\s*[\])）]?(?:[:：]|\.(?!\w))?")
_FIRST_TEXTS = etree.XPath("(descendant::text()[normalize-space()])[position() <= 5]")
_MOST_WRAPPERS = 6
_MOST_CONTINUATIONS = 12
_MOST_INLINE_PARTS = 200
_MOST_ELEMENTS = 1500
_LATER_BLOCKS = ("p", "blockquote", "pre", "ul", "ol", "dd")
_NEVER_A_NOTE = (*HEADING_TAGS, "body", "main", "article", "figure", "img", "pre", "ol", "ul")


@dataclass(frozen=True, slots=True)
class NoteBody:
    """Neighbouring elements. The text between them belongs to the note, and after an inline one too."""

    parts: list[HtmlElement]
    is_inline: bool = False
    opened_by: HtmlElement | None = None  # their parent, if the note begins with its text


class NoteBodyFinder:
    def __init__(self, targets: Iterable[HtmlElement], marks: Iterable[HtmlElement]) -> None:
        self._holds_mark = {each for mark in marks for each in (mark, *ancestors(mark, _MOST_WRAPPERS))}
        self._held = Counter(each for target in set(targets) for each in (target, *ancestors(target, _MOST_WRAPPERS)))

    def of(self, target: HtmlElement) -> NoteBody | None:
        heading = next((each for each in (target, *ancestors(target, 2)) if each.tag in HEADING_TAGS), None)
        if heading is not None:
            # Texinfo makes a heading of each note's number.
            is_number = MARK.fullmatch(text_if_small(heading) or "")
            return NoteBody([heading, *self._continuation(heading)]) if is_number else None
        if self._held[target] > 1 and not is_blank(target.text):  # the first of several lines in one block
            return NoteBody(self._rest_of_line(target), is_inline=True, opened_by=target)
        node = target
        for parent in ancestors(target, _MOST_WRAPPERS):
            if _has_own_words(node) and (node.tag in BLOCK_TAGS or node is target) and not _wraps_one_note(parent):
                break
            if self._held[parent] > 1 or parent.tag in _NEVER_A_NOTE or not _leads(node):
                break
            node = parent
        if node.tag in _NEVER_A_NOTE or not is_small(node, _MOST_ELEMENTS):
            return None
        if node.tag not in BLOCK_TAGS and not _has_own_words(node):
            body = NoteBody([node, *self._rest_of_line(node.itersiblings())], is_inline=True)
        else:
            body = NoteBody([node, *self._continuation(node)])
        return None if any(next(part.iter(*HEADING_TAGS), None) is not None for part in body.parts) else body

    def _rest_of_line(self, following: Iterable[HtmlElement]) -> list[HtmlElement]:
        parts: list[HtmlElement] = []
        for sibling in islice(following, _MOST_INLINE_PARTS):
            if sibling in self._held or (sibling.tag in BLOCK_TAGS and (parts or not is_blank(text_before(sibling)))):
                break
            parts.append(sibling)
        return parts

    def _continuation(self, node: HtmlElement) -> list[HtmlElement]:
        """The blocks after a note's number or first paragraph that belong to it."""
        is_label = node.tag == "dt" or not _has_own_words(node)
        if not is_label and not (node.tag == "p" and NOTE_HINT.search(_names(node))):
            return []
        following = list(islice(node.itersiblings(), _MOST_CONTINUATIONS))
        own = list(takewhile(lambda each: each not in self._held and each not in self._holds_mark, following))
        first, later = (own[:1], own[1:]) if is_label else ([], own)
        # Later blocks count only where another note follows them, or in a box that is named for its notes.
        parent = node.getparent()
        is_bounded = len(own) < len(following) and following[len(own)] in self._held
        is_bounded |= parent is not None and "footnote" in parent.get("class", "")
        plain = list(takewhile(lambda each: each.tag in _LATER_BLOCKS, later)) if is_bounded else []
        return [*first, *plain] if next(iter(first), node).tag not in HEADING_TAGS else []


def _names(node: HtmlElement) -> str:
    return " ".join(each.get(name, "") for each in islice(node.iter(), 4) for name in ("id", "name", "class"))


def _has_own_words(element: HtmlElement) -> bool:
    text = text_if_small(element)
    return text is None or not (
        MARK.fullmatch(text) or not text.strip(_ARROWS) or (element.tag == "a" and len(text) < 12)
    )


def _wraps_one_note(parent: HtmlElement) -> bool:
    names = f"{parent.get('class', '')} {parent.get('id', '')}".lower()
    return parent.tag == "li" or re.search(r"(?:footnote|ftn|edn)(?:-definition|\d+)?(?!\S)", names) is not None


def _leads(node: HtmlElement) -> bool:
    previous = node.getprevious()
    is_first = previous is None or (previous.getprevious() is None and text_if_small(previous) == "")
    return is_first and not text_before(node).strip().strip("[(（【")


def copy_note(body: NoteBody, mark_ids: set[str], label: str, *, opens_with_number: bool = False) -> HtmlElement:
    """A note of its own, without its number and its links back."""
    note = new_element(NOTE)
    note.text = None if body.opened_by is None else body.opened_by.text
    note.extend(deepcopy(part) for part in body.parts)
    if not body.is_inline:
        note[-1].tail = None
    elif len(note) and note[-1].tail:
        note[-1].tail = note[-1].tail.rstrip().removesuffix("[")  # of the next note's number
    for part in note:
        if part.tag in ("li", "dt", "dd", "table", "tr", "td", "th", "aside", *HEADING_TAGS):
            part.tag = "div"
        if find_tooltip(part) is not None:  # a note that pops up must not be removed as a tooltip later
            part.attrib.clear()
    for part in list(note.iter("a", "span", "button")):
        if _is_backlink(part, mark_ids):
            _remove(part)
    _remove_number(note, label, opens_with_number)
    return note


def _is_backlink(part: HtmlElement, mark_ids: set[str]) -> bool:
    names = f"{part.get('class', '')} {part.get('role', '')} {part.get('rev', '')}"
    _, is_fragment, fragment = part.get("href", "").partition("#")
    text = text_if_small(part)
    if text is None or len(text) > 40:
        return False
    if fragment in mark_ids or BACKLINK.search(names) or part.get("rev") == "footnote":
        return True
    is_arrow = not text.strip(_ARROWS + "0123456789") and not MARK.fullmatch(text)
    return bool(is_fragment) and (is_arrow or text.lower().strip(_ARROWS) in BACKLINK_LABELS)


def _remove(part: HtmlElement) -> None:
    before, after = text_before(part), part.tail or ""
    if before.rstrip().endswith(("[", "(")) and after.lstrip().startswith(("]", ")")):
        set_text_before(part, before.rstrip()[:-1])
        part.tail = after.lstrip()[1:]
    erase(part)


def _remove_number(note: HtmlElement, label: str, opens_with_number: bool) -> None:
    """Remove the note's own number, with the arrows and punctuation around it. Without a `label`, any will do."""
    number: str | None = label.strip(_AROUND_NUMBER)
    for text in _FIRST_TEXTS(note):
        rest = text if text.strip(_ARROWS) else ""
        match = _LEADING_NUMBER.match(rest)
        found = match[0].strip(_AROUND_NUMBER) if match else None
        if (
            opens_with_number
            and number
            and (known := NUMBER.match(rest.lstrip()))
            and _digits(known[0]) == _digits(number)
        ):
            rest, number = rest.lstrip()[known.end() :], None
        elif match and found and (found == number or (number == "" and found.isdecimal())):
            rest, number = rest[match.end() :], None
        elif leftover := _LEFTOVER_PUNCTUATION.match(rest):
            rest = rest[leftover.end() :]
        setattr(text.getparent(), "tail" if text.is_tail else "text", rest)
        if rest.strip():
            return


def _digits(label: str) -> str:
    return "".join(filter(str.isdigit, unicodedata.normalize("NFKC", label)))


def clear_body(body: NoteBody, page: SourcePage) -> None:
    """Remove from the content whatever it kept of a note."""
    for parent in page.copies([] if body.opened_by is None else [body.opened_by]):
        _clear_wrapped_text(parent.iterchildren())
        parent.text = None
    parts = page.copies(body.parts)
    if body.is_inline and parts:
        set_text_before(parts[0], text_before(parts[0]).rstrip().removesuffix("["))
    for part in parts:
        rewrite(part, "span" if body.is_inline else "div")
        if body.is_inline or part is not parts[-1]:
            _clear_wrapped_text(part.itersiblings())
            part.tail = None


def _clear_wrapped_text(following: Iterable[HtmlElement]) -> None:
    """The search for unlinked marks may have split a text, and the rest of it follows in these elements."""
    for element in list(takewhile(lambda each: WRAPPED_MARK in each.attrib, following)):
        element.text = element.tail = None
