"""Choose the pictures that stand where content does: among the text, above it, or right after it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from .clutter import Judge
from .layout import IMAGE_TAGS, SCANT_PROSE, Layout
from .marks import CAPTION, CREDIT, GALLERY, HIDDEN, LEAD, UNSEEN, marks_of
from .shots import Shot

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
    def __init__(self, layout: Layout, judge: Judge, container: HtmlElement) -> None:
        self._container = container
        self._layout = layout
        self._judge = judge
        self._chosen: set[Shot] = set()

    def choose(self) -> list[Shot]:
        layout, texts = self._layout, self._layout.text_stops
        for place in {bisect(texts, stop) for stop in layout.image_stops} - {0, len(texts)}:
            self._among_text(texts[place - 1], texts[place])
        if texts:
            self._after_text(texts[-1])
            self._before_text(texts[0])
        if layout.title_stop is not None and (not texts or layout.title_stop < texts[0]):
            below = range(layout.title_stop + 1, texts[0] if texts else len(layout.stops))
            self._chosen.update(filter(self._may_lead, self._within(below, _GAP_TO_LEAD)))
        if starts := [stop for stop in (layout.title_stop, *texts[:1]) if stop is not None]:
            self._above_all(min(starts))
        if layout.prose < SCANT_PROSE:
            self._without_text()
        elif self._container.tag not in ("html", "body"):
            self._figures_in_container()
        return sorted(self._chosen, key=lambda shot: shot.stop)

    def _among_text(self, before: int, after: int) -> None:
        for stops in (range(before + 1, after), range(after - 1, before, -1)):
            for shot in self._within(stops, _GAP_IN_TEXT):
                if shot not in self._chosen and not self._judge.stands_in_promotion(shot):
                    self._chosen.add(shot)

    def _after_text(self, last: int) -> None:
        shots = list(self._within(range(last + 1, len(self._layout.stops)), _GAP_AFTER_TEXT))
        body = self._body_around(last) if shots else set()
        for shot in shots:
            is_gallery = self._layout.marks_around(shot.image) & GALLERY and not self._judge.leads_away(shot)
            is_placed = shot.image in body or ((shot.captions or is_gallery) and _is_large(shot))
            if is_placed and not self._judge.stands_in_promotion(shot):
                self._chosen.add(shot)

    def _before_text(self, first: int) -> None:
        title = self._layout.title_stop
        has_title = title is not None and title < first
        stops = range(first - 1, title if has_title and title is not None else -1, -1)
        shots = list(self._within(stops, _GAP_TO_LEAD if has_title else _GAP_IN_TEXT))
        body = self._body_around(first) if shots else set()
        for shot in shots:
            if self._may_lead(shot, has_title) or (shot.image in body and self._opens_text(shot, first)):
                self._chosen.add(shot)

    def _opens_text(self, shot: Shot, first: int) -> bool:
        """Whether a picture of any size stands right before the text, and is no portrait beside a byline."""
        return shot in self._within(range(first - 1, shot.stop - 1, -1), 0) and not self._judge.leads_home(shot)

    def _above_all(self, start: int) -> None:
        """A lead picture above the title."""
        if any(self._judge.is_declared_lead(shot) and shot.place == 0 for shot in self._chosen):
            return
        has_lead = any(shot.place == 0 for shot in self._chosen)
        for stop in reversed(self._layout.image_stops):
            shot = self._judge.shot(stop) if stop < start and self._judge.may_be_declared_lead(stop) else None
            if shot and self._judge.is_declared_lead(shot) and self._may_lead(shot, False):
                self._chosen.add(shot)
                return
        near = () if has_lead else self._within(range(start - 1, -1, -1), _GAP_ABOVE_TITLE)
        self._chosen.update(shot for shot in islice(near, 2) if self._may_lead(shot, False))

    def _may_lead(self, shot: Shot, is_below_title: bool = True) -> bool:
        if not _is_large(shot) or shot.is_inline:
            return False
        if self._judge.is_declared_lead(shot):
            return is_below_title or not self._judge.leads_away(shot)
        if self._judge.leads_away(shot) and not shot.captions:
            return False
        return bool(
            is_below_title
            or shot.captions
            or (shot.marks | self._layout.marks_around(shot.image)) & LEAD
            or any(each.tag in ("article", "figure") for each in islice(shot.outer.iterancestors(), _ARTICLE_LEVELS))
            or (shot.width or shot.file_width or 0) >= _NARROWEST_HERO
        )

    def _figures_in_container(self) -> None:
        """A figure with a caption is content wherever it stands in the winning container."""
        figures = {image for caption in self._container.iter("figcaption") for image in _images_of(caption)}
        for stop in self._layout.image_stops:
            shot = self._judge.shot(stop) if self._layout.stops[stop] in figures else None
            if shot and shot.captions and _is_large(shot) and not self._judge.leads_away(shot):
                self._chosen.add(shot)

    def _without_text(self) -> None:
        """All the large pictures of the article, and the longest series in the same markup, wherever it is."""
        layout = self._layout
        shots = [shot for shot in map(self._judge.shot, layout.image_stops) if shot and not shot.is_inline]
        article = set(self._article().iter())
        series = defaultdict(list)
        for shot in shots:
            is_own = _is_large(shot) and not self._judge.leads_away(shot)
            if is_own or layout.marks_around(shot.image) & GALLERY or not layout.prose:
                series[_markup_of(shot)].append(shot)
            if is_own and shot.image in article and shot.stop > (layout.title_stop or 0):
                self._chosen.add(shot)
        longest = max(series.values(), key=len, default=[])
        if len(longest) >= _SMALLEST_SERIES and len(longest) > len(self._chosen.difference(longest)):
            self._chosen.update(longest)
        if not layout.anchors and not self._chosen:
            self._chosen.update([shot for shot in shots if not self._judge.leads_away(shot)] or shots)

    def _article(self) -> HtmlElement:
        """The element that the page marks as its article, or else the one that holds both the title and the text."""
        title = self._layout.title
        around_title = set() if title is None else set(title.iterancestors())
        path = [self._container, *self._container.iterancestors()]
        shared = [each for each in path if title is None or each in around_title]
        marked = (each for each in shared if each.tag in ("article", "main") or each.get("role") == "main")
        boxes = (each for each in shared if each.tag not in ("html", "body") and each in self._layout.picture_holders)
        return next(marked, next(boxes, self._container))

    def _within(self, stops: range, reach: int) -> Iterator[Shot]:
        """The sound pictures at `stops`, until more than `reach` of other text has gone by."""
        elements, images = self._layout.stops, self._layout.images
        gap, last, passed = 0, None, []
        for stop in stops:
            if elements[stop] not in images:
                passed.append(elements[stop])
                continue
            most = reach if last is None else max(reach, _GAP_IN_SERIES)
            for element in passed:  # measured only now, as most text has no picture after it
                weight = self._layout.weights.of(element, most - gap)
                if weight and not marks_of(element) & (CAPTION | CREDIT | HIDDEN | UNSEEN):
                    gap += weight
                if gap > most:
                    return
            passed.clear()
            shot = self._judge.shot(stop)
            if shot and (gap <= reach or (last is not None and _markup_of(last) == _markup_of(shot))):
                gap, last = 0, shot
                yield shot

    def _body_around(self, stop: int) -> set[HtmlElement]:
        """The images of the innermost element that holds this text and much of the rest."""
        anchor = self._layout.stops[stop]
        body = next(each for each in (anchor, *anchor.iterancestors()) if each in self._layout.main)
        return set(body.iter("picture", *IMAGE_TAGS))


def _images_of(figcaption: HtmlElement) -> list[HtmlElement]:
    figure = figcaption.getparent()
    return [] if figure is None else list(islice(figure.iter(*IMAGE_TAGS), _MOST_IN_FIGURE))


def _is_large(shot: Shot) -> bool:
    """As far as the page says."""
    width = shot.width or shot.file_width or (shot.height and 2 * shot.height) or _NARROWEST_LEAD
    return width >= _NARROWEST_LEAD and not (shot.width and shot.height and shot.width > _FLATTEST_LEAD * shot.height)


def _markup_of(shot: Shot) -> tuple[str, ...]:
    path = (shot.outer, *islice(shot.outer.iterancestors(), _SERIES_LEVELS))
    return tuple(f"{each.tag!s}.{''.join(each.get('class', '').split()[:1]).rstrip('0123456789')}" for each in path)
