"""Read what an element's tag and names say about it into one integer of flags."""

import re

from lxml.html import HtmlElement

from ..memo import Memo
from ..patterns import lazy_pattern
from . import names

BIT = {name: 1 << place for place, name in enumerate([*names.CLASS_WORDS, "hidden", "unseen"])}
ICON, EMOJI, FORMULA, GALLERY = BIT["icon"], BIT["emoji"], BIT["formula"], BIT["gallery"]
DOUBTFUL, CLONE, LEAD, STAND_IN = BIT["doubtful"], BIT["clone"], BIT["lead"], BIT["stand_in"]
CAPTION, CREDIT, CONTROL, HIDDEN, UNSEEN = BIT["caption"], BIT["credit"], BIT["control"], BIT["hidden"], BIT["unseen"]
SUSPECT, COMMENT = BIT["suspect"], BIT["comment"]
CLUTTER_KINDS = ("advertisement", "avatar", "logo", "teaser", "furniture", "comment")
CLUTTER = sum(BIT[kind] for kind in CLUTTER_KINDS)

_LONGEST_NAME = 400
_MOST_ID_WORDS = 3  # an id of more words is made from a heading
_TELLING_ATTRIBUTES = frozenset({"class", "id", "role", "style", "hidden", "itemprop", "data-testid", "data-component"})
_DENIALS = frozenset({"no", "has", "with", "without"})
_WORD = lazy_pattern(r"(?<!\d)(?:[A-Z]?[a-z]++|[A-Z]++(?![a-z]))(?!\d+[A-Za-z])")  # not the letters of a hash
_HIDING_STYLE = lazy_pattern(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SHOWN_WHEN_WIDE = lazy_pattern(r"(?:\w:|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline)")


def table_of(lists: dict[str, str]) -> dict[str, int]:
    return {word: BIT[kind] for kind, words in lists.items() for word in words.split()}


_WORDS, _TAGS, _ROLES = table_of(names.CLASS_WORDS), table_of(names.TAGS), table_of(names.ROLES)
_STEM = lazy_pattern("|".join(word[:-1] for word in _WORDS if word.endswith("*")))
_WHOLE_NAMES = table_of({"hidden": names.HIDING_CLASSES, "unseen": names.UNSEEN_CLASSES})
_CAPTION_PAIRS = {(one, two) for one in names.PICTURE_WORDS.split() for two in names.DESCRIPTION_WORDS.split()}


def marks_of(element: HtmlElement) -> int:
    found = _TAGS.get(str(element.tag), 0)
    for name in _TELLING_ATTRIBUTES.intersection(element.keys()):
        value = element.get(name, "")
        if name == "class":
            found |= _NAME_LISTS[value]
        elif name == "role":
            found |= _ROLES.get(value, 0)
        elif name == "style":
            found |= HIDDEN if _HIDING_STYLE.search(value) else 0
        elif name == "hidden":
            found |= 0 if value == "until-found" else HIDDEN
        elif name != "id" or value.count("-") < _MOST_ID_WORDS:
            found |= _NAME_LISTS[value] & ~HIDDEN
    return found


def _read_names(names: str) -> int:
    found = 0
    for name in names[:_LONGEST_NAME].split():
        found |= _NAMES[name]
    return found & ~HIDDEN if found & HIDDEN and _SHOWN_WHEN_WIDE.search(names) else found


def _read_name(name: str) -> int:
    found = _WHOLE_NAMES.get(name, 0)
    if name.startswith(names.DESCRIPTIVE_PREFIXES) or ":" in name or "[" in name:
        return found
    words = _WORD.findall(name)
    if not name.islower():
        words = [word.lower() for word in words]
    before = ""
    for word in words:
        if before not in _DENIALS:
            found |= _SINGLE_WORDS[word]
        before = word
    return found | CAPTION if tuple(words[-2:]) in _CAPTION_PAIRS else found


def _read_word(word: str) -> int:
    stem = _STEM.match(word)
    return _WORDS.get(word, 0) | (_WORDS[stem[0] + "*"] if stem else 0)


_NAME_LISTS, _NAMES, _SINGLE_WORDS = Memo(_read_names), Memo(_read_name), Memo(_read_word)
