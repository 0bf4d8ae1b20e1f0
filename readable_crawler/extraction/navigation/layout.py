"""Where each link stands on its page: in a menu, in a sentence, or as an entry of a list below the title."""

from typing import NamedTuple

import numpy as np
from lxml.html import HtmlElement

from ..arrays import Flags, Ints, following, previous, running
from ..class_words import LONGEST_ATTRIBUTE, name_words
from ..element_text import short_text
from ..memo import Memo
from ..outline import Outline
from ..pagination.words import CONTINUE
from ..patterns import lazy_pattern
from ..tags import BREAKING, CODE, HEADING, tag_set
from ..urls import is_home
from .words import ASIDE_HEADING, MARGIN_WORDS, MENU_WORDS

_BESIDE_ENTRY = 30  # characters on an entry's line, such as a date or a count
_LONGEST_ASIDE_HEADING = 40

_ITEM = tag_set("li dt td")
_CONTAINER = tag_set("div section ul ol dl table td p aside nav footer header form details")
_ROLES = {"navigation": "nav", "complementary": "sidebar", "contentinfo": "footer"}
_READS_ON = lazy_pattern(f"{CONTINUE}|permalink")
_ASIDE_HEADING = lazy_pattern(ASIDE_HEADING)
_MENU, _MARGIN = 1, 2


def _named_as(names: str) -> int:
    words = [word for name in names[:LONGEST_ATTRIBUTE].split() for word in name_words(name)]
    return _MENU * (not MENU_WORDS.isdisjoint(words)) | _MARGIN * (not MARGIN_WORDS.isdisjoint(words))


_NAMED_AS = Memo(_named_as)


class LinkPlace(NamedTuple):
    menu: int  # the number of the menu that it is an item of, or 0
    in_nav: bool  # in a <nav> or a <footer>
    in_margin: bool  # in a menu, a footer, a trail of breadcrumbs or a list of related articles
    is_entry: bool
    heading: HtmlElement | None  # that it is in, wraps or covers
    level: int


