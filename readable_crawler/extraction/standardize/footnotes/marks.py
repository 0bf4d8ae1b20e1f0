"""Find the footnote marks that are links, and the elements that they lead to."""

import re
from collections import defaultdict
from urllib.parse import unquote

from lxml import etree
from lxml.html import HtmlElement

from ...element_text import text_before
from ...patterns import lazy_pattern
from ..class_names import NOTE_HINT
from ..links import FRAGMENT
from ..source import SourcePage
from ..tags import NOTE_MARK
from ..tree import ancestors, rewrite, set_text_before, text_if_small, text_of
from .bodies import MARK

Marks = dict[str, list[HtmlElement]]  # by the note's id
Targets = dict[str, HtmlElement]

_NAMED = etree.XPath("descendant::*[@id or @name]")
_NOT_A_NOTE = lazy_pattern(r"(?:fig|tab|eq|sec|thm|line|page|comment|post|reply|l\d)|.*\.[FTE]\d+$", re.IGNORECASE)
_SAYS_MARK = lazy_pattern(r"noteref|footnote-?ref")
_SAYS_BACK = lazy_pattern(r"back(?!ground)")
_REFERRING_ATTRIBUTES = ("data-", "aria-describedby", "aria-details", "aria-controls", "popovertarget")
_LONGEST_WORDED_MARK = 20
_MOST_WRAPPERS = 3


def linked_marks(tree: HtmlElement) -> Marks:
    marks = defaultdict(list)
    for link in tree.iter("a"):
        # A newsletter's or a copied page's marks link to the URL where it was first published.
        name = link.get(FRAGMENT) or unquote(link.get("href", "").partition("#")[2])
        if name and (FRAGMENT in link.attrib or NOTE_HINT.search(name)) and name.isprintable() and _is_mark(link, name):
            marks[name].append(link)
    return marks


def scripted_marks(tree: HtmlElement) -> Marks:
    """Marks whose note pops up. They name it in an attribute, such as `aria-describedby` or one of the site's own."""
    marks = defaultdict(list)
    for element in tree.iter("a", "span", "sup"):
        if not len(element) and len(text := element.text or "") < 5 and text and MARK.fullmatch(text):
            for holder in (element, *(each for each in ancestors(element, 1) if each.tag in ("span", "sup"))):
                names = [value for key, value in holder.items() if key.startswith(_REFERRING_ATTRIBUTES)]
                is_mark = holder.tag == "sup" or not text.isalnum() or NOTE_HINT.search(" ".join(holder.values()))
                for name in names if is_mark else ():
                    marks[name.removeprefix("#")].append(element)
    return marks


def _is_mark(link: HtmlElement, name: str) -> bool:
    text = text_if_small(link)
    names = " ".join(link.get(attribute, "") for attribute in ("class", "role", "rel"))
    if text is None or _SAYS_BACK.search(names):
        return False
    near = {each.tag for each in ancestors(link, _MOST_WRAPPERS)}
    if not MARK.fullmatch(text):
        is_bracketed = "sup" in near and text.startswith("[") and text.endswith("]")  # as in [Anm. 1]
        return len(text) < _LONGEST_WORDED_MARK and (is_bracketed or _SAYS_MARK.search(names) is not None)
    if near & {"pre", "code"} or _NOT_A_NOTE.match(name):
        return False
    is_raised = "sup" in near or link.find(".//sup") is not None
    return is_raised or text[0] in "[【*†※" or NOTE_HINT.search(f"{names} {name}") is not None


def linked_targets(page: SourcePage) -> Targets:
    named: Targets = {}
    for element in _NAMED(page.root):
        for name in filter(None, (element.get("id"), element.tag == "a" and element.get("name"))):
            # A page may repeat an id, as in a second copy of the notes for pop-ups.
            if name not in named or (page.copies([element]) and not page.copies([named[name]])):
                named[name] = element
    # Sites that show their users' Markdown put a prefix on its ids, but not on the links to them.
    return {name.removeprefix("user-content-"): element for name, element in named.items()} | named


def rewrite_mark(link: HtmlElement, name: str) -> None:
    """The mark takes the place of its link, and of the wrappers and brackets that hold nothing else."""
    mark = link
    own_id = link.get("id") or link.get("name")
    for parent in ancestors(link, _MOST_WRAPPERS):
        text = text_if_small(parent)
        if parent.tag not in ("sup", "span", "small", "cite") or text is None:
            break
        if text.strip("[]() ") != text_of(link).strip("[]() ") or len(parent.findall(f".//{NOTE_MARK}")):
            break
        mark, own_id = parent, own_id or parent.get("id")
    before, after = text_before(mark), mark.tail or ""
    if before.endswith("[") and after.startswith("]"):
        set_text_before(mark, before[:-1])
        mark.tail = after[1:]
    elif any(each.tag in ("sup", "cite") for each in ancestors(mark, 1)) and not (before + after).strip("[](),; \n"):
        set_text_before(mark, "")  # one of several marks in a row
        mark.tail = None
    rewrite(mark, NOTE_MARK, note=name, id=own_id or "")
