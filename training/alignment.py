"""Turn a page's label into a target for each of its blocks."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from readable_crawler.extraction.arrays import Floats

from .corpus import Label

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_SHORTEST_RUN = 3
_MOST_PLACES = 30  # a run that begins with commoner words is found from a later word


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def targets(texts: Sequence[str], label: Label) -> Floats:
    """The share of each block that is content; NaN where the label does not say."""
    if "text" in label:
        return _aligned([tokens(text) for text in texts], label["text"])
    return _from_snippets(texts, label["has"], label["lacks"])


def _aligned(blocks: list[list[str]], labelled: str) -> Floats:
    """Match runs of tokens, longest first, and each labelled token once."""
    page, wanted = [token for block in blocks for token in block], tokens(labelled)
    matched, used = np.zeros(len(page), dtype=bool), np.zeros(len(wanted), dtype=bool)
    for size, start, other in sorted(_runs(page, wanted), key=lambda run: (-run[0], run[1])):
        free = ~matched[start : start + size] & ~used[other : other + size]
        if free.sum() >= _SHORTEST_RUN:
            matched[start : start + size] |= free
            used[other : other + size] |= free
    edges = np.cumsum([0, *map(len, blocks)])
    sums = np.append(0, matched.cumsum())[edges]
    shares: Floats = np.diff(sums) / np.maximum(np.diff(edges), 1)
    _match_short_lines(blocks, labelled, used, shares)
    shares[np.diff(edges) == 0] = np.nan
    return shares


def _runs(page: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """The longest runs that both share: size, start in the page, start in the label."""
    places = defaultdict(list)
    for place, gram in enumerate(zip(wanted, wanted[1:], wanted[2:], strict=False)):
        places[gram].append(place)
    runs, reached = [], dict[int, int]()
    for start, gram in enumerate(zip(page, page[1:], page[2:], strict=False)):
        for other in places.get(gram, [])[:_MOST_PLACES]:
            if reached.get(start - other, 0) <= start:
                size, most = _SHORTEST_RUN, min(len(page) - start, len(wanted) - other)
                while size < most and page[start + size] == wanted[other + size]:
                    size += 1
                reached[start - other] = start + size
                runs.append((size, start, other))
    return runs


def _match_short_lines(blocks: list[list[str]], labelled: str, used: np.ndarray, shares: Floats) -> None:
    """A line too short for a run, such as a heading, matches the same block nearest to matched text."""
    content = (shares > 0.5).nonzero()[0]
    if not len(content):
        return
    short = defaultdict(list)
    for number, block in enumerate(blocks):
        if len(block) < _SHORTEST_RUN and not shares[number]:
            short[tuple(block)].append(number)
    place = 0
    for line in map(tokens, labelled.splitlines()):
        if line and (same := short.get(tuple(line))) and not used[place : place + len(line)].any():
            nearest = min(same, key=lambda number: np.abs(content - number).min())
            same.remove(nearest)
            shares[nearest] = 1
        place += len(line)


def _from_snippets(texts: Sequence[str], has: list[str], lacks: list[str]) -> Floats:
    shares = np.full(len(texts), np.nan)
    for snippet in lacks:
        shares[_holding(texts, snippet)] = 0
    for snippet in has:
        if found := _holding(texts, snippet):
            shares[max(found, key=lambda number: len(texts[number]))] = 1
    return shares


def _holding(texts: Sequence[str], snippet: str) -> list[int]:
    flat = " ".join(snippet.split())
    return [number for number, text in enumerate(texts) if flat in text]
