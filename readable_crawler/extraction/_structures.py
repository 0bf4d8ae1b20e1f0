"""Find the parts of a page that only make sense whole."""

from lxml.html import HtmlElement


def find_structures(root: HtmlElement) -> set[HtmlElement]:
    """Code blocks, formulas and embeds."""
    return set(root.iter("pre", "math", "iframe", "video", "audio"))
