"""An article's tags: those that the page declares, and those that it shows beside the text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..class_words import words_of
from ..element_text import text_before
from ..memo import Memo
from ..patterns import lazy_pattern
from ..tags import HEADING
from . import vocabulary
from .head import HeadTags
from .lines import PARAGRAPH_LENGTH
from .places import Places
from .schema import SchemaGraph
from .site_names import SiteNames
from .strings import GAP, match_key

_MOST_TAGS = 100
_MAX_TAG_LENGTH = 100
_MAX_LEAD_IN = 90  # a line with more text outside its links is a sentence
_MAX_LABEL_LENGTH = 16
_LINES_ABOVE = 6
_LINES_BELOW = 10

_SEPARATOR = lazy_pattern(r"[,;，、；|،]")
_LABEL = lazy_pattern(rf"(?i:{vocabulary.TAGS_LABEL})\s?(?:[:：]\s{{0,2}}|\t|$)")
_STARTS_WITH_LABEL = lazy_pattern(rf"\0(?:{vocabulary.TAGS_LABEL})\s?(?=[:：\0])")
_TAG_URL = lazy_pattern(vocabulary.TAG_URL)
_TAG_CLASS, _CLOUD_CLASS = lazy_pattern(vocabulary.TAG_CLASS), lazy_pattern(vocabulary.TAG_CLOUD_CLASS)
_PREFIX = lazy_pattern(rf"(?i:{vocabulary.TAG_PREFIX})\s?[:=/]\s?|#\s?(?=\w)")
_NOT_A_TAG = lazy_pattern(vocabulary.NOT_A_TAG)
_IS_TAG_CLASS = Memo(lambda classes: bool(_TAG_CLASS.search(classes[:400].lower())))
_OTHER_REGIONS = vocabulary.OTHER_STORY_REGIONS | {"comment", "table"}


@dataclass(frozen=True, slots=True)
class DeclaredTags:
    in_meta: list[str]  # `article:tag`, which lists just the post's tags
    in_schema: list[str]
    keywords: list[str]  # written for search engines, and often the same on every page of a site


def declared_tags(head: HeadTags, schema: SchemaGraph) -> DeclaredTags:
    keywords = next(filter(None, (head.all(name) for name in vocabulary.KEYWORD_TAGS)), [])
    return DeclaredTags(_split(head.all("article:tag")), _split(schema.texts("keywords", "name")), keywords)


def choose_tags(declared: DeclaredTags, places: Places, site: SiteNames) -> list[str]:
    if declared.in_meta:
        return declared.in_meta
    shown = (tag for tag in _ShownTags(places) if not site.is_declared(tag))
    return _cleaned([*declared.in_schema, *shown]) or _split(declared.keywords)


def _split(values: list[str]) -> list[str]:
    # In a list, a comma is part of the tag.
    return _cleaned(values if len(set(values)) != 1 else _SEPARATOR.split(values[0]))


def _cleaned(tags: Iterable[str]) -> list[str]:
    """Without repeats, prefixes such as `Tag:`, a publishing system's flags and unfilled placeholders."""
    unique: dict[str, str] = {}
    for tag in tags:
        tag = tag.strip(" ,\t")
        tag = tag[prefix.end() :] if (prefix := _PREFIX.match(tag)) else tag
        if len(tag) <= _MAX_TAG_LENGTH and match_key(tag) and not _NOT_A_TAG.search(tag):
            unique.setdefault(tag.casefold(), tag)
    return list(unique.values())[:_MOST_TAGS]


