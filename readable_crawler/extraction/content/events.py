"""Decide which tags and runs of text to copy: those of the kept blocks, and the players and rules among them."""

from itertools import compress

import numpy as np

from ..arrays import Flags, Ints, running, totals
from ..outline import Outline
from ..tags import BREAKING, CODE, MEDIA, TEXTLESS
from .hidden import hidden_elements
from .hints import CLUTTER, bits
from .measures import PageMeasures
from .selection import BlockSelection
from .text_stats import SENTENCE_ENDS
from .vetoes import Reason

_UNWANTED_WRAPPERS = CLUTTER | bits("exact hidden")
_NEVER_WORDING = bits("is_dialog is_nav")
_NEAR_EVENTS = 20
_COMMAS = (",", "、", "，")


def events_of_selection(page: PageMeasures, selection: BlockSelection, structures: Ints) -> Flags:
    outline, blocks = page.outline, page.blocks
    kept = blocks.events(outline, selection.kept)
    # A unit's empty cells and rules belong to it.
    units = selection.units
    whole = units[totals(selection.kept, blocks.first[units], blocks.last[units]) > 0]
    kept |= outline.events_in(whole) & ~blocks.events(outline, ~selection.kept)
    # So does every cell of a table, or the cells after it would slide under the wrong headings.
    if len(tables := whole[outline.tag[whole] == CODE["table"]]):
        kept |= outline.events_in(tables) & ~blocks.events(outline, selection.reasons == Reason.TITLE)
    kept |= outline.events_in(_textless_content(page, selection, structures))
    named = selection.vetoed[Reason.EXACT_SELECTOR]
    is_wording = _within_sentences(page, named, kept) & (page.hints.flags[named] & _NEVER_WORDING == 0)
    removed = np.concatenate((selection.vetoed[Reason.HIDDEN], named[~is_wording]))
    return _without(page, kept, removed, structures)


def events_of_roots(page: PageMeasures, roots: Ints, structures: Ints) -> Flags:
    """All that is in elements which a user or a site extractor has named, but for its hidden parts and the title."""
    outline = page.outline
    kept = outline.events_in(roots)
    hidden = hidden_elements(page)
    hidden = hidden[outline.under(roots)[outline.parent[hidden]]]
    is_title = np.zeros(len(page.blocks), dtype=bool)
    is_title[page.headline] = True
    untitled = kept & ~page.blocks.events(outline, is_title)
    return _without(page, untitled if outline.size[untitled].any() else kept, hidden, structures)


def _without(page: PageMeasures, kept: Flags, removed: Ints, structures: Ints) -> Flags:
    """Take out the removed elements, scripts, controls and all pictures; but leave structures as they are."""
    outline, tag = page.outline, page.outline.tag
    useless = TEXTLESS[tag] & ~MEDIA[tag]
    useless[_checkboxes(outline)] = False
    # A button that is a block of its own was chosen, as the question of a folded answer is.
    buttons = (tag == CODE["button"]).nonzero()[0]
    own = totals(outline.size, outline.opens[buttons], outline.closes[buttons])
    block = (page.blocks.starts.searchsorted(outline.opens[buttons], "right") - 1).clip(0)
    kept &= ~outline.events_in(removed)
    inline = buttons[2 * own < np.append(page.blocks.size, 1)[block]]
    useless[inline[~_within_sentences(page, inline, kept)]] = True
    reached = totals(kept, outline.opens[structures], outline.closes[structures]) > 0
    kept = (kept & ~outline.events_in(useless.nonzero()[0])) | outline.events_in(structures[reached])
    # Once copied, a button is plain text, and would pass for code.
    in_code = outline.under((tag == CODE["pre"]).nonzero()[0])[buttons] if len(buttons) else buttons
    return kept & ~outline.events_in(buttons[in_code])


def _within_sentences(page: PageMeasures, elements: Ints, kept: Flags) -> Flags:
    """Which of these elements hold words of a kept sentence, such as a glossary term, and do not stand beside it."""
    outline, blocks = page.outline, page.blocks
    found = np.zeros(len(elements), dtype=bool)
    if not len(elements):
        return found
    shown = kept & ~outline.events_in(elements)

    def text(start: int, stop: int) -> str:
        return "".join(compress(outline.pieces[start:stop], shown[start:stop].tobytes())).strip()

    for place in (kept[outline.opens[elements]] & ~BREAKING[outline.tag[elements]]).nonzero()[0].tolist():
        start, stop = int(outline.opens[elements[place]]), int(outline.closes[elements[place]])
        block = int(blocks.starts.searchsorted(start, "right")) - 1
        if block < 0 or stop >= blocks.stops[block] or not any(map(str.isalpha, "".join(outline.pieces[start:stop]))):
            continue
        before = text(max(blocks.starts[block], start - _NEAR_EVENTS), start)
        after = text(stop, min(blocks.stops[block], stop + _NEAR_EVENTS))
        if not before or before[-1] in SENTENCE_ENDS:  # it could only be the start of a sentence
            found[place] = after.startswith(_COMMAS) or (after[:1].isalpha() and not after[0].isupper())
        else:
            found[place] = bool(after)
    return found


def _checkboxes(outline: Outline) -> list[int]:
    """Those of task lists."""
    inputs = (outline.tag == CODE["input"]).nonzero()[0]
    in_items = outline.under((outline.tag == CODE["li"]).nonzero()[0])[inputs] if len(inputs) else inputs
    return [number for number in inputs[in_items].tolist() if outline.elements[number].get("type") == "checkbox"]


def _textless_content(page: PageMeasures, selection: BlockSelection, structures: Ints) -> Ints:
    """Rules, players, embeds and formulas without text, where the text around them is kept."""
    outline, blocks, kept = page.outline, page.blocks, selection.kept
    wanted = MEDIA[outline.tag] | (outline.tag == CODE["hr"])
    wanted[structures] = True
    has_text = blocks.last > blocks.first
    found = outline.outermost((wanted & ~has_text).nonzero()[0])
    if not len(found) or not kept.any():
        return found[:0]
    # The nearest element with text must hold kept text, and at the edges it must hold little else.
    home = outline.nearest(has_text & BREAKING[outline.tag])[found]
    sums, place = running(kept), blocks.first[found]
    before, after = sums[place], sums[-1] - sums[place]
    between = (before > 0) & (after > 0)
    beside = np.append(kept, False)[place] | np.append(False, kept)[place]
    inside = totals(kept, blocks.first[home], blocks.last[home])
    at_edge = beside & (outline.tag[found] != CODE["hr"]) & (2 * inside >= blocks.last[home] - blocks.first[home])
    fits = (inside > 0) & ((between & beside) | at_edge)
    found, home = found[fits], home[fits]

    holds_found = np.zeros(len(outline.tag), dtype=bool)
    holds_found[found] = True
    wrappers = (outline.count_in(holds_found) > 0) & ~has_text
    unwanted = wrappers & (page.hints.even_without_text & _UNWANTED_WRAPPERS != 0)
    carried: Ints = found[~outline.under(unwanted.nonzero()[0])[found]]
    return carried
