"""Choose a page's content: what a user or a site extractor names, or else what the model finds."""

from dataclasses import dataclass, replace

import numpy as np
from lxml.html import HtmlElement

from ..arrays import Flags, Ints
from ..document import Document
from ..findings import ChosenPictures, Content, Declared, Picture, SiteFindings
from ..options import ExtractOptions
from ..pictures import choose_pictures
from ..selectors import select_elements
from ..structures import find_structures
from ..tags import CODE
from .article_body import missing_body, tree_of
from .detect import Detection, detect, last_resort, only_within
from .events import events_of_roots, events_of_selection
from .forest import shipped_model
from .hidden import content_by_markup, hidden_elements, shown
from .measures import PageMeasures, measure_page
from .prune import prune
from .quality import quality_features
from .removals import explain, explain_hidden

# No model judges these results.
_QUALITY_OF_NAMED = 0.95
_QUALITY_OF_DECLARED = 0.85
_QUALITY_OF_TEXTLESS = 0.5

_FEWEST_STORY_PICTURES = 3
_UNLIKELY = 0.3  # with fewer pictures, the model must find no text likelier than this


def choose_content(document: Document, declared: Declared, findings: SiteFindings, options: ExtractOptions) -> Content:
    page, structures = prepare(document, declared, options)
    builder = _ContentBuilder(document, declared, options, _without_false_headline(page), structures)
    selected = select_elements(document.root, options.content_selector) if options.content_selector else []
    if roots := selected or findings.content:
        content = builder.named(roots)
    else:
        content = builder.detected() if len(builder.page.blocks) else builder.textless()
    if options.content_selector and not selected:
        content.warnings.append("selector_missed")
    return content


def prepare(document: Document, declared: Declared, options: ExtractOptions) -> tuple[PageMeasures, Ints]:
    """Measure a page and find its structures. Elements that are hidden only until a script runs count as visible."""
    page = measure_page(document, declared)
    structures = find_structures(document.outline, page.hints.named_as_structure)
    visible = content_by_markup(page, structures) if options.remove_hidden_elements else hidden_elements(page)
    return shown(page, visible), structures


def _without_false_headline(page: PageMeasures) -> PageMeasures:
    """In a fragment, a lesser heading that follows a paragraph opens a section, even if it has to serve as title."""
    first = page.headline[0] if len(page.headline) else 0
    if not first or page.tag[first] == CODE["h1"] or page.outline.places("title"):
        return page
    if CODE["p"] not in page.tag[:first][page.parent[:first] == page.parent[first]]:
        return page
    return replace(page, headline=page.headline[:0], title_likeness=np.zeros_like(page.title_likeness))


@dataclass(frozen=True, slots=True)
class _ContentBuilder:
    document: Document
    declared: Declared
    options: ExtractOptions
    page: PageMeasures
    structures: Ints

    def named(self, roots: list[HtmlElement]) -> Content:
        outline = self.page.outline
        numbers = outline.number(roots)
        kept = events_of_roots(self.page, numbers, self.structures)
        container = outline.elements[outline.common(numbers)]
        chosen = self._pictures(roots, container, whole=True)
        removals = chosen.removals
        if self.options.debug:
            removals = [*explain_hidden(self.page, numbers, kept), *removals]
        content = _assemble(self.page, kept, chosen, container)
        return replace(content, score=float(len(content.text)), quality=_QUALITY_OF_NAMED, removals=removals)

    def detected(self) -> Content:
        model = shipped_model()
        found = detect(self.page, self.structures, self.declared, self.document.url, self.options, model)
        if not found.has_likely_prose:
            found = self._around_pictures(found)
        page = found.page
        container = page.outline.elements[found.selection.winners[0]]
        kept = events_of_selection(page, found.selection, self.structures)
        chosen = self._pictures(_anchors(page, kept), container)
        if not found.length and not chosen.pictures:
            found = last_resort(found)
            kept = events_of_selection(page, found.selection, self.structures)
        content = replace(
            _assemble(page, kept, chosen, container),
            score=found.selection.score,
            quality=float(model.quality.predict(quality_features(page, found.selection))[0]),
            retries=found.retries,
            removals=[*explain(page, found.selection, kept), *chosen.removals] if self.options.debug else [],
        )
        return _or_declared_body(content, self.declared, chosen.pictures)

    def textless(self) -> Content:
        root = self.document.root
        chosen = self._pictures([], root)
        content = _assemble(self.page, np.zeros(len(self.page.outline.size), dtype=bool), chosen, root)
        content = replace(content, quality=_QUALITY_OF_TEXTLESS if chosen.pictures else 0.0, removals=chosen.removals)
        if not chosen.pictures and (lines := _text_of_controls(root)):
            content = replace(content, tree=tree_of(lines, []), originals={}, text="\n".join(lines))
        return _or_declared_body(content, self.declared, chosen.pictures)

    def _around_pictures(self, found: Detection) -> Detection:
        """On a photo post, doubtful text is content only where the pictures and the title are."""
        outline, blocks = self.page.outline, self.page.blocks
        pictures = self._pictures([], self.document.root).pictures
        is_photo_post = pictures and len(self.page.headline) and found.best_probability < _UNLIKELY
        if not (is_photo_post or len(pictures) >= _FEWEST_STORY_PICTURES):
            return found
        parts = np.append(outline.number(each.element for each in pictures), blocks.holder[self.page.headline])
        return only_within(found, outline.common(parts))

    def _pictures(self, anchors: list[HtmlElement], container: HtmlElement, *, whole: bool = False) -> ChosenPictures:
        return choose_pictures(self.document, self.declared, anchors, container, self.options, whole=whole)


def _text_of_controls(root: HtmlElement) -> list[str]:
    """What fields and drawings show, which is text only on a page that has no other."""
    texts = (each.text_content() for each in root.iter("textarea", "option", "text"))
    return [line.strip() for text in texts for line in text.splitlines() if line.strip()]


def _or_declared_body(content: Content, declared: Declared, pictures: list[Picture]) -> Content:
    if paragraphs := missing_body(declared.article_body, content.text):
        tree = tree_of(paragraphs, pictures)
        return replace(content, tree=tree, originals={}, text="\n".join(paragraphs), quality=_QUALITY_OF_DECLARED)
    return content


def _anchors(page: PageMeasures, kept: Flags) -> list[HtmlElement]:
    outline, blocks = page.outline, page.blocks
    holders = blocks.holder[blocks.size_in(kept) > 0]
    return [outline.elements[number] for number in dict.fromkeys(holders.tolist())]


def _assemble(page: PageMeasures, kept: Flags, chosen: ChosenPictures, container: HtmlElement) -> Content:
    outline, blocks, pictures = page.outline, page.blocks, chosen.pictures
    replaced = [each for picture in pictures for each in (picture.element, *picture.consumed)]
    kept = kept & ~outline.events_in(outline.number([*replaced, *chosen.foreign_galleries]))
    tree, originals = prune(outline, kept, pictures)
    return Content(
        tree=tree,
        originals=originals,
        text="\n".join(blocks.texts_of(outline, kept)),
        anchors=_anchors(page, kept),
        container=container,
        picture_count=len(pictures),
        page_text_length=int(blocks.size[~blocks.inside(hidden_elements(page))].sum()),
        score=0.0,
        quality=0.0,
    )
