"""What the `debug` option reports: the parts that were left out, each with a selector to paste into a site rule."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from lxml import etree
from lxml.html import HtmlElement

from .article import Debug, Removal

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*")
_MOST_CLASSES = 2
_QUOTED_WORDS, _QUOTED_CHARACTERS = 60, 120
_LEAST_TELLING_QUOTE = 25  # characters; a shorter one may stand in the article by chance


@dataclass(frozen=True, slots=True)
class RemovedPart:
    element: HtmlElement
    reason: str
    text: str


def removal(element: HtmlElement, reason: str, text: str | None = None) -> RemovedPart:
    words = (element.text_content() if text is None else text).split()
    return RemovedPart(element, reason, " ".join(words[:_QUOTED_WORDS])[:_QUOTED_CHARACTERS])


@dataclass(frozen=True, slots=True)
class _Place:
    parent: HtmlElement | None
    tag: str
    names: tuple[str, ...]  # its id and classes, as in a selector
    number: int  # among its siblings, from 1


class ElementNamer:
    """Gives CSS selectors that match one element each. Later changes to the tree do not affect them."""

    def __init__(self, root: HtmlElement) -> None:
        self._places: dict[HtmlElement, _Place] = {}
        self._in_page: Counter[str] = Counter()
        self._among_siblings: Counter[tuple[HtmlElement | None, str]] = Counter()
        for element in root.iter(etree.Element):
            parent, tag, names = element.getparent(), str(element.tag), _names(element)
            if not (_PLAIN_NAME.fullmatch(tag) and tag.islower()):  # CSS cannot name Word's `o:p` or SVG's `clipPath`
                tag, names = "*", ()
            for step in {"*", tag, *(tag + name for name in names)}:
                self._in_page[step] += 1
                self._among_siblings[parent, step] += 1
            self._places[element] = _Place(parent, tag, names, self._among_siblings[parent, "*"])

    def selector(self, element: HtmlElement | None) -> str:
        """The path from the nearest element with a name of its own. Empty for one that is not in the page's source."""
        steps: list[str] = []
        while element is not None and (place := self._places.get(element)):
            named = [place.tag + name for name in place.names]
            if unique := next((step for step in named if self._in_page[step] == 1), None):
                return " > ".join([unique, *reversed(steps)])
            if place.tag in ("body", "html") and self._in_page[place.tag] == 1:
                return " > ".join([place.tag, *reversed(steps)])
            own = (
                step for step in (*named[:_MOST_CLASSES], place.tag) if self._among_siblings[place.parent, step] == 1
            )
            steps.append(next(own, f"{place.tag}:nth-child({place.number})"))
            element = place.parent
        return ""

    def removals(self, parts: list[RemovedPart], kept: set[HtmlElement]) -> list[Removal]:
        """Text that stood loose in a kept element has no selector: any would take kept content too."""
        return [
            Removal(self.selector(None if each.element in kept else each.element), each.reason, each.text)
            for each in parts
        ]


def _names(element: HtmlElement) -> tuple[str, ...]:
    names = [f"#{element.get('id', '')}", *(f".{word}" for word in element.get("class", "").split())]
    return tuple(dict.fromkeys(name for name in names if _PLAIN_NAME.fullmatch(name, 1)))


def without_kept_parts(debug: Debug, content: HtmlElement) -> Debug:
    """Later steps bring back some of what the choice of text left out, such as captions and footnotes."""
    blocks = {" ".join(block.text_content().split()) for block in content.iter("p", "figcaption", "li", "td", "th")}
    text = " ".join(content.text_content().split())

    def is_kept(part: Removal) -> bool:
        is_doubt = part.reason.startswith(("low_score", "outside_content"))  # other reasons are meant, even for a copy
        return is_doubt and (part.text in blocks or (len(part.text) >= _LEAST_TELLING_QUOTE and part.text in text))

    return replace(debug, removals=[part for part in debug.removals if not is_kept(part)])
