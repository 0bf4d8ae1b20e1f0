"""Copy the kept part of a page into a new tree."""

from copy import deepcopy

import numpy as np
from lxml import etree
from lxml.html import HtmlElement

from ..arrays import Flags, totals
from ..document import new_element
from ..findings import Picture
from ..outline import Outline
from ..tags import BREAKING, tag_set

_GONE = "readable-gone"
# Their content may be the article, but they themselves mean nothing outside the page, or would hide it.
_NEUTRALIZED = tag_set("html head body form fieldset noscript dialog button label")
# The copy begins above these, since they make no sense without their parents.
_DEPENDENT = tag_set("li dd dt tr tbody thead tfoot caption summary figcaption")


def prune(outline: Outline, kept: Flags, pictures: list[Picture]) -> tuple[HtmlElement, dict[HtmlElement, HtmlElement]]:
    """One <div> with the kept events and the pictures, in their ancestors up to the one that they share.

    With it comes the page's original of each copied element.
    """
    tree = new_element("div")
    placed = outline.number(picture.element for picture in pictures)
    wanted = kept.copy()
    wanted[outline.opens[placed]] = True
    events = wanted.nonzero()[0]
    if not len(events):
        return tree, {}
    top = outline.around(events[0], events[-1])
    while top and (_DEPENDENT[outline.tag[top]] or not BREAKING[outline.tag[top]] or top in placed):
        top = int(outline.parent[top])
    tree.append(deepcopy(outline.elements[top]))
    tree[0].tail = None
    copies = list(tree[0].iter())

    span = np.zeros(len(outline.tag), dtype=bool)
    span[top : outline.stop[top]] = True
    alive = span & (totals(wanted, outline.opens, outline.closes) > 0)
    for event in (~kept & (outline.size > 0) & alive[outline.owner]).nonzero()[0].tolist():
        number = outline.element[event]
        setattr(copies[number - top], "text" if outline.opens[number] == event else "tail", None)
    for number in (alive & _NEUTRALIZED[outline.tag]).nonzero()[0].tolist():
        copies[number - top].tag = "div" if BREAKING[outline.tag[number]] else "span"

    dead = span & ~alive & alive[outline.parent]
    # Text on both sides of a removed block must not run together.
    divides = BREAKING[outline.tag] & kept[outline.closes]
    for number in (dead & ~divides).nonzero()[0].tolist():
        copies[number - top].tag = _GONE
    for number in (dead & divides).nonzero()[0].tolist():
        copies[number - top].clear(keep_tail=True)
        copies[number - top].tag = "div"
    for picture, number in zip(pictures, placed.tolist(), strict=True):
        _replace(copies[number - top], picture.replacement)
    etree.strip_elements(tree, _GONE, with_tail=False)
    return tree, {copies[number - top]: outline.elements[number] for number in alive.nonzero()[0].tolist()}


def _replace(old: HtmlElement, replacement: HtmlElement) -> None:
    old.addprevious(replacement)
    old.tag = _GONE
