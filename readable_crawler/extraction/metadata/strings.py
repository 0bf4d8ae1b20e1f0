"""Tidy and compare the short strings that metadata is made of."""

import html
import unicodedata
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
_MOST_TEXTS = 40

_ENTITY = lazy_pattern(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_FORMATTING = lazy_pattern(r"</(?:p|b|i|a|em|strong|span|div|su[bp])>|<br ?/?>")
_FORMATTING_TAG = lazy_pattern(r"</?(?:(p|div|br)|b|i|a|em|strong|span|su[bp])(?: [^<>]{0,500})?/?>")
_INVISIBLE = lazy_pattern("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ue000-\uf8ff]")
_SPACES = lazy_pattern(r"[^\S\u3000]+")  # the ideographic space is punctuation in a Japanese headline
_NOT_WORD = lazy_pattern(r"[\W_]+")
_WORD = lazy_pattern(r"[^\W_]+")
CJK = lazy_pattern(f"[{CJK_CHARACTERS}]")
NOT_TEXT = frozenset({"script", "style", "svg", "template", "noscript", "button", "select", "textarea", "rt", "rp"})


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


def text_runs(element: HtmlElement) -> list[tuple[HtmlElement, str]]:
    """Each run of text in a small element, with the element that holds it; nothing for a large one."""
    runs: list[tuple[HtmlElement, str]] = []
    pending: list[tuple[HtmlElement, str | None]] = [(element, None)] if is_small(element) else []
    while pending:
        node, tail = pending.pop()
        if tail is not None:
            runs.append((node, tail[:MAX_VALUE_LENGTH]))
        elif node.tag not in NOT_TEXT:
            runs.append((node, " " if node.tag == "br" else (node.text or "")[:MAX_VALUE_LENGTH]))
            for child in reversed(node):
                pending += [(node, child.tail or ""), (child, None)]
    return [run for run in runs if run[1]]


def texts_with(outline: Outline, probe: str) -> list[tuple[HtmlElement, str]]:
    """The page's first runs of text that hold `probe`, each after its element."""
    return [(holder, text[:MAX_VALUE_LENGTH]) for holder, text in islice(outline.texts_with(probe), _MOST_TEXTS)]


def gapped_text(element: HtmlElement) -> str:
    """A small element's text, with `GAP` wherever a tag interrupts it."""
    if next(iter(element), None) is None:
        return tidy((element.text or "")[:MAX_VALUE_LENGTH])
    return GAP.join(filter(None, (tidy(text) for _, text in text_runs(element))))[:MAX_VALUE_LENGTH]
