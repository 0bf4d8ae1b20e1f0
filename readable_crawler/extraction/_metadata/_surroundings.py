"""The lines of text where a byline or a date may stand: around the headline, and at the article's end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from .._findings import Content
from . import _vocabulary as vocabulary
from ._strings import GAP, MAX_VALUE_LENGTH, NOT_TEXT, name_words, tidy, width

PROSE_WIDTH = 160  # a longer line is a paragraph
_MOST_STEPS = 700  # elements entered in one walk
_LINES_ABOVE = 8
_LINES_BELOW = 50
_PARAGRAPHS_BELOW = 2
_LINES_BEFORE_END = 4
_LINES_AFTER_END = 20
_MOST_PROPERTIES = 40

_INLINE = frozenset(
    "a abbr b bdi cite code data em font i img label link mark meta nobr small span strong sub sup time u wbr".split()  # noqa: SIM905
)
_PROPERTIES = etree.XPath("/html/body/descendant::*/@itemprop | /html/body/descendant::*/@property")
_WANTED_PROPERTY = re.compile(r"(?<![a-z])(author|creator|datepublished|datecreated|issued|datemodified|modified)\b")


class Zone(Enum):
    ABOVE = auto()  # the headline
    BELOW = auto()
    END = auto()


@dataclass(slots=True)
class Line:
    zone: Zone
    distance: int  # in lines, from the headline or from the end
    is_outside: bool  # of the element that holds both headline and content
    text: str = ""  # with GAP between elements
    elements: list[HtmlElement] = field(default_factory=list)  # those that begin in this line
    holder: HtmlElement | None = None  # of its first text


class Surroundings:
    """Each part is read only when it is asked for, since most pages declare all that is needed."""

    def __init__(self, root: HtmlElement, headline: HtmlElement | None, content: Content) -> None:
        self._root = root
        self._headline = headline
        self._anchors = content.anchors
        self._first = content.anchors[0] if content.anchors else content.container
        self._words: dict[HtmlElement, frozenset[str]] = {}

    def words(self, element: HtmlElement) -> frozenset[str]:
        """The words of an element's class and id."""
        if element not in self._words:
            names = [
                name for name in element.get("class", "").split() if not name.startswith(vocabulary.STATE_PREFIXES)
            ]
            self._words[element] = name_words(" ".join([*names, element.get("id", "")]))
        return self._words[element]

    def holds_article(self, element: HtmlElement) -> bool:
        return element in self._spine

    @cached_property
    def properties(self) -> list[tuple[str, HtmlElement]]:
        """The article's own microdata and RDFa properties for authors and dates, by lower-case name."""
        named = ((_WANTED_PROPERTY.search(value.lower()), value) for value in _PROPERTIES(self._root))
        wanted = islice(((name[1], value.getparent()) for name, value in named if name), _MOST_PROPERTIES)
        return [(name, element) for name, element in wanted if self._is_own(element)]

    @cached_property
    def lines(self) -> list[Line]:
        start = self._first if self._headline is None else self._headline
        above = list(islice(self._read(start, Zone.ABOVE, forward=False), _LINES_ABOVE))
        below = self._opening(start, inside=self._headline is None)
        if self._headline is not None and not any(self._first in line.elements for line in below):
            # A gallery or a table of contents stands between headline and text.
            below += islice(self._read(self._first, Zone.END, forward=False), _LINES_BEFORE_END)
        if not self._anchors:
            return [*below, *above]
        last = self._anchors[-1]
        closing = islice(self._read(last, Zone.END, forward=False, inside=True), _LINES_BEFORE_END)
        return [*below, *above, *closing, *islice(self._read(last, Zone.END, forward=True), _LINES_AFTER_END)]

    def _opening(self, start: HtmlElement, *, inside: bool) -> list[Line]:
        lines: list[Line] = []
        paragraphs = 0
        for line in islice(self._read(start, Zone.BELOW, forward=True, inside=inside), _LINES_BELOW):
            lines.append(line)
            paragraphs += width(line.text) > PROSE_WIDTH
            if paragraphs > _PARAGRAPHS_BELOW:
                break
        return lines

    @cached_property
    def _spine(self) -> set[HtmlElement]:
        """The elements that hold the headline or the text. Their class names say nothing about what they hold."""
        middle = self._anchors[len(self._anchors) // 2] if self._anchors else self._first
        ends = [end for end in (self._headline, self._first, middle) if end is not None]
        return {ancestor for end in ends for ancestor in end.iterancestors()}

    @cached_property
    def _article(self) -> HtmlElement:
        """The nearest element that holds both headline and text."""
        start = self._first if self._headline is None else self._headline
        middle = self._anchors[len(self._anchors) // 2] if self._anchors else self._first
        around_text = set(middle.iterancestors())
        return next((ancestor for ancestor in start.iterancestors() if ancestor in around_text), self._root)

    def _is_own(self, element: HtmlElement) -> bool:
        for each in element.iterancestors():
            if each in self._spine:
                return True
            if self._is_foreign(each):
                return False
        return True

    def _is_foreign(self, element: HtmlElement) -> bool:
        if element in self._spine:
            return False
        tag, words = element.tag, self.words(element)
        if tag in vocabulary.FOREIGN_TAGS or not words.isdisjoint(vocabulary.FOREIGN_WORDS):
            return True
        if element.get("itemtype", "").endswith(vocabulary.FOREIGN_ITEM_TYPES):
            return True
        if tag == "article":
            return words.isdisjoint(vocabulary.AUTHOR_WORDS)
        is_side = tag == "aside" or not words.isdisjoint(vocabulary.SIDE_WORDS)
        return is_side and words.isdisjoint(vocabulary.BYLINE_AREA_WORDS)

    def _read(self, start: HtmlElement, zone: Zone, *, forward: bool, inside: bool = False) -> Iterator[Line]:
        """The lines after or before `start`, nearest first; with `inside`, beginning with its own."""
        line = Line(zone, 0, is_outside=False)
        is_outside = False
        pieces: list[str] = []
        for element, text in self._walk(start, forward, inside):
            if text is None or text is _LEAVING:
                if element.tag not in _INLINE and pieces:
                    line.text = GAP.join(pieces if forward else reversed(pieces))[:MAX_VALUE_LENGTH]
                    yield line
                    line, pieces = Line(zone, line.distance + 1, is_outside), []
                if text is None:
                    line.elements.append(element)
                elif element is self._article:
                    line.is_outside = is_outside = True
            elif piece := tidy(text[:MAX_VALUE_LENGTH]):
                pieces.append(piece)
                line.holder = element if line.holder is None or not forward else line.holder
        line.text = GAP.join(pieces if forward else reversed(pieces))[:MAX_VALUE_LENGTH]
        yield line

    def _walk(self, node: HtmlElement, forward: bool, entering: bool) -> Iterator[tuple[HtmlElement, str | None]]:
        """Each element as it is entered (None), each text with its holder, and each element as it is left."""
        steps = 0
        while steps < _MOST_STEPS:
            if entering:
                steps += 1
                entering = False
                if node.tag not in NOT_TEXT and not self._is_foreign(node):
                    yield node, None
                    child = next(iter(node) if forward else reversed(node), None)
                    text = node.text if forward or child is None else child.tail
                    if text:
                        yield node, text
                    if child is not None:
                        node, entering = child, True
                        continue
            yield node, _LEAVING
            parent = node.getparent()
            if parent is None:
                return
            sibling = node.getnext() if forward else node.getprevious()
            text = node.tail if forward else parent.text if sibling is None else sibling.tail
            if text:
                yield parent, text
            node, entering = (parent, False) if sibling is None else (sibling, True)


_LEAVING = "\0"  # no page's text holds this character
