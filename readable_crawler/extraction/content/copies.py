"""Tell text that an author repeats, which stays, from a passage that a layout holds twice, as for two screen sizes."""

import numpy as np

from ..arrays import Flags, Floats, following, previous, totals
from .measures import PageMeasures

_SHORTEST_PASSAGE = 80
_MOST_TEXT_BETWEEN = 40


def with_refrains(page: PageMeasures, probability: Floats) -> Floats:
    """The probabilities, where a line that recurs in the same container is as likely as its first occurrence."""
    first = page.original
    recurs = (page.path == page.path[first]) & (page.parent == page.parent[first])
    return np.where(recurs, np.maximum(probability, probability[first]), probability)


def layout_copies(page: PageMeasures, kept: Flags) -> Flags:
    """Kept passages that directly follow the same passage in other markup and another container."""
    length, text = page.stats.length, page.original
    counts = kept | kept[text]  # the model may have dropped a part of the copy
    is_repeated = np.bincount(text, counts)[text] > 1
    long = (counts & is_repeated & (length >= _SHORTEST_PASSAGE)).nonzero()[0]
    found = np.zeros_like(kept)
    if not len(long):
        return found
    long = long[text[long].argsort(kind="stable")]
    same = text[long[1:]] == text[long[:-1]]
    earlier, later = long[:-1][same], long[1:][same]
    is_copy = totals(length * (kept & ~is_repeated), earlier, later) <= _MOST_TEXT_BETWEEN
    is_copy &= (page.path[earlier] != page.path[later]) & (page.parent[earlier] != page.parent[later])
    found[later[is_copy]] = True
    # A short block goes with the long one beside it if both are equally far from their originals.
    offset = np.arange(len(kept)) - text
    for beside in (previous(found), following(found)):
        found |= kept & (offset > 0) & (offset == np.append(offset, 0)[beside])
    return found & kept
