"""Whether the content is only the teaser of an article behind a paywall."""

from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from .._patterns import lazy_pattern
from . import phrases
from .evidence import Evidence, plain

# Characters of content. Metered sites serve whole articles with the paywall's markup, for script to apply.
_TEASER = 1_200
_LONG_TEASER = 3_000
_TEXT_AFTER = 700  # how far past the content its gate can stand
_LAST_WORDS = 300  # the gate may have been taken for content
_MOST_ELEMENTS = 150

_GATE_TEXT = lazy_pattern(phrases.PAYWALL_TEXT)
_OFFER = lazy_pattern(phrases.PAYWALL_OFFER)
_GATE_NAME = lazy_pattern(phrases.PAYWALL_NAME)
_TRAILS_OFF = lazy_pattern(r"(?:\.\.\.|…)[\])]?$")
_UNSEEN = frozenset({"script", "style", "template", "noscript", "footer", "nav"})


def is_cut_by_paywall(page: Evidence) -> bool:
    if not page.content.anchors:
        return False
    ending = plain(page.content.text[-_TEXT_AFTER:])
    trails_off = any(_TRAILS_OFF.search(line) for line in ending.splitlines()[-2:])
    if page.declared.paywalled and (page.size < _TEASER or trails_off):
        return True
    last = page.content.anchors[-1]
    after = list(islice(_following(last), _MOST_ELEMENTS))
    around = [last, *islice(last.iterancestors(), 2)]
    names = {each.get("class", "") + each.get("id", "") for each in (*around, *after)}
    is_gated = bool(_GATE_NAME.search(" ".join(names).lower()))
    if page.size > _LONG_TEASER and not (trails_off or is_gated):
        return False
    words = " ".join([last.tail or "", *(f"{each.text or ''} {each.tail or ''}" for each in after)]).split()
    gate = plain(" ".join(words)[:_TEXT_AFTER])
    said = f"{ending[-_LAST_WORDS:]} {gate}"
    if is_gated and (trails_off or (page.size < _TEASER and _OFFER.search(said))):
        return True
    return bool(_GATE_TEXT.search(said))


def _following(start: HtmlElement) -> Iterator[HtmlElement]:
    """The elements that a reader sees after `start`, in page order."""
    stack = [each.itersiblings() for each in reversed([start, *start.iterancestors()])]
    while stack:
        element = next(stack[-1], None)
        if element is None:
            stack.pop()
        elif element.tag not in _UNSEEN and not _is_hidden(element):
            yield element
            stack.append(iter(element))


def _is_hidden(element: HtmlElement) -> bool:
    return element.get("hidden") is not None or "display:none" in element.get("style", "").replace(" ", "")
