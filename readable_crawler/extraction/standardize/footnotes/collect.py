"""Pair each footnote mark with its note.

Marks are found in the content, but notes are read from the whole page, because selection often drops a note's number,
its anchor, or all of it.
"""

from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement

from ...visibility import is_invisible
from ..labels import FOOTNOTE_HEADINGS
from ..links import make_absolute
from ..source import SourcePage
from ..tags import HEADING_TAGS
from ..tree import ancestors, erase, text_if_small, text_of
from .bodies import NoteBody, NoteBodyFinder, clear_body, copy_note
from .marks import Marks, Targets, linked_marks, linked_targets, rewrite_mark, scripted_marks
from .unlinked import numbered_marks, numbered_targets

# Notes outside the content that pass both of these are a bibliography or small print, which the plain text omits.
_LONGEST_NOTES_IN_TEXT = 1500
_TEXT_TO_NOTES = 10


def collect_footnotes(tree: HtmlElement, text: str, page: SourcePage) -> None:
    """Rewrite the marks, and move their notes to the end of `tree`."""
    marks = linked_marks(tree)
    found = dict(_read_notes(marks, linked_targets(page), page)) if marks else {}
    if not found and (marks := scripted_marks(tree)):
        found = dict(_read_notes(marks, linked_targets(page), page))
    if not found and (marks := numbered_marks(tree, text)):
        found = dict(_read_notes(marks, numbered_targets(marks, page), page, by_number=True))
    if not found:
        return
    for name, (body, note) in found.items():
        _tidy(note, keeps_pictures=any(copy.find(".//img") is not None for copy in page.copies(body.parts)))
        make_absolute(note, page.document)
        note.set("id", name)
        for link in marks[name]:
            rewrite_mark(link, name)
        for cited, links in linked_marks(note).items():
            for link in links if cited in found else ():
                rewrite_mark(link, cited)
    fetched = [note for body, note in found.values() if not page.copies(body.parts)]
    if sum(len(note.text_content()) for note in fetched) > max(_LONGEST_NOTES_IN_TEXT, len(text) // _TEXT_TO_NOTES):
        for note in fetched:
            note.set("aside", "")
    for body, _ in found.values():
        clear_body(body, page)
    _remove_heading_of_notes(tree)
    tree.extend(note for _, note in found.values())


def _read_notes(
    marks: Marks, targets: Targets, page: SourcePage, *, by_number: bool = False
) -> Iterator[tuple[str, tuple[NoteBody, HtmlElement]]]:
    # A note's link back looks like a mark too, but it leads upwards.
    cited = {
        name: targets[name]
        for name, links in marks.items()
        if name in targets and page.position(targets[name]) > page.position(links[0])
    }
    finder = NoteBodyFinder(cited.values(), [page.original(links[0]) for name, links in marks.items() if name in cited])
    taken: set[HtmlElement] = set()
    for name, target in cited.items():
        if target in taken or (body := finder.of(target)) is None:
            continue
        links = marks[name]
        inside = {element for part in body.parts for element in part.iter()}
        if page.original(links[0]) in inside or not taken.isdisjoint(inside):
            continue
        ids = {each.get(key, "") for link in links for each in (link, *ancestors(link, 2)) for key in ("id", "name")}
        note = copy_note(body, ids - {""}, text_of(links[0]), opens_with_number=by_number and target.tag != "li")
        if text_of(note):
            taken.update(inside)
            yield name, (body, note)


def _tidy(note: HtmlElement, *, keeps_pictures: bool) -> None:
    """Remove what selection would have removed. The note itself may be hidden until its mark is clicked."""
    etree.strip_elements(note, "form", "button", *(() if keeps_pictures else ("img",)), with_tail=False)
    hidden = [each for part in note for each in part.iterdescendants() if is_invisible(each)]
    length = len(text_of(note)) if hidden else 0
    for element in hidden:
        if element.find(".//math") is None and 2 * len(text_if_small(element) or "." * length) < length:
            erase(element)


def _remove_heading_of_notes(tree: HtmlElement) -> None:
    for heading in list(tree.iter("p", *HEADING_TAGS)):
        if (text_if_small(heading) or "").lower().rstrip(":：#¶") in FOOTNOTE_HEADINGS:
            erase(heading)
    for rule in list(tree.iter("hr")):
        if any("footnote" in each.get("class", "") for each in (rule, *ancestors(rule, 1))):
            erase(rule)
