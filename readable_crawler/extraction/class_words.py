"""Split class names and ids into the words that say what an element is."""

import re

from lxml.html import HtmlElement

from .memo import Memo

LONGEST_ATTRIBUTE = 400  # no more of a class attribute is read

# A class that begins so gives a state or a topic, and does not name the element: `has-sidebar`, `tag-social`.
_STATE = re.compile(r"(?:has|not?|with(?:out)?|show|hide|is-style|is-layout|tag|category)-")
# Nor do the words after one of these: `content-with-sidebar` is no sidebar.
_QUALIFIERS = frozenset({"has", "no", "with", "without"})
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LOWER_CASE_WORD = re.compile("[a-z]+")
_LETTER_AFTER_DIGIT = re.compile(r"\d[A-Za-z]")
_LETTERS_OF_HASH = re.compile(
    r"(?<=\d)[A-Za-z]{1,3}(?![A-Za-z])|(?<![A-Za-z])[A-Za-z]{1,3}(?=\d+[A-Za-z]{1,3}(?![A-Za-z]))"
)


def name_words(name: str) -> tuple[str, ...]:
    """The words of one class name or id, in order and in lower case: `postMeta__date` has post, meta and date.

    A state, a utility class with a variant (`md:flex`) and the letters of a hash (`css-1ad3x`) give none.
    """
    return _NAME_WORDS[name]


def attribute_words(value: str) -> frozenset[str]:
    """The words of all the names in a class attribute, or of an id."""
    return _ATTRIBUTE_WORDS[value]


def words_of(element: HtmlElement) -> frozenset[str]:
    """The words of an element's class and id."""
    words, name = _ATTRIBUTE_WORDS[element.get("class", "")], element.get("id")
    return words | _ATTRIBUTE_WORDS[name] if name else words


def _split_name(name: str) -> tuple[str, ...]:
    if ":" in name or "[" in name or _STATE.match(name):
        return ()
    if _LETTER_AFTER_DIGIT.search(name) and len(_WORD.findall(name)) > 1:
        name = _LETTERS_OF_HASH.sub("", name)
    words: list[str] = _LOWER_CASE_WORD.findall(name) if name.islower() else [*map(str.lower, _WORD.findall(name))]
    if not _QUALIFIERS.isdisjoint(words):
        del words[next(place for place, word in enumerate(words) if word in _QUALIFIERS) :]
    return tuple(words)


def _split_attribute(value: str) -> frozenset[str]:
    return frozenset().union(*map(_NAME_WORDS.__getitem__, value[:LONGEST_ATTRIBUTE].split()))


_NAME_WORDS, _ATTRIBUTE_WORDS = Memo(_split_name), Memo(_split_attribute)
