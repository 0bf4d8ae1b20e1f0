"""Assemble a page that was sent by streaming server-side rendering, as React's Suspense does.

React and its like send a placeholder for each part that is not ready, and the part itself later in the same response,
hidden, with a script call that swaps the two. No script is run here: the call only tells which two ids belong together.
"""

from collections.abc import Iterator
from itertools import islice

from turbohtml import Comment, DocumentFragment, Element, Node, Text

from .patterns import lazy_pattern

_PARTS = "[hidden][id], [hidden] > [id], template[id]"
_CALL_WITH_TWO_IDS = lazy_pattern(r"""\(\s*(["'])#?([\w:.-]{1,80})\1\s*,\s*(["'])#?([\w:.-]{1,80})\3""")
_REACT_PART_ID = lazy_pattern(r"(.{0,40})S:([\da-f]+)")
_CONTAINERS = frozenset({"div", "span", "p", "section", "article", "main", "slot", "ul", "ol", "tbody"})
_LONGEST_SCRIPT = 10_000
_LONGEST_PLACEHOLDER = 80  # characters, as in "Loading the rest of the story"
_MOST_FALLBACK_NODES = 200
_MOST_PAIRS = 3_000


def place_streamed_parts(root: Element) -> None:
    parts = {part.attr("id") or "": part for part in root.select(_PARTS) if _contents(part)}
    pairs = list(islice(_id_pairs(root, parts), _MOST_PAIRS)) if parts else []
    if not pairs:
        return
    by_id = {element.attr("id"): element for element in reversed(root.select("[id]"))}
    for part_id, place_id in pairs:
        part = parts.get(part_id)
        place = None if part is None else by_id.pop(place_id, None)
        if place is not None and _is_placeholder(place) and part not in (place, *place.ancestors):
            _swap(parts.pop(part_id), place)


def _id_pairs(root: Element, parts: dict[str, Element]) -> Iterator[tuple[str, str]]:
    """Each part's id with an id that may be its placeholder's, the surest first."""
    for script in root.iter_elements("script"):
        if len(code := script.text) <= _LONGEST_SCRIPT:
            for _, first, _, second in _CALL_WITH_TWO_IDS.findall(code):
                yield from ((part, place) for part, place in ((first, second), (second, first)) if part in parts)
    for name, part in parts.items():  # React's ids, where the scripts have been stripped; then Solid's
        if react := _REACT_PART_ID.fullmatch(name):
            yield from ((name, f"{react[1]}{kind}:{react[2]}") for kind in "BP")
        elif part.tag == "template":
            yield name, f"pl-{name}"


def _contents(element: Element) -> list[Node]:
    first = element[0] if len(element) else None
    return list(first if isinstance(first, DocumentFragment) else element)  # a <template> holds a fragment


def _is_placeholder(element: Element) -> bool:
    if element.tag == "template":
        return not _contents(element)
    if element.attr("hidden") is not None or not (element.tag in _CONTAINERS or "-" in element.tag):
        return False
    return len(element.text.strip()) <= _LONGEST_PLACEHOLDER and element.select_one("img") is None


def _swap(part: Element, place: Element) -> None:
    contents = _contents(part)
    if place.tag == "template":
        for node in _fallback(place):
            node.extract()
        place.replace_with(*contents)
    else:
        place.clear()
        place.extend(contents)
    part.extract()


def _fallback(marker: Element) -> list[Node]:
    """What is shown until the part arrives: the nodes between the marker and the comment that closes it."""
    before = (node for node in islice(marker.previous_siblings, 2) if not isinstance(node, Text) or node.data.strip())
    is_react = isinstance(opening := next(before, None), Comment) and opening.data in ("$?", "$~")
    depth, siblings = 0, list(islice(marker.next_siblings, _MOST_FALLBACK_NODES))
    for index, node in enumerate(siblings):
        if isinstance(node, Comment):
            if node.data == marker.attr("id") or (is_react and node.data == "/$" and not depth):
                return siblings[:index]
            depth += node.data.startswith("$") - (node.data == "/$")
    return []
