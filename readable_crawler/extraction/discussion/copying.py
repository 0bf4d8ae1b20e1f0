"""Copy the bodies of posts into a page of their own, where they are cleaned like any content that a rule names."""

from dataclasses import replace
from html import escape

import numpy as np
from lxml import etree

from ..content import choose_content
from ..document import Document, parse
from ..findings import Content, Declared, SiteFindings
from ..options import ExtractOptions
from ..tags import BREAKING, TEXTLESS
from .markers import HEADINGS, Markers
from .parts import Part
from .posts import Post
from .spans import Span

POST_NUMBER = "data-readable-post"

_RUNNING_TEXT = ("p", "pre", "table", "li", "figure", *HEADINGS)
_NEED_PARENT = frozenset({"td", "th", "tr", "tbody", "li", "dd", "dt"})


def copy_posts(document: Document, markers: Markers, posts: list[Post], options: ExtractOptions) -> Content:
    """Content in which each post's body is an element with its index in `POST_NUMBER`."""
    writer = _PostWriter(markers)
    html = "".join(f'<div {POST_NUMBER}="{place}">{writer.write(post)}</div>' for place, post in enumerate(posts))
    copy = replace(parse(f"<html><body>{html}", None), url=document.url, base_url=document.base_url)
    roots = list(copy.root.iterfind(f"body/div[@{POST_NUMBER}]"))
    content = choose_content(copy, Declared(), SiteFindings(content=roots), replace(options, content_selector=None))
    return replace(content, originals={})  # they are elements of the copy, and later stages ask the page


class _PostWriter:
    def __init__(self, markers: Markers) -> None:
        self._markers = markers
        outline = self._outline = markers.outline
        self._text_around = outline.nearest(markers.is_tag(*_RUNNING_TEXT))[outline.parent]
        is_signature = markers.has(Part.SIGNATURE) & markers.in_signature
        is_control = markers.has(Part.CONTROL) & (markers.in_clutter | markers.is_tag("a"))
        self._cuts = np.flatnonzero((is_signature & ~markers.quoted) | is_control)
        has_picture = outline.count_in(markers.is_tag("img")) > 0
        self._attachments = outline.outermost((markers.has(Part.ATTACHMENT) & has_picture).nonzero()[0])

    def write(self, post: Post) -> str:
        attached = self._markers.within(Span(post.body.stop, post.region.stop), self._attachments)
        return "".join(map(self._write_span, [post.body, *map(self._markers.span, attached)]))

    def _is_cut(self, number: int, body: Span) -> bool:
        """Signatures and buttons go, but nothing from inside a sentence, a list or a table."""
        markers = self._markers
        span = markers.span(number)
        if span.start == body.start or markers.opens[self._text_around[number]] > body.start:
            return False
        if BREAKING[self._outline.tag[number]]:
            return True
        block = markers.span(markers.block[span.start])
        beside = Span(max(block.start, body.start), span.start), Span(span.stop, min(block.stop, body.stop))
        return not all(each and each.total(markers.prose_before) for each in beside)

    def _write_span(self, span: Span) -> str:
        """Whole elements are copied as they are. Those that wrap the post or a cut part become plain wrappers."""
        markers, outline = self._markers, self._outline
        cuts = {number for number in markers.within(span, self._cuts) if self._is_cut(number, span)}
        wrappers: set[int] = set()
        for number in cuts:
            while (number := markers.parent[number]) not in wrappers and markers.opens[number] > span.start:
                wrappers.add(number)
        pieces: list[str] = []
        open_tags: list[tuple[int, str]] = []
        event = span.start
        while event < span.stop:
            number = int(outline.element[event])
            element = outline.elements[number]
            if markers.opens[number] != event:
                if open_tags and open_tags[-1][0] == number:
                    pieces.append(f"</{open_tags.pop()[1]}>")
                elif BREAKING[outline.tag[number]] and markers.opens[number] < span.start:
                    pieces.append("<div></div>")
            elif number in cuts or (number not in wrappers and self._is_copied_whole(number, span)):
                if number not in cuts:
                    pieces.append(etree.tostring(element, method="html", encoding="unicode", with_tail=False))
                event = markers.closes[number]
                continue
            else:
                open_tags.append((number, "div" if BREAKING[outline.tag[number]] else "span"))
                direction = f' dir="{escape(element.get("dir", ""))}"' if element.get("dir") else ""
                pieces.append(f"<{open_tags[-1][1]}{direction}>")
            pieces.append(escape(outline.pieces[event], quote=False))
            event += 1
        return "".join(pieces) + "".join(f"</{tag}>" for _, tag in reversed(open_tags))

    def _is_copied_whole(self, number: int, span: Span) -> bool:
        markers, tag = self._markers, self._outline.elements[number].tag
        if markers.closes[number] > span.stop or tag in _NEED_PARENT:
            return False
        # The body's own element goes: it may be hidden until a click, or be a <blockquote> for its margins.
        return markers.span(number) != span or tag == "pre" or bool(TEXTLESS[self._outline.tag[number]])
