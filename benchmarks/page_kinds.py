"""Next pages, page kinds and needless rendering, on each half of the corpus's sites.

python -m benchmarks.page_kinds CORPUS [--errors]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unittest import mock
from urllib.parse import urldefrag
from zlib import crc32

from readable_crawler.extraction.content.forest import shipped_model
from readable_crawler.extraction.findings import SiteFindings
from readable_crawler.extraction.kinds import Classification, classify
from readable_crawler.extraction.kinds.index_features import PageSignals, read_signals
from readable_crawler.extraction.kinds.indexes import is_obvious_article, looks_like_index
from readable_crawler.extraction.kinds.teaser_counts import TeaserCounts
from readable_crawler.extraction.navigation import find_navigation
from readable_crawler.extraction.page import PageKind
from readable_crawler.extraction.pagination import find_pagination
from readable_crawler.extraction.urls import is_web_url, site_of
from training.corpus import Corpus, Label, fold_of
from training.folds import load_folds
from training.page_kinds import ARTICLE_KINDS, INDEX_KINDS, NOT_INDEXES, evidence_of, examples_of, fit


@dataclass(frozen=True)
class Result:
    label: Label
    verdict: Classification
    next_url: str | None  # of the listing, or of the article
    signals: PageSignals
    teasers: TeaserCounts
    size: int
    pictures: int
    is_blank: bool

    @property
    def half(self) -> int:
        url = self.label["url"]
        return crc32((site_of(url) if is_web_url(url) else url).encode()) % 2

    def is_kept(self, weights: dict[str, float]) -> bool:
        if self.verdict.kind not in (PageKind.ARTICLE, PageKind.INDEX) or self.is_blank:
            return False
        if is_obvious_article(self.signals, self.size):
            return True
        return not looks_like_index(self.signals, self.teasers, self.pictures, weights)


def analyse(corpus: Corpus, label: Label) -> Result:
    page, findings = evidence_of(corpus, label), SiteFindings()
    next_url = find_pagination(page.document, page.declared, findings, page.content).next_url
    if label["set"] == "listings":
        next_url = find_navigation(page.document).next_listing_url
    verdict = classify(page.document, page.declared, page.content, page.metadata)
    pictures = page.content.picture_count
    is_blank = not (page.size or pictures or len(page.content.tree))
    return Result(label, verdict, next_url, read_signals(page), page.teasers, page.size, pictures, is_blank)


def measures(result: Result, weights: dict[str, float]) -> Iterator[tuple[str, bool, bool]]:
    """Each measure that the page counts in, whether it is a case of it, and whether that is an error."""
    label, kept = result.label, result.is_kept(weights)
    if label["set"] == "listings":
        right = result.next_url in (label["next_listing"] or [None])
        yield "next listing page right", right, not right
        yield "listings kept, all", kept, False
        if label["key"] not in NOT_INDEXES:
            yield "listings kept, without articles and threads", kept, kept
    elif label["kind"] in INDEX_KINDS:
        yield f"wcxb {label['kind']} pages kept", kept, kept
    else:
        yield f"{label['kind']} pages dropped", not kept, not kept
    if label["kind"] == "article":
        yield "article pages rendered", result.verdict.needs_rendering, result.verdict.needs_rendering
    if label.get("next_page"):
        found = urldefrag(result.next_url or "").url in label["next_page"]
        yield "next page found", found, not found
    elif "next_page" in label:
        yield "next page falsely followed", bool(result.next_url), bool(result.next_url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    parser.add_argument("--errors", action="store_true", help="list the pages that are judged wrongly")
    arguments = parser.parse_args()
    corpus, models = Corpus(arguments.corpus), load_folds()
    print("Content is chosen", "out of fold." if models else "by the shipped model, which has seen these pages.")
    results = []
    for label in corpus.scoring.labels(corpus.folder):
        if label["kind"] in ARTICLE_KINDS + INDEX_KINDS:
            model = models[fold_of(label["url"])] if models else shipped_model()
            with mock.patch("readable_crawler.extraction.content.choose.shipped_model", return_value=model):
                results.append(analyse(corpus, label))

    cases: dict[str, tuple[list[bool], list[bool]]] = defaultdict(lambda: ([], []))
    for half in (0, 1):
        others = (each for each in results if each.half != half)
        weights = fit(
            example for each in others for example in examples_of(each.label, each.signals, each.teasers, each.size)
        )
        for result in (each for each in results if each.half == half):
            for name, is_case, is_error in measures(result, weights):
                cases[name][half].append(is_case)
                if is_error and arguments.errors:
                    print(f"{name}: {result.label['key']} {result.label['url']}")
    print(f"{'':44}{'tuning half':>18}{'other half':>18}{'all':>18}")
    for name, (first, second) in sorted(cases.items()):
        cells = (
            f"{sum(part)}/{len(part)} {sum(part) / max(len(part), 1):6.1%}" for part in (first, second, first + second)
        )
        print(f"{name:44}" + "".join(f"{cell:>18}" for cell in cells))


if __name__ == "__main__":
    main()
