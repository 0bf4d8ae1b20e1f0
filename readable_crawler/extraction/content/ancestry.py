"""Features of each block's ancestors in the tree, shared by both stages of the content model."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints, shifted, totals
from .hints import GROUPS
from .measures import PageMeasures

_ANCESTORS = 4
_GROUP_PLACES = np.arange(len(GROUPS))
_GRADE_STEP = 16.0  # so that a closer element outweighs several wider ones


def graded_hints(page: PageMeasures) -> Floats:
    """For each group of hints and each block: how closely an element with that mark holds it. 0 if none does.

    "sidebar" means nothing on a wrapper of all the prose, more on a part of it, and most on the block itself.
    """
    blocks, count = page.blocks, len(page.blocks) + 1
    marked = ((page.hints.flags != 0) & (blocks.last > blocks.first)).nonzero()[0]
    first, last = blocks.first[marked], blocks.last[marked]
    share = totals(page.prose, first, last) / (page.prose.sum() + 1)
    grade = _GRADE_STEP ** ((share < 0.7) * (1 + (share < 0.3) * (1 + (last - first <= 12) + (last - first <= 2))))
    which, group = ((page.hints.flags[marked, None] >> _GROUP_PLACES) & 1).astype(bool).nonzero()
    cells = np.concatenate((group * count + first[which], group * count + last[which]))
    steps = np.bincount(cells, np.concatenate((grade[which], -grade[which])), len(GROUPS) * count)
    return steps.cumsum().reshape(len(GROUPS), count)[:, :-1]


def ancestors(page: PageMeasures) -> Iterator[Ints]:
    """For each block, its nearest four ancestors, skipping wrappers that add no block."""
    current = page.parent
    for _ in range(_ANCESTORS):
        yield current
        current = page.group[current]


def levels_to_common_ancestor(page: PageMeasures, element: int) -> Ints:
    """For each block, how many levels above `element` their common ancestor is. Wrappers do not count."""
    outline, blocks = page.outline, page.blocks
    chain = (outline.stop[: element + 1] > element).nonzero()[0]
    held = (blocks.last - blocks.first)[chain]
    chain = chain[held != shifted(held, 1, -1)]
    count = len(blocks) + 1
    steps = np.bincount(blocks.first[chain], minlength=count) - np.bincount(blocks.last[chain], minlength=count)
    levels: Ints = len(chain) - steps[:-1].cumsum()
    return levels


def blocks_from(page: PageMeasures, element: int) -> Ints:
    """For each block, how many blocks it lies after `element`: negative before it, and 0 inside."""
    order = np.arange(len(page.blocks))
    result: Ints = np.minimum(order - page.blocks.first[element], 0) + np.maximum(
        order + 1 - page.blocks.last[element], 0
    )
    return result
