"""Read a link's text, classes and `rel` for a direction or a page number."""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from lxml.html import HtmlElement

from ..element_text import LONGEST_LABEL, fold, short_text, text_before
from ..patterns import lazy_pattern
from . import words

_ARROWS = words.NEXT_ARROWS + words.PREVIOUS_ARROWS
_DECORATION = _ARROWS + " []()【】「」|.…:-–—·"
_NUMBER = lazy_pattern(rf"(?:(?:go ?to |zur |第 ?)?(?:{words.PAGE}\.? ?)?)([0-9]{{1,5}})(?: ?{words.PAGE}[目へ]*)?")
_NUMBERED_PAGE = lazy_pattern(rf"\b{words.PAGE} ?[0-9]|[0-9] ?(?:ページ|[页頁]|페이지)")
_NEXT_PAGE, _PREVIOUS_PAGE = lazy_pattern(words.NEXT_PAGE), lazy_pattern(words.PREVIOUS_PAGE)
_NEXT, _PREVIOUS = lazy_pattern(f"{words.NEXT}|{words.CONTINUE}"), lazy_pattern(words.PREVIOUS)
_OLDER = lazy_pattern(words.OLDER)
_ELSEWHERE = lazy_pattern(f"{words.ANOTHER_ARTICLE}|{words.COMMENTS}")
_NEXT_NAME = lazy_pattern(r"next(?!gen|js)|(?:arrow|chevron|angle|caret)[_-]+right")
_PREVIOUS_NAME = lazy_pattern(r"prev(?!iew|ent)|(?:arrow|chevron|angle|caret)[_-]+left")
_POST_NAME = lazy_pattern(r"(?:next|prev|previous)[_-]?(?:post|article|story|entry)|(?:post|article)[_-]?(?:next|prev)")


class Cue(IntEnum):
    """How plainly a link points in one direction."""

    NONE = 0
    HINT = 1  # rel, a class or an arrow
    WORD = 2  # "Next"
    PAGE = 3  # "Next page"


@dataclass(frozen=True, slots=True)
class LinkLabel:
    text: str  # in lower case, without arrows and brackets
    forward: Cue
    backward: Cue
    number: int | None  # the link is a page number
    names_page: bool  # "Page 2: The harbour"
    older: bool  # "Older posts"
    elsewhere: bool  # "Next post", "More comments"

    @property
    def is_only_next_page(self) -> bool:
        return bool(_NEXT_PAGE.fullmatch(self.text))


def read_label(link: HtmlElement) -> LinkLabel:
    shown = fold(short_text(link))
    text = shown.strip(_DECORATION)
    parts = list(islice(link.iter(), 4))
    spoken = [part.get(name) for part in parts for name in ("aria-label", "title", "alt")]
    texts = [text, *(fold(each[:LONGEST_LABEL]).strip(_DECORATION) for each in spoken if each)]
    parent = link.getparent()
    wrappers = [parent] if parent is not None and _has_at_most(parent, 2) else []
    names = " ".join(
        part.get(name, "")[:LONGEST_LABEL] for part in parts + wrappers for name in ("class", "id")
    ).lower()
    relations = link.get("rel", "").lower().split()
    arrows = "" if text else shown.strip("[]() ")
    numbered = _NUMBER.fullmatch(text or texts[-1])
    hints_forward = "next" in relations or _NEXT_NAME.search(names) or _is_arrow(arrows, words.NEXT_ARROWS)
    hints_backward = (
        not {"prev", "previous", "first"}.isdisjoint(relations)
        or _PREVIOUS_NAME.search(names)
        or _is_arrow(arrows, words.PREVIOUS_ARROWS)
    )
    forward = _cue(texts, _NEXT_PAGE, _NEXT, bool(hints_forward))
    backward = _cue(texts, _PREVIOUS_PAGE, _PREVIOUS, bool(hints_backward))
    names_page = bool(_NUMBERED_PAGE.search(text))
    # After "Next page:" comes a heading, which may be about anything.
    says_page = names_page or Cue.PAGE in (forward, backward)
    named_for_post = max(forward, backward) < Cue.WORD and not numbered and bool(_POST_NAME.search(names))
    return LinkLabel(
        text=text,
        forward=forward if forward >= backward else Cue.NONE,
        backward=backward if backward >= forward else Cue.NONE,
        number=int(numbered[1]) if numbered else None,
        names_page=names_page,
        older=any(map(_OLDER.fullmatch, texts)),
        elsewhere=not says_page and (any(map(_ELSEWHERE.search, texts)) or named_for_post),
    )


def _has_at_most(parent: HtmlElement, children: int) -> bool:
    # `len` counts every child, which would be repeated for each link of a wide element.
    return next(islice(parent, children, None), None) is None


def _is_arrow(text: str, arrows: str) -> bool:
    return bool(text) and not text.strip(arrows)


def _cue(texts: list[str], page: re.Pattern[str], word: re.Pattern[str], hinted: bool) -> Cue:
    if any(map(page.search, texts)):
        return Cue.PAGE
    if any(word.fullmatch(text.partition(":")[0].strip()) for text in texts):
        return Cue.WORD
    return Cue.HINT if hinted else Cue.NONE


def follows_current_number(link: HtmlElement, number: int) -> bool:
    """Whether a link labelled `number` stands right after the number of the page that is being shown."""
    item, parent = link, link.getparent()
    for _ in range(2):
        if parent is None or not _has_at_most(parent, 1) or (parent.text or "").strip(_DECORATION + "\n\t\r\xa0"):
            break
        item, parent = parent, parent.getparent()
    before = item.getprevious()
    if digits := re.findall("[0-9]+", text_before(item)[-40:]):
        return str(digits[-1]) == str(number - 1)
    if before is None or re.findall("[0-9]+", short_text(before))[:1] != [str(number - 1)]:
        return False
    parts = list(islice(before.iter(), 4))
    marked = any(
        part.get("aria-current") or re.search("curr|activ|select|\\bon\\b", part.get("class", "")) for part in parts
    )
    return bool(marked) or not any(part.get("href", "#")[:1] != "#" for part in parts)
