"""Find teasers for other stories below an article. With long excerpts, they read much like its continuation."""

import numpy as np

from ..arrays import Flags, Floats, totals
from .measures import PageMeasures

_SHORTEST_HEADLINE = 25  # a card of the page's own has a short name instead
_MOST_BLOCKS_A_TEASER = 8
_MOST_BLOCKS_BEFORE_HEADLINE = 2
_MOST_HEADLINES_A_TEASER = 2
_SHORTEST_ARTICLE = 300
_SURE = 0.85


def find_teasers(page: PageMeasures, probability: Floats) -> Flags:
    """Look-alike boxes, each with a linked headline and an excerpt, that follow the container of a whole text."""
    blocks, links = page.blocks, page.links
    is_headline = (links.share - links.elsewhere > 0.8) & (page.stats.length >= _SHORTEST_HEADLINE)
    headlines = is_headline.nonzero()[0]
    is_text = (probability > _SURE) & (page.prose > 0)
    if len(headlines) < 2 or not is_text.any():
        return np.zeros_like(is_text)
    boxes = page.parent[headlines]
    first, last = blocks.first[boxes], blocks.last[boxes]
    fits = (last - first <= _MOST_BLOCKS_A_TEASER) & (headlines - first <= _MOST_BLOCKS_BEFORE_HEADLINE)
    fits &= totals(page.prose, headlines + 1, last) > 0  # the excerpt
    fits &= totals(is_headline, first, last) <= _MOST_HEADLINES_A_TEASER
    fits &= np.bincount(page.path[headlines], fits)[page.path[headlines]] > 1
    is_text &= ~blocks.inside(boxes[fits])
    body = np.bincount(page.parent, page.prose * is_text).argmax()
    is_text &= page.parent == body
    if is_text.sum() < 2 or page.prose[is_text].sum() < _SHORTEST_ARTICLE:
        return np.zeros_like(is_text)
    return blocks.inside(boxes[fits & (first >= blocks.last[body])])
