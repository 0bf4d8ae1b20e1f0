"""Where a page's pictures stand against its kept text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ._marks import marks_of

_IMAGE_TAGS = frozenset({"img", "amp-img", "amp-anim"})
_TEXTLESS = frozenset({"script", "style", "svg", "template", "head", "button", "select", "source", "br", "noscript"})
_NEVER_SHOWN = frozenset({"template", "head", "svg", "video", "audio", "object", "iframe", "textarea"})
_VISIBLE_TEXTS = etree.XPath(
    ".//text()[not(parent::script or parent::style or parent::button or parent::option or parent::title)]",
    smart_strings=False,
)
_PAINTED = etree.XPath(
    "descendant-or-self::*[self::div or self::span or self::a or self::figure or self::li][not(.//img)]"
    "[@data-src or @data-bg or @data-original or contains(@style, 'background-image')]"
)
_MAIN_SHARE = 0.4  # the names of an element with this much of the kept text say nothing about one picture in it


class Kind(Enum):
    TEXT = auto()  # kept text
    TITLE = auto()
    IMAGE = auto()
    OTHER = auto()  # a part of the page with none of these


@dataclass(slots=True)
class Stop:
    kind: Kind
    element: HtmlElement


class Layout:
    """A page as a row of stops. Only the elements that hold a picture or kept text are entered."""

    def __init__(
        self, root: HtmlElement, anchors: Sequence[HtmlElement], title: HtmlElement | None, *, is_whole: bool
    ) -> None:
        self.is_whole = is_whole  # all text in the anchors is kept
        self.root = root
        self.title = title
        self.anchors = set(anchors)
        self.images = set(_find_images(root))
        self.picture_holders = _with_ancestors(self.images)
        self.text_holders = _with_ancestors(anchors)
        self._title_holders = _with_ancestors([] if title is None else [title])
        self._anchors_in: dict[HtmlElement, int] = {}
        self._marks: dict[HtmlElement | None, int] = {None: 0}
        self.stops = list(self._walk())

    def _walk(self) -> Iterator[Stop]:
        holders = self.picture_holders | self._title_holders
        count = 0
        stack = [(self.root, iter(self.root), count)]
        while stack:
            parent, children, count_before = stack[-1]
            for element in children:
                if element in self.images:
                    yield Stop(Kind.IMAGE, element)
                elif element is self.title:
                    yield Stop(Kind.TITLE, element)
                elif element in holders or (element in self.text_holders and element not in self.anchors):
                    if element.tag not in _NEVER_SHOWN:
                        stack.append((element, iter(element), count))
                        if element in self.anchors:
                            count += 1
                            yield Stop(Kind.TEXT, element)
                        break
                elif element in self.anchors:
                    count += 1
                    yield Stop(Kind.TEXT, element)
                else:
                    yield Stop(Kind.OTHER, element)
                if parent in self.anchors and (element.tail or "").strip():
                    yield Stop(Kind.TEXT, parent)
            else:
                stack.pop()
                self._anchors_in[parent] = count - count_before
                if stack and stack[-1][0] in self.anchors and (parent.tail or "").strip():
                    yield Stop(Kind.TEXT, stack[-1][0])

    def is_main(self, element: HtmlElement) -> bool:
        """Whether it holds the title or much of the text, and so is no mere box in the page."""
        anchors = self._anchors_in.get(element, 0)
        return element.tag == "body" or element in self._title_holders or anchors > _MAIN_SHARE * len(self.anchors)

    def marks_around(self, element: HtmlElement) -> int:
        """The marks of the boxes that it stands in."""
        path = []
        parent = element.getparent()
        while parent not in self._marks and parent is not None and not self.is_main(parent):
            path.append(parent)
            parent = parent.getparent()
        marks = self._marks.get(parent, 0)
        for box in reversed(path):
            marks = self._marks[box] = marks | marks_of(box)
        return marks


def visible_text(element: HtmlElement) -> str:
    if element.tag in _TEXTLESS:
        return ""
    return " ".join(("".join(_VISIBLE_TEXTS(element)) if len(element) else element.text or "").split())


def weight_of(text: str) -> int:
    """A text's length, where a Chinese or Japanese character counts three."""
    return len(text.encode("utf-8", "replace"))


def _find_images(root: HtmlElement) -> Iterator[HtmlElement]:
    done: set[HtmlElement] = set()
    for element in root.iter("picture", "figure", *_IMAGE_TAGS):
        if element.tag in _IMAGE_TAGS:
            yield element
        elif element not in done and next(element.iter(*_IMAGE_TAGS), None) is None:
            done.update(element.iter("picture", "figure"))
            # Here a script makes the <img>, or the picture is painted as a background.
            yield from [element] if element.tag == "picture" else filter(_is_bare, islice(_PAINTED(element), 1))


def _is_bare(element: HtmlElement) -> bool:
    return not visible_text(element) and next(element.iter("picture", "iframe", "video"), None) is None


def _with_ancestors(elements: Iterable[HtmlElement]) -> set[HtmlElement]:
    found: set[HtmlElement] = set()
    for element in elements:
        current: HtmlElement | None = element
        while current is not None and current not in found:
            found.add(current)
            current = current.getparent()
    return found
