"""Rebuild the shipped models, and print their cross-validation, grouped by site."""

import argparse
from pathlib import Path

from readable_crawler.extraction.content.forest import MODEL_FILE

from . import metadata, page_kinds
from .content import read_examples, train
from .corpus import Corpus
from .folds import FOLDER, save_folds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    corpus = Corpus(parser.parse_args().corpus)
    metadata.train_titles(corpus)
    examples = read_examples(corpus)
    print(f"Training on {len(examples):,} pages", flush=True)
    trained = train(corpus, examples)
    trained.model.save(MODEL_FILE)
    save_folds(trained.by_fold)
    print(f"Wrote {MODEL_FILE} ({MODEL_FILE.stat().st_size // 1024} KB), and each fold's model to {FOLDER}")

    made = [each.label for each in examples if each.label["set"] in ("cut_down", "small")]
    results = {key: {"text": text} for key, text in trained.texts.items()}
    figures, _ = corpus.scoring.score([*corpus.labels, *made], results)
    print("The chosen blocks, out of fold:")
    for name, (value, count) in sorted(figures.items()):
        if "F1" in name:
            print(f"  {name:28} {value:.3f}  n={count}")
    metadata.train_bylines(corpus)
    page_kinds.train(corpus)  # last, since it reads the content that the new model chooses


main()
