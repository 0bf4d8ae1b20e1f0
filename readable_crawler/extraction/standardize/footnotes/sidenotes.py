"""Turn notes that stand inside their sentence into footnotes."""

from lxml.html import HtmlElement

from ...element_text import text_before
from ..class_names import SIDENOTE_MARK
from ..roles import ElementRole, ElementsByRole
from ..tags import BLOCK_TAGS, NOTE, NOTE_MARK
from ..tree import classes, erase, is_blank, is_small, outermost, parse_fragment, rewrite, text_if_small, text_of
from .bodies import MARK, NoteBody, copy_note

_MOST_SIDENOTE_ELEMENTS = 200
_NOTE_ATTRIBUTES = ("data-note", "data-footnote", "data-footnote-content", "data-content", "data-text")
_MOST_MARK_PARTS = 3


def find_sidenotes(by_role: ElementsByRole) -> list[HtmlElement]:
    """Notes whose text stands within the sentence that they belong to."""
    return outermost(
        note
        for note in by_role[ElementRole.SIDENOTE]
        if note.tag not in BLOCK_TAGS and note.tag not in ("a", "label") and is_small(note, _MOST_SIDENOTE_ELEMENTS)
        if _is_more_than_a_mark(note) and _follows_text(note) and not _holds_its_phrase(note)
    )


def _is_more_than_a_mark(note: HtmlElement) -> bool:
    """Sites give the class `footnote` to marks as well."""
    text = text_of(note).lower().removeprefix("footnote").strip()
    return len(text) > 2 and not MARK.fullmatch(text)


def _holds_its_phrase(note: HtmlElement) -> bool:
    """A wrapper around both the annotated words, as a label, and the note."""
    return len(note.findtext("*[@for]") or "") > 3 and any("content" in part.get("class", "") for part in note)


def _follows_text(note: HtmlElement) -> bool:
    parent = note.getparent()
    is_first = note.getprevious() is None and is_blank(text_before(note))
    return not is_first or (parent is not None and parent.tag not in BLOCK_TAGS)


def collect_sidenotes(page: HtmlElement, by_role: ElementsByRole) -> None:
    """Leave a mark where each sidenote stood, and move the note to the end of the page."""
    for mark in by_role[ElementRole.SIDENOTE]:
        _write_out_note_in_attribute(mark)
    sidenotes = find_sidenotes(by_role)
    linked = {text_of(note) for note in page.iterchildren(NOTE)} if sidenotes else set()
    for number, sidenote in enumerate(sidenotes, 1):
        follows_mark = _remove_marks_before(sidenote)
        for part in list(sidenote.iterdescendants()):
            if _is_own_mark(part):
                erase(part)
        note = copy_note(NoteBody([sidenote]), set(), "")
        note[0].tag = "div"
        if text_of(note) in linked or (follows_mark and "tooltip" in sidenote.get("class", "")):
            erase(sidenote)  # the same note again, for wide screens or for a pointer
            continue
        name = sidenote.get("id") or f"sn:{number}"
        note.set("id", name)
        page.append(note)
        rewrite(sidenote, NOTE_MARK, note=name)


def _write_out_note_in_attribute(mark: HtmlElement) -> None:
    text = next(filter(None, map(mark.get, _NOTE_ATTRIBUTES)), "")
    if " " in text.strip() and mark.tag in ("span", "sup") and MARK.fullmatch(text_if_small(mark) or ""):
        rewrite(mark, "span", text_of(parse_fragment(text)))


def _is_own_mark(element: HtmlElement) -> bool:
    return (
        any(SIDENOTE_MARK.fullmatch(name.lower()) for name in classes(element))
        and len(text_if_small(element) or "") < 12
    )


def _remove_marks_before(sidenote: HtmlElement) -> bool:
    """Remove the label and the switch that show a sidenote. Says whether a footnote's mark stands there instead."""
    current = sidenote
    for _ in range(_MOST_MARK_PARTS):
        previous = current.getprevious()
        if previous is None or not is_blank(previous.tail):
            break
        if next(previous.iter(NOTE_MARK), None) is not None:
            return True
        text = text_if_small(previous)
        is_label = previous.tag in ("sup", "button") or "for" in previous.attrib
        is_number = is_label and text is not None and (len(text) < 2 or MARK.fullmatch(text))
        if not (previous.tag == "input" or is_number or _is_own_mark(previous)):
            break
        rewrite(previous, "span")
        previous.tail = None
        current = previous
    return False
