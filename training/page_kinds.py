"""Fit the weights that tell indexes from articles: python -m training.page_kinds CORPUS"""

import argparse
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from readable_crawler import ExtractOptions
from readable_crawler.extraction.content import choose_content
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.findings import SiteFindings
from readable_crawler.extraction.kinds.index_features import PageSignals, features, read_signals
from readable_crawler.extraction.kinds.indexes import WEIGHTS_FILE, is_obvious_article
from readable_crawler.extraction.kinds.page_facts import PageFacts
from readable_crawler.extraction.kinds.teaser_counts import TeaserCounts
from readable_crawler.extraction.metadata import complete_metadata, read_declared

from .corpus import Corpus, Label

ARTICLE_KINDS = ("article", "forum", "documentation")
INDEX_KINDS = ("listing", "collection")
# In the listings set, these are articles or threads with a pager (model-labelled).
NOT_INDEXES = {f"listings/{number}" for number in (1, 2, 38, 64, 83, 132, 155)}

_INDEX_WEIGHT = 1.5  # there are six articles to an index, so this still leans towards keeping a page
_VARIANT_WEIGHT = 0.1
_NOTICE = 150  # characters
_PENALTY = 0.5
_STEPS = 25


@dataclass(frozen=True, slots=True)
class Example:
    signals: PageSignals
    teasers: TeaserCounts
    is_index: bool
    weight: float


def evidence_of(corpus: Corpus, label: Label) -> PageFacts:
    options, findings = ExtractOptions(), SiteFindings()
    document = parse(corpus.page(label).html, label["url"])
    declared = read_declared(document, options)
    content = choose_content(document, declared, findings, options)
    return PageFacts(document, declared, content, complete_metadata(document, declared, findings, content, options)[1])


def examples_of(label: Label, signals: PageSignals, teasers: TeaserCounts, size: int) -> Iterator[Example]:
    """The page, and an article also as the corpus seldom has one: cut to a notice, without metadata or a slug."""
    if label["kind"] in INDEX_KINDS and label["key"] not in NOT_INDEXES:
        yield Example(signals, teasers, True, _INDEX_WEIGHT if label["kind"] == "listing" else _INDEX_WEIGHT / 3)
    elif label["kind"] in ARTICLE_KINDS:
        if not is_obvious_article(signals, size):
            yield Example(signals, teasers, False, 1)
        notice = replace(teasers, own_text=_NOTICE, own_prose=_NOTICE, prose_before_teasers=_NOTICE)
        bare = replace(signals, declared_date=False, og_article=False, article_type=False, article_class=False)
        yield Example(bare, teasers, False, _VARIANT_WEIGHT)
        opaque = replace(signals, article_path=False, thread_path=False, manual_path=False, last_step_words=1)
        if not is_obvious_article(opaque, size):
            yield Example(opaque, teasers, False, _VARIANT_WEIGHT)
        if not teasers.with_content:
            yield Example(signals, notice, False, _VARIANT_WEIGHT)
            yield Example(bare, notice, False, _VARIANT_WEIGHT / 2)


def fit(examples: Iterable[Example]) -> dict[str, float]:
    """Logistic regression with a ridge penalty, by Newton's method."""
    rows = [(features(each.signals, each.teasers), each.is_index, each.weight) for each in examples]
    inputs = np.array([list(row[0].values()) for row in rows], dtype=float)
    targets, shares = (np.array([row[column] for row in rows], dtype=float) for column in (1, 2))
    weights = np.zeros(inputs.shape[1])
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (shares * (chances - targets)) + _PENALTY * weights
        curvature = (inputs.T * shares * chances * (1 - chances)) @ inputs + _PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, gradient)
    return {name: round(float(value), 2) for name, value in zip(rows[0][0], weights, strict=True)}


def train(corpus: Corpus) -> None:
    examples = []
    for label in corpus.scoring.labels(corpus.folder):
        if label["kind"] in ARTICLE_KINDS + INDEX_KINDS:
            page = evidence_of(corpus, label)
            examples += examples_of(label, read_signals(page), page.teasers, page.size)
    Path(str(WEIGHTS_FILE)).write_text(
        json.dumps({"version": 1, "weights": fit(examples)}, indent=2) + "\n", encoding="utf-8"
    )
    print(f"Wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    train(Corpus(parser.parse_args().corpus))
