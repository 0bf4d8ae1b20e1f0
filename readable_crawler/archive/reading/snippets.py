"""The passage of an article that best shows why it matched a query."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import NamedTuple

from .terms import FOLDING, PAIRED, Phrase, Query

_LENGTH = 180
_LEAD_IN = 40
_MOST_MATCHES = 200  # for each phrase; a later passage would be no better
_LETTER = f"[^ {PAIRED}]"
_IS_PAIRED = re.compile(f"[{PAIRED}]")


class Piece(NamedTuple):
    text: str
    is_match: bool


@dataclass(frozen=True, slots=True)
class Snippet:
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return "".join(f"**{text}**" if is_match else text for text, is_match in self.pieces)


class _PhraseMatch(NamedTuple):
    start: int
    end: int
    phrase: Phrase


def make_snippet(text: str, query: Query) -> Snippet:
    """The first passage with the most of the query's phrases, or else the start of the text."""
    text = " ".join(text.split())
    matches = _matches(text, query)
    starts = [match.start for match in matches]

    def variety(first: int) -> int:
        return len({match.phrase for match in matches[first : bisect_left(starts, starts[first] + _LENGTH - _LEAD_IN)]})

    focus = starts[max(range(len(matches)), key=variety)] if matches else 0
    start = max(0, focus - _LEAD_IN)
    if start:
        start = text.find(" ", start, focus) + 1 or start
    end = start + _LENGTH
    if end < len(text):
        end = max(text.rfind(" ", end - _LEAD_IN, end), 0) or end

    pieces, at = [], start
    for left, right in _merged(text, [match for match in matches if start <= match.start < end]):
        pieces += [Piece(text[at:left], False), Piece(text[left:right], True)]
        at = right
    pieces.append(Piece(text[at:end] + "…" * (max(at, end) < len(text)), False))
    pieces[0] = Piece("…" * bool(start) + pieces[0].text, False)
    return Snippet(tuple(piece for piece in pieces if piece.text))


def _matches(text: str, query: Query) -> list[_PhraseMatch]:
    folded = text.translate(FOLDING)
    found = [
        (*match.span(), phrase)
        for phrase in query.phrases
        for match in islice(re.finditer(_pattern(phrase), folded), _MOST_MATCHES)
    ]
    if not text.isascii():  # folding may change lengths
        ends = list(accumulate(len(FOLDING[ord(character)]) for character in text))
        found = [
            (bisect_right(ends, start), max(bisect_right(ends, end), bisect_left(ends, end) + 1), phrase)
            for start, end, phrase in found
        ]
    return sorted((_PhraseMatch(*each) for each in found), key=lambda match: match.start)


def _pattern(phrase: Phrase) -> str:
    before = "" if _IS_PAIRED.match(phrase.words[0]) else f"(?<!{_LETTER})"
    after = "" if _IS_PAIRED.match(phrase.words[-1][-1]) else f"{_LETTER}*" if phrase.is_open else f"(?!{_LETTER})"
    return before + " *".join(map(re.escape, phrase.words)) + after


def _merged(text: str, matches: list[_PhraseMatch]) -> list[tuple[int, int]]:
    """Matches that overlap, or have only a space between them, are marked as one."""
    spans: list[tuple[int, int]] = []
    for start, end, _ in matches:
        if spans and not text[spans[-1][1] : start].strip():
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
