"""Tell what a page really hides from what it only hides until a script or a click shows it."""

from dataclasses import replace

from ._arrays import Ints, running, totals
from ._marks import BIT, CLUTTER, Marks, bits
from ._survey import Survey

_NEVER_THE_BODY = CLUTTER | bits("unseen exact is_footer is_aside legal")
_BODY_SHARE = 0.6  # of the page's prose
_LONGEST_LEAD = 250  # more visible prose than this after the title is the article itself


def hidden_elements(survey: Survey) -> Ints:
    return survey.marks.having(BIT["hidden"])


def waiting_to_be_shown(survey: Survey, structures: Ints) -> Ints:
    """Elements that are marked as hidden but are content: a whole body, a folded answer, a part of a formula."""
    outline, blocks, flags = survey.outline, survey.blocks, survey.marks.flags
    hidden = hidden_elements(survey)
    if not len(hidden):
        return hidden
    harmless = flags[hidden] & _NEVER_THE_BODY == 0
    folded = (flags[hidden] | flags[outline.parent[hidden]]) & bits("fold is_folded footnote") != 0

    prose = survey.prose * ~blocks.inside(survey.marks.having(bits("is_footer consent is_dialog")))
    held = totals(prose, blocks.first[hidden], blocks.last[hidden])
    visible = running(prose * ~blocks.inside(hidden))
    title = survey.headline[0] if len(survey.headline) else 0
    lead = visible[blocks.first[hidden]] - visible[title]
    whole_body = (held > _BODY_SHARE * prose.sum()) & (lead < _LONGEST_LEAD) & (blocks.last[hidden] > title)
    whole_page = blocks.last[hidden] - blocks.first[hidden] > 0.9 * len(blocks)
    waiting: Ints = hidden[(harmless & (folded | whole_body)) | whole_page | outline.below(structures)[hidden]]
    return waiting


def shown(survey: Survey, elements: Ints) -> Survey:
    """The page as if these hidden elements were not hidden."""
    flags = survey.marks.flags.copy()
    flags[elements] ^= bits("hidden revealed")
    return replace(survey, marks=Marks(flags, survey.marks.look))
