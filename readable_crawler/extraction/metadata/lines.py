"""A page's text as numbered lines, and the lines at which its headline and its main text stand."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from lxml.html import HtmlElement

from ..arrays import running
from ..findings import Content
from ..length import text_length
from ..outline import Outline
from ..patterns import lazy_pattern
from ..tags import BREAKING, tag_set
from .strings import GAP, MAX_VALUE_LENGTH, tidy

PARAGRAPH_LENGTH = 160  # a longer line is a paragraph
_MOST_PIECES = 100  # of text in one line
_MOST_SEARCHED = 2_000
_SHORT_TEXT = 100
_EDGE = 45  # of a paragraph, where a dateline or a reporter's name may stand
_LINES_ABOVE, _LINES_BELOW = 5, 14  # the headline
_LINES_BEFORE_END, _LINES_AFTER = 4, 12  # the text
_MOST_LINES_AFTER = 30  # a gallery may follow the text
_HEADLINE_LENGTH = 20
_ENDS_A_LINE = BREAKING | tag_set("br")
_PARTS = tag_set("td th caption li dt dd")
_YEAR = lazy_pattern(r"\d{4}")


@dataclass(frozen=True, slots=True)
class TextLine:
    text: str  # with GAP between the texts of two elements
    holders: list[int]  # the element that each of those texts stands in

    def holder_at(self, offset: int, text: str) -> int:
        """The element that holds a position in `text`, which is the line's own or a normalized form of it."""
        return self.holders[min(text.count(GAP, 0, offset), len(self.holders) - 1)]


