"""What each rule that overrules the model gains, out of fold: `python -m benchmarks.rules CORPUS`.

It scores the chosen blocks' text with each rule turned off in turn, so the figures differ a little from `extract()`'s.
"""

import argparse
from collections import defaultdict
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

from readable_crawler import ExtractOptions
from readable_crawler.extraction.content.choose import prepare
from readable_crawler.extraction.content.hidden import content_by_probability, shown
from readable_crawler.extraction.content.scoring import score_blocks
from readable_crawler.extraction.content.selection import select_blocks
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.metadata import read_declared
from training.corpus import Corpus, LabelledPage
from training.cut_down import cut_down_pages
from training.folds import load_folds

FIGURES = ("wcxb F1", "news F1", "portals F1", "snippets F1", "cut_down F1")


def no_blocks(page: Any, *_: object) -> Any:
    return np.zeros(len(page.blocks), dtype=bool)


# Each rule, in the module that calls it, with a stand-in that finds nothing.
RULES = {
    "vetoes._doubtful": lambda page, _, named, __: (named[:0], no_blocks(page)),
    "vetoes._captions": no_blocks,
    "vetoes.find_boilerplate": lambda page, _: page.headline[:0],
    "vetoes._overlays_above_main": lambda page: page.headline[:0],
    "vetoes.find_bylines": no_blocks,
    "vetoes.find_teasers": no_blocks,
    "vetoes.cross_links": no_blocks,
    "vetoes.advert_labels": no_blocks,
    "flow.rest_of_short_text": no_blocks,
    "flow._exhibits": no_blocks,
    "flow._callouts": no_blocks,
    "flow._introduced": no_blocks,
    "flow._headings": no_blocks,
    "flow._card_titles": no_blocks,
    "flow._trailing_headings": no_blocks,
    "flow.find_subtitle": no_blocks,
    "flow.closing_lines": no_blocks,
    "selection.layout_copies": no_blocks,
}


def turned_off(rule: str) -> AbstractContextManager[object]:
    return mock.patch(f"readable_crawler.extraction.content.{rule}", RULES[rule])


def texts_of(labelled: LabelledPage, model: Any) -> dict[str | None, str]:
    """The page's text without each rule, and under None with all of them."""
    options, url = ExtractOptions(), labelled.label["url"]
    document = parse(labelled.html, url, trim=True)
    declared = read_declared(document, options)
    page, structures = prepare(document, declared, options)
    if not len(page.blocks):
        return {}
    probability = score_blocks(page, declared, url, model)
    page = shown(page, content_by_probability(page, probability))

    def text() -> str:
        kept = select_blocks(page, probability, structures, options).kept
        return "\n".join(page.blocks.texts[number] for number in kept.nonzero()[0])

    texts: dict[str | None, str] = {None: text()}
    for rule in RULES:
        with turned_off(rule):
            texts[rule] = text()
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rules", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    corpus = Corpus(parser.parse_args().corpus)
    if (models := load_folds()) is None:
        raise SystemExit(f"cross-validation needs each fold's model: first run `python -m training {corpus.folder}`")
    labels, results = [], defaultdict(dict)
    for pages in (map(corpus.page, corpus.labels), cut_down_pages(corpus)):
        for page in pages:
            labels.append(page.label)
            for rule, text in texts_of(page, models[page.fold]).items():
                results[rule][page.label["key"]] = {"text": text}
    whole, _ = corpus.scoring.score(labels, results[None])
    print("| Rule | Pages changed |", " | ".join(FIGURES), "|")
    for rule in RULES:
        changed = sum(result != results[None][key] for key, result in results[rule].items())
        without, _ = corpus.scoring.score(labels, results[rule])
        gains = (f"{whole[name][0] - without[name][0]:+.4f}" for name in FIGURES)
        print(f"| `{rule}` | {changed} |", " | ".join(gains), "|", flush=True)


if __name__ == "__main__":
    main()
