"""Tell comments, sidebars, captions and teasers from the article."""

from itertools import islice

from lxml.html import HtmlElement

from . import vocabulary
from .strings import is_small

_SUSPECT_TAGS = vocabulary.FOREIGN_TAGS | {"article", "aside"}
_SUSPECT_WORDS = vocabulary.FOREIGN_WORDS | vocabulary.SIDE_WORDS | vocabulary.CAPTION_WORDS | vocabulary.TEASER_WORDS


def is_foreign(spine: set[HtmlElement], element: HtmlElement, words: frozenset[str]) -> bool:
    """Whether the names and dates in an element belong to something other than the article."""
    tag = element.tag
    is_plain = tag not in _SUSPECT_TAGS and words.isdisjoint(_SUSPECT_WORDS) and element.get("itemscope") is None
    if is_plain or element in spine:
        return False
    if tag in vocabulary.FOREIGN_TAGS or not words.isdisjoint(vocabulary.FOREIGN_WORDS):
        return True
    if element.get("itemscope") is not None and (
        element.get("itemprop") in vocabulary.FOREIGN_PROPERTIES
        or element.get("itemtype", "").endswith(vocabulary.FOREIGN_ITEM_TYPES)
    ):
        return True
    if tag == "article":
        return words.isdisjoint(vocabulary.AUTHOR_WORDS)
    if tag == "aside" or not words.isdisjoint(vocabulary.SIDE_WORDS):
        parent = element.getparent()
        is_note = parent in spine and parent.tag in ("article", "header") and _is_plain_note(element)
        return not is_note and words.isdisjoint(vocabulary.BYLINE_AREA_WORDS)
    if not words.isdisjoint(vocabulary.CAPTION_WORDS):
        return _is_beside_picture(element)  # elsewhere, "caption" only names a size of type
    if not words.isdisjoint(vocabulary.TEASER_WORDS):
        return not _is_plain_note(element)  # German sites call a standfirst a teaser
    return False


def _is_beside_picture(element: HtmlElement) -> bool:
    near = (element, element.getprevious(), *islice(element.iterancestors(), 2))
    small = (each for each in near if each is not None and is_small(each))
    return any(next(each.iter("img", "video", "iframe"), None) is not None for each in small)


def _is_plain_note(element: HtmlElement) -> bool:
    return is_small(element) and next(element.iter("a", "h2", "h3", "h4", "ul"), None) is None
