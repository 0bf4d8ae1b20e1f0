"""Read a page line by line, forwards or backwards from any element."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from lxml.html import HtmlElement

from ..class_words import words_of
from ..length import text_length
from ..patterns import lazy_pattern
from .strings import GAP, MAX_VALUE_LENGTH, NOT_TEXT, tidy
from .vocabulary import AUTHOR_WORDS, DATE_WORDS, INLINE_TAGS, MODIFIED_WORDS, TIME_TAGS

PROSE_WIDTH = 160  # a longer line is a paragraph
_MOST_STEPS = 250  # elements entered in one walk
_MOST_PIECES = 100  # of text in one line
_HEADLINE_WIDTH = 20
YEAR = lazy_pattern(r"\d{4}")
_MARKING_TAGS = TIME_TAGS | {"a"}
_MARKING_WORDS = AUTHOR_WORDS | DATE_WORDS | MODIFIED_WORDS

_Event = str | frozenset[str] | None


class Zone(Enum):
    ABOVE = auto()  # the headline
    BELOW = auto()
    END = auto()
    ELSEWHERE = auto()


@dataclass(slots=True)
class Line:
    zone: Zone
    distance: int = 0  # in lines, from the headline or from the end
    is_outside: bool = False  # of the element that holds both headline and text
    text: str = ""  # with GAP between elements
    # Those that begin in this line and may mark a name or a date, with their class words.
    elements: list[tuple[HtmlElement, frozenset[str]]] = field(default_factory=list)
    holder: HtmlElement | None = None  # of its first text
    links_to_story: bool = False  # so a name or a date in it may be that story's


@dataclass(frozen=True, slots=True)
class LineReader:
    article: HtmlElement
    skips: Callable[[HtmlElement, frozenset[str]], bool]  # given an element and its class words

    def read(self, start: HtmlElement, zone: Zone, *, forward: bool, inside: bool = False) -> Iterator[Line]:
        """The lines after or before `start`, nearest first; with `inside`, beginning with its own."""
        line = Line(zone)
        pieces: list[str] = []
        in_link = False
        for element, event in self._walk(start, forward, inside):
            if isinstance(event, str):
                if len(pieces) < _MOST_PIECES and (piece := tidy(event[:MAX_VALUE_LENGTH])):
                    pieces.append(piece)
                    line.holder = element if line.holder is None or not forward else line.holder
                    line.links_to_story |= in_link and _is_like_headline(piece)
                continue
            tag = element.tag
            if pieces and tag not in INLINE_TAGS:
                line.text = GAP.join(pieces if forward else reversed(pieces))[:MAX_VALUE_LENGTH]
                yield line
                line, pieces = Line(zone, line.distance + 1, line.is_outside), []
            if tag == "a":
                in_link = event is not None
            if event is None:
                line.is_outside |= element is self.article
            elif tag in _MARKING_TAGS or not event.isdisjoint(_MARKING_WORDS):
                line.elements.append((element, event))
        line.text = GAP.join(pieces if forward else reversed(pieces))[:MAX_VALUE_LENGTH]
        yield line

    def _walk(self, node: HtmlElement, forward: bool, entering: bool) -> Iterator[tuple[HtmlElement, _Event]]:
        """Each element as it is entered (with its class words) and left (None), and each text with its holder."""
        steps = 0
        while steps < _MOST_STEPS:
            if entering:
                steps += 1
                if node.tag not in NOT_TEXT and not self.skips(node, words := words_of(node)):
                    yield node, words
                    child = next(iter(node) if forward else reversed(node), None)
                    text = node.text if forward or child is None else child.tail
                    if text and not text.isspace():
                        yield node, text
                    if child is not None:
                        node = child
                        continue
            yield node, None
            parent = node.getparent()
            if parent is None:
                return
            sibling = node.getnext() if forward else node.getprevious()
            text = node.tail if forward else parent.text if sibling is None else sibling.tail
            if text and not text.isspace():
                yield parent, text
            node, entering = (parent, False) if sibling is None else (sibling, True)


def line_of(elements: Iterable[HtmlElement], zone: Zone, text: str = "") -> Line:
    return Line(zone, text=text, elements=[(element, words_of(element)) for element in elements])


def _is_like_headline(text: str) -> bool:
    is_unspaced = text_length(text) > 2 * len(text)
    return text_length(text) >= _HEADLINE_WIDTH and (is_unspaced or text.count(" ") >= 3) and not YEAR.search(text)
