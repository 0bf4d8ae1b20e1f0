"""Count the characters and words of every block at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Flags, Ints, Numbers, running
from ..length import text_length
from .blocks import SEPARATOR
from .phrases import PHRASES

# Kinds of character. Those up to IDEOGRAPH make words.
LOWER, UPPER, DIGIT, IDEOGRAPH, SPACE, STOP, COMMA, COLON, QUOTE, BRACKET, DASH, DIVIDER, ELLIPSIS, SIGN, OTHER = range(
    KINDS := 15
)
SENTENCE_ENDS = ".!?。！？।؟۔"
_CHARACTERS = {
    DIGIT: "0123456789０１２３４５６７８９",
    SPACE: " " + SEPARATOR,
    STOP: SENTENCE_ENDS,
    COMMA: ",;，、；،",
    COLON: ":：",
    QUOTE: "\"'‘’“”„«「」『』《》",
    BRACKET: "()[]（）【】",
    DASH: "-–—",
    DIVIDER: "|/·•»›>→｜",
    ELLIPSIS: "…",
    SIGN: "©@®",
}
_CASED_LETTERS_END = 0x530
_HASHED_LETTERS = 24
_OPENING_WORDS = 3
_BUCKETS = 1 << 16
_PAIRING = 1_000_003


@dataclass(frozen=True, slots=True)
class TextStats:
    # For each text:
    counts: Ints  # of each kind of character; one row a kind
    length: Ints  # by `text_length`
    first_kind: Ints
    last_kind: Ints
    word_edges: Ints  # its words begin here; one more entry closes the last
    # For each word:
    words: Ints  # a hash, the same in any letter case
    pairs: Ints  # a hash of it and the next word
    text: Ints  # which text it is in

    @property
    def word_count(self) -> Ints:
        return self.word_edges[1:] - self.word_edges[:-1]

    def total(self, values: Numbers) -> Numbers:
        """For each text, the sum of `values` over its words."""
        sums = running(values)[self.word_edges]
        result: Numbers = sums[1:] - sums[:-1]
        return result

    def share_among(self, hashes: Ints, others: Ints) -> Numbers:
        """For each text, the share of its `words` or `pairs` that are among `others`."""
        seen: Flags = np.zeros(_BUCKETS, dtype=bool)
        seen[bucket(others)] = True
        return self.total(seen[bucket(hashes)]) / np.maximum(self.word_count, 1)

    def phrase_counts(self) -> tuple[Ints, Ints]:
        """How many phrases of each group each text has, and has in its first few words; one row a group."""
        known, groups, candidate = _phrase_table()
        hashes = np.concatenate((self.words, self.pairs))
        maybe = candidate[bucket(hashes)].nonzero()[0]
        places = known.searchsorted(hashes[maybe]) % len(known)
        hit = known[places] == hashes[maybe]
        word = maybe[hit] % max(len(self.words), 1)
        text, shape = self.text[word], (len(PHRASES), len(self.length))
        cells = groups[places[hit]] * shape[1] + text
        early = cells[word - self.word_edges[text] < _OPENING_WORDS]
        anywhere, opening = (np.bincount(each, minlength=shape[0] * shape[1]).reshape(shape) for each in (cells, early))
        return anywhere, opening


def bucket(hashes: Ints) -> Ints:
    return (hashes >> 20) & (_BUCKETS - 1)


def text_stats(texts: Sequence[str]) -> TextStats:
    kind_of, lower_case, multipliers = _tables()
    joined = SEPARATOR.join(["", *texts, ""])
    codes = np.frombuffer(joined.encode("utf-16-le", "replace"), dtype=np.uint16)
    edges = (codes == 0).nonzero()[0]
    sizes = edges[1:] - edges[:-1]
    kinds = kind_of.take(codes)
    count = len(texts)
    cells = np.arange(0, count * KINDS, KINDS).repeat(sizes) + kinds[:-1]
    counts = np.bincount(cells, minlength=count * KINDS).reshape(count, KINDS).T

    letter, alone = kinds <= IDEOGRAPH, kinds == IDEOGRAPH
    joins = letter & ~alone
    starts = (letter[1:] & ~(joins[1:] & joins[:-1])).nonzero()[0] + 1
    spans = np.append(starts[1:], len(codes)) - starts
    skipped = int(starts[0]) if len(starts) else len(codes)
    places = np.arange(skipped, len(codes)) - starts.repeat(spans)
    terms = lower_case.take(codes[skipped:]) * multipliers.take(places, mode="clip")
    words = np.add.reduceat(terms, starts - skipped) if len(starts) else starts
    word_edges = starts.searchsorted(edges)
    pairs = words * _PAIRING
    pairs[:-1] += words[1:]
    return TextStats(
        counts=counts,
        length=np.fromiter(map(text_length, texts), np.int64, count),
        first_kind=kinds[edges[:-1] + 1].astype(np.int64),
        last_kind=kinds[edges[1:] - 1].astype(np.int64),
        word_edges=word_edges,
        words=words,
        pairs=pairs,
        text=np.arange(count).repeat(word_edges[1:] - word_edges[:-1]),
    )


@cache
def _tables() -> tuple[Numbers, Numbers, Ints]:
    """Each character's kind, and its lower case if it is part of words; a multiplier for each place in a word."""
    kind_of = np.full(1 << 16, LOWER, dtype=np.uint8)
    lower_case = np.arange(1 << 16, dtype=np.uint16)
    for start, stop in ((0x2000, 0x3040), (0xD800, 0xF900), (0xFE00, 0xFF21)):
        kind_of[start:stop] = OTHER
    kind_of[0x3040:0xA000] = IDEOGRAPH
    for code in range(_CASED_LETTERS_END):
        character = chr(code)
        kind_of[code] = UPPER if character.isupper() else LOWER if character.isalpha() else OTHER
        lower_case[code] = ord(character.lower()[0])
    for kind, characters in _CHARACTERS.items():
        kind_of[[ord(character) for character in characters]] = kind
    lower_case[kind_of > IDEOGRAPH] = 0
    multipliers = [pow(0x9E3779B97F4A7C15, (place + 1) ** 2, 1 << 63) for place in range(_HASHED_LETTERS)]
    return kind_of, lower_case, np.array([*multipliers, 0], dtype=np.int64)


@cache
def _phrase_table() -> tuple[Ints, Ints, Flags]:
    """The phrases' hashes in order, the group of each, and which buckets hold any."""
    listed = [(phrase.strip(), group) for group, each in enumerate(PHRASES.values()) for phrase in each.split(",")]
    stats = text_stats([phrase for phrase, _ in listed])
    firsts = stats.word_edges[:-1]
    hashes = np.where(stats.word_count > 1, stats.pairs[firsts], stats.words[firsts])
    order = hashes.argsort(kind="stable")
    candidate = np.zeros(_BUCKETS, dtype=bool)
    candidate[bucket(hashes)] = True
    return hashes[order], np.array([group for _, group in listed])[order], candidate
