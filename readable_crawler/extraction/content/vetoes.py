"""Rules that overrule the model: the title, bylines, hidden elements, and clutter that its markup or words name."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import Flags, Floats, Ints, shifted, totals
from ..options import ExtractOptions
from ..tags import CODE
from .boilerplate import find_boilerplate
from .bylines import find_bylines
from .cross_links import WORDED, advert_labels, cross_links
from .hidden import hidden_elements
from .hints import BIT, CLUTTER, bits
from .measures import PageMeasures
from .teasers import find_teasers
from .units import Units

# Whatever holds this share of the likely content is no clutter, whatever its name.
_MOST_OF_THE_CONTENT = 0.5
# Nor are doubtful blocks with a clutter word, if together they hold this share: a forum calls its posts comments.
_MUCH_OF_THE_CONTENT = 0.12
_DOUBTFUL = 0.7
# A small box with one of these words is seldom content, so the model has to be sure of it.
_BOX_WORDS = bits("promo subscribe author")
_MOST_BLOCKS_A_BOX = 8
_SURE = 0.95
_MOST_BLOCKS_A_CAPTION = 3
_CAPTIONS_ARE_THE_TEXT = 0.25  # with this share of it, as in a shop or a gallery
_TOP_PROSE = 350  # titles and bylines stand before this much of the content's prose
_NEARLY_ALL = 0.95


class Reason(IntEnum):
    """Why a block is left out. `debug` gives the name in lower case."""

    NONE = 0
    LOW_SCORE = 1
    OUTSIDE_CONTENT = 2
    REPEATED = 3
    SIGNPOST = 4
    PARTIAL_SELECTOR = 5
    BYLINE = 6
    EXACT_SELECTOR = 7
    HIDDEN = 8
    BOILERPLATE = 9
    CAPTION = 10
    TITLE = 11


@dataclass(frozen=True, slots=True)
class Vetoes:
    reasons: Ints  # for each block
    spared: Flags  # the blocks that a rule would name, if an option had not turned it off
    elements: dict[Reason, Ints]  # what each rule names; these may be parts of a block, too


def find_vetoes(
    page: PageMeasures, probability: Floats, units: Units, options: ExtractOptions, *, lenient: bool
) -> Vetoes:
    """With `lenient`, a name alone no longer removes anything that the model would keep."""
    blocks, flags = page.blocks, page.hints.flags
    mass = probability * page.stats.length
    minor = (blocks.total(mass) < _MOST_OF_THE_CONTENT * mass.sum()) & ~units.protected
    suspect = flags * (minor & (not lenient))
    exact = (suspect & BIT["exact"]).nonzero()[0]
    in_exact = _filled_by(page, exact)
    partial, in_partial = _doubtful(page, probability, (suspect & CLUTTER).nonzero()[0], in_exact)
    boilerplate = find_boilerplate(page, probability)
    hidden = hidden_elements(page) if options.remove_hidden_elements else page.hints.having(BIT["revealed"])

    vetoes = Vetoes(np.zeros(len(blocks), dtype=np.int64), np.zeros(len(blocks), dtype=bool), {})
    if options.remove_low_scoring:
        vetoes.reasons[find_teasers(page, probability) & (probability < _SURE)] = Reason.SIGNPOST
        vetoes.reasons[(cross_links(page) == WORDED) | (advert_labels(page) & ~units.inside)] = Reason.SIGNPOST
        captions = _captions(page, minor, units) & (probability < _SURE)
        if mass[captions].sum() < _CAPTIONS_ARE_THE_TEXT * mass.sum():
            vetoes.reasons[captions] = Reason.CAPTION
    if options.remove_partial_selectors and len(overlays := _overlays_above_main(page)):
        vetoes.reasons[blocks.inside(overlays)] = Reason.PARTIAL_SELECTOR
    at_the_top = (page.prose * (probability > 0.5)).cumsum() < _TOP_PROSE
    vetoes.reasons[find_bylines(page, probability, minor, units) & at_the_top] = Reason.BYLINE
    for reason, is_on, elements, named in (
        (Reason.BOILERPLATE, options.remove_partial_selectors, boilerplate, blocks.inside(boilerplate)),
        (Reason.PARTIAL_SELECTOR, options.remove_partial_selectors, partial, in_partial),
        (Reason.EXACT_SELECTOR, options.remove_exact_selectors, exact, in_exact),
        (Reason.HIDDEN, options.remove_hidden_elements, hidden, _filled_by(page, hidden)),
    ):
        vetoes.elements[reason] = elements if is_on else elements[:0]
        if is_on:
            vetoes.reasons[named] = reason
        else:
            vetoes.spared[named] = True
    vetoes.reasons[page.headline] = Reason.TITLE
    return vetoes


def _overlays_above_main(page: PageMeasures) -> Ints:
    """Overlays and the site's `h1` before a <main> that has the headline. They can outweigh a very short article."""
    blocks, main = page.blocks, next(iter(page.outline.places("main")), 0)
    if not (main and len(page.headline) and blocks.first[main] <= page.headline[0] < blocks.last[main]):
        return page.headline[:0]
    overlays = ((page.hints.flags[:main] & BIT["overlay"] != 0) | (page.outline.tag[:main] == CODE["h1"])).nonzero()[0]
    above: Ints = overlays[page.outline.stop[overlays] <= main]
    return above


def _filled_by(page: PageMeasures, elements: Ints) -> Flags:
    if not len(elements):
        return np.zeros(len(page.blocks), dtype=bool)
    filled: Flags = page.blocks.share(page.outline.under(elements)) > _NEARLY_ALL
    return filled


def _doubtful(page: PageMeasures, probability: Floats, named: Ints, exempt: Flags) -> tuple[Ints, Flags]:
    """Of the elements with a clutter word, those that the model doubts; and their doubtful blocks."""
    first, last, length = page.blocks.first[named], page.blocks.last[named], page.stats.length
    mass = probability * length
    mean = totals(mass, first, last) / np.maximum(totals(length, first, last), 1)
    boxes = (page.hints.flags[named] & _BOX_WORDS != 0) & (last - first <= _MOST_BLOCKS_A_BOX) & (mean < _SURE)
    boxes &= page.outline.tag[named] != CODE["p"]
    elements = named[(mean < _DOUBTFUL) | boxes]
    blocks = ((_filled_by(page, elements) & (probability < _DOUBTFUL)) | _filled_by(page, named[boxes])) & ~exempt
    likely = blocks & (probability > probability.max() / 3)
    if mass[likely].sum() > _MUCH_OF_THE_CONTENT * mass.sum():
        blocks &= ~likely
    return elements, blocks


def _captions(page: PageMeasures, minor: Flags, units: Units) -> Flags:
    """Those of pictures, which bring their own. That of a table, a listing or a quotation is text."""
    small = page.blocks.last - page.blocks.first <= _MOST_BLOCKS_A_CAPTION
    named = (minor & small & (page.hints.flags & BIT["caption"] != 0)).nonzero()[0]
    captions: Flags = _filled_by(page, named) & ~(units.inside | shifted(units.inside, 1) | shifted(units.inside, -1))
    return captions
