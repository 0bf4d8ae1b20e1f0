"""Find the body of a page that holds it only as data, for a script to render."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import IntEnum
from html import unescape
from typing import Any
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from ..class_words import name_words
from ..document import Document
from ..element_text import fold
from ..findings import Content, Declared, SiteFindings
from ..length import text_length
from ..parsing import parse_html, writable
from ..pictures.image_urls import stem_of
from ..standardize.tree import outermost
from .data import read_script_data, read_value
from .rich_text import RichTextWriter, is_node

_LONGEST_SHOWN = 1_000  # a page with more content than this has rendered its body
_SHORTEST_BODY = 200
_SHORTEST_UNNAMED_BODY = 500
_SHORTEST_LEAD = 80
_MOST_LEAD_PICTURES = 1  # a page that shows more is a photo post
_LONGEST_TITLE = 300
_MOST_CANDIDATES = 20
_JSON_OPENINGS = ('{"', '[{"')
_TITLE_KEYS = ("title", "headline", "headlines", "name", "subject")
_ADDRESS_KEYS = ("slug", "url", "path", "permalink", "link", "canonical_url", "canonicalUrl", "uri")
_HEAD_KEYS = ("meta", "metadata", "frontmatter", "frontMatter", "seo", "head", "header")
_BODY_WORDS = frozenset("body content contents html text markdown paragraphs blocks sections rendered".split())  # noqa: SIM905
_NOT_BODY_WORDS = frozenset(
    """
    excerpt summary description teaser preview abstract intro lead short caption bio author authors comment comments
    related recommended more next previous prev footer menu nav consent cookie cookies privacy terms legal modal banner
    paywall newsletter subscribe login signin signup popup dialog template messages translations locales
    """.split()  # noqa: SIM905
)


class _Owner(IntEnum):
    """Whose data an object is."""

    ANOTHER_PAGE = 0
    UNKNOWN = 1
    THIS_PAGE = 2


@dataclass(frozen=True, slots=True)
class _PossibleBody:
    owner: _Owner
    title: str | None
    value: Any


def with_script_body(
    document: Document, declared: Declared, findings: SiteFindings, content: Content
) -> tuple[Document, SiteFindings] | None:
    """The page with that body put in and named as its content; None if there is none, or the page shows it."""
    shown = text_length(content.text)
    if shown > _LONGEST_SHOWN:
        return None
    headline = declared.title_element
    finder = _Finder(declared.title, document.url or declared.metadata.canonical_url)
    candidates = [each for data in read_script_data(document.outline) for each in finder.candidates(data)]
    lacks_body = headline is not None and shown < _SHORTEST_BODY and content.picture_count <= _MOST_LEAD_PICTURES
    writer, best, best_rank = RichTextWriter(), None, (_Owner.UNKNOWN, 0)
    for candidate in sorted(candidates, key=lambda each: -each.owner)[:_MOST_CANDIDATES]:
        body = _parse(writer.write(candidate.value))
        length = text_length(body.text_content())
        if candidate.owner is _Owner.THIS_PAGE:
            is_body = length >= _SHORTEST_BODY and (length >= 1.5 * shown or _is_new(body, document))
        else:  # nothing ties it to the page, so the page must plainly lack a body, and this must read like one
            is_body = lacks_body and length >= _SHORTEST_UNNAMED_BODY and _is_prose(body)
        if is_body and (candidate.owner, length) > best_rank:
            best, best_rank = (body, candidate.title), (candidate.owner, length)
    if best is None:
        return None
    body, title = best
    lead = [] if headline is None else _lead(headline, content, body)
    _keep_pictures(content, body)
    if headline is None or headline is document.root:
        next(document.outline.tagged("body"), document.root).append(body)
    else:
        [headline, *lead][-1].addnext(body)
    title = findings.title or (title if headline is None else None)
    return document.as_changed(), replace(findings, content=[*lead, body], title=title)


def _lead(headline: HtmlElement, content: Content, body: HtmlElement) -> list[HtmlElement]:
    """The paragraphs that the page shows below its headline and the body lacks, such as a standfirst."""
    below = {part for each in headline.itersiblings("p", "div") for part in (each, *each) if part.tag == "p"}
    known = _letters(body.text_content())
    texts = {each: each.text_content() for each in content.anchors if each in below}
    return [
        each for each, text in texts.items() if text_length(text) >= _SHORTEST_LEAD and _letters(text)[:40] not in known
    ]


def _keep_pictures(content: Content, body: HtmlElement) -> None:
    """Open the body with the pictures that the page shows and the body lacks."""
    known = {stem_of(img.get("src", "")) for img in body.iter("img")}
    frames = outermost(content.tree.iter("figure", "img"))
    copies = [deepcopy(each) for each in frames if {stem_of(img.get("src", "")) for img in each.iter("img")} - known]
    if copies:
        for each in copies:
            each.tail = None
        copies[-1].tail, body.text = body.text, None
        body[:0] = copies


def _is_prose(body: HtmlElement) -> bool:
    """Scripts also hold style sheets, templates and code under names such as `text`."""
    return len(body.findall(".//p")) > 1 and not any(
        sign in body.text_content() for sign in ("{", "</", "&lt;", "&amp;")
    )


def _parse(html: str) -> HtmlElement:
    body = parse_html(f"<body>{html}")[-1]
    body.tag, body.tail = "div", None
    body.attrib.clear()
    for code in list(body.iter("script", "style")):
        code.text = None
    return body


def _is_new(body: HtmlElement, document: Document) -> bool:
    """Whether the page shows neither the beginning of this body nor its end."""
    text, page = "".join(body.text_content().split()), "".join("".join(document.outline.pieces).split())
    return text[:30] not in page and text[-30:] not in page


class _Finder:
    def __init__(self, title: str | None, url: str | None) -> None:
        self._title = _letters(title or "")
        self._slug = _last_step(url or "")

    def candidates(self, data: Any) -> Iterator[_PossibleBody]:
        """The values that are named like a body and belong to no other page, such as a related story."""
        stack: list[tuple[Any, _Owner, str | None]] = [(data, _Owner.UNKNOWN, None)]
        seen: dict[int, Any] = {}  # flattened data may have cycles
        while stack:
            node, owner, title = stack.pop()
            if isinstance(node, str | list | dict) and id(node) not in seen:
                seen[id(node)] = node
            else:
                continue
            if isinstance(node, str):
                if len(node) > _SHORTEST_BODY and node.startswith(_JSON_OPENINGS):  # data inside data
                    stack.append((read_value(node), owner, title))
            elif isinstance(node, list):
                stack += ((each, _Owner.ANOTHER_PAGE if len(node) > 1 else owner, None) for each in node)
            else:
                owner, title = self._owner_of(node, owner, title)
                for key, value in node.items():
                    words = name_words(key[:60]) if isinstance(value, str | list | dict) else []
                    if not _NOT_BODY_WORDS.isdisjoint(words):
                        stack.append((value, _Owner.ANOTHER_PAGE, None))
                    elif owner and not _BODY_WORDS.isdisjoint(words) and _may_be_body(value):
                        yield _PossibleBody(owner, title, value)
                    else:
                        stack.append((value, owner, title))

    def _owner_of(self, node: dict[str, Any], owner: _Owner, inherited: str | None) -> tuple[_Owner, str | None]:
        heads = [node, *(node[key] for key in _HEAD_KEYS if isinstance(node.get(key), dict))]
        titles = [title for head in heads for key in _TITLE_KEYS if (title := _title_in(head.get(key)))]
        if own := next((title for title in titles if self._is_own_title(title)), None):
            return _Owner.THIS_PAGE, own
        addresses = (head[key] for head in heads for key in _ADDRESS_KEYS if isinstance(head.get(key), str))
        if self._slug and titles and any(_last_step(address) == self._slug for address in addresses):
            return _Owner.THIS_PAGE, titles[0]
        return (_Owner.ANOTHER_PAGE, None) if titles else (owner, inherited)

    def _is_own_title(self, title: str) -> bool:
        """The page's title may have the site's name after it."""
        letters = _letters(title)
        return bool(letters) and self._title.startswith(letters) and 2 * len(letters) >= len(self._title)


def _may_be_body(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) >= _SHORTEST_BODY / 3 and not value.startswith(_JSON_OPENINGS)
    if isinstance(value, list):
        if any(isinstance(each, str) and each.startswith(_JSON_OPENINGS) for each in value):
            return False
        # A list of stories is an index's content.
        stories = (each for each in value if isinstance(each, dict) and not each.keys().isdisjoint(_TITLE_KEYS))
        return 2 * sum(not each.keys().isdisjoint(_ADDRESS_KEYS) for each in stories) < len(value)
    return is_node(value)


def _title_in(value: Any) -> str | None:
    if isinstance(value, dict):  # as in {"rendered": "A title"}
        value = next(iter(value.values()), None)
    return writable(unescape(value)).strip() if isinstance(value, str) and len(value) <= _LONGEST_TITLE else None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _last_step(address: str) -> str:
    try:
        return unquote(urlsplit(address[:2_000]).path).rstrip("/").rpartition("/")[2]
    except ValueError:
        return ""
