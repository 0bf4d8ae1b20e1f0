"""One article as XHTML that conforms to HTML's content model, as EPUB requires."""

import re
from collections.abc import Callable
from urllib.parse import quote, unquote, urlsplit

from lxml import etree
from w3lib.url import safe_url_string

from ...extraction.urls import is_web_url
from ..records import Record
from .naming import body_html, site_name, title_of
from .xml_text import XML_LANG, add, language_tag, xml_safe

STYLESHEET = "style.css"
_XHTML = "http://www.w3.org/1999/xhtml"
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_PHRASING = frozenset(
    "a abbr b br cite code del em i img ins kbd mark q rp rt ruby s samp small span strong sub sup u var".split()  # noqa: SIM905
)
_HOLDS_ONLY_PHRASING = _PHRASING | _HEADINGS | {"p", "pre"}
# Tags with rules of nesting or order, and the tag that stands in for each.
_SIMPLER = {
    **dict.fromkeys(("article", "aside", "header", "footer", "main", "address", "details", "summary"), "div"),
    "rp": "span",
}
# The children that each of these must have, as a pattern over their tags; text is `#`.
_CHILDREN = {
    tag: re.compile(pattern)
    for tag, pattern in {
        "ul": "(?:li )*",
        "ol": "(?:li )*",
        "dl": "(?:(?:dt )+(?:dd )+)*",
        "table": "(?:caption )?(?:thead )?(?:(?:tbody )*|(?:tr )+)(?:tfoot )?",
        **dict.fromkeys(("thead", "tbody", "tfoot"), "(?:tr )*"),
        "tr": "(?:t[dh] )*",
        "figure": r"figcaption (?:(?!figcaption)\S+ )*|(?:(?!figcaption)\S+ )*(?:figcaption )?",
        "ruby": r"(?:(?:(?!rt )\S+ )++(?:rt )++)+",
    }.items()
}
_PARENTS = {
    "li": {"ul", "ol"},
    **{tag: {"dl"} for tag in ("dt", "dd")},
    **{tag: {"table"} for tag in ("caption", "thead", "tbody", "tfoot")},
    "tr": {"table", "thead", "tbody", "tfoot"},
    **{tag: {"tr"} for tag in ("td", "th")},
    "figcaption": {"figure"},
    "rt": {"ruby"},
}
_NOT_WITHIN = {"a": {"a"}, "table": {"caption"}, **{tag: {"th", "dt"} for tag in (*_HEADINGS, "section")}}
_NUMBERS = {"img": ("width", "height"), "td": ("colspan", "rowspan"), "th": ("colspan", "rowspan"), "ol": ("start",)}
_POSITIVE = re.compile(r"[1-9][0-9]{0,2}")
_ID = re.compile(r"[A-Za-z][\w.-]*", re.ASCII)
_LONE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")

Locator = Callable[[str], str | None]  # from a URL to a file in the book


def new_document(title: str, language: str | None) -> tuple[etree._Element, etree._Element]:
    """An empty page, and its body."""
    document = etree.Element(f"{{{_XHTML}}}html", nsmap={None: _XHTML})
    if language:
        document.attrib.update({XML_LANG: language, "lang": language})
    head = add(document, "head")
    add(head, "title", title)
    add(head, "link", rel="stylesheet", href=STYLESHEET)
    return document, add(document, "body")


def chapter(record: Record, *, picture_at: Locator, chapter_at: Locator) -> etree._Element:
    metadata = record["metadata"]
    document, body = new_document(title_of(record), language_tag(metadata.get("language")))
    body.set("dir", "auto")
    add(body, "h1", title_of(record))
    if byline := [each for each in (metadata.get("author"), (metadata.get("published") or "")[:10]) if each]:
        add(body, "p", " · ".join(map(str, byline)), **{"class": "byline"})
    _Copier(picture_at, chapter_at).copy_html(body_html(record), body)
    _add_comments(record, body)
    if url := _web_link(str(record.get("url") or "")):
        add(add(body, "p", **{"class": "source"}), "a", site_name(record), href=url)
    return document


def _add_comments(record: Record, body: etree._Element) -> None:
    """Each is a quotation inside the one that it answers."""
    boxes: list[etree._Element] = []
    for comment in record.get("comments") or ():
        if not boxes:
            add(body, "hr")
        boxes.append(add(body if comment["parent"] is None else boxes[comment["parent"]], "blockquote"))
        speaker = filter(None, (comment["author"], (comment["published"] or "")[:10]))
        add(boxes[-1], "p", " · ".join(speaker), **{"class": "byline"})
        for line in filter(None, comment["text"].splitlines()):
            add(boxes[-1], "p", line)


