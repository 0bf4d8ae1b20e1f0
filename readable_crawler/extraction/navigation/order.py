"""Find the links to the next and the previous page in reading order, as manuals and blogs have them."""

import re

from lxml.html import HtmlElement

from ..memo import Memo
from ..pagination import words
from ..pagination.labels import Cue, read_label
from ..patterns import lazy_pattern

_NAMES = lazy_pattern("next|prev", re.IGNORECASE)
_FORWARD, _BACKWARD = (
    lazy_pattern(rf"\W*(?:{each})") for each in (f"{words.NEXT}|{words.NEXT_PAGE}|下一", f"{words.PREVIOUS}|上一")
)
_SURE = Cue.PAGE + 1
# Every page of a site repeats the labels and classes of its menus.
_SAID = Memo(lambda text: 1 if _FORWARD.match(text.lower()) else -1 if _BACKWARD.match(text.lower()) else 0)
_IS_NAMED = Memo(lambda names: _NAMES.search(names) is not None)


def direction_of(link: HtmlElement, text: str) -> int:
    """Positive for a link to the next page, negative for one to the previous page. Further from 0 is surer."""
    relations = link.get("rel", "").lower().split()
    if "next" in relations or "prev" in relations or "previous" in relations:
        return _SURE if "next" in relations else -_SURE
    parent, said = link.getparent(), _SAID[text]
    if not (said or _IS_NAMED[link.get("class", "")] or (parent is not None and _IS_NAMED[parent.get("class", "")])):
        return 0
    label = read_label(link)
    if label.elsewhere and said:  # "Next chapter"
        return said * Cue.WORD
    return label.forward - label.backward
