"""Wikipedia in any language, and every other MediaWiki site."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lxml import etree
from lxml.html import HtmlElement

from .extractor import Elements, SiteExtractor, Text
from .hosts import closest_host
from .mediawiki_names import CITATIONS, CLUTTER, NOT_ARTICLES
from .reader import outermost
from .selector import as_selector

if TYPE_CHECKING:
    from parsel import Selector

# A blog may paste a wiki's markup. Without other signs of a wiki, the markup must be most of the page.
_LEAST_SHARE = 0.5
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN = frozenset({"style", "script", "link", "meta"})
_OUTPUTS = etree.XPath(
    "descendant-or-self::*[@class][contains(concat(' ', normalize-space(@class), ' '), ' mw-parser-output ')]"
)
_NAMED = etree.XPath(".//*[@class or @id or @role]")


class MediaWiki(SiteExtractor):
    @classmethod
    def matches(cls, url: str | None, html: str) -> bool:
        return "mw-parser-output" in html or "mw-content-text" in html

    def title(self, page: Selector) -> Text:
        parts = page.xpath("//h1[@id='firstHeading']//text()[not(ancestor::*[contains(@class, 'editsection')])]")
        return "".join(parts.getall()).strip() or None

    def content(self, page: Selector) -> Elements:
        article = _find_article(page.root, self.url)
        if article is None:
            return None
        _open_mobile_view(article)
        return as_selector(article)

    def remove(self, page: Selector) -> Elements:
        article = _find_article(page.root, self.url)
        if article is None:
            return None
        unwanted = CLUTTER | CITATIONS if _is_wikipedia(page.root, self.url) else CLUTTER
        clutter = [element for element in _NAMED(article) if _is_clutter(element, unwanted)]
        return [as_selector(each) for each in (*clutter, *_emptied_headings(article, clutter))]


def _find_article(root: HtmlElement, url: str | None) -> HtmlElement | None:
    body = root.find("body")
    if body is None or not NOT_ARTICLES.isdisjoint(body.get("class", "").split()):
        return None
    frame = body.find(".//*[@id='mw-content-text']")
    # Badges and notices are parser output too; versions before 1.30 have only the frame.
    scope = body if frame is None else frame
    article = max(outermost(scope, set(_OUTPUTS(scope))), key=_length, default=frame)
    if article is None or not _length(article):
        return None
    is_wiki = (
        frame is not None
        or "mediawiki" in body.get("class", "").split()
        or _is_wikipedia(root, url)
        or root.xpath("head/meta[@name='generator'][starts-with(@content, 'MediaWiki')]")
    )
    return article if is_wiki or _length(article) >= _LEAST_SHARE * _length(body) else None


def _is_wikipedia(root: HtmlElement, url: str | None) -> bool:
    """A saved page has no URL, but still names its own."""
    urls = [url, *root.xpath("head/link[@rel='canonical']/@href")]
    is_titled = (root.findtext("head/title") or "").strip().endswith(" Wikipedia")
    return is_titled or any(closest_host(each, {"wikipedia.org"}) for each in urls)


def _length(element: HtmlElement) -> int:
    return len(element.text_content().strip())


def _is_clutter(element: HtmlElement, unwanted: frozenset[str]) -> bool:
    if element.tag in _HEADINGS or "mw-headline" in (names := element.get("class", "").split()):
        return False  # their ids are the sections' titles, which may be any word
    return element.get("role") == "navigation" or element.get("id") in unwanted or not unwanted.isdisjoint(names)


def _open_mobile_view(article: HtmlElement) -> None:
    """The mobile view folds each section, and leaves its pictures for a script to make."""
    for section in article.iter("section", "div"):
        if section.get("hidden") == "until-found" or "collapsible-block" in section.get("class", ""):
            for name in ("hidden", "aria-hidden", "style"):
                section.attrib.pop(name, None)
    for span in article.xpath(".//span[contains(@class, 'lazy-image-placeholder')]"):
        span.tag, span.text = "img", None
        span.set("alt", span.get("data-alt", ""))


def _emptied_headings(article: HtmlElement, clutter: list[HtmlElement]) -> Iterator[HtmlElement]:
    """Headings such as "References", whose section held clutter and nothing else."""
    gone = set(clutter)
    open_sections: list[HtmlElement] = []  # the headings with nothing under them so far, outermost first
    emptied: set[HtmlElement] = set()
    stack: list[HtmlElement | str] = [article]
    while stack:
        node = stack.pop()
        if isinstance(node, str) or node.tag in ("img", "video", "audio", "math"):
            open_sections.clear()
        elif node.tag in _HEADINGS:
            while open_sections and str(open_sections[-1].tag) >= str(node.tag):
                if (closed := open_sections.pop()) in emptied:
                    yield closed
            open_sections.append(node)
        elif node in gone:
            if "editsection" not in node.get("class", ""):
                emptied.update(open_sections)
        elif node.tag not in _UNSEEN:
            for child in reversed(node):
                stack.extend([child.tail, child] if child.tail and child.tail.strip() else [child])
            if node.text and node.text.strip():
                stack.append(node.text)
    yield from (heading for heading in open_sections if heading in emptied)
