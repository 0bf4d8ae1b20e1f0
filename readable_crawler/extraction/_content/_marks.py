"""Read each element's tag and attributes into one integer of flags."""

import re
from dataclasses import dataclass
from itertools import chain, compress, islice, pairwise
from zlib import crc32

import numpy as np
from lxml.html import HtmlElement

from .._arrays import Flags, Ints
from .._memo import Memo
from .._outline import Outline
from .._tags import CODE, NAMES
from . import _names

GROUPS = [*_names.CLASS_WORDS, *_names.SEMANTICS, "hidden"]  # the model's features
BIT = {name: 1 << place for place, name in enumerate([*GROUPS, "unseen", "exact", "shown", "revealed"])}


def bits(names: str) -> int:
    return sum(BIT[name] for name in names.split())


CLUTTER = bits(_names.CLUTTER_GROUPS)

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LETTERS = re.compile("[a-z]+")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d]))")
_SHOWN_WHEN_WIDE = re.compile(r"(?:\w+:|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table|contents|visible)")
_LONGEST_CLASS = 400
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
    numbers, is_wanted = wanted.nonzero()[0], wanted.tobytes()
    classes = list(compress(outline.classes, is_wanted))
    first_with: dict[str, int] = {}
    alike = np.fromiter(map(first_with.setdefault, classes, numbers.tolist()), np.int64, len(numbers))
    read = np.zeros((len(wanted), 2), dtype=np.int64)
    flat = np.fromiter(chain.from_iterable(map(_CLASSES.__getitem__, first_with)), np.int64, 2 * len(first_with))
    read[list(first_with.values())] = flat.reshape(-1, 2)
    marks = Marks(_TAG_BITS[outline.tag], np.zeros(len(wanted), dtype=np.int64))
    marks.flags[numbers] |= read[:, 0][alike]
    marks.look[numbers] = read[:, 1][alike]
    for name, memo in _OTHER_ATTRIBUTES.items():
        for number, value in outline.by_attribute[name].items():
            if is_wanted[number] and (found := memo[value]):
                if name == "id" and _is_made_from_heading(outline.elements[number], value):
                    found &= BIT["comment"] if value == "comments" else BIT["exact"] * ("-" in value)
                marks.flags[number] |= found
    marks.flags[outline.places("html", "body")] = 0  # their classes describe the whole page
    return marks


def _is_made_from_heading(element: HtmlElement, name: str) -> bool:
    """Such an id, as `social-effects`, names a topic and says nothing of the element."""
    if element.tag in _HEADINGS or name.count("-") >= _MOST_ID_WORDS:
        return True
    heading = next(iter(element), None)
    if heading is None or heading.tag not in _HEADINGS:
        return False
    return _LETTERS.findall(name.lower()) == _LETTERS.findall("".join(islice(heading.itertext(), 4)).lower())


def _read_classes(classes: str) -> tuple[int, int]:
    names = classes[:_LONGEST_CLASS].split()
    found = 0
    for name in names:
        found |= _NAMES[name]
    if found & BIT["shown"] and not found & BIT["unseen"]:
        found &= ~BIT["hidden"]
    return found, crc32(names[0].rstrip("0123456789").encode()) if names else 0


def _read_name(name: str) -> int:
    if (":" in name or "d-" in name) and _SHOWN_WHEN_WIDE.match(name):
        return BIT["shown"]
    if name.startswith(_names.DESCRIPTIVE_PREFIXES) or ":" in name or "[" in name:
        return _WHOLE_NAME_BITS.get(name, 0)
    words = _WORD.findall(name)
    found = _WHOLE_NAME_BITS.get(name.lower(), 0)
    for word in words:
        found |= _WORDS[word]
    if found & BIT["article"] and not _BODY_PAIRS.isdisjoint(pairwise(map(str.lower, words[-2:]))):
        found |= BIT["body"]
    return found


def _read_word(word: str) -> int:
    word = word.lower()
    stem = _STEM.match(word)
    return _WORD_BITS.get(word, 0) | (_WORD_BITS[stem[0] + "*"] if stem else 0)


def _read_identifier(value: str) -> int:
    return _read_name(value[:_LONGEST_CLASS]) & ~BIT["hidden"]


def _read_style(style: str) -> int:
    style = style.lower()
    may_hide = "none" in style or "hidden" in style or "opacity" in style
    return BIT["hidden"] if may_hide and _HIDING_STYLE.search(style) else 0


_CLASSES, _NAMES, _WORDS = Memo(_read_classes), Memo(_read_name), Memo(_read_word)
_OTHER_ATTRIBUTES = {
    **dict.fromkeys(("id", "itemprop", "data-testid"), Memo(_read_identifier)),
    "style": Memo(_read_style),
    "role": Memo(lambda role: _ROLE_BITS.get(role, 0)),
    "hidden": Memo(lambda value: BIT["is_folded"] if value == "until-found" else BIT["hidden"]),
    "aria-hidden": Memo(lambda value: BIT["hidden"] if value == "true" else 0),
}
