"""Run site extractors on a page, and turn what they select into `SiteFindings`."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree
from lxml.html import HtmlElement
from lxml.html.defs import block_tags

from ..extraction.debug import removal
from ..extraction.document import Document
from ..extraction.findings import SiteFindings
from .extractor import SiteExtractor
from .selector import as_selector, unwrapped

logger = logging.getLogger(__name__)

_VALUE_ATTRIBUTES = {"title": ("content",), "author": ("content",), "published": ("datetime", "content")}
_GONE = "readable-removed"
_MEDIA = ("img", "amp-img", "video", "audio", "iframe", "svg", "math")


@dataclass(frozen=True, slots=True)
class ExtractorMatch:
    """A site extractor that applies to a page."""

    name: str
    create: Callable[[str | None], SiteExtractor]
    wait_for: str | None


@dataclass(frozen=True, slots=True)
class _Selections:
    content: list[HtmlElement]
    unwanted: list[HtmlElement]
    texts: dict[str, str]
    missed: list[str]


@dataclass(frozen=True, slots=True)
class MatchedExtractors:
    """The site extractors of one page. For each field the first answer counts; their removals add up."""

    matches: tuple[ExtractorMatch, ...]
    debug: bool = False

    @property
    def name(self) -> str:
        return ", ".join(match.name for match in self.matches)

    @property
    def wait_for(self) -> str | None:
        return next((match.wait_for for match in self.matches if match.wait_for), None)

    def read(self, document: Document) -> SiteFindings:
        findings = SiteFindings()
        texts: dict[str, str] = {}
        unwanted: dict[HtmlElement, str] = {}
        for match in self.matches:
            try:
                selected = _run_extractor(match.create(document.url), document)
            except Exception as error:  # a user's code may raise anything, and must not cost the page
                logger.warning("Site extractor %s failed on %s: %r", match.name, document.url or "the page", error)
                logger.debug("Where %s failed", match.name, exc_info=True)
                findings.warnings.append("site_extractor_failed")
                continue
            if selected.missed:
                logger.info(
                    "%s found no %s in %s", match.name, " or ".join(selected.missed), document.url or "the page"
                )
                findings.warnings.append("selector_missed")
                findings.missed += [f"{field} in {match.name}" for field in selected.missed]
            findings.content = findings.content or selected.content
            texts = selected.texts | texts
            unwanted = dict.fromkeys(selected.unwanted, match.name) | unwanted
        findings.title, findings.author, findings.published = map(texts.get, ("title", "author", "published"))
        findings.next_page_url = document.resolve(texts["next_page"]) if "next_page" in texts else None
        self._remove(document.root, unwanted, findings)
        return findings

    def _remove(self, root: HtmlElement, unwanted: dict[HtmlElement, str], findings: SiteFindings) -> None:
        # The content stays even where a wrapper of it has a name that `remove` matches.
        spared = {root, root.find("body"), *_ancestors(findings.content)}
        gone = outermost(root, unwanted.keys() - spared)
        if self.debug:
            findings.removals = [removal(element, f"named by {unwanted[element]}") for element in gone]
        findings.content = [element for element in findings.content if element not in unwanted or element in spared]
        for element in gone:
            if element.tag in block_tags and element.tail:  # the words on its two sides must not run together
                element.tail = " " + element.tail
            element.tag = _GONE
        etree.strip_elements(root, _GONE, with_tail=False)  # one by one, a long row of them takes quadratic time


def _run_extractor(extractor: SiteExtractor, document: Document) -> _Selections:
    """Call each method before anything is removed, so that `author` may name a byline that `remove` names too."""
    page = as_selector(document.root)
    texts, missed = {}, []
    for field, attributes in _VALUE_ATTRIBUTES.items():
        answer = getattr(extractor, field)(page)
        values = [value for node in _nodes(answer) if (value := _text_of(node, attributes))]
        if values:
            texts[field] = ", ".join(dict.fromkeys(values)) if field == "author" else values[0]
        elif answer is not None:
            missed.append(field)
    if href := next(filter(None, map(_href_of, _nodes(extractor.next_page(page)))), None):
        texts["next_page"] = href
    answer = extractor.content(page)
    content = outermost(document.root, set(_elements(answer)))
    if answer is not None and all(map(_is_empty, content)):
        content = []
        missed.append("content")
    return _Selections(content, _elements(extractor.remove(page)), texts, missed)


def _nodes(answer: Any) -> list[Any]:
    if answer is None:
        return []
    several = isinstance(answer, Iterable) and not isinstance(answer, str | HtmlElement)
    return [unwrapped(node) for node in (answer if several else [answer])]


def _elements(answer: Any) -> list[HtmlElement]:
    nodes = _nodes(answer)
    if not all(isinstance(node, HtmlElement) for node in nodes):
        raise TypeError("content and remove must return selected elements, such as page.css('article'), not text")
    return nodes


def _text_of(node: Any, attributes: Sequence[str]) -> str:
    if isinstance(node, HtmlElement):
        node = next(filter(None, map(node.get, attributes)), None) or node.text_content()
    return "" if node is None else " ".join(str(node).split())


def _href_of(node: Any) -> str | None:
    if isinstance(node, HtmlElement):
        node = next((href for element in node.iter() if (href := element.get("href"))), None)
    href = str(node or "").strip()
    return None if href.lower().startswith(("#", "javascript:")) else href


def _is_empty(element: HtmlElement) -> bool:
    return not any(text.strip() for text in element.itertext()) and next(element.iter(*_MEDIA), None) is None


def _ancestors(elements: Iterable[HtmlElement]) -> set[HtmlElement]:
    found: set[HtmlElement] = set()
    for element in elements:
        for ancestor in element.iterancestors():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def outermost(root: HtmlElement, elements: set[HtmlElement]) -> list[HtmlElement]:
    """Those of `elements` that are in the page and not inside another, in the page's order."""
    holders = _ancestors(elements)
    found, stack = [], [root]
    while stack:
        element = stack.pop()
        if element in elements:
            found.append(element)
        elif element in holders:
            stack.extend(reversed(element))
    return found
