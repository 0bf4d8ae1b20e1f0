"""Choose the pictures that stand where content does: among the text, above it, or right after it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from lxml.html import HtmlElement

from ._captions import find_captions
from ._clutter import Judge
from ._layout import Kind, Layout, Stop, visible_text, weight_of
from ._marks import CAPTION, CREDIT, GALLERY, HIDDEN, LEAD, UNSEEN, marks_of
from ._shots import Shot, read_shot

# How much text that was not kept may stand between a picture and...
_GAP_IN_TEXT = 200  # the kept text, where more of it follows
_GAP_AFTER_TEXT = 40  # the last kept text
_GAP_IN_SERIES = 400  # the picture before it, in the same markup
_GAP_TO_LEAD = 900  # the title above or the text below: a summary, a byline, buttons
_GAP_ABOVE_TITLE = 120
_NARROWEST_LEAD = 250
_FLATTEST_LEAD = 4  # width over height; a flatter picture is a banner
_SCANT_TEXT = 500  # with less, the pictures are the content
_SMALLEST_SERIES = 3
_SERIES_LEVELS = 4


class Placement:
    def __init__(self, layout: Layout, judge: Judge, container: HtmlElement) -> None:
        self._layout = layout
        self._judge = judge
        self._container = container
        self._stops = layout.stops
        self._shots: dict[HtmlElement, Shot | None] = {}
        self._chosen: set[Shot] = set()
        self.faults: dict[HtmlElement, str] = {}

    def choose(self) -> list[Shot]:
        texts = [index for index, stop in enumerate(self._stops) if stop.kind is Kind.TEXT]
        title = next((index for index, stop in enumerate(self._stops) if stop.kind is Kind.TITLE), None)
        for before, after in pairwise(texts):
            if after > before + 1:
                self._among_text(self._stops[before + 1 : after])
        if texts:
            self._after_text(texts[-1])
        if texts or title is not None:
            self._above_text(texts[0] if texts else None, title)
        if self._has_scant_text():
            self._without_text(title)
        return list(self._in_order())

    def _among_text(self, stops: list[Stop]) -> None:
        if any(stop.kind is Kind.IMAGE for stop in stops):
            self._chosen.update(self._within(stops, _GAP_IN_TEXT), self._within(reversed(stops), _GAP_IN_TEXT))

    def _after_text(self, last: int) -> None:
        body = self._body_around(self._stops[last].element)
        for shot in self._within(islice(self._stops, last + 1, None), _GAP_AFTER_TEXT):
            is_gallery = self._layout.marks_around(shot.image) & GALLERY and not self._judge.leads_away(shot)
            if shot.image in body or ((shot.captions or is_gallery) and _is_large(shot)):
                self._chosen.add(shot)

    def _above_text(self, first: int | None, title: int | None) -> None:
        found: list[Shot] = []
        start = first if title is None or (first is not None and first < title) else title
        assert start is not None
        if first is not None:
            between = self._stops[start + 1 : first] if title is not None else self._stops[:first]
            body = self._body_around(self._stops[first].element)
            near = self._within(reversed(between), _GAP_IN_TEXT if title is None else _GAP_TO_LEAD)
            found += [shot for shot in near if shot.image in body or self._may_lead(shot, title is not None)]
        if title is not None and (first is None or title < first):
            found += filter(self._may_lead, self._within(self._stops[title + 1 : first], _GAP_TO_LEAD))
        self._chosen.update(found)
        for shot in self._within(reversed(self._stops[:start]), _GAP_TO_LEAD):
            if self._judge.is_declared_lead(shot) and self._may_lead(shot):
                self._chosen.add(shot)
        if not found:
            near = self._within(reversed(self._stops[:start]), _GAP_ABOVE_TITLE)
            self._chosen.update(shot for shot in islice(near, 2) if self._may_lead(shot, False))

    def _may_lead(self, shot: Shot, is_below_title: bool = True) -> bool:
        if not _is_large(shot) or shot.is_inline:
            return False
        if self._judge.is_declared_lead(shot):
            return shot.link is None or not self._judge.leads_away(shot) or is_below_title
        if self._judge.leads_away(shot) and not shot.captions:
            return False
        named = (shot.marks | self._layout.marks_around(shot.image)) & LEAD
        in_article = any(each.tag in ("article", "figure") for each in islice(shot.outer.iterancestors(), 5))
        return is_below_title or bool(shot.captions or named or in_article)

    def _without_text(self, title: int | None) -> None:
        """The largest series of pictures in the same markup, or else those of the winning container."""
        series = defaultdict(list)
        for stop in self._stops:
            shot = self._shot(stop.element) if stop.kind is Kind.IMAGE else None
            if shot and not shot.is_inline:
                is_gallery = self._layout.marks_around(shot.image) & GALLERY
                if is_gallery or (_is_large(shot) and not self._judge.leads_away(shot)) or not self._layout.anchors:
                    series[_markup_of(shot)].append(shot)
        largest = max(series.values(), key=len, default=[])
        if len(largest) >= _SMALLEST_SERIES and len(largest) > len(self._chosen):
            self._chosen.update(largest)
        if not self._layout.anchors:
            shots = [shot for group in series.values() for shot in group]
            own = [shot for shot in shots if not self._judge.leads_away(shot)]
            self._chosen.update(own or (() if self._chosen else shots))

    def _within(self, stops: Iterable[Stop], reach: int) -> Iterator[Shot]:
        """The sound pictures of `stops`, until more than `reach` of other text has gone by."""
        gap, last = 0, None
        for stop in stops:
            if stop.kind is Kind.OTHER:
                if (text := visible_text(stop.element)) and not marks_of(stop.element) & (
                    CAPTION | CREDIT | HIDDEN | UNSEEN
                ):
                    gap += weight_of(text)
                if gap > (reach if last is None else max(reach, _GAP_IN_SERIES)):
                    return
            elif stop.kind is Kind.IMAGE and (shot := self._shot(stop.element)):
                if gap <= reach or (last is not None and _markup_of(last) == _markup_of(shot)):
                    gap, last = 0, shot
                    yield shot

    def _shot(self, image: HtmlElement) -> Shot | None:
        """The picture, unless its markup speaks against it."""
        if image not in self._shots:
            fault = self._judge.fault_around(image)
            shot = None if fault else read_shot(image)
            if shot:
                shot.marks |= marks_of(shot.outer) & ~HIDDEN
                shot.captions = [] if shot.is_inline else find_captions(shot, self._layout)
                fault = self._judge.fault(shot)
            if fault or not shot:
                self.faults[image] = fault or "picture without a real address"
            self._shots[image] = None if fault else shot
        return self._shots[image]

    def _body_around(self, anchor: HtmlElement) -> set[HtmlElement]:
        """The images of the innermost element that holds this text and much of the rest."""
        body = next((each for each in (anchor, *anchor.iterancestors()) if self._layout.is_main(each)), anchor)
        return self._layout.images.intersection(body.iter("img", "amp-img", "amp-anim", "picture"))

    def _has_scant_text(self) -> bool:
        total = 0
        for anchor in self._layout.anchors:
            total += 0 if marks_of(anchor) & (CAPTION | CREDIT) else weight_of(visible_text(anchor))
            if total >= _SCANT_TEXT:
                return False
        return True

    def _in_order(self) -> Iterator[Shot]:
        place = 0
        for stop in self._stops:
            if stop.kind is Kind.TEXT:
                place += 1
            elif stop.kind is Kind.IMAGE and (shot := self._shots.get(stop.element)) and shot in self._chosen:
                shot.place = place
                yield shot


def _is_large(shot: Shot) -> bool:
    """As far as the page says."""
    width = shot.width or shot.file_width or (shot.height and 2 * shot.height) or _NARROWEST_LEAD
    return width >= _NARROWEST_LEAD and not (shot.width and shot.height and shot.width > _FLATTEST_LEAD * shot.height)


def _markup_of(shot: Shot) -> tuple[str, ...]:
    path = (shot.outer, *islice(shot.outer.iterancestors(), _SERIES_LEVELS))
    return tuple(f"{each.tag}.{''.join(each.get('class', '').split()[:1]).rstrip('0123456789')}" for each in path)
