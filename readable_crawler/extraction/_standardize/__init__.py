"""Repair a page's content, so that converting it needs no further judgement."""

from lxml.html import HtmlElement

from .._document import Document
from .._findings import Content
from .._options import ExtractOptions
from ._addresses import reveal_addresses
from ._callouts import repair_callouts
from ._code import repair_code
from ._embeds import repair_embeds
from ._formulas import repair_formulas
from ._headings import repair_headings
from ._layout import lay_out
from ._linked_notes import collect_linked_notes
from ._links import make_absolute
from ._marks import MARKING_ATTRIBUTES, add_marked_by_attribute, find_marked
from ._notes import collect_sidenotes, number_notes
from ._semantics import repair_semantics
from ._tables import repair_tables
from ._tags import NOTE
from ._tex_in_text import TYPESETS, loads_typesetter, may_hold_tex, repair_tex_in_text
from ._tree import parse_fragment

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
