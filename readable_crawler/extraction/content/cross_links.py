"""Recognize lines such as "Read more:" followed by a link, and labels such as "Advertisement"."""

import numpy as np

from ..arrays import Flags, Ints
from ..tags import HEADING
from .measures import PageMeasures
from .phrases import PHRASE_GROUP
from .text_stats import COLON, DIVIDER, IDEOGRAPH, LOWER, UPPER

NO, SHAPED, WORDED = range(3)
_LONGEST_LABEL = 32
_LONGEST_ENDING = 2
_SHORTEST_HEADLINE = 20


def cross_links(page: PageMeasures) -> Ints:
    """For each block: `WORDED` if its label says so, `SHAPED` if it only looks like one, in any language."""
    links, counts = page.links, page.stats.counts
    ends_in_link = (links.count > 0) & (links.before <= _LONGEST_LABEL) & (links.after <= _LONGEST_ENDING)
    ends_in_link &= (links.share > 0.5) & (links.share * page.stats.length >= _SHORTEST_HEADLINE)
    labelled = counts[COLON] + counts[DIVIDER] > 0
    shouted = counts[UPPER] > 4 * counts[LOWER] + _SHORTEST_HEADLINE
    shaped = ends_in_link & (links.elsewhere == 0) & ((labelled & (links.before > 0)) | shouted)
    worded = ends_in_link & (labelled | shouted) & (page.opening[PHRASE_GROUP["onward"]] > 0)
    return np.where(worded, WORDED, shaped * SHAPED)


def advert_labels(page: PageMeasures) -> Flags:
    """Blocks that say only "Advertisement", or the like."""
    says = (page.opening[PHRASE_GROUP["advert"]] > 0) & ~HEADING[page.tag]
    labels: Flags = says & (page.stats.word_count <= 1 + (page.stats.counts[IDEOGRAPH] > 0))
    return labels
