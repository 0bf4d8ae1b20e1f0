"""Train the model that chooses the text, and evaluate it out of fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from readable_crawler import ExtractOptions
from readable_crawler.extraction.arrays import Flags, Floats
from readable_crawler.extraction.content.forest import FeatureMatrix, Forest, Model
from readable_crawler.extraction.content.hidden import content_by_probability, shown
from readable_crawler.extraction.content.quality import quality_features
from readable_crawler.extraction.content.scoring import needs_second_stage, second_features
from readable_crawler.extraction.content.selection import select_blocks

from .boosting import Rows, fit_by_fold
from .corpus import FOLDS, Corpus, LabelledPage
from .cut_down import cut_down_pages
from .examples import Example, example_of
from .small_pages import small_pages

FIRST = {
    "num_iterations": 100,
    "learning_rate": 0.15,
    "feature_fraction": 0.2,
    "min_sum_hessian_in_leaf": 0.2,
    "lambda_l2": 0.6,
}
SECOND = FIRST | {
    "num_iterations": 250,
    "learning_rate": 0.065,
    "feature_fraction": 0.12,
    "min_sum_hessian_in_leaf": 0.5,
    "lambda_l2": 3.0,
}
QUALITY = {
    "num_iterations": 80,
    "learning_rate": 0.06,
    "num_leaves": 6,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.5,
}

_EVERY_FOLD_AND_NONE: list[int | None] = [*range(FOLDS), None]
# By set and by kind. News matters most, and the labels of listings are the least consistent.
_IMPORTANCE = {"news": 2.5, "portals": 1.5, "snippets": 2.5, "listing": 0.8, "collection": 0.6, "product": 1.3}
_IMPORTANCE |= {"cut_down": 2, "small": 0.9}
_USUAL_CLUTTER = 3  # times the content
_LEAST_CONTENT = 0.6  # so that the clutter on a photo post or a very short post still counts
_LIGHT = 0.015  # lighter blocks are sampled, and weigh more for it


@dataclass(frozen=True, slots=True)
class Trained:
    model: Model
    by_fold: list[Model]  # each has seen no page of its fold
    texts: dict[str, str]  # each page's chosen text, out of fold


def training_pages(corpus: Corpus) -> Iterator[LabelledPage]:
    yield from map(corpus.page, corpus.labels)
    yield from cut_down_pages(corpus)
    yield from small_pages(corpus)


def read_examples(corpus: Corpus) -> list[Example]:
    return [example for page in training_pages(corpus) if (example := example_of(page))]


def train(corpus: Corpus, examples: Sequence[Example]) -> Trained:
    first, second, probabilities = fit_stages(examples, _EVERY_FOLD_AND_NONE)
    texts, quality = _fit_quality(corpus, examples, probabilities)
    models = [Model(*forests) for forests in zip(first, second, quality, strict=True)]
    return Trained(models[-1], models[:-1], texts)


def fit_stages(examples: Sequence[Example], folds: list[int | None]) -> tuple[list[Forest], list[Forest], list[Floats]]:
    """Both stages for each fold, and each page's probabilities out of fold."""
    everything = [np.ones(len(each.targets), dtype=bool) for each in examples]
    first = fit_by_fold(_rows(examples, [each.features for each in examples], everything), folds, FIRST)
    # The second stage learns from out-of-fold probabilities, which are as fallible as those of a new page.
    probabilities = [first[each.fold].predict(each.features) for each in examples]
    likely = [needs_second_stage(probability) for probability in probabilities]
    wider = [
        second_features(each.page, each.features, probability, wanted)
        for each, probability, wanted in zip(examples, probabilities, likely, strict=True)
    ]
    second = fit_by_fold(_rows(examples, wider, likely), folds, SECOND)
    for each, probability, features, wanted in zip(examples, probabilities, wider, likely, strict=True):
        probability[wanted] = second[each.fold].predict(features)
    return first, second, probabilities


def _rows(examples: Sequence[Example], features: list[FeatureMatrix], blocks: list[Flags]) -> Rows:
    """Training rows for the flagged blocks of each page, of which `features` has one column each."""
    rng, parts = np.random.default_rng(0), []
    for each, matrix, wanted in zip(examples, features, blocks, strict=True):
        weights, targets = _balanced(each)[wanted], each.targets[wanted]
        odds = np.minimum(1, weights / _LIGHT * np.where(targets > 0, 1, 0.5))
        taken = rng.random(len(odds)) < odds
        weights = weights[taken] / odds[taken]
        parts.append((matrix.values[:, taken], targets[taken], weights, np.full(len(weights), each.fold)))
    return Rows(features[0].names, *(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))


def _balanced(example: Example) -> Floats:
    """A page with far more clutter than content would teach the model to doubt everything, so it weighs less."""
    weights, targets, label = example.weights, example.targets, example.label
    importance = _IMPORTANCE.get(label["set"], 1) * _IMPORTANCE.get(label["kind"], 1)
    if "text" not in label:
        return weights * importance
    clutter = (weights * (1 - targets)).sum() / max((weights * targets).sum(), _LEAST_CONTENT)
    balanced: Floats = weights * importance * min(1, _USUAL_CLUTTER / (clutter + 1e-9)) ** 0.7
    return balanced


def _fit_quality(
    corpus: Corpus, examples: Sequence[Example], probabilities: list[Floats]
) -> tuple[dict[str, str], list[Forest]]:
    """Each page's text out of fold, and the quality model, which learns to predict that text's F1."""
    texts, columns, scores, folds = {}, [], [], []
    for each, probability in zip(examples, probabilities, strict=True):
        page = shown(each.page, content_by_probability(each.page, probability))
        selection = select_blocks(page, probability, each.structures, ExtractOptions())
        text = texts[each.label["key"]] = "\n".join(each.page.blocks.texts[n] for n in selection.kept.nonzero()[0])
        if each.label.get("text"):
            columns.append(quality_features(each.page, selection))
            scores.append(corpus.f1(each.label, text))
            folds.append(each.fold)
    values = np.hstack([column.values for column in columns])
    rows = Rows(columns[0].names, values, np.array(scores), np.ones(len(scores)), np.array(folds))
    return texts, fit_by_fold(rows, _EVERY_FOLD_AND_NONE, QUALITY)
