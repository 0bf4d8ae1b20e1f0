"""Read short texts from elements, such as a link's label or a heading."""

import unicodedata
from itertools import islice

from lxml.html import HtmlElement

LONGEST_LABEL = 200
_MOST_DESCENDANTS = 24  # a link may wrap half a page


def short_text(element: HtmlElement) -> str:
    """The start of an element's text, at a cost that does not depend on how much it holds."""
    if not len(element):
        return " ".join((element.text or "")[: LONGEST_LABEL * 4].split())[:LONGEST_LABEL]
    pieces = [element.text or ""]
    for part in islice(element.iterdescendants(), _MOST_DESCENDANTS):
        pieces += ["" if part.tag in ("style", "script") else part.text or "", part.tail or ""]
    return " ".join(" ".join(piece[: LONGEST_LABEL * 4] for piece in pieces).split())[:LONGEST_LABEL]


def text_before(element: HtmlElement) -> str:
    """The text between an element and the tag before it."""
    before, parent = element.getprevious(), element.getparent()
    return (before.tail if before is not None else parent.text if parent is not None else None) or ""


def fold(text: str) -> str:
    """The form that word lists are matched against: lower case, without full-width letters and curly apostrophes."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")
