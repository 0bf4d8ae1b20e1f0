"""Decide which hidden elements are content all the same: in plain sight, folded, or waiting for a script."""

import re
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints, running, totals
from ..tags import BREAKING, HEADING, tag_set
from .hints import BIT, CLUTTER, bits
from .measures import PageMeasures
from .text_stats import STOP

_NEVER_THE_BODY = CLUTTER | bits("unseen exact is_footer is_aside legal")
_ARIA_HIDDEN_CLUTTER = bits("aria_hidden exact consent overlay is_dialog menu is_nav share advert")
_TEXT_TAGS = HEADING | tag_set("p li dd dt td th")
_CONTROL_OR_HEADING = HEADING | tag_set("button summary")
_LETTER = re.compile(r"\w")
_LIKELY = 0.5
_MUCH_TEXT = 1200
_BODY_SHARE = 0.6  # of the page's prose
_LONGEST_LEAD = 250  # more visible prose than this after the title is the article itself


def hidden_elements(page: PageMeasures) -> Ints:
    return page.hints.having(BIT["hidden"])


def content_by_markup(page: PageMeasures, structures: Ints) -> Ints:
    """Elements that are marked as hidden but are content: a whole body, a folded answer, a part of a formula."""
    outline, blocks, flags = page.outline, page.blocks, page.hints.flags
    hidden = hidden_elements(page)
    if not len(hidden):
        return hidden
    harmless = flags[hidden] & _NEVER_THE_BODY == 0
    folded = (flags[hidden] | flags[outline.parent[hidden]]) & bits("fold is_folded footnote") != 0

    prose = page.prose * ~blocks.inside(page.hints.having(bits("is_footer consent is_dialog")))
    held = totals(prose, blocks.first[hidden], blocks.last[hidden])
    visible = running(prose * ~blocks.inside(hidden))
    title = page.headline[0] if len(page.headline) else 0
    lead = visible[blocks.first[hidden]] - visible[title]
    whole_body = (held > _BODY_SHARE * prose.sum()) & (lead < _LONGEST_LEAD) & (blocks.last[hidden] > title)
    whole_page = blocks.last[hidden] - blocks.first[hidden] > 0.9 * len(blocks)
    is_content = (harmless & (folded | whole_body)) | whole_page | outline.below(structures)[hidden]
    undecided = (~is_content & (flags[hidden] & _ARIA_HIDDEN_CLUTTER == BIT["aria_hidden"])).nonzero()[0]
    is_content[undecided] = _has_own_words(page, hidden[undecided])
    waiting: Ints = hidden[is_content]
    return waiting


def _has_own_words(page: PageMeasures, elements: Ints) -> list[bool]:
    """Which `aria-hidden` elements are text in plain sight, and not an icon, a decoration or a second copy."""
    outline, blocks = page.outline, page.blocks
    if not len(elements):
        return []
    is_new = page.original == np.arange(len(blocks))
    is_text = (page.prose > 0) | (page.stats.last_kind == STOP) | _TEXT_TAGS[page.tag]
    texts = totals(is_text & is_new, blocks.first[elements], blocks.last[elements])

    def is_wording(number: int) -> bool:
        if "icon" in outline.classes[number].lower():
            return False
        if _LETTER.search("".join(outline.pieces[outline.opens[number] : outline.closes[number]])):
            return True
        return not (page.links.inside[number] or _CONTROL_OR_HEADING[outline.tag[outline.parent[number]]])

    return [
        bool(count) if BREAKING[outline.tag[number]] else is_wording(number)
        for number, count in zip(elements.tolist(), texts.tolist(), strict=True)
    ]


def content_by_probability(page: PageMeasures, probability: Floats) -> Ints:
    """Hidden elements that the model takes for content, if there is much of it: the rest of a text, or its tabs."""
    hidden = hidden_elements(page)
    # "paywall" names the rest of a body as often as it names an offer.
    hidden = hidden[page.hints.flags[hidden] & _NEVER_THE_BODY & ~BIT["subscribe"] == 0]
    first, last, length = page.blocks.first[hidden], page.blocks.last[hidden], page.stats.length
    new = page.original == np.arange(len(length))
    likely: Ints = hidden[totals(probability * length * new, first, last) > _LIKELY * totals(length, first, last)]
    return likely if length[page.blocks.inside(likely)].sum() >= _MUCH_TEXT else likely[:0]


def shown(page: PageMeasures, elements: Ints) -> PageMeasures:
    """The page as if these hidden elements were not hidden."""
    if not len(elements):
        return page
    flags = page.hints.flags.copy()
    flags[elements] ^= bits("hidden revealed")
    return replace(page, hints=replace(page.hints, flags=flags))
