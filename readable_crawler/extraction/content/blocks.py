"""Cut a page's text into blocks: at every tag that is not inline, and at a double `<br>`."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..arrays import Flags, Floats, Ints, Numbers, covered, running, totals
from ..outline import Outline
from ..tags import BREAKING

SEPARATOR = "\x00"  # parsing leaves none in a page


@dataclass(frozen=True, slots=True)
class TextRuns:
    """The events that carry more than white space, with the element, length and block of each."""

    event: Ints
    owner: Ints
    size: Ints
    block: Ints


@dataclass(frozen=True, slots=True)
class Blocks:
    """A page's blocks of text. Events are the opening and closing tags, numbered as in `Outline`."""

    # For each block:
    texts: list[str]
    starts: Ints  # its range of events
    stops: Ints
    holder: Ints  # the nearest element around it that is not inline
    size: Numbers  # the sum of its events' sizes
    # For each element, the range of blocks whose first text lies in it:
    first: Ints
    last: Ints
    has_text: Flags  # also where that is only the rest of a block
    runs: TextRuns

    def __len__(self) -> int:
        return len(self.texts)

    def share(self, elements: Flags) -> Floats:
        """How much of each block's text stands directly in the flagged elements."""
        return np.bincount(self.runs.block, self.runs.size * elements[self.runs.owner]) / self.size

    def size_in(self, events: Flags) -> Numbers:
        """How much of each block's text the flagged events carry."""
        return np.bincount(self.runs.block, self.runs.size * events[self.runs.event])

    def texts_of(self, outline: Outline, events: Flags) -> list[str]:
        """The text that the flagged events carry, for each block that has any in them."""
        reached = self.size_in(events).nonzero()[0]
        starts, stops = self.starts[reached], self.stops[reached]
        texts = [self.texts[block] for block in reached.tolist()]
        for place in totals(~events, starts, stops).nonzero()[0].tolist():
            its = slice(starts[place], stops[place])
            texts[place] = " ".join("".join(compress(outline.pieces[its], events[its].tobytes())).split())
        return texts

    def total(self, values: Numbers) -> Numbers:
        """For each element, the sum of `values` over its blocks."""
        return totals(values, self.first, self.last)

    def inside(self, chosen: Ints) -> Flags:
        return covered(self.first[chosen], self.last[chosen], len(self))

    def events(self, outline: Outline, chosen: Flags) -> Flags:
        return covered(self.starts[chosen], self.stops[chosen], len(outline.size))


def cut_blocks(outline: Outline) -> Blocks:
    texted = outline.size.nonzero()[0]
    before = running(outline.size > 0)  # for each event, how many runs come before it
    breaking = BREAKING[outline.tag]
    cuts = breaking[outline.element]
    cuts[0] = True
    line_breaks = outline.opens[outline.of_tag("br")]
    cuts[line_breaks[1:][before[line_breaks[1:]] == before[line_breaks[:-1]]]] = True

    edges = np.concatenate((cuts.nonzero()[0], [len(cuts)]))
    counts = before[edges[1:]] - before[edges[:-1]]
    filled = counts.nonzero()[0]
    starts, stops = edges[filled], edges[filled + 1]
    runs = TextRuns(texted, outline.owner[texted], outline.size[texted], np.arange(len(filled)).repeat(counts[filled]))
    begun = np.concatenate(([0], runs.block + 1))
    runs_before, runs_until_end = before[outline.opens], before[outline.closes]
    pieces = outline.pieces
    return Blocks(
        texts=_with_single_spaces(["".join(pieces[a:b]) for a, b in zip(starts.tolist(), stops.tolist(), strict=True)]),
        starts=starts,
        stops=stops,
        holder=outline.nearest(breaking)[outline.owner[starts]],
        size=np.bincount(runs.block, runs.size),
        first=begun[runs_before],
        last=begun[runs_until_end],
        has_text=runs_until_end > runs_before,
        runs=runs,
    )


def _with_single_spaces(texts: list[str]) -> list[str]:
    """`isprintable` is a quick test here: it is false for all white space but the plain space."""
    return [
        text if "  " not in text and text.isprintable() else " ".join(text.split()) for text in map(str.strip, texts)
    ]
