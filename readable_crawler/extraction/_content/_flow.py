"""Mend the flow of a body, where single blocks were judged against their surroundings."""

import numpy as np

from ._arrays import Flags, Floats, Ints, following, previous, shifted, totals
from ._survey import Survey
from ._tags import HEADING


def mend_flow(survey: Survey, kept: Flags, chance: Floats, allowed: Flags, units: Ints) -> Flags:
    return kept