class _ShownTags:
    def __init__(self, places: Places) -> None:
        self._places, self._lines, self._outline = places, places.lines, places.lines.outline

    def __iter__(self) -> Iterator[str]:
        lines = self._lines
        articles = [each for each in lines.around_text if self._outline.elements[each].tag == "article"]
        end = max(lines.reach.stop, lines.last_in(max(articles)) + 1 if articles else 0)
        opening = lines.span(lines.top - _LINES_ABOVE, lines.below + _LINES_BELOW)
        closing = lines.span(max(opening.stop, lines.text_end - _LINES_ABOVE), min(end, lines.text_end + 100))
        for span in filter(None, (opening, closing)):
            number = 0
            for start in self._likely_lines(span):
                number = max(start, number)
                # A list with one tag a line may run on beyond the span.
                while number < span.stop + _MOST_TAGS and (tags := self._in_line(number)):
                    yield from tags
                    number += 1

    def _likely_lines(self, span: range) -> list[int]:
        """The lines with a link, a class or a label that speaks of tags."""
        lines, places = self._lines, self._places
        elements, probes = lines.elements_in(span), vocabulary.TAG_PROBES
        found = {
            lines.first_in(each) for each in (*places.links(elements, "tag", *probes), *places.named(elements, *probes))
        }
        found.update(line + 1 for line in list(found) if line < len(lines) and lines.lengths[line] < _MAX_LABEL_LENGTH)
        found.update(lines.matching(span, _STARTS_WITH_LABEL) if span.stop > lines.text_end else ())
        return sorted(found)

    def _in_line(self, number: int) -> list[str]:
        lines = self._lines
        if number >= len(lines) or lines.top <= number < lines.below or lines.is_paragraph(number):
            return []
        line = lines[number]
        label = _LABEL.search(line.text, 0, PARAGRAPH_LENGTH)
        label = label if label and (not label.start() or line.text[label.start() - 1] == GAP) else None
        after_label = line.text.count(GAP, 0, label.end()) if label else len(line.holders)
        tags: dict[int, None] = {}
        plain_length = 0
        for index, (text, holder) in enumerate(zip(line.text.split(GAP), line.holders, strict=False)):
            if (link := lines.link_around(holder)) is None:
                plain_length += len(text) if len(text) > 3 else 0
                after_label = len(line.holders) if index > after_label and len(text) > 3 else after_label
                if self._is_plain_tag(holder) and not _LABEL.match(text):
                    tags[holder] = None
            elif index >= after_label or self._is_tag_link(self._outline.numbers[link]):
                tags[self._outline.numbers[link]] = None
        if plain_length > _MAX_LEAD_IN and not label:
            return []
        if not tags and label and ":" in label[0].replace("：", ":") and self._is_own(line.holders[0], number):
            return _SEPARATOR.split(line.text[label.end() :].partition(GAP)[0])
        return [lines.text_of(each).replace(GAP, " ") for each in tags if self._is_own(each, number)]

    def _is_tag_link(self, number: int) -> bool:
        link = self._outline.elements[number]
        href = link.get("href", "")
        if "tag" in link.get("rel", "").lower().split():
            return True
        is_mention = int(self._outline.parent[number]) in self._lines.anchors and self._has_words_beside(number)
        is_listed = any(_IS_TAG_CLASS[self._outline.classes[each]] for each in self._up_to_frame(number)[:4])
        is_story = len(self._lines.text_of(number).split()) > 4
        return not (is_mention or is_story) and (bool(_TAG_URL.search(href)) or (is_listed and href[:1] not in "#"))

    def _has_words_beside(self, number: int) -> bool:
        link = self._outline.elements[number]
        return len(f"{text_before(link)} {link.tail or ''}".split()) > 2

    def _is_plain_tag(self, number: int) -> bool:
        """A tag without a link: an element of the class `tag`, in one of the class `tags`."""
        classes = self._outline.classes
        if not _IS_TAG_CLASS[classes[number]] or not words_of(self._outline.elements[number]) & {"tag"}:
            return False
        return any(_IS_TAG_CLASS[classes[each]] for each in self._up_to_frame(number)[1:3])

    def _is_own(self, element: int, line: int) -> bool:
        """Whether a tag is the article's, and not part of a menu, a tag cloud or another story's teaser."""
        places, elements, around = self._places, self._outline.elements, self._up_to_frame(element)
        regions = places.regions(element)
        is_listed = any(_IS_TAG_CLASS[self._outline.classes[each]] for each in around[:4])
        names = " ".join(
            f"{self._outline.classes[each][:200]} {elements[each].get('id', '')[:80]}" for each in around[:6]
        )
        if _CLOUD_CLASS.search(names.lower()) or "font-size" in elements[element].get("style", ""):
            return False
        if not places.levels_outside(element) and self._outline.depth[self._lines.article] > 1:
            # Inside the article, a list of tags may well be a <nav> or an <aside>.
            is_menu = any(elements[each].tag == "nav" for each in around)
            regions = regions - {"side", "excluded" if is_menu else ""} if is_listed else regions
        elif line < self._lines.top - 1 or (around and self._holds_heading(around[-1])) or "clutter" in regions:
            return False
        is_teasers = self._lines.links_to_story(line - 1) and not is_listed
        return regions.isdisjoint(_OTHER_REGIONS | {"excluded"}) and not is_teasers

    def _holds_heading(self, element: int) -> bool:
        return bool(HEADING[self._outline.tag[element : self._outline.stop[element]]].any())

    def _up_to_frame(self, element: int) -> list[int]:
        """An element and its ancestors below the nearest one that frames the article."""
        found: list[int] = []
        while element not in self._lines.frames and len(found) < 30:
            found.append(element)
            element = int(self._outline.parent[element])
        return found
