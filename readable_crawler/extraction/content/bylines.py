"""Lines that give an article's author or date. They belong to the metadata, not to the text."""

import re

import numpy as np

from ..arrays import Flags, Floats
from ..tags import HEADING
from .hints import bits
from .measures import PageMeasures
from .text_stats import COLON, STOP
from .units import Units

_LONGEST = 100
_MOST_BLOCKS = 6
_MOSTLY = 0.6
_MOST_WORDS_BESIDE_DATE = 5
_DATE = re.compile(
    r"\b(?:19|20)\d\d ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?|\b\d\d?[/.]\d\d?[/.](?:19|20)\d\d"
    r"|\b\d\d?(?:\.|st|nd|rd|th)? [^\W\d]{3,10}\.?,? (?:19|20)\d\d"
    r"|\b[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?, (?:19|20)\d\d"
)
_BY_NAME = re.compile(
    r"(?:(?:Written |Posted )?[Bb]y|[Vv]on|Par|Por):? [A-Z][\w.'-]*(?: (?:and )?[A-Z][\w.'-]*){1,5}(?:$| ?[,|·•])"
)
_WORD = re.compile(r"[^\W\d]+")


def find_bylines(page: PageMeasures, probability: Floats, minor: Flags, units: Units) -> Flags:
    """Short lines that are named as such by an element among the `minor` ones, or that read so before any prose."""
    outline, blocks, stats = page.outline, page.blocks, page.stats
    short = (stats.length <= _LONGEST) & (stats.last_kind != STOP) & ~HEADING[page.tag]
    named = minor & (page.hints.flags & bits("author meta") != 0) & (blocks.last - blocks.first <= _MOST_BLOCKS)
    rare = np.bincount(page.path)[page.path] <= _MOST_BLOCKS
    found: Flags = short & rare & (blocks.share(outline.under(named.nonzero()[0])) > _MOSTLY)
    found &= ~units.is_exhibit  # `sourceCode` and `alert-info` name no byline

    opening = (probability > probability.max() / 10).nonzero()[0]
    opening = opening[opening >= page.headline[0]] if len(page.headline) else opening
    for block in opening[:_MOST_BLOCKS].tolist():
        if page.prose[block] and not short[block]:
            break
        if short[block] and not units.inside[block] and stats.last_kind[block] != COLON:
            found[block] |= _reads_as_byline(blocks.texts[block])
    return found


def _reads_as_byline(text: str) -> bool:
    rest, dates = _DATE.subn("", text)
    return bool(_BY_NAME.match(text)) or (dates == 1 and len(_WORD.findall(rest)) <= _MOST_WORDS_BESIDE_DATE)
