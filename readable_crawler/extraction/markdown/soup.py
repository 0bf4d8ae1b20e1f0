"""Copy an lxml tree into the Beautiful Soup tree that markdownify reads, which is faster than parsing it again."""

from typing import Any

from bs4.element import NavigableString, PageElement, Tag
from lxml.html import HtmlElement


class _Tag(Tag):
    def find_parent(self, name: Any = None, *args: Any, **kwargs: Any) -> Tag | None:
        """markdownify asks this of every tag. Beautiful Soup gives the same answer, but builds a filter each time."""
        if args or kwargs or not isinstance(name, str):
            return super().find_parent(name, *args, **kwargs)
        parent = self.parent
        while parent is not None and parent.name != name:
            parent = parent.parent
        return parent


def to_soup(root: HtmlElement) -> Tag:
    """The layout caps a tree's depth, so this can recurse."""
    soup = _Tag(name=str(root.tag))
    _copy_contents(root, soup)
    return soup


def _copy_contents(element: HtmlElement, parent: Tag) -> PageElement:
    """Returns the last node that was added."""
    last = _append_text(element.text, parent, parent)
    for child in element:
        tag = _Tag(name=str(child.tag), parent=parent, previous=last)
        tag.attrs = dict(child.items())
        parent.contents.append(tag)
        last = _append_text(child.tail, parent, _copy_contents(child, tag))
    return last


def _append_text(text: str | None, parent: Tag, last: PageElement) -> PageElement:
    if not text:
        return last
    string = NavigableString(text)
    string.setup(parent, last)
    parent.contents.append(string)
    return string
