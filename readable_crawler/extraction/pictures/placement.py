"""Choose pictures by their position: among the kept text, above it, or right after it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from ..class_words import words_of
from .filtering import ImageFilter
from .hints import CAPTION, CREDIT, GALLERY, HIDDEN, LEAD, SCREEN_READER_ONLY, hints_of
from .page_image import PageImage
from .reading_order import IMAGE_TAGS, LITTLE_PROSE, PageSequence
from .visible import visible_length

# How much text that was not kept may stand between a picture and...
_GAP_IN_TEXT = 200  # the kept text, where more of it follows
_GAP_AFTER_TEXT = 40  # the last kept text
_GAP_IN_SERIES = 400  # the picture before it, in the same markup
_GAP_TO_LEAD = 900  # the title above or the text below: a summary, a byline, buttons
_GAP_ABOVE_TITLE = 120
_NARROWEST_LEAD = 250
_NARROWEST_HERO = 700
_FLATTEST_LEAD = 4  # width over height; a flatter picture is a banner
_SMALLEST_SERIES = 3
_MOST_IN_FIGURE = 4
_SERIES_LEVELS = 4
_ARTICLE_LEVELS = 8


class Placement:
    def __init__(self, order: PageSequence, image_filter: ImageFilter, container: HtmlElement) -> None:
        self._container = container
        self._order = order
        self._filter = image_filter
        self._chosen: set[PageImage] = set()

    def choose(self) -> list[PageImage]:
        order, texts = self._order, self._order.text_positions
        for gap in {bisect(texts, position) for position in order.image_positions} - {0, len(texts)}:
            self._among_text(texts[gap - 1], texts[gap])
        if texts:
            self._after_text(texts[-1])
            self._before_text(texts[0])
        if order.title_position is not None and (not texts or order.title_position < texts[0]):
            below = range(order.title_position + 1, texts[0] if texts else len(order.sequence))
            self._chosen.update(filter(self._may_be_lead, self._within(below, _GAP_TO_LEAD)))
        if starts := [position for position in (order.title_position, *texts[:1]) if position is not None]:
            self._above_title(min(starts))
        if order.prose < LITTLE_PROSE:
            self._without_text()
        elif self._container.tag not in ("html", "body"):
            self._figures_in_container()
        return sorted(self._chosen, key=lambda image: image.position)

    def _among_text(self, before: int, after: int) -> None:
        for positions in (range(before + 1, after), range(after - 1, before, -1)):
            for image in self._within(positions, _GAP_IN_TEXT):
                if image not in self._chosen and not self._filter.is_in_promotion(image):
                    self._chosen.add(image)

    def _after_text(self, last: int) -> None:
        images = list(self._within(range(last + 1, len(self._order.sequence)), _GAP_AFTER_TEXT))
        body = self._body_around(last) if images else set()
        for image in images:
            is_gallery = self._order.hints_around(image.element) & GALLERY and not self._filter.leads_away(image)
            is_placed = image.element in body or ((image.captions or is_gallery) and _is_large(image))
            if is_placed and not self._filter.is_in_promotion(image):
                self._chosen.add(image)

    def _before_text(self, first: int) -> None:
        title = self._order.title_position
        has_title = title is not None and title < first
        positions = range(first - 1, title if has_title and title is not None else -1, -1)
        images = list(self._within(positions, _GAP_TO_LEAD if has_title else _GAP_IN_TEXT))
        body = self._body_around(first) if images else set()
        for image in images:
            if self._may_be_lead(image, has_title) or (image.element in body and self._opens_text(image, first)):
                self._chosen.add(image)

    def _opens_text(self, image: PageImage, first: int) -> bool:
        """Whether a picture of any size stands right before the text, and is no portrait beside a byline."""
        return image in self._within(range(first - 1, image.position - 1, -1), 0) and not self._filter.leads_home(image)

    def _above_title(self, start: int) -> None:
        """A lead picture above the title."""
        if any(self._filter.is_declared_lead(image) and image.texts_before == 0 for image in self._chosen):
            return
        has_lead = any(image.texts_before == 0 for image in self._chosen)
        for position in reversed(self._order.image_positions):
            image = (
                self._filter.image_at(position)
                if position < start and self._filter.may_be_declared_lead(position)
                else None
            )
            if image and self._filter.is_declared_lead(image) and self._may_be_lead(image, False):
                self._chosen.add(image)
                return
        for image in islice(self._within(range(start - 1, -1, -1), _GAP_ABOVE_TITLE), 2):
            # A post that opens with a picture may have a featured image as well.
            is_featured = any(
                "featured" in words_of(each) for each in (image.element, *islice(image.outer.iterancestors(), 2))
            )
            if (not has_lead or is_featured) and self._may_be_lead(image, False):
                self._chosen.add(image)

    def _may_be_lead(self, image: PageImage, is_below_title: bool = True) -> bool:
        if not _is_large(image) or image.is_inline:
            return False
        if self._filter.is_declared_lead(image):
            return is_below_title or not self._filter.leads_away(image)
        if self._filter.leads_away(image) and not image.captions:
            return False
        return bool(
            is_below_title
            or image.captions
            or (image.hints | self._order.hints_around(image.element)) & LEAD
            or any(each.tag in ("article", "figure") for each in islice(image.outer.iterancestors(), _ARTICLE_LEVELS))
            or (image.width or image.file_width or 0) >= _NARROWEST_HERO
        )

    def _figures_in_container(self) -> None:
        """A figure with a caption is content wherever it stands in the winning container."""
        figures = {img for caption in self._container.iter("figcaption") for img in _images_of(caption)}
        for position in self._order.image_positions:
            image = self._filter.image_at(position) if self._order.sequence[position] in figures else None
            if image and image.captions and _is_large(image) and not self._filter.leads_away(image):
                self._chosen.add(image)

    def _without_text(self) -> None:
        """All the large pictures of the article, and the longest series in the same markup, wherever it is."""
        order = self._order
        images = [image for image in map(self._filter.image_at, order.image_positions) if image and not image.is_inline]
        article = set(self._article().iter())
        series = defaultdict(list)
        for image in images:
            is_own = _is_large(image) and not self._filter.leads_away(image)
            if is_own or order.hints_around(image.element) & GALLERY or not order.prose:
                series[_markup_of(image)].append(image)
            if is_own and image.element in article and image.position > (order.title_position or 0):
                self._chosen.add(image)
        longest = max(series.values(), key=len, default=[])
        if len(longest) >= _SMALLEST_SERIES and len(longest) > len(self._chosen.difference(longest)):
            self._chosen.update(longest)
        if not order.anchors and not self._chosen:
            self._chosen.update([image for image in images if not self._filter.leads_away(image)] or images)

    def _article(self) -> HtmlElement:
        """The element that the page marks as its article, or else the one that holds both the title and the text."""
        title = self._order.title
        around_title = set() if title is None else set(title.iterancestors())
        path = [self._container, *self._container.iterancestors()]
        shared = [each for each in path if title is None or each in around_title]
        marked = (each for each in shared if each.tag in ("article", "main") or each.get("role") == "main")
        boxes = (each for each in shared if each.tag not in ("html", "body") and each in self._order.picture_holders)
        return next(marked, next(boxes, self._container))

    def _within(self, positions: range, reach: int) -> Iterator[PageImage]:
        """The accepted images at `positions`, stopping after more than `reach` characters of text that was not kept."""
        elements, image_elements = self._order.sequence, self._order.image_elements
        gap, last, passed = 0, None, []
        for position in positions:
            if elements[position] not in image_elements:
                passed.append(elements[position])
                continue
            most = reach if last is None else max(reach, _GAP_IN_SERIES)
            for element in passed:  # measured only now, as most text has no picture after it
                length = visible_length(element, most - gap)
                if length and not hints_of(element) & (CAPTION | CREDIT | HIDDEN | SCREEN_READER_ONLY):
                    gap += length
                if gap > most:
                    return
            passed.clear()
            image = self._filter.image_at(position)
            if image and (gap <= reach or (last is not None and _markup_of(last) == _markup_of(image))):
                gap, last = 0, image
                yield image

    def _body_around(self, position: int) -> set[HtmlElement]:
        """The images of the innermost element that holds this text and much of the rest."""
        anchor = self._order.sequence[position]
        body = next(each for each in (anchor, *anchor.iterancestors()) if each in self._order.main)
        return set(body.iter("picture", *IMAGE_TAGS))


def _images_of(figcaption: HtmlElement) -> list[HtmlElement]:
    figure = figcaption.getparent()
    return [] if figure is None else list(islice(figure.iter(*IMAGE_TAGS), _MOST_IN_FIGURE))


def _is_large(image: PageImage) -> bool:
    """True if the page states no size."""
    width = image.width or image.file_width or (image.height and 2 * image.height) or _NARROWEST_LEAD
    return width >= _NARROWEST_LEAD and not (
        image.width and image.height and image.width > _FLATTEST_LEAD * image.height
    )


def _markup_of(image: PageImage) -> tuple[str, ...]:
    path = (image.outer, *islice(image.outer.iterancestors(), _SERIES_LEVELS))
    return tuple(f"{each.tag!s}.{''.join(each.get('class', '').split()[:1]).rstrip('0123456789')}" for each in path)
