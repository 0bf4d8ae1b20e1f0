"""Find a picture's caption and credit, in a <figure> or in any other markup."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from .layout import Layout, has_children_over
from .marks import CAPTION, CLUTTER, CONTROL, CREDIT, DOUBTFUL, HIDDEN, SUSPECT, UNSEEN, marks_of
from .shots import Shot
from .visible import visible_text

_MOST_LEVELS = 8  # above the picture
_MOST_SIBLINGS = 6
_MOST_ELEMENTS = 40  # of a box that is searched for a caption
_LONGEST_NAMED = 1_200
_LONGEST_UNNAMED = 350
_SHORTEST_UNNAMED = 8
_BESIDE_A_PICTURE = frozenset({"noscript", "img", "picture", "button"})  # its twin or its zoom button
_NOT_IN_CAPTIONS = frozenset(
    {"h1", "h2", "h3", "h4", "h5", "h6", "time", "ul", "ol", "table", "form", "input", "pre", "video"}
)
_OTHER_CAPTIONED = frozenset({"figure", "blockquote", "table", "iframe", "video", "audio", "pre"})
_PICTURE_WORD = lazy_pattern("image|photo|picture|figure|bild|foto")
_TEXT_WORD = lazy_pattern("text|content|card")
_SET_APART = lazy_pattern(r"center|italic")


def find_captions(shot: Shot, layout: Layout) -> list[HtmlElement]:
    """The elements that the page names as this picture's caption and credit."""
    found: list[HtmlElement] = []
    node = shot.outer
    for _ in range(_MOST_LEVELS):
        parent = node.getparent()
        if parent is None:
            break
        if node.getnext() is None and node.getprevious() is None and parent not in layout.main:
            node = parent
            continue
        after, open_after = _beside(node.itersiblings(), layout, parent)
        before, open_before = _beside(node.itersiblings(preceding=True), layout, parent)
        # Among other things, a caption that comes first belongs to the picture before it.
        is_own_box = open_after and open_before and parent not in layout.main
        found = [*(reversed(before) if is_own_box or (parent.tag == "figure" and open_before) else ()), *found, *after]
        if not open_after or (not open_before and not _in_figure(parent)) or parent in layout.main:
            break
        node = parent
    return sorted(found, key=lambda caption: marks_of(caption) & (CAPTION | CREDIT) == CREDIT)


def _in_figure(element: HtmlElement) -> bool:
    return any(each.tag == "figure" for each in (element, *islice(element.iterancestors(), 2)))


def _beside(siblings: Iterable[HtmlElement], layout: Layout, parent: HtmlElement) -> tuple[list[HtmlElement], bool]:
    """The captions among the nearest siblings, and whether those were all that there is on this side."""
    found: list[HtmlElement] = []
    for count, sibling in enumerate(siblings):
        if count == _MOST_SIBLINGS:
            return found, False
        if sibling.tag == "figcaption":
            found += [sibling] if visible_text(sibling, 0) else []
        elif sibling in layout.picture_holders:
            if sibling.tag not in _BESIDE_A_PICTURE and not marks_of(sibling) & (CONTROL | HIDDEN):
                return found, False
            if sibling.tag in ("img", "picture") and parent in layout.main:
                return found, False
        elif sibling in layout.anchors and not marks_of(sibling) & (CAPTION | CREDIT) and parent in layout.main:
            return found, False
        elif captions := list(_captions_in(sibling)):
            found += captions
        elif sibling is layout.title or (sibling in layout.text_holders and parent.tag != "figure"):
            return found, False
    return found, True


def _captions_in(box: HtmlElement) -> Iterator[HtmlElement]:
    elements = list(islice(box.iter(), _MOST_ELEMENTS)) if len(box) else [box]
    if len(elements) == _MOST_ELEMENTS or not _OTHER_CAPTIONED.isdisjoint([each.tag for each in elements]):
        return
    inside: set[HtmlElement] = set()
    for element in elements:
        if (
            element not in inside
            and (marks := marks_of(element)) & (CAPTION | CREDIT)
            and not marks & (CONTROL | UNSEEN)
        ):
            inside.update(element.iter())
            is_card = next(element.iter("h1", "h2", "h3"), None) is not None
            if not is_card and 0 < len(visible_text(element, _LONGEST_NAMED)) <= _LONGEST_NAMED:
                yield element


def find_unnamed_caption(shot: Shot, layout: Layout) -> list[HtmlElement]:
    """A short text right after the picture that has only its place to show what it is."""
    node = shot.outer
    for _ in range(_MOST_LEVELS):
        parent = node.getparent()
        if parent is None:
            break
        for sibling in islice(node.itersiblings(), _MOST_SIBLINGS):
            if sibling in layout.picture_holders and sibling.tag != "noscript":
                return []
            if sibling in layout.text_holders and not _is_picture_box(parent, sibling, layout):
                return []
            if sibling not in layout.picture_holders and (text := visible_text(sibling, _LONGEST_UNNAMED)):
                is_placed = parent not in layout.main or _is_set_apart(sibling)
                is_free = parent not in layout.anchors and sibling is not layout.title
                return [sibling] if is_placed and is_free and _reads_as_caption(sibling, text, layout) else []
        if parent in layout.main or parent in layout.text_holders:
            break
        node = parent
    return []


def _is_picture_box(box: HtmlElement, text: HtmlElement, layout: Layout) -> bool:
    """Whether a box is named for its picture and ends with this text, which is then no part of the body."""
    name = box.get("class", "").lower()
    is_named = box.tag == "figure" or bool(_PICTURE_WORD.search(name) and not _TEXT_WORD.search(name))
    return is_named and text.getnext() is None and box not in layout.main and not has_children_over(box, 2)


def _is_set_apart(element: HtmlElement) -> bool:
    return any(
        each.tag in ("em", "i", "small", "center") or _SET_APART.search(each.get("style", "") + each.get("align", ""))
        for each in islice(element.iter(), 2)
    )


def _reads_as_caption(element: HtmlElement, text: str, layout: Layout) -> bool:
    parts = list(islice(element.iter(), _MOST_ELEMENTS))
    return (
        _SHORTEST_UNNAMED <= layout.weights.of(element, _LONGEST_UNNAMED) <= _LONGEST_UNNAMED
        and not marks_of(element) & (CONTROL | HIDDEN | UNSEEN)
        and not any(part.tag in _NOT_IN_CAPTIONS or marks_of(part) & (CLUTTER | DOUBTFUL | SUSPECT) for part in parts)
        and 2 * sum(len(visible_text(part)) for part in parts if part.tag == "a") < len(text)
    )
