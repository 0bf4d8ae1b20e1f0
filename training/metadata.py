"""Train the models that rank titles, authors and dates: python -m training.metadata CORPUS"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from readable_crawler import ExtractOptions
from readable_crawler.extraction.arrays import Floats
from readable_crawler.extraction.content import choose_content
from readable_crawler.extraction.content.forest import Forest
from readable_crawler.extraction.document import Document, parse
from readable_crawler.extraction.findings import Content, SiteFindings
from readable_crawler.extraction.metadata import authors, published, read_declared, title
from readable_crawler.extraction.metadata.dates import DAY_LENGTH
from readable_crawler.extraction.metadata.declared import DeclaredSources
from readable_crawler.extraction.metadata.lines import PageLines
from readable_crawler.extraction.metadata.places import Places
from readable_crawler.extraction.metadata.ranking import FieldCandidate, Ranker, save_forest, shipped_forest
from readable_crawler.extraction.metadata.strings import match_key

from .boosting import COMMON_PARAMETERS, as_forest
from .corpus import FOLDS, Corpus, Label, LabelledPage, fold_of
from .folds import FOLDER
from .metadata_pages import metadata_pages

RANKERS = (title.RANKER, authors.RANKER, published.RANKER)
PARAMETERS = {
    "num_iterations": 140,
    "num_leaves": 12,
    "learning_rate": 0.11,
    "feature_fraction": 0.35,
    "min_data_in_leaf": 12,
    "lambda_l2": 3.0,
}
# The labels of `wcxb` are noisier than the others.
WEIGHTS = {"news": 1.5, "snippets": 1.5, "wcxb": 0.6, "generated": 0.5}
_UNSURE = 0.3  # the weight of a page whose label is empty, or is none of its candidates
_UNDECLARED = 0.5  # that of a page read a second time, without its declarations


@dataclass(frozen=True, slots=True)
class Example:
    """One page's candidates for one field."""

    label: Label
    candidates: list[FieldCandidate[Any]]
    targets: list[float]
    weight: float


def title_examples(label: Label, document: Document) -> Iterator[Example]:
    if label.get("title"):
        titles = DeclaredSources(document).titles()
        candidates, wanted = titles.candidates(), match_key(label["title"]) or label["title"]
        targets = [float((match_key(each.value.text or "") or each.value.text) == wanted) for each in candidates]
        # A page whose title is evident never reaches the model, but still shows what a title looks like.
        yield _example(label, candidates, targets, _UNSURE if titles.evident() else 1)


def byline_examples(label: Label, document: Document, content: Content) -> Iterator[tuple[Ranker, Example]]:
    """Most pages declare their author and date. Without those declarations, they teach where others show them."""
    declared = read_declared(document, ExtractOptions())
    places, heading = (
        Places(PageLines(document.outline, declared.title_element, content), document.url),
        declared.title or "",
    )

    def author_example(stated: authors.DeclaredAuthors, weight: float) -> tuple[Ranker, Example]:
        found = authors.PageAuthors(stated, places, declared.site, heading, content.text).all_candidates()
        targets = [_author_target(each.value.people or each.value.groups, label.get("authors") or []) for each in found]
        targets = [target * (1 if max(targets) < 1 else target**2) / (max(targets) or 1) for target in targets]
        return authors.RANKER, _example(label, found, targets, weight)

    def date_example(stated: published.DeclaredDates, weight: float) -> tuple[Ranker, Example]:
        found = published.PageDates(stated, places, declared.urls, heading).all_candidates()
        day = (label.get("published") or "")[:DAY_LENGTH]
        return published.RANKER, _example(
            label, found, [float(each.value[:DAY_LENGTH] == day) for each in found], weight
        )

    # An empty label beside a declaration more likely means that nobody looked.
    is_complete = label["set"] == "generated"
    if label.get("authors") or is_complete or not declared.authors.in_schema.names:
        yield author_example(declared.authors, 1)
    if label.get("authors") and not is_complete and declared.metadata.author:
        yield author_example(authors.DeclaredAuthors(), _UNDECLARED)
    if label.get("published") or is_complete or (label["set"] == "wcxb" and not declared.dates.published):
        yield date_example(declared.dates, 1)
    if label.get("published") and not is_complete and declared.dates.published:
        yield date_example(published.DeclaredDates(declared.dates.language), _UNDECLARED)


def _author_target(names: list[str], labelled: list[str]) -> float:
    """1 for just the labelled names, less for some of them. A label may hold several names, or a job title."""
    wanted, keys = match_key(" ".join(labelled)), [match_key(name) for name in names]
    if not all(key in wanted for key in keys):
        return float(bool(wanted) and all(match_key(name) in "".join(keys) for name in labelled)) / 2
    return 1.0 if len(wanted) - len("".join(keys)) <= len("and") else 0.4 + 0.4 * len("".join(keys)) / len(wanted)


