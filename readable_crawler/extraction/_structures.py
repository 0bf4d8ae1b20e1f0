"""Find the parts of a page that only make sense whole."""

from lxml.html import HtmlElement

from ._standardize._callouts import find_callouts
from ._standardize._code import find_listings, wrappers
from ._standardize._embeds import find_embeds
from ._standardize._formulas import find_formulas
from ._standardize._marks import find_marked
from ._standardize._notes import find_sidenotes
from ._standardize._tree import outermost


def find_structures(root: HtmlElement) -> set[HtmlElement]:
    """The outermost formulas, listings with their wrappers, embeds, link cards, callouts and sidenotes."""
    marked = find_marked(root)
    found = {
        *find_formulas(root, marked),
        *map(_with_fittings, find_listings(root, marked)),
        *find_embeds(root, marked),
        *find_callouts(marked),
        *find_sidenotes(marked),
    }
    if len(found) < 2:
        return found
    return set(outermost(element for element in root.iter(*{str(each.tag) for each in found}) if element in found))


def _with_fittings(listing: HtmlElement) -> HtmlElement:
    whole = listing
    for wrapper, fittings in wrappers(listing):
        if fittings or wrapper.tag in ("tbody", "table"):
            whole = wrapper
    return whole
