"""Find a picture's caption and credit, in a <figure> or in any other markup."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from ..standardize import parse_fragment
from .hints import CAPTION, CLUTTER, CONTROL, CREDIT, DOUBTFUL, GALLERY, HIDDEN, SCREEN_READER_ONLY, SUSPECT, hints_of
from .page_image import PageImage
from .reading_order import PageSequence, has_children_over
from .visible import visible_length, visible_text

_MOST_LEVELS = 8  # above the picture
_MOST_SIBLINGS = 6
_MOST_ELEMENTS = 40  # of a box that is searched for a caption
_LONGEST_NAMED = 1_200
_LONGEST_UNNAMED = 350
_SHORTEST_UNNAMED = 8
_BESIDE_A_PICTURE = frozenset({"noscript", "img", "picture", "button"})  # its duplicate or its zoom button
_NOT_IN_CAPTIONS = frozenset(
    {"h1", "h2", "h3", "h4", "h5", "h6", "time", "ul", "ol", "table", "form", "input", "pre", "video"}
)
_OTHER_CAPTIONED = frozenset({"figure", "blockquote", "table", "iframe", "video", "audio", "pre"})
_PICTURE_WORD = lazy_pattern("image|photo|picture|figure|bild|foto")
_TEXT_WORD = lazy_pattern("text|content|card")
_SET_APART = lazy_pattern(r"center|italic")


def find_captions(image: PageImage, order: PageSequence) -> list[HtmlElement]:
    """The elements that the page names as this picture's caption and credit."""
    found: list[HtmlElement] = []
    node = image.outer
    for _ in range(_MOST_LEVELS):
        parent = node.getparent()
        if parent is None:
            break
        if node.getnext() is None and node.getprevious() is None and parent not in order.main:
            node = parent
            continue
        after, open_after = _beside(node.itersiblings(), order, parent)
        before, open_before = _beside(node.itersiblings(preceding=True), order, parent)
        # Among other things, a caption that comes first belongs to the picture before it.
        is_own_box = open_after and open_before and parent not in order.main
        found = [*(reversed(before) if is_own_box or (parent.tag == "figure" and open_before) else ()), *found, *after]
        if not open_after or (not open_before and not _in_figure(parent)) or parent in order.main:
            break
        node = parent
    return sorted(found, key=lambda caption: hints_of(caption) & (CAPTION | CREDIT) == CREDIT)


def _in_figure(element: HtmlElement) -> bool:
    return any(each.tag == "figure" for each in (element, *islice(element.iterancestors(), 2)))


def _beside(
    siblings: Iterable[HtmlElement], order: PageSequence, parent: HtmlElement
) -> tuple[list[HtmlElement], bool]:
    """The captions among the nearest siblings, and whether those were all that there is on this side."""
    found: list[HtmlElement] = []
    for count, sibling in enumerate(siblings):
        if count == _MOST_SIBLINGS:
            return found, False
        if sibling.tag == "figcaption":
            found += [sibling] if visible_text(sibling, 0) else []
        elif sibling in order.picture_holders:
            if sibling.tag not in _BESIDE_A_PICTURE and not hints_of(sibling) & (CONTROL | HIDDEN):
                return found, False
            if sibling.tag in ("img", "picture") and parent in order.main:
                return found, False
        elif sibling in order.anchors and not hints_of(sibling) & (CAPTION | CREDIT) and parent in order.main:
            return found, False
        elif captions := list(_captions_in(sibling, in_gallery=bool(order.hints_around(sibling) & GALLERY))):
            found += captions
        elif sibling is order.title or (sibling in order.text_holders and parent.tag != "figure"):
            return found, False
    return found, True


def _captions_in(box: HtmlElement, *, in_gallery: bool) -> Iterator[HtmlElement]:
    elements = list(islice(box.iter(), _MOST_ELEMENTS)) if len(box) else [box]
    if len(elements) == _MOST_ELEMENTS or not _OTHER_CAPTIONED.isdisjoint([each.tag for each in elements]):
        return
    inside: set[HtmlElement] = set()
    for element in elements:
        if (
            element not in inside
            and (hints := hints_of(element)) & (CAPTION | CREDIT)
            and not hints & (CONTROL | SCREEN_READER_ONLY)
        ):
            inside.update(element.iter())
            # A slide's caption may have a heading, but a teaser's has a link as well.
            is_card = next(element.iter("h1", "h2", "h3"), None) is not None
            is_card = is_card and (not in_gallery or next(element.iter("a", "h1"), None) is not None)
            if not is_card and 0 < len(visible_text(element, _LONGEST_NAMED)) <= _LONGEST_NAMED:
                yield element


def find_unnamed_caption(image: PageImage, order: PageSequence) -> list[HtmlElement]:
    """A short text right after the picture that is a caption by its position alone."""
    node = image.outer
    for _ in range(_MOST_LEVELS):
        parent = node.getparent()
        if parent is None:
            break
        for sibling in islice(node.itersiblings(), _MOST_SIBLINGS):
            if sibling in order.picture_holders and sibling.tag != "noscript":
                return []
            if sibling in order.text_holders and not _is_picture_box(parent, sibling, order):
                return []
            if sibling not in order.picture_holders and (text := visible_text(sibling, _LONGEST_UNNAMED)):
                is_placed = parent not in order.main or _is_set_apart(sibling)
                is_free = parent not in order.anchors and sibling is not order.title
                return [sibling] if is_placed and is_free and _reads_as_caption(sibling, text) else []
        if parent in order.main or parent in order.text_holders:
            break
        node = parent
    return []


def caption_in_attribute(image: PageImage) -> list[HtmlElement]:
    """The caption that a gallery's script shows with the picture. It may be HTML."""
    for element in (image.element, *islice(image.outer.iterancestors(), 2)):
        value = element.get("data-caption") or element.get("data-sub-html") or ""
        if " " in value.strip() or not value.isascii():  # else it is a switch or a selector
            caption = parse_fragment(value[:_LONGEST_NAMED])
            return [caption] if visible_text(caption, 0) else []
    return []


def _is_picture_box(box: HtmlElement, text: HtmlElement, order: PageSequence) -> bool:
    """Whether a box is named for its picture and ends with this text, which is then no part of the body."""
    name = box.get("class", "").lower()
    is_named = box.tag == "figure" or bool(_PICTURE_WORD.search(name) and not _TEXT_WORD.search(name))
    return is_named and text.getnext() is None and box not in order.main and not has_children_over(box, 2)


def _is_set_apart(element: HtmlElement) -> bool:
    return any(
        each.tag in ("em", "i", "small", "center") or _SET_APART.search(each.get("style", "") + each.get("align", ""))
        for each in islice(element.iter(), 2)
    )


def _reads_as_caption(element: HtmlElement, text: str) -> bool:
    parts = list(islice(element.iter(), _MOST_ELEMENTS))
    return (
        _SHORTEST_UNNAMED <= visible_length(element, _LONGEST_UNNAMED) <= _LONGEST_UNNAMED
        and not hints_of(element) & (CONTROL | HIDDEN | SCREEN_READER_ONLY)
        and not any(part.tag in _NOT_IN_CAPTIONS or hints_of(part) & (CLUTTER | DOUBTFUL | SUSPECT) for part in parts)
        and 2 * sum(len(visible_text(part)) for part in parts if part.tag == "a") < len(text)
    )
