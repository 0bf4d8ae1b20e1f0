"""A page's tree as flat arrays and lists, so that questions about the whole page need no walk over it.

Elements are numbered in document order. The page is also a row of *events*: each element has one where it opens,
which carries its text, and one where it closes, which carries its tail. A subtree is a range of either.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, compress, repeat
from typing import cast

import numpy as np
from lxml.html import HtmlElement

from .arrays import Flags, Ints, Numbers, covered, follow, running
from .tags import CODE, TEXTLESS, tag_set

_INDEXED_ATTRIBUTES = frozenset({"id", "style", "role", "hidden", "aria-hidden", "itemprop", "property", "data-testid"})
_NOT_INDEXED_WITHIN = tag_set("svg select")  # their parts have many attributes, and none that matter


@dataclass(frozen=True, slots=True)
class Outline:
    elements: list[HtmlElement]  # holding them makes lxml reuse these objects, so they can be dictionary keys
    numbers: dict[HtmlElement | None, int]
    by_tag: dict[str, list[int]]
    by_attribute: dict[str, dict[int, str]]  # the values of a few attributes, by element
    hrefs: list[str | None]  # of each <a>
    height: int
    # For each element:
    tag: Ints
    classes: list[str]
    parent: Ints  # the root is its own parent
    depth: Ints
    stop: Ints  # the first element after its subtree
    opens: Ints
    closes: Ints
    # For each event:
    element: Ints  # the element that opens or closes
    owner: Ints  # the element that the event's text stands in
    pieces: list[str]  # that text; empty in scripts and the like, and a space in a <br>
    size: Ints  # its length without the space around it

    def number(self, elements: Iterable[HtmlElement]) -> Ints:
        return np.array([self.numbers[each] for each in elements if each in self.numbers], dtype=np.int64)

    def places(self, *tags: str) -> list[int]:
        """The numbers of the elements with any of these tags, in order."""
        return sorted(chain.from_iterable(map(self.by_tag.get, tags, repeat(()))))

    def of_tag(self, *tags: str) -> Ints:
        return np.array(self.places(*tags), dtype=np.int64)

    def tagged(self, *tags: str) -> Iterator[HtmlElement]:
        """The elements with any of these tags, in order, like `root.iter(*tags)`."""
        return map(self.elements.__getitem__, self.places(*tags))

    def inside(self, element: HtmlElement) -> range:
        """The numbers of an element's descendants; none, if a site extractor has removed it."""
        number = self.numbers.get(element)
        return range(0) if number is None else range(number + 1, self.stop[number])

    def texts_with(self, probe: str) -> Iterator[tuple[HtmlElement, str]]:
        """Each run of text that holds `probe`, after the element that it stands in."""
        pieces = self.pieces
        events = [event for event in self.size.nonzero()[0].tolist() if probe in pieces[event]]
        return ((self.elements[self.owner[event]], pieces[event]) for event in events)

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
        pointers, flagged = self.parent.copy(), flags.nonzero()[0]
        pointers[flagged] = flagged
        for _ in range(self.height.bit_length()):  # pointer jumping
            pointers = pointers[pointers]
        return pointers

    def outermost(self, chosen: Ints) -> Ints:
        """Those of the chosen elements, given in order, that lie in none of the others."""
        if len(chosen) < 2:
            return chosen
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

    def emptied(self, chosen: Ints) -> "Outline":
        """The outline of the same tree once the chosen elements are empty, without reading the tree again."""
        kept = ~self.below(chosen)
        kept_events = kept[self.element]
        renumbered, event_renumbered = running(kept), running(kept_events)
        is_kept, new = kept.tolist(), renumbered.tolist()
        elements = list(compress(self.elements, is_kept))
        pieces, size = list(compress(self.pieces, kept_events.tobytes())), self.size[kept_events]
        for event in event_renumbered[self.opens[chosen]].tolist():
            pieces[event], size[event] = "", 0
        by_tag = {tag: [new[each] for each in numbers if is_kept[each]] for tag, numbers in self.by_tag.items()}
        return Outline(
            elements=elements,
            numbers={None: 0, **dict(zip(elements, range(len(elements)), strict=True))},
            by_tag=defaultdict(list, by_tag),
            by_attribute={
                name: {new[number]: value for number, value in values.items() if is_kept[number]}
                for name, values in self.by_attribute.items()
            },
            hrefs=list(compress(self.hrefs, map(is_kept.__getitem__, self.by_tag["a"]))),
            height=int(self.depth[kept].max()),
            tag=self.tag[kept],
            classes=list(compress(self.classes, is_kept)),
            parent=renumbered[self.parent[kept]],
            depth=self.depth[kept],
            stop=renumbered[self.stop[kept]],
            opens=event_renumbered[self.opens[kept]],
            closes=event_renumbered[self.closes[kept]],
            element=renumbered[self.element[kept_events]],
            owner=renumbered[self.owner[kept_events]],
            pieces=pieces,
            size=size,
        )


def outline_of(root: HtmlElement) -> Outline:
    elements = list(root.iter())
    count = len(elements)
    tags = cast(list[str], [element.tag for element in elements])  # a `Document` has no comments
    classes = list(map(HtmlElement.get, elements, repeat("class"), repeat("")))
    by_tag = defaultdict(list)
    for number, name in enumerate(tags):
        by_tag[name].append(number)
    hrefs = list(map(HtmlElement.get, map(elements.__getitem__, by_tag["a"]), repeat("href")))
    numbers: dict[HtmlElement | None, int] = dict(zip(elements, range(count), strict=True))
    numbers[root.getparent()] = 0
    tag = np.frombuffer(bytes(map(CODE.get, tags, repeat(0))), np.uint8).astype(np.int64)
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

    textless, unindexed = TEXTLESS[tag].nonzero()[0], _NOT_INDEXED_WITHIN[tag].nonzero()[0]
    readable = ~covered(textless, stop[textless], count)
    tail_readable = readable[parent]
    texts = [each.text or "" for each in compress(elements, readable.tobytes())]
    texts += [each.tail or "" for each in compress(elements, tail_readable.tobytes())]
    by_attribute = _attributes(elements, ~covered(unindexed + 1, stop[unindexed], count))
    events = np.concatenate((opens[readable], closes[tail_readable]))
    size = np.zeros(2 * count, dtype=np.int64)
    size[events] = np.fromiter(map(len, map(str.strip, texts)), np.int64, len(texts))
    source = np.full(2 * count, len(texts))
    source[events] = np.arange(len(texts))
    source[opens[by_tag["br"]]] = len(texts) + 1
    texts += ("", " ")
    return Outline(
        elements=elements,
        numbers=numbers,
        by_tag=by_tag,
        by_attribute=by_attribute,
        hrefs=hrefs,
        height=int(depth.max()),
        tag=tag,
        classes=classes,
        parent=parent,
        depth=depth,
        stop=stop,
        opens=opens,
        closes=closes,
        element=element,
        owner=owner,
        pieces=np.fromiter(texts, object, len(texts))[source].tolist(),
        size=size,
    )


def _attributes(elements: list[HtmlElement], wanted: Flags) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = {name: {} for name in _INDEXED_ATTRIBUTES}
    names_of = map(HtmlElement.keys, compress(elements, wanted.tobytes()))
    for number, names in zip(wanted.nonzero()[0].tolist(), names_of, strict=True):
        for name in names:
            if name in found:
                found[name][number] = elements[number].get(name, "")
    return found
