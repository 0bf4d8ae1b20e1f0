"""Empty the parts of a page that cost time and are never content: large menus and style sheets.

They are chosen in the parser's own tree and emptied there, before lxml sees them. Where the whole page is needed
first, as it is for a crawl's links, they are only marked there, and emptied later.
"""

from itertools import accumulate

import turbohtml
from lxml import etree

from .outline import Outline

_MARK = "data-readable-menu"
_MARKED = etree.XPath(f"/descendant::*/@{_MARK}/..")
_CANDIDATES = "nav, [role=navigation], header, footer, ul"
_NAMED_AS_MENU = """
    nav, [role=navigation], header, footer,
    [class*=menu i], [class*=nav i], [class*=footer i], [id*=menu i], [id*=nav i], [id*=footer i]
"""
# In the main text, a list of links may be the content: a chapter's sections, or a post's tags.
_NOT_WITHIN = f"main, article, [role=main], [{_MARK}]"
_READ_BY_LATER_STAGES = """
    h1, main, article, [role=main], time, script, meta, [itemprop=author], [itemprop^=date],
    [rel~=next], [rel~=prev], [rel~=tag], [rel~=author], [class*=tags]
"""
_FEWEST_LINKS = 8
_MOST_UNLINKED_TEXT = 400
_LEAST_LINKED_SHARE = 0.6
_LEAST_PROSE = 500  # on a page with less, a menu may be all there is to read
_MOST_TRIES = 100  # nested candidates are read again and again


def mark_menus(root: turbohtml.Element) -> list[turbohtml.Element]:
    """Mark the outermost large menus, and return them."""
    lengths = accumulate(len(paragraph.text) for paragraph in root.iter_elements("p"))
    if not any(length >= _LEAST_PROSE for length in lengths):
        return []
    menus, tries = [], 0
    for element in root.select(_CANDIDATES):
        if element.closest(_NOT_WITHIN) is None and len(links := list(element.iter_elements("a"))) >= _FEWEST_LINKS:
            if _is_menu(element, [link.text.strip() for link in links]):
                element.attrs[_MARK] = ""
                menus.append(element)
            elif (tries := tries + 1) == _MOST_TRIES:
                break
    return menus


def trim_browser_tree(root: turbohtml.Element, menus: list[turbohtml.Element]) -> None:
    for element in (*menus, *root.iter_elements("style")):
        element.clear()


def trim_outlined_tree(outline: Outline) -> Outline:
    """Trim a whole page, and return its new outline. The old one can still be used to read the menus' links."""
    root = outline.elements[0]
    menus = _MARKED(root)
    for style in outline.tagged("style"):
        style.text = None
    for menu in menus:
        menu.text = None
        root.makeelement("nav").extend(menu)
    return outline.emptied(outline.number(menus))


def _is_menu(element: turbohtml.Element, labels: list[str]) -> bool:
    if any(map(str.isdigit, labels)) or element.select_one(_READ_BY_LATER_STAGES) is not None:  # numbers: a pager
        return False
    if element.matches("h1 ~ *, h1 ~ nav ul") and element.closest("header") is None:
        return False
    named = element.closest(_NAMED_AS_MENU)
    # A wrapper of the whole page is often named for the menu beside the text.
    if named is None or (named != element and named.tag != "header" and _holds_text(named)):
        return False
    linked, total = _letters("".join(labels)), _letters(element.text)
    return linked >= _LEAST_LINKED_SHARE * total and total - linked <= _MOST_UNLINKED_TEXT


def _holds_text(element: turbohtml.Element) -> bool:
    return element.tag in ("html", "body") or element.select_one("h1, main, article") is not None


def _letters(text: str) -> int:
    return len("".join(text.split()))
