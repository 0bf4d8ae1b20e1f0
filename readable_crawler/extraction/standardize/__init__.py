"""Repair a page's content, so that converting it needs no further judgement."""

from lxml.html import HtmlElement

from ..document import Document
from ..findings import Content
from ..options import ExtractOptions
from .addresses import reveal_addresses
from .callouts import repair_callouts
from .code import repair_code
from .embeds import repair_embeds
from .formulas import repair_formulas
from .headings import repair_headings
from .layout import lay_out
from .linked_notes import collect_linked_notes
from .links import make_absolute
from .marks import MARKING_ATTRIBUTES, add_marked_by_attribute, find_marked
from .notes import collect_sidenotes, number_notes
from .semantics import repair_semantics
from .tables import repair_tables
from .tags import NOTE
from .tex_in_text import TYPESETS, loads_typesetter, may_hold_tex, repair_tex_in_text
from .tree import parse_fragment

__all__ = ["gather_from_page", "lay_out", "notes_outside_text", "parse_fragment", "standardize"]


def gather_from_page(document: Document, content: Content, options: ExtractOptions) -> None:
    """Make the repairs that need the whole page, while it is at hand."""
    if options.standardize:
        reveal_addresses(content.tree)
    make_absolute(content.tree, document)
    if options.standardize:
        collect_linked_notes(content.tree, document)
        if may_hold_tex(content.text) and loads_typesetter(document.outline.tagged):
            content.tree.set(TYPESETS, "")


def notes_outside_text(root: HtmlElement) -> set[str | None]:
    """The ids of the notes that only the HTML and the Markdown have."""
    return {note.get("id") for note in root.iter(NOTE) if "aside" in note.attrib}


def standardize(root: HtmlElement, title: str | None, options: ExtractOptions) -> None:
    """Repair the pages that are the children of `root`, ready for `lay_out`."""
    for page in root:
        own = list(page.iterdescendants())  # while these live, lxml need not make them anew for each search
        names = list(zip(own, map(HtmlElement.keys, own), strict=True))
        marked = find_marked([each for each, its in names if "class" in its], page.iter)
        add_marked_by_attribute([each for each, its in names if not MARKING_ATTRIBUTES.isdisjoint(its)], marked)
        # Formulas and code first: what is in them must not be taken for anything else.
        repair_formulas(page, marked)
        repair_code(page, marked)
        repair_embeds(page, marked, as_urls=options.decode_embeds_as_urls)
        repair_callouts(page, marked)
        collect_sidenotes(page, marked)
        repair_tex_in_text(page)
    repair_semantics(root, remove_hidden=options.remove_hidden_elements)
    repair_tables(root)
    repair_headings(root, title)
    number_notes(root)
