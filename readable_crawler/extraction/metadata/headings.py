"""Describe a heading by its markup and by where it stands against the page's paragraphs."""

from bisect import bisect_left
from functools import cached_property
from itertools import islice

from lxml.html import HtmlElement

from ..arrays import Numbers, running
from ..class_words import attribute_words, words_of
from ..memo import Memo
from ..outline import Outline
from ..urls import is_home
from ..visibility import is_invisible
from . import vocabulary
from .headline_text import headline_text
from .ranking import Features

PARAGRAPH_PIECE = 80
_ANCESTORS_READ = 4
_CLUTTER_WORDS = frozenset().union(
    *(vocabulary.REGION_WORDS[name] for name in ("excluded", "comment", "side", "clutter"))
)
LEVELS = {"h1": 5, "h2": 4, "h3": 3, "h4": 2}  # any other element has 1


class Headings:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline

    def is_above_text(self, heading: HtmlElement) -> bool:
        """Whether a heading is in an `article` or is followed by a paragraph, unlike the name of a site's section."""
        if next(heading.iterancestors("article"), None) is not None:
            return True
        outline, number = self._outline, self._outline.numbers[heading]
        later = [each for each in outline.places("h1", "h2", "h3") if each > number]
        end = outline.opens[later[0]] if later else None
        return bool((outline.size[outline.closes[number] : end] > PARAGRAPH_PIECE).any())

    def describe(self, number: int) -> Features:
        outline = self._outline
        element, start = outline.elements[number], int(outline.closes[number])
        around = [element, *islice(element.iterancestors(), _ANCESTORS_READ)]
        tags = {each.tag for each in element.iterancestors()}
        words = frozenset().union(*(words_of(each) for each in around[:3] if each.tag != "body"))
        paragraphs, text_before, prose_before = self._text
        paragraph = next(iter(paragraphs[bisect_left(paragraphs, start) :]), len(outline.size) - 1)
        shared_depth = outline.depth[outline.around(outline.opens[number], paragraph)]
        level = LEVELS.get(str(element.tag), 1)
        later = [
            each
            for tag, its in LEVELS.items()
            if its >= max(level, 3)
            for each in outline.by_tag[tag][:200]
            if each > number
        ]
        end, prose = int(outline.opens[min(later)]) if later else len(outline.size), prose_before[-1] or 1
        link = next((each for each in (*around[1:2], *element.iter("a")) if each.tag == "a"), None)
        return {
            "level": level,
            "is_marked": bool(words_of(element) & vocabulary.HEADLINE_WORDS)
            + NAMES_A_HEADLINE[outline.classes[number]],
            "is_itemprop": "headline" in element.get("itemprop", ""),
            "in_article": 2 * ("article" in tags) or "main" in tags,
            "in_clutter": bool(words & _CLUTTER_WORDS or tags & {"nav", "aside", "footer", "dialog", "noscript"}),
            "in_header": "header" in tags or "header" in words,
            "is_logo": is_logo(element),
            "is_hidden": any(map(is_invisible, around[:2])),
            "is_link": link is not None and not link.get("href", "#").startswith("#"),
            "text_until_paragraph": text_before[paragraph] - text_before[start],
            "levels_to_paragraph": outline.depth[outline.owner[paragraph]] - shared_depth,
            "shared_depth": shared_depth,
            "prose_below": max(0, prose_before[end] - prose_before[start]) / prose,
            "prose_above": prose_before[start] / prose,
            "same_markup": sum(
                outline.classes[each] == outline.classes[number] for each in outline.by_tag[str(element.tag)][:50]
            ),
        }

    @cached_property
    def _text(self) -> tuple[list[int], Numbers, Numbers]:
        """The events that carry a paragraph's text, and for each event how much text and prose precede it."""
        size = self._outline.size
        return (size > PARAGRAPH_PIECE).nonzero()[0].tolist(), running(size), running(size * (size > PARAGRAPH_PIECE))


def _names_a_headline(classes: str) -> bool:
    words = attribute_words(classes)
    return "headline" in words or bool(words & vocabulary.HEADLINE_WORDS and words & vocabulary.ARTICLE_WORDS)


NAMES_A_HEADLINE = Memo(_names_a_headline)


def logo_text(outline: Outline) -> str | None:
    """The text of a first `h1` that links to the home page."""
    heading = next(outline.tagged("h1"), None)
    return headline_text(heading) if heading is not None and _links_home(heading) else None


def is_logo(element: HtmlElement) -> bool:
    parent = element.getparent()
    near = [element] if parent is None or parent.tag == "body" else [element, parent]
    names = frozenset().union(*map(words_of, near))
    is_named = not names.isdisjoint(vocabulary.LOGO_WORDS) and names.isdisjoint(vocabulary.CONTENT_WORDS)
    return is_named or _links_home(element)


def _links_home(heading: HtmlElement) -> bool:
    near = (heading.getparent(), next(heading.iter("a"), None))
    return any(is_home(each.get("href", "")) for each in near if each is not None and each.tag == "a")
