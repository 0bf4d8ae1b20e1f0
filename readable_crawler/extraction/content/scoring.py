"""How likely each block is to be content, by the two models in turn."""

import numpy as np

from ..arrays import Flags, Floats, Matrix
from ..findings import Declared
from .context_features import context_features
from .features import as_matrix, block_features
from .forest import Model
from .measures import PageMeasures
from .votes import count_votes

_SECOND_STAGE_FROM = 0.02  # of the best block's probability


def score_blocks(page: PageMeasures, declared: Declared, url: str | None, model: Model) -> Floats:
    features = first_features(page, declared, url)
    probability = model.first.predict(features)
    likely = needs_second_stage(probability)
    probability[likely] = model.second.predict(second_features(page, features, probability).compress(likely, axis=1))
    return probability


def first_features(page: PageMeasures, declared: Declared, url: str | None) -> Matrix:
    return as_matrix(block_features(page, count_votes(page, page.prose), declared, url), len(page.blocks))


def second_features(page: PageMeasures, features: Matrix, probability: Floats) -> Matrix:
    return np.vstack((features, as_matrix(context_features(page, probability), len(probability))))


def needs_second_stage(probability: Floats) -> Flags:
    likely: Flags = probability > _SECOND_STAGE_FROM * probability.max()
    return likely
