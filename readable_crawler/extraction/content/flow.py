"""Mend the flow of a body. The model weighs a block by its words, so it cares little for what a reader would miss."""

import numpy as np

from ..arrays import Flags, Floats, Ints, following, previous, shifted, totals
from ..tags import CODE, HEADING, MEDIA, tag_set
from .marks import BIT
from .phrases import PHRASE_GROUP
from .short import rest_of_short_text
from .sign_offs import sign_offs
from .signposts import NO, signposts
from .survey import Survey
from .units import Units
from .wording import COLON, STOP

_TEXT_TAGS = tag_set("p h1 h2 h3 h4 h5 h6")
_PITCHES = [PHRASE_GROUP[name] for name in ("subscribe", "advert", "picture")]
_OFFERS = [PHRASE_GROUP[name] for name in ("subscribe", "advert", "legal", "comment", "embed")]
_POINTERS = [PHRASE_GROUP[name] for name in ("onward", "share")]  # harmless unless links follow
_LEAST_CHANCE = 0.1
_LEAST_CHANCE_OF_OWN_LINK = 0.35  # a site's links to its own pages are mostly teasers
_SMALL_EXHIBITS = 1000
_MOST_DANGLING = 2  # more are a list of titles


def mend_flow(survey: Survey, kept: Flags, chance: Floats, allowed: Flags, units: Units) -> Flags:
    if not kept.any():
        return kept
    links = survey.links
    points = survey.opening[_POINTERS].any(axis=0) & ((links.count > 0) | (shifted(links.share, -1) > 0.5))
    innocent = allowed & ~survey.opening[_PITCHES].any(axis=0) & ~points & (signposts(survey) == NO)
    own_link = (links.share - links.elsewhere > 0.5) & (survey.wording.last_kind != STOP)
    plausible = chance > np.where(own_link, _LEAST_CHANCE_OF_OWN_LINK, _LEAST_CHANCE)
    kept = kept | (rest_of_short_text(survey, kept, units) & allowed)
    is_body = np.bincount(units.home, kept * survey.prose, len(survey.group)) > 0
    is_body |= np.bincount(units.home, kept * (survey.tag == CODE["p"]), len(survey.group)) > 1
    in_body = is_body[units.home]

    # An exhibit may have a frame of its own, with a file name or a caption.
    frame = np.where(in_body, units.home, survey.group[units.home])
    exhibits = _exhibits(survey, kept, frame, units) & units.exhibit & allowed & is_body[frame] & ~kept
    if survey.wording.length[exhibits].sum() > max(survey.wording.length[kept].sum(), _SMALL_EXHIBITS):
        exhibits &= survey.tag == CODE["pre"]  # tables that dwarf the text lay the page out
    kept = kept | exhibits | (_callouts(survey, units, is_body) & allowed)
    kept |= _labels(survey, kept & units.exhibit, units) & ~in_body & innocent & (links.share < 0.5)
    plain = innocent & plausible & (units.inside | _TEXT_TAGS[survey.tag])
    kept |= _gaps(survey, kept, plain & in_body, units)
    kept |= _introduced(survey, kept & innocent, units) & allowed
    kept |= _headings(survey, kept) & innocent & plausible
    kept &= ~sign_offs(survey, kept, units)
    return kept & ~_dangling(survey, kept, units.inside) & ~_links_above_title(survey, kept)


def _enclosed(survey: Survey, kept: Flags, home: Ints) -> Flags:
    """Blocks that have kept text before and after them in their container."""
    first, last = survey.blocks.first[home], survey.blocks.last[home]
    enclosed: Flags = (previous(kept) >= first) & (following(kept) < last)
    return enclosed


def _exhibits(survey: Survey, kept: Flags, home: Ints, units: Units) -> Flags:
    """Where exhibits belong to the body: among its text, and for code and formulas at its end too."""
    unboxed = units.structures[survey.marks.flags[units.structures] & BIT["note"] == 0]
    may_end = (survey.tag == CODE["pre"]) | (survey.blocks.inside(unboxed) & (survey.links.count == 0))
    ends = may_end & (previous(kept) >= survey.blocks.first[home])
    belongs: Flags = _enclosed(survey, kept, home) | ends
    return belongs


def _callouts(survey: Survey, units: Units, is_body: Flags) -> Flags:
    """Callouts in the body, also where they open or close it, but for those that make a pitch."""
    blocks = survey.blocks
    boxes = units.structures[survey.marks.flags[units.structures] & BIT["note"] != 0]
    boxes = boxes[is_body[survey.group[boxes]]]
    if len(survey.headline):
        boxes = boxes[blocks.first[boxes] > survey.headline[0]]
    pitches = totals(survey.phrases[_OFFERS].sum(axis=0), blocks.first[boxes], blocks.last[boxes])
    return blocks.inside(boxes[pitches == 0])


def _labels(survey: Survey, exhibits: Flags, units: Units) -> Flags:
    """The one other block in an exhibit's frame."""
    others = totals(~exhibits, survey.blocks.first[units.home], survey.blocks.last[units.home])
    beside = [shifted(exhibits, step) & (shifted(units.home, step) == units.home) for step in (1, -1)]
    labels: Flags = (others == 1) & (beside[0] | beside[1]) & (survey.wording.word_count > 1)
    return labels


def _gaps(survey: Survey, kept: Flags, plain: Flags, units: Units) -> Flags:
    """Enclosed runs of nothing but plain blocks."""
    unfit = ~(plain & _enclosed(survey, kept, units.home))
    gaps: Flags = ~kept & (totals(unfit, previous(kept) + 1, following(kept)) == 0)
    return gaps


def _introduced(survey: Survey, kept: Flags, units: Units) -> Flags:
    """Lists, tables and code that a kept sentence announces with a colon."""
    first, last = survey.blocks.first[units.elements], survey.blocks.last[units.elements]
    announced = shifted(kept & (survey.wording.last_kind == COLON) & (units.home == shifted(units.home, -1)), 1)
    return survey.blocks.inside(units.elements[np.append(announced, False)[first] & (last > first)])


def _headings(survey: Survey, kept: Flags) -> Flags:
    """Headings of kept text, but for those before the title or all of the text, which may be a kicker."""
    inside = previous(kept) >= 0
    if len(survey.headline):
        inside[survey.headline[-1] + 1 :] |= (survey.parent == shifted(survey.parent, -1))[survey.headline[-1] + 1 :]
    headings: Flags = HEADING[survey.tag] & inside & shifted(kept, -1) & (survey.links.share < 0.5)
    return headings


def _links_above_title(survey: Survey, kept: Flags) -> Flags:
    above = np.arange(len(kept)) < (survey.headline[0] if len(survey.headline) else 0)
    menus: Flags = above & (survey.links.share > 0.8) & (kept & ~above).any()
    return menus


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
