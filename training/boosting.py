"""Fit trees with LightGBM, and put them in the form that the product runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np

from readable_crawler.extraction.arrays import Floats, Ints, Matrix
from readable_crawler.extraction.content.forest import LEAVES, Forest

COMMON_PARAMETERS = {
    "objective": "cross_entropy",
    "num_leaves": LEAVES,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbosity": -1,
}


@dataclass(frozen=True, slots=True)
class Rows:
    names: tuple[str, ...]
    features: Matrix
    targets: Floats
    weights: Floats
    folds: Ints


def fit_by_fold(rows: Rows, folds: list[int | None], parameters: dict[str, Any]) -> list[Forest]:
    """One forest for each fold, which has not seen that fold; for None, one that has seen them all."""
    parameters = COMMON_PARAMETERS | parameters
    everything = lightgbm.Dataset(rows.features.T, rows.targets, weight=rows.weights, params=parameters).construct()
    parts = (everything.subset((rows.folds != fold).nonzero()[0].tolist()) for fold in folds)
    return [as_forest(lightgbm.train(parameters, part), rows.names) for part in parts]


def as_forest(booster: lightgbm.Booster, names: tuple[str, ...]) -> Forest:
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    tests: dict[tuple[int, float], int] = {(0, 0.0): 0}  # for the unused nodes of small trees, which rule out nothing
    test = np.zeros((LEAVES - 1, len(trees)), dtype=np.int16)
    left_leaves = np.zeros((LEAVES - 1, len(trees)), dtype=np.uint16)
    values = np.zeros((len(trees), LEAVES), dtype=np.float32)
    for number, tree in enumerate(trees):
        leaves: list[float] = []
        for row, (node, mask) in enumerate(_splits(tree, leaves)):
            test[row, number] = tests.setdefault((node["split_feature"], node["threshold"]), len(tests))
            left_leaves[row, number] = mask
        values[number, : len(leaves)] = leaves
    feature, exact = (np.array(column) for column in zip(*tests, strict=True))
    # Rounded down, a threshold divides single-precision features just as the exact one does.
    threshold = exact.astype(np.float32)
    threshold = np.where(threshold > exact, np.nextafter(threshold, np.float32(-np.inf)), threshold)
    return Forest(names, feature.astype(np.int16), threshold, test, left_leaves, values)


def _splits(node: dict[str, Any], leaves: list[float]) -> Iterator[tuple[dict[str, Any], int]]:
    """Each split with the mask of the leaves on its left. Appends the leaves' values, from left to right."""
    if "leaf_value" in node:
        leaves.append(node["leaf_value"])
        return
    first = len(leaves)
    yield from _splits(node["left_child"], leaves)
    yield node, (1 << len(leaves)) - (1 << first)
    yield from _splits(node["right_child"], leaves)
