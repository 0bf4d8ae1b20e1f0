"""Convert laid-out, sanitized HTML to CommonMark with GFM's tables, task lists, footnotes and formulas."""

from lxml.html import HtmlElement

from .escaping import escape_text, link_destination
from .rewriting import prefix_footnotes, replace_links

__all__ = ["escape_text", "link_destination", "prefix_footnotes", "replace_links", "to_markdown"]


def to_markdown(body: HtmlElement) -> str:
    # markdownify and Beautiful Soup are slow to import, and many runs write no Markdown.
    from .converter import Converter
    from .soup import to_soup

    for block in body:
        block.tail = (block.tail or "").strip("\n")  # the layout writes one block to a line
    return str(Converter().convert_soup(to_soup(body))).strip("\n")
