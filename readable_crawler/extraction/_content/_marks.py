"""Read each element's tag and attributes into one integer of flags."""

import re
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain, islice, pairwise, repeat
from operator import or_
from zlib import crc32

import numpy as np
from lxml.html import HtmlElement

from . import _names
from ._arrays import Flags, Ints
from ._outline import Outline
from ._tags import CODE, NAMES

GROUPS = [*_names.CLASS_WORDS, *_names.SEMANTICS, "hidden"]  # the model's features
BIT = {name: 1 << place for place, name in enumerate([*GROUPS, "unseen", "exact", "shown", "revealed"])}


def bits(names: str) -> int:
    return sum(BIT[name] for name in names.split())


CLUTTER = bits(_names.CLUTTER_GROUPS)

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LETTERS = re.compile("[a-z]+")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d]))", re.I)
_SHOWN_WHEN_WIDE = re.compile(r"(?:\w+:|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table|contents|visible)")
_RARE_ATTRIBUTES = frozenset({"id", "style", "role", "hidden", "aria-hidden", "itemprop", "data-testid"})
_LONGEST_CLASS = 400  # longer ones are cut, which bounds the caches
_MOST_ID_WORDS = 3  # an id of more words is made from a heading

_WORD_BITS = {word: BIT[group] for group, words in _names.CLASS_WORDS.items() for word in words.split()}
_STEM = re.compile("|".join(word[:-1] for word in _WORD_BITS if word.endswith("*")))
_BODY_PAIRS = {(first, second) for first in _names.BODY_FIRST.split() for second in _names.BODY_SECOND.split()}
_WHOLE_NAME_BITS = {
    **dict.fromkeys(_names.EXACT_NAMES.split(), BIT["exact"]),
    **dict.fromkeys(_names.HIDING_CLASSES.split(), BIT["hidden"]),
    **dict.fromkeys(_names.UNSEEN_CLASSES.split(), bits("hidden unseen")),
}


def _semantic_tables() -> tuple[Ints, dict[str, int]]:
    by_tag = np.zeros(len(NAMES), dtype=np.int64)
    by_role = dict.fromkeys(_names.EXACT_ROLES.split(), BIT["exact"])
    by_tag[[CODE[tag] for tag in _names.EXACT_TAGS.split()]] = BIT["exact"]
    for group, (tags, roles) in _names.SEMANTICS.items():
        by_tag[[CODE[tag] for tag in tags.split()]] |= BIT[group]
        by_role |= {role: by_role.get(role, 0) | BIT[group] for role in roles.split()}
    return by_tag, by_role


_TAG_BITS, _ROLE_BITS = _semantic_tables()


@dataclass(frozen=True, slots=True)
class Marks:
    flags: Ints  # for each element, a sum of `BIT`s
    look: Ints  # a hash of its first class, the same for elements that are styled alike

    def having(self, mask: int) -> Ints:
        return (self.flags & mask).nonzero()[0]


def read_marks(outline: Outline, wanted: Flags) -> Marks:
    """The marks of the wanted elements; the others have those of their tags alone."""
    numbers = wanted.nonzero()[0]
    elements = [outline.elements[number] for number in numbers.tolist()]
    classes = map(HtmlElement.get, elements, repeat(b"class"), repeat(""))
    read = np.fromiter(chain.from_iterable(map(_read_classes, classes)), np.int64, 2 * len(elements))
    flags, looks = read[::2], read[1::2]
    for place, names in enumerate(map(HtmlElement.keys, elements)):
        if not _RARE_ATTRIBUTES.isdisjoint(names) and (found := _read_others(elements[place], names)):
            flags[place] |= found
    marks = Marks(_TAG_BITS[outline.tag], np.zeros(len(wanted), dtype=np.int64))
    marks.flags[numbers] |= flags
    marks.look[numbers] = looks
    # The classes of these two describe the whole page.
    marks.flags[(outline.tag == CODE["body"]) | (outline.tag == CODE["html"])] = 0
    return marks


def _read_others(element: HtmlElement, names: list[str]) -> int:
    found = 0
    for name in _RARE_ATTRIBUTES.intersection(names):
        value = element.get(name, "")
        if name == "style":
            found |= BIT["hidden"] if _HIDING_STYLE.search(value) else 0
        elif name == "role":
            found |= _ROLE_BITS.get(value, 0)
        elif name == "hidden":
            found |= BIT["is_folded"] if value == "until-found" else BIT["hidden"]
        elif name == "aria-hidden":
            found |= BIT["hidden"] if value == "true" else 0
        else:
            named = _read_name(value[:_LONGEST_CLASS]) & ~BIT["hidden"]
            if named and name == "id" and _is_made_from_heading(element, value):
                named &= BIT["comment"] if value == "comments" else BIT["exact"] * (value.count("-") > 0)
            found |= named
    return found


def _is_made_from_heading(element: HtmlElement, name: str) -> bool:
    """Such an id, as `social-effects`, names a topic and says nothing of the element."""
    if element.tag in _HEADINGS or name.count("-") >= _MOST_ID_WORDS:
        return True
    heading = next(iter(element), None)
    if heading is None or heading.tag not in _HEADINGS:
        return False
    return _LETTERS.findall(name.lower()) == _LETTERS.findall("".join(islice(heading.itertext(), 4)).lower())


def _read_classes(classes: str) -> tuple[int, int]:
    return _read_short_classes(classes[:_LONGEST_CLASS]) if classes else (0, 0)


@lru_cache(maxsize=8192)
def _read_short_classes(classes: str) -> tuple[int, int]:
    names = classes.split()
    found = reduce(or_, map(_read_name, names), 0)
    if found & BIT["shown"] and not found & BIT["unseen"]:
        found &= ~BIT["hidden"]
    return found, crc32(names[0].rstrip("0123456789").encode()) if names else 0


@lru_cache(maxsize=16384)
def _read_name(name: str) -> int:
    if _SHOWN_WHEN_WIDE.match(name):
        return BIT["shown"]
    if name.startswith(_names.DESCRIPTIVE_PREFIXES) or ":" in name or "[" in name:
        return _WHOLE_NAME_BITS.get(name, 0)
    words = _WORD.findall(name)
    found = reduce(or_, map(_read_word, words), _WHOLE_NAME_BITS.get(name.lower(), 0))
    if found & BIT["article"] and not _BODY_PAIRS.isdisjoint(pairwise(map(str.lower, words[-2:]))):
        found |= BIT["body"]
    return found


@lru_cache(maxsize=16384)
def _read_word(word: str) -> int:
    word = word.lower()
    stem = _STEM.match(word)
    return _WORD_BITS.get(word, 0) | (_WORD_BITS[stem[0] + "*"] if stem else 0)
