"""Find the parts of a page that must be kept or dropped whole, such as a formula or a code listing."""

import numpy as np
from lxml.html import HtmlElement

from .arrays import Ints
from .outline import Outline
from .standardize.callouts import find_callouts
from .standardize.code import find_listings, wrappers
from .standardize.embeds import find_embeds
from .standardize.footnotes import find_sidenotes
from .standardize.formulas import find_formulas
from .standardize.roles import find_roles


def find_structures(outline: Outline, named: Ints) -> Ints:
    """The outermost formulas, listings with their wrappers, embeds, link cards, callouts and sidenotes.

    `named` are the elements with a class that has a role.
    """
    tagged = outline.tagged
    by_role = find_roles([outline.elements[number] for number in named.tolist() if number], tagged)
    found = {
        *find_formulas(tagged, by_role),
        *map(_with_controls, find_listings(tagged, by_role)),
        *find_embeds(tagged, by_role),
        *find_callouts(by_role),
        *find_sidenotes(by_role),
    }
    return outline.outermost(np.sort(outline.number(found)))


def _with_controls(listing: HtmlElement) -> HtmlElement:
    whole = listing
    for wrapper, controls in wrappers(listing):
        if controls or wrapper.tag in ("tbody", "table"):
            whole = wrapper
    return whole
