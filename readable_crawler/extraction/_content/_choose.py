"""Choose a page's content: what a user or a site extractor names, or else what the model finds."""

from dataclasses import replace

import numpy as np
from lxml.html import HtmlElement

from .._article import Removal
from .._document import Document
from .._findings import Content, Declared, Picture, SiteFindings
from .._options import ExtractOptions
from .._pictures import choose_pictures
from .._selectors import select_elements
from .._structures import find_structures
from ._arrays import Flags, Ints, totals
from ._article_body import missing_body, tree_of
from ._blocks import read_texts
from ._detect import detect, with_title
from ._forest import shipped_model
from ._gather import events_of_choice, events_of_roots
from ._hidden import hidden_elements, shown, waiting_to_be_shown
from ._prune import prune
from ._quality import quality_features
from ._removals import explain, explain_hidden
from ._survey import Survey, survey_page

# No model judges these results.
_QUALITY_OF_NAMED = 0.95
_QUALITY_OF_DECLARED = 0.85
_QUALITY_OF_TEXTLESS = 0.5


def choose_content(document: Document, declared: Declared, findings: SiteFindings, options: ExtractOptions) -> Content:
    survey, structures = prepare(document, declared, options)
    selected = select_elements(document.root, options.content_selector) if options.content_selector else []
    if roots := selected or findings.content:
        content = _named(document, declared, options, survey, structures, roots)
    else:
        content = _detected(document, declared, options, survey, structures)
    if options.content_selector and not selected:
        content.warnings.append("selector_missed")
    return content


def prepare(document: Document, declared: Declared, options: ExtractOptions) -> tuple[Survey, Ints]:
    """The page's survey, in which only what must stay hidden is; and its structures."""
    survey = survey_page(document.root, declared)
    structures = np.sort(survey.outline.number(find_structures(document.root)))
    visible = waiting_to_be_shown(survey, structures) if options.remove_hidden_elements else hidden_elements(survey)
    return shown(survey, visible), structures


def _named(
    document: Document,
    declared: Declared,
    options: ExtractOptions,
    survey: Survey,
    structures: Ints,
    roots: list[HtmlElement],
) -> Content:
    outline = survey.outline
    numbers = outline.number(roots)
    kept = events_of_roots(survey, numbers, structures)
    container = outline.elements[outline.around(outline.opens[numbers].min(), outline.opens[numbers].max()) if len(numbers) else 0]
    removals: list[Removal] = []
    if options.debug:
        hidden = hidden_elements(survey)
        removals = explain_hidden(survey, hidden[outline.under(numbers)[hidden]], kept)
    pictures = choose_pictures(
        document, declared, roots, container, options, whole=True, removals=removals if options.debug else None
    )
    content = _assemble(survey, kept, pictures, container)
    return replace(content, score=float(len(content.text)), quality=_QUALITY_OF_NAMED, removals=removals)


def _detected(
    document: Document, declared: Declared, options: ExtractOptions, survey: Survey, structures: Ints
) -> Content:
    if not len(survey.blocks):
        return _textless(document, declared, options, survey, structures)
    model = shipped_model()
    found = detect(survey, structures, declared, document.url, options, model)
    survey, removals = found.survey, list[Removal]()
    container = survey.outline.elements[found.choice.winners[0]]
    kept = events_of_choice(survey, found.choice, structures)
    pictures = choose_pictures(
        document, declared, _anchors(survey, kept), container, options, removals=removals if options.debug else None
    )
    if not found.length and not pictures:
        found = with_title(found)
        kept = events_of_choice(survey, found.choice, structures)
    content = replace(
        _assemble(survey, kept, pictures, container),
        score=found.choice.score,
        quality=float(model.quality.predict(quality_features(survey, found.choice))[0]),
        retries=found.retries,
        removals=[*explain(survey, found.choice, kept), *removals] if options.debug else [],
    )
    return _or_declared_body(content, declared, pictures)


def _textless(
    document: Document, declared: Declared, options: ExtractOptions, survey: Survey, structures: Ints
) -> Content:
    pictures = choose_pictures(document, declared, [], document.root, options)
    content = _assemble(survey, np.zeros(len(survey.outline.size), dtype=bool), pictures, document.root)
    content.quality = _QUALITY_OF_TEXTLESS if pictures else 0.0
    return _or_declared_body(content, declared, pictures)


def _or_declared_body(content: Content, declared: Declared, pictures: list[Picture]) -> Content:
    if paragraphs := missing_body(declared.article_body, content.text):
        tree = tree_of(paragraphs, pictures)
        return replace(content, tree=tree, text="\n".join(paragraphs), quality=_QUALITY_OF_DECLARED)
    return content


def _anchors(survey: Survey, kept: Flags) -> list[HtmlElement]:
    outline, blocks = survey.outline, survey.blocks
    holders = blocks.holder[totals(kept * outline.size, blocks.starts, blocks.stops) > 0]
    return [outline.elements[number] for number in dict.fromkeys(holders.tolist())]


def _assemble(survey: Survey, kept: Flags, pictures: list[Picture], container: HtmlElement) -> Content:
    outline, blocks = survey.outline, survey.blocks
    replaced = outline.number(each for picture in pictures for each in (picture.element, *picture.consumed))
    kept = kept & ~outline.events_in(replaced)
    return Content(
        tree=prune(outline, kept, pictures),
        text="\n".join(filter(None, read_texts(outline, blocks.starts, kept))),
        anchors=_anchors(survey, kept),
        container=container,
        picture_count=len(pictures),
        page_text_length=int(blocks.size[~blocks.inside(hidden_elements(survey))].sum()),
        score=0.0,
        quality=0.0,
    )
