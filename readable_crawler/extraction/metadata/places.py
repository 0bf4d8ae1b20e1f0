"""Describe where on a page a name, a date or a tag stands: in which region, and how far from the headline and text."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import islice, repeat

from lxml.html import HtmlElement

from ..class_words import attribute_words, words_of
from ..memo import Memo
from ..patterns import lazy_pattern
from ..visibility import is_invisible
from . import byline_words, vocabulary
from .lines import PARAGRAPH_LENGTH, PageLines, is_like_headline
from .names import begins_with_given_name
from .ranking import Features
from .strings import StringSearch, is_small

PLACE_FEATURES = """
    shown has_headline lines_from_headline text_from_headline paragraphs_from_headline lines_from_start lines_from_end
    levels_from_headline levels_from_text levels_outside in_text line_length line_pieces is_link in_heading
    story_link_here story_link_above story_link_below lines_after_afterword facts_beside
    in_comment in_side in_teaser in_clutter in_footer in_header in_other_article in_table in_hidden in_list
    class_author class_date class_published class_modified class_meta class_article
"""
_FAR = 50  # lines
_LEVELS_READ = 3
_LINES_OF_FIRST_POST = 3
_MOST_MARKED = 200
_LARGEST_CARD = 30  # elements
_THREAD_PATH = lazy_pattern(vocabulary.THREAD_PATH)
_AFTERWORD = lazy_pattern(vocabulary.AFTERWORD_HEADING)
_ABOUT_AUTHOR = lazy_pattern(rf"{byline_words.ABOUT_AUTHOR}|{byline_words.BY}|{byline_words.LABEL}")
_FACT = lazy_pattern(r"[^\W\d][\w .-]{1,24}\s?[:：](?!//)")
_PROPERTY_NAME = lazy_pattern(r"[a-z]+$")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})


def _named(table: dict[str, frozenset[str]]) -> Memo[frozenset[str]]:
    """For a class attribute or an id, the names of the table's word lists that it has a word of."""

    def names(value: str) -> frozenset[str]:
        words = attribute_words(value)
        return frozenset(name for name, listed in table.items() if not words.isdisjoint(listed))

    return Memo(names)


_REGIONS, _HINTS = _named(vocabulary.REGION_WORDS), _named(vocabulary.HINT_WORDS)
# Splitting every class name of a page into words is slow, so only those that contain a listed word are split.
_HINT_PROBES = {
    hint: [word for word in listed if not any(other in word for other in listed - {word})]
    for hint, listed in vocabulary.HINT_WORDS.items()
}


