"""Read from an element's tag, classes and id which part of a post it is."""

from enum import IntEnum, auto

import numpy as np

from ..arrays import Ints
from ..class_words import LONGEST_ATTRIBUTE, name_words
from ..memo import Memo
from ..outline import Outline
from . import words


class Part(IntEnum):
    """What an element's names say that it is. All but the first two are keys of `words.CLASS_WORDS`."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return 1 << count  # as in an `IntFlag`, whose operators are many times slower

    POST = auto()
    BODY = auto()
    USERNAME = auto()
    SPEAKER = auto()
    NOT_A_NAME = auto()
    SIGNATURE = auto()
    CARD = auto()
    DETAILS = auto()
    CONTROL = auto()
    QUOTE = auto()
    ATTACHMENT = auto()
    COMMENT = auto()
    REPLY = auto()
    THREAD = auto()
    ASIDE = auto()


AROUND_BODY = Part.USERNAME | Part.SPEAKER | Part.CARD | Part.DETAILS | Part.CONTROL
_BY_WORD = {word: Part[name.upper()] for name, each in words.CLASS_WORDS.items() for word in each.split()}
_BY_NOUN = dict.fromkeys(words.POST_NOUNS.split(), Part.POST) | dict.fromkeys(words.BODY_NOUNS.split(), Part.BODY)
_BY_TAG = {
    "article": Part.POST,
    "cite": Part.SPEAKER,
    "address": Part.SPEAKER,
    "header": Part.DETAILS,
    "footer": Part.DETAILS,
    "nav": Part.CONTROL,
    "button": Part.CONTROL,
    "label": Part.CONTROL,
    "dialog": Part.ASIDE,
}


def _parts_named(names: str) -> int:
    found = 0
    for name in names[:LONGEST_ATTRIBUTE].split():
        if its_words := name_words(name):
            found |= _BY_NOUN.get(its_words[-1], 0)
            for word in its_words:
                found |= _BY_WORD.get(word, 0)
    # A post's other classes give its state, as in `comment comment-author-ann`.
    return found & ~AROUND_BODY if found & (Part.POST | Part.BODY) else found


PARTS_NAMED = Memo(_parts_named)


def read_parts(outline: Outline) -> Ints:
    """For each element, a sum of `Part`s."""
    parts = np.fromiter(map(PARTS_NAMED.__getitem__, outline.classes), np.int64, len(outline.classes))
    for name in ("id", "itemprop", "data-testid"):
        for number, value in outline.by_attribute[name].items():
            parts[number] |= PARTS_NAMED[value]
    for number in outline.places("div"):
        if role := outline.elements[number].get("data-role"):
            parts[number] |= PARTS_NAMED[role] & Part.SIGNATURE
    for tag, part in _BY_TAG.items():
        parts[outline.of_tag(tag)] |= part
    parts[outline.of_tag("html", "body")] = 0  # their classes describe the page
    return parts
