"""List a page's images, kept text blocks and title in document order, so that their positions can be compared."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from lxml.html import HtmlElement

from ..outline import Outline
from .hints import CAPTION, COMMENT, CREDIT, hints_of
from .visible import visible_length, visible_text

LITTLE_PROSE = 500  # with less, the pictures are the content
IMAGE_TAGS = ("img", "amp-img", "amp-anim")
_NEVER_SHOWN = frozenset({"template", "head", "svg", "video", "audio", "object", "iframe", "textarea"})
_BACKGROUND_TAGS = ("div", "span", "a", "figure")
_LAZY_BACKGROUNDS = frozenset({"data-src", "data-bg", "data-original"})
_LINK_LEVELS = 3
_BOX_LEVELS = 6
_MOST_LINKS = 10
_MOST_EMPTY_BOX_PARTS = 4
_MAIN_SHARE = 0.4  # the names of an element with this much of the kept text say nothing about one picture in it


class PageSequence:
    """A page flattened into one `sequence`: images, blocks of kept text, the title, and subtrees with none of these.

    A position is an index into that sequence. `anchors` are the elements that hold the kept text.
    """

    def __init__(
        self, outline: Outline, anchors: Sequence[HtmlElement], title: HtmlElement | None, *, is_whole: bool
    ) -> None:
        self.outline = outline
        self.root = root = outline.elements[0]
        self.title = title
        self.is_whole = is_whole  # all text in the anchors is kept
        self.anchors = set(anchors)
        self.prose = LITTLE_PROSE if is_whole else _prose_of(anchors)
        self.image_elements = set(_find_images(outline, self.prose < LITTLE_PROSE))
        self.picture_holders = _with_ancestors(self.image_elements)
        self.text_holders = _with_ancestors(anchors)
        self.sequence: list[HtmlElement] = []
        self.text_positions: list[int] = []
        self.image_positions: list[int] = []
        self.title_position: int | None = None
        # The wrappers of the title or of much of the text. Their names describe the page, not a picture.
        self.main = _with_ancestors([root, *islice(outline.tagged("body"), 1), *([] if title is None else [title])])
        self._hints: dict[HtmlElement | None, int] = {}
        self._walk()

    def _walk(self) -> None:
        sequence, text_positions, anchors = self.sequence, self.text_positions, self.anchors
        entered = self.picture_holders | self.main | (self.text_holders - anchors)
        count, enough = 0, _MAIN_SHARE * len(anchors)
        stack = [(self.root, iter(self.root), count)]
        while stack:
            parent, children, count_before = stack[-1]
            has_own_text = parent in anchors
            for element in children:
                if is_anchor := element in anchors:
                    count += 1
                    text_positions.append(len(sequence))
                    sequence.append(element)
                if element not in entered:
                    if not is_anchor:
                        sequence.append(element)
                elif element in self.image_elements:
                    self.image_positions.append(len(sequence))
                    sequence.append(element)
                elif element is self.title and element not in self.picture_holders:
                    self.title_position = len(sequence)
                    sequence.append(element)
                elif element.tag not in _NEVER_SHOWN:
                    stack.append((element, iter(element), count - is_anchor))
                    break
                if has_own_text:
                    self._add_tail(element, parent)
            else:
                stack.pop()
                if count - count_before > enough:
                    self.main.add(parent)
                if parent is self.title:
                    self.title_position = len(sequence)
                    sequence.append(parent)
                if stack and stack[-1][0] in anchors:
                    self._add_tail(parent, stack[-1][0])

    def _add_tail(self, element: HtmlElement, anchor: HtmlElement) -> None:
        if element.tail and not element.tail.isspace():
            self.text_positions.append(len(self.sequence))
            self.sequence.append(anchor)

    def is_in_text(self, element: HtmlElement) -> bool:
        """Whether it is a neighbour of the kept paragraphs, rather than of a wrapper around them."""
        return self.box_of(element) in self._paragraph_holders

    def box_of(self, element: HtmlElement) -> HtmlElement | None:
        """The nearest element around it that holds kept text."""
        return next((each for each in islice(element.iterancestors(), _BOX_LEVELS) if each in self.text_holders), None)

    @cached_property
    def _paragraph_holders(self) -> set[HtmlElement | None]:
        return {each for anchor in self.anchors for each in (anchor, anchor.getparent()) if each is not None}

    def hints_around(self, element: HtmlElement) -> int:
        """The combined hints of its ancestors, up to the page's main wrappers."""
        path = []
        parent = element.getparent()
        while parent not in self._hints and parent not in self.main and parent is not None:
            path.append(parent)
            parent = parent.getparent()
        hints = self._hints.get(parent, 0)
        for box in reversed(path):
            hints = self._hints[box] = hints | hints_of(box) & ~(COMMENT if box in self.text_holders else 0)
        return hints


def _prose_of(anchors: Sequence[HtmlElement]) -> int:
    """The length of the kept text without links and captions, counted up to `LITTLE_PROSE`."""
    total = 0
    for anchor in anchors:
        is_link = any(parent.tag == "a" for parent in islice(anchor.iterancestors(), _LINK_LEVELS))
        if not is_link and not hints_of(anchor) & (CAPTION | CREDIT):
            links = islice(anchor.iter("a"), _MOST_LINKS)
            total += max(
                0, visible_length(anchor, 2 * LITTLE_PROSE) - sum(visible_length(link, LITTLE_PROSE) for link in links)
            )
        if total >= LITTLE_PROSE:
            break
    return total


def has_children_over(element: HtmlElement, count: int) -> bool:
    """`len()` would count them all, for each picture of a long row."""
    return next(islice(element, count, None), None) is not None


def _find_images(outline: Outline, has_little_text: bool) -> Iterator[HtmlElement]:
    yield from outline.tagged(*IMAGE_TAGS)
    # A script may make the <img>, or the picture may be a CSS background. Searching every element would be slow.
    if len(frames := outline.of_tag("picture", "figure")):
        image_elements = outline.of_tag(*IMAGE_TAGS)
        empty = frames[image_elements.searchsorted(frames) == image_elements.searchsorted(outline.stop[frames])]
        for frame in map(outline.elements.__getitem__, outline.outermost(empty).tolist()):
            picture = next(frame.iter("picture"), None)
            yield from (
                filter(_is_empty_box, islice(_with_background(frame.iter(*_BACKGROUND_TAGS)), 1))
                if picture is None
                else [picture]
            )
    if has_little_text:
        yield from (
            each
            for each in _with_background(outline.tagged(*_BACKGROUND_TAGS))
            if _is_empty_box(each) and _names_picture(each)
        )


def _with_background(elements: Iterable[HtmlElement]) -> Iterator[HtmlElement]:
    for element in elements:
        names = element.keys()
        if not _LAZY_BACKGROUNDS.isdisjoint(names) or (
            "style" in names and "background-image" in element.get("style", "")
        ):
            yield element


def _is_empty_box(element: HtmlElement) -> bool:
    parts = list(islice(element.iter(), _MOST_EMPTY_BOX_PARTS))
    is_plain = len(parts) < _MOST_EMPTY_BOX_PARTS and all(part.tag in _BACKGROUND_TAGS for part in parts)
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
