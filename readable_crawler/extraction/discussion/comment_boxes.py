"""Find a box of comments by its label, where its posts are too few or too plain to be found by their structure."""

import numpy as np
from lxml.html import HtmlElement

from ..element_text import fold
from ..findings import Content
from ..outline import Outline
from ..patterns import lazy_pattern
from . import words
from .parts import PARTS_NAMED, Part
from .spans import Span

_LONGEST_LABEL = 30
_OPENING_EVENTS = 40
_NAMED_FOR_POSTS = Part.COMMENT | Part.REPLY | Part.THREAD
_LABEL = lazy_pattern(words.COMMENTS_HEADING)
_COUNT = lazy_pattern(words.COMMENT_COUNT)


def find_comment_boxes(outline: Outline, headline: HtmlElement | None, content: Content) -> list[Span]:
    """The boxes below the article that hold some of the chosen text, and open with a label such as "2 comments".

    A section of an article can have such a heading too, so the box needs a reply form, or a count and a telling name.
    """
    title, anchors = outline.numbers.get(headline, 0), np.sort(outline.number(content.anchors))
    if not (title and len(anchors)):
        return []
    pictures = outline.of_tag("img")
    own = np.concatenate((anchors[anchors > title][:1], pictures[pictures > title][:1]))
    later = np.arange(own.min() + 1 if len(own) else len(outline.tag), anchors[-1])
    boxes, fields = [], outline.of_tag("textarea")
    for box in later[anchors.searchsorted(outline.stop[later]) > anchors.searchsorted(later + 1)].tolist():
        has_form = len(fields) and fields.searchsorted(outline.stop[box]) > fields.searchsorted(box)
        if has_form or PARTS_NAMED[outline.classes[box]] & _NAMED_FOR_POSTS:
            label = _opening_label(outline, box)
            if _LABEL.search(label) and (has_form or _COUNT.search(label)):
                boxes.append(box)
    outermost = outline.outermost(np.array(boxes, dtype=np.int64))
    return [Span(int(outline.opens[box]), int(outline.closes[box])) for box in outermost]


def _opening_label(outline: Outline, box: int) -> str:
    """The box's first text, if that is short and is no link to the comments."""
    event = outline.opens[box] + (outline.size[outline.opens[box] : outline.closes[box]][:_OPENING_EVENTS] > 0).argmax()
    is_label = outline.size[event] <= _LONGEST_LABEL and outline.elements[outline.owner[event]].tag != "a"
    return fold(outline.pieces[event].strip()) if is_label else ""
