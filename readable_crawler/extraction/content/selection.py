"""Decide which blocks to keep, from their probabilities and the rules that overrule them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..options import ExtractOptions
from .copies import layout_copies, with_refrains
from .flow import repair_flow
from .measures import PageMeasures
from .units import find_units, unit_means
from .vetoes import Reason, find_vetoes
from .votes import count_votes

_POWER_OFFSET, _LEAST_POWER, _GREATEST_POWER = 0.2, 0.6, 1.1


@dataclass(frozen=True, slots=True)
class BlockSelection:
    probability: Floats  # for each block
    reasons: Ints  # for each block: why it is left out, or `Reason.NONE`
    vetoed: dict[Reason, Ints]  # elements
    units: Ints  # elements that are kept whole or not at all
    winners: Ints  # the winning container, then those of its siblings that count as winners too
    score: float

    @property
    def kept(self) -> Flags:
        kept: Flags = self.reasons == Reason.NONE
        return kept


def select_blocks(
    page: PageMeasures, probability: Floats, structures: Ints, options: ExtractOptions, *, lenient: bool = False
) -> BlockSelection:
    units = find_units(page, structures)
    vetoes = find_vetoes(page, probability, units, options, lenient=lenient)
    reasons = vetoes.reasons
    length = page.stats.length + 1.0
    weights = length * (reasons == Reason.NONE)
    smoothed = unit_means(page, units, with_refrains(page, probability), weights)

    kept = best_prefix(_calibrated(smoothed, weights), weights)
    votes = count_votes(page, smoothed * weights, options.min_candidate_text)
    siblings = (page.group == page.group[votes.winner]) & (votes.of > 0)
    siblings &= votes.of >= options.sibling_score_ratio * votes.of[votes.winner]
    siblings[votes.winner] = False
    winners = np.append(votes.winner, siblings.nonzero()[0])
    within = page.blocks.inside(winners)
    if options.remove_low_scoring:
        kept = repair_flow(page, kept, smoothed, reasons == Reason.NONE, units) | (vetoes.spared & within)
    else:
        kept |= within
    dropped = ~kept & (reasons == Reason.NONE)
    reasons[dropped] = np.where(within[dropped], Reason.LOW_SCORE, Reason.OUTSIDE_CONTENT)
    reasons[layout_copies(page, reasons == Reason.NONE) & ~units.inside] = Reason.REPEATED
    return BlockSelection(probability, reasons, vetoes.elements, units.elements, winners, float(votes.of[votes.winner]))


def _calibrated(probability: Floats, weights: Floats) -> Floats:
    """Where the model is unsure of a whole page it keeps too little, so its probabilities are raised there."""
    mass = probability * weights
    certainty = float((probability * mass).sum() / (mass.sum() + 1e-9))
    calibrated: Floats = probability ** min(max(certainty + _POWER_OFFSET, _LEAST_POWER), _GREATEST_POWER)
    return calibrated


def best_prefix(probability: Floats, weights: Floats) -> Flags:
    """The likeliest blocks, as many as give the highest expected F1."""
    order = (-probability).argsort(kind="stable")
    expected = (probability * weights)[order].cumsum()
    f1 = expected / (weights[order].cumsum() + expected[-1] + 1e-9)
    kept: Flags = (probability >= probability[order[f1.argmax()]]) & (weights > 0)
    return kept
