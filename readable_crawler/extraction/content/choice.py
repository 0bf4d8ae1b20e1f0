"""From each block's chance to the blocks that are kept."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Ints, following, previous
from ..options import ExtractOptions
from .flow import mend_flow
from .survey import Survey
from .units import evened, find_units
from .vetoes import Reason, find_vetoes
from .votes import count_votes

_SHORTEST_REPEAT = 80  # shorter texts are often repeated on purpose


@dataclass(frozen=True, slots=True)
class Choice:
    chance: Floats  # for each block
    reasons: Ints  # for each block: why it is left out, or `Reason.NONE`
    vetoed: dict[Reason, Ints]  # elements
    units: Ints  # elements that are kept whole or not at all
    winners: Ints  # the winning container, then those of its siblings that count as winners too
    score: float

    @property
    def kept(self) -> Flags:
        kept: Flags = self.reasons == Reason.NONE
        return kept


def choose_blocks(
    survey: Survey, chance: Floats, structures: Ints, options: ExtractOptions, *, lenient: bool = False
) -> Choice:
    units = find_units(survey, structures)
    vetoes = find_vetoes(survey, chance, units, options, lenient=lenient)
    reasons = vetoes.reasons
    length = survey.wording.length + 1.0
    weights = length * (reasons == Reason.NONE)
    even = evened(survey, units, chance, weights)

    kept = best_prefix(even, weights)
    votes = count_votes(survey, even * weights, options.min_candidate_text)
    siblings = (survey.group == survey.group[votes.winner]) & (votes.of > 0)
    siblings &= votes.of >= options.sibling_score_ratio * votes.of[votes.winner]
    siblings[votes.winner] = False
    winners = np.append(votes.winner, siblings.nonzero()[0])
    within = survey.blocks.inside(winners)
    if options.remove_low_scoring:
        kept = mend_flow(survey, kept, even, reasons == Reason.NONE, units) | (vetoes.spared & within)
    else:
        kept |= within
    dropped = ~kept & (reasons == Reason.NONE)
    reasons[dropped] = np.where(within[dropped], Reason.LOW_SCORE, Reason.OUTSIDE_CONTENT)
    reasons[_repeats(survey, reasons == Reason.NONE) & ~units.inside] = Reason.REPEATED
    return Choice(chance, reasons, vetoes.elements, units.elements, winners, float(votes.of[votes.winner]))


def best_prefix(chance: Floats, weights: Floats) -> Flags:
    """The likeliest blocks, as many as give the highest expected F1."""
    order = (-chance).argsort(kind="stable")
    expected = (chance * weights)[order].cumsum()
    f1 = expected / (weights[order].cumsum() + expected[-1] + 1e-9)
    kept: Flags = (chance >= chance[order[f1.argmax()]]) & (weights > 0)
    return kept


def _repeats(survey: Survey, kept: Flags) -> Flags:
    long = (kept & (survey.wording.length >= _SHORTEST_REPEAT)).nonzero()[0]
    repeated = np.zeros(len(kept), dtype=bool)
    repeated[long] = True
    repeated[long[np.unique(survey.original[long], return_index=True)[1]]] = False
    # A short block is a repeat if it is part of the same copy as the long one beside it.
    offset = np.arange(len(kept)) - survey.original
    for beside in (previous(repeated), following(repeated)):
        repeated |= kept & (offset > 0) & (offset == np.append(offset, 0)[beside])
    return repeated
