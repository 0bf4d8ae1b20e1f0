"""Find the *units*, which are kept whole or not at all: code, formulas, data tables, lists, quotations and <details>.

Code, formulas, embeds and data tables are also called *exhibits*. Menus and teasers are never marked up as those.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Ints, totals
from ..tags import CODE, tag_set
from .measures import PageMeasures

_LIST, _ITEM, _CELL = tag_set("ul ol dl"), tag_set("li dt dd"), tag_set("td th")
_ENCLOSURE = tag_set("blockquote details pre")
# With more blocks than these, the tags only lay a page out, as for a forum's posts.
_MOST_BLOCKS_AN_ITEM = 1.8
_MOST_BLOCKS_A_CELL = 1.5
_MOST_BLOCKS_ENCLOSED = 20
_LONGEST_MEAN_CELL = 100
_MOSTLY = 0.8
_RULED_OUT = 0.08


@dataclass(frozen=True, slots=True)
class Units:
    elements: Ints  # the outermost
    structures: Ints  # listings, formulas, embeds and the like
    protected: Flags  # for each element: it is part of a structure, a data table or a quotation, so no name removes it
    # For each block:
    inside: Flags
    is_exhibit: Flags
    home: Ints  # the container that it stands in, or that its whole unit does


def find_units(page: PageMeasures, structures: Ints) -> Units:
    outline, blocks = page.outline, page.blocks
    held = blocks.last - blocks.first
    exhibits = np.concatenate((structures, _data_tables(page)))
    is_unit = _ENCLOSURE[outline.tag] & (held <= _MOST_BLOCKS_ENCLOSED)
    is_unit |= _LIST[outline.tag] & (held <= _MOST_BLOCKS_AN_ITEM * outline.count_in(_ITEM[outline.tag]))
    # A formula in a sentence does not make an exhibit of the sentence.
    exhibit = blocks.share(outline.under(exhibits)) > _MOSTLY
    is_unit[exhibits] = True
    elements = outline.outermost(is_unit.nonzero()[0])
    inside, home = blocks.inside(elements), page.parent.copy()
    home[inside] = page.group[elements].repeat(held[elements])
    quotations = elements[outline.tag[elements] == CODE["blockquote"]]
    return Units(elements, structures, outline.below(np.concatenate((exhibits, quotations))), inside, exhibit, home)


def _data_tables(page: PageMeasures) -> Ints:
    outline, blocks = page.outline, page.blocks
    tables: Ints = (outline.tag == CODE["table"]).nonzero()[0]
    if not len(tables):
        return tables
    nested, rows, cells, headers = (
        totals(flags, tables + 1, outline.stop[tables])
        for flags in (
            outline.tag == CODE["table"],
            outline.tag == CODE["tr"],
            _CELL[outline.tag],
            outline.tag == CODE["th"],
        )
    )
    first, last = blocks.first[tables], blocks.last[tables]
    is_terse = totals(blocks.size, first, last) < _LONGEST_MEAN_CELL * cells
    plain = last - first <= np.where(is_terse, _MOST_BLOCKS_A_CELL, 1) * cells
    headed = (headers > 1) & (last - first <= 2 * _MOST_BLOCKS_A_CELL * cells)
    found: Ints = tables[(nested == 0) & (rows > 1) & (cells >= 1.5 * rows) & (plain | headed)]
    return found


def unit_means(page: PageMeasures, units: Units, probability: Floats, weights: Floats) -> Floats:
    """The probabilities, with each unit's mean for all of its blocks."""
    first, last = page.blocks.first[units.elements], page.blocks.last[units.elements]
    means = totals(probability * weights, first, last) / np.maximum(totals(weights, first, last), 1e-9)
    result = probability.copy()
    result[units.inside] = means.repeat(last - first)
    # A block with a very low probability is a form or a menu that the structure happens to hold.
    return np.where((probability < _RULED_OUT) & ~units.is_exhibit, probability, result)
