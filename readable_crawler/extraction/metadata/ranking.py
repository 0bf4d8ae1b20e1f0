"""Rank the candidates for a title, an author or a date with boosted trees."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from ..content.forest import FeatureMatrix, Forest
from ..feature_names import check_feature_names

FORMAT_VERSION = 1
SURE = 0.85  # with a candidate this likely at the headline, the rest of the page is not searched

T = TypeVar("T")
Features = dict[str, float]  # a feature that is left out is 0


@dataclass(frozen=True, slots=True)
class FieldCandidate(Generic[T]):
    value: T
    features: Features


class Ranker:
    """The model for one field. `python -m training.metadata` trains it."""

    def __init__(self, field: str, feature_names: str) -> None:
        self.field = field
        self.names = tuple(feature_names.split())
        self.file = files(__package__) / f"{field}.npz"
        self._absent = dict.fromkeys(self.names, 0.0)

    def rank(self, candidates: Sequence[FieldCandidate[T]]) -> list[tuple[float, FieldCandidate[T]]]:
        """Each candidate after its probability, the likeliest first. What is missing to 1 is that of "none of them"."""
        if not candidates:
            return []
        logistic = shipped_forest(self).predict(self.matrix(candidates)).clip(max=1 - 1e-12)
        odds = logistic / (1 - logistic)
        return sorted(zip((odds / (1 + odds.sum())).tolist(), candidates, strict=True), key=lambda each: -each[0])

    def best(
        self, candidates: Sequence[FieldCandidate[T]], key: Callable[[T], str], least: float
    ) -> FieldCandidate[T] | None:
        """A candidate for the likeliest value, if all with that value's `key` have together the `least` probability."""
        ranked = self.rank(candidates)
        totals: dict[str, float] = defaultdict(float)
        for probability, candidate in ranked:
            totals[key(candidate.value)] += probability
        best = max((candidate for _, candidate in ranked), key=lambda each: totals[key(each.value)], default=None)
        return best if best and totals[key(best.value)] >= least else None

    def matrix(self, candidates: Sequence[FieldCandidate[T]]) -> FeatureMatrix:
        rows = [list((self._absent | candidate.features).values()) for candidate in candidates]
        values = np.array(rows, dtype=np.float32).reshape(len(rows), len(self.names)).T
        return FeatureMatrix(self.names, values)

    def load(self, path: Traversable) -> Forest:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            if stored["version"] != FORMAT_VERSION:
                raise ValueError(f"{path} is a model of format {stored['version']}, not {FORMAT_VERSION}")
            names, *arrays = (stored[part.name] for part in fields(Forest))
        check_feature_names(self.field, names.tolist(), self.names)
        return Forest(self.names, *arrays)


def save_forest(forest: Forest, path: Path) -> None:
    arrays = {part.name: getattr(forest, part.name) for part in fields(Forest)}
    np.savez_compressed(path, version=FORMAT_VERSION, **arrays)


@cache
def shipped_forest(ranker: Ranker) -> Forest:
    return ranker.load(ranker.file)
