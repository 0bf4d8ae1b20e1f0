"""Run gradient-boosted trees with numpy alone.

Each node holds a mask of the leaves in its left subtree. Where a feature exceeds a node's threshold, those leaves are
ruled out; the first leaf that no node rules out is the one that a walk down the tree would reach.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Matrix, Numbers
from ..feature_names import check_feature_names

FORMAT_VERSION = 2
MODEL_FILE = files(__package__) / "model.npz"  # under Scrapyd it is inside a zip file
LEAVES = 16
_BATCH = 128  # blocks at a time, which keeps the work in the processor's cache

Feature = tuple[str, Numbers | float]  # a name, and a value for each block or one for the whole page


@dataclass(frozen=True, slots=True)
class FeatureMatrix:
    names: tuple[str, ...]
    values: Matrix

    @classmethod
    def of(cls, features: Iterable[Feature], columns: int) -> "FeatureMatrix":
        names, rows = zip(*features, strict=True)
        values = np.empty((len(rows), columns), dtype=np.float32)
        for number, row in enumerate(rows):
            values[number] = row
        return cls(names, values)

    def columns(self, wanted: Flags) -> "FeatureMatrix":
        return FeatureMatrix(self.names, self.values.compress(wanted, axis=1))

    def joined(self, other: "FeatureMatrix") -> "FeatureMatrix":
        return FeatureMatrix(self.names + other.names, np.vstack((self.values, other.values)))


@dataclass(frozen=True, slots=True)
class Forest:
    names: tuple[str, ...]  # of the features that it was trained on
    # The distinct tests that nodes make:
    feature: NDArray[np.int16]
    threshold: NDArray[np.float32]
    # One row a node, one column a tree:
    test: NDArray[np.int16]
    left_leaves: NDArray[np.uint16]
    values: NDArray[np.float32]  # one row a tree, one column a leaf

    def predict(self, features: FeatureMatrix) -> Floats:
        check_feature_names("content", self.names, features.names)
        sums = np.empty(features.values.shape[1])
        for start in range(0, len(sums), _BATCH):
            sums[start : start + _BATCH] = self._sum_of_leaves(features.values[:, start : start + _BATCH])
        probabilities: Floats = 1 / (1 + np.exp(-sums))
        return probabilities

    def _sum_of_leaves(self, features: Matrix) -> Floats:
        exceeds = (features.take(self.feature, axis=0) > self.threshold[:, None]).view(np.uint8)
        ruled_out = np.bitwise_or.reduce(exceeds.take(self.test, axis=0) * self.left_leaves[:, :, None])
        leaves = np.bitwise_count(ruled_out & ~(ruled_out + 1)) + np.arange(0, self.values.size, LEAVES)[:, None]
        sums: Floats = self.values.take(leaves).sum(axis=0, dtype=np.float64)
        return sums


@dataclass(frozen=True, slots=True)
class Model:
    first: Forest  # scores every block
    second: Forest  # scores the likely ones again, knowing the first one's scores
    quality: Forest  # estimates the F1 of a page's result

    def save(self, path: Path) -> None:
        arrays = {
            f"{stage.name}.{part.name}": getattr(getattr(self, stage.name), part.name)
            for stage in fields(self)
            for part in fields(Forest)
        }
        np.savez_compressed(path, version=FORMAT_VERSION, **arrays)

    @classmethod
    def load(cls, path: Traversable) -> "Model":
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            if stored["version"] != FORMAT_VERSION:
                raise ValueError(f"{path} is a model of format {stored['version']}, not {FORMAT_VERSION}")
            stages = [[stored[f"{stage.name}.{part.name}"] for part in fields(Forest)] for stage in fields(cls)]
        return cls(*(Forest(tuple(names.tolist()), *arrays) for names, *arrays in stages))


@cache
def shipped_model() -> Model:
    return Model.load(MODEL_FILE)
