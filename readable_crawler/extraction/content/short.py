"""Keep a short text whole. The model has little to go by there, and one line lost is a large part of it."""

import numpy as np

from ..arrays import Flags, Ints, following, previous, shifted, totals
from ..tags import HEADING, tag_set
from .marks import BIT, CLUTTER, bits
from .phrases import PHRASE_GROUP
from .survey import Survey
from .units import Units

_LONGEST = 600
_ENTRY = "entry-content"
_MOST_BLOCKS_BEFORE_ENTRY = 6
_TEXT_TAGS = tag_set("p h1 h2 h3 h4 h5 h6")
_NAMED = CLUTTER | bits("exact meta tags legal control teaser footer sidebar is_nav is_aside is_footer is_form")
_TELLING = [PHRASE_GROUP[name] for name in ("subscribe", "share", "legal", "credit", "advert", "comment")]


def short_entry(survey: Survey) -> Ints:
    """The body of a short blog post, which says so itself: the page's one `entry-content`, just after the title."""
    blocks, bodies = survey.blocks, survey.marks.having(BIT["body"])
    if not len(survey.headline):
        return bodies[:0]
    sizes = totals(survey.wording.length, blocks.first[bodies], blocks.last[bodies])
    distance = blocks.first[bodies] - survey.headline[-1]
    fits = (sizes <= _LONGEST) & (distance > 0) & (distance <= _MOST_BLOCKS_BEFORE_ENTRY)
    if not fits.any():
        return bodies[:0]
    is_entry = np.array([_ENTRY in survey.outline.classes[each].split() for each in bodies.tolist()])
    found: Ints = bodies[is_entry & fits & (is_entry.sum() == 1)]
    return found


def rest_of_short_text(survey: Survey, kept: Flags, units: Units) -> Flags:
    """What stands with a short text in its container, up to the first line after it that reads as clutter."""
    outline, blocks, length = survey.outline, survey.blocks, survey.wording.length
    if not 0 < length[kept].sum() <= _LONGEST:
        return np.zeros_like(kept)
    entry = short_entry(survey)
    home = entry[0] if len(entry) else np.bincount(units.home, kept * length).argmax()
    if length[blocks.first[home] : blocks.last[home]].sum() > _LONGEST:
        return np.zeros_like(kept)
    named = survey.marks.having(_NAMED)
    clutter = blocks.inside(named[(named > home) & (named < outline.stop[home])])
    clutter |= survey.opening[_TELLING].any(axis=0)
    rest = blocks.inside(entry) if len(entry) else (units.home == home) & (_TEXT_TAGS[survey.tag] | units.inside)
    if len(survey.headline):
        rest[: survey.headline[0]] = False
    # Bare links within the site are its menus and teasers, unless the page has nothing around the text.
    if len(survey.headline) or not rest.all():
        clutter |= survey.links.share - survey.links.elsewhere > 0.5
    clutter |= HEADING[survey.tag] & shifted(clutter, -1)
    ended = np.logical_or.accumulate(clutter & (following(kept) >= blocks.last[home]) & (previous(kept) >= 0))
    found: Flags = rest & ~clutter & ~ended
    return found
