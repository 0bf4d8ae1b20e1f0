"""Tidy and compare the short strings that metadata is made of."""

import html
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from lxml.html import HtmlElement

from ..length import CJK_CHARACTERS
from ..outline import Outline
from ..patterns import lazy_pattern

# Joins the texts of adjacent elements. Style sheets often show a gap there although the HTML has no space.
GAP = "\t"
MAX_VALUE_LENGTH = 2_000
_MOST_DESCENDANTS = 60
_MOST_MATCHES = 1_000
_MOST_TEXTS = 40

_ENTITY = lazy_pattern(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_FORMATTING = lazy_pattern(r"</(?:p|b|i|a|em|strong|span|div|su[bp])>|<br ?/?>")
_FORMATTING_TAG = lazy_pattern(r"</?(?:(p|div|br)|b|i|a|em|strong|span|su[bp])(?: [^<>]{0,500})?/?>")
_INVISIBLE = lazy_pattern(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff\ue000-\uf8ff]"
)
_SPACES = lazy_pattern(r"[^\S\u3000]+")  # the ideographic space is punctuation in a Japanese headline
_NOT_WORD = lazy_pattern(r"[\W_]+")
_WORD = lazy_pattern(r"[^\W_]+")
CJK = lazy_pattern(f"[{CJK_CHARACTERS}]")


def tidy(text: str) -> str:
    if "\u3000" not in text and (spaced := " ".join(text.split())).isprintable():
        return spaced
    return _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip()


def tidy_declared(value: object) -> str | None:
    """A value from JSON-LD or a meta tag, where templates leave entities and formatting tags behind."""
    if not isinstance(value, str):
        return None
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value[:MAX_VALUE_LENGTH].replace("&amp;", "&"))
    if _FORMATTING.search(text):
        text = _FORMATTING_TAG.sub(lambda tag: " " if tag[1] else "", text)
    return tidy(text) or None


@lru_cache(maxsize=256)
def match_key(text: str) -> str:
    """The same for two spellings that differ in case, spacing and punctuation."""
    return _NOT_WORD.sub("", unicodedata.normalize("NFKC", text).casefold())


def tokens(text: str) -> set[str]:
    """The words of a text; of Chinese, Japanese and Korean, the characters."""
    return set(_WORD.findall((text if text.isascii() else CJK.sub(r" \g<0> ", text)).casefold()))


def is_small(element: HtmlElement) -> bool:
    return next(islice(element.iterdescendants(), _MOST_DESCENDANTS, None), None) is None


class StringSearch:
    """Finds which of many strings contain a literal, many times faster than a loop over them."""

    def __init__(self, strings: Iterable[str]) -> None:
        self._text = "\0".join(strings).lower()  # parsed HTML holds no NUL

    def find(self, *probes: str) -> list[int]:
        """The indexes of the strings that contain any of these lower-case probes, in order."""
        text, found = self._text, set()
        for probe in filter(text.__contains__, probes):
            index, start, position = 0, 0, text.find(probe)
            for _ in range(_MOST_MATCHES):
                if position < 0:
                    break
                index += text.count("\0", start, position)
                found.add(index)
                start, position = position, text.find(probe, position + 1)
        return sorted(found)


def texts_with(outline: Outline, probe: str) -> list[tuple[HtmlElement, str]]:
    """The page's first runs of text that hold `probe`, each after its element."""
    return [(holder, text[:MAX_VALUE_LENGTH]) for holder, text in islice(outline.texts_with(probe), _MOST_TEXTS)]
