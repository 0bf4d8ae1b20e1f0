"""Give each block its probability of being content, by running the two stages of the model."""

from ..arrays import Flags, Floats
from ..findings import Declared
from .context_features import context_features
from .features import block_features
from .forest import FeatureMatrix, Model
from .measures import PageMeasures
from .votes import count_votes

_SECOND_STAGE_FROM = 0.02  # of the best block's probability


def score_blocks(page: PageMeasures, declared: Declared, url: str | None, model: Model) -> Floats:
    features = first_features(page, declared, url)
    probability = model.first.predict(features)
    likely = needs_second_stage(probability)
    probability[likely] = model.second.predict(second_features(page, features, probability, likely))
    return probability


def first_features(page: PageMeasures, declared: Declared, url: str | None) -> FeatureMatrix:
    return FeatureMatrix.of(block_features(page, count_votes(page, page.prose), declared, url), len(page.blocks))


def second_features(page: PageMeasures, first: FeatureMatrix, probability: Floats, wanted: Flags) -> FeatureMatrix:
    """The first stage's features and the context features, for the `wanted` blocks."""
    context = FeatureMatrix.of(context_features(page, probability), len(probability))
    return first.columns(wanted).joined(context.columns(wanted))


def needs_second_stage(probability: Floats) -> Flags:
    likely: Flags = probability > _SECOND_STAGE_FROM * probability.max()
    return likely
