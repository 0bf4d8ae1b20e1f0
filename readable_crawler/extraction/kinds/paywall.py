"""Whether the content is only the teaser of an article behind a paywall."""

from itertools import islice, repeat

from ..element_text import fold
from ..outline import Outline
from ..patterns import lazy_pattern
from ..visibility import Hidden, why_hidden
from . import phrases
from .page_facts import PageFacts

# Characters of content. Metered sites serve whole articles with the paywall's markup, for script to apply.
_TEASER = 1_200
_LONG_TEASER = 3_000
_TEXT_AFTER = 700  # how far after the content the paywall's notice can be
_LAST_WORDS = 300  # the notice may have been taken for content
_MOST_ELEMENTS = 150

_GATE_TEXT = lazy_pattern(phrases.PAYWALL_TEXT)
_OFFER = lazy_pattern(phrases.PAYWALL_OFFER)
_GATE_NAME = lazy_pattern(phrases.PAYWALL_NAME)
_TRAILS_OFF = lazy_pattern(r"(?:\.\.\.|…)[\])]?$")
_UNSEEN = ("script", "style", "template", "noscript", "footer", "nav")


def is_cut_by_paywall(page: PageFacts) -> bool:
    if not page.content.anchors:
        return False
    ending = fold(page.content.text[-_TEXT_AFTER:])
    trails_off = any(_TRAILS_OFF.search(line) for line in ending.splitlines()[-2:])
    if page.declared.paywalled and (page.size < _TEASER or trails_off):
        return True
    outline, last = page.document.outline, page.content.anchors[-1]
    following = _following(outline, outline.numbers[last])
    near = [*outline.number([last, *islice(last.iterancestors(), 2)]).tolist(), *following]
    names = {*map(outline.classes.__getitem__, near), *map(outline.by_attribute["id"].get, near, repeat(""))}
    is_gated = bool(_GATE_NAME.search(" ".join(names).lower()))
    if page.size > _LONG_TEASER and not (trails_off or is_gated):
        return False
    after = map(outline.elements.__getitem__, following)
    words = " ".join([last.tail or "", *(f"{each.text or ''} {each.tail or ''}" for each in after)]).split()
    gate = fold(" ".join(words)[:_TEXT_AFTER])
    said = f"{ending[-_LAST_WORDS:]} {gate}"
    if is_gated and (trails_off or (page.size < _TEASER and _OFFER.search(said))):
        return True
    return bool(_GATE_TEXT.search(said))


def _following(outline: Outline, start: int) -> list[int]:
    """The first elements that a reader sees after `start`."""
    numbers: list[int] = []
    number = int(outline.stop[start])
    while number < len(outline.elements) and len(numbers) < _MOST_ELEMENTS:
        element = outline.elements[number]
        if element.tag in _UNSEEN or why_hidden(element) is Hidden.NOT_DISPLAYED:
            number = int(outline.stop[number])
        else:
            numbers.append(number)
            number += 1
    return numbers
