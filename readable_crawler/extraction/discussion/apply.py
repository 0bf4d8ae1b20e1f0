"""Make a thread's posts the content of its page, and keep comments out of an article's."""

from dataclasses import dataclass, replace

import numpy as np
from lxml import etree
from lxml.html import HtmlElement

from ..content import choose_content
from ..document import Document, new_element
from ..findings import Content, SiteFindings
from ..metadata.declared import Declarations
from ..options import ExtractOptions
from ..page import PageComment
from ..patterns import lazy_pattern
from ..standardize import gather_from_page, parse_fragment
from ..standardize.tags import SPEAKER
from .classify import find_discussion
from .comment_boxes import find_comment_boxes
from .copying import POST_NUMBER, copy_posts
from .headers import read_post_date, read_speakers
from .markers import Markers
from .posts import Post
from .signs import is_forum, may_hold_posts
from .spans import Span
from .writing import speaker_line

_STATED_LEVEL = lazy_pattern(r"(?:depth|level)[-_]{0,2}(\d{1,3})(?!\S)")
_CHILD_CLASS = lazy_pattern(r"(?:^|[ _-])(?:child|nested|indented|is-reply)(?!\S)")


@dataclass(frozen=True, slots=True)
class DiscussionResult:
    document: Document  # without the comments, if the content had strayed into them
    content: Content
    findings: SiteFindings  # for a thread, with the first post's author and date
    is_thread: bool = False
    comments: tuple[PageComment, ...] = ()


def apply_discussion(
    document: Document, declared: Declarations, findings: SiteFindings, content: Content, options: ExtractOptions
) -> DiscussionResult:
    """Content that a user or a site extractor named stays as it is, and `include_comments` never changes any."""
    unchanged = DiscussionResult(document, content, findings)
    is_named = bool(findings.content or (options.content_selector and "selector_missed" not in content.warnings))
    boxes = [] if is_named else find_comment_boxes(document.outline, declared.title_element, content)
    may_change = not is_named and (
        bool(boxes) or is_forum(document, declared) or may_hold_posts(document.outline, declared.title_element, content)
    )
    if not (may_change or options.include_comments):
        return unchanged
    found = find_discussion(document, declared, content, may_be_thread=may_change)
    result = unchanged
    if found.comments and options.include_comments:
        comments = _read_comments(document, found.markers, found.comments, declared.date_language, options)
        result = replace(result, comments=comments)
    if found.thread:
        return _with_thread(result, found.markers, found.thread, declared.date_language, options)
    area = found.comment_area or boxes
    if may_change and _strays_into(content, found.markers, area):
        for span in area:
            _remove(found.markers, span)
        document = document.as_changed()
        result = replace(result, document=document, content=choose_content(document, declared, findings, options))
    return result


def _with_thread(
    page: DiscussionResult, markers: Markers, posts: list[Post], language: str | None, options: ExtractOptions
) -> DiscussionResult:
    copied = copy_posts(page.document, markers, posts, options)
    speakers = read_speakers(markers, posts)
    headers = [(name, read_post_date(markers, post, language)) for name, post in zip(speakers, posts, strict=True)]
    for place, element in _post_elements(copied):
        if html := speaker_line(*headers[place]):
            line = new_element(SPEAKER)
            line.extend(parse_fragment(html))
            line.tail, element.text = element.text, None
            element.insert(0, line)
    outline = markers.outline
    holders = outline.owner[[post.body.start for post in posts]]
    content = replace(
        copied,
        anchors=[outline.elements[number] for number in dict.fromkeys(holders.tolist())],
        container=outline.elements[outline.common(holders)],
        page_text_length=page.content.page_text_length,
        warnings=page.content.warnings,
    )
    author, published = headers[0]
    findings = replace(
        page.findings, author=page.findings.author or author, published=page.findings.published or published
    )
    return replace(page, content=content, findings=findings, is_thread=True)


def _post_elements(copied: Content) -> list[tuple[int, HtmlElement]]:
    """The posts in which something is left, each with its index."""
    return [(int(each.get(POST_NUMBER, "")), each) for each in copied.tree.iterfind(f".//*[@{POST_NUMBER}]")]


def _read_comments(
    document: Document, markers: Markers, posts: list[Post], language: str | None, options: ExtractOptions
) -> tuple[PageComment, ...]:
    copied = copy_posts(document, markers, posts, options)
    speakers = read_speakers(markers, posts)
    comments: list[PageComment] = []
    open_comments: list[tuple[tuple[int, int], int]] = []  # the level and index of those that may still get a reply
    for place, element in _post_elements(copied):
        post, level = posts[place], _level(markers, posts[place])
        while open_comments and open_comments[-1][0] >= level:
            open_comments.pop()
        gather_from_page(document, replace(copied, tree=element, text=element.text_content()), options)
        comment = PageComment(
            author=speakers[place],
            published=read_post_date(markers, post, language),
            content_html=etree.tostring(element, method="html", encoding="unicode", with_tail=False),
            parent=open_comments[-1][1] if open_comments else None,
        )
        open_comments.append((level, len(comments)))
        comments.append(comment)
    return tuple(comments)


def _level(markers: Markers, post: Post) -> tuple[int, int]:
    """A reply is nested deeper than the comment that it answers, or its class gives it a higher level."""
    top = int(markers.outline.element[post.region.start])
    classes = " ".join(markers.outline.classes[each][:400] for each in markers.wrappers(post.body.start, top))
    stated = _STATED_LEVEL.search(classes)
    return post.depth, int(stated[1]) if stated else bool(_CHILD_CLASS.search(classes))


def _strays_into(content: Content, markers: Markers, area: list[Span]) -> bool:
    anchors = np.sort(markers.outline.number(content.anchors))
    return any(markers.within(span, anchors) for span in area)


def _remove(markers: Markers, area: Span) -> None:
    """Remove the elements and the loose text within a span from the page's tree."""
    outline = markers.outline
    event = area.start
    while event < area.stop:
        number = int(outline.element[event])
        element = outline.elements[number]
        if markers.opens[number] != event:
            element.tail = None
        elif markers.closes[number] <= area.stop:
            element.clear(keep_tail=True)
            event = markers.closes[number] - 1
        else:
            element.text = None
        event += 1
