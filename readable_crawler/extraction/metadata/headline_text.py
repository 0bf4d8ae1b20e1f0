"""A heading's text as a reader sees it."""

from dataclasses import dataclass, replace
from itertools import chain, groupby, takewhile

from lxml.html import HtmlElement

from ..class_words import words_of
from ..patterns import lazy_pattern
from ..visibility import is_invisible
from . import vocabulary
from .strings import MAX_VALUE_LENGTH, text_runs, tidy

# Element boundaries (NUL) where a style sheet probably shows a gap, as in "FARMING|Frost comes early".
_WORD_BREAK = lazy_pattern(
    r"(?<=[a-zäöüß]{3})\0(?=[A-ZÄÖÜ„“«]|\"\w)|(?<=[:?!.,])\0(?=[A-ZÄÖÜ„“«])"
    r"|(?:(?<=[A-ZÄÖÜ]{3})|(?<=\d\d))\0(?=[A-ZÄÖÜ][a-zäöü])"
)
_BLOCKS = frozenset({"div", "p", "small", "header", "section", "h2", "h3", "h4"})


@dataclass(frozen=True, slots=True)
class HeadingRun:
    text: str
    is_kicker: bool  # or a subtitle, by its class
    is_block: bool


def headline_text(element: HtmlElement) -> str:
    if next(iter(element), None) is None:
        return tidy((element.text or "")[:MAX_VALUE_LENGTH])
    return joined(visible_runs(element)).removesuffix("¶").removesuffix(" #").strip()


def _is_not_wording(element: HtmlElement) -> bool:
    return is_invisible(element) or not words_of(element).isdisjoint(vocabulary.HEADING_CONTROL_WORDS)


def visible_runs(heading: HtmlElement) -> list[HeadingRun]:
    runs: list[HeadingRun] = []
    for holder, text in text_runs(heading):
        around = _up_to(holder, heading)
        is_unseen = any(map(_is_not_wording, around))
        if is_unseen and runs and text.strip() == ":":  # it stands for the gap that a reader sees after a kicker
            runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip() + ": ")
        elif not is_unseen:
            is_kicker = any(not words_of(each).isdisjoint(vocabulary.KICKER_WORDS) for each in around)
            runs.append(HeadingRun(text, is_kicker, bool(around) and holder.tag in _BLOCKS))
    return runs


def joined(runs: list[HeadingRun]) -> str:
    parts = (part for _, part in groupby(runs, lambda run: run.is_kicker))
    text = " ".join("\0".join(f" {run.text} " if run.is_block else run.text for run in part) for part in parts)
    return tidy(_WORD_BREAK.sub(" ", text))  # which drops the other NULs


def _up_to(holder: HtmlElement, heading: HtmlElement) -> list[HtmlElement]:
    return list(takewhile(lambda each: each is not heading, chain([holder], holder.iterancestors())))
