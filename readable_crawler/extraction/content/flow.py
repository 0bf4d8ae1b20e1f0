"""Restore short blocks that the model dropped from within the body: headings, code, tables, lists and callouts.

The model weighs a block by its length, so it undervalues these. An *exhibit* is code, a formula, an embed or a table.
"""

import numpy as np

from ..arrays import Flags, Floats, following, previous, shifted, totals
from ..tags import CODE, HEADING, MEDIA
from .closing_lines import closing_lines
from .cross_links import NO, cross_links
from .hints import BIT
from .measures import PageMeasures
from .phrases import PHRASE_GROUP
from .short import rest_of_short_text
from .subtitle import find_subtitle
from .text_stats import COLON, STOP
from .units import Units

_PITCHES = [PHRASE_GROUP[name] for name in ("subscribe", "advert", "picture")]
_OFFERS = [PHRASE_GROUP[name] for name in ("subscribe", "advert", "legal", "comment", "embed")]
_POINTERS = [PHRASE_GROUP[name] for name in ("onward", "share")]  # harmless unless links follow
_LEAST_CHANCE = 0.1
_LEAST_CHANCE_OF_OWN_LINK = 0.35  # a site's links to its own pages are mostly teasers
_SMALL_EXHIBITS = 1000
_CARD = 3  # blocks at most
_MOST_TRAILING = 2  # more are a list of titles


def repair_flow(page: PageMeasures, kept: Flags, probability: Floats, allowed: Flags, units: Units) -> Flags:
    if not kept.any():
        return kept
    links = page.links
    points = page.opening[_POINTERS].any(axis=0) & ((links.count > 0) | (shifted(links.share, -1) > 0.5))
    harmless = allowed & ~page.opening[_PITCHES].any(axis=0) & ~points & (cross_links(page) == NO)
    own_link = (links.share - links.elsewhere > 0.5) & (page.stats.last_kind != STOP)
    plausible = probability > np.where(own_link, _LEAST_CHANCE_OF_OWN_LINK, _LEAST_CHANCE)
    kept = kept | (rest_of_short_text(page, kept, units) & allowed)
    is_body = np.bincount(units.home, kept * page.prose, len(page.group)) > 0
    is_body |= np.bincount(units.home, kept * (page.tag == CODE["p"]), len(page.group)) > 1

    exhibits = _exhibits(page, kept, is_body, units) & allowed & ~kept
    if page.stats.length[exhibits].sum() > max(page.stats.length[kept].sum(), _SMALL_EXHIBITS):
        exhibits &= page.tag == CODE["pre"]  # tables that dwarf the text lay the page out
    kept = kept | exhibits | (_callouts(page, units, is_body) & allowed)
    kept |= _introduced(page, kept & harmless, units) & allowed
    kept |= shifted(kept & (page.tag == CODE["dt"]), 1) & (page.tag == CODE["dd"]) & harmless
    kept |= _headings(page, kept) & harmless & plausible
    kept |= _card_titles(page, kept) & harmless
    kept |= find_subtitle(page, harmless)
    kept &= ~closing_lines(page, kept, units)
    return kept & ~_trailing_headings(page, kept, units.inside)


def _exhibits(page: PageMeasures, kept: Flags, is_body: Flags, units: Units) -> Flags:
    """Exhibits among the body's text, however deep their wrappers. Code and formulas may also end it."""
    before = previous(kept & is_body[units.home])
    end = np.where(before < 0, 0, page.blocks.last[units.home[before]])
    # The text after an exhibit may be the next section's.
    next_kept = following(kept)
    continues = (next_kept < end) | (next_kept == following(~units.is_exhibit))
    unboxed = units.structures[page.hints.flags[units.structures] & BIT["note"] == 0]
    may_end = (page.tag == CODE["pre"]) | (page.blocks.inside(unboxed) & (page.links.count == 0))
    belongs: Flags = units.is_exhibit & (np.arange(len(kept)) < end) & ((continues & (next_kept < len(kept))) | may_end)
    return belongs


def _callouts(page: PageMeasures, units: Units, is_body: Flags) -> Flags:
    """Callouts within the body or at either end of it, except those that advertise something."""
    blocks = page.blocks
    boxes = units.structures[page.hints.flags[units.structures] & BIT["note"] != 0]
    boxes = boxes[is_body[page.group[boxes]]]
    if len(page.headline):
        boxes = boxes[blocks.first[boxes] > page.headline[0]]
    pitches = totals(page.phrases[_OFFERS].sum(axis=0), blocks.first[boxes], blocks.last[boxes])
    return blocks.inside(boxes[pitches == 0])


def _introduced(page: PageMeasures, kept: Flags, units: Units) -> Flags:
    """Lists, tables and code that a kept sentence announces with a colon."""
    first, last = page.blocks.first[units.elements], page.blocks.last[units.elements]
    announced = shifted(kept & (page.stats.last_kind == COLON) & (units.home == shifted(units.home, -1)), 1)
    return page.blocks.inside(units.elements[np.append(announced, False)[first] & (last > first)])


def _headings(page: PageMeasures, kept: Flags) -> Flags:
    """Headings of kept text, but for those before the title or all of the text, which may be a kicker."""
    inside = previous(kept) >= 0
    if len(page.headline):
        inside[page.headline[-1] + 1 :] |= (page.parent == shifted(page.parent, -1))[page.headline[-1] + 1 :]
    headings: Flags = HEADING[page.tag] & inside & shifted(kept, -1) & (page.links.share < 0.5)
    return headings


def _card_titles(page: PageMeasures, kept: Flags) -> Flags:
    """The headings of kept cards, even if they are links, where other cards on the page have kept theirs."""
    size = (page.blocks.last - page.blocks.first)[page.parent]
    heads_card = HEADING[page.tag] & shifted(kept, -1) & (page.parent == shifted(page.parent, -1)) & (size <= _CARD)
    titles: Flags = heads_card & (np.bincount(page.path, kept & heads_card)[page.path] > 1)
    return titles


def _trailing_headings(page: PageMeasures, kept: Flags, in_unit: Flags) -> Flags:
    """Headings at the very end, whose own text was left out."""
    outline, blocks = page.outline, page.blocks
    is_heading = HEADING[page.tag] & ~in_unit
    text = (kept & ~is_heading).nonzero()[0]
    trailing = kept & is_heading & (np.arange(len(kept)) > text[-1]) if len(text) else np.zeros_like(kept)
    if trailing.sum() > _MOST_TRAILING:
        return np.zeros_like(kept)
    # One that only pictures follow is theirs.
    pictures = outline.opens[(outline.tag == CODE["img"]) & ~page.links.inside | MEDIA[outline.tag]]
    next_start = np.append(blocks.starts[1:], len(outline.size))
    shows = pictures.searchsorted(next_start) > pictures.searchsorted(blocks.stops)
    result: Flags = trailing & ~shows
    return result
