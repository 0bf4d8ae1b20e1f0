"""A heading's text as a reader sees it."""

from dataclasses import dataclass, replace
from itertools import chain, groupby, takewhile

from lxml.html import HtmlElement

from ..class_words import words_of
from ..patterns import lazy_pattern
from ..visibility import is_invisible
from . import vocabulary
from .declared_titles import DeclaredTitle
from .strings import MAX_VALUE_LENGTH, is_small, match_key, tidy, tokens

# Element boundaries (NUL) where a style sheet probably shows a gap, as in "FARMING|Frost comes early".
_WORD_BREAK = lazy_pattern(
    r"(?<=[a-zäöüß]{3})\0(?=[A-ZÄÖÜ„“«]|\"\w)|(?<=[:?!.,])\0(?=[A-ZÄÖÜ„“«])"
    r"|(?:(?<=[A-ZÄÖÜ]{3})|(?<=\d\d))\0(?=[A-ZÄÖÜ][a-zäöü])"
)
_BLOCKS = frozenset({"div", "p", "small", "header", "section", "h2", "h3", "h4"})
_NOT_TEXT = frozenset({"script", "style", "svg", "template", "noscript", "button", "select", "textarea", "rt", "rp"})
_LEAST_STORY_WORDS = 4


@dataclass(frozen=True, slots=True)
class _Run:
    text: str
    is_kicker: bool  # or a subtitle, by its class
    is_block: bool


def headline_text(element: HtmlElement) -> str:
    if next(iter(element), None) is None:
        return tidy((element.text or "")[:MAX_VALUE_LENGTH])
    return _joined(_visible_runs(element)).removesuffix("¶").removesuffix(" #").strip()


def without_kicker(heading: HtmlElement, text: str, declared: list[DeclaredTitle]) -> str:
    """A heading's `text` without a kicker or subtitle that has an element of its own inside the heading."""
    runs, whole = _visible_runs(heading) if len(heading) else [], match_key(text)
    if len(runs) < 2:
        return text
    titles = {each.key: each.text for each in reversed(declared)}
    for cut in range(1, len(runs)):
        end = _joined(runs[cut:]).lstrip(": ")
        for part in (end, _joined(runs[:cut]).rstrip(": ")):
            key, is_story = match_key(part), part is end and len(end.split()) >= _LEAST_STORY_WORDS and end[0].isupper()
            if key in titles and key != whole and (2 * len(key) > len(whole) or is_story):
                return part
    if whole in titles:
        return titles[whole]  # it has the punctuation between the parts
    kept = _joined([run for run in runs if not run.is_kicker]).lstrip(": ")
    if match_key(kept) not in ("", whole):
        return kept
    # A short first block whose words are in no declared title is a kicker too.
    first, *others = (run for run in runs if run.text.strip())
    rest = _joined(runs[runs.index(first) + 1 :])
    is_apart = others and (first.is_block or others[0].is_block) and 2 * len(first.text.strip()) < len(rest)
    is_undeclared = declared and all(tokens(first.text).isdisjoint(each.words) for each in declared)
    return rest if is_apart and is_undeclared and not rest[0].islower() else text


def _text_runs(element: HtmlElement) -> list[tuple[HtmlElement, str]]:
    """Each run of text in a small element, with the element that holds it; nothing for a large one."""
    runs: list[tuple[HtmlElement, str]] = []
    pending: list[tuple[HtmlElement, str | None]] = [(element, None)] if is_small(element) else []
    while pending:
        node, tail = pending.pop()
        if tail is not None:
            runs.append((node, tail[:MAX_VALUE_LENGTH]))
        elif node.tag not in _NOT_TEXT:
            runs.append((node, " " if node.tag == "br" else (node.text or "")[:MAX_VALUE_LENGTH]))
            for child in reversed(node):
                pending += [(node, child.tail or ""), (child, None)]
    return [run for run in runs if run[1]]


def _is_not_wording(element: HtmlElement) -> bool:
    return is_invisible(element) or not words_of(element).isdisjoint(vocabulary.HEADING_CONTROL_WORDS)


def _visible_runs(heading: HtmlElement) -> list[_Run]:
    runs: list[_Run] = []
    for holder, text in _text_runs(heading):
        around = _up_to(holder, heading)
        is_unseen = any(map(_is_not_wording, around))
        if is_unseen and runs and text.strip() == ":":  # it stands for the gap that a reader sees after a kicker
            runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip() + ": ")
        elif not is_unseen:
            is_kicker = any(not words_of(each).isdisjoint(vocabulary.KICKER_WORDS) for each in around)
            runs.append(_Run(text, is_kicker, bool(around) and holder.tag in _BLOCKS))
    return runs


def _joined(runs: list[_Run]) -> str:
    parts = (part for _, part in groupby(runs, lambda run: run.is_kicker))
    text = " ".join("\0".join(f" {run.text} " if run.is_block else run.text for run in part) for part in parts)
    return tidy(_WORD_BREAK.sub(" ", text))  # which drops the other NULs


def _up_to(holder: HtmlElement, heading: HtmlElement) -> list[HtmlElement]:
    return list(takewhile(lambda each: each is not heading, chain([holder], holder.iterancestors())))
