"""A labelled page, measured as the product measures it."""

from dataclasses import dataclass, replace

import numpy as np

from readable_crawler import ExtractOptions
from readable_crawler.extraction.arrays import Floats, Ints, Matrix
from readable_crawler.extraction.content.choose import prepare
from readable_crawler.extraction.content.scoring import first_features
from readable_crawler.extraction.content.survey import Survey
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.metadata import read_declared

from .alignment import targets
from .corpus import Label, LabelledPage

_LENGTH_POWER = 0.75
_LEAST_CONTENT_WEIGHT = 30
_SNIPPET_WEIGHT = 0.08


@dataclass(frozen=True, slots=True)
class Example:
    label: Label
    fold: int
    survey: Survey
    structures: Ints
    features: Matrix
    targets: Floats
    weights: Floats  # a page's content weighs about 1, however long it is


def example_of(page: LabelledPage) -> Example | None:
    """None for a page without any text."""
    options, url = ExtractOptions(), page.label["url"]
    document = parse(page.html, url)
    declared = read_declared(document, options)
    survey, structures = prepare(document, declared, options)
    if not len(survey.blocks):
        return None
    shares = targets(survey.blocks.texts, page.label)
    shares[survey.headline] = 0
    known, shares = ~np.isnan(shares), np.nan_to_num(shares)
    if "text" in page.label:
        weights = (survey.wording.word_count + 1.0) ** _LENGTH_POWER
        content = (shares * weights).sum()
        weights *= known * (content > 0) / max(content, _LEAST_CONTENT_WEIGHT)
    else:
        weights = known * _SNIPPET_WEIGHT
    features = first_features(survey, declared, url)
    # Thousands of parsed trees would not fit in memory.
    survey = replace(survey, outline=replace(survey.outline, elements=[], numbers={}, pieces=[], hrefs=[]))
    return Example(page.label, page.fold, survey, structures, features, shares, weights * page.weight)
