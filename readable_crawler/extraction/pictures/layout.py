"""Where a page's pictures stand against its kept text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from lxml.html import HtmlElement

from ..outline import Outline
from .marks import CAPTION, COMMENT, CREDIT, marks_of
from .visible import Weights, visible_text

SCANT_PROSE = 500  # with less, the pictures are the content
IMAGE_TAGS = ("img", "amp-img", "amp-anim")
_NEVER_SHOWN = frozenset({"template", "head", "svg", "video", "audio", "object", "iframe", "textarea"})
_PAINTABLE = ("div", "span", "a", "figure")
_PAINTS = frozenset({"data-src", "data-bg", "data-original"})
_LINK_LEVELS = 3
_MOST_LINKS = 10
_MOST_BARE_PARTS = 4
_MAIN_SHARE = 0.4  # the names of an element with this much of the kept text say nothing about one picture in it


class Layout:
    """A page as a row of stops: its images, its kept text, its title, and whole parts with none of these."""

    def __init__(
        self, outline: Outline, anchors: Sequence[HtmlElement], title: HtmlElement | None, *, is_whole: bool
    ) -> None:
        self.outline = outline
        self.root = root = outline.elements[0]
        self.title = title
        self.is_whole = is_whole  # all text in the anchors is kept
        self.anchors = set(anchors)
        self.weights = Weights(outline)
        self.prose = SCANT_PROSE if is_whole else _prose_of(anchors, self.weights)
        self.images = set(_find_images(outline, self.prose < SCANT_PROSE))
        self.picture_holders = _with_ancestors(self.images)
        self.text_holders = _with_ancestors(anchors)
        self.stops: list[HtmlElement] = []
        self.text_stops: list[int] = []
        self.image_stops: list[int] = []
        self.title_stop: int | None = None
        # Those that hold the title or much of the text, and so are no mere boxes in the page.
        self.main = _with_ancestors([root, *islice(outline.tagged("body"), 1), *([] if title is None else [title])])
        self._marks: dict[HtmlElement | None, int] = {}
        self._walk()

    def _walk(self) -> None:
        stops, text_stops, anchors = self.stops, self.text_stops, self.anchors
        entered = self.picture_holders | self.main | (self.text_holders - anchors)
        count, enough = 0, _MAIN_SHARE * len(anchors)
        stack = [(self.root, iter(self.root), count)]
        while stack:
            parent, children, count_before = stack[-1]
            has_own_text = parent in anchors
            for element in children:
                if is_anchor := element in anchors:
                    count += 1
                    text_stops.append(len(stops))
                    stops.append(element)
                if element not in entered:
                    if not is_anchor:
                        stops.append(element)
                elif element in self.images:
                    self.image_stops.append(len(stops))
                    stops.append(element)
                elif element is self.title and element not in self.picture_holders:
                    self.title_stop = len(stops)
                    stops.append(element)
                elif element.tag not in _NEVER_SHOWN:
                    stack.append((element, iter(element), count - is_anchor))
                    break
                if has_own_text:
                    self._pass_tail(element, parent)
            else:
                stack.pop()
                if count - count_before > enough:
                    self.main.add(parent)
                if parent is self.title:
                    self.title_stop = len(stops)
                    stops.append(parent)
                if stack and stack[-1][0] in anchors:
                    self._pass_tail(parent, stack[-1][0])

    def _pass_tail(self, element: HtmlElement, anchor: HtmlElement) -> None:
        if element.tail and not element.tail.isspace():
            self.text_stops.append(len(self.stops))
            self.stops.append(anchor)

    def marks_around(self, element: HtmlElement) -> int:
        """The marks of the boxes that it stands in."""
        path = []
        parent = element.getparent()
        while parent not in self._marks and parent not in self.main and parent is not None:
            path.append(parent)
            parent = parent.getparent()
        marks = self._marks.get(parent, 0)
        for box in reversed(path):
            marks = self._marks[box] = marks | marks_of(box) & ~(COMMENT if box in self.text_holders else 0)
        return marks


def _prose_of(anchors: Sequence[HtmlElement], weights: Weights) -> int:
    """The weight of the kept text without links and captions, counted until it is no longer scant."""
    total = 0
    for anchor in anchors:
        is_link = any(parent.tag == "a" for parent in islice(anchor.iterancestors(), _LINK_LEVELS))
        if not is_link and not marks_of(anchor) & (CAPTION | CREDIT):
            links = islice(anchor.iter("a"), _MOST_LINKS)
            total += max(0, weights.of(anchor, 2 * SCANT_PROSE) - sum(weights.of(link, SCANT_PROSE) for link in links))
        if total >= SCANT_PROSE:
            break
    return total


def has_children_over(element: HtmlElement, count: int) -> bool:
    """`len()` would count them all, for each picture of a long row."""
    return next(islice(element, count, None), None) is not None


def _find_images(outline: Outline, has_little_text: bool) -> Iterator[HtmlElement]:
    yield from outline.tagged(*IMAGE_TAGS)
    # A script may make the <img>, or the picture may be painted as a background. To look everywhere is slow.
    if len(frames := outline.of_tag("picture", "figure")):
        images = outline.of_tag(*IMAGE_TAGS)
        empty = frames[images.searchsorted(frames) == images.searchsorted(outline.stop[frames])]
        for frame in map(outline.elements.__getitem__, outline.outermost(empty).tolist()):
            picture = next(frame.iter("picture"), None)
            yield from filter(_is_bare, islice(_painted(frame.iter(*_PAINTABLE)), 1)) if picture is None else [picture]
    if has_little_text:
        yield from (each for each in _painted(outline.tagged(*_PAINTABLE)) if _is_bare(each) and _names_picture(each))


def _painted(elements: Iterable[HtmlElement]) -> Iterator[HtmlElement]:
    for element in elements:
        names = element.keys()
        if not _PAINTS.isdisjoint(names) or ("style" in names and "background-image" in element.get("style", "")):
            yield element


def _is_bare(element: HtmlElement) -> bool:
    parts = list(islice(element.iter(), _MOST_BARE_PARTS))
    is_plain = len(parts) < _MOST_BARE_PARTS and all(part.tag in _PAINTABLE for part in parts)
    return is_plain and not visible_text(element, 0)


def _names_picture(element: HtmlElement) -> bool:
    return any(".jp" in value or ".webp" in value for value in element.values())


def _with_ancestors(elements: Iterable[HtmlElement]) -> set[HtmlElement]:
    found: set[HtmlElement] = set()
    for element in elements:
        current: HtmlElement | None = element
        while current is not None and current not in found:
            found.add(current)
            current = current.getparent()
    return found
