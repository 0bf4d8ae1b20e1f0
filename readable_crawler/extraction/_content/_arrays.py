"""Array types, and the few array operations that stand in for walks over the tree."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
Matrix = NDArray[np.float32]  # one row a feature, one column a block


def follow(pointers: Ints) -> Ints:
    """Where each chain of pointers ends. Every step doubles the stride, so a deep page takes few."""
    while True:
        further = pointers[pointers]
        if (further == pointers).all():
            return further
        pointers = further


def running(values: Numbers) -> Numbers:
    """Sums from the start, beginning with 0: the total of a range is the difference of two."""
    sums = np.zeros(len(values) + 1, dtype=np.float64 if values.dtype.kind == "f" else np.int64)
    values.cumsum(out=sums[1:])
    return sums


def totals(values: Numbers, starts: Ints, stops: Ints) -> Numbers:
    sums = running(values)
    result: Numbers = sums[stops] - sums[starts]
    return result


def covered(starts: Ints, stops: Ints, size: int) -> Flags:
    """Which of `size` positions lie in any of the ranges."""
    steps = np.bincount(starts, minlength=size + 1) - np.bincount(stops, minlength=size + 1)
    return steps[:size].cumsum() > 0


def previous(flags: Flags) -> Ints:
    """For each position, the last flagged one before it, or -1."""
    found = np.full(len(flags), -1)
    found[1:] = np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))[:-1]
    return found


def following(flags: Flags) -> Ints:
    """For each position, the first flagged one after it, or the length."""
    return len(flags) - 1 - previous(flags[::-1])[::-1]
