"""What the quality model sees of a page's result. A change here needs new training."""

import numpy as np

from ..arrays import Matrix, shifted
from .measures import PageMeasures
from .selection import Selection


def quality_features(page: PageMeasures, selection: Selection) -> Matrix:
    """One column: the F1 that the probabilities lead us to expect, and signs that they are not to be trusted."""
    kept, probability, length = selection.kept, selection.probability, page.stats.length + 1.0
    mass, size = probability * length, length[kept].sum() + 1
    right, expected = mass[kept].sum(), mass.sum() + 1
    features = [
        2 * right / (size + expected),
        right / size,
        right / expected,
        (mass * (1 - probability)).sum() / size,
        size,
        size / length.sum(),
        size / (kept.sum() + 1),
        page.prose[kept].sum() / size,
        page.prose[kept].sum() / (page.prose.sum() + 1),
        (page.links.share * length)[kept].sum() / size,
        (kept & ~shifted(kept, 1)).sum(),
        np.bincount(page.path, length * kept).max() / size,
        selection.score / size,
        len(page.headline),
    ]
    return np.array(features, dtype=np.float32)[:, None]
