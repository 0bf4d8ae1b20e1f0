"""Turn a labelled page into a training example: features as `extract()` computes them, targets and weights."""

from dataclasses import dataclass, replace

import numpy as np

from readable_crawler import ExtractOptions
from readable_crawler.extraction.arrays import Floats, Ints
from readable_crawler.extraction.content.choose import prepare
from readable_crawler.extraction.content.forest import FeatureMatrix
from readable_crawler.extraction.content.measures import PageMeasures
from readable_crawler.extraction.content.scoring import first_features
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
    page: PageMeasures
    structures: Ints
    features: FeatureMatrix
    targets: Floats
    weights: Floats  # a page's content weighs about 1, however long it is


def example_of(labelled: LabelledPage) -> Example | None:
    """None for a page without any text."""
    options, url = ExtractOptions(), labelled.label["url"]
    document = parse(labelled.html, url, trim=True)
    declared = read_declared(document, options)
    page, structures = prepare(document, declared, options)
    if not len(page.blocks):
        return None
    shares = targets(page.blocks.texts, labelled.label)
    shares[page.headline] = 0
    known, shares = ~np.isnan(shares), np.nan_to_num(shares)
    if "text" in labelled.label:
        weights = (page.stats.word_count + 1.0) ** _LENGTH_POWER
        content = (shares * weights).sum()
        is_usable = content > 0 or labelled.label.get("kind") == "photo"  # other empty labels are mistakes
        weights *= known * is_usable / max(content, _LEAST_CONTENT_WEIGHT)
    else:
        weights = known * _SNIPPET_WEIGHT
    features = first_features(page, declared, url)
    # Thousands of parsed trees would not fit in memory.
    page = replace(page, outline=replace(page.outline, elements=[], numbers={}, pieces=[], hrefs=[]))
    return Example(labelled.label, labelled.fold, page, structures, features, shares, weights * labelled.weight)
