"""Take out of later pages what they repeat from earlier ones."""

from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree
from lxml.html import HtmlElement

from .titles import bare_title

# Between a page's new blocks, a shorter repeat is the author's own: a refrain, or a heading such as "Ingredients".
_LONG_REPEAT = 120
_OPENING_BLOCKS = 3  # where a title can stand

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_WHOLE = frozenset({"p", "figure", "table", "pre", "ul", "ol", "dl", "blockquote", "img", *_HEADINGS})
_CONTAINERS = frozenset({"div", "section", "article", "header", "footer", "main", "aside", "center"})


@dataclass(frozen=True, slots=True)
class _Block:
    element: HtmlElement
    text: str
    pictures: tuple[str, ...]


def drop_repeats(trees: list[HtmlElement], title: str | None) -> None:
    """Remove the title, lead, pictures and closing lines that each later page shows again."""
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
                elif block.element.tag in _HEADINGS and block.text not in opening:
                    known[position] = False
            for block in _repeats(blocks, known):
                block.element.drop_tree()
        texts.update(block.text for block in blocks)
        pictures.update(url for block in blocks for url in block.pictures)
        opening.update(block.text for block in blocks[:_OPENING_BLOCKS])


def _is_known(block: _Block, texts: set[str], pictures: set[str]) -> bool:
    return pictures.issuperset(block.pictures) and (block.text in texts or not block.text)


def _repeats(blocks: list[_Block], known: list[bool]) -> Iterator[_Block]:
    new = [position for position, repeated in enumerate(known) if not repeated] or [len(blocks)]
    for position, block in enumerate(blocks):
        at_edge = not new[0] < position < new[-1]
        is_long_prose = len(block.text) >= _LONG_REPEAT and block.element.tag in ("p", "div")
        if known[position] and (at_edge or block.pictures or is_long_prose):
            yield block


def _blocks(tree: HtmlElement) -> Iterator[_Block]:
    """The outermost paragraphs, headings, lists and pictures, and the containers that hold none."""
    holders: set[HtmlElement] = set()
    for element in tree.iter(*_WHOLE, *_CONTAINERS):
        parent = element.getparent()
        while parent is not None and parent not in holders:
            holders.add(parent)
            parent = parent.getparent()
    walk = etree.iterwalk(tree, events=("start",))
    for _, element in walk:
        if element is not tree and (element.tag in _WHOLE or (element.tag in _CONTAINERS and element not in holders)):
            walk.skip_subtree()
            text = " ".join(element.text_content().split())
            sources = tuple(each.get("src", "") for each in element.iter("img", "iframe", "video", "audio", "source"))
            if text or sources:
                yield _Block(element, text, sources)
