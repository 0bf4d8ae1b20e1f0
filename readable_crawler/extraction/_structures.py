"""Find the parts of a page that only make sense whole."""

import numpy as np
from lxml.html import HtmlElement

from ._arrays import Ints
from ._outline import Outline
from ._standardize._callouts import find_callouts
from ._standardize._code import find_listings, wrappers
from ._standardize._embeds import find_embeds
from ._standardize._formulas import find_formulas
from ._standardize._marks import find_marked
from ._standardize._notes import find_sidenotes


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
