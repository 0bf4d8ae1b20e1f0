"""Find the subtitle or standfirst below the headline. It stands apart from the body, so the model often misses it."""

import numpy as np

from ..arrays import Flags
from ..tags import HEADING, tag_set
from .hints import BIT, CLUTTER, bits
from .measures import PageMeasures
from .phrases import PHRASE_GROUP
from .text_stats import DIGIT, DIVIDER

_SHORTEST, _LONGEST = 15, 500
_MOST_BLOCKS_BETWEEN = 3  # a byline or a date may come first
_OTHER_ROLES = CLUTTER | bits("meta tags caption control")
_TITLE_GROUP = tag_set("header hgroup")


def find_subtitle(page: PageMeasures, allowed: Flags) -> Flags:
    """The block that is named as one, or else that follows the title in its <header> or <hgroup>."""
    outline, blocks, stats, flags = page.outline, page.blocks, page.stats, page.hints.flags
    found = np.zeros(len(blocks), dtype=bool)
    if not len(page.headline):
        return found
    title = int(page.headline[-1])
    for block in range(title + 1, min(title + _MOST_BLOCKS_BETWEEN + 2, len(blocks))):
        if not (allowed[block] and _SHORTEST <= stats.length[block] <= _LONGEST and page.links.share[block] < 0.5):
            continue
        own = np.bitwise_or.reduce(flags[(blocks.first == block) & (blocks.last == block + 1)], initial=0)
        is_grouped = block == title + 1 and page.parent[block] == page.parent[title]
        is_grouped = is_grouped and (
            _TITLE_GROUP[outline.tag[page.parent[title]]] or flags[page.parent[title]] & BIT["header"]
        )
        if not own & _OTHER_ROLES and (own & BIT["lead"] or (is_grouped and not _reads_as_meta(page, block))):
            found[block] = True
            break
    return found


def _reads_as_meta(page: PageMeasures, block: int) -> bool:
    if HEADING[page.tag[block]]:
        return False
    counts = page.stats.counts[:, block]
    return bool(counts[DIVIDER] or 8 * counts[DIGIT] > counts.sum() or page.opening[PHRASE_GROUP["credit"], block])
