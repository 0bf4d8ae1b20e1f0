"""Rewrite the chosen content into a small set of standard HTML forms, so that converting it is mechanical."""

from lxml.html import HtmlElement

from ..document import Document
from ..findings import Content
from ..options import ExtractOptions
from .callouts import repair_callouts
from .code import repair_code
from .emails import decode_emails
from .embeds import repair_embeds
from .footnotes import collect_footnotes, collect_sidenotes, number_notes
from .formulas import repair_formulas
from .headings import repair_headings
from .icons import read_icon_cells
from .layout import lay_out
from .links import make_absolute
from .roles import ROLE_ATTRIBUTES, add_roles_from_attributes, find_roles
from .semantics import repair_semantics
from .source import SourcePage
from .tables import repair_tables
from .tabs import label_tabs
from .tags import NOTE
from .tex_in_text import TYPESETS, loads_typesetter, may_hold_tex, repair_tex_in_text
from .tree import parse_fragment

__all__ = ["gather_from_page", "lay_out", "notes_outside_text", "parse_fragment", "standardize"]


def gather_from_page(document: Document, content: Content, options: ExtractOptions) -> None:
    """Make the repairs that need the whole page, before its tree is dropped."""
    tree = content.tree
    make_absolute(tree, document)
    if options.standardize:
        page = SourcePage(document, content)
        label_tabs(tree, page)
        read_icon_cells(tree, page)
        collect_footnotes(tree, content.text, page)
        decode_emails(tree)
        if may_hold_tex(content.text) and loads_typesetter(document.outline.tagged):
            tree.set(TYPESETS, "")


def notes_outside_text(root: HtmlElement) -> set[str | None]:
    """The ids of the notes that only the HTML and the Markdown have."""
    return {note.get("id") for note in root.iter(NOTE) if "aside" in note.attrib}


def standardize(root: HtmlElement, title: str | None, options: ExtractOptions) -> None:
    """Repair the pages that are the children of `root`, ready for `lay_out`."""
    for page in root:
        own = list(page.iterdescendants())  # while these live, lxml need not make them anew for each search
        names = list(zip(own, map(HtmlElement.keys, own), strict=True))
        by_role = find_roles([each for each, its in names if "class" in its], page.iter)
        add_roles_from_attributes([each for each, its in names if not ROLE_ATTRIBUTES.isdisjoint(its)], by_role)
        # Formulas and code first: what is in them must not be taken for anything else.
        repair_formulas(page, by_role)
        repair_code(page, by_role)
        repair_embeds(page, by_role, as_urls=options.decode_embeds_as_urls)
        repair_callouts(page, by_role)
        collect_sidenotes(page, by_role)
        repair_tex_in_text(page)
    repair_semantics(root, remove_hidden=options.remove_hidden_elements)
    repair_tables(root)
    repair_headings(root, title)
    number_notes(root)
