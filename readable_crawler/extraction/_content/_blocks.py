"""Cut a page's text into blocks: at every tag that is not inline, and at a double `<br>`."""

from dataclasses import dataclass

import numpy as np

from ._arrays import Flags, Ints, Numbers, covered, running, shifted, totals
from ._outline import Outline
from ._tags import BREAKING, CODE

SEPARATOR = "\x00"  # parsing leaves none in a page


@dataclass(frozen=True, slots=True)
class Blocks:
    # For each block:
    texts: list[str]
    starts: Ints  # its range of events
    stops: Ints
    holder: Ints  # the nearest element around it that is not inline
    size: Ints  # the sum of its events' sizes
    # For each element, the range of blocks whose first text lies in it:
    first: Ints
    last: Ints

    def __len__(self) -> int:
        return len(self.texts)

    def share(self, outline: Outline, elements: Flags) -> Numbers:
        """How much of each block's text stands directly in the flagged elements."""
        return totals(outline.size * elements[outline.owner], self.starts, self.stops) / self.size

    def total(self, values: Numbers) -> Numbers:
        """For each element, the sum of `values` over its blocks."""
        return totals(values, self.first, self.last)

    def inside(self, chosen: Ints) -> Flags:
        return covered(self.first[chosen], self.last[chosen], len(self))

    def events(self, outline: Outline, chosen: Flags) -> Flags:
        return covered(self.starts[chosen], self.stops[chosen], len(outline.size))


def cut_blocks(outline: Outline) -> Blocks:
    before = running(outline.size)
    breaking = BREAKING[outline.tag]
    cuts = breaking[outline.element]
    cuts[0] = True
    line_breaks = outline.opens[outline.tag == CODE["br"]]
    cuts[line_breaks[1:][before[line_breaks[1:]] == before[line_breaks[:-1]]]] = True

    edges = np.append(cuts.nonzero()[0], len(cuts))
    sizes = before[edges[1:]] - before[edges[:-1]]
    filled = sizes > 0
    starts, stops = edges[:-1][filled], edges[1:][filled]
    first_text = before.searchsorted(before[starts], side="right") - 1
    begun = running(np.bincount(first_text, minlength=len(cuts)))
    return Blocks(
        texts=read_texts(outline, starts, covered(starts, stops, len(cuts))),
        starts=starts,
        stops=stops,
        holder=outline.nearest(breaking)[outline.owner[starts]],
        size=sizes[filled],
        first=begun[outline.opens],
        last=begun[outline.closes],
    )


def read_texts(outline: Outline, starts: Ints, events: Flags) -> list[str]:
    """The text of the flagged events, with single spaces, divided at the starts. Some parts may be empty."""
    taken = events.nonzero()[0]
    pieces = outline.pieces[taken]
    element = outline.element[taken]
    pieces[(outline.tag[element] == CODE["br"]) & (outline.opens[element] == taken)] = " "
    part = starts.searchsorted(taken, "right")
    firsts = (part != shifted(part, 1, -1)).nonzero()[0]
    pieces[firsts] = np.array([SEPARATOR], dtype=object) + pieces[firsts]
    joined = " ".join("".join(pieces.tolist()).split())
    return list(map(str.strip, joined.split(SEPARATOR)[1:]))
