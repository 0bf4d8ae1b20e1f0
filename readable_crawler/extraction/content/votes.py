"""Find the element that holds the main text: each block votes for its parent and grandparent, by weight."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .measures import PageMeasures


@dataclass(frozen=True, slots=True)
class Votes:
    of: Floats  # for each element
    winner: int


def count_votes(page: PageMeasures, weights: Floats, least_text: int = 0) -> Votes:
    """Each block gives its weight to its parent, and half to its grandparent.

    A container with less than `least_text` is passed over for the nearest one around it that has as much.
    """
    parent, grandparent = page.parent, page.group[page.parent]
    if least_text:
        candidate = page.outline.nearest(page.blocks.total(page.stats.length) >= least_text)
        if candidate.any():
            parent = candidate[parent]
            grandparent = page.group[parent]
    count = len(page.group)
    votes = np.bincount(parent, weights, count) + np.bincount(grandparent, weights * (parent > 0) / 2, count)
    return Votes(votes.astype(np.float64, copy=False), int(votes.argmax()))
