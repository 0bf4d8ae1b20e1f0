"""Array types, and the array operations that replace walks over the tree."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
Matrix = NDArray[np.float32]  # one row a feature, one column a block


def follow(pointers: Ints) -> Ints:
    """Where each chain of pointers ends, found by pointer jumping in a logarithmic number of steps."""
    while True:
        further = pointers[pointers]
        if (further == pointers).all():
            return further
        pointers = further


def running(values: Numbers) -> Numbers:
    """Prefix sums, beginning with 0. The total of a range is the difference of two of them."""
    sums = np.zeros(len(values) + 1, np.float64 if values.dtype.kind == "f" else np.int64)
    sums[1:] = values
    return np.add.accumulate(sums, out=sums)


def totals(values: Numbers, starts: Ints, stops: Ints) -> Numbers:
    """The sum of `values` over each range."""
    sums = running(values)
    result: Numbers = sums[stops] - sums[starts]
    return result


def covered(starts: Ints, stops: Ints, size: int) -> Flags:
    """Which of `size` positions lie in any of the ranges."""
    steps = np.bincount(starts, minlength=size + 1) - np.bincount(stops, minlength=size + 1)
    return np.add.accumulate(steps[:size]) > 0


def previous(flags: Flags) -> Ints:
    """For each position, the last flagged one before it, or -1."""
    found, flagged = np.zeros(len(flags) + 1, np.int64), flags.nonzero()[0] + 1
    found[flagged] = flagged
    return np.maximum.accumulate(found[:-1]) - 1


def following(flags: Flags) -> Ints:
    """For each position, the first flagged one after it, or the length."""
    return len(flags) - 1 - previous(flags[::-1])[::-1]


def shifted(values: Numbers, step: int, fill: int = 0) -> Numbers:
    """For each position, the value `step` places before it; after it, if `step` is negative."""
    moved = np.empty_like(values)
    if step > 0:
        moved[:step], moved[step:] = fill, values[:-step]
    else:
        moved[step:], moved[:step] = fill, values[-step:]
    return moved


def window(sums: Numbers, reach: int) -> Numbers:
    """From `running` sums, the total of the `reach` values after each position; before it, if negative."""
    if reach > 0:
        after: Numbers = sums.take(np.arange(1 + reach, len(sums) + reach), mode="clip") - sums[1:]
        return after
    before: Numbers = sums[:-1] - sums.take(np.arange(reach, len(sums) - 1 + reach), mode="clip")
    return before
