"""Number all of an article's footnotes in one series."""

from itertools import count

from lxml.html import HtmlElement

from ..tags import NOTE, NOTE_MARK, NOTES
from ..tree import erase, new_child, rewrite


def number_notes(root: HtmlElement) -> None:
    """Gather the notes of all pages, in the order of their marks. An id that an earlier page has used gets a suffix."""
    ordered: list[HtmlElement] = []
    used: set[str] = set()
    serials = count(2)

    def distinct(name: str) -> str:
        candidate = name = "-".join(name.split())
        while candidate in used:
            candidate = f"{name}-{next(serials)}"
        used.add(candidate)
        return candidate

    for page in root:
        notes = {note.get("id"): note for note in page.iterchildren(NOTE)}
        numbers: dict[HtmlElement, int] = {}
        for mark in list(page.iter(NOTE_MARK)):
            if (note := notes.get(mark.get("note"))) is None:
                erase(mark)
                continue
            if note not in numbers:
                ordered.append(note)
                numbers[note] = len(ordered)
                note.set("id", distinct(note.get("id", "")))
            own_id = distinct(mark.get("id") or f"fnref:{numbers[note]}")
            rewrite(mark, NOTE_MARK, str(numbers[note]), note=note.get("id", ""), id=own_id)
        for note in notes.values():
            if note not in numbers:
                note.tag = "div"
    if ordered:
        new_child(new_child(root, NOTES), "ol").extend(ordered)
