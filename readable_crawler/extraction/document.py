"""Turn a page's text into one tree, within the stated limits."""

import re
from dataclasses import dataclass, replace
from typing import cast

from lxml import etree
from lxml.html import HtmlElement

from .errors import LimitError, NotHtmlError, UsageError
from .outline import Outline, outline_of
from .urls import is_web_url, resolve

MAX_ELEMENTS = 500_000
MAX_NESTING = 2_000  # lxml silently drops the rest of a page from 2,048

_BINARY_SIGNATURES = ("%PDF-", "%!PS", "GIF8", "PK\x03\x04")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# lxml refuses these wherever text is set; in UTF-8, none of these bytes is part of another character.
_CONTROL_BYTES = bytes([*range(9), 11, *range(14, 32)])
_FORM_FEED_TO_SPACE = bytes.maketrans(b"\x0c", b" ")
_NON_CHARACTER = re.compile(rb"\xef\xbf[\xbe\xbf]")  # U+FFFE and U+FFFF
_UNWRITABLE = re.compile(
    rb"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|[xX]0*(?:[1-8bcefBCEF]|1[\da-fA-F]|[fF]{3}[efEF])(?![\da-fA-F]));?"
)
# A browser reads on after these tags; lxml stops.
_CLOSING_TAG = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)
# lxml.html's own look-up calls Python for each element that is touched.
_ONE_CLASS = etree.ElementDefaultClassLookup(element=HtmlElement)


@dataclass(frozen=True, slots=True)
class Document:
    root: HtmlElement  # comments are gone; scripts and styles are not
    url: str | None
    base_url: str | None  # what relative URLs are resolved against
    outline: Outline  # whoever changes the tree must go on with `as_changed()`

    def resolve(self, href: str) -> str | None:
        return resolve(self.base_url, href)

    def as_changed(self) -> "Document":
        etree.strip_tags(self.root, etree.Comment, etree.ProcessingInstruction)  # a user's code may have added some
        return replace(self, outline=outline_of(self.root))


def parse(text: str, url: str | None) -> Document:
    url = _checked(url)
    head = text[:1024]
    if head.startswith(_BINARY_SIGNATURES) or (len(_CONTROL.findall(head)) > 4 and not head.lstrip().startswith("<")):
        raise NotHtmlError("the input is binary data, not HTML")
    data = _writable(text.removeprefix("\ufeff").encode("utf-8", "replace"))
    # Counted before parsing, so that the refusal is quick and takes no memory.
    if len(data) > len(b"<p>") * MAX_ELEMENTS and data.count(b"<") - data.count(b"</") > MAX_ELEMENTS:
        raise LimitError(f"the page has more than {MAX_ELEMENTS:,} elements")
    parser = new_parser()
    root = etree.fromstring(data, parser) if data and not data.isspace() else None
    if any("depth" in entry.message for entry in parser.error_log.filter_from_fatals()):
        raise LimitError(f"the page nests elements more than {MAX_NESTING:,} deep")
    if root is None:
        root = etree.fromstring(b"<html><body></body></html>", parser)
    assert isinstance(root, HtmlElement)
    outline = _with_shadow_roots_open(outline_of(root))
    return Document(root, url, _base_url(outline, url), outline)


def new_parser() -> etree.HTMLParser:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    parser.set_element_class_lookup(_ONE_CLASS)
    return parser


def new_element(tag: str, **attributes: str) -> HtmlElement:
    return cast(HtmlElement, _MAKER.makeelement(tag, attributes))


def _writable(data: bytes) -> bytes:
    """Without what lxml would stop at, or would refuse to take back as text."""
    if b"\xef" in data:
        data = _NON_CHARACTER.sub(b"", data)
    if any(map(data.__contains__, _CONTROL_BYTES + b"\x0c")):
        data = data.translate(_FORM_FEED_TO_SPACE, _CONTROL_BYTES)
    return _CLOSING_TAG.sub(b"", _UNWRITABLE.sub(b" ", data))


def _with_shadow_roots_open(outline: Outline) -> Outline:
    """A browser shows these templates, unlike all others."""
    shown = [template for template in outline.tagged("template") if template.get("shadowrootmode")]
    for template in shown:
        template.tag = "span"
    return outline_of(outline.elements[0]) if shown else outline


def _checked(url: str | None) -> str | None:
    if not url:
        return None
    if not isinstance(url, str) or (clean := resolve(None, url)) is None or resolve(clean, "?") is None:
        raise UsageError(f"url is not a well-formed URL: {url!r}")
    return clean


def _base_url(outline: Outline, url: str | None) -> str | None:
    href = next((base.get("href") for base in outline.tagged("base") if base.get("href")), None)
    base = resolve(url, href) if href else None
    return base if base and is_web_url(base) else url


_MAKER = new_parser()
