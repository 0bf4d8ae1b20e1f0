"""Pair each footnote mark with its note, fetching from the page the notes that the content lacks."""

from collections.abc import Callable, Iterator
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ...document import Document
from ..labels import FOOTNOTE_HEADINGS
from ..links import make_absolute
from ..tags import HEADING_TAGS
from ..tree import ancestors, erase, short_text, text_of
from .bodies import NoteBody, NoteBodyFinder, clear_body, copy_note
from .marks import Marks, Targets, linked_marks, linked_targets, numbered_marks, numbered_targets, rewrite_mark

_SHORTEST_REPEAT = 12
_MOST_BLOCKS_IN_NOTE = 20
# Fetched notes beyond both of these are a bibliography or small print, which the plain text does without.
_LONGEST_NOTES_IN_TEXT = 1500
_TEXT_TO_NOTES = 10

Notes = dict[str, HtmlElement]


def collect_footnotes(tree: HtmlElement, document: Document) -> None:
    """Rewrite the marks, and move their notes to the end of `tree`."""
    notes = _collect(linked_marks(tree), linked_targets, tree, document)
    notes = notes or _collect(numbered_marks(tree), numbered_targets, tree, document)
    for name, note in notes.items():
        note.set("id", name)
        for cited, links in linked_marks(note).items():
            for link in links if cited in notes else ():
                rewrite_mark(link, cited)
    for heading in list(tree.iter(*HEADING_TAGS)) if notes else ():
        if (short_text(heading) or "").lower().rstrip(":：#¶") in FOOTNOTE_HEADINGS:
            erase(heading)
    for rule in list(tree.iter("hr")) if notes else ():
        if any("footnote" in each.get("class", "") for each in (rule, *ancestors(rule, 1))):
            erase(rule)
    tree.extend(notes.values())


def _collect(
    marks: Marks, find_targets: Callable[[HtmlElement], Targets], tree: HtmlElement, document: Document
) -> Notes:
    if not marks:
        return {}
    targets = find_targets(tree)
    order = {element: index for index, element in enumerate(tree.iter())}
    # A note's link back looks like a mark too, but it leads upwards.
    marks = {
        name: links for name, links in marks.items() if name not in targets or order[targets[name]] > order[links[0]]
    }
    found = list(_read_notes(marks, targets))
    notes = {name: note for name, _, note in found}
    if missing := {name: links for name, links in marks.items() if name not in notes}:
        notes |= _fetch(missing, find_targets(document.root), tree, document)
    for name in notes:
        for link in marks[name]:
            rewrite_mark(link, name)
    for _, body, _ in found:
        clear_body(body)
    return notes


def _read_notes(marks: Marks, targets: Targets) -> Iterator[tuple[str, NoteBody, HtmlElement]]:
    bodies = NoteBodyFinder(targets[name] for name in marks if name in targets)
    taken: set[HtmlElement] = set()
    for name, links in marks.items():
        if name not in targets or targets[name] in taken or (body := bodies.of(targets[name])) is None:
            continue
        inside = {element for part in body.parts for element in part.iter()}
        if links[0] in inside or not taken.isdisjoint(inside):
            continue
        ids = {each.get(key, "") for link in links for each in (link, *ancestors(link, 2)) for key in ("id", "name")}
        note = copy_note(body, ids - {""}, text_of(links[0]))
        if text_of(note):
            taken.update(inside)
            yield name, body, note


def _fetch(marks: Marks, targets: Targets, tree: HtmlElement, document: Document) -> Notes:
    notes = {}
    repeats: set[str | None] = set()
    for name, body, note in _read_notes(marks, targets):
        blocks = (
            each
            for part in (*body.parts, note)
            for each in (part, *islice(part.iter("p", "div"), _MOST_BLOCKS_IN_NOTE))
        )
        texts = set(map(text_of, blocks))
        if any(short_text(each) in texts for each in ancestors(marks[name][0], 3) if each.tag in ("p", "li")):
            continue  # the mark is the note's own number
        etree.strip_elements(note, "img", "form", with_tail=False)
        make_absolute(note, document)
        notes[name] = note
        repeats.update(text for text in texts if len(text) >= _SHORTEST_REPEAT)
    length = sum(len(note.text_content()) for note in notes.values())
    is_small_print = length > max(_LONGEST_NOTES_IN_TEXT, len(text_of(tree)) // _TEXT_TO_NOTES) if notes else False
    for note in notes.values() if is_small_print else ():
        note.set("aside", "")
    # The content may have kept a note's words without the anchor that leads to them.
    for block in list(tree.iter("p", "li", "div", "dd")) if repeats else ():
        if short_text(block) in repeats:
            erase(block)
    return notes
