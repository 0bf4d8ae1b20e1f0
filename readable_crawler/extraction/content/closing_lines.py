"""Lines that close a page, such as "© 2026" or an appeal to follow. Without markup they pass for the text's end."""

import numpy as np

from ..arrays import Flags
from ..patterns import lazy_pattern
from .measures import PageMeasures
from .phrases import APPEAL, CLOSING_LINE, LINKED_CLOSING_LINE
from .units import Units

_LONGEST_LINE = 80
_LONGEST_APPEAL = 120
_LAST_BLOCKS = 6  # in which an appeal may stand

_CLOSING_LINE, _LINKED_CLOSING_LINE, _APPEAL = map(lazy_pattern, (CLOSING_LINE, LINKED_CLOSING_LINE, APPEAL))


def closing_lines(page: PageMeasures, kept: Flags, units: Units) -> Flags:
    found = np.zeros_like(kept)
    from_the_end = kept.nonzero()[0][:0:-1]
    for block in from_the_end[:_LAST_BLOCKS]:
        text = page.blocks.texts[block]
        if len(text) <= _LONGEST_APPEAL and not text.isascii() and not units.inside[block]:
            found[block] = bool(_APPEAL.search(text))
    for block in from_the_end[~found[from_the_end]]:
        text = page.blocks.texts[block]
        if len(text) > _LONGEST_LINE or units.inside[block]:
            break
        if not (_CLOSING_LINE.match(text) or (page.links.share[block] > 1 / 3 and _LINKED_CLOSING_LINE.match(text))):
            break
        found[block] = True
    return found
