"""Cheap signs that a page may hold posts. Most articles show none, and are spared the search."""

from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

import numpy as np
from lxml.html import HtmlElement

from ..document import Document
from ..element_text import fold, short_text
from ..findings import Content, Declared
from ..outline import Outline
from ..patterns import lazy_pattern
from ..tags import CODE
from ..urls import is_web_url
from . import words
from .markers import HEADINGS, LONGEST_LABEL, PROFILE_LINK, is_date_label
from .parts import PARTS_NAMED, Part

_HEADER = 40  # elements
_MOST_LABELS = 80  # enough for the headers of two posts

_FORUM_HOST, THREAD_PATH = lazy_pattern(words.FORUM_HOST), lazy_pattern(words.THREAD_PATH)
_BLOG_PATH = lazy_pattern(words.BLOG_PATH)
_COMMENTS_HEADING = lazy_pattern(words.COMMENTS_HEADING)
_ARTICLE_TYPE = lazy_pattern("NewsArticle|BlogPosting|Recipe|Product")


def is_forum(document: Document, declared: Declared) -> bool:
    """Whether the page's schema.org type or its URL says that it is a thread. A forum's site may have a blog too."""
    if not words.FORUM_TYPES.isdisjoint(declared.schema_types):
        return True
    if not document.url or not is_web_url(document.url):
        return False
    url = urlsplit(document.url[:2_000].lower())
    if not (THREAD_PATH.search(f"{url.path}?{url.query}") or _FORUM_HOST.search(url.netloc)):
        return False
    return not (_BLOG_PATH.search(url.path) or any(map(_ARTICLE_TYPE.search, declared.schema_types)))


def may_hold_posts(outline: Outline, headline: HtmlElement | None, content: Content) -> bool:
    """Whether some of the chosen content is in a comment or a reply, or stands among repeated speakers or dates."""
    anchors = np.sort(outline.number(content.anchors))
    if not len(anchors):
        return False
    title = outline.numbers.get(headline, 0) if headline is not None else 0
    last, ids = int(anchors[-1]), outline.by_attribute["id"]
    holds_anchor = anchors.searchsorted(outline.stop[: last + 1]) > anchors.searchsorted(np.arange(last + 1))
    for number in (title + 1 + np.flatnonzero(holds_anchor[title + 1 :])).tolist():
        if (PARTS_NAMED[outline.classes[number]] | PARTS_NAMED[ids.get(number, "")]) & (Part.COMMENT | Part.REPLY):
            return True
    if comment_headings(outline, range(title + 1, last)):
        return True
    # The first post's header stands above the content, and the last one's may stand below it.
    around = range(max(0, int(anchors[0]) - _HEADER), min(last + _HEADER, len(outline.tag) - 1))
    seen: dict[tuple[object, ...], int] = {}
    for number in _speakers_and_dates(outline, around):
        shape = (outline.elements[number].tag, outline.classes[number], outline.classes[outline.parent[number]])
        earlier = seen.setdefault(shape, number)
        if anchors.searchsorted(outline.stop[earlier]) < anchors.searchsorted(outline.parent[number]):
            return True
    return False


def _speakers_and_dates(outline: Outline, numbers: range) -> Iterator[int]:
    links = zip(outline.places("a"), outline.hrefs, strict=True)
    hrefs = islice(((number, href) for number, href in links if href and number in numbers), _MOST_LABELS)
    yield from (number for number, href in hrefs if PROFILE_LINK.search(href[:300].lower()))
    start, stop = outline.opens[[numbers.start, numbers.stop]]
    sizes = outline.size[start:stop]
    events = start + np.flatnonzero((sizes > 0) & (sizes <= LONGEST_LABEL))[:_MOST_LABELS]
    for event, owner in zip(events.tolist(), outline.owner[events].tolist(), strict=True):
        if outline.tag[owner] == CODE["time"] or is_date_label(outline.pieces[event].strip()):
            yield owner


def comment_headings(outline: Outline, numbers: range) -> list[int]:
    """The headings such as "3 comments" among these elements."""
    texts = {each: short_text(outline.elements[each]) for each in outline.places(*HEADINGS[1:]) if each in numbers}
    return [number for number, text in texts.items() if _COMMENTS_HEADING.search(fold(text))]
