"""Find the notices and side texts that would otherwise outweigh a short article."""

import numpy as np

from ._arrays import Floats, Ints, totals
from ._marks import bits
from ._survey import Survey
from ._wording import STOP

_NOTICE = bits("legal consent is_dialog")  # no content wherever it stands
_BESIDE = bits("is_footer footer is_aside sidebar right overlay")  # no content outside the title's container
_LONGEST_SHORT_ARTICLE = 600
_LONGEST_SIDE_TEXT = 600
_LONGEST_NOTICE = 3000
_PLAUSIBLE = 0.3


def find_boilerplate(survey: Survey, chance: Floats) -> Ints:
    """Such elements, if the title has a short text of its own apart from them."""
    outline, blocks, flags, length = survey.outline, survey.blocks, survey.marks.flags, survey.wording.length
    named = survey.marks.having(_NOTICE | _BESIDE)
    if not len(survey.headline):
        return np.empty(0, dtype=np.int64)
    title = survey.headline[-1]
    first, last = blocks.first[named], blocks.last[named]
    likely = totals(length * chance, first, last)
    small = likely <= np.where(flags[named] & _NOTICE, _LONGEST_NOTICE, _LONGEST_SIDE_TEXT)
    named = named[small & ((first > title) | (last <= title))]

    if (length * chance)[blocks.inside(named[flags[named] & _NOTICE == 0])].sum() > _LONGEST_SIDE_TEXT * 1.5:
        named = named[flags[named] & _NOTICE != 0]  # so many side texts are the page itself

    own = (chance > _PLAUSIBLE) & ~blocks.inside(named) & (survey.links.share < 0.5)
    own[: title + 1] = False
    own &= survey.wording.last_kind == STOP
    if not 0 < length[own].sum() <= _LONGEST_SHORT_ARTICLE:
        return np.empty(0, dtype=np.int64)
    story = outline.common(blocks.holder[[title, own.argmax()]])
    outside = (named < story) | (named >= outline.stop[story])
    found: Ints = named[outside | (flags[named] & _NOTICE != 0)]
    return found
