"""Find the content of a page, more leniently each time if too little comes out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Ints
from ..findings import Declared
from ..options import ExtractOptions
from .choice import Choice, choose_blocks
from .forest import Model
from .hidden import hidden_elements, shown, waiting_for_a_click
from .marks import bits
from .scoring import score_blocks
from .survey import Survey
from .vetoes import Reason

# A lenient attempt wins only by far: a short article must not gain the boilerplate beside it.
_LEAST_GAIN = 2.0
_LIKELY = 0.5


@dataclass(frozen=True, slots=True)
class Detection:
    survey: Survey
    choice: Choice
    retries: int = 0

    @property
    def length(self) -> int:
        return int(self.survey.wording.length[self.choice.kept].sum())

    @property
    def likely_length(self) -> int:
        return int(self.survey.wording.length[self.choice.kept & (self.choice.chance > _LIKELY)].sum())

    @property
    def has_likely_prose(self) -> bool:
        return bool((self.choice.kept & (self.choice.chance > _LIKELY) & (self.survey.links.share < 0.5)).any())

    @property
    def hides_most(self) -> bool:
        """Whether the model finds far more content in hidden elements than outside them."""
        likely = (self.choice.reasons == Reason.HIDDEN) & (self.choice.chance > _LIKELY)
        return bool(self.survey.wording.length[likely].sum() > _LEAST_GAIN * self.length)


def detect(
    survey: Survey, structures: Ints, declared: Declared, url: str | None, options: ExtractOptions, model: Model
) -> Detection:
    attempts = _attempts(survey, structures, declared, url, options, model)
    best, retries = next(attempts), 0
    while (best.length < options.min_output_text or best.hides_most) and (attempt := next(attempts, None)):
        retries += 1
        if not best.length or attempt.likely_length >= _LEAST_GAIN * best.length:
            best = attempt
    return replace(best, retries=retries)


def only_within(detection: Detection, element: int) -> Detection:
    """Leave out the kept blocks that stand outside `element`."""
    choice = detection.choice
    outside = choice.kept & ~detection.survey.blocks.inside(np.array([element]))
    return replace(detection, choice=replace(choice, reasons=np.where(outside, Reason.OUTSIDE_CONTENT, choice.reasons)))


def last_resort(detection: Detection) -> Detection:
    """For a page that has nothing else: its title and byline are its text, or else whatever it shows."""
    reasons = detection.choice.reasons
    heads = (reasons == Reason.TITLE) | (reasons == Reason.BYLINE)
    reasons = np.where(heads if heads.any() else reasons != Reason.HIDDEN, Reason.NONE, reasons)
    vetoed = detection.choice.vetoed | {Reason.EXACT_SELECTOR: np.empty(0, dtype=np.int64)}
    return replace(detection, choice=replace(detection.choice, reasons=reasons, vetoed=vetoed))


def _attempts(
    survey: Survey, structures: Ints, declared: Declared, url: str | None, options: ExtractOptions, model: Model
) -> Iterator[Detection]:
    chance = score_blocks(survey, declared, url, model)
    survey = shown(survey, waiting_for_a_click(survey, chance))
    yield Detection(survey, choose_blocks(survey, chance, structures, options))
    yield Detection(survey, choose_blocks(survey, chance, structures, options, lenient=True))
    hidden = hidden_elements(survey)
    hidden = hidden[survey.marks.flags[hidden] & bits("unseen consent overlay is_dialog") == 0]
    if survey.blocks.inside(hidden).any():
        survey = shown(survey, hidden)
        yield Detection(survey, choose_blocks(survey, score_blocks(survey, declared, url, model), structures, options))