class Places:
    def __init__(self, lines: PageLines, url: str | None) -> None:
        self.lines = lines
        # A thread's first post may be styled as a comment.
        is_thread = _THREAD_PATH.search((url or "")[:2_000].lower().partition("?")[0])
        self._first_post = range(lines.below, lines.below + _LINES_OF_FIRST_POST * bool(is_thread))
        self._outline = lines.outline
        self._name_searches: dict[range, StringSearch] = {}
        # For each element: the regions that it is in, and its nearest ancestor that frames the article.
        self._known = {frame: (frozenset[str](), frame) for frame in lines.frames}

    def regions(self, element: int) -> frozenset[str]:
        """The regions that an element is or stands in, such as `comment` or `side`."""
        return self._context(element)[0]

    def is_excluded(self, element: int, line: int) -> bool:
        """Whether a name or a date here is never the article's."""
        regions = self.regions(element)
        if "excluded" in regions or ("comment" in regions and line not in self._first_post):
            return True
        return not self.lines.top <= line <= self.lines.text_start and self._is_in_card(element)

    def _is_in_card(self, element: int) -> bool:
        """Whether an element shares a small box with the heading of another story."""
        outline, lines, box = self._outline, self.lines, element
        while element not in lines.frames and outline.stop[element] - element <= _LARGEST_CARD:
            box, element = element, int(outline.parent[element])
        inside = self._headings[bisect_left(self._headings, box) : bisect_left(self._headings, outline.stop[box])]
        for line in map(lines.first_in, inside[:2]):
            if lines.links_to_story(line):
                return True
            # A short linked heading, or a long one with a link beside it, unless this is a note on the author.
            has_link = next(outline.elements[box].iter("a"), None) is not None
            is_link = any(lines.link_around(holder) is not None for holder in lines[line].holders)
            if (
                has_link
                and (is_link or is_like_headline(lines[line].text))
                and not self._is_about_author(box, inside[0])
            ):
                return True
        return False

    def _is_about_author(self, box: int, heading: int) -> bool:
        around = range(box, self._outline.stop[heading])
        text = self.lines.text_of(heading)
        is_marked = any("author" in self.hints(each) for each in around) or self.links(around, "author", "/aut")
        return bool(is_marked or _ABOUT_AUTHOR.match(text.lower()) or begins_with_given_name(text))

    @cached_property
    def _headings(self) -> list[int]:
        return self._outline.places(*_HEADINGS)

    def levels_outside(self, element: int) -> int:
        """How far above the article's own element one must go to include this one."""
        return max(0, int(self._outline.depth[self.lines.article] - self._outline.depth[self._context(element)[1]]))

    def is_in_heading(self, element: int) -> bool:
        around = (element, parent := self._outline.parent[element], self._outline.parent[parent])
        return any(self._outline.elements[each].tag in _HEADINGS for each in around)

    def hints(self, element: int) -> frozenset[str]:
        """What an element's class and id say that it holds, such as `author` or `date`."""
        hints = _HINTS[self._outline.classes[element]]
        return hints | _HINTS[name] if (name := self._outline.by_attribute["id"].get(element)) else hints

    def marked(self, elements: range, *hints: str) -> list[int]:
        """Those of the elements whose class or id gives any of these hints."""
        named = self.named(elements, *(probe for hint in hints for probe in _HINT_PROBES[hint]))
        return list(islice((each for each in named if not self.hints(each).isdisjoint(hints)), _MOST_MARKED))

    def named(self, elements: range, *probes: str) -> list[int]:
        """Those of the elements, except the article's frames, in whose class or id any of these probes occurs."""
        if elements not in self._name_searches:
            names, ids = self._outline.classes[elements.start : elements.stop], self._outline.by_attribute["id"]
            for each in filter(elements.__contains__, ids):
                names[each - elements.start] += f" {ids[each]}"
            self._name_searches[elements] = StringSearch(names)
        found = (elements.start + index for index in self._name_searches[elements].find(*probes))
        return [each for each in found if each not in self.lines.frames]

    def links(self, elements: range, relation: str, *probes: str) -> list[int]:
        """Those of the elements that are links with this `rel`, or with any of these probes in their URL."""
        links = self._outline.by_tag["a"]
        first, stop = bisect_left(links, elements.start), bisect_left(links, elements.stop)
        relations = map(
            HtmlElement.get, map(self._outline.elements.__getitem__, links[first:stop]), repeat("rel"), repeat("")
        )
        found = StringSearch(href or "" for href in self._outline.hrefs[first:stop]).find(*probes)
        return [links[first + index] for index in sorted({*found, *StringSearch(relations).find(relation)})]

    @cached_property
    def properties(self) -> dict[int, str]:
        """The elements that microdata or RDFa mark as an author or a date, with `author`, `published` or `modified`."""
        found: dict[int, str] = {}
        for attribute in ("itemprop", "property"):
            for element, value in self._outline.by_attribute[attribute].items():
                for name in value[:200].lower().split():
                    if (match := _PROPERTY_NAME.search(name)) and match[0] in vocabulary.PROPERTIES:
                        found.setdefault(element, vocabulary.PROPERTIES[match[0]])
        return dict(islice(found.items(), _MOST_MARKED))

    def describe(self, element: int, line: int) -> Features:
        lines, (regions, frame) = self.lines, self._context(element)
        edge = lines.below if line >= lines.below else lines.top
        features: Features = {
            "shown": 1,
            "has_headline": lines.has_headline,
            "lines_from_headline": line - edge + (line >= lines.below),
            "text_from_headline": lines.text_before[line] - lines.text_before[min(edge, len(lines))],
            "paragraphs_from_headline": abs(lines.paragraphs_before[line] - lines.paragraphs_before[edge]),
            "lines_from_start": line - lines.text_start,
            "lines_from_end": line - lines.text_end,
            "levels_from_headline": self._levels(frame, lines.headline, lines.around_headline),
            "levels_from_text": self._levels(frame, lines.middle, lines.around_text),
            "levels_outside": self.levels_outside(element),
            "line_length": len(lines[line].text),
            "line_pieces": len(lines[line].holders),
            "is_link": lines.link_around(element) is not None,
            "in_heading": self.is_in_heading(element),
            "story_link_here": lines.links_to_story(line),
            "story_link_above": 2 * lines.links_to_story(line - 1) or lines.links_to_story(line - 2),
            "story_link_below": lines.links_to_story(line + 1),
            "lines_after_afterword": self._lines_after_afterword(line),
            "facts_beside": sum(self._is_fact(each) for each in (line - 1, line + 1)),
        }
        features.update((f"in_{region}", 1) for region in regions - {"excluded"})
        for level in range(_LEVELS_READ, 0, -1):
            if element in lines.anchors:
                features["in_text"] = 1
            if element in lines.frames:
                break
            for hint in self.hints(element):
                features.setdefault(f"class_{hint}", level)
            element = int(self._outline.parent[element])
        return features

    def _levels(self, frame: int, element: int, its_ancestors: set[int]) -> int:
        while frame not in its_ancestors:
            frame = int(self._outline.parent[frame])
        return int(self._outline.depth[element] - self._outline.depth[frame])

    def _is_fact(self, line: int) -> bool:
        """Whether a line has the form "Developer: Small Hours", as in a box of facts about the article's subject."""
        text = self.lines[line].text
        return (
            len(text) < PARAGRAPH_LENGTH and not self.lines.top <= line < self.lines.below and bool(_FACT.match(text))
        )

    def _lines_after_afterword(self, line: int) -> int:
        """The distance from a heading such as "Comments" or "Related" above the line."""
        index = bisect_right(self._afterwords, line)
        return min(_FAR, line - self._afterwords[index - 1]) if index else _FAR

    @cached_property
    def _afterwords(self) -> list[int]:
        headings = self._headings[bisect_right(self._headings, self.lines.headline) :]
        texts = ((each, self._outline.pieces[self._outline.opens[each]]) for each in headings[:_MOST_MARKED])
        return [self.lines.first_in(each) for each, text in texts if _AFTERWORD.match(text[:200].strip().lower())]

    def _context(self, element: int) -> tuple[frozenset[str], int]:
        pending = []
        while element not in self._known:
            pending.append(element)
            element = int(self._outline.parent[element])
        regions, frame = self._known[element]
        for each in reversed(pending):
            regions |= _regions_of(self._outline.elements[each], self._outline.classes[each])
            self._known[each] = regions, frame
        return regions, frame


