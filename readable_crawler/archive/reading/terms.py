"""Turn text into search terms, the same way for articles and for queries.

Case and accents are folded away. Scripts without spaces are indexed as overlapping pairs of characters, so that any
word of two or more characters is a phrase of pairs.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from ...extraction.text import UNSPACED_CHARACTERS

# Korean has spaces, but joins particles to its words.
PAIRED = f"{UNSPACED_CHARACTERS}\uac00-\ud7a3"
_PAIRED_RUN = re.compile(f"[{PAIRED}]+")
# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and variation selectors. Other marks are letters.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "\u0640": ""})
_QUOTES = '"“”„«»「」『』＂'
_PHRASE_OR_WORD = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|([^\\s{_QUOTES}]+)")


class _FoldingTable(dict[int, str]):
    """For `str.translate`. It is filled as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category[0] in "LMN":
            bare = _ACCENT.sub("", unicodedata.normalize("NFKD", character).casefold()).translate(_UNDECOMPOSED)
            letters = unicodedata.normalize("NFC", bare)
            self[code] = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
        else:
            self[code] = "" if character in "\xad\u200d\u2060" else " "  # these three stand inside words
        return self[code]


FOLDING = _FoldingTable()


def fold(text: str) -> str:
    """Lower case without accents, and with a space for each character that is no part of a word."""
    # Compatibility forms are composed first, for the voicing marks of half-width katakana.
    return unicodedata.normalize("NFKC", text.replace("™", " ")).translate(FOLDING)


def index_terms(text: str) -> str:
    return _in_pairs(fold(text))


def _in_pairs(folded: str) -> str:
    """Each run ends with its last character alone, so that every character begins a term."""
    if folded.isascii():
        return folded
    return _PAIRED_RUN.sub(lambda run: f" {' '.join(run[0][at : at + 2] for at in range(len(run[0])))} ", folded)


@dataclass(frozen=True, slots=True)
class Phrase:
    words: tuple[str, ...]  # folded
    is_open: bool  # its last word may go on

    @property
    def expression(self) -> str:
        terms = _in_pairs(" ".join(self.words)).split()
        # In an article, the run that the phrase ends with may go on.
        is_prefix = self.is_open or bool(_PAIRED_RUN.match(terms[-1]))
        if _PAIRED_RUN.fullmatch(self.words[-1][-2:]) and len(self.words[-1]) > 1:
            terms, is_prefix = terms[:-1], False
        return f'"{" ".join(terms)}"{"*" if is_prefix else ""}'


@dataclass(frozen=True, slots=True)
class Query:
    """An article matches if it has every phrase. No input is an operator, and none is an error."""

    phrases: tuple[Phrase, ...]

    @classmethod
    def parse(cls, written: str, *, unfinished: bool = False) -> Self:
        """With `unfinished`, the user is still typing the last word."""
        phrases = []
        for found in _PHRASE_OR_WORD.finditer(written):
            if words := tuple(fold(found[1] or found[2] or "").split()):
                is_open = unfinished and found.end(2) == len(written) and len(words[-1]) > 1
                phrases.append(Phrase(words, is_open))
        return cls(tuple(dict.fromkeys(phrases)))

    @property
    def expression(self) -> str:
        """In FTS5's syntax. The empty phrase matches nothing."""
        return " ".join(phrase.expression for phrase in self.phrases) or '""'
