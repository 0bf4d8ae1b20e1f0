"""Cheap tests of whether a page may hold posts, so that most articles skip the full search."""

from itertools import islice
from urllib.parse import urlsplit

import numpy as np
from lxml.html import HtmlElement

from ..arrays import Ints, running
from ..document import Document
from ..findings import Content, Declared
from ..outline import Outline
from ..patterns import lazy_pattern
from ..urls import is_web_url
from . import words
from .markers import LONGEST_LABEL, PROFILE_LINK, comment_headings, is_date_label
from .parts import PARTS_NAMED, Part

_HEADER = 40  # elements
_OPENING = 200  # characters of content
_MOST_LABELS = 30
_ANSWERS = Part.COMMENT | Part.REPLY

_FORUM_HOST, THREAD_PATH = lazy_pattern(words.FORUM_HOST), lazy_pattern(words.THREAD_PATH)
_BLOG_PATH = lazy_pattern(words.BLOG_PATH)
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
        if (PARTS_NAMED[outline.classes[number]] | PARTS_NAMED[ids.get(number, "")]) & _ANSWERS:
            return True
    if comment_headings(outline, range(title + 1, last)):
        return True
    return _has_repeated_header(outline, anchors)


def _has_repeated_header(outline: Outline, anchors: Ints) -> bool:
    """Whether a speaker or a date near the start of the content has a counterpart after some of that content."""
    sums = running(outline.size)
    start = int(outline.opens[max(0, anchors[0] - _HEADER)])
    stop = min(int(sums.searchsorted(sums[outline.opens[anchors[0]]] + _OPENING)), len(outline.size))
    runs = np.flatnonzero((outline.size > 0) & (outline.size <= LONGEST_LABEL))
    opening, later = (
        runs[slice(*runs.searchsorted(span))]
        for span in ((start, stop), (start, outline.closes[min(anchors[-1] + _HEADER, len(outline.tag) - 1)]))
    )
    classes, parent = outline.classes, outline.parent
    first = {
        outline.owner[event].item(): event for event in opening[-_MOST_LABELS:].tolist() if _is_header(outline, event)
    }
    shapes = {(outline.tag[each], classes[each], classes[parent[each]]): each for each in reversed(first)}
    for (tag, name, parent_name), number in shapes.items():
        # An anchor must lie between the two.
        following = anchors[anchors >= outline.stop[number]]
        events = (
            later[(outline.tag[outline.owner[later]] == tag) & (later > outline.opens[following[0]])]
            if len(following)
            else later[:0]
        )
        alike = (
            event
            for event, owner in zip(events.tolist(), outline.owner[events].tolist(), strict=True)
            if classes[owner] == name and classes[parent[owner]] == parent_name
        )
        if any(_is_header(outline, event) for event in islice(alike, _MOST_LABELS)):
            return True
    return False


def _is_header(outline: Outline, event: int) -> bool:
    """Whether a short run of text is a date, or the text of a link to a profile."""
    element = outline.elements[outline.owner[event]]
    if element.tag == "time" or is_date_label(outline.pieces[event].strip()):
        return True
    link = element if element.tag == "a" else element.getparent()
    return link is not None and bool(PROFILE_LINK.search(link.get("href", "")[:300].lower()))
