"""Find the notices and side texts that would otherwise outweigh a short article."""

import numpy as np

from ..arrays import Floats, Ints, totals
from .hints import bits
from .measures import PageMeasures
from .short import short_entry
from .text_stats import STOP

_NOTICE = bits("legal consent is_dialog")  # no content wherever it stands
_BESIDE = bits("is_footer footer is_aside sidebar right overlay")  # no content outside the title's container
_BESIDE_AN_ENTRY = _NOTICE | bits("is_footer footer is_aside sidebar comment related")
_LONGEST_SHORT_ARTICLE = 600
_LONGEST_SIDE_TEXTS = 800
_LONGEST_NOTICES = 3000
_MOST_ELEMENTS = 2
_PLAUSIBLE = 0.3


def find_boilerplate(page: PageMeasures, probability: Floats) -> Ints:
    """Such elements, if the title has a short text of its own apart from them."""
    outline, blocks, flags, length = page.outline, page.blocks, page.hints.flags, page.stats.length
    named = page.hints.having(_NOTICE | _BESIDE)
    if not len(page.headline):
        return np.empty(0, dtype=np.int64)
    title = page.headline[-1]
    if len(entry := short_entry(page)):
        around = page.hints.having(_BESIDE_AN_ENTRY)
        apart: Ints = around[(blocks.first[around] >= blocks.last[entry[0]]) | (blocks.last[around] <= title)]
        return apart
    named = named[(blocks.first[named] > title) | (blocks.last[named] <= title)]
    likely = length * probability * (probability > _PLAUSIBLE)
    is_notice = flags[named] & _NOTICE != 0
    notices = _if_few(page, named[is_notice], likely, _LONGEST_NOTICES)
    side_texts = _if_few(page, named[~is_notice], likely, _LONGEST_SIDE_TEXTS)
    named = np.sort(np.concatenate((notices, side_texts)))  # `union1d` would import `numpy.ma`, which is slow

    own = (probability > _PLAUSIBLE) & ~blocks.inside(named) & (page.links.share < 0.5)
    own[: title + 1] = False
    own &= page.stats.last_kind == STOP
    if not 0 < length[own].sum() <= _LONGEST_SHORT_ARTICLE:
        return np.empty(0, dtype=np.int64)
    story = outline.common(blocks.holder[[title, own.argmax()]])
    outside = (named < story) | (named >= outline.stop[story])
    found: Ints = named[outside | (flags[named] & _NOTICE != 0)]
    return found


def _if_few(page: PageMeasures, elements: Ints, likely: Floats, most_text: int) -> Ints:
    """Many such elements, or much likely text in them, are the page itself."""
    elements = page.outline.outermost(elements)
    held = totals(likely, page.blocks.first[elements], page.blocks.last[elements])
    return elements if held.sum() <= most_text and np.count_nonzero(held) <= _MOST_ELEMENTS else elements[:0]
