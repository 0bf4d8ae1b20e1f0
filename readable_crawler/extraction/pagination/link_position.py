"""Tell where a link is relative to the content. An article's pager is near it; those of comments come later."""

import re
from enum import Enum, auto
from itertools import filterfalse, islice, takewhile

from lxml.html import HtmlElement

from ..document import Document
from ..findings import Content
from ..patterns import lazy_pattern
from . import words

_FAR_TEXT = 2_500  # characters between the end of the content and a link
_COMMENT_TEXT = 120  # more than a button that counts the comments
_PAGER_DEPTH = 5

_COMMENTS = lazy_pattern(words.COMMENTS + "|disqus|reviews", re.IGNORECASE)
_HEADINGS = frozenset({"h2", "h3", "h4"})
_UNSEEN = frozenset({"script", "style", "noscript", "template", "option"})


class LinkPosition(Enum):
    NEAR = auto()
    FAR = auto()
    COMMENTS = auto()


def positions_of(links: set[HtmlElement], document: Document, content: Content) -> dict[HtmlElement, LinkPosition]:
    positions = dict.fromkeys(links, LinkPosition.NEAR)
    if not content.anchors:
        return positions
    last = content.anchors[-1]
    around_content = {last, *last.iterancestors()}
    own = set(last.iter())
    waiting = links - own
    elements = iter(document.outline.elements)
    waiting.difference_update(takewhile(lambda element: element is not last, elements))
    distance = 0
    comments_at: int | None = None
    for element in filterfalse(own.__contains__, elements):
        if not waiting:
            break
        if comments_at is None and _opens_comments(element):
            comments_at = distance
        if element in waiting:
            waiting.remove(element)
            after_comments = comments_at is not None and distance - comments_at > _COMMENT_TEXT
            wrappers = (each for each in islice(element.iterancestors(), _PAGER_DEPTH) if each not in around_content)
            if after_comments or any(map(_opens_comments, wrappers)):
                positions[element] = LinkPosition.COMMENTS
            elif distance > _FAR_TEXT:
                positions[element] = LinkPosition.FAR
        if element.tag not in _UNSEEN:
            distance += len((element.text or "").strip()) + len((element.tail or "").strip())
    return positions


def _opens_comments(element: HtmlElement) -> bool:
    if element.tag in _HEADINGS:
        return bool(_COMMENTS.search((element.text or "")[:40]))
    if element.tag not in ("div", "section", "ol", "ul", "nav", "aside") or not len(element):
        return False
    names = f"{element.get('id', '')[:100]} {element.get('class', '')[:200]}"
    return bool(_COMMENTS.search(names)) and not re.search("count|share|button|btn|link|icon", names)
