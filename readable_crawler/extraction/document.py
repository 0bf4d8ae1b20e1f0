"""A parsed page: its tree, its outline and its address."""

from dataclasses import dataclass, replace
from typing import cast

from lxml import etree
from lxml.html import HtmlElement

from .errors import UsageError
from .outline import Outline, outline_of
from .parsing import new_parser, parse_html
from .trimming import trim_outlined_tree
from .urls import is_web_url, resolve

_ELEMENT_MAKER = new_parser()


@dataclass(frozen=True, slots=True)
class Document:
    root: HtmlElement  # comments are gone; scripts are not
    url: str | None
    base_url: str | None  # what relative URLs are resolved against
    outline: Outline  # stale once the tree changes; continue with `as_changed()`

    def resolve(self, href: str) -> str | None:
        return resolve(self.base_url, href)

    def as_changed(self) -> "Document":
        """The document with a new outline, after its tree has been changed."""
        etree.strip_tags(self.root, etree.Comment, etree.ProcessingInstruction)  # a user's code may have added some
        return replace(self, outline=outline_of(self.root))

    def trimmed(self) -> "Document":
        """The page as if it had been parsed with `trim`. The tree changes; this document's outline keeps the menus."""
        return replace(self, outline=trim_outlined_tree(self.outline))


def parse(text: str, url: str | None, *, trim: bool = False) -> Document:
    """Parse a page. With `trim`, its large menus and its style sheets are emptied, as the content model expects."""
    url = _checked_url(url)
    root = parse_html(text, trim=trim)
    outline = outline_of(root)
    return Document(root, url, _base_url(outline, url), outline)


def new_element(tag: str, **attributes: str) -> HtmlElement:
    return cast(HtmlElement, _ELEMENT_MAKER.makeelement(tag, attributes))


def _checked_url(url: str | None) -> str | None:
    if not url:
        return None
    if not isinstance(url, str) or (clean := resolve(None, url)) is None or resolve(clean, "?") is None:
        raise UsageError(f"url is not a well-formed URL: {url!r}")
    return clean


def _base_url(outline: Outline, url: str | None) -> str | None:
    href = next((base.get("href") for base in outline.tagged("base") if base.get("href")), None)
    base = resolve(url, href) if href else None
    return base if base and is_web_url(base) else url
