"""Find the notices, sidebars and footers that would otherwise outweigh a short article or a photo post."""

import numpy as np

from ..arrays import Floats, Ints, totals
from .hints import bits
from .measures import PageMeasures
from .short import LONGEST_SHORT_TEXT, short_entry
from .text_stats import STOP

_NOTICE = bits("legal consent is_dialog")  # never content, wherever it stands
_BESIDE = bits("is_footer footer is_aside sidebar")  # not content outside the title's container
_BESIDE_AN_ENTRY = _NOTICE | _BESIDE | bits("comment related")
_NAMED_AS_TEXT = bits("body is_article is_main")
_LONGEST_SIDE_TEXTS = 800
_PLAUSIBLE = 0.3
_DOUBTFUL = 0.7


def find_boilerplate(page: PageMeasures, probability: Floats) -> Ints:
    """Such elements, if the title has a short text or a picture of its own apart from them."""
    outline, blocks, flags, length = page.outline, page.blocks, page.hints.flags, page.stats.length
    if not len(page.headline):
        return page.headline
    title = page.headline[-1]
    if len(entry := short_entry(page)):
        around = page.hints.having(_BESIDE_AN_ENTRY)
        apart: Ints = around[(blocks.first[around] >= blocks.last[entry[0]]) | (blocks.last[around] <= title)]
        return apart

    named = page.hints.having(_NOTICE | _BESIDE)
    named = outline.outermost(named[(blocks.first[named] > title) | (blocks.last[named] <= title)])
    own = (probability > _PLAUSIBLE) & ~blocks.inside(named) & (page.links.share < 0.5)
    own &= (page.stats.last_kind == STOP) | (page.prose > 0)
    own[: title + 1] = False
    if length[own].sum() > LONGEST_SHORT_TEXT:
        return named[:0]
    first, last = blocks.first[named], blocks.last[named]
    mass = totals(length * probability, first, last)
    pictures = outline.of_tag("img")
    pictures = pictures[(outline.opens[pictures] >= blocks.stops[title]) & ~outline.under(named)[pictures]]
    if own.any():
        start, is_clutter = blocks.holder[own.argmax()], mass < _DOUBTFUL * totals(length, first, last)
    elif len(pictures):  # on a photo post, the model takes whatever prose there is for the text
        start, is_clutter = (
            pictures[0],
            (mass <= _LONGEST_SIDE_TEXTS) & (outline.count_in(flags & _NAMED_AS_TEXT != 0)[named] == 0),
        )
    else:
        return named[:0]
    story = outline.common(np.array([blocks.holder[title], start]))
    is_outside = (named < story) | (named >= outline.stop[story])
    is_notice = flags[named] & _NOTICE != 0
    is_side_text = is_outside & ~is_notice
    # With much likely text in them, they are the page itself, in a layout that is named for its sidebar.
    is_side_text &= mass[is_side_text].sum() <= _LONGEST_SIDE_TEXTS
    found: Ints = named[is_clutter & (is_notice | is_side_text)]
    return found