def _regions_of(element: HtmlElement, classes: str) -> frozenset[str]:
    regions = {*_REGIONS[classes], *_REGIONS[element.get("id", "")], vocabulary.REGION_TAGS.get(str(element.tag), "")}
    if "caption" in regions and _is_beside_picture(element):  # elsewhere, "caption" only names a size of type
        regions.add("excluded")
    if element.get("itemscope") is not None and (
        element.get("itemprop") in vocabulary.FOREIGN_PROPERTIES
        or element.get("itemtype", "").endswith(vocabulary.FOREIGN_ITEM_TYPES)
    ):
        regions.add("excluded")
    if element.tag == "article" and words_of(element).isdisjoint(vocabulary.AUTHOR_WORDS):
        regions.add("other_article")
    elif element.tag == "table" and _is_grid(element):
        regions.add("table")
    if is_invisible(element):
        regions.add("hidden")
    return frozenset(regions - {"", "caption"})


def _is_beside_picture(element: HtmlElement) -> bool:
    near = (element, element.getprevious(), *islice(element.iterancestors(), 2))
    small = (each for each in near if each is not None and is_small(each))
    return any(next(each.iter("img", "video", "iframe"), None) is not None for each in small)


def _is_grid(table: HtmlElement) -> bool:
    """Whether a table begins with two rows of several cells, as one that holds data does."""
    rows = list(islice(table.iter("tr"), 2))
    return len(rows) == 2 and len(rows[0]) == len(rows[1]) > 1
