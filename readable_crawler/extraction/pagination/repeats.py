"""Take out of later pages what they repeat from earlier ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from lxml import etree
from lxml.html import HtmlElement

from .titles import bare_title

# Between a page's new blocks, a shorter repeat is the author's own: a refrain, or a heading such as "Ingredients".
_LONG_REPEAT = 120
_OPENING_BLOCKS = 3  # where a title can stand

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_WHOLE = frozenset({"p", "figure", "table", "pre", "ul", "ol", "dl", "blockquote", "img", *_HEADINGS})
_CONTAINERS = frozenset({"div", "section", "article", "header", "footer", "main", "aside", "center"})
_BREAKS = _WHOLE | _CONTAINERS | {"br"}


@dataclass(frozen=True, slots=True)
class _PageBlock:
    element: HtmlElement
    text: str
    pictures: tuple[str, ...] = ()
    loose: Literal["text", "tail"] | None = None  # a line of the element's, which has no element of its own


def drop_repeats(trees: list[HtmlElement], title: str | None, page_titles: Sequence[str | None] = ()) -> None:
    """Remove the title, lead, pictures and closing lines that each later page shows again.

    A later page whose own title, in `page_titles`, is a section's heading gets it back as one.
    """
    if len(trees) < 2:
        return
    name = bare_title(title or "")
    texts: set[str] = set()
    pictures: set[str] = set()
    opening: set[str] = set()
    for index, tree in enumerate(trees):
        blocks = list(_blocks(tree))
        if index:
            known = [_is_known(block, texts, pictures) for block in blocks]
            for position, block in enumerate(blocks[:_OPENING_BLOCKS]):
                if name and not block.pictures and bare_title(block.text) == name:
                    known[position] = True
                elif block.element.tag in _HEADINGS and not block.loose and block.text not in opening:
                    known[position] = False
            _remove(list(_repeats(blocks, known)))
        texts.update(block.text for block in blocks)
        pictures.update(url for block in blocks for url in block.pictures)
        opening.update(block.text for block in blocks[:_OPENING_BLOCKS])
    _restore_headings(trees, title or "", page_titles)


def _restore_headings(trees: list[HtmlElement], title: str, page_titles: Sequence[str | None]) -> None:
    seen = {"", bare_title(title)}
    for tree, own in zip(trees[1:], page_titles[1:], strict=False):
        text = (own or "").replace(title, "").strip(" -–—|:_：·")
        shown = {bare_title(block.text) for block in islice(_blocks(tree), _OPENING_BLOCKS)}
        if seen.isdisjoint([bare_title(text), bare_title(own or "")]) and bare_title(text) not in shown:
            heading = tree.makeelement("h2")
            heading.text, heading.tail, tree.text = text, tree.text, None
            tree.insert(0, heading)
        seen.add(bare_title(text))


def _remove(blocks: list[_PageBlock]) -> None:
    # Loose lines first: dropping an element moves the text that follows it.
    for block in blocks:
        if block.loose:
            setattr(block.element, block.loose, None)
    for block in blocks:
        if not block.loose:
            block.element.drop_tree()


def _is_known(block: _PageBlock, texts: set[str], pictures: set[str]) -> bool:
    return pictures.issuperset(block.pictures) and (block.text in texts or not block.text)


def _repeats(blocks: list[_PageBlock], known: list[bool]) -> Iterator[_PageBlock]:
    new = [position for position, repeated in enumerate(known) if not repeated] or [len(blocks)]
    for position, block in enumerate(blocks):
        at_edge = not new[0] < position < new[-1]
        is_long_prose = len(block.text) >= _LONG_REPEAT and (bool(block.loose) or block.element.tag in ("p", "div"))
        if known[position] and (at_edge or block.pictures or is_long_prose):
            yield block


def _blocks(tree: HtmlElement) -> Iterator[_PageBlock]:
    """The outermost paragraphs, headings, lists and pictures, and the lines of text that stand between them."""
    holders = {tree}
    for element in tree.iter(*_BREAKS):
        parent = element.getparent()
        while parent is not None and parent not in holders:
            holders.add(parent)
            parent = parent.getparent()
    walk = etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            if element is not tree and element.tag in _BREAKS:
                yield from _line(element, "tail", element.getnext())
        elif element is not tree and (element.tag in _WHOLE or (element.tag in _CONTAINERS and element not in holders)):
            walk.skip_subtree()
            text = " ".join(element.text_content().split())
            sources = tuple(each.get("src", "") for each in element.iter("img", "iframe", "video", "audio", "source"))
            if text or sources:
                yield _PageBlock(element, text, sources)
        elif element is tree or element.tag in _CONTAINERS:
            yield from _line(element, "text", next(iter(element), None))


def _line(element: HtmlElement, loose: Literal["text", "tail"], following: HtmlElement | None) -> Iterator[_PageBlock]:
    """Text that runs on into a link or emphasis is only part of a line, and is left alone."""
    text = " ".join((getattr(element, loose) or "").split())
    if text and (following is None or following.tag in _BREAKS):
        yield _PageBlock(element, text, loose=loose)
