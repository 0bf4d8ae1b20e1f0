"""Detect pages whose content or links are built by JavaScript, so that only a browser can read them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lxml.html import HtmlElement

from ..element_text import fold, short_text
from ..length import text_length
from ..outline import Outline
from ..patterns import lazy_pattern
from ..visibility import Hidden, why_hidden
from . import phrases
from .page_facts import PageFacts

# Characters of content. The more a page has, the stronger the sign of client-side rendering must be.
_ALMOST_NO_TEXT = 40
_STANDFIRST = 300
_PAGE_TEMPLATE = 700
_BOILERPLATE = 2_000
_PICTURE_STORY = 3
_FILLED_INDEX = 3  # headlines
_MOST_PARTS = 40  # elements in an empty container: a spinner or a skeleton
_MOST_SCRIPT = 20_000

_TRACKER = lazy_pattern(phrases.TRACKER)
_LOADING = lazy_pattern(rf"\W*{phrases.LOADING}\W*")
_ASKS_FOR_JAVASCRIPT = lazy_pattern(phrases.ASKS_FOR_JAVASCRIPT)
_SIDE_FEATURE = lazy_pattern(phrases.SIDE_FEATURE)
_APP_ROOT = lazy_pattern(phrases.APP_ROOT)
_CONTENT_NAME = lazy_pattern(phrases.CONTENT_NAME)
_TEMPLATE = lazy_pattern(r"\{\{ ?[\w.$]+ ?(?:\|[^{}]{0,40})?\}\}")
_WRITES = lazy_pattern(r"innerHTML|insertAdjacentHTML|\.append(?:Child)?\(|replaceChildren|\.html\(|document\.write")
_FILLS_PAGE = lazy_pattern(r"innerHTML|insertAdjacentHTML|fetch\(|document\.write(?:ln)?\(\s*.<(?:p|h\d|div|article)")
_QUOTED_NAME = lazy_pattern(r"""["'`][#.]?([\w-]{1,40})["'`]""")
_WRITES_PROSE = lazy_pattern(r"<(?:p|h[1-3]|li|article)[ >]|createElement\(.(?:p|h[1-3]|li|article)\W")
_CONTAINERS = ("div", "main", "article", "section", "ul", "ol", "tbody", "app-root")
_MEDIA = frozenset({"img", "video", "iframe", "audio", "object", "embed", "input", "a"})
_FRAME_TAGS = frozenset({"footer", "nav", "aside", "noscript"})
_ASIDES = frozenset({"aside", "footer", "nav", "form", "button", "template", "dialog", "figure"})


def needs_rendering(page: PageFacts) -> bool:
    if page.size > _BOILERPLATE or page.content.picture_count >= _PICTURE_STORY:
        return False
    outline = page.document.outline
    if next(_own_scripts(outline), None) is None:
        return False
    if not _has_own_text(page) and any(map(_is_empty_container, filter(_is_main, outline.tagged(*_CONTAINERS, "p")))):
        return True
    size = sum(text_length(line) for line in page.lines if not (_is_placeholder(line) or _asks_for_javascript(line)))
    if size > _PAGE_TEMPLATE or page.teasers.headlines_below_title >= _FILLED_INDEX:
        return False
    containers = list(filter(_is_empty_container, outline.tagged(*_CONTAINERS, "p")))
    if page.teasers.links_below_title < _FILLED_INDEX:
        # On an empty page, a menu may have been taken for content.
        size = min(size, page.teasers.own_text + page.teasers.teaser_text)
    if any(_is_placeholder(short_text(container)) for container in containers) or any(map(_is_placeholder, page.lines)):
        return True
    if _is_filled_by(_own_scripts(outline), containers) or any(map(_TEMPLATE.fullmatch, page.lines)):
        return True
    is_shell = any(
        _APP_ROOT.fullmatch(container.get("id", "").lower()) or container.tag == "app-root" for container in containers
    )
    if is_shell or any(map(_asks_for_javascript, _visible_and_noscript_lines(page))):
        return size < _ALMOST_NO_TEXT or not _has_own_text(page) or (is_shell and size < _STANDFIRST / 2)
    if page.content.picture_count and size >= _ALMOST_NO_TEXT:
        return False
    if size < _STANDFIRST and any(map(_is_meant_for_content, containers)):
        return True
    is_blank = not size and not page.content.picture_count
    return is_blank or (
        not _has_own_text(page) and size < _ALMOST_NO_TEXT and any(container.get("id") for container in containers)
    )


def _own_scripts(outline: Outline) -> Iterator[str]:
    """The code of each script that could build the page, which is empty for one in a file."""
    for script in outline.tagged("script"):
        kind = script.get("type", "").lower()
        code = (script.text or "")[:_MOST_SCRIPT]
        if (kind and "javascript" not in kind and kind not in ("module", "text/babel")) or not (
            code or script.get("src")
        ):
            continue
        if not _TRACKER.search((script.get("src") or code[:2_000]).lower()) or _FILLS_PAGE.search(code):
            yield code


def _is_placeholder(text: str) -> bool:
    return len(text) < 60 and bool(_LOADING.fullmatch(fold(text)))


def _asks_for_javascript(text: str) -> bool:
    return (
        len(text) < _STANDFIRST
        and bool(_ASKS_FOR_JAVASCRIPT.search(text))
        and not _SIDE_FEATURE.search(text.replace("cookie", ""))
    )


def _visible_and_noscript_lines(page: PageFacts) -> Iterator[str]:
    yield from page.lines
    yield from (fold(short_text(element)) for element in page.document.outline.tagged("noscript"))


def _is_main(element: HtmlElement) -> bool:
    return element.tag == "main" or element.get("role") == "main"


def _is_empty_container(container: HtmlElement) -> bool:
    """Whether it is in the content area and holds nothing, or only a word such as "Loading"."""
    parts: list[HtmlElement] = []
    for part in container.iter():
        if len(parts) == _MOST_PARTS or part.tag in _MEDIA:
            return False
        parts.append(part)
    texts = [part.text or "" for part in parts if part.tag not in ("script", "style", "noscript")]
    text = "".join([*texts, *(part.tail or "" for part in parts[1:])]).strip()
    return (not text or _is_placeholder(text)) and not _is_outside_content(container)


def _is_outside_content(element: HtmlElement) -> bool:
    for index, each in enumerate([element, *islice(element.iterancestors(), 3)]):
        if each.tag in ("body", "main"):
            break
        names = f"{each.get('id', '')} {each.get('class', '')}"[:200].lower().replace("_", " ")
        is_hidden = why_hidden(each) is Hidden.NOT_DISPLAYED
        if each.tag in _ASIDES or (index < 3 and _SIDE_FEATURE.search(names)) or (is_hidden and short_text(element)):
            return True
    return False


def _is_meant_for_content(container: HtmlElement) -> bool:
    names = container.get("class", "").lower()
    is_busy = (
        container.get("aria-busy") == "true"
        or "skeleton" in names
        or container.get("data-src")
        or container.get("data-url")
    )
    is_body = re.search(r"(?:article|story|post|entry)[_-]*(?:body|content|text|list)", names)
    return bool(
        container.tag == "article" or is_busy or is_body or _CONTENT_NAME.search(container.get("id", "").lower())
    )


def _is_filled_by(scripts: Iterable[str], containers: list[HtmlElement]) -> bool:
    """A script in the page names an empty container, and writes paragraphs or fetched data."""
    writers = [code for code in scripts if _WRITES.search(code) and (_WRITES_PROSE.search(code) or "fetch(" in code)]
    if any("document.write" in code or "document.body.innerHTML" in code for code in writers):
        return True
    named = {name for code in writers for name in _QUOTED_NAME.findall(code)}
    return any(
        not named.isdisjoint([container.get("id"), *container.get("class", "").split()])
        or container.tag in named - {"div", "p"}
        for container in containers
    )


def _has_own_text(page: PageFacts) -> bool:
    """Whether the page has a headline, and content outside its footer, menus and sidebars."""
    lineages = ([anchor, *islice(anchor.iterancestors(), 6)] for anchor in page.content.anchors[:_MOST_PARTS])
    in_body = any(_FRAME_TAGS.isdisjoint(each.tag for each in lineage) for lineage in lineages)
    return in_body and page.declared.title_element is not None
