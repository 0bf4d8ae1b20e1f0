"""Recognize a gallery or a strip of pictures that belongs to other stories."""

import re
from collections import Counter
from itertools import islice

from lxml.html import HtmlElement

from ..class_words import words_of
from ..patterns import lazy_pattern
from .filtering import ImageFilter
from .image_urls import stem_of
from .page_image import PageImage
from .reading_order import LITTLE_PROSE, PageSequence
from .visible import visible_length

_MOST_LEVELS = 8  # between a picture and its gallery
_MOST_SLIDE_ELEMENTS = 60
_LONGEST_SLIDE = 500
_SHORTEST_HEADLINE = 15
_LONGEST_LABELS = 150  # of a gallery's text outside its slides and its headline
_FEWEST_IN_STRIP = 3
_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_HEADLINE_WORDS = frozenset({"title", "titel", "titre", "titolo", "titulo", "headline", "heading", "header", "head"})
_PAGE_OF_PICTURE = lazy_pattern(r"attachment|image|photo|picture|bild|foto|media|:.*\.\w{3,4}$", re.IGNORECASE)


def find_foreign_galleries(
    images: list[PageImage], order: PageSequence, image_filter: ImageFilter
) -> list[HtmlElement]:
    """Boxes of several pictures under another page's headline, or whose pictures each lead to a different page."""
    if order.prose < LITTLE_PROSE or len(images) < 2:
        return []  # the pictures are all that the page has
    members: dict[HtmlElement, list[PageImage]] = {}
    for image in images:
        for box in islice(image.outer.iterancestors(), _MOST_LEVELS):
            members.setdefault(box, []).append(image)
    around_title = set() if order.title is None else set(order.title.iterancestors())
    boxes = [box for box, own in members.items() if len(own) > 1 and box not in around_title]
    headed = [box for box in boxes if _has_foreign_headline(box, members, image_filter)]
    # A listicle gives each of its entries the same box, with a linked heading and some pictures.
    kinds = Counter((box.getparent(), box.tag, box.get("class")) for box in headed)
    headed = [box for box in headed if kinds[box.getparent(), box.tag, box.get("class")] == 1]
    strips = [box for box in boxes if _is_strip(members[box], image_filter) and _has_only_captions(box, members, order)]
    return [box for box in (*headed, *strips) if box not in order.main or _has_text_outside(box, order)]


def _has_only_captions(box: HtmlElement, members: dict[HtmlElement, list[PageImage]], order: PageSequence) -> bool:
    in_captions = {part for image in members[box] for caption in image.captions for part in caption.iter()}
    return order.anchors.intersection(box.iter()) <= in_captions


def _has_text_outside(box: HtmlElement, order: PageSequence) -> bool:
    return sum(visible_length(each, LITTLE_PROSE) for each in order.anchors.difference(box.iter())) >= LITTLE_PROSE


def _has_foreign_headline(
    box: HtmlElement, members: dict[HtmlElement, list[PageImage]], image_filter: ImageFilter
) -> bool:
    if next(islice(box.iter(), _MOST_SLIDE_ELEMENTS * len(members[box]), None), None) is not None:
        return False
    links = [link for link in box.iter("a") if link not in members and _is_headline(link, box, members[box])]
    if not links:
        return False
    slides = [_slide_of(image, box, members) for image in members[box]]
    in_slides = {part for slide in slides for part in slide.iter()}
    links = [link for link in links if link not in in_slides and image_filter.is_other_article(link.get("href", ""))]
    most = _LONGEST_SLIDE * len(slides)
    if not links or (length := visible_length(box, most)) > most:
        return False
    captions = [caption for image in members[box] for caption in image.captions if caption not in in_slides]
    return length - sum(visible_length(each, most) for each in (links[0], *slides, *captions)) <= _LONGEST_LABELS


def _is_headline(link: HtmlElement, box: HtmlElement, images: list[PageImage]) -> bool:
    """Whether a link is a heading, or leads where all the pictures do, or where a second link does."""
    near = [each for each in (link, *link[:2], *islice(link.iterancestors(), 2)) if each is not box]
    is_heading = any(each.tag in _HEADINGS or not _HEADLINE_WORDS.isdisjoint(words_of(each)) for each in near)
    href = link.get("href", "")
    is_shared = all(image.link == href for image in images) or (
        link is next(box.iter("a", "img")) and sum(each.get("href") == href for each in box.iter("a")) > 1
    )
    return (is_heading or is_shared) and visible_length(link, _SHORTEST_HEADLINE) >= _SHORTEST_HEADLINE


def _slide_of(image: PageImage, gallery: HtmlElement, members: dict[HtmlElement, list[PageImage]]) -> HtmlElement:
    """The largest part of the gallery that holds this picture and no other."""
    slide = image.outer
    while (parent := slide.getparent()) is not None and parent is not gallery and len(members[parent]) == 1:
        slide = parent
    return slide


def _is_strip(images: list[PageImage], image_filter: ImageFilter) -> bool:
    """A site's own gallery may link each picture to a page for it, but those URLs are numbered or named after it."""
    links = [image.link or "" for image in images]
    if not all(links) or len({re.sub(r"\d+", "", link) for link in links}) < max(len(links), _FEWEST_IN_STRIP):
        return False
    return all(
        image_filter.is_other_article(link) and not _is_page_of_picture(image, link)
        for image, link in zip(images, links, strict=True)
    )


def _is_page_of_picture(image: PageImage, link: str) -> bool:
    names = f"{image.element.get('class', '')} {link.partition('//')[2].partition('/')[2] or link}"
    stem = re.sub(r"[\W_]", "", stem_of(image.url))
    is_named_after = len(stem) > 3 and re.sub(r"[\W_]", "", link.lower().rstrip("/").rpartition("/")[2]).startswith(
        stem
    )
    return is_named_after or "data-link" in image.element.attrib or _PAGE_OF_PICTURE.search(names) is not None
