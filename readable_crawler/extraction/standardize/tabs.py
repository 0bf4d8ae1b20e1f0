"""Put each tab's label above its own panel, since a note shows all panels one after another."""

from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from ..class_words import attribute_words
from ..memo import Memo
from .source import SourcePage
from .tags import BLOCK_TAGS, HEADING_TAGS
from .tree import ancestors, erase, is_blank, new_child

_TAB_WORDS = frozenset({"tab", "tabs", "tabbed", "tabset", "tablist", "tabber", "tabbar", "codetabs", "codegroup"})
_IS_NAMED = Memo(lambda names: not _TAB_WORDS.isdisjoint(attribute_words(names)) or "code-group" in names)
_CONTROL_TAGS = ("label", "button", "a", "li", "div", "span")
_REFERENCES = ("aria-controls", "href", "data-target", "data-bs-target", "data-tab")
_LABEL_ATTRIBUTES = ("data-title", "data-label", "data-tab-title", "data-tab-label", "title")
_NO_PANELS = ("input", "script", "style", "template", "button", "hr")
_MOST_TABS = 30
_LONGEST_LABEL = 60
_MOST_WRAPPERS = 4
_MOST_ROW_ELEMENTS = 300


def label_tabs(tree: HtmlElement, page: SourcePage) -> None:
    """Selection usually drops the row of labels, so it is looked for in the page, around the panels that were kept."""
    named = [each for each in tree.iter("div", "section", "ul", "nav") if _is_named(each)]
    searched: set[HtmlElement] = set()
    labelled: set[HtmlElement] = set()
    for row in (row for each in named for row in _possible_rows(page.original(each))):
        if row in searched:
            continue
        searched.add(row)
        labels = _labels_in(row)
        panels = _panels(row, labels) if labels else []
        if not labelled.isdisjoint(panels) or not page.copies(panels):
            continue
        labelled.update(panels)
        for label, panel in zip(labels, panels, strict=True):
            for copy in page.copies([panel]):
                _add_label(copy, _text(label))
        for copy in page.copies(labels):
            erase(copy)
    for panel in named:
        if (original := page.original(panel)) not in labelled and panel.getparent() is not None:
            _label_from_own_markup(panel, original, page)


def _label_from_own_markup(panel: HtmlElement, original: HtmlElement, page: SourcePage) -> None:
    """Without a row of labels, each is right before its panel, or in an attribute from which a script makes the row."""
    previous = original.getprevious()
    if previous is not None and previous.tag == "label":
        label = _text(previous)
        for copy in page.copies([previous]):
            erase(copy)
    else:
        label = next(filter(None, map(original.get, _LABEL_ATTRIBUTES)), "")
    if 0 < len(label) <= _LONGEST_LABEL:
        _add_label(panel, label)


def _is_named(element: HtmlElement) -> bool:
    return element.get("role") in ("tabpanel", "tablist") or _IS_NAMED[element.get("class", "")]


def _possible_rows(element: HtmlElement) -> Iterator[HtmlElement]:
    """The element may be the whole set of tabs, the row of labels, the box of the panels, or the first panel."""
    yield from islice((child for child in islice(element, _MOST_TABS + 1) if child.tag not in _NO_PANELS), 1)
    for each in (element, *ancestors(element, 2)):
        if (previous := each.getprevious()) is not None:
            yield previous
    yield element


def _text(label: HtmlElement) -> str:
    texts = label.xpath("descendant-or-self::text()[not(ancestor::*[name() = 'svg' or name() = 'style'])]")
    return " ".join("".join(texts).split())


def _labels_in(row: HtmlElement) -> list[HtmlElement]:
    """The labels, if the element is a row of tabs: several short controls and no other text."""
    parts = list(islice(row.iter(), _MOST_ROW_ELEMENTS))
    if len(parts) == _MOST_ROW_ELEMENTS or any(each.tag in ("pre", "table", *HEADING_TAGS) for each in parts):
        return []
    labels = [each for each in parts if each.get("role") == "tab"]
    if not labels:
        box = row
        while len(labels := [child for child in box if _text(child)]) == 1:
            box = labels[0]
        is_control = all(each.tag in ("label", "button") for each in labels)
        if not (is_control or _is_named(row) or _is_named(box)) or any(
            each.tag not in _CONTROL_TAGS for each in labels
        ):
            return []
        links = (link.get("href", "#") for link in box.iter("a"))
        if not all("#" in href or href.startswith("javascript:") for href in links):
            return []
    is_short = all(0 < len(_text(label)) <= _LONGEST_LABEL for label in labels)
    return labels if is_short and 1 < len(labels) <= _MOST_TABS else []


def _panels(row: HtmlElement, labels: list[HtmlElement]) -> list[HtmlElement]:
    """One panel for each label: those that the labels name, or else as many blocks as follow the row."""
    siblings = [each for each in islice(row.itersiblings(), 2 * _MOST_TABS) if each.tag not in _NO_PANELS]
    named = _named_panels(labels, siblings)
    if len(set(named)) == len(labels):
        return named
    for _ in range(_MOST_WRAPPERS):
        alike = [each for each in siblings if _is_like(each, siblings[0])]
        if len(alike) == len(labels) and (len(alike) == len(siblings) or _is_named(alike[0])):
            return alike
        if not siblings:
            break
        siblings = [each for each in islice(siblings[0], 2 * _MOST_TABS) if each.tag not in _NO_PANELS]
    return []


def _is_like(panel: HtmlElement, first: HtmlElement) -> bool:
    return (
        panel.tag == first.tag and panel.tag in BLOCK_TAGS and panel.tag != "p" and _is_named(panel) == _is_named(first)
    )


def _named_panels(labels: list[HtmlElement], siblings: list[HtmlElement]) -> list[HtmlElement]:
    near = [each for sibling in siblings for each in (sibling, *islice(sibling, 2 * _MOST_TABS))]
    by_id = {name: each for each in near if (name := each.get("id"))}
    panels: list[HtmlElement] = []
    for label in labels:
        names = (part.get(name, "").rpartition("#")[2] for part in label.iter() for name in _REFERENCES)
        panels += islice((by_id[name] for name in names if name in by_id), 1)
    return panels


def _add_label(panel: HtmlElement, label: str) -> None:
    first = next((text.strip() for text in panel.itertext() if not is_blank(text)), None)
    if first == label and panel.tag != "pre":  # the panel has it as its own heading
        return
    line = panel.makeelement("p")
    new_child(line, "strong", label)
    panel.addprevious(line)
