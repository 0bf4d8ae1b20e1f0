"""Find the next page of an index."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from ..memo import Memo
from ..pagination import words
from ..pagination.labels import Cue, LinkLabel, follows_current_number, read_label
from ..pagination.page_urls import NumberStyle, PageStep, PageUrl
from ..pagination.prefilter import first_and_last
from ..patterns import lazy_pattern
from ..urls import is_web_url, site_of
from .teasers import is_article_path

_LONGEST_LABEL = 40

_TURNING = lazy_pattern(rf"\W*(?:{words.NEXT_PAGE}|{words.NEXT}|{words.OLDER}|{words.MORE}|(?:{words.PAGE} ?)?\d+)?\W*")
_DIGIT = lazy_pattern("[0-9=]")
_PAGER_NAME = lazy_pattern("next|pag|older|more", re.IGNORECASE)
_CONTINUE, _MORE = lazy_pattern(words.CONTINUE), lazy_pattern(words.MORE)
_PAGED = lazy_pattern(
    rf"[?&][\w.%-]{{0,30}}(?:{words.PAGE_PARAMETER}|{words.OFFSET_PARAMETER})=\d|[?&](?:after|before|cursor|updated-max)="
    rf"|[/_-](?:{words.PAGE_IN_PATH}|p|index|list)[/_-]?\d{{1,4}}(?:[/.?]|$)"
)
_IS_PAGED = Memo(lambda path: bool(_DIGIT.search(path) and _PAGED.search(path)))
_SAYS_TURN = Memo(lambda text: _TURNING.fullmatch(text.lower()) is not None)
_NOT_THE_INDEX = lazy_pattern(words.COMMENTS_IN_URL + "|calendar|[?&](?:month|year|date|week)=")


class PagerLink(NamedTuple):
    element: HtmlElement
    url: str
    path: str  # with the query, in lower case


def next_listing_url(own_url: str | None, candidates: list[PagerLink]) -> str | None:
    if not own_url or not is_web_url(own_url):
        return None
    own, site = PageUrl(own_url), site_of(own_url)
    best, best_rank = None, (False, 0, 0)
    for anchor in first_and_last(candidates):
        label = read_label(anchor.element)
        if not (label.forward or label.older or label.number or _PAGED.search(anchor.path)):
            continue
        target = PageUrl(anchor.url)
        if site_of(anchor.url) != site or target.plain == own.plain or _leaves_index(anchor.path, own_url):
            continue
        step = own.step_to(target)
        points = _points_by_url(step, label) if step and step.is_forward else _points_by_words(anchor, step, label)
        # What a reader would click goes before the head's link, which plug-ins write whether or not it works.
        rank = (
            anchor.element.tag != "link" and points > 1,
            points,
            -(step.there or 0) if step and step.style is NumberStyle.OFFSET else 0,
        )
        if points and (best is None or rank > best_rank):
            best, best_rank = anchor.url, rank
    return best


def may_turn_page(link: HtmlElement, path: str, text: str) -> bool:
    """A cheap first test for a pager's link, which most links fail."""
    if "next" in link.get("rel", "").lower():
        return True
    if len(text) > _LONGEST_LABEL:
        return False
    if _IS_PAGED[path]:
        return True
    if text:
        return _SAYS_TURN[text]
    return bool(_PAGER_NAME.search(f"{link.get('class')} {link.get('aria-label')} {link.get('title')}"))


def is_paged_path(path: str) -> bool:
    """Whether a lower-case path, with its query, has a page number or an offset."""
    return bool(_PAGED.search(path))


def _leaves_index(path: str, own_url: str) -> bool:
    return len(_NOT_THE_INDEX.findall(path)) > len(_NOT_THE_INDEX.findall(own_url.lower()))


def _points_by_url(step: PageStep, label: LinkLabel) -> int:
    """Score a link to the index's own URL with the next number. It outranks any that is known by its label alone."""
    if label.number == 1 or _CONTINUE.fullmatch(label.text):
        return 0
    if step.style is NumberStyle.OFFSET and label.forward is Cue.HINT:
        return 8  # an arrow may lead to the last page
    if label.older or _MORE.fullmatch(label.text) or (label.forward and not label.elsewhere):
        return 9 if step.style >= NumberStyle.OFFSET or step.here is None or step.here < 1_000 else 0
    if label.number is not None and (step.style is NumberStyle.OFFSET or label.number - (step.there or 0) in (0, 1)):
        return 8
    return 7 if step.style is NumberStyle.NAMED and step.there != 1 else 0


def _points_by_words(anchor: PagerLink, step: PageStep | None, label: LinkLabel) -> int:
    """Score a link to some other URL: the first page of an index often has an address of its own."""
    paged = bool(_PAGED.search(anchor.path))
    if label.older or label.forward is Cue.PAGE:
        return 1 if step and step.is_backward else 6 if paged else 4
    if label.elsewhere or (step and step.is_backward) or _CONTINUE.fullmatch(label.text):
        return 0
    if label.forward is Cue.WORD or "next" in anchor.element.get("rel", "").lower():
        return 5 if paged else 0 if is_article_path(anchor.path) else 2
    if label.number is not None and label.number > 1 and follows_current_number(anchor.element, label.number):
        return 3 if paged else 0
    return 2 if paged and not step and (label.forward or _MORE.fullmatch(label.text)) else 0
