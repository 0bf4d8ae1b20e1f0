"""Accuracy on a labelled corpus, beside other extractors: `python -m benchmarks.accuracy CORPUS`.

Each page goes through `extract()` with models that have seen no page of its site.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from unittest import mock

from readable_crawler import ReadableError, extract
from readable_crawler.extraction.content.forest import Model
from training.corpus import Corpus, Label, LabelledPage
from training.cut_down import cut_down_pages
from training.folds import load_folds
from training.metadata import load_ranker_folds

from .accuracy_peers import PEERS, Result, peer_results

ROWS = [
    "wcxb F1",
    *(
        f"wcxb F1 {kind}"
        for kind in ("article", "documentation", "forum", "service", "product", "listing", "collection")
    ),
    "news F1",
    "portals F1",
    "snippets F1",
    "images kept",
    "title",
    "author",
    "published",
    "next page found",
    "next page false",
    "pages that raised",
]
_POOR = 0.7
_PARTS = 5

Figures = dict[str, tuple[float, int]]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="also list our N worst pages")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.corpus)
    models = load_folds()
    if models is None or load_ranker_folds() is None:
        raise SystemExit(f"cross-validation needs each fold's model: first run `python -m training {arguments.corpus}`")

    ours = our_results(map(corpus.page, corpus.labels), models)
    figures, pages = corpus.scoring.score(corpus.labels, ours)
    print_table({"readable-crawler": figures} | peer_figures(corpus))
    print_quality(corpus, ours)
    print_cut_down(corpus, models)
    for value, key, url in pages[: arguments.worst]:
        print(f"{value:.3f} {key} {url}")


def our_results(pages: Iterable[LabelledPage], models: list[Model]) -> dict[str, Result]:
    results, rankers = {}, load_ranker_folds() or []
    for page in pages:
        with (
            mock.patch("readable_crawler.extraction.content.choose.shipped_model", return_value=models[page.fold]),
            mock.patch("readable_crawler.extraction.metadata.ranking.shipped_forest", rankers[page.fold]),
        ):
            results[page.label["key"]] = _our_result(page)
    return results


def _our_result(page: LabelledPage) -> Result:
    try:
        article = extract(page.html, url=page.label["url"])
    except ReadableError as error:
        return {"error": f"{type(error).__name__}: {error}"}
    return {
        "text": article.text_content,
        "title": article.title,
        "author": article.metadata.author,
        "published": article.metadata.published,
        "images": [image.url for image in article.images],
        "next_page": article.next_page_url,
        "quality": article.quality_score,
    }


def peer_figures(corpus: Corpus) -> dict[str, Figures]:
    columns = {}
    for name in PEERS:
        pages = ((label["key"], corpus.page(label).html, label["url"]) for label in corpus.labels)
        if found := peer_results(name, {label["key"] for label in corpus.labels}, pages):
            columns[f"{name} {found[0]}"] = corpus.scoring.score(corpus.labels, found[1])[0]
        else:
            print(f"{name} is left out: it is not installed")
    return columns


def print_table(columns: dict[str, Figures]) -> None:
    ours = next(iter(columns.values()))
    _print_head("Measure", "n", *columns)
    for row in filter(ours.__contains__, ROWS):
        values = [figures[row][0] for figures in columns.values()]
        _print_row(row, ours[row][1], *(value if isinstance(value, int) else f"{value:.3f}" for value in values))


def print_quality(corpus: Corpus, results: dict[str, Result]) -> None:
    labels = [label for label in corpus.labels if label.get("text")]
    pairs = sorted((results[each["key"]].get("quality", 0), _f1(corpus, each, results)) for each in labels)
    _print_head("Fifth by quality_score", "Mean score", "True F1", f"Share of the pages with F1 under {_POOR}")
    poor = max(sum(f1 < _POOR for _, f1 in pairs), 1)
    for part in range(_PARTS):
        scores, f1s = zip(*pairs[len(pairs) * part // _PARTS : len(pairs) * (part + 1) // _PARTS], strict=True)
        _print_row(part + 1, f"{mean(scores):.3f}", f"{mean(f1s):.3f}", f"{sum(f1 < _POOR for f1 in f1s) / poor:.0%}")


def print_cut_down(corpus: Corpus, models: list[Model]) -> None:
    pages = list(cut_down_pages(corpus))
    results = our_results(pages, models)
    _print_head("Articles cut down to a sentence or two", "n", "Text F1", "Pictures kept")
    for kind in ("short", "pictures"):
        labels = [page.label for page in pages if page.label["kind"] == kind]
        figures, _ = corpus.scoring.score(labels, results)
        kept = f"{figures['images kept'][0]:.3f}" if "images kept" in figures else ""
        _print_row("with 3 to 20 pictures" if kept else "alone", len(labels), f"{figures['cut_down F1'][0]:.3f}", kept)


def _f1(corpus: Corpus, label: Label, results: dict[str, Result]) -> float:
    return corpus.f1(label, results[label["key"]].get("text", ""))


def _print_head(*names: str) -> None:
    print()
    _print_row(*names)
    print("|" + "---|" * len(names))


def _print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
