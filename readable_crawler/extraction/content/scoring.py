"""How likely each block is to be content, by the two models in turn."""

import numpy as np

from ..arrays import Flags, Floats, Matrix
from ..findings import Declared
from .context import context_features
from .features import as_matrix, block_features
from .forest import Model
from .survey import Survey
from .votes import count_votes

_WORTH_A_SECOND_LOOK = 0.02  # of the best block's chance


def score_blocks(survey: Survey, declared: Declared, url: str | None, model: Model) -> Floats:
    features = first_features(survey, declared, url)
    chance = model.first.predict(features)
    likely = worth_a_second_look(chance)
    chance[likely] = model.second.predict(second_features(survey, features, chance).compress(likely, axis=1))
    return chance


def first_features(survey: Survey, declared: Declared, url: str | None) -> Matrix:
    return as_matrix(block_features(survey, count_votes(survey, survey.prose), declared, url), len(survey.blocks))


def second_features(survey: Survey, features: Matrix, chance: Floats) -> Matrix:
    return np.vstack((features, as_matrix(context_features(survey, chance), len(chance))))


def worth_a_second_look(chance: Floats) -> Flags:
    likely: Flags = chance > _WORTH_A_SECOND_LOOK * chance.max()
    return likely
