"""Pictures that illustrate something else: another page's headline, or an offer in a box."""

from collections import defaultdict
from functools import cached_property
from itertools import islice

from lxml.html import HtmlElement

from .layout import Layout, has_children_over
from .marks import CAPTION, CONTROL, CREDIT, GALLERY, UNSEEN, marks_of
from .shots import Shot

_SHORTEST_HEADLINE = 15
_SHORTEST_OFFER = 40
_LONGEST_CARD = 2_000
_HEADLINE_SHARE = 0.9
_CARD_LEVELS = 6
_MOST_CARD_ELEMENTS = 60
_HEADINGS = ("h2", "h3", "h4", "h5")


class Teasers:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._weight_of = layout.weights.of
        self._headlines: dict[str, bool] = {}
        self._cards_by_shot: dict[Shot, list[HtmlElement]] = {}

    def is_teaser(self, shot: Shot, leads_away: bool) -> bool:
        """Whether it goes with a headline that was not kept, and that leads to another page."""
        in_captions = {link for caption in shot.captions for link in caption.iter("a")}
        for card in self._cards(shot):
            links = [link for link in card.iter("a") if link not in in_captions]
            if any(self._is_headline(link, card, shot) for link in links if leads_away or not _holds(link, shot)):
                return True
            if shot.captions and not leads_away and card.tag == "figure":
                break
        if shot.captions:
            return False
        return self._has_only_headline(shot) or bool(shot.link and leads_away and self._has_headline(shot.link))

    def _has_only_headline(self, shot: Shot) -> bool:
        """Whether all the text of its box is a link. That is a teaser, even where the link was kept."""
        for card in islice(shot.outer.iterancestors(), _CARD_LEVELS):
            if card in self._layout.text_holders:
                if card in self._layout.main or _is_large_box(card):
                    break
                links = [link for link in card.iter("a") if link.get("href", "#")[:1] != "#"]
                words = sum(self._weight_of(link, _LONGEST_CARD) for link in links)
                is_card = card.tag not in ("p", "td") and words >= _SHORTEST_HEADLINE
                return is_card and words >= _HEADLINE_SHARE * self._weight_of(card, _LONGEST_CARD)
        return False

    def is_in_promotion(self, shot: Shot) -> bool:
        """Whether its box, of which no text was kept, has words of its own and something to press."""
        cards = self._cards(shot)
        if not cards or self._layout.marks_around(shot.image) & GALLERY or cards[-1].tag == "figure":
            return False
        calls = (each for each in cards[-1].iter("a", "form", *_HEADINGS) if each.get("href", "")[:1] != "#")
        has_call = any(each.tag == "form" or self._weight_of(each, 0) for each in calls)
        return has_call and self._weight_of(cards[-1], _SHORTEST_OFFER) >= _SHORTEST_OFFER

    def _cards(self, shot: Shot) -> list[HtmlElement]:
        """The small boxes around it that hold more than itself, and no kept text. The innermost comes first."""
        if shot in self._cards_by_shot:
            return self._cards_by_shot[shot]
        cards = self._cards_by_shot[shot] = []
        for card in islice(shot.outer.iterancestors(), _CARD_LEVELS):
            if card in self._layout.text_holders or card in self._layout.main:
                break
            if has_children_over(card, 1) or card.tag == "a":
                if _is_large_box(card):
                    break
                cards.append(card)
        return cards

    def _is_headline(self, link: HtmlElement, card: HtmlElement, shot: Shot) -> bool:
        if link.get("href", "#").startswith(("#", "javascript:")):
            return False
        words = self._weight_of(link, _LONGEST_CARD)
        if words < _SHORTEST_HEADLINE or marks_of(link) & (CONTROL | UNSEEN | CAPTION | CREDIT):
            return False
        captions = sum(self._weight_of(caption, _LONGEST_CARD) for caption in shot.captions)
        if _holds(link, shot):
            return words - captions >= _SHORTEST_HEADLINE
        in_heading = any(each is not None and each.tag in _HEADINGS for each in (link.getparent(), *link))
        may_be_lead = shot.place == 0 and not shot.link  # beside which a byline or a breadcrumb trail is all links
        return in_heading or (not may_be_lead and 3 * words >= self._weight_of(card, _LONGEST_CARD) - captions)

    def _has_headline(self, href: str) -> bool:
        if href not in self._headlines:
            self._headlines[href] = any(
                not self._is_kept(link) and self._weight_of(link, _SHORTEST_HEADLINE) >= _SHORTEST_HEADLINE
                for link in self._links[href]
            )
        return self._headlines[href]

    def _is_kept(self, link: HtmlElement) -> bool:
        near = islice(link.iterancestors(), 3)
        return link in self._layout.text_holders or any(each in self._layout.anchors for each in near)

    @cached_property
    def _links(self) -> dict[str, list[HtmlElement]]:
        links = defaultdict(list)
        for link, href in zip(self._layout.outline.tagged("a"), self._layout.outline.hrefs, strict=True):
            links[(href or "").strip()].append(link)
        return links


def _is_large_box(box: HtmlElement) -> bool:
    return next(islice(box.iter(), _MOST_CARD_ELEMENTS, None), None) is not None


def _holds(link: HtmlElement, shot: Shot) -> bool:
    return link in islice(shot.outer.iterancestors(), _CARD_LEVELS)
