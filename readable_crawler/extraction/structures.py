"""Find the parts of a page that only make sense whole."""

import numpy as np
from lxml.html import HtmlElement

from .arrays import Ints
from .outline import Outline
from .standardize.callouts import find_callouts
from .standardize.code import find_listings, wrappers
from .standardize.embeds import find_embeds
from .standardize.formulas import find_formulas
from .standardize.marks import find_marked
from .standardize.notes import find_sidenotes


def find_structures(outline: Outline, named: Ints) -> Ints:
    """The outermost formulas, listings with their wrappers, embeds, link cards, callouts and sidenotes.

    `named` are the elements with a class that has a role.
    """
    tagged = outline.tagged
    marked = find_marked([outline.elements[number] for number in named.tolist() if number], tagged)
    found = {
        *find_formulas(tagged, marked),
        *map(_with_fittings, find_listings(tagged, marked)),
        *find_embeds(tagged, marked),
        *find_callouts(marked),
        *find_sidenotes(marked),
    }
    return outline.outermost(np.sort(outline.number(found)))


def _with_fittings(listing: HtmlElement) -> HtmlElement:
    whole = listing
    for wrapper, fittings in wrappers(listing):
        if fittings or wrapper.tag in ("tbody", "table"):
            whole = wrapper
    return whole
