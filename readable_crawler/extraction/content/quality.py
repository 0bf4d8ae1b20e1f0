"""The features from which `quality_score` is predicted. A change here needs new training."""

import numpy as np

from ..arrays import shifted
from .forest import FeatureMatrix
from .measures import PageMeasures
from .selection import BlockSelection


def quality_features(page: PageMeasures, selection: BlockSelection) -> FeatureMatrix:
    """One column: the F1 that the probabilities lead us to expect, and signs that they are not to be trusted."""
    kept, probability, length = selection.kept, selection.probability, page.stats.length + 1.0
    mass, size = probability * length, length[kept].sum() + 1
    right, expected = mass[kept].sum(), mass.sum() + 1
    features = {
        "expected_f1": 2 * right / (size + expected),
        "expected_precision": right / size,
        "expected_recall": right / expected,
        "uncertainty": (mass * (1 - probability)).sum() / size,
        "length": size,
        "share_of_page": size / length.sum(),
        "mean_block_length": size / (kept.sum() + 1),
        "prose_density": page.prose[kept].sum() / size,
        "share_of_prose": page.prose[kept].sum() / (page.prose.sum() + 1),
        "link_density": (page.links.share * length)[kept].sum() / size,
        "stretches": (kept & ~shifted(kept, 1)).sum(),
        "largest_path": np.bincount(page.path, length * kept).max() / size,
        "winner_vote": selection.score / size,
        "title_blocks": len(page.headline),
    }
    return FeatureMatrix.of(features.items(), 1)
