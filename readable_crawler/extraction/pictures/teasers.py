"""Recognize pictures that belong to a teaser for another page, or to a promotion box."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import islice, takewhile

from lxml.html import HtmlElement

from .hints import CAPTION, CONTROL, CREDIT, GALLERY, SCREEN_READER_ONLY, hints_of
from .page_image import PageImage
from .reading_order import PageSequence, has_children_over
from .visible import visible_length

_SHORTEST_HEADLINE = 15
_SHORTEST_OFFER = 40
_LONGEST_CARD = 2_000
_HEADLINE_SHARE = 0.9
_NARROWEST_ILLUSTRATION = 500
_NARROWEST_UNDER_HEADING = 250
_SHORTEST_PARAGRAPH = 80
_CARD_LEVELS = 6
_MOST_CARD_ELEMENTS = 60
_HEADINGS = ("h2", "h3", "h4", "h5")


class Teasers:
    def __init__(self, order: PageSequence, leaves_site: Callable[[str], bool]) -> None:
        self._leaves_site = leaves_site
        self._order = order
        self._headlines: dict[str, bool] = {}
        self._cards_by_image: dict[PageImage, list[HtmlElement]] = {}

    def is_teaser(self, image: PageImage, leads_away: bool) -> bool:
        """Whether it goes with a headline that was not kept, and that leads to another page."""
        in_captions = {link for caption in image.captions for link in caption.iter("a")}
        for card in self._cards(image):
            links = [link for link in card.iter("a") if link not in in_captions]
            if any(self._is_headline(link, card, image) for link in links if leads_away or not _holds(link, image)):
                return True
            if image.captions and not leads_away and card.tag == "figure":
                break
        if image.captions:
            return False
        return self._has_only_headline(image) or bool(image.link and leads_away and self._has_headline(image.link))

    def illustrates_text(self, image: PageImage) -> bool:
        """Whether a picture in a box with links is the article's own, as that of a product under review is."""
        order = self._order
        if not 0 < image.texts_before < len(order.text_positions):
            return False
        boxes = takewhile(self._is_own_box, islice(image.outer.iterancestors(), _CARD_LEVELS))
        box = [image.outer, *boxes][-1]
        if box.getparent() not in order.text_holders or next(box.iter("form", "time", *_HEADINGS), None) is not None:
            return False
        width = image.width or image.file_width
        if self._opens_section(image):
            return not width or width >= _NARROWEST_UNDER_HEADING
        links = [link for link in box.iter("a") if link.get("href", "#")[:1] != "#"]
        if any("sponsored" in link.get("rel", "") and not self._is_kept(link) for link in links):
            return False
        # A teaser leads to another article of the site, and so does its picture.
        is_external = all(self._leaves_site(link.get("href", "")) for link in links)
        if width:
            return width >= _NARROWEST_ILLUSTRATION and (is_external or not image.link)
        return is_external and box in order.text_holders

    def _is_own_box(self, box: HtmlElement) -> bool:
        """Whether a box holds no other picture and no paragraph of the text."""
        if box in self._order.main or _is_large_box(box):
            return False
        images = [each for each in box.iter("img") if next(each.iterancestors("noscript"), None) is None]
        return len(images) < 2 and self._prose_length(box) < _SHORTEST_PARAGRAPH

    def _opens_section(self, image: PageImage) -> bool:
        """Whether it stands between a heading of the text and that section's first paragraph."""
        place, order = image.texts_before, self._order
        heading, *following = (order.sequence[position] for position in order.text_positions[place - 1 : place + 3])
        section = takewhile(lambda each: each.tag not in _HEADINGS, following)
        has_prose = any(self._prose_length(each) >= _SHORTEST_PARAGRAPH for each in section)
        return heading.tag in _HEADINGS and has_prose and next(heading.iter("a"), heading) is heading

    def _prose_length(self, element: HtmlElement) -> int:
        links = sum(visible_length(link, _LONGEST_CARD) for link in islice(element.iter("a"), _MOST_CARD_ELEMENTS))
        return visible_length(element, _LONGEST_CARD) - links

    def _has_only_headline(self, image: PageImage) -> bool:
        """Whether all the text of its box is a link. That is a teaser, even where the link was kept."""
        for card in islice(image.outer.iterancestors(), _CARD_LEVELS):
            if card in self._order.text_holders:
                if card in self._order.main or _is_large_box(card):
                    break
                links = [link for link in card.iter("a") if link.get("href", "#")[:1] != "#"]
                length = sum(visible_length(link, _LONGEST_CARD) for link in links)
                is_card = card.tag not in ("p", "td") and length >= _SHORTEST_HEADLINE
                return is_card and length >= _HEADLINE_SHARE * visible_length(card, _LONGEST_CARD)
        return False

    def is_in_promotion(self, image: PageImage) -> bool:
        """Whether its box, of which no text was kept, has text of its own and a link, form or heading."""
        cards = self._cards(image)
        if not cards or self._order.hints_around(image.element) & GALLERY or cards[-1].tag == "figure":
            return False
        calls = (each for each in cards[-1].iter("a", "form", *_HEADINGS) if each.get("href", "")[:1] != "#")
        has_call = any(each.tag == "form" or visible_length(each, 0) for each in calls)
        return has_call and visible_length(cards[-1], _SHORTEST_OFFER) >= _SHORTEST_OFFER

    def _cards(self, image: PageImage) -> list[HtmlElement]:
        """The small boxes around it that hold more than itself, and no kept text. The innermost comes first."""
        if image in self._cards_by_image:
            return self._cards_by_image[image]
        cards = self._cards_by_image[image] = []
        for card in islice(image.outer.iterancestors(), _CARD_LEVELS):
            if card in self._order.text_holders or card in self._order.main:
                break
            if has_children_over(card, 1) or card.tag == "a":
                if _is_large_box(card):
                    break
                cards.append(card)
        return cards

    def _is_headline(self, link: HtmlElement, card: HtmlElement, image: PageImage) -> bool:
        if link.get("href", "#").startswith(("#", "javascript:")):
            return False
        length = visible_length(link, _LONGEST_CARD)
        if length < _SHORTEST_HEADLINE or hints_of(link) & (CONTROL | SCREEN_READER_ONLY | CAPTION | CREDIT):
            return False
        captions = sum(visible_length(caption, _LONGEST_CARD) for caption in image.captions)
        if _holds(link, image):
            return length - captions >= _SHORTEST_HEADLINE
        in_heading = any(each is not None and each.tag in _HEADINGS for each in (link.getparent(), *link))
        may_be_lead = image.texts_before == 0 and not image.link  # links beside a lead picture may be a byline
        return in_heading or (not may_be_lead and 3 * length >= visible_length(card, _LONGEST_CARD) - captions)

    def _has_headline(self, href: str) -> bool:
        if href not in self._headlines:
            self._headlines[href] = any(
                not self._is_kept(link) and visible_length(link, _SHORTEST_HEADLINE) >= _SHORTEST_HEADLINE
                for link in self._links[href]
            )
        return self._headlines[href]

    def _is_kept(self, link: HtmlElement) -> bool:
        near = islice(link.iterancestors(), 3)
        return link in self._order.text_holders or any(each in self._order.anchors for each in near)

    @cached_property
    def _links(self) -> dict[str, list[HtmlElement]]:
        links = defaultdict(list)
        for link, href in zip(self._order.outline.tagged("a"), self._order.outline.hrefs, strict=True):
            links[(href or "").strip()].append(link)
        return links


def _is_large_box(box: HtmlElement) -> bool:
    return next(islice(box.iter(), _MOST_CARD_ELEMENTS, None), None) is not None


def _holds(link: HtmlElement, image: PageImage) -> bool:
    return link in islice(image.outer.iterancestors(), _CARD_LEVELS)
