"""A page's tree as flat arrays, so that no later step loops over its elements in Python.

Elements are numbered in document order. The page is also a row of *events*: each element has one where it opens,
which carries its text, and one where it closes, which carries its tail. A subtree is a range of either.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, repeat
from operator import attrgetter

import numpy as np
from lxml.html import HtmlElement

from ._arrays import Flags, Ints, Numbers, covered, follow, running
from ._tags import CODE, TEXTLESS

_TAG, _TEXT, _TAIL = attrgetter("tag"), attrgetter("text"), attrgetter("tail")


@dataclass(frozen=True, slots=True)
class Outline:
    elements: list[HtmlElement]
    numbers: dict[HtmlElement | None, int]
    # For each element:
    tag: Ints
    parent: Ints  # the root is its own parent
    depth: Ints
    stop: Ints  # the first element after its subtree
    opens: Ints
    closes: Ints
    # For each event:
    element: Ints  # the element that opens or closes
    owner: Ints  # the element that the event's text stands in
    pieces: Numbers  # that text, as objects; empty in scripts and the like
    size: Ints  # its length without the space around it

    def number(self, elements: Iterable[HtmlElement]) -> Ints:
        return np.array([self.numbers[each] for each in elements if each in self.numbers], dtype=np.int64)

    def under(self, chosen: Ints) -> Flags:
        """The chosen elements and their descendants."""
        return covered(chosen, self.stop[chosen], len(self.tag))

    def below(self, chosen: Ints) -> Flags:
        """The descendants of the chosen elements."""
        return covered(chosen + 1, self.stop[chosen], len(self.tag))

    def events_in(self, chosen: Ints) -> Flags:
        """The events inside the chosen elements. A closing event is outside, as is the tail that it carries."""
        return covered(self.opens[chosen], self.closes[chosen], len(self.size))

    def nearest(self, flags: Flags) -> Ints:
        """For each element, itself or its nearest ancestor that is flagged; else the root."""
        return follow(np.where(flags, np.arange(len(flags)), self.parent))

    def outermost(self, chosen: Ints) -> Ints:
        """Those of the chosen elements, given in order, that lie in none of the others."""
        reach = np.maximum.accumulate(self.stop[chosen])
        return np.concatenate((chosen[:1], chosen[1:][chosen[1:] >= reach[:-1]]))

    def count_in(self, values: Numbers) -> Numbers:
        """For each element, the sum of `values` over its subtree."""
        sums = running(values)
        result: Numbers = sums[self.stop] - sums[:-1]
        return result

    def around(self, first_event: int, last_event: int) -> int:
        """The innermost element that holds both events."""
        holding = ((self.opens <= first_event) & (self.closes > last_event)).nonzero()[0]
        return int(holding[-1]) if len(holding) else 0

    def common(self, chosen: Ints) -> int:
        """The innermost element that is or holds each of the chosen."""
        return self.around(self.opens[chosen].min(), self.opens[chosen].max()) if len(chosen) else 0


def outline_of(root: HtmlElement) -> Outline:
    elements = list(root.iter())
    count = len(elements)
    numbers: dict[HtmlElement | None, int] = dict(zip(elements, range(count), strict=True))
    numbers[root.getparent()] = 0
    tag = np.fromiter(map(CODE.get, map(_TAG, elements), repeat(0)), np.int64, count)
    parent = np.fromiter(map(numbers.__getitem__, map(HtmlElement.getparent, elements)), np.int64, count)

    order = np.arange(count)
    last_child = order.copy()
    np.maximum.at(last_child, parent, order)
    stop = follow(last_child) + 1
    depth = order - np.bincount(stop, minlength=count + 1)[:count].cumsum()
    opens = 2 * order - depth
    closes = opens + 2 * (stop - order) - 1
    element = np.empty(2 * count, dtype=np.int64)
    element[opens] = element[closes] = order
    owner = element.copy()
    owner[closes] = parent

    textless = TEXTLESS[tag].nonzero()[0]
    readable = ~covered(textless, stop[textless], count)
    texts = [*_read(elements, _TEXT, readable), *_read(elements, _TAIL, readable[parent])]
    events = np.concatenate((opens[readable], closes[readable[parent]]))
    pieces = np.full(2 * count, "", dtype=object)
    pieces[events] = np.fromiter(texts, object, len(texts))
    size = np.zeros(2 * count, dtype=np.int64)
    size[events] = np.fromiter(map(len, map(str.strip, texts)), np.int64, len(texts))
    return Outline(elements, numbers, tag, parent, depth, stop, opens, closes, element, owner, pieces, size)


def _read(elements: list[HtmlElement], part: "attrgetter[str | None]", wanted: Flags) -> list[str]:
    return [text or "" for text in map(part, compress(elements, wanted.tolist()))]
