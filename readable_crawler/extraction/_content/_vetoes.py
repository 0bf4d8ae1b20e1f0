"""Rules that overrule the model: the title, bylines, hidden elements, and clutter that its markup names."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from .._options import ExtractOptions
from ._arrays import Flags, Floats, Ints, totals
from ._hidden import hidden_elements
from ._marks import BIT, CLUTTER, bits
from ._survey import Survey
from ._tags import HEADING
from ._wording import STOP

_MOST_OF_THE_CONTENT = 0.5  # whatever holds this share of it is no clutter, whatever its name
_DOUBTFUL = 0.7
_LONGEST_BYLINE = 120
_SAME_AS_TITLE = 0.9


class Reason(IntEnum):
    """Why a block is left out. `debug` gives the name in lower case."""

    NONE = 0
    LOW_SCORE = 1
    OUTSIDE_CONTENT = 2
    REPEATED = 3
    PARTIAL_SELECTOR = 4
    BYLINE = 5
    EXACT_SELECTOR = 6
    HIDDEN = 7
    TITLE = 8


@dataclass(frozen=True, slots=True)
class Vetoes:
    reasons: Ints  # for each block
    elements: dict[Reason, Ints]  # what each rule names; these may be parts of a block, too


def find_vetoes(survey: Survey, chance: Floats, structures: Ints, options: ExtractOptions) -> Vetoes:
    outline, blocks, marks = survey.outline, survey.blocks, survey.marks
    mass = chance * survey.wording.length
    minor = (blocks.total(mass) < _MOST_OF_THE_CONTENT * mass.sum()) & ~outline.under(structures)
    reasons = np.zeros(len(blocks), dtype=np.int64)
    elements = {}
    if options.remove_partial_selectors:
        named = (minor & (marks.flags & CLUTTER != 0)).nonzero()[0]
        first, last = blocks.first[named], blocks.last[named]
        doubtful = totals(mass, first, last) < _DOUBTFUL * totals(survey.wording.length, first, last)
        elements[Reason.PARTIAL_SELECTOR] = named[doubtful]
    if options.remove_exact_selectors:
        elements[Reason.EXACT_SELECTOR] = (minor & (marks.flags & BIT["exact"] != 0)).nonzero()[0]
    elements[Reason.HIDDEN] = hidden_elements(survey)
    for reason, named in elements.items():
        if len(named):
            reasons[blocks.share(outline, outline.under(named)) > 0.95] = reason
    if Reason.PARTIAL_SELECTOR in elements:
        reasons[(reasons == Reason.PARTIAL_SELECTOR) & (chance >= _DOUBTFUL)] = Reason.NONE
    at_the_top = (survey.prose * (chance > 0.5)).cumsum() < _LONGEST_BYLINE * 3
    reasons[_bylines(survey, minor) & at_the_top & (reasons == Reason.NONE)] = Reason.BYLINE
    reasons[(survey.title_likeness >= _SAME_AS_TITLE) & at_the_top & (survey.wording.last_kind != STOP)] = Reason.TITLE
    reasons[survey.headline] = Reason.TITLE
    return Vetoes(reasons, elements)


def _bylines(survey: Survey, minor: Flags) -> Flags:
    named = (minor & (survey.marks.flags & bits("author meta") != 0)).nonzero()[0]
    named = named[survey.blocks.last[named] - survey.blocks.first[named] <= 6]
    short = (survey.wording.length <= _LONGEST_BYLINE) & ~HEADING[survey.tag]
    found: Flags = short & (survey.blocks.share(survey.outline, survey.outline.under(named)) > 0.7)
    return found
