"""Further features for the model's second stage, from the first stage's probabilities. A change needs new training.

A block's *mass* is its length times its probability: the amount of content that it is expected to hold.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints, following, previous, running, shifted, window
from ..tags import CODE
from .ancestry import ancestors, blocks_from, levels_to_common_ancestor
from .forest import Feature
from .measures import PageMeasures
from .text_stats import bucket
from .votes import count_votes

_SURE = 0.6


def context_features(page: PageMeasures, probability: Floats) -> Iterator[Feature]:
    blocks, length = page.blocks, page.stats.length + 1.0
    mass = probability * length
    total = mass.sum() + 1
    text_sums, mass_sums = running(length), running(mass)
    order = np.arange(len(blocks))
    yield "chance", probability
    yield "against_best", probability / (probability.max() + 1e-6)
    yield "page_mass", total
    yield "page_certainty", (probability * mass).sum() / total
    yield "mass_before", mass_sums[:-1]
    yield "mass_after", mass_sums[-1] - mass_sums[1:]
    yield "mass_share_before", mass_sums[:-1] / total
    for step in (-2, -1, 1, 2):
        yield f"chance_{step}", shifted(probability, step)
    for reach in (-10, -3, 3, 10):
        yield f"chance_within_{reach}", window(mass_sums, reach) / (window(text_sums, reach) + 1)

    for name, path in (("path", page.path), ("tag_path", page.tag_path), ("short_path", _short_paths(page))):
        its_mass, its_text = np.bincount(path, mass)[path], np.bincount(path, length)[path]
        yield f"{name}_chance", (its_mass - mass + 10 * probability) / (its_text - length + 10)
        yield f"{name}_mass", its_mass / total
    for level, element in enumerate(ancestors(page)):
        first, last = blocks.first[element], blocks.last[element]
        its_mass = mass_sums[last] - mass_sums[first]
        yield f"up{level}_chance", its_mass / (text_sums[last] - text_sums[first] + 1)
        yield f"up{level}_mass", its_mass / total

    sure = (probability > _SURE * probability.max()) & (page.prose > 0)
    before, after = previous(sure), following(sure)
    yield "since_sure", np.where(before < 0, 1000, order - before)
    yield "until_sure", np.where(after == len(blocks), 1000, after - order)
    group = page.parent
    yield "sure_in_group", (before >= blocks.first[group]) + 2 * (after < blocks.last[group])
    yield "path_as_sure", (page.path[before] == page.path) + 2 * (page.path[after % len(blocks)] == page.path)

    votes = count_votes(page, mass)
    yield "mass_vote", votes.of[group] / (votes.of[votes.winner] + 1)
    yield "winner_mass", (mass_sums[blocks.last[votes.winner]] - mass_sums[blocks.first[votes.winner]]) / total
    yield "above_body", levels_to_common_ancestor(page, votes.winner)
    yield "blocks_from_body", blocks_from(page, votes.winner)
    yield "below_body", page.outline.depth[blocks.holder] - page.outline.depth[votes.winner]
    yield from _cohesion(page, probability)


def _short_paths(page: PageMeasures) -> Ints:
    """The same number for blocks whose holder and parent look alike, as cards in different sections do."""
    style = page.outline.tag + page.hints.first_class * len(CODE)
    pairs = style[page.blocks.holder] * 2**31 + style[page.parent]
    paths: Ints = np.sort(pairs).searchsorted(pairs)
    return paths


def _cohesion(page: PageMeasures, probability: Floats) -> Iterator[Feature]:
    """A paragraph uses the words of the rest of its article; a teaser does not, and a pull quote repeats them."""
    stats = page.stats
    weights = probability[stats.text]
    for name, hashes in (("words", stats.words), ("pairs", stats.pairs)):
        buckets = bucket(hashes) >> 1
        elsewhere = np.bincount(buckets, weights)[buckets] - weights
        yield f"shared_{name}", stats.total(np.minimum(elsewhere, 1)) / (stats.word_count + 1)
