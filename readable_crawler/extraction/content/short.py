"""Keep all of a very short article. The model has little evidence there, and one lost line is a large part of it."""

import numpy as np

from ..arrays import Flags, Ints, following, previous, shifted, totals
from ..tags import HEADING, tag_set
from .hints import BIT, CLUTTER, bits
from .measures import PageMeasures
from .phrases import PHRASE_GROUP
from .units import Units

LONGEST_SHORT_TEXT = 600
_ENTRY = "entry-content"
_MOST_BLOCKS_BEFORE_ENTRY = 6
_TEXT_TAGS = tag_set("p h1 h2 h3 h4 h5 h6")
_NAMED = CLUTTER | bits("exact meta tags legal control teaser footer sidebar is_nav is_aside is_footer is_form")
_TELLING = [PHRASE_GROUP[name] for name in ("subscribe", "share", "legal", "credit", "advert", "comment")]


def short_entry(page: PageMeasures) -> Ints:
    """The body of a short blog post, which says so itself: the page's one `entry-content`, just after the title."""
    blocks, bodies = page.blocks, page.hints.having(BIT["body"])
    if not len(page.headline):
        return bodies[:0]
    sizes = totals(page.stats.length, blocks.first[bodies], blocks.last[bodies])
    distance = blocks.first[bodies] - page.headline[-1]
    fits = (sizes <= LONGEST_SHORT_TEXT) & (distance > 0) & (distance <= _MOST_BLOCKS_BEFORE_ENTRY)
    if not fits.any():
        return bodies[:0]
    is_entry = np.array([_ENTRY in page.outline.classes[each].split() for each in bodies.tolist()])
    found: Ints = bodies[is_entry & fits & (is_entry.sum() == 1)]
    return found


def rest_of_short_text(page: PageMeasures, kept: Flags, units: Units) -> Flags:
    """What stands with a short text in its container, up to the first line after it that reads as clutter."""
    outline, blocks, length = page.outline, page.blocks, page.stats.length
    if not 0 < length[kept].sum() <= LONGEST_SHORT_TEXT:
        return np.zeros_like(kept)
    entry = short_entry(page)
    home = entry[0] if len(entry) else np.bincount(units.home, kept * length).argmax()
    if length[blocks.first[home] : blocks.last[home]].sum() > LONGEST_SHORT_TEXT:
        return np.zeros_like(kept)
    named = page.hints.having(_NAMED)
    clutter = blocks.inside(named[(named > home) & (named < outline.stop[home])])
    clutter |= page.opening[_TELLING].any(axis=0)
    rest = blocks.inside(entry) if len(entry) else (units.home == home) & (_TEXT_TAGS[page.tag] | units.inside)
    if len(page.headline):
        rest[: page.headline[0]] = False
    # Bare links within the site are its menus and teasers, unless the page has nothing around the text.
    if len(page.headline) or not rest.all():
        clutter |= page.links.share - page.links.elsewhere > 0.5
    clutter |= HEADING[page.tag] & shifted(clutter, -1)
    ended = np.logical_or.accumulate(clutter & (following(kept) >= blocks.last[home]) & (previous(kept) >= 0))
    found: Flags = rest & ~clutter & ~ended
    return found
