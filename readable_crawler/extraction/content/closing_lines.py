"""Find footer lines, such as a copyright notice or "Back to top", that the model kept at the end of the text."""

import numpy as np

from ..arrays import Flags
from ..patterns import lazy_pattern
from .measures import PageMeasures
from .units import Units

_LONGEST = 80
_SIGN_OFF = lazy_pattern(
    r"(?i)(?:copyright )?© ?(?:copyright )?(?:19|20)\d\d|copyright (?:\(c\) )?(?:19|20)\d\d"
    r"|no comments(?: yet)?\.?$|was this (?:page |article )?helpful\?"
)
_LINKED_SIGN_OFF = lazy_pattern(
    r"(?i)\W{0,3}(?:back|return) to |(?:tags|tagged|categories|filed under):|edit this page"
)


def closing_lines(page: PageMeasures, kept: Flags, units: Units) -> Flags:
    found = np.zeros_like(kept)
    for block in kept.nonzero()[0][:0:-1]:
        text = page.blocks.texts[block]
        if len(text) > _LONGEST or units.inside[block]:
            break
        if not (_SIGN_OFF.match(text) or (page.links.share[block] > 1 / 3 and _LINKED_SIGN_OFF.match(text))):
            break
        found[block] = True
    return found