class PageLayout:
    def __init__(self, outline: Outline, title: HtmlElement | None) -> None:
        self._outline = outline
        self._title = self._heading_number(title)
        self._start = self._title or next(iter(outline.places("main")), 0)
        self._text_before = running(outline.size)  # by event
        menus, margins = self._menus_and_margins()
        in_margin = outline.under(margins)
        self._is_aside = in_margin | outline.under(menus)
        links = outline.of_tag("a")
        menu = np.zeros(len(outline.tag), np.int64)
        for number in outline.outermost(menus).tolist():
            menu[number : outline.stop[number]] = number
        is_alone = self._stand_alone(links)
        below_title = outline.stop[links] > self._start
        is_entry = is_alone & below_title & ~self._is_aside[links]
        in_card_footer = outline.below(outline.of_tag("article")) & outline.below(outline.of_tag("footer"))
        for place in (in_card_footer[links] & below_title).nonzero()[0].tolist():
            is_entry[place] = bool(_READS_ON.match(short_text(outline.elements[links[place]]).lower()))
        columns = (
            np.where(is_alone & ~in_margin[links], menu[links], 0),
            outline.below(outline.of_tag("nav", "footer"))[links],
            self._is_aside[links],
            is_entry,
            outline.nearest(HEADING[outline.tag])[links],
            outline.depth[outline.nearest(outline.tag == CODE["li"])[links]],
        )
        self._rows = dict(zip(links.tolist(), zip(*(each.tolist() for each in columns), strict=True), strict=True))

    def places(self) -> dict[HtmlElement, LinkPlace]:
        """The place of each `<a>`."""
        elements, places = self._outline.elements, {}
        is_related = has_headline = False
        for number in self._outline.places("a", "h1", "h2", "h3", "h4", "h5", "h6"):
            element = elements[number]
            if number in self._rows:
                menu, in_nav, in_margin, is_entry, heading, level = self._rows[number]
                is_entry = is_entry and not is_related
                found = elements[heading] if heading else self._heading_of(number) if is_entry else None
                has_headline = has_headline or (is_entry and found is not None and not is_home(element.get("href", "")))
                places[element] = LinkPlace(menu, in_nav, in_margin or is_related, is_entry, found, level)
            elif (
                number > self._start and not has_headline and not self._is_aside[number] and not self._is_linked(number)
            ):
                text = short_text(element).lower()
                is_related = len(text) < _LONGEST_ASIDE_HEADING and bool(_ASIDE_HEADING.search(text))
        return places

    def is_title(self, link: HtmlElement) -> bool:
        number, stop = self._outline.numbers[link], self._outline.stop
        return bool(self._title) and bool(number < stop[self._title] and self._title < stop[number])

    def text_up_to(self, entry: HtmlElement) -> int:
        """The length of the text between the title and this entry, outside the margins."""
        outline = self._outline
        begin = outline.closes[self._title] if self._title else outline.opens[self._start]
        events = slice(begin, outline.opens[outline.numbers[entry]])
        return int(outline.size[events][~self._is_aside[outline.owner[events]]].sum())

    def _heading_number(self, title: HtmlElement | None) -> int:
        """A listing often has no headline, and then its title is some line of a menu or a footer. That counts as 0."""
        outline = self._outline
        number = outline.numbers.get(title, 0) if title is not None else 0
        is_heading = outline.nearest(HEADING[outline.tag])[number] > 0
        return number if is_heading and not outline.under(outline.of_tag("nav", "footer"))[number] else 0

    def _menus_and_margins(self) -> tuple[Ints, Ints]:
        outline = self._outline
        named = np.fromiter(map(_NAMED_AS.__getitem__, outline.classes), np.int64, len(outline.classes))
        for number, name in outline.by_attribute["id"].items():
            named[number] |= _NAMED_AS[name]
        for number, role in outline.by_attribute["role"].items():
            named[number] |= _NAMED_AS[_ROLES.get(role, "")]
        in_main = outline.below(outline.of_tag("main", "article"))
        # A plain <nav> within the main text is that page's own list.
        navs = [each for each in outline.places("nav") if each < self._start or not in_main[each]]
        named[navs + outline.places("aside")] |= _MENU
        named[outline.places("footer")] |= _MARGIN
        # Wrappers of the whole page are often named for the menu beside the text.
        is_main = np.zeros(len(outline.tag), np.int64)
        is_main[[self._title] if self._title else outline.places("h1")] = is_main[outline.places("main")] = 1
        if not self._title:
            is_main[outline.places("article")[:1]] = 1
        may_be = _CONTAINER[outline.tag] & (outline.count_in(is_main) == 0)
        return (may_be * named & _MENU).nonzero()[0], (may_be * named & _MARGIN).nonzero()[0]

    def _stand_alone(self, links: Ints) -> Flags:
        """Whether each link has a line to itself. In an item of a list, a description may follow it."""
        outline, text_before = self._outline, self._text_before
        ends_line = (BREAKING[outline.tag] | (outline.tag == CODE["br"]))[outline.element]
        opens, closes = outline.opens[links], outline.closes[links]
        before = text_before[opens] - text_before[np.maximum(previous(ends_line)[opens], 0)]
        after = text_before[following(ends_line)[closes]] - text_before[closes]
        in_item = _ITEM[outline.tag[outline.nearest(BREAKING[outline.tag])[links]]]
        alone: Flags = (before <= _BESIDE_ENTRY) & (in_item | (after <= _BESIDE_ENTRY))
        return alone

    def _heading_of(self, link: int) -> HtmlElement | None:
        """The heading in a link. An empty link is laid over its whole card, and stands for the card's heading."""
        outline = self._outline
        card = int(outline.parent[link]) if outline.stop[link] == link + 1 and not self._size_of(link) else link
        end = min(int(outline.stop[card]), card + 24)
        found = HEADING[outline.tag[card:end]].nonzero()[0]
        return outline.elements[card + found[0]] if len(found) == 1 else None

    def _size_of(self, number: int) -> int:
        return int(self._text_before[self._outline.closes[number]] - self._text_before[self._outline.opens[number]])

    def _is_linked(self, heading: int) -> bool:
        near = (heading + 1, *self._outline.parent[[heading, self._outline.parent[heading]]].tolist())
        return any(each in self._rows and each < self._outline.stop[heading] for each in near)
