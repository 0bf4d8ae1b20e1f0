"""The records that the stages of analysis pass to each other. They point into the page's tree."""

from dataclasses import dataclass, field
from typing import Protocol

from lxml.html import HtmlElement

from .article import Metadata
from .debug import RemovedPart
from .document import Document


@dataclass(kw_only=True, slots=True)
class Declared:
    """What a page declares in its head, JSON-LD and microdata, before its content is known."""

    title: str | None = None
    title_element: HtmlElement | None = None  # the visible headline
    metadata: Metadata = field(default_factory=Metadata)
    article_body: str | None = None
    og_type: str | None = None
    schema_types: frozenset[str] = frozenset()
    paywalled: bool = False  # isAccessibleForFree is false


@dataclass(kw_only=True, slots=True)
class SiteFindings:
    """What a site extractor found. Whatever it leaves empty is detected."""

    content: list[HtmlElement] = field(default_factory=list)
    title: str | None = None
    author: str | None = None
    published: str | None = None
    next_page_url: str | None = None
    removals: list[RemovedPart] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)  # its selectors that matched nothing, in words


class SiteReader(Protocol):
    """The interface through which analysis runs site extractors. It may remove elements from the document."""

    @property
    def name(self) -> str: ...

    def read(self, document: Document) -> SiteFindings: ...


@dataclass(frozen=True, slots=True)
class Picture:
    """A content picture: the elements that it stands for in the page, and what replaces them."""

    element: HtmlElement  # `replacement` takes its place
    replacement: HtmlElement  # a new <img>, or a <figure> with its <figcaption>
    consumed: tuple[HtmlElement, ...] = ()  # a caption or duplicate outside `element`, which must not appear again


@dataclass(frozen=True, slots=True)
class ChosenPictures:
    pictures: list[Picture]  # in reading order
    foreign_galleries: list[HtmlElement]  # galleries of other stories, whose text must go with their pictures
    removals: list[RemovedPart]  # filled only with `debug`


@dataclass(kw_only=True, slots=True)
class Content:
    """The chosen content of one page."""

    tree: HtmlElement  # a pruned copy in one <div>, with the page's own attributes; the document stays whole
    text: str  # one block a line, without captions
    anchors: list[HtmlElement]  # the document's elements that hold the kept text, in order
    container: HtmlElement  # the document's winning container
    picture_count: int
    page_text_length: int  # all of the page's visible text
    score: float
    quality: float
    originals: dict[HtmlElement, HtmlElement] = field(default_factory=dict)  # what each element of `tree` is a copy of
    retries: int = 0
    removals: list[RemovedPart] = field(default_factory=list)  # filled only with `debug`
    warnings: list[str] = field(default_factory=list)
