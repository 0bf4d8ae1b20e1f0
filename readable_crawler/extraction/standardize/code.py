"""Reduce each highlighter's markup to a plain `<pre>` with its language."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from ..element_text import text_before
from ..patterns import lazy_pattern
from .class_names import CODE_TITLE, CODE_WRAPPER
from .code_text import code_text, is_chrome, is_gutter_cell, is_line
from .labels import CODE_BUTTON, LANGUAGES, NO_LANGUAGE
from .roles import ElementRole, ElementsByRole
from .tags import BLOCK_TAGS, HEADING_TAGS
from .tree import FindTags, ancestors, classes, erase, is_blank, outermost, rewrite, text_if_small

_MOST_WRAPPERS = 8
_MOST_WRAPPED_PARTS = 6
_LONGEST_TITLE = 100
_TABLE_PARTS = ("table", "tbody", "tr", "td")
_LANGUAGE_ATTRIBUTES = ("data-language", "data-lang", "data-code-language", "data-enlighter-language", "language")
_LANGUAGE_IN_CLASS = lazy_pattern(
    r"(?:^|\s)(?:language-|lang-|highlight-source-|highlight-text-|highlight-|src-|brush:\s*|lang:|sourcecode\s+)"
    r"(?!(?:rouge|container|wrap\w*|lines?|code|block|numbersource)\b)([\w+#-]+)"
)
_LANGUAGE = lazy_pattern(r"[a-z][\w+#.-]{0,29}", re.ASCII)
_KEEPS_SPACE = lazy_pattern(r"white-space:\s*(?:pre|break-spaces)")


def find_listings(tagged: FindTags, by_role: ElementsByRole) -> list[HtmlElement]:
    """The outermost elements that hold code and nothing else, but for line numbers and buttons."""
    doubtful = outermost(by_role[ElementRole.POSSIBLE_LISTING])
    found = [
        *by_role[ElementRole.LISTING],
        *(each for each in doubtful if each.find(".//pre") is None and _has_lines(each)),
        *tagged("pre", "xmp", "listing"),
    ]
    found = outermost(found)
    if tables := [table for table in tagged("table") if _has_a_row_for_each_line(table)]:
        inside = {element for table in outermost(tables) for element in table.iter()}
        found = outermost([*(each for each in found if each not in inside), *tables])
    lone = [code for code in outermost([*found, *tagged("code")])[len(found) :] if _is_block_code(code)]
    return [*found, *lone]


def _has_lines(element: HtmlElement) -> bool:
    if element.tag not in ("div", "p") or next(element.iter("p", "img", "ul", *HEADING_TAGS), element) is not element:
        return False
    if "highlight" in classes(element) or "fragment" in classes(element):
        return any(is_line(child) for child in islice(element.iterdescendants(), _MOST_WRAPPED_PARTS))
    if "mermaid" in classes(element):  # a diagram's source, until a script draws it
        return not len(element)
    is_code = any(name.removeprefix("language-").removeprefix("lang-") in LANGUAGES for name in classes(element))
    if not is_code and not re.search(r"code|hljs|listing", element.get("class", "").lower()):
        return False
    return element.find("br") is not None or _is_preformatted(element) or any(map(is_line, element))


def _has_a_row_for_each_line(table: HtmlElement) -> bool:
    rows = list(islice(table.iter("tr"), 2))
    return len(rows) == 2 and all(len(row) == 2 and is_gutter_cell(row[0]) for row in rows)


def _is_preformatted(element: HtmlElement) -> bool:
    return element.tag in ("pre", "xmp", "listing") or _KEEPS_SPACE.search(element.get("style", "")) is not None


def _is_block_code(code: HtmlElement) -> bool:
    """A <code> of several lines that stands alone is a listing, with or without a <pre>."""
    parent, previous, following = code.getparent(), code.getprevious(), code.getnext()
    if parent is None or not (is_blank(code.tail) and is_blank(text_before(code))):
        return False
    is_named = not {"block", "code-block"}.isdisjoint(classes(code))
    neighbours = {each.tag for each in (previous, following) if each is not None} - ({"code"} if is_named else set())
    if parent.tag not in BLOCK_TAGS or not neighbours <= BLOCK_TAGS:
        return False
    if next(code.iter("p", "ul", "table", *HEADING_TAGS), None) is not None:
        return False  # left unclosed, or misused
    if is_named or code.find(".//br") is not None or any(map(is_line, code)):
        return True
    return "\n" in code.text_content().strip()


def wrappers(listing: HtmlElement) -> Iterator[tuple[HtmlElement, list[HtmlElement]]]:
    """Each ancestor that holds only this listing, a title and controls such as buttons, with those controls."""
    inner = listing
    for outer in ancestors(listing, _MOST_WRAPPERS):
        parts = list(islice(outer, _MOST_WRAPPED_PARTS + 1))
        if outer.tag in ("body", "li", "dd", "blockquote", "details") or len(parts) > _MOST_WRAPPED_PARTS:
            return
        if not is_blank(outer.text) or not all(is_blank(part.tail) for part in parts):
            return
        others = [part for part in parts if part is not inner]
        controls = [part for part in others if _is_control(part, inner)]
        if not all(part in controls or _is_title(part) for part in others):
            return
        yield outer, controls
        inner = outer


def _is_control(part: HtmlElement, beside: HtmlElement) -> bool:
    if is_chrome(part):
        return True
    if part.tag == "td" and part.getnext() is beside:
        numbers = " ".join(part.itertext()).split()
        return all(map(str.isdecimal, numbers)) and (len(numbers) != 1 or part.find(".//pre") is not None)
    text = text_if_small(part)
    if text is None or part.tag in (*HEADING_TAGS, "td", "th", "tr", "thead"):
        return False
    if next(part.iter("img", "pre", "iframe", "video", "hr", "math"), None) is not None:
        return False
    labels = [label for text in part.itertext() if (label := text.strip(" \t\r\n!").lower())]
    return all(CODE_BUTTON.fullmatch(label) or label in LANGUAGES or label in NO_LANGUAGE for label in labels)


def _is_title(part: HtmlElement) -> bool:
    if part.tag != "figcaption" and not CODE_TITLE.search(part.get("class", "").lower()):
        return False
    text = text_if_small(part)
    return text is not None and len(text) <= _LONGEST_TITLE and part.tag not in HEADING_TAGS


def repair_code(root: HtmlElement, by_role: ElementsByRole) -> None:
    listings = [listing for listing in find_listings(root.iter, by_role) if not _is_gutter(listing)]
    for listing in listings:
        around = list(wrappers(listing))
        language = _language(listing, around)
        _break_between_codes(listing)
        text = code_text(_code_in(listing), preformatted=_keeps_line_breaks(listing))
        pictures = [
            picture for picture in listing.iter("img") if not CODE_BUTTON.fullmatch(picture.get("alt", "").lower())
        ]
        rewrite(listing, "pre", text, language=language)
        for picture in pictures:
            picture.tail = None
            listing.append(picture)
        for wrapper, controls in around:
            for control in controls:
                erase(control)
            for title in filter(_is_title, wrapper):
                for part in [part for part in title.iterdescendants() if is_chrome(part)]:
                    erase(part)
            if wrapper.tag in _TABLE_PARTS and around[-1][0].tag not in _TABLE_PARTS[1:]:
                wrapper.tag = "div"


def _break_between_codes(listing: HtmlElement) -> None:
    """Some editors write a <code> for each line, with nothing between them."""
    if len(listing) > 1 and all(line.tag == "code" and not line.tail and not line.get("class") for line in listing):
        for line in listing:
            line.tag = "div"


def _code_in(listing: HtmlElement) -> HtmlElement:
    """Some pages put a whole widget in the <pre>, with a bar of labels above the <code>."""
    codes = listing.findall("div//code") if listing.tag == "pre" and is_blank(listing.text) else []
    if len(codes) == 1 and all(_is_control(part, codes[0]) for part in _parts_beside(codes[0], listing)):
        return codes[0]
    return listing


def _parts_beside(inner: HtmlElement, outer: HtmlElement) -> Iterator[HtmlElement]:
    while inner is not outer and (parent := inner.getparent()) is not None:
        yield from (part for part in parent if part is not inner)
        inner = parent


def _is_gutter(listing: HtmlElement) -> bool:
    """Line numbers in a <pre> of their own. They are removed as a control of the listing beside them."""
    cell = next((each for each in ancestors(listing, 3) if each.tag == "td"), None)
    if cell is None or (beside := cell.getnext()) is None:
        return is_chrome(listing)
    return beside.find(".//pre") is not None and _is_control(cell, beside)


def _keeps_line_breaks(listing: HtmlElement) -> bool:
    if _is_preformatted(listing):
        return True
    if next(listing.iter("br", "tr", "li"), None) is not None:
        return False
    return listing.tag == "code" or not any(
        len(each.findall("div")) > 1 or is_line(each) for each in listing.iter("div")
    )


def _language(listing: HtmlElement, around: list[tuple[HtmlElement, list[HtmlElement]]]) -> str:
    inner = list(islice(listing.iterdescendants("code", "pre", "table"), 2))
    holders = [*inner, listing, *(wrapper for wrapper, _ in around)]
    for holder in holders:
        stated = [holder.get(name, "") for name in _LANGUAGE_ATTRIBUTES]
        stated += _LANGUAGE_IN_CLASS.findall(holder.get("class", "").lower())
        for name in map(str.lower, stated):
            if _LANGUAGE.fullmatch(name):
                return "" if name in NO_LANGUAGE else name
    for holder in holders:
        if holder.tag in ("pre", "code") or CODE_WRAPPER.search(holder.get("class", "").lower()):
            for name in (*classes(holder), holder.get("lang", ""), holder.get("data-tagsearch-lang", "")):
                # `sp-python` names one, but `mr-r` does not.
                suffix = name.lower().rpartition("-")[2]
                if name.lower() in LANGUAGES or (suffix in LANGUAGES and len(suffix) > 3):
                    return name.lower() if name.lower() in LANGUAGES else suffix
    labels = (text.strip().lower() for _, controls in around for part in controls for text in part.itertext())
    return next((label for label in labels if label in LANGUAGES), "")