def _example(label: Label, candidates: list[FieldCandidate[Any]], targets: list[float], weight: float) -> Example:
    is_sure = any(targets) or label["set"] == "generated"
    return Example(label, candidates, targets, weight * WEIGHTS[label["set"]] * (1 if is_sure else _UNSURE))


def fit(ranker: Ranker, examples: Iterable[Example]) -> list[Forest]:
    """A forest for each fold, which has not seen that fold, and lastly one that has seen them all."""
    pages = [
        (each, ranker.matrix(each.candidates).values, fold_of(each.label["url"]))
        for each in examples
        if each.candidates
    ]
    forests = []
    for held_out in [*range(FOLDS), None]:
        kept, matrices = zip(*((each, matrix) for each, matrix, fold in pages if fold != held_out), strict=True)
        parameters = COMMON_PARAMETERS | PARAMETERS | {"objective": _softmax_objective(kept)}
        booster = lightgbm.train(parameters, lightgbm.Dataset(np.hstack(matrices).T, params=parameters))
        forest, nodes = as_forest(booster, ranker.names), slice(PARAMETERS["num_leaves"] - 1)
        forests.append(replace(forest, test=forest.test[nodes], left_leaves=forest.left_leaves[nodes]))
    return forests


def _softmax_objective(examples: Sequence[Example]) -> Callable[[Floats, object], tuple[Floats, Floats]]:
    """A page's candidates compete with each other, and with "none of them", whose score is always 0."""
    page = np.repeat(np.arange(len(examples)), [len(each.targets) for each in examples])
    targets = np.concatenate([each.targets for each in examples])
    weights = np.array([each.weight for each in examples])[page]
    shares = targets / np.maximum(1, np.bincount(page, targets))[page]

    def gradients(scores: Floats, _: object) -> tuple[Floats, Floats]:
        odds = np.exp(scores)
        probabilities = odds / (1 + np.bincount(page, odds))[page]
        # It is enough that one right candidate wins, but each place where the truth stands should be learnt.
        enough = odds * targets / (np.bincount(page, odds * targets)[page] + 1e-12)
        wanted = (shares + enough) / 2
        return weights * (probabilities - wanted), weights * probabilities * (1 - probabilities)

    return gradients


def save(ranker: Ranker, forests: list[Forest]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, forest in zip([*range(FOLDS), "shipped"], forests, strict=True):
        save_forest(forest, FOLDER / f"{ranker.field}-{name}.npz")
    save_forest(forests[-1], Path(str(ranker.file)))
    shipped_forest.cache_clear()


def load_ranker_folds() -> list[Callable[[Ranker], Forest]] | None:
    """For each fold, a stand-in for `shipped_forest`. None if the shipped models have changed since training."""
    for ranker in RANKERS:
        copy = FOLDER / f"{ranker.field}-shipped.npz"
        if not copy.exists() or copy.read_bytes() != ranker.file.read_bytes():
            return None
    folds = ({each: each.load(FOLDER / f"{each.field}-{fold}.npz") for each in RANKERS} for fold in range(FOLDS))
    return [forests.__getitem__ for forests in folds]


def _documents(corpus: Corpus) -> Iterator[tuple[Label, Document]]:
    pages: Iterable[LabelledPage] = (corpus.page(label) for label in corpus.labels if label["set"] in WEIGHTS)
    for source in (pages, metadata_pages()):
        yield from ((page.label, parse(page.html, page.label["url"], trim=True)) for page in source)


def train_titles(corpus: Corpus) -> None:
    """Comes before the content model, which reads the title."""
    examples = [example for label, document in _documents(corpus) for example in title_examples(label, document)]
    save(title.RANKER, fit(title.RANKER, examples))
    print(f"Wrote {title.RANKER.file}")


def train_bylines(corpus: Corpus) -> None:
    """Comes after the content model, since a byline is found by where the text begins and ends."""
    options, examples = ExtractOptions(), []
    for label, document in _documents(corpus):
        content = choose_content(document, read_declared(document, options), SiteFindings(), options)
        examples += byline_examples(label, document, content)
    for ranker in (authors.RANKER, published.RANKER):
        save(ranker, fit(ranker, (example for its, example in examples if its is ranker)))
        print(f"Wrote {ranker.file}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    labelled = Corpus(parser.parse_args().corpus)
    train_titles(labelled)
    train_bylines(labelled)
