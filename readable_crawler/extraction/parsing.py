"""Parse HTML into the tree that a browser builds, within the stated limits.

turbohtml implements the HTML standard. Its tree reaches lxml, which parsel and the later stages work on, as XML:
lxml's own HTML parser would rearrange it, and copying it node by node takes five times as long.
"""

import re
from typing import cast

import turbohtml
from lxml import etree
from lxml.html import HtmlElement

from .errors import LimitError, NotHtmlError
from .patterns import lazy_pattern
from .streaming import place_streamed_parts
from .trimming import mark_menus, trim_browser_tree

MAX_ELEMENTS = 500_000
MAX_NESTING = 2_000  # lxml's HTML parser gives up at 2,048
MAX_ATTRIBUTES = 256  # of one element; several lxml operations take quadratic time in their number

_SHORTEST_OVERFULL_PAGE = len("<p>") * MAX_ELEMENTS
_BINARY_SIGNATURES = ("%PDF-", "%!PS", "GIF8", "PK\x03\x04")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_NOT_IN_XML = lazy_pattern("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_END_OF_PAGE = lazy_pattern(r"</(?:html|body)\s*>", re.IGNORECASE)
_SELF_CLOSED_RAW_TEXT = lazy_pattern(r"""(?<!['"])<(script|style|title|iframe|textarea|noscript)\b([^<>]*)/>""")
_FROM_XMLNS_TO_BRACKET = re.compile(rb" xmlns[:=][^<>]*+>?")
_XMLNS = re.compile(rb' xmlns(?=(?::[^\s=]*+)?=")')

_AS_XML = turbohtml.Html(xml=True)
_HAS_SURPLUS_ATTRIBUTES = etree.XPath(f"/descendant::*/@*[{MAX_ATTRIBUTES + 1}]/..")
_REACHES_BROWSER_DEPTH = etree.XPath(f"boolean({'/*' * 512})")
# lxml.html's own look-up calls Python for each element that is touched.
_ONE_CLASS = etree.ElementDefaultClassLookup(element=HtmlElement)


def parse_html(text: str, *, trim: bool = False) -> HtmlElement:
    """The page's `<html>` element, without comments and without the characters that lxml refuses."""
    _refuse_binary(text[:1024])
    _refuse_too_many_elements(text)
    text = text.removeprefix("\ufeff").replace("\f", " ")
    if text.startswith("<?xml"):  # in XHTML these are empty; read as HTML, they would swallow the rest of the page
        text = _SELF_CLOSED_RAW_TEXT.sub(r"<\1\2></\1>", text)
    tree = _browser_tree(text)
    menus = mark_menus(tree)
    if trim:
        trim_browser_tree(tree, menus)
    root = _as_lxml(tree)
    crowded = _HAS_SURPLUS_ATTRIBUTES(root)
    if _REACHES_BROWSER_DEPTH(root):
        if crowded:
            raise LimitError(f"the page nests very deeply and has an element with over {MAX_ATTRIBUTES} attributes")
        root = _deep_tree(text)
    for element in crowded:
        for name in element.keys()[MAX_ATTRIBUTES:]:
            del element.attrib[name]
    for template in root.iter("template"):
        if template.get("shadowrootmode"):  # a browser shows these templates, unlike all others
            template.tag = "span"
    return root


def new_parser() -> etree.HTMLParser:
    """lxml's HTML parser, for the HTML that we wrote ourselves."""
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    parser.set_element_class_lookup(_ONE_CLASS)
    return parser


def writable(text: str) -> str:
    """Text that was decoded from a URL or JSON, without the characters that a tree cannot hold."""
    return _NOT_IN_XML.sub("", text)


def _refuse_binary(head: str) -> None:
    if head.startswith(_BINARY_SIGNATURES) or (len(_CONTROL.findall(head)) > 4 and not head.lstrip().startswith("<")):
        raise NotHtmlError("the input is binary data, not HTML")


def _refuse_too_many_elements(markup: str) -> None:
    """Count tags in the text, so that the refusal is quick and takes no memory."""
    if len(markup) > _SHORTEST_OVERFULL_PAGE and markup.count("<") - markup.count("</") > MAX_ELEMENTS:
        raise LimitError(f"the page has more than {MAX_ELEMENTS:,} elements")


def _browser_tree(text: str) -> turbohtml.Element:
    root = turbohtml.parse(text, positions=False, scripting=True, allow_declarative_shadow_roots=False).root
    assert root is not None
    place_streamed_parts(root)
    # A browser reads <noscript> as text, so its markup cannot disturb the page. We need the pictures in it.
    for noscript in list(root.iter_elements("noscript")):
        if noscript.namespace is turbohtml.Namespace.HTML:
            noscript.tag = "div"
            noscript.set_inner_html(noscript.text)
            noscript.tag = "noscript"
    if not root.attr("lang") and (language := root.attr("xml:lang")):
        root.attrs["lang"] = language
    return root


def _as_lxml(root: turbohtml.Element) -> HtmlElement:
    xml = _FROM_XMLNS_TO_BRACKET.sub(_without_namespaces, root.encode(options=_AS_XML))
    if len(xml) > _SHORTEST_OVERFULL_PAGE:  # the standard repeats an unclosed <b> or <a> in each later paragraph
        _refuse_too_many_elements(xml.decode())
    # `recover` accepts prefixes that are not declared, as in <o:p>.
    parser = etree.XMLParser(huge_tree=True, recover=True, remove_comments=True, remove_pis=True, collect_ids=False)
    parser.set_element_class_lookup(_ONE_CLASS)
    return cast(HtmlElement, etree.fromstring(xml, parser))


def _without_namespaces(match: re.Match[bytes]) -> bytes:
    """Make a tag's namespace declarations plain attributes, so that <svg> is named `svg`. Text is left alone."""
    return _XMLNS.sub(b" XMLNS", match[0]) if match[0].endswith(b">") else match[0]


def _deep_tree(text: str) -> HtmlElement:
    """turbohtml nests no deeper than 512, and loses the structure of what lies below. lxml's parser keeps it."""
    parser = new_parser()
    root = etree.fromstring(_END_OF_PAGE.sub("", writable(text)).encode(), parser)
    if any("depth" in entry.message for entry in parser.error_log.filter_from_fatals()):
        raise LimitError(f"the page nests elements more than {MAX_NESTING:,} deep")
    # Character references may have brought in more characters that lxml refuses.
    html = writable(etree.tostring(root, method="html", encoding="unicode"))
    return cast(HtmlElement, etree.fromstring(html.encode(), parser))
