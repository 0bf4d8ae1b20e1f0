"""What the quality model sees of a page's result. A change here needs new training."""

import numpy as np

from ..arrays import Matrix, shifted
from .choice import Choice
from .survey import Survey


def quality_features(survey: Survey, choice: Choice) -> Matrix:
    """One column: the F1 that the chances lead us to expect, and signs that they are not to be trusted."""
    kept, chance, length = choice.kept, choice.chance, survey.wording.length + 1.0
    mass, size = chance * length, length[kept].sum() + 1
    right, expected = mass[kept].sum(), mass.sum() + 1
    features = [
        2 * right / (size + expected),
        right / size,
        right / expected,
        (mass * (1 - chance)).sum() / size,
        size,
        size / length.sum(),
        size / (kept.sum() + 1),
        survey.prose[kept].sum() / size,
        survey.prose[kept].sum() / (survey.prose.sum() + 1),
        (survey.links.share * length)[kept].sum() / size,
        (kept & ~shifted(kept, 1)).sum(),
        np.bincount(survey.path, length * kept).max() / size,
        choice.score / size,
        len(survey.headline),
    ]
    return np.array(features, dtype=np.float32)[:, None]
