"""List what was left out and why, for the `debug` option."""

from itertools import groupby

from ..arrays import Flags, Ints
from ..debug import RemovedPart, removal
from .hidden import hidden_elements
from .measures import PageMeasures
from .selection import BlockSelection
from .vetoes import Reason

_BLOCKS_QUOTED = 12


def explain(page: PageMeasures, selection: BlockSelection, kept_events: Flags) -> list[RemovedPart]:
    """One removal for each element that a rule names, and for each largest element whose score was too low."""
    outline, blocks = page.outline, page.blocks
    keeps = blocks.total(selection.kept) > 0
    named = outline.nearest(keeps[outline.parent] & ~keeps)[blocks.holder]
    plain = (selection.reasons > Reason.OUTSIDE_CONTENT) | keeps[blocks.holder]
    named[plain] = blocks.holder[plain]
    parts: list[tuple[int, RemovedPart]] = []
    for reason, elements in selection.vetoed.items():
        elements = outline.outermost(elements)
        for number in elements.tolist():
            its = slice(blocks.first[number], blocks.last[number])
            named[its][selection.reasons[its] == reason] = number
        parts += _within_kept_blocks(page, elements, reason, kept_events)

    runs = groupby((~selection.kept).nonzero()[0].tolist(), lambda block: (named[block], selection.reasons[block]))
    for (number, code), run in runs:
        members = list(run)
        why = Reason(code).name.lower()
        if code <= Reason.OUTSIDE_CONTENT:
            why += f" ({selection.probability[members].max():.2f})"
        text = " ".join(blocks.texts[block] for block in members[:_BLOCKS_QUOTED])
        parts.append((blocks.starts[members[0]], removal(outline.elements[number], why, text)))
    return [part for _, part in sorted(parts, key=lambda part: part[0])]


def explain_hidden(page: PageMeasures, roots: Ints, kept_events: Flags) -> list[RemovedPart]:
    """What was left out of elements that a user or a site extractor has named."""
    outline, hidden = page.outline, hidden_elements(page)
    gone = outline.outermost(hidden[outline.under(roots)[hidden] & ~kept_events[outline.opens[hidden]]])
    return [removal(outline.elements[number], Reason.HIDDEN.name.lower()) for number in gone.tolist()]


def _within_kept_blocks(
    page: PageMeasures, elements: Ints, reason: Reason, kept: Flags
) -> list[tuple[int, RemovedPart]]:
    outline, blocks = page.outline, page.blocks
    opens = outline.opens[elements]
    in_kept_block = blocks.events(outline, blocks.share(kept[outline.opens]) > 0)[opens]
    return [
        (outline.opens[number], removal(outline.elements[number], reason.name.lower()))
        for number in elements[in_kept_block & ~kept[opens]].tolist()
    ]
