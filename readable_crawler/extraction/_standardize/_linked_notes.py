"""Pair each footnote mark with its note, fetching from the page the notes that the content lacks."""

import re
from collections import defaultdict
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from .._document import Document
from ._class_names import NOTE_HINT
from ._labels import FOOTNOTE_HEADINGS
from ._links import FRAGMENT, make_absolute
from ._note_bodies import MARK, Bodies, Body, clear_body, copy_note
from ._tags import HEADING_TAGS, NOTE_MARK
from ._tree import ancestors, discard, glance, is_blank, rewrite, set_text_before, text_before, words

_WITH_ID = etree.XPath("descendant::*[@id]")
_NOT_A_NOTE = re.compile(r"(?:fig|tab|eq|sec|thm|line|page|comment|post|reply|l\d)|.*\.[FTE]\d+$", re.IGNORECASE)
_SHORTEST_REPEAT = 12


def collect_linked_notes(tree: HtmlElement, document: Document) -> None:
    """Rewrite the marks, and move their notes to the end of `tree`."""
    _link_bare_marks(tree)
    marks = _find_marks(tree)
    if not marks:
        return
    targets = _targets(tree)
    order = {element: index for index, element in enumerate(tree.iter())}
    # A note's link back looks like a mark too, but it leads upwards.
    marks = {
        name: links
        for name, links in marks.items()
        if order.get(targets.get(name, tree), 0) not in range(1, order[links[0]] + 1)
    }
    notes: dict[str, HtmlElement] = {}
    bodies = Bodies(targets[name] for name in marks if name in targets)
    taken: set[HtmlElement] = set()
    moved = []
    for name, links in marks.items():
        body = bodies.of(targets[name]) if name in targets else None
        if body and (note := _note_for(links, body, taken)) is not None:
            notes[name] = note
            moved.append(body)
    if missing := {name: links for name, links in marks.items() if name not in notes}:
        notes |= _fetch(missing, tree, document)
    for name, note in notes.items():
        note.set("id", name)
        for link in marks[name]:
            _rewrite_mark(link, name)
    for body in moved:
        clear_body(body)
    for note in notes.values():
        for link in list(note.iter("a")):
            if link.get(FRAGMENT) in notes and _is_mark(link):
                _rewrite_mark(link, link.get(FRAGMENT, ""))
    for heading in list(tree.iter(*HEADING_TAGS)) if notes else ():
        if (glance(heading) or "").lower().rstrip(":：#¶") in FOOTNOTE_HEADINGS:
            discard(heading)
    tree.extend(notes.values())


def _find_marks(tree: HtmlElement) -> dict[str, list[HtmlElement]]:
    marks = defaultdict(list)
    for link in tree.iter("a"):
        if (name := link.get(FRAGMENT)) and _is_mark(link):
            marks[name].append(link)
    return marks


def _is_mark(link: HtmlElement) -> bool:
    text = glance(link)
    near = list(ancestors(link, 3))
    if text is None or any(each.tag in ("pre", "code") for each in near):
        return False
    name = link.get(FRAGMENT, "")
    names = " ".join(link.get(attribute, "") for attribute in ("class", "role", "rel"))
    if "back" in names:
        return False
    if not MARK.fullmatch(text):
        return len(text) < 20 and re.search(r"noteref|footnote-?ref", names) is not None
    if NOTE_HINT.search(names):
        return True
    if _NOT_A_NOTE.match(name):
        return False
    is_raised = any(each.tag == "sup" for each in near) or link.find(".//sup") is not None
    return is_raised or text[0] in "[【*†※" or NOTE_HINT.search(name) is not None


def _targets(root: HtmlElement) -> dict[str, HtmlElement]:
    named = {name: link for link in root.iter("a") if (name := link.get("name"))}
    return named | {element.get("id"): element for element in _WITH_ID(root)}


def _note_for(links: list[HtmlElement], body: Body, taken: set[HtmlElement]) -> HtmlElement | None:
    inside = {element for part in body.parts for element in part.iter()}
    if links[0] in inside or not taken.isdisjoint(inside):
        return None
    ids = {each.get(name, "") for link in links for each in (link, *ancestors(link, 2)) for name in ("id", "name")}
    note = copy_note(body, ids - {""}, words(links[0]))
    if not words(note):
        return None
    taken.update(inside)
    return note


def _fetch(marks: dict[str, list[HtmlElement]], tree: HtmlElement, document: Document) -> dict[str, HtmlElement]:
    targets = _targets(document.root)
    bodies = Bodies(targets[name] for name in marks if name in targets)
    notes = {}
    taken: set[HtmlElement] = set()
    repeats: set[str | None] = set()
    for name, links in marks.items():
        body = bodies.of(targets[name]) if name in targets else None
        if body is None or (note := _note_for(links, body, taken)) is None:
            continue
        texts = {words(each) for part in (*body.parts, note) for each in (part, *islice(part.iter("p", "div"), 20))}
        if any(glance(each) in texts for each in ancestors(links[0], 3) if each.tag in ("p", "li")):
            continue  # a link back, to the paragraph that holds it
        etree.strip_elements(note, "img", "form", with_tail=False)
        make_absolute(note, document)
        notes[name] = note
        repeats.update(text for text in texts if len(text) >= _SHORTEST_REPEAT)
    # The content may have kept a note's words without the anchor that leads to them.
    for block in list(tree.iter("p", "li", "div", "dd")) if repeats else ():
        if glance(block) in repeats:
            rewrite(block, "div")
    return notes


def _rewrite_mark(link: HtmlElement, name: str) -> None:
    """The mark takes the place of its link, and of the wrappers and brackets that hold nothing else."""
    mark = link
    own_id = link.get("id") or link.get("name")
    for parent in ancestors(link, 3):
        text = glance(parent)
        if parent.tag not in ("sup", "span", "small", "cite") or text is None:
            break
        if text.strip("[]() ") != words(link).strip("[]() ") or len(parent.findall(".//a[@href]")) > 1:
            break
        mark, own_id = parent, own_id or parent.get("id")
    before, after = text_before(mark), mark.tail or ""
    if before.endswith("[") and after.startswith("]"):
        set_text_before(mark, before[:-1])
        mark.tail = after[1:]
    elif (parent := mark.getparent()) is not None and parent.tag == "sup" and not (before + after).strip("[](),; "):
        set_text_before(mark, "")
        mark.tail = None
    rewrite(mark, NOTE_MARK, note=name, id=own_id or "")


def _link_bare_marks(tree: HtmlElement) -> None:
    """Link raised numbers to the closing paragraphs that begin with the same, if those count up from 1."""
    marks: dict[str, HtmlElement] = {}
    openers: list[tuple[HtmlElement, HtmlElement]] = []
    for raised in tree.iter("sup"):
        number = (glance(raised) or "").strip("[]()")
        parent = raised.getparent()
        if not number.isdecimal() or parent is None or parent.tag == "a" or raised.find(".//a") is not None:
            continue
        if parent.tag == "p" and raised.getprevious() is None and is_blank(parent.text):
            if number != str(len(openers) + 1) or number not in marks:
                return
            openers.append((marks[number], parent))
        elif not openers and not re.search(r"\d$|(?<![^\W\d])[^\W\d]{1,2}$", text_before(raised)[-4:]):  # 10², km²
            marks.setdefault(number, raised)
    for number, (mark, paragraph) in enumerate(openers, 1):
        name = paragraph.get("id") or f"fn:{number}"
        paragraph.set("id", name)
        rewrite(mark, "a", str(number), **{"role": "doc-noteref", FRAGMENT: name})
