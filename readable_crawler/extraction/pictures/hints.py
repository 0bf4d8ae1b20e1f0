"""Bit flags for what an element's tag, class, id and role suggest about the pictures in it."""

from lxml.html import HtmlElement

from ..class_words import LONGEST_ATTRIBUTE, name_words
from ..memo import Memo
from ..patterns import lazy_pattern
from ..visibility import Hidden, why_hidden
from . import hint_words

BIT = {name: 1 << place for place, name in enumerate([*hint_words.CLASS_WORDS, "hidden", "screen_reader_only"])}
ICON, EMOJI, FORMULA, GALLERY = BIT["icon"], BIT["emoji"], BIT["formula"], BIT["gallery"]
DOUBTFUL, CLONE, LEAD, PLACEHOLDER = BIT["doubtful"], BIT["clone"], BIT["lead"], BIT["placeholder"]
CAPTION, CREDIT, CONTROL, HIDDEN, SCREEN_READER_ONLY = (
    BIT["caption"],
    BIT["credit"],
    BIT["control"],
    BIT["hidden"],
    BIT["screen_reader_only"],
)
SUSPECT, COMMENT = BIT["suspect"], BIT["comment"]
CLUTTER_KINDS = ("advertisement", "avatar", "logo", "teaser", "furniture", "comment")
CLUTTER = sum(BIT[kind] for kind in CLUTTER_KINDS)

_MOST_ID_WORDS = 3  # an id of more words is made from a heading
_NAMING_ATTRIBUTES = frozenset({"class", "id", "role", "itemprop", "data-testid", "data-component"})
# A transparent picture is about to fade in, and one that screen readers skip is still in sight.
_HIDING_BITS = {Hidden.NOT_DISPLAYED: HIDDEN, Hidden.OFF_SCREEN: HIDDEN, Hidden.SCREEN_READER_ONLY: SCREEN_READER_ONLY}


def table_of(lists: dict[str, str]) -> dict[str, int]:
    return {word: BIT[kind] for kind, words in lists.items() for word in words.split()}


_WORDS, _TAGS, _ROLES = table_of(hint_words.CLASS_WORDS), table_of(hint_words.TAGS), table_of(hint_words.ROLES)
_STEM = lazy_pattern("|".join(word[:-1] for word in _WORDS if word.endswith("*")))
_CAPTION_PAIRS = {
    (one, two) for one in hint_words.PICTURE_WORDS.split() for two in hint_words.DESCRIPTION_WORDS.split()
}


def hints_of(element: HtmlElement) -> int:
    found = _TAGS.get(str(element.tag), 0)
    if not (attributes := element.keys()):
        return found
    if reason := why_hidden(element):
        found |= _HIDING_BITS.get(reason, 0)
    for name in _NAMING_ATTRIBUTES.intersection(attributes):
        value = element.get(name, "")
        if name == "role":
            found |= _ROLES.get(value, 0)
        elif name != "id" or value.count("-") < _MOST_ID_WORDS:
            found |= _NAME_LISTS[value]
    return found


def _read_names(names: str) -> int:
    found = 0
    for name in names[:LONGEST_ATTRIBUTE].split():
        found |= _NAMES[name]
    return found


def _read_name(name: str) -> int:
    words = name_words(name)
    found = CAPTION if tuple(words[-2:]) in _CAPTION_PAIRS else 0
    for word in words:
        found |= _SINGLE_WORDS[word]
    return found


def _read_word(word: str) -> int:
    stem = _STEM.match(word)
    return _WORDS.get(word, 0) | (_WORDS[stem[0] + "*"] if stem else 0)


_NAME_LISTS, _NAMES, _SINGLE_WORDS = Memo(_read_names), Memo(_read_name), Memo(_read_word)
