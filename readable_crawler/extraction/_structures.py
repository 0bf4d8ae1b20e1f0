"""Find the parts of a page that only make sense whole."""

from lxml.html import HtmlElement

from ._standardize._callouts import find_callouts
from ._standardize._code import LISTING_TAGS, find_listings, wrappers
from ._standardize._embeds import EMBED_TAGS, find_embeds
from ._standardize._formulas import FORMULA_TAGS, find_formulas
from ._standardize._marks import MARKING_TAGS, find_marked
from ._standardize._notes import find_sidenotes
from ._standardize._tree import outermost, tagged_among

_SEARCHED_TAGS = (*MARKING_TAGS, *FORMULA_TAGS, *LISTING_TAGS, *EMBED_TAGS)


def find_structures(root: HtmlElement) -> set[HtmlElement]:
    """The outermost formulas, listings with their wrappers, embeds, link cards, callouts and sidenotes."""
    elements = list(root.iter())
    tagged = tagged_among(root, _SEARCHED_TAGS)
    marked = find_marked(elements[1:], tagged)
    found = {
        *find_formulas(tagged, marked),
        *map(_with_fittings, find_listings(tagged, marked)),
        *find_embeds(tagged, marked),
        *find_callouts(marked),
        *find_sidenotes(marked),
    }
    if len(found) < 2:
        return found
    return set(outermost(filter(found.__contains__, elements)))


def _with_fittings(listing: HtmlElement) -> HtmlElement:
    whole = listing
    for wrapper, fittings in wrappers(listing):
        if fittings or wrapper.tag in ("tbody", "table"):
            whole = wrapper
    return whole
