"""Find the links to the next and the previous page in reading order, as manuals and blogs have them."""

import re

from lxml.html import HtmlElement

from ..pagination import words
from ..pagination.labels import Cue, read_label
from ..patterns import lazy_pattern

_NAMES = lazy_pattern("next|prev", re.IGNORECASE)
_FORWARD, _BACKWARD = (
    lazy_pattern(rf"\W*(?:{each})") for each in (f"{words.NEXT}|{words.NEXT_PAGE}|下一", f"{words.PREVIOUS}|上一")
)
_SURE = Cue.PAGE + 1


def direction_of(link: HtmlElement, text: str) -> int:
    """Positive for a link to the next page, negative for one to the previous page. Further from 0 is surer."""
    relations = link.get("rel", "").lower().split()
    if "next" in relations or "prev" in relations or "previous" in relations:
        return _SURE if "next" in relations else -_SURE
    parent, text = link.getparent(), text.lower()
    says_forward, says_backward = _FORWARD.match(text), _BACKWARD.match(text)
    if not (
        says_forward
        or says_backward
        or _NAMES.search(f"{link.get('class')} {parent is not None and parent.get('class')}")
    ):
        return 0
    label = read_label(link)
    if label.elsewhere and (says_forward or says_backward):  # "Next chapter"
        return Cue.WORD if says_forward else -Cue.WORD
    return label.forward - label.backward
