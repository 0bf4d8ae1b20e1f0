"""Run the model and the rules on a page, and retry with fewer removals if too little text comes out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Ints
from ..findings import Declared
from ..options import ExtractOptions
from .forest import Model
from .hidden import content_by_probability, hidden_elements, shown
from .hints import bits
from .measures import PageMeasures
from .scoring import score_blocks
from .selection import BlockSelection, select_blocks
from .vetoes import Reason

# A lenient attempt wins only by far: a short article must not gain the boilerplate beside it.
_LEAST_GAIN = 2.0
_LIKELY = 0.5
_RULED_OUT = 0.05


@dataclass(frozen=True, slots=True)
class Detection:
    page: PageMeasures
    selection: BlockSelection
    retries: int = 0

    @property
    def length(self) -> int:
        return int(self.page.stats.length[self.selection.kept].sum())

    @property
    def likely_length(self) -> int:
        return int(self.page.stats.length[self.selection.kept & (self.selection.probability > _LIKELY)].sum())

    @property
    def has_likely_prose(self) -> bool:
        return bool(
            (self.selection.kept & (self.selection.probability > _LIKELY) & (self.page.links.share < 0.5)).any()
        )

    @property
    def best_probability(self) -> float:
        return float(self.selection.probability.max(initial=0, where=self.selection.kept))

    @property
    def hides_most(self) -> bool:
        """Whether the model finds far more content in hidden elements than outside them."""
        likely = (self.selection.reasons == Reason.HIDDEN) & (self.selection.probability > _LIKELY)
        return bool(self.page.stats.length[likely].sum() > _LEAST_GAIN * self.length)


def detect(
    page: PageMeasures, structures: Ints, declared: Declared, url: str | None, options: ExtractOptions, model: Model
) -> Detection:
    attempts = _attempts(page, structures, declared, url, options, model)
    best, retries = next(attempts), 0
    while (best.length < options.min_output_text or best.hides_most) and (attempt := next(attempts, None)):
        retries += 1
        if not best.length or attempt.likely_length >= _LEAST_GAIN * best.length:
            best = attempt
    return replace(best, retries=retries)


def only_within(detection: Detection, element: int) -> Detection:
    """Leave out the kept blocks that stand outside `element`, and those inside that the model or a name rules out."""
    selection = detection.selection
    stays = detection.page.blocks.inside(np.array([element])) & (selection.probability > _RULED_OUT)
    named = detection.page.hints.having(bits("meta tags is_footer"))
    stays &= ~detection.page.blocks.inside(named[named > element])
    outside = selection.kept & ~stays
    return replace(
        detection, selection=replace(selection, reasons=np.where(outside, Reason.OUTSIDE_CONTENT, selection.reasons))
    )


def last_resort(detection: Detection) -> Detection:
    """For a page that has nothing else: its title and byline are its text, or else whatever it shows."""
    reasons = detection.selection.reasons
    heads = (reasons == Reason.TITLE) | (reasons == Reason.BYLINE)
    reasons = np.where(heads if heads.any() else reasons != Reason.HIDDEN, Reason.NONE, reasons)
    vetoed = detection.selection.vetoed | {Reason.EXACT_SELECTOR: np.empty(0, dtype=np.int64)}
    return replace(detection, selection=replace(detection.selection, reasons=reasons, vetoed=vetoed))


def _attempts(
    page: PageMeasures, structures: Ints, declared: Declared, url: str | None, options: ExtractOptions, model: Model
) -> Iterator[Detection]:
    probability = score_blocks(page, declared, url, model)
    page = shown(page, content_by_probability(page, probability))
    yield Detection(page, select_blocks(page, probability, structures, options))
    yield Detection(page, select_blocks(page, probability, structures, options, lenient=True))
    hidden = hidden_elements(page)
    hidden = hidden[page.hints.flags[hidden] & bits("unseen consent overlay is_dialog") == 0]
    if page.blocks.inside(hidden).any():
        page = shown(page, hidden)
        yield Detection(page, select_blocks(page, score_blocks(page, declared, url, model), structures, options))
