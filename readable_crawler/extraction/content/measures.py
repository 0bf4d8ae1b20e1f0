"""Measurements of a page that are taken once and shared by the model's features and the rules."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..document import Document
from ..findings import Declared
from ..outline import Outline
from ..tags import CODE, HEADING
from .blocks import Blocks, cut_blocks
from .hints import Hints, read_hints
from .links import Links, read_links
from .text_stats import COMMA, STOP, TextStats, text_stats

_SHORTEST_PROSE = 60
_MOST_TITLE_BLOCKS = 3
_TITLE_LIKENESS = 0.6
_MIXER = 0x2545F4914F6CDD1D


@dataclass(frozen=True, slots=True)
class PageMeasures:
    outline: Outline
    blocks: Blocks
    hints: Hints
    stats: TextStats
    links: Links
    # For each element:
    group: Ints  # the nearest ancestor with more blocks than it has: its parent, skipping wrappers
    # For each block:
    tag: Ints  # its holder's
    parent: Ints  # the nearest element that holds it and other blocks
    prose: Floats  # its length outside links, if it reads as sentences
    phrases: Ints  # one row for each group of `PHRASES`
    opening: Ints  # the same, for its first few words
    path: Ints  # the same number for blocks under the same tags and classes
    tag_path: Ints  # the same for tags alone
    original: Ints  # the first block with the same text
    title_likeness: Floats
    headline: Ints  # the blocks of the visible title, if there is one


def measure_page(document: Document, declared: Declared) -> PageMeasures:
    outline = document.outline
    blocks = cut_blocks(outline)
    hints = read_hints(outline, blocks.has_text)
    stats = text_stats(blocks.texts)
    links = read_links(outline, blocks, document.url or declared.metadata.canonical_url)
    punctuated = stats.counts[STOP] + stats.counts[COMMA] > 0
    held = blocks.last - blocks.first
    group = outline.parent[outline.nearest(held[outline.parent] > held)]
    seen: dict[str, int] = {}
    phrases, opening = stats.phrase_counts()
    likeness = _likeness(stats, declared.title)
    return PageMeasures(
        outline=outline,
        blocks=blocks,
        hints=hints,
        stats=stats,
        group=group,
        parent=np.where(held[blocks.holder] > 1, blocks.holder, group[blocks.holder]),
        tag=outline.tag[blocks.holder],
        links=links,
        prose=stats.length * (1 - links.share) * (punctuated & (stats.length > _SHORTEST_PROSE)),
        phrases=phrases,
        opening=opening,
        path=_paths(outline, blocks, outline.tag + hints.first_class * len(CODE)),
        tag_path=_paths(outline, blocks, outline.tag),
        original=np.fromiter(map(seen.setdefault, blocks.texts, range(len(blocks))), np.int64, len(blocks)),
        title_likeness=likeness,
        headline=_headline(outline, blocks, declared, likeness * (1 - links.share / 4)),
    )


def _paths(outline: Outline, blocks: Blocks, names: Ints) -> Ints:
    mixed = (names * 4096 + outline.depth + 1) * _MIXER
    mixed ^= mixed >> 29
    steps = np.empty(len(outline.size), dtype=np.int64)
    steps[outline.opens], steps[outline.closes] = mixed, -mixed
    hashes = steps.cumsum()[outline.opens[blocks.holder]]
    return np.sort(hashes).searchsorted(hashes)


def _likeness(stats: TextStats, title: str | None) -> Floats:
    """How nearly each block is the title, by the words that they share."""
    words = text_stats([title or ""]).words
    shared = stats.share_among(stats.words, words) * stats.word_count
    likeness: Floats = np.minimum(shared, len(words)) / np.maximum(stats.word_count, max(len(words), 1))
    return likeness


def _headline(outline: Outline, blocks: Blocks, declared: Declared, likeness: Floats) -> Ints:
    if declared.title_element is not None:
        found = blocks.inside(outline.number([declared.title_element])).nonzero()[0]
        if 0 < len(found) <= _MOST_TITLE_BLOCKS:
            return found
    tags = outline.tag[blocks.holder]
    ranks = (likeness >= _TITLE_LIKENESS) * (likeness + HEADING[tags] / 2 + (tags == CODE["h1"]) / 2)
    return np.array([ranks.argmax()] if ranks.any() else [], dtype=np.int64)