class _Copier:
    """Copies HTML. An element that may not stand where it does becomes a plain `div` or `span`, and keeps its text."""

    def __init__(self, picture_at: Locator, chapter_at: Locator) -> None:
        self._picture_at = picture_at
        self._chapter_at = chapter_at
        self._ids: set[str] = set()

    def copy_html(self, html: str, into: etree._Element) -> None:
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        source = etree.HTML(f"<body><div>{xml_safe(html)}</div>".encode(), parser)[0]
        # Each entry: the elements still to copy, the copy of their parent, and the tags of its ancestors.
        stack: list[tuple[list[etree._Element], etree._Element, frozenset[str]]] = [(source[::-1], into, frozenset())]
        while stack:
            waiting, parent, ancestors = stack[-1]
            if not waiting:
                stack.pop()
                continue
            element = waiting.pop()
            copy = self._copy(element, parent, ancestors)
            copy.tail = element.tail
            stack.append((element[::-1], copy, ancestors | {etree.QName(copy).localname}))
        for link in into.iter(f"{{{_XHTML}}}a"):
            if link.get("href", "").startswith("#") and link.get("href", "")[1:] not in self._ids:
                del link.attrib["href"]

    def _copy(self, element: etree._Element, parent: etree._Element, ancestors: frozenset[str]) -> etree._Element:
        tag = _allowed_tag(element, etree.QName(parent).localname, ancestors)
        if tag == "img":
            return self._picture(element, parent, in_link="a" in ancestors)
        copy = add(parent, tag, element.text, title=element.get("title"), **_numbers(element, tag))
        if element.get("dir") in ("ltr", "rtl"):
            copy.set("dir", element.get("dir", ""))
        if element.get("align") in ("left", "center", "right"):
            copy.set("class", element.get("align", ""))
        if _ID.fullmatch(name := element.get("id", "")) and name not in self._ids:
            self._ids.add(name)
            copy.set("id", name)
        if tag == "a" and (href := self._target(element.get("href", ""))):
            copy.set("href", href)
        return copy

    def _picture(self, element: etree._Element, parent: etree._Element, *, in_link: bool) -> etree._Element:
        """A book may load nothing from the web, so a picture that it does not hold becomes a link."""
        url, alt = element.get("src", ""), element.get("alt", "")
        if source := url if url.startswith("data:") and ";base64," in url else self._picture_at(url):
            picture = add(parent, "img", src=source, **_numbers(element, "img"))
            picture.set("alt", alt)
            return picture
        return add(
            parent, "span" if in_link else "a", f"[{alt or 'Picture'}]", href=None if in_link else _web_link(url)
        )

    def _target(self, href: str) -> str | None:
        if href.startswith("#"):
            return unquote(href)
        if href.startswith(("mailto:", "tel:")):
            return quote(unquote(href), safe=":@+?=&,") if href.partition(":")[2].strip() else None
        return (is_web_url(href) and self._chapter_at(href)) or _web_link(href)


def _allowed_tag(element: etree._Element, parent: str, ancestors: frozenset[str]) -> str:
    tag = _SIMPLER.get(str(element.tag), str(element.tag))
    only_phrasing = parent in _HOLDS_ONLY_PHRASING
    fits = (
        (tag in _PHRASING or not only_phrasing)
        and parent in _PARENTS.get(tag, {parent})
        and not ancestors & _NOT_WITHIN.get(tag, set())
        and _has_allowed_children(element)
    )
    return tag if fits else "span" if only_phrasing or tag in _PHRASING else "div"


def _has_allowed_children(element: etree._Element) -> bool:
    """For a table, its sections and rows must be right too, as nothing else may stand in their place."""
    if not (pattern := _CHILDREN.get(str(element.tag))):
        return True
    children = "# " * bool((element.text or "").strip())
    children += "".join(f"{child.tag!s} " + "# " * bool((child.tail or "").strip()) for child in element)
    parts = (child for child in element if child.tag in _PARENTS)
    return bool(pattern.fullmatch(children)) and all(map(_has_allowed_children, parts))


def _numbers(element: etree._Element, tag: str) -> dict[str, str]:
    return {name: value for name in _NUMBERS.get(tag, ()) if _POSITIVE.fullmatch(value := element.get(name, ""))}


def _web_link(url: str) -> str | None:
    """The URL with every character escaped that a strict parser would refuse."""
    if not is_web_url(url):
        return None
    try:
        parts = urlsplit(safe_url_string(url))
    except ValueError:
        return None
    path, query, fragment = (_LONE_PERCENT.sub("%25", quote(part, safe="%/:@!$&'()*+,;=?~")) for part in parts[2:])
    return parts._replace(path=path, query=query, fragment=fragment).geturl()