class PageLines:
    """Elements are given by their numbers in the outline. A line's text is put together only when it is asked for."""

    def __init__(self, outline: Outline, headline: HtmlElement | None, content: Content) -> None:
        self.outline = outline
        events = outline.size.nonzero()[0]
        starts = np.diff(_ENDS_A_LINE[outline.tag][outline.element].cumsum()[events], prepend=-1).nonzero()[0]
        self._events: list[int] = events.tolist()
        self._starts: list[int] = [*starts.tolist(), len(events)]
        self._lines: dict[int, TextLine] = {}
        self.text_before = running(outline.size[events])[np.append(starts, len(events))]
        self.lengths = self.text_before[1:] - self.text_before[:-1]
        self.paragraphs_before = running(self.lengths > PARAGRAPH_LENGTH)

        anchors = list(filter(None, map(outline.numbers.get, content.anchors))) or [
            outline.numbers.get(content.container, 0)
        ]
        self.anchors = set(anchors)
        self.has_headline = headline is not None and headline in outline.numbers
        self.headline = outline.numbers[headline] if self.has_headline else anchors[0]
        # A table or a list may be most of a short text's blocks, and is still only a part of it.
        in_parts = _PARTS[outline.tag[anchors]] | _PARTS[outline.tag[outline.parent[anchors]]]
        blocks = list(compress(anchors, ~in_parts)) or anchors
        self.middle = blocks[len(blocks) // 2]
        self.text_start, self.text_end = self.first_in(anchors[0]), self.last_in(anchors[-1])
        self.top = self.first_in(self.headline)
        self.below = self.last_in(self.headline) + 1 if self.has_headline else self.top  # the first line below it

        self.around_headline, self.around_text = self._ancestors(self.headline), self._ancestors(self.middle)
        # The class names of these elements say nothing about what else they hold.
        self.frames = self.around_headline | self.around_text | self._ancestors(blocks[0])
        self.article = max(self.around_headline & self.around_text)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, number: int) -> TextLine:
        """The line with this number; an empty one beyond either end of the page."""
        if number not in self._lines:
            events = self._events[self._starts[number] : self._starts[number + 1]] if 0 <= number < len(self) else []
            pieces, owner = self.outline.pieces, self.outline.owner
            texts = {event: text for event in events[:_MOST_PIECES] if (text := tidy(pieces[event][:MAX_VALUE_LENGTH]))}
            self._lines[number] = TextLine(GAP.join(texts.values())[:MAX_VALUE_LENGTH], [int(owner[n]) for n in texts])
        return self._lines[number]

    def first_in(self, element: int) -> int:
        """The line of an element's first text, or of the next text if it has none."""
        return self._line_of(bisect_left(self._events, int(self.outline.opens[element])))

    def last_in(self, element: int) -> int:
        return self._line_of(bisect_left(self._events, int(self.outline.closes[element])) - 1)

    def text_of(self, element: int) -> str:
        """An element's text, with GAP wherever a tag interrupts it."""
        first = bisect_left(self._events, int(self.outline.opens[element]))
        stop = min(bisect_left(self._events, int(self.outline.closes[element])), first + _MOST_PIECES)
        texts = (tidy(self.outline.pieces[event][:MAX_VALUE_LENGTH]) for event in self._events[first:stop])
        return GAP.join(filter(None, texts))[:MAX_VALUE_LENGTH]

    def span(self, start: int, stop: int) -> range:
        """The numbers from `start` to `stop` that are lines of the page."""
        return range(max(0, start), min(len(self), stop))

    def elements_in(self, lines: range) -> range:
        """The elements that open between the text before these lines and the text after them."""
        first, stop = self._starts[min(lines.start, len(self))], self._starts[max(0, lines.stop)]
        opens = self.outline.opens
        after = self._events[first - 1] + 1 if first else 0
        until = self._events[stop] if stop < len(self._events) else len(self.outline.size)
        return range(*opens.searchsorted((after, until)).tolist())

    def matching(self, lines: range, pattern: re.Pattern[str]) -> list[int]:
        """The lines in whose short texts, or at either end of whose long ones, a lower-case pattern is found.

        It is much quicker than reading each line. The pattern sees a NUL before and after each element's text.
        """
        first, stop = self._starts[min(lines.start, len(self))], self._starts[max(0, lines.stop)]
        pieces = map(self.outline.pieces.__getitem__, self._events[first : min(stop, first + _MOST_SEARCHED)])
        texts = [text if len(text) <= _SHORT_TEXT else text[:_EDGE] + text[-_EDGE:] for text in map(str.strip, pieces)]
        text, found, start, index = "\0".join(["", *texts, ""]).lower(), set(), 0, first - 1
        for match in pattern.finditer(text):
            index += text.count("\0", start, start := match.start() + 1)
            found.add(self._line_of(index))
        return sorted(found)

    def containing(self, lines: range, probe: str) -> set[int]:
        """The short lines in which a string occurs."""
        first, pieces = self._starts[lines.start], self.outline.pieces
        events = self._events[first : self._starts[lines.stop]]
        found = [index for index, event in enumerate(events, first) if probe in pieces[event]][:_MOST_SEARCHED]
        return {line for line in map(self._line_of, found) if self.lengths[line] <= _SHORT_TEXT}

    @property
    def ends(self) -> tuple[range, range]:
        """The lines at the article's two ends, where bylines and dates usually stand."""
        opening = self.span(self.top - _LINES_ABOVE, self.below + _LINES_BELOW)
        return opening, self.span(max(opening.stop, self.text_end - _LINES_BEFORE_END), self.text_end + _LINES_AFTER)

    @cached_property
    def reach(self) -> range:
        """The lines in which a byline or a date may stand: from above the headline to the end of the article."""
        end = min(self.last_in(self.article) + 1, self.text_end + _MOST_LINES_AFTER)
        end = max(end, self.below + _LINES_BELOW, self.text_end + _LINES_AFTER)
        return self.span(min(self.top, self.text_start) - _LINES_ABOVE, end)

    def is_paragraph(self, line: int) -> bool:
        """Whether a line is long and has few pieces, unlike a row of links."""
        pieces = self._starts[line + 1] - self._starts[line]
        return bool(self.lengths[line] > max(PARAGRAPH_LENGTH, _HEADLINE_LENGTH * pieces))

    def distance(self, line: int) -> int:
        return min(abs(line - self.below), abs(line - self.text_end))

    def link_around(self, element: int) -> HtmlElement | None:
        for _ in range(4):
            if self.outline.elements[element].tag == "a":
                return self.outline.elements[element]
            element = self.outline.parent[element]
        return None

    def links_to_story(self, number: int) -> bool:
        """Whether a line holds a link that reads like another story's headline."""
        if self.top <= number < self.below or not 0 <= number < len(self) or self.lengths[number] > PARAGRAPH_LENGTH:
            return False
        line = self[number]
        pairs = zip(line.text.split(GAP), line.holders, strict=False)
        return any(is_like_headline(text) and self.link_around(holder) is not None for text, holder in pairs)

    def _line_of(self, index: int) -> int:
        return max(0, min(bisect_right(self._starts, index), len(self)) - 1)

    def _ancestors(self, element: int) -> set[int]:
        return {0, *(self.outline.stop[:element] > element).nonzero()[0].tolist()}


def is_like_headline(text: str) -> bool:
    length = text_length(text)
    return length >= _HEADLINE_LENGTH and (length > 2 * len(text) or text.count(" ") >= 3) and not _YEAR.search(text)
