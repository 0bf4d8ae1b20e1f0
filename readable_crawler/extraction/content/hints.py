"""Turn each element's tag, classes and other attributes into bit flags that hint at its role on the page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, islice, pairwise

import numpy as np
from lxml.html import HtmlElement

from ..arrays import Flags, Ints
from ..class_words import LONGEST_ATTRIBUTE, name_words
from ..memo import Memo
from ..outline import Outline
from ..standardize.roles import has_role
from ..tags import CODE, NAMES
from ..visibility import Hidden, find_hidden
from . import hint_words

GROUPS = [*hint_words.CLASS_WORDS, *hint_words.SEMANTICS, "hidden", "aria_hidden", "transparent"]  # model features
BIT = {name: 1 << place for place, name in enumerate([*GROUPS, "unseen", "exact", "revealed", "structure"])}


def bits(names: str) -> int:
    return sum(BIT[name] for name in names.split())


CLUTTER = bits(hint_words.CLUTTER_GROUPS)

_LETTERS = re.compile("[a-z]+")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_NEW_VALUE = "\x00"  # parsing leaves none in a page
_MOST_ID_WORDS = 3  # an id of more words is made from a heading

_WORD_BITS = {word: BIT[group] for group, words in hint_words.CLASS_WORDS.items() for word in words.split()}
_STEM = re.compile("|".join(word[:-1] for word in _WORD_BITS if word.endswith("*")))
_BODY_PAIRS = {(first, second) for first in hint_words.BODY_FIRST.split() for second in hint_words.BODY_SECOND.split()}
_MORE_OF = frozenset(hint_words.MORE_OF.split())
_EXACT_NAMES = frozenset(hint_words.EXACT_NAMES.split())
# Off-screen elements are often slides, so `standardize` removes only those that are a few words of a sentence.
_HIDING_BITS = {
    Hidden.SCREEN_READER_ONLY: bits("hidden unseen"),
    Hidden.NOT_DISPLAYED: BIT["hidden"],
    Hidden.TRANSPARENT: bits("hidden transparent"),
    Hidden.OFF_SCREEN: 0,
    Hidden.ARIA_HIDDEN: bits("hidden aria_hidden"),
}


def _semantic_tables() -> tuple[Ints, dict[str, int]]:
    by_tag = np.zeros(len(NAMES), dtype=np.int64)
    by_role = dict.fromkeys(hint_words.EXACT_ROLES.split(), BIT["exact"])
    by_tag[[CODE[tag] for tag in hint_words.EXACT_TAGS.split()]] = BIT["exact"]
    for group, (tags, roles) in hint_words.SEMANTICS.items():
        by_tag[[CODE[tag] for tag in tags.split()]] |= BIT[group]
        by_role |= {role: by_role.get(role, 0) | BIT[group] for role in roles.split()}
    return by_tag, by_role


_TAG_BITS, _ROLE_BITS = _semantic_tables()


@dataclass(frozen=True, slots=True)
class Hints:
    # For each element:
    flags: Ints  # a sum of `BIT`s; without text, those of its tag alone
    even_without_text: Ints
    first_class: Ints  # a number for its first class, the same for elements that are styled alike
    named_as_structure: Ints  # the elements with a class that `find_structures` knows

    def having(self, mask: int) -> Ints:
        return (self.flags & mask).nonzero()[0]


def read_hints(outline: Outline, has_text: Flags) -> Hints:
    first_with: dict[str, int] = {}
    alike = np.fromiter(map(first_with.setdefault, outline.classes, count()), np.int64, len(has_text))
    distinct = np.zeros(len(has_text), dtype=np.int64)
    distinct[list(first_with.values())] = np.arange(len(first_with))
    flags, first_classes = (each[distinct[alike]] for each in _read_classes(first_with))
    for name, memo in _OTHER_ATTRIBUTES.items():
        for number, value in outline.by_attribute[name].items():
            if found := memo[value]:
                if name == "id" and _is_made_from_heading(outline.elements[number], value):
                    found &= BIT["comment"] if value == "comments" else BIT["exact"] * ("-" in value)
                flags[number] |= found
    for number, reason in find_hidden(outline):
        flags[number] |= _HIDING_BITS[reason] | BIT["is_dialog"] * (outline.tag[number] == CODE["dialog"])
    named_as_structure = (flags & BIT["structure"]).nonzero()[0]
    flags &= ~BIT["structure"]
    by_tag = _TAG_BITS[outline.tag]
    with_text, of_any = by_tag | flags * has_text, by_tag | flags
    whole_page = outline.of_tag("html", "body")  # their classes describe the page, and not them
    with_text[whole_page] = of_any[whole_page] = 0
    return Hints(with_text, of_any, first_classes * has_text, named_as_structure)


def _read_classes(values: Iterable[str]) -> tuple[Ints, Ints]:
    """For each value of a class attribute, its flags and a number for its first class."""
    names = (
        f"{_NEW_VALUE} {f' {_NEW_VALUE} '.join([value[:LONGEST_ATTRIBUTE] for value in values])} {_NEW_VALUE}".split()
    )
    each = np.fromiter(map(_NAMES.__getitem__, names), np.int64, len(names))
    starts = (each < 0).nonzero()[0]
    each[starts] = 0
    flags = np.bitwise_or.reduceat(each, starts[:-1])
    seen = {_NEW_VALUE: 0, "": 0}  # no name, or only digits
    firsts = [names[start + 1].rstrip("0123456789") for start in starts[:-1].tolist()]
    return flags, np.fromiter(map(seen.setdefault, firsts, count(1)), np.int64, len(firsts))


def _is_made_from_heading(element: HtmlElement, name: str) -> bool:
    """Such an id, as `social-effects`, names a topic and says nothing of the element."""
    if element.tag in _HEADINGS or name.count("-") >= _MOST_ID_WORDS:
        return True
    heading = next(iter(element), None)
    if heading is None or heading.tag not in _HEADINGS:
        return False
    return _LETTERS.findall(name.lower()) == _LETTERS.findall("".join(islice(heading.itertext(), 4)).lower())


def _read_class(name: str) -> int:
    return -1 if name == _NEW_VALUE else _read_name(name) | (BIT["structure"] if has_role(name) else 0)


def _read_name(name: str) -> int:
    words = name_words(name)
    found = BIT["exact"] if name.lower() in _EXACT_NAMES else 0
    for word in words:
        found |= _WORDS[word]
    if found & BIT["article"] and not _BODY_PAIRS.isdisjoint(pairwise(words[-2:])):
        found |= BIT["body"]
    if "more" in words and not _MORE_OF.isdisjoint(words):
        found |= BIT["related"]
    if "sub" in words and found & BIT["title"]:
        found |= BIT["lead"]
    return found


def _read_word(word: str) -> int:
    stem = _STEM.match(word)
    return _WORD_BITS.get(word, 0) | (_WORD_BITS[stem[0] + "*"] if stem else 0)


def _read_identifier(value: str) -> int:
    return _read_name(value[:LONGEST_ATTRIBUTE])


_NAMES, _WORDS = Memo(_read_class), Memo(_read_word)
_OTHER_ATTRIBUTES = {
    **dict.fromkeys(("id", "itemprop", "data-testid"), Memo(_read_identifier)),
    "role": Memo(lambda role: _ROLE_BITS.get(role, 0)),
    "hidden": Memo(lambda value: BIT["is_folded"] if value == "until-found" else 0),
}
