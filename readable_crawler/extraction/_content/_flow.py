"""Mend the flow of a body. The model weighs a block by its words, so it cares little for what a reader would miss."""

import numpy as np

from ._arrays import Flags, Floats, Ints, following, previous, shifted, totals
from ._phrases import PHRASE_GROUP
from ._signposts import signposts
from ._survey import Survey
from ._tags import CODE, HEADING, MEDIA, tag_set
from ._wording import COLON

_TEXT_TAGS = tag_set("p h1 h2 h3 h4 h5 h6")
_CLUTTER_PHRASES = [PHRASE_GROUP[name] for name in ("onward", "subscribe", "advert", "share", "picture")]
_LEAST_CHANCE = 0.1
_LEAST_HEADING_CHANCE = 0.1
_MOST_DANGLING = 2  # more are a list of titles


def mend_flow(survey: Survey, kept: Flags, chance: Floats, allowed: Flags, units: Ints) -> Flags:
    if not kept.any():
        return kept
    blocks = survey.blocks
    first, last = blocks.first[units], blocks.last[units]
    in_unit = blocks.inside(units)
    # What each block, or its whole unit, stands in.
    home = survey.parent.copy()
    home[in_unit] = survey.group[units].repeat(last - first)
    innocent = allowed & ~survey.opening[_CLUTTER_PHRASES].any(axis=0) & (signposts(survey) == 0)

    kept = kept | _gaps(survey, kept, innocent & (in_unit | _TEXT_TAGS[survey.tag]) & (chance > _LEAST_CHANCE), home)
    kept |= _introduced(survey, kept & innocent, allowed, units, home)
    kept |= _headings(survey, kept, innocent & (chance > _LEAST_HEADING_CHANCE))
    return kept & ~_dangling(survey, kept, in_unit)


def _gaps(survey: Survey, kept: Flags, plain: Flags, home: Ints) -> Flags:
    """Runs of plain blocks that have kept text before and after them, in the same container."""
    blocks = survey.blocks
    before, after = previous(kept), following(kept)
    enclosed = (before >= blocks.first[home]) & (after < blocks.last[home])
    has_prose = np.bincount(home, kept * survey.prose)[home] > 0
    unfit = ~(plain & enclosed & has_prose)
    gaps: Flags = ~kept & (totals(unfit, before + 1, after) == 0)
    return gaps


def _introduced(survey: Survey, kept: Flags, allowed: Flags, units: Ints, home: Ints) -> Flags:
    """Lists, tables and code that a kept sentence announces with a colon."""
    first, last = survey.blocks.first[units], survey.blocks.last[units]
    announces = shifted(kept & (survey.wording.last_kind == COLON) & (home == shifted(home, -1)), 1)
    return survey.blocks.inside(units[np.append(announces, False)[first] & (last > first)]) & allowed


def _headings(survey: Survey, kept: Flags, plain: Flags) -> Flags:
    """Headings of kept text, but for those before all of it, which may be the title or its kicker."""
    inside = previous(kept) >= 0
    headings: Flags = HEADING[survey.tag] & plain & inside & shifted(kept, -1) & (survey.links.share < 0.5)
    return headings


def _dangling(survey: Survey, kept: Flags, in_unit: Flags) -> Flags:
    """Headings at the very end, whose own text was left out."""
    outline, blocks = survey.outline, survey.blocks
    is_heading = HEADING[survey.tag] & ~in_unit
    text = (kept & ~is_heading).nonzero()[0]
    dangling = kept & is_heading & (np.arange(len(kept)) > text[-1]) if len(text) else np.zeros_like(kept)
    if dangling.sum() > _MOST_DANGLING:
        return np.zeros_like(kept)
    # One that only pictures follow is theirs.
    pictures = outline.opens[(outline.tag == CODE["img"]) & ~survey.links.inside | MEDIA[outline.tag]]
    next_start = np.append(blocks.starts[1:], len(outline.size))
    shows = pictures.searchsorted(next_start) > pictures.searchsorted(blocks.stops)
    result: Flags = dangling & ~shows
    return result
